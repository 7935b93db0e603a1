namespace ManagedCuda;

/// <summary>A point in a stream.</summary>
public class CudaEvent : EventObject
{
    /// <summary>An event that keeps time.</summary>
    public CudaEvent() : this(CUEventFlags.Default) { }

    /// <summary>An event with flags.</summary>
    public CudaEvent(CUEventFlags flags) : this(0, flags) { }

    /// <summary>Shares the event of a handle from C code.</summary>
    public CudaEvent(NativeHandle handle) => Attach(Share(handle, gw_kind.GW_KIND_EVENT));

    internal CudaEvent(ulong device, CUEventFlags flags)
    {
        gw_event_create(device, (uint)flags, out var created);
        Attach(created);
    }

    /// <summary>The driver's event. Setting it borrows another in place of this one.</summary>
    public CUevent Event
    {
        get
        {
            gw_event_get_raw(this, out var raw);
            return new() { Pointer = (IntPtr)raw };
        }
        set
        {
            ObjectDisposedException.ThrowIf(IsDisposed, this);
            gw_event_wrap(0, (ulong)value.Pointer, gw_ownership.GW_BORROW, out var wrapped);
            Attach(wrapped, disposeLast: false);
        }
    }

    /// <summary>The milliseconds between two completed events.</summary>
    public static float ElapsedTime(CudaEvent eventStart, CudaEvent eventEnd)
    {
        ArgumentNullException.ThrowIfNull(eventStart);
        ArgumentNullException.ThrowIfNull(eventEnd);
        gw_event_get_elapsed(eventStart, eventEnd, out var milliseconds);
        return milliseconds;
    }

    /// <summary>Marks the work queued so far on the default stream.</summary>
    public void Record() => gw_event_record(this, 0);

    /// <summary>Marks the work queued so far on a stream.</summary>
    public void Record(CUstream stream)
    {
        using var lease = AnyStream.OrNone(stream).Open(0);
        gw_event_record(this, lease.Handle);
    }

    /// <inheritdoc cref="Record(CUstream)"/>
    public void Record(CudaStream stream) => gw_event_record(this, stream);

    /// <summary>Waits for that work.</summary>
    public void Synchronize() => gw_event_wait(this);

    /// <summary>Whether that work is done.</summary>
    public bool Query()
    {
        gw_event_query(this, out var done);
        return done != 0;
    }
}
