namespace ManagedCuda;

public partial class CudaStream
{
    internal CudaStream(StreamHandle owned) => Attach(owned);

    /// <summary>Whether the stream's work is being recorded, by Gangway or by another library.</summary>
    public CUstreamCaptureStatus CaptureStatus => (CUstreamCaptureStatus)gw_stream_get_capture_status(this);

    /// <summary>Ends the capture, even if this fails, and gives a graph with a node for each call.</summary>
    public CudaGraph EndCapture() => new(gw_stream_end_capture(this));

    /// <summary>Records what <paramref name="work"/> queues on this stream, instead of running it.</summary>
    /// <exception cref="CudaException">The work cannot be replayed, or waits.</exception>
    public CudaGraph Capture(Action work)
    {
        NotNull(work);
        BeginCapture();
        try
        {
            work();
        }
        catch
        {
            Raw.Call(() => EndCapture().Dispose());
            throw;
        }
        return EndCapture();
    }
}
