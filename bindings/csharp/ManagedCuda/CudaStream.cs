namespace ManagedCuda;

/// <summary>A queue of work. It can be awaited.</summary>
public partial class CudaStream : StreamObject
{
    /// <summary>A stream that is ordered with the default stream.</summary>
    public CudaStream() : this(0, CUStreamFlags.None) { }

    /// <summary>A stream with flags.</summary>
    public CudaStream(CUStreamFlags flags) : this(0, flags) { }

    /// <summary>A stream with a priority; lower runs first.</summary>
    public CudaStream(int priority) : this(priority, CUStreamFlags.None) { }

    /// <summary>A stream with a priority and flags.</summary>
    public CudaStream(int priority, CUStreamFlags flags) =>
        Attach(gw_stream_create(new() { priority = priority, flags = (uint)flags }));

    /// <summary>Borrows the driver's stream.</summary>
    public CudaStream(CUstream stream) : this(stream, false) { }

    /// <summary>Wraps the driver's stream; an owner destroys it on disposal.</summary>
    public CudaStream(CUstream stream, bool isOwner) => Wrap(stream, isOwner);

    /// <summary>Shares the stream of a handle from C code.</summary>
    public CudaStream(NativeHandle handle) => Attach(Share(handle, gw_role.GW_ROLE_STREAM));

    /// <summary>The driver's stream. Setting it borrows another in place of this one.</summary>
    public CUstream Stream
    {
        get => new() { Pointer = (IntPtr)gw_stream_get_raw(this) };
        set
        {
            ObjectDisposedException.ThrowIf(IsDisposed, this);
            Wrap(value, false);
        }
    }

    internal gw_stream_desc Desc => gw_stream_get_desc(this);

    /// <summary>Completes when the work queued so far is done, and fails if the device is lost.</summary>
    public Task SynchronizeAsync(CancellationToken cancellationToken = default)
    {
        const gw_event_flags Flags = gw_event_flags.GW_EVENT_BLOCKING | gw_event_flags.GW_EVENT_NO_TIMING;
        var device = Desc.device;
        EventHandle done = default;
        try
        {
            done = gw_event_create(device, (uint)Flags);
            gw_event_record(done, this);
        }
        catch (CudaException e)
        {
            done.Dispose();
            return Task.FromException(e);
        }
        // The wait blocks for as long as the work takes, so it stays off the thread pool.
        return Task.Factory.StartNew(Wait, default, TaskCreationOptions.LongRunning, TaskScheduler.Default)
            .WaitAsync(cancellationToken);

        void Wait()
        {
            using (done)
            {
                gw_event_wait(done);
            }
        }
    }

    /// <summary>Makes <c>await stream</c> wait for the work queued so far.</summary>
    public TaskAwaiter GetAwaiter() => SynchronizeAsync().GetAwaiter();

    /// <summary>Makes later work follow the event's latest record.</summary>
    public void WaitEvent(CUevent cuevent)
    {
        using var borrowed = gw_event_wrap(Desc.device, (ulong)cuevent.Pointer, gw_ownership.GW_BORROW);
        gw_stream_follow(this, borrowed);
    }

    /// <summary>The stream's priority.</summary>
    public int GetPriority() => Desc.priority;

    /// <summary>The stream's flags.</summary>
    public CUStreamFlags GetFlags() => (CUStreamFlags)Desc.flags;

    /// <summary>The stream's device.</summary>
    public CUdevice GetDevice() => new() { Pointer = new Device(Desc.device).Ordinal };

    private void Wrap(CUstream stream, bool isOwner) =>
        Attach(gw_stream_wrap(default, (ulong)stream.Pointer, Ownership(isOwner)), disposeLast: false);
}
