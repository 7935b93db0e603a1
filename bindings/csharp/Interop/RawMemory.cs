using System.Collections.Concurrent;

namespace Gangway;

/// <summary>Memory that no object holds, only a raw pointer.</summary>
internal static class RawMemory
{
    private static readonly ConcurrentDictionary<IntPtr, BufferHandle> Registered = new();

    public static ulong NotZero(ulong bytes, [CallerArgumentExpression(nameof(bytes))] string? name = null) =>
        bytes != 0 ? bytes : throw Status.Cuda(CUResult.ErrorInvalidValue, $"{name} is 0");

    public static CUdeviceptr Allocate(DeviceHandle device, ulong bytes) =>
        new(Leave(gw_buffer_create(new() { device = device, count = bytes }), gw_side.GW_SIDE_DEVICE));

    public static (CUdeviceptr Pointer, SizeT Pitch) AllocateRows(ulong width, ulong height, uint elementSize)
    {
        if (elementSize is not (4 or 8 or 16))
        {
            throw Status.Cuda(
                CUResult.ErrorInvalidValue, $"ElementSizeBytes {elementSize} is not 4, 8 or 16");
        }
        var buffer = gw_buffer_create(new() { count = NotZero(width), rows = NotZero(height) });
        var pitch = gw_buffer_get_info(buffer).pitch;
        return (new(Leave(buffer, gw_side.GW_SIDE_DEVICE)), pitch);
    }

    public static IntPtr AllocatePinned(ulong bytes) =>
        (IntPtr)Leave(gw_buffer_create(Pinned(bytes)), gw_side.GW_SIDE_HOST);

    public static void Free(CUdeviceptr pointer) => Free(pointer, gw_memory.GW_MEMORY_DEVICE);

    public static void FreePinned(IntPtr address) => Free((ulong)address, gw_memory.GW_MEMORY_PINNED);

    /// <summary>The address by which kernels reach pinned memory.</summary>
    public static CUdeviceptr Mapped(IntPtr address) =>
        new(Describe((ulong)address, gw_memory.GW_MEMORY_PINNED).device_address);

    public static (CUdeviceptr Start, SizeT Bytes) Range(CUdeviceptr pointer) =>
        Find(pointer) is { } info
            ? (new(info.start), info.bytes)
            : throw Status.Cuda(CUResult.ErrorNotFound, $"dptr {pointer} lies in no allocation");

    /// <summary>As the driver does, takes an address that it does not know for ordinary memory.</summary>
    public static Endpoint Unified(CUdeviceptr pointer) =>
        Find(pointer) is null ? Endpoint.Host(pointer.Pointer) : pointer;

    public static void Register(IntPtr address, ulong byteSize)
    {
        if (Registered.ContainsKey(address))
        {
            throw Status.Cuda(CUResult.ErrorHostMemoryAlreadyRegistered, $"{address} is registered already");
        }
        var desc = Pinned(NotZero(byteSize)) with { flags = (uint)gw_buffer_flags.GW_BUFFER_REGISTER };
        Registered[address] = gw_buffer_wrap(desc, (ulong)address, gw_ownership.GW_BORROW);
    }

    public static void Unregister(IntPtr address)
    {
        if (!Registered.TryRemove(address, out var buffer))
        {
            throw Status.Cuda(CUResult.ErrorHostMemoryNotRegistered, $"{address} was not registered");
        }
        buffer.Dispose();
    }

    private static gw_buffer_desc Pinned(ulong bytes) =>
        new() { memory = gw_memory.GW_MEMORY_PINNED, count = bytes };

    private static ulong Leave(BufferHandle buffer, gw_side side)
    {
        var pointer = gw_buffer_get_pointer(buffer, side);
        DeviceObject.LeaveToRawValue(buffer);
        return pointer;
    }

    private static unsafe gw_pointer_info? Find(ulong address)
    {
        var info = new gw_pointer_info();
        return Imports.gw_pointer_get_info(0, address, &info) == gw_status.GW_OK ? info : null;
    }

    private static gw_pointer_info Describe(ulong address, gw_memory memory)
    {
        var info = gw_pointer_get_info(default, address);
        return info.memory == memory
            ? info
            : throw Status.Cuda(CUResult.ErrorInvalidValue, $"{address} is {(MemoryKind)info.memory} memory");
    }

    private static void Free(ulong address, gw_memory memory)
    {
        if (address != 0)
        {
            var whole = new gw_buffer_desc { memory = memory, count = ulong.MaxValue };
            whole.device = Describe(address, memory).device;
            gw_buffer_wrap(whole, address, gw_ownership.GW_OWN).Dispose();
        }
    }
}
