namespace Gangway;

public abstract partial class BufferObject
{
    internal abstract Element Element { get; }

    /// <summary>The size, a pitched buffer's padding included.</summary>
    internal ulong Bytes { get; private set; }

    private protected CUdeviceptr RawDevicePointer =>
        new(gw_buffer_get_pointer(this, gw_side.GW_SIDE_DEVICE));

    private protected gw_buffer_info Allocate(in gw_buffer_desc desc) =>
        Adopt(gw_buffer_create(desc), allocated: true);

    private protected gw_buffer_info Wrap(in gw_buffer_desc desc, ulong address, bool isOwner) =>
        Adopt(gw_buffer_wrap(desc, address, Ownership(isOwner)));

    private protected gw_buffer_info Adopt<T>(NativeHandle handle, gw_role role) =>
        Adopt(new(Share(handle, role, Element<T>.Size)));

    private protected gw_buffer_info Adopt(BufferHandle buffer, bool allocated = false)
    {
        Attach(buffer);
        var info = gw_buffer_get_info(this);
        (DeviceHandle, Bytes) = (info.device, info.bytes);
        if (allocated)
        {
            AddPressure(info.bytes);
        }
        return info;
    }

    private protected Endpoint At(ulong x, ulong y = 0) => ((Endpoint)this).At(x, y);
}
