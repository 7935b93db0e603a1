namespace ManagedCuda;

public partial class CudaDeviceVariable<T>
{
    /// <summary>Fills the variable from device memory.</summary>
    public void CopyToDevice(CUdeviceptr source) => Write(source, 0, 0, Bytes);

    /// <summary>Copies a range from device memory.</summary>
    public void CopyToDevice(CUdeviceptr source, SizeT offsetSrc, SizeT offsetDest, SizeT sizeInBytes) =>
        Write(source, offsetSrc, offsetDest, sizeInBytes);

    /// <summary>Copies as much of another variable as fits.</summary>
    public void CopyToDevice(CudaDeviceVariable<T> source) => Transfer.Copy(this, source, Transfer.Shorter);

    /// <summary>Copies a range from another variable.</summary>
    public void CopyToDevice(
        CudaDeviceVariable<T> source, SizeT offsetSrc, SizeT offsetDest, SizeT sizeInBytes) =>
        Write(source, offsetSrc, offsetDest, sizeInBytes);

    /// <summary>Packs all rows of a pitched variable.</summary>
    public void CopyToDevice(CudaPitchedDeviceVariable<T> deviceSrc) =>
        Transfer.Copy(this, deviceSrc, Transfer.WholeSource);

    /// <summary>Packs a rectangle of a pitched variable.</summary>
    public void CopyToDevice(
        CudaPitchedDeviceVariable<T> deviceSrc, SizeT offsetSrc, SizeT offsetDest, SizeT widthInBytes,
        SizeT height) =>
        Pack(deviceSrc, offsetSrc, offsetDest, widthInBytes, height, default);

    /// <summary>Uploads the shorter of the array and the variable, and returns when done.</summary>
    public void CopyToDevice(T[] source) => Transfer.Copy(this, Endpoint.Host(source), Transfer.Shorter);

    /// <summary>Uploads a range of an array, and returns when done.</summary>
    /// <param name="source">The array.</param>
    /// <param name="offsetSrc">Where to start in the array, in bytes.</param>
    /// <param name="offsetDest">Where to start in the variable, in bytes.</param>
    /// <param name="sizeInBytes">The bytes to copy.</param>
    /// <exception cref="ArgumentOutOfRangeException">The range reaches past the array.</exception>
    /// <exception cref="CudaException">The range reaches past the variable.</exception>
    public void CopyToDevice(T[] source, SizeT offsetSrc, SizeT offsetDest, SizeT sizeInBytes) =>
        Write(Endpoint.Host(source), offsetSrc, offsetDest, sizeInBytes);

    /// <summary>Uploads as many bytes as fit of an array of any rank and element type.</summary>
    public void CopyToDevice(Array hostSrc) => Transfer.Copy(this, Endpoint.Bytes(hostSrc), Transfer.Shorter);

    /// <summary>Uploads all of a span.</summary>
    /// <param name="source">It has been read when the call returns, with a stream too.</param>
    /// <param name="first">Where to start in the variable, in elements.</param>
    /// <param name="stream">The stream to queue it on; null returns when done.</param>
    /// <exception cref="CudaException">The span does not fit the variable.</exception>
    public void CopyFrom(ReadOnlySpan<T> source, long first = 0, CudaStream? stream = null) =>
        Write(Endpoint.Host(source), 0, Offset(first), Offset(source.Length), stream);

    /// <summary>Uploads the first element.</summary>
    public void CopyToDevice(T source) => CopyToDevice(source, 0);

    /// <summary>Uploads one element.</summary>
    public void CopyToDevice(T source, SizeT offsetDest) =>
        Write(Endpoint.Local(ref source), 0, offsetDest, TypeSize);

    /// <summary>Fills the variable from a host address.</summary>
    public void CopyToDevice(IntPtr source) => Write(Endpoint.Host(source), 0, 0, Bytes);

    /// <summary>Uploads <see cref="SizeInBytes"/> bytes, starting at an offset in the variable.</summary>
    /// <exception cref="CudaException">The allocation does not go on that far past the variable.</exception>
    public void CopyToDevice(IntPtr source, SizeT offsetDest)
    {
        using var onward = Onward(offsetDest);
        (onward ?? this).Write(Endpoint.Host(source), 0, offsetDest, Bytes);
    }

    /// <summary>Uploads a range from a host address.</summary>
    public void CopyToDevice(IntPtr source, SizeT offsetSrc, SizeT offsetDest, SizeT sizeInBytes) =>
        Write(Endpoint.Host(source), offsetSrc, offsetDest, sizeInBytes);

    /// <summary>Waits for earlier work, and downloads the shorter of the variable and the array.</summary>
    public void CopyToHost(T[] dest) => Transfer.Copy(Endpoint.Host(dest), this, Transfer.Shorter);

    /// <summary>Waits for earlier work, and downloads a range into an array.</summary>
    /// <param name="dest">The array.</param>
    /// <param name="offsetSrc">Where to start in the variable, in bytes.</param>
    /// <param name="offsetDest">Where to start in the array, in bytes.</param>
    /// <param name="sizeInBytes">The bytes to copy.</param>
    /// <exception cref="ArgumentOutOfRangeException">The range reaches past the array.</exception>
    /// <exception cref="CudaException">The range reaches past the variable.</exception>
    public void CopyToHost(T[] dest, SizeT offsetSrc, SizeT offsetDest, SizeT sizeInBytes) =>
        Read(Endpoint.Host(dest), offsetSrc, offsetDest, sizeInBytes);

    /// <summary>Downloads as many bytes as fit in an array of any rank and element type.</summary>
    public void CopyToHost(Array hostDest) => Transfer.Copy(Endpoint.Bytes(hostDest), this, Transfer.Shorter);

    /// <summary>Fills all of a span, and returns when done.</summary>
    /// <param name="destination">The span.</param>
    /// <param name="first">Where to start in the variable, in elements.</param>
    /// <param name="stream">
    /// The stream whose work it follows; null is the default and blocking streams.
    /// </param>
    /// <exception cref="CudaException">The variable has too few elements.</exception>
    public void CopyTo(Span<T> destination, long first = 0, CudaStream? stream = null) =>
        Read(Endpoint.Host(destination), Offset(first), 0, Offset(destination.Length), stream);

    /// <summary>Downloads the first element.</summary>
    public void CopyToHost(ref T dest) => CopyToHost(ref dest, 0);

    /// <summary>Downloads one element.</summary>
    public void CopyToHost(ref T dest, SizeT offsetSrc)
    {
        T value = default;
        Read(Endpoint.Local(ref value), offsetSrc, 0, TypeSize);
        dest = value;
    }

    /// <summary>Downloads all elements to a host address.</summary>
    public void CopyToHost(IntPtr dest) => Read(Endpoint.Host(dest), 0, 0, Bytes);

    /// <summary>Downloads <see cref="SizeInBytes"/> bytes, starting at an offset in the variable.</summary>
    /// <exception cref="CudaException">The allocation does not go on that far past the variable.</exception>
    public void CopyToHost(IntPtr dest, SizeT offsetSrc)
    {
        using var onward = Onward(offsetSrc);
        (onward ?? this).Read(Endpoint.Host(dest), offsetSrc, 0, Bytes);
    }

    /// <summary>Downloads a range to a host address.</summary>
    public void CopyToHost(IntPtr dest, SizeT offsetSrc, SizeT offsetDest, SizeT sizeInBytes) =>
        Read(Endpoint.Host(dest), offsetSrc, offsetDest, sizeInBytes);

    /// <summary>Fills the variable from device memory, on a stream.</summary>
    public void AsyncCopyToDevice(CUdeviceptr source, CUstream stream) => Write(source, 0, 0, Bytes, stream);

    /// <summary>Copies a range from device memory, on a stream.</summary>
    public void AsyncCopyToDevice(
        CUdeviceptr source, SizeT offsetSrc, SizeT offsetDest, SizeT sizeInBytes, CUstream stream) =>
        Write(source, offsetSrc, offsetDest, sizeInBytes, stream);

    /// <summary>Copies as much of another variable as fits, on a stream.</summary>
    public void AsyncCopyToDevice(CudaDeviceVariable<T> source, CUstream stream) =>
        Transfer.Copy(this, source, Transfer.Shorter, stream);

    /// <summary>Copies a range from another variable, on a stream.</summary>
    public void AsyncCopyToDevice(
        CudaDeviceVariable<T> source, SizeT offsetSrc, SizeT offsetDest, SizeT sizeInBytes,
        CUstream stream) =>
        Write(source, offsetSrc, offsetDest, sizeInBytes, stream);

    /// <summary>Packs all rows of a pitched variable, on a stream.</summary>
    public void AsyncCopyToDevice(CudaPitchedDeviceVariable<T> deviceSrc, CUstream stream) =>
        Transfer.Copy(this, deviceSrc, Transfer.WholeSource, stream);

    /// <summary>
    /// Packs a rectangle of a pitched variable, <paramref name="width"/> bytes wide, on a stream.
    /// </summary>
    public void AsyncCopyToDevice(
        CudaPitchedDeviceVariable<T> deviceSrc, SizeT offsetSrc, SizeT offsetDest, SizeT width,
        SizeT height, CUstream stream) =>
        Pack(deviceSrc, offsetSrc, offsetDest, width, height, stream);

    /// <summary>Fills the variable from device memory, on a stream.</summary>
    public void AsyncCopyToDevice(CUdeviceptr source, CudaStream stream) =>
        Write(source, 0, 0, Bytes, stream);

    /// <summary>Copies a range from device memory, on a stream.</summary>
    public void AsyncCopyToDevice(
        CUdeviceptr source, SizeT offsetSrc, SizeT offsetDest, SizeT sizeInBytes, CudaStream stream) =>
        Write(source, offsetSrc, offsetDest, sizeInBytes, stream);

    /// <summary>Copies as much of another variable as fits, on a stream.</summary>
    public void AsyncCopyToDevice(CudaDeviceVariable<T> source, CudaStream stream) =>
        Transfer.Copy(this, source, Transfer.Shorter, stream);

    /// <summary>Copies a range from another variable, on a stream.</summary>
    public void AsyncCopyToDevice(
        CudaDeviceVariable<T> source, SizeT offsetSrc, SizeT offsetDest, SizeT sizeInBytes,
        CudaStream stream) =>
        Write(source, offsetSrc, offsetDest, sizeInBytes, stream);

    /// <summary>Packs all rows of a pitched variable, on a stream.</summary>
    public void AsyncCopyToDevice(CudaPitchedDeviceVariable<T> deviceSrc, CudaStream stream) =>
        Transfer.Copy(this, deviceSrc, Transfer.WholeSource, stream);

    /// <summary>
    /// Packs a rectangle of a pitched variable, <paramref name="width"/> bytes wide, on a stream.
    /// </summary>
    public void AsyncCopyToDevice(
        CudaPitchedDeviceVariable<T> deviceSrc, SizeT offsetSrc, SizeT offsetDest, SizeT width,
        SizeT height, CudaStream stream) =>
        Pack(deviceSrc, offsetSrc, offsetDest, width, height, stream);

    /// <summary>The same as CopyToDevice, which also copies between devices.</summary>
    public void PeerCopyToDevice(CudaContext destCtx, CUdeviceptr source, CudaContext sourceCtx) =>
        CopyToDevice(source);

    /// <summary>The same as AsyncCopyToDevice, which also copies between devices.</summary>
    public void PeerCopyToDevice(
        CudaContext destCtx, CUdeviceptr source, CudaContext sourceCtx, CUstream stream) =>
        AsyncCopyToDevice(source, stream);

    /// <summary>Copies the shorter of the two lengths from a variable of any device.</summary>
    public void PeerCopyToDevice(CudaContext destCtx, CudaDeviceVariable<T> source, CudaContext sourceCtx) =>
        CopyToDevice(source);

    /// <summary>The same, on a stream.</summary>
    public void PeerCopyToDevice(
        CudaContext destCtx, CudaDeviceVariable<T> source, CudaContext sourceCtx, CUstream stream) =>
        AsyncCopyToDevice(source, stream);

    private static ulong Offset(long first) => checked(Unsigned(first) * Element<T>.Size);

    /// <summary>All of the allocation from here on, if an offset takes a copy past the variable.</summary>
    private CudaDeviceVariable<T>? Onward(ulong offset) => offset == 0 ? null : new(DevicePointer);

    private void Write(Endpoint source, ulong from, ulong to, ulong bytes, AnyStream stream = default) =>
        Transfer.Copy(At(to), source.At(from), Transfer.Bytes(bytes), stream);

    private void Read(Endpoint destination, ulong from, ulong to, ulong bytes, AnyStream stream = default) =>
        Transfer.Copy(destination.At(to), At(from), Transfer.Bytes(bytes), stream);

    // Upstream adds each offset to an address, so it may reach past the first row.
    private void Pack(
        CudaPitchedDeviceVariable<T> source, ulong from, ulong to, ulong width, ulong height,
        AnyStream stream)
    {
        ArgumentNullException.ThrowIfNull(source);
        var (row, column) = Math.DivRem(from, source.Pitch);
        var destination = to == 0 ? this : (Endpoint)(DevicePointer + to) with { Owner = this };
        Transfer.Copy(destination, ((Endpoint)source).At(column, row), Transfer.Bytes(width, height), stream);
    }
}
