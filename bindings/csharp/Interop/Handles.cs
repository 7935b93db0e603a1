using ManagedCuda;

namespace Gangway;

// SWIG generates a typed handle for each of the other kinds.

/// <summary>A device's handle. The default one means the current device.</summary>
internal readonly record struct DeviceHandle(ulong Value)
{
    public static implicit operator DeviceHandle(DeviceObject owner) => new(owner.Handle.Value);

    public static implicit operator DeviceHandle(Device device) => new(device.Handle.Value);
}

/// <summary>A handle of any kind, with the object that must not be finalized while a call uses it.</summary>
internal readonly record struct AnyHandle(ulong Value, object? Owner = null)
{
    public static implicit operator AnyHandle(NativeObject owner) => new(owner.Handle.Value, owner);
}

/// <summary>A stream in either of upstream's forms. The default is no stream.</summary>
internal readonly struct AnyStream(CudaStream? stream, CUstream? raw)
{
    public static implicit operator AnyStream(CudaStream? stream) => new(stream, null);

    public static implicit operator AnyStream(CUstream raw) => new(null, raw);

    /// <summary>For calls in which no stream already means the default one, this saves wrapping it.</summary>
    public static AnyStream OrNone(CUstream raw) =>
        raw.Pointer == IntPtr.Zero ? default(AnyStream) : raw;

    /// <summary>A handle to dispose; <paramref name="device"/> says whose default stream is meant.</summary>
    public StreamHandle Open(DeviceHandle device) =>
        raw is { } value ? gw_stream_wrap(device, (ulong)value.Pointer, gw_ownership.GW_BORROW) : stream;
}
