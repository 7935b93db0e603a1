namespace ManagedCuda;

/// <summary>Rows of elements in device memory, padded so that a texture can read them.</summary>
public partial class CudaPitchedDeviceVariable<T> : DeviceMemory<T> where T : struct
{
    private readonly gw_buffer_info info;

    /// <summary>Allocates uninitialised rows on the current device, which Dispose frees.</summary>
    /// <param name="width">The elements in a row.</param>
    /// <param name="height">The rows.</param>
    /// <exception cref="CudaException">The height is 0, or memory ran out.</exception>
    public CudaPitchedDeviceVariable(SizeT width, SizeT height) =>
        info = Allocate(Describe(width, height, 0));

    /// <summary>
    /// The same: the pitch suits any <paramref name="pack"/>, the elements that a thread reads at once.
    /// </summary>
    public CudaPitchedDeviceVariable(SizeT width, SizeT height, SizeT pack) : this(width, height) { }

    /// <summary>Borrows device memory whose rows lie <paramref name="pitch"/> bytes apart.</summary>
    public CudaPitchedDeviceVariable(CUdeviceptr devPtr, SizeT width, SizeT height, SizeT pitch)
        : this(devPtr, width, height, pitch, false) { }

    /// <summary>Wraps such memory; an owner frees it on disposal.</summary>
    public CudaPitchedDeviceVariable(
        CUdeviceptr devPtr, SizeT width, SizeT height, SizeT pitch, bool isOwner) =>
        info = Wrap(Describe(width, height, pitch), devPtr, isOwner);

    /// <summary>Shares the pitched buffer of a handle from C code.</summary>
    public CudaPitchedDeviceVariable(NativeHandle handle) =>
        info = Adopt<T>(handle, gw_role.GW_ROLE_PITCHED_BUFFER);

    /// <summary>The elements in a row.</summary>
    public SizeT Width => (ulong)WidthInBytes / Element<T>.Size;

    /// <summary>The bytes in a row, without its padding.</summary>
    public SizeT WidthInBytes => info.count * info.element_size;

    /// <summary>The rows.</summary>
    public SizeT Height => info.rows;

    /// <summary>The bytes from row to row.</summary>
    public SizeT Pitch => info.pitch;

    /// <summary>The bytes of all rows, with their padding.</summary>
    public SizeT TotalSizeInBytes => info.pitch * info.rows;

    private protected override string Outline => $"[{Width} x {Height}] with pitch {Pitch}";

    /// <summary>An element, by one copy for each access.</summary>
    public T this[SizeT x, SizeT y]
    {
        get
        {
            T value = default;
            Transfer.Copy(Endpoint.Local(ref value), Cell(x, y), Corner(1, 1));
            return value;
        }
        set => Transfer.Copy(Cell(x, y), Endpoint.Local(ref value), Corner(1, 1));
    }

    /// <summary>Downloads all rows, packed.</summary>
    public static implicit operator T[](CudaPitchedDeviceVariable<T> d)
    {
        ArgumentNullException.ThrowIfNull(d);
        var elements = new T[(long)(d.Width * d.Height)];
        d.CopyToHost(elements);
        return elements;
    }

    /// <summary>Fills the variable from another pitched variable.</summary>
    public void CopyToDevice(CudaPitchedDeviceVariable<T> deviceSrc) => WriteAll(deviceSrc);

    /// <summary>Copies a rectangle from another pitched variable.</summary>
    public void CopyToDevice(
        CudaPitchedDeviceVariable<T> deviceSrc, SizeT SrcXInBytes, SizeT SrcY, SizeT DestXInBytes,
        SizeT DestY, SizeT widthInBytes, SizeT height, SizeT SrcPitch, SizeT DestPitch) =>
        Rectangle(
            this, DestXInBytes, DestY, DestPitch,
            deviceSrc, SrcXInBytes, SrcY, SrcPitch, widthInBytes, height);

    /// <summary>Fills the variable from a packed variable.</summary>
    public void CopyToDevice(CudaDeviceVariable<T> deviceSrc) => WriteAll(deviceSrc);

    /// <summary>Copies a rectangle from a variable.</summary>
    public void CopyToDevice(
        CudaDeviceVariable<T> deviceSrc, SizeT SrcXInBytes, SizeT SrcY, SizeT DestXInBytes, SizeT DestY,
        SizeT widthInBytes, SizeT height, SizeT SrcPitch, SizeT DestPitch) =>
        Rectangle(
            this, DestXInBytes, DestY, DestPitch,
            deviceSrc, SrcXInBytes, SrcY, SrcPitch, widthInBytes, height);

    /// <summary>Fills the variable from packed device memory.</summary>
    public void CopyToDevice(CUdeviceptr deviceSrc) => WriteAll(((Endpoint)deviceSrc).Pitched(WidthInBytes));

    /// <summary>Copies a rectangle from device memory.</summary>
    public void CopyToDevice(
        CUdeviceptr deviceSrc, SizeT SrcXInBytes, SizeT SrcY, SizeT DestXInBytes, SizeT DestY,
        SizeT widthInBytes, SizeT height, SizeT SrcPitch, SizeT DestPitch) =>
        Rectangle(
            this, DestXInBytes, DestY, DestPitch,
            deviceSrc, SrcXInBytes, SrcY, SrcPitch, widthInBytes, height);

    /// <summary>Fills the variable from pitched device memory.</summary>
    public void CopyToDevice(CUdeviceptr deviceSrc, SizeT pitchSrc) =>
        WriteAll(((Endpoint)deviceSrc).Pitched(pitchSrc));

    /// <summary>Fills the variable from a host address.</summary>
    public void CopyToDevice(IntPtr hostSrc) => WriteAll(Endpoint.Host(hostSrc));

    /// <summary>Copies a rectangle from a host address.</summary>
    public void CopyToDevice(
        IntPtr hostSrc, SizeT SrcXInBytes, SizeT SrcY, SizeT DestXInBytes, SizeT DestY, SizeT widthInBytes,
        SizeT height, SizeT SrcPitch, SizeT DestPitch) =>
        Rectangle(
            this, DestXInBytes, DestY, DestPitch,
            Endpoint.Host(hostSrc), SrcXInBytes, SrcY, SrcPitch, widthInBytes, height);

    /// <summary>Fills a corner, <paramref name="width"/> bytes wide, from a host address.</summary>
    public void CopyToDevice(IntPtr hostSrc, SizeT width, SizeT height) =>
        Transfer.Copy(this, Endpoint.Host(hostSrc), Transfer.Bytes(width, height));

    /// <summary>Fills the variable from an array.</summary>
    public void CopyToDevice(T[] hostSrc) => WriteAll(Endpoint.Host(hostSrc));

    /// <summary>Copies a rectangle from an array.</summary>
    public void CopyToDevice(
        T[] hostSrc, SizeT SrcXInBytes, SizeT SrcY, SizeT DestXInBytes, SizeT DestY, SizeT widthInBytes,
        SizeT height, SizeT SrcPitch, SizeT DestPitch) =>
        Rectangle(
            this, DestXInBytes, DestY, DestPitch,
            Endpoint.Host(hostSrc), SrcXInBytes, SrcY, SrcPitch, widthInBytes, height);

    /// <summary>Fills a corner, counted in elements, from an array.</summary>
    public void CopyToDevice(T[] hostSrc, SizeT width, SizeT height) =>
        Transfer.Copy(this, Endpoint.Host(hostSrc), Corner(width, height));

    /// <summary>Fills the variable from an array indexed [y, x].</summary>
    public void CopyToDevice(T[,] hostSrc) => WriteAll(Endpoint.Flat<T>(hostSrc));

    /// <summary>Copies a rectangle from an array indexed [y, x].</summary>
    public void CopyToDevice(
        T[,] hostSrc, SizeT SrcXInBytes, SizeT SrcY, SizeT DestXInBytes, SizeT DestY, SizeT widthInBytes,
        SizeT height, SizeT SrcPitch, SizeT DestPitch) =>
        Rectangle(
            this, DestXInBytes, DestY, DestPitch,
            Endpoint.Flat<T>(hostSrc), SrcXInBytes, SrcY, SrcPitch, widthInBytes, height);

    /// <summary>Downloads all rows to a host address.</summary>
    public void CopyToHost(IntPtr hostDest) =>
        Transfer.Copy(Endpoint.Host(hostDest), this, Transfer.WholeSource);

    /// <summary>Downloads a rectangle to a host address.</summary>
    public void CopyToHost(
        IntPtr hostDest, SizeT DestXInBytes, SizeT DestY, SizeT SrcXInBytes, SizeT SrcY,
        SizeT widthInBytes, SizeT height, SizeT DestPitch, SizeT SrcPitch) =>
        Rectangle(
            Endpoint.Host(hostDest), DestXInBytes, DestY, DestPitch,
            this, SrcXInBytes, SrcY, SrcPitch, widthInBytes, height);

    /// <summary>Downloads a corner, <paramref name="width"/> bytes wide, to a host address.</summary>
    public void CopyToHost(IntPtr hostDest, SizeT width, SizeT height) =>
        Transfer.Copy(Endpoint.Host(hostDest), this, Transfer.Bytes(width, height));

    /// <summary>Downloads all rows to an array.</summary>
    public void CopyToHost(T[] aHostDest) =>
        Transfer.Copy(Endpoint.Host(aHostDest), this, Transfer.WholeSource);

    /// <summary>Downloads a rectangle to an array.</summary>
    public void CopyToHost(
        T[] hostDest, SizeT DestXInBytes, SizeT DestY, SizeT SrcXInBytes, SizeT SrcY, SizeT widthInBytes,
        SizeT height, SizeT DestPitch, SizeT SrcPitch) =>
        Rectangle(
            Endpoint.Host(hostDest), DestXInBytes, DestY, DestPitch,
            this, SrcXInBytes, SrcY, SrcPitch, widthInBytes, height);

    /// <summary>Downloads a corner, counted in elements, to an array.</summary>
    public void CopyToHost(T[] hostDest, SizeT width, SizeT height) =>
        Transfer.Copy(Endpoint.Host(hostDest), this, Corner(width, height));

    /// <summary>Downloads all rows to an array indexed [y, x].</summary>
    public void CopyToHost(T[,] aHostDest) =>
        Transfer.Copy(Endpoint.Flat<T>(aHostDest), this, Transfer.WholeSource);

    /// <summary>Downloads a rectangle to an array indexed [y, x].</summary>
    public void CopyToHost(
        T[,] hostDest, SizeT DestXInBytes, SizeT DestY, SizeT SrcXInBytes, SizeT SrcY, SizeT widthInBytes,
        SizeT height, SizeT DestPitch, SizeT SrcPitch) =>
        Rectangle(
            Endpoint.Flat<T>(hostDest), DestXInBytes, DestY, DestPitch,
            this, SrcXInBytes, SrcY, SrcPitch, widthInBytes, height);

    /// <summary>Copies <see cref="TotalSizeInBytes"/> bytes, padding included, on a stream.</summary>
    public void AsyncCopyToDevice(CUdeviceptr source, CUstream stream) => WriteWithPadding(source, stream);

    /// <inheritdoc cref="AsyncCopyToDevice(CUdeviceptr, CUstream)"/>
    public void AsyncCopyToDevice(CudaDeviceVariable<T> source, CUstream stream) =>
        WriteWithPadding(source, stream);

    /// <summary>Copies all of another pitched variable into this one's corner, on a stream.</summary>
    public void AsyncCopyToDevice(CudaPitchedDeviceVariable<T> deviceSrc, CUstream stream) =>
        Transfer.Copy(this, deviceSrc, Transfer.WholeSource, stream);

    /// <inheritdoc cref="AsyncCopyToDevice(CUdeviceptr, CUstream)"/>
    public void AsyncCopyToDevice(CUdeviceptr source, CudaStream stream) => WriteWithPadding(source, stream);

    /// <inheritdoc cref="AsyncCopyToDevice(CUdeviceptr, CUstream)"/>
    public void AsyncCopyToDevice(CudaDeviceVariable<T> source, CudaStream stream) =>
        WriteWithPadding(source, stream);

    /// <summary>Fills the variable from another pitched one, on a stream.</summary>
    public void AsyncCopyToDevice(CudaPitchedDeviceVariable<T> deviceSrc, CudaStream stream) =>
        WriteAll(deviceSrc, stream);

    private protected override void Memset<TPattern>(TPattern pattern, AnyStream stream) =>
        Transfer.Memset(this, WidthInBytes, Height, pattern, stream);

    // To core, no rows means a buffer that is not pitched.
    private static gw_buffer_desc Describe(ulong width, ulong height, ulong pitch) => height != 0
        ? new() { count = width, element_size = Element<T>.Size, rows = height, pitch = pitch }
        : throw Status.Cuda(CUResult.ErrorInvalidValue, "height is 0");

    private static gw_box Corner(ulong width, ulong height) =>
        Transfer.Bytes(checked(width * Element<T>.Size), height);

    private static void Rectangle(
        Endpoint destination, ulong toX, ulong toY, ulong toPitch,
        Endpoint source, ulong fromX, ulong fromY, ulong fromPitch, ulong width, ulong height) =>
        Transfer.Copy(
            destination.At(toX, toY).Pitched(toPitch),
            source.At(fromX, fromY).Pitched(fromPitch),
            Transfer.Bytes(width, height));

    private Endpoint Cell(long x, long y) =>
        At(CheckedIndex(x, Width) * Element<T>.Size, CheckedIndex(y, Height));

    private void WriteWithPadding(Endpoint source, AnyStream stream) =>
        Transfer.Copy(this, source, Transfer.Bytes(TotalSizeInBytes), stream);

    private void WriteAll(Endpoint source, AnyStream stream = default) =>
        Transfer.Copy(this, source, Transfer.WholeDestination, stream);
}
