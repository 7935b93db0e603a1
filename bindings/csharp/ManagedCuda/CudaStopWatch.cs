namespace ManagedCuda;

/// <summary>Times the work on a stream with two events.</summary>
/// <param name="flags">The events' flags.</param>
/// <param name="stream">The stream to time.</param>
public partial class CudaStopWatch(CUEventFlags flags, CUstream stream) : IDisposable
{
    /// <summary>Times the default stream.</summary>
    public CudaStopWatch() : this(CUEventFlags.Default) { }

    /// <summary>Times the default stream, with these flags for the events.</summary>
    public CudaStopWatch(CUEventFlags flags) : this(flags, CUstream.NullStream) { }

    /// <summary>Times a stream.</summary>
    public CudaStopWatch(CUstream stream) : this(CUEventFlags.Default, stream) { }

    /// <summary>What <see cref="Start"/> records.</summary>
    public CudaEvent StartEvent { get; } = new(flags);

    /// <summary>What <see cref="Stop"/> records.</summary>
    public CudaEvent StopEvent { get; } = new(flags);

    /// <summary>The stream that is timed.</summary>
    public CUstream Stream => stream;

    /// <summary>Marks the start.</summary>
    public void Start() => StartEvent.Record(Stream);

    /// <summary>Marks the end.</summary>
    public void Stop() => StopEvent.Record(Stream);

    /// <summary>Waits for the end, and gives the milliseconds since the start.</summary>
    public float GetElapsedTime()
    {
        StopEvent.Synchronize();
        return GetElapsedTimeNoSync();
    }

    /// <summary>The milliseconds between start and end, which must have been reached.</summary>
    public float GetElapsedTimeNoSync() => CudaEvent.ElapsedTime(StartEvent, StopEvent);

    /// <summary>Disposes both events.</summary>
    public void Dispose()
    {
        Dispose(true);
        GC.SuppressFinalize(this);
    }

    /// <summary>Disposes both events, unless <paramref name="fDisposing"/> is false.</summary>
    protected virtual void Dispose(bool fDisposing)
    {
        if (fDisposing)
        {
            StartEvent.Dispose();
            StopEvent.Dispose();
        }
    }
}
