namespace Gangway;

public abstract partial class BufferObject
{
    internal abstract Element Element { get; }

    /// <summary>The size, a pitched buffer's padding included.</summary>
    internal ulong Bytes { get; private set; }

    private protected CUdeviceptr RawDevicePointer => new(GetPointer(gw_side.GW_SIDE_DEVICE));

    private protected gw_buffer_info Allocate(in gw_buffer_desc desc)
    {
        gw_buffer_create(desc, out var buffer);
        return Adopt(buffer, allocated: true);
    }

    private protected gw_buffer_info Wrap(in gw_buffer_desc desc, ulong address, bool isOwner)
    {
        gw_buffer_wrap(desc, address, Ownership(isOwner), out var buffer);
        return Adopt(buffer);
    }

    private protected gw_buffer_info Adopt(NativeHandle handle) =>
        Adopt(Share(handle, gw_kind.GW_KIND_BUFFER));

    private protected gw_buffer_info Adopt(ulong buffer, bool allocated = false)
    {
        Attach(buffer);
        gw_buffer_get_info(this, out var info);
        (DeviceHandle, Bytes) = (info.device, info.bytes);
        if (allocated)
        {
            AddPressure(info.bytes);
        }
        return info;
    }

    private protected Endpoint At(ulong x, ulong y = 0) => ((Endpoint)this).At(x, y);

    private protected ulong GetPointer(gw_side side)
    {
        gw_buffer_get_pointer(this, side, out var pointer);
        return pointer;
    }
}
