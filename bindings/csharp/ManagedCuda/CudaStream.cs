namespace ManagedCuda;

/// <summary>A queue of work. It can be awaited.</summary>
public partial class CudaStream : StreamObject
{
    private static readonly unsafe DoneCallback Completer = Complete;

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

    /// <summary>A number that no other stream of the device has had.</summary>
    public ulong ID => gw_stream_get_id(this);

    internal gw_stream_desc Desc => gw_stream_get_desc(this);

    /// <summary>Completes when the work queued so far is done. No thread waits for it meanwhile.</summary>
    /// <param name="cancellationToken">Ends the wait, not the work.</param>
    /// <exception cref="DeviceLostException">From the task: a kernel faulted.</exception>
    public unsafe Task SynchronizeAsync(CancellationToken cancellationToken = default)
    {
        // Core makes every callback on one thread, which a continuation must not hold up.
        var done = new TaskCompletionSource<bool>(TaskCreationOptions.RunContinuationsAsynchronously);
        var context = GCHandle.Alloc(done);
        try
        {
            gw_stream_when_done(this, Completer, (void*)GCHandle.ToIntPtr(context));
        }
        catch (CudaException e)
        {
            context.Free();
            done.SetException(e);
        }
        catch
        {
            context.Free();
            throw;
        }
        return done.Task.WaitAsync(cancellationToken);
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

    private static unsafe void Complete(gw_status status, void* context)
    {
        var handle = GCHandle.FromIntPtr((IntPtr)context);
        var done = (TaskCompletionSource<bool>)handle.Target!;
        handle.Free();
        if (status == gw_status.GW_OK)
        {
            done.SetResult(true);
        }
        else
        {
            done.SetException(Status.ToException(status));
        }
    }

    private void Wrap(CUstream stream, bool isOwner) =>
        Attach(gw_stream_wrap(default, (ulong)stream.Pointer, Ownership(isOwner)), disposeLast: false);
}
