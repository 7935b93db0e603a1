namespace ManagedCuda.BasicTypes;

// What lies at the address. Each throws if that is not device or pinned memory.
public partial struct CUdeviceptr
{
    /// <summary>The context of the memory's device.</summary>
    public readonly CUcontext AttributeContext => new() { Pointer = (IntPtr)gw_device_get_raw(Info.device) };

    /// <summary>The number of the memory's device.</summary>
    public readonly int AttributeDeviceOrdinal => new Device(Info.device).Ordinal;

    /// <summary>Device, or for pinned memory Host.</summary>
    public readonly CUMemoryType AttributeMemoryType => IsPinned ? CUMemoryType.Host : CUMemoryType.Device;

    /// <summary>The address by which kernels reach the memory.</summary>
    public readonly CUdeviceptr AttributeDevicePointer => new(Info.device_address);

    /// <summary>The address by which the host reaches pinned memory.</summary>
    public readonly IntPtr AttributeHostPointer => IsPinned
        ? (IntPtr)Info.host_address
        : throw Status.Cuda(CUResult.ErrorInvalidValue, $"{this} is device memory, with no host address");

    /// <summary>Where the allocation starts.</summary>
    public readonly CUdeviceptr AttributeRangeStartAddr => new(Info.start);

    /// <summary>The bytes of the allocation.</summary>
    public readonly SizeT AttributeRangeSize => Info.bytes;

    /// <summary>Whether kernels can reach the memory.</summary>
    public readonly bool AttributeMapped => Info.device_address != 0;

    private readonly gw_pointer_info Info => gw_pointer_get_info(default, this);

    private readonly bool IsPinned => Info.memory == gw_memory.GW_MEMORY_PINNED;
}
