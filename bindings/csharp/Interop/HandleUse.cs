using ManagedCuda;

namespace Gangway;

/// <summary>A handle, with the object that must not be finalized while a call uses it.</summary>
internal readonly record struct HandleUse(ulong Value, object? Owner)
{
    public static implicit operator HandleUse(ulong handle) => new(handle, null);

    public static implicit operator HandleUse(NativeObject? owner) => new(owner?.Handle.Value ?? 0, owner);
}

/// <summary>A handle that lives for one call.</summary>
internal readonly unsafe ref struct Lease(HandleUse handle, delegate*<ulong, gw_status> dispose)
{
    public HandleUse Handle => handle;

    public static Lease Module(
        CUmodule module, ulong device = 0, gw_ownership ownership = gw_ownership.GW_BORROW)
    {
        gw_module_wrap(device, (ulong)module.Pointer, ownership, out var wrapped);
        return new(wrapped, &Imports.gw_module_dispose);
    }

    public static Lease Array(CUarray array)
    {
        gw_array_wrap(0, (ulong)array.Pointer, gw_ownership.GW_BORROW, out var wrapped);
        return new(wrapped, &Imports.gw_array_dispose);
    }

    public static Lease Buffer(gw_buffer_desc desc, ulong address, gw_ownership ownership)
    {
        gw_buffer_wrap(desc, address, ownership, out var wrapped);
        return new(wrapped, &Imports.gw_buffer_dispose);
    }

    public void Dispose()
    {
        if (dispose != null)
        {
            dispose(handle.Value);
        }
    }
}

/// <summary>A stream in either of upstream's forms. The default is no stream.</summary>
internal readonly unsafe struct AnyStream(CudaStream? stream, CUstream? raw)
{
    public static implicit operator AnyStream(CudaStream? stream) => new(stream, null);

    public static implicit operator AnyStream(CUstream raw) => new(null, raw);

    /// <summary>For calls in which no stream already means the default one, this saves wrapping it.</summary>
    public static AnyStream OrNone(CUstream raw) => raw.Pointer == 0 ? default(AnyStream) : raw;

    /// <summary>The stream's handle; <paramref name="device"/> says whose default stream is meant.</summary>
    public Lease Open(ulong device)
    {
        if (raw is not { } value)
        {
            return new(stream, null);
        }
        gw_stream_wrap(device, (ulong)value.Pointer, gw_ownership.GW_BORROW, out var wrapped);
        return new(wrapped, &Imports.gw_stream_dispose);
    }
}
