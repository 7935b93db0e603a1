namespace ManagedCuda;

/// <summary>A queue of work. It can be awaited.</summary>
public class CudaStream : StreamObject
{
    /// <summary>A stream that is ordered with the default stream.</summary>
    public CudaStream() : this(0, CUStreamFlags.None) { }

    /// <summary>A stream with flags.</summary>
    public CudaStream(CUStreamFlags flags) : this(0, flags) { }

    /// <summary>A stream with a priority; lower runs first.</summary>
    public CudaStream(int priority) : this(priority, CUStreamFlags.None) { }

    /// <summary>A stream with a priority and flags.</summary>
    public CudaStream(int priority, CUStreamFlags flags)
    {
        gw_stream_create(new() { priority = priority, flags = (uint)flags }, out var stream);
        Attach(stream);
    }

    /// <summary>Borrows the driver's stream.</summary>
    public CudaStream(CUstream stream) : this(stream, false) { }

    /// <summary>Wraps the driver's stream; an owner destroys it on disposal.</summary>
    public CudaStream(CUstream stream, bool isOwner) => Wrap(stream, isOwner);

    /// <summary>Shares the stream of a handle from C code.</summary>
    public CudaStream(NativeHandle handle) => Attach(Share(handle, gw_kind.GW_KIND_STREAM));

    /// <summary>The driver's stream. Setting it borrows another in place of this one.</summary>
    public CUstream Stream
    {
        get
        {
            gw_stream_get_raw(this, out var raw);
            return new() { Pointer = (IntPtr)raw };
        }
        set
        {
            ObjectDisposedException.ThrowIf(IsDisposed, this);
            Wrap(value, false);
        }
    }

    internal gw_stream_desc Desc
    {
        get
        {
            gw_stream_get_desc(this, out var desc);
            return desc;
        }
    }

    /// <summary>Waits for the work queued so far.</summary>
    public void Synchronize() => gw_stream_wait(this);

    /// <summary>Completes when the work queued so far is done, and fails if the device is lost.</summary>
    public Task SynchronizeAsync(CancellationToken cancellationToken = default)
    {
        const gw_event_flags Flags = gw_event_flags.GW_EVENT_BLOCKING | gw_event_flags.GW_EVENT_NO_TIMING;
        var device = Desc.device;
        CudaEvent? done = null;
        try
        {
            done = new(device, (CUEventFlags)Flags);
            gw_event_record(done, this);
        }
        catch (CudaException e)
        {
            done?.Dispose();
            return Task.FromException(e);
        }
        // The wait blocks for as long as the work takes, so it stays off the thread pool.
        return Task.Factory.StartNew(Wait, default, TaskCreationOptions.LongRunning, TaskScheduler.Default)
            .WaitAsync(cancellationToken);

        void Wait()
        {
            using (done)
            {
                done.Synchronize();
            }
        }
    }

    /// <summary>Makes <c>await stream</c> wait for the work queued so far.</summary>
    public TaskAwaiter GetAwaiter() => SynchronizeAsync().GetAwaiter();

    /// <summary>Whether the work queued so far is done.</summary>
    public bool Query()
    {
        gw_stream_query(this, out var done);
        return done != 0;
    }

    /// <summary>Makes later work follow the event's latest record.</summary>
    public unsafe void WaitEvent(CUevent cuevent)
    {
        gw_event_wrap(Desc.device, (ulong)cuevent.Pointer, gw_ownership.GW_BORROW, out var wrapped);
        using var lease = new Lease(wrapped, &Imports.gw_event_dispose);
        gw_stream_follow(this, lease.Handle);
    }

    /// <inheritdoc cref="WaitEvent(CUevent)"/>
    public void WaitEvent(CudaEvent cudaEvent) =>
        gw_stream_follow(this, cudaEvent ?? throw new ArgumentNullException(nameof(cudaEvent)));

    /// <summary>The stream's priority.</summary>
    public int GetPriority() => Desc.priority;

    /// <summary>The stream's flags.</summary>
    public CUStreamFlags GetFlags() => (CUStreamFlags)Desc.flags;

    /// <summary>The stream's device.</summary>
    public CUdevice GetDevice() => new() { Pointer = new Device(new NativeHandle(Desc.device)).Ordinal };

    private void Wrap(CUstream stream, bool isOwner)
    {
        gw_stream_wrap(0, (ulong)stream.Pointer, Ownership(isOwner), out var wrapped);
        Attach(wrapped, disposeLast: false);
    }
}
