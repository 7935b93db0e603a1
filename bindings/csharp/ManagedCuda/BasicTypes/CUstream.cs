namespace ManagedCuda.BasicTypes;

/// <summary>The driver's stream.</summary>
public partial struct CUstream
{
    /// <summary>The raw value.</summary>
    public IntPtr Pointer;

    /// <summary>The default stream.</summary>
    public static CUstream NullStream => default;

    /// <summary>The default stream, by its explicit name.</summary>
    public static CUstream LegacyStream => new() { Pointer = (IntPtr)1 };

    /// <summary>The calling thread's own stream.</summary>
    public static CUstream StreamPerThread => new() { Pointer = (IntPtr)2 };

    /// <inheritdoc cref="CudaStream.ID"/>
    public readonly ulong ID
    {
        get
        {
            using var stream = Borrow();
            return gw_stream_get_id(stream);
        }
    }

    internal readonly gw_stream_desc Desc
    {
        get
        {
            using var stream = Borrow();
            return gw_stream_get_desc(stream);
        }
    }

    internal static CUstream Create(CUStreamFlags flags, int priority = 0)
    {
        var stream = gw_stream_create(new() { priority = priority, flags = (uint)flags });
        var raw = gw_stream_get_raw(stream);
        DeviceObject.LeaveToRawValue(stream);
        return new() { Pointer = (IntPtr)raw };
    }

    internal readonly StreamHandle Borrow() => ((AnyStream)this).Open(default);

    internal readonly bool IsDone()
    {
        using var stream = Borrow();
        return gw_stream_query(stream) != 0;
    }

    internal readonly void Destroy()
    {
        if ((ulong)Pointer <= (ulong)StreamPerThread.Pointer)
        {
            throw Status.Cuda(CUResult.ErrorInvalidHandle, "a default stream cannot be destroyed");
        }
        gw_stream_wrap(default, (ulong)Pointer, gw_ownership.GW_OWN).Dispose();
    }
}

/// <summary>The driver's event.</summary>
public partial struct CUevent
{
    /// <summary>The raw value.</summary>
    public IntPtr Pointer;

    internal static CUevent Create(CUEventFlags flags)
    {
        var point = gw_event_create(default, (uint)flags);
        var raw = gw_event_get_raw(point);
        DeviceObject.LeaveToRawValue(point);
        return new() { Pointer = (IntPtr)raw };
    }

    internal readonly EventHandle Borrow() => gw_event_wrap(default, (ulong)Pointer, gw_ownership.GW_BORROW);

    internal readonly bool IsDone()
    {
        using var point = Borrow();
        return gw_event_query(point) != 0;
    }

    internal readonly void Destroy() => gw_event_wrap(default, (ulong)Pointer, gw_ownership.GW_OWN).Dispose();
}
