namespace Gangway;

/// <summary>A user's callback, kept alive until its stream has called it.</summary>
internal sealed unsafe class StreamCallback(CUstream stream, CUstreamCallback callback, IntPtr userData)
{
    private static readonly DoneCallback Caller = Call;

    public static void Add(
        StreamHandle stream, CUstream raw, CUstreamCallback callback, IntPtr userData,
        CUStreamAddCallbackFlags flags)
    {
        if (flags != CUStreamAddCallbackFlags.None)
        {
            throw Status.Cuda(CUResult.ErrorInvalidValue, $"flags {flags} must be None");
        }
        var context = GCHandle.Alloc(new StreamCallback(raw, NotNull(callback), userData));
        try
        {
            gw_stream_add_callback(stream, Caller, (void*)GCHandle.ToIntPtr(context));
        }
        catch
        {
            context.Free();
            throw;
        }
    }

    private static void Call(gw_status status, void* context)
    {
        var handle = GCHandle.FromIntPtr((IntPtr)context);
        var pending = (StreamCallback)handle.Target!;
        handle.Free();
        pending.Run(status == gw_status.GW_OK ? CUResult.Success : Raw.Result(Status.ToException(status)));
    }

    private void Run(CUResult result) => callback(stream, result, userData);
}
