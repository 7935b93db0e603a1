namespace ManagedCuda;

// Ways in which a stream and the host tell each other how far they are.
public partial class CudaStream
{
    /// <summary>As <see cref="AddCallback"/>, on the current device's default stream.</summary>
    public static void AddCallbackToNullStream(
        CUstreamCallback callback, IntPtr userData, CUStreamAddCallbackFlags flags)
    {
        using var stream = CUstream.NullStream.Borrow();
        StreamCallback.Add(stream, CUstream.NullStream, callback, userData, flags);
    }

    /// <summary>
    /// Calls back once, in the stream's turn; later work waits for that. The callback may touch pinned memory
    /// and dispose objects, but not use a device. Gangway keeps the delegate alive.
    /// </summary>
    public void AddCallback(CUstreamCallback callback, IntPtr userData, CUStreamAddCallbackFlags flags) =>
        StreamCallback.Add(this, Stream, callback, userData, flags);

    /// <summary>Holds the stream until a word of device or pinned memory compares so with a value.</summary>
    public void WaitValue(CUdeviceptr addr, uint value, CUstreamWaitValue_flags flags) =>
        gw_stream_wait_value(this, addr, value, sizeof(uint), (gw_comparison)flags);

    /// <inheritdoc cref="WaitValue(CUdeviceptr, uint, CUstreamWaitValue_flags)"/>
    public void WaitValue(CUdeviceptr addr, ulong value, CUstreamWaitValue_flags flags) =>
        gw_stream_wait_value(this, addr, value, sizeof(ulong), (gw_comparison)flags);

    /// <summary>Writes a word of device or pinned memory, in the stream's turn.</summary>
    public void WriteValue(CUdeviceptr addr, uint value, CUstreamWriteValue_flags flags) =>
        Raw.Memset(addr, 0, value, 1, 1, this);

    /// <inheritdoc cref="WriteValue(CUdeviceptr, uint, CUstreamWriteValue_flags)"/>
    public void WriteValue(CUdeviceptr addr, ulong value, CUstreamWriteValue_flags flags) =>
        Raw.Memset(addr, 0, value, 1, 1, this);
}
