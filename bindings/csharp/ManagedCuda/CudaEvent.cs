namespace ManagedCuda;

/// <summary>A point in a stream.</summary>
public partial class CudaEvent : EventObject
{
    /// <summary>An event that keeps time.</summary>
    public CudaEvent() : this(CUEventFlags.Default) { }

    /// <summary>An event with flags.</summary>
    public CudaEvent(CUEventFlags flags) => Attach(gw_event_create(default, (uint)flags));

    /// <summary>Shares the event of a handle from C code.</summary>
    public CudaEvent(NativeHandle handle) => Attach(Share(handle, gw_role.GW_ROLE_EVENT));

    /// <summary>The driver's event. Setting it borrows another in place of this one.</summary>
    public CUevent Event
    {
        get => new() { Pointer = (IntPtr)gw_event_get_raw(this) };
        set
        {
            ObjectDisposedException.ThrowIf(IsDisposed, this);
            Attach(gw_event_wrap(default, (ulong)value.Pointer, gw_ownership.GW_BORROW), disposeLast: false);
        }
    }

    /// <summary>The milliseconds between two completed events.</summary>
    public static float ElapsedTime(CudaEvent eventStart, CudaEvent eventEnd) =>
        NotNull(eventStart).GetElapsed(NotNull(eventEnd));

    /// <summary>Marks the work queued so far on a stream.</summary>
    public void Record(CUstream stream) => Record(stream, CUEventRecordFlags.Default);

    /// <inheritdoc cref="Record(CUstream)"/>
    public void Record(CUstream stream, CUEventRecordFlags flags) => Record(this, stream, flags);

    internal static void Record(EventHandle point, CUstream stream, CUEventRecordFlags flags)
    {
        if (flags != CUEventRecordFlags.Default)
        {
            throw Status.Cuda(CUResult.ErrorNotSupported, $"flags {flags} must be Default");
        }
        using var queue = AnyStream.OrNone(stream).Open(default);
        gw_event_record(point, queue);
    }
}
