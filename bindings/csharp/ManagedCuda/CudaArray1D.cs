namespace ManagedCuda;

/// <summary>A CUDA array of one row. Its copies count bytes.</summary>
public partial class CudaArray1D : ArrayObject
{
    /// <summary>Allocates <paramref name="size"/> texels.</summary>
    public CudaArray1D(CUArrayFormat format, SizeT size, CudaArray1DNumChannels numChannels) =>
        Allocate(format, size, 0, 0, (int)numChannels, CUDAArray3DFlags.None);

    /// <summary>Borrows the driver's array.</summary>
    public CudaArray1D(CUarray cuArray) : this(cuArray, false) { }

    /// <summary>Wraps the driver's array; an owner destroys it on disposal.</summary>
    public CudaArray1D(CUarray cuArray, bool isOwner) => Wrap(cuArray, isOwner);

    /// <summary>Shares the array of a handle from C code.</summary>
    public CudaArray1D(NativeHandle handle) => Adopt(handle, gw_role.GW_ROLE_ARRAY_1D);

    /// <summary>The array's shape and format. The height is 1, as upstream reports it.</summary>
    public CUDAArrayDescriptor ArrayDescriptor => FlatDescriptor with { Height = 1 };

    /// <summary>Copies between two arrays.</summary>
    public static void CopyFromArray1DToArray1D(
        CudaArray1D dest, CudaArray1D source, SizeT aBytesToCopy, SizeT destOffset, SizeT sourceOffset) =>
        Transfer.Copy(((Endpoint)dest).At(destOffset), ((Endpoint)source).At(sourceOffset),
            Transfer.Bytes(aBytesToCopy));

    /// <summary>Uploads all of <paramref name="source"/>.</summary>
    public void CopyFromHostToArray1D<T>(T[] source, SizeT offsetInBytes) where T : struct =>
        Write(Endpoint.Host(source), offsetInBytes);

    /// <summary>Uploads one value.</summary>
    public void CopyFromHostToArray1D<T>(T source, SizeT offsetInBytes) where T : struct =>
        Write(Endpoint.Local(ref source), offsetInBytes);

    /// <summary>Uploads from a host address.</summary>
    public void CopyFromHostToArray1D(IntPtr source, SizeT sizeInBytes, SizeT offsetInBytes) =>
        Write(Endpoint.Host(source, sizeInBytes), offsetInBytes);

    /// <summary>Fills all of <paramref name="dest"/>.</summary>
    public void CopyFromArray1DToHost<T>(T[] dest, SizeT offsetInBytes) where T : struct =>
        Read(Endpoint.Host(dest), offsetInBytes);

    /// <summary>Downloads one value.</summary>
    public void CopyFromArray1DToHost<T>(ref T dest, SizeT offsetInBytes) where T : struct
    {
        T value = default;
        Read(Endpoint.Local(ref value), offsetInBytes);
        dest = value;
    }

    /// <summary>Downloads to a host address.</summary>
    public void CopyFromArray1DToHost(IntPtr dest, uint sizeInBytes, SizeT offsetInBytes) =>
        Read(Endpoint.Host(dest, sizeInBytes), offsetInBytes);

    /// <summary>Copies to another array.</summary>
    public void CopyFromThisToArray1D(
        CudaArray1D dest, SizeT aBytesToCopy, SizeT destOffset, SizeT sourceOffset) =>
        CopyFromArray1DToArray1D(dest, this, aBytesToCopy, destOffset, sourceOffset);

    /// <summary>Copies from another array.</summary>
    public void CopyFromArray1DToThis(
        CudaArray1D source, SizeT aBytesToCopy, SizeT destOffset, SizeT sourceOffset) =>
        CopyFromArray1DToArray1D(this, source, aBytesToCopy, destOffset, sourceOffset);

    /// <summary>Copies to device memory.</summary>
    public void CopyFromArray1DToDevice(CUdeviceptr dest, SizeT aBytesToCopy, SizeT offsetInBytes) =>
        Transfer.Copy(dest, At(offsetInBytes), Transfer.Bytes(aBytesToCopy));

    /// <summary>Copies from device memory.</summary>
    public void CopyFromDeviceToArray1D(CUdeviceptr source, SizeT aBytesToCopy, SizeT offsetInBytes) =>
        Transfer.Copy(At(offsetInBytes), source, Transfer.Bytes(aBytesToCopy));

    private Endpoint At(ulong offset) => ((Endpoint)this).At(offset);

    private void Write(Endpoint host, ulong offset) =>
        Transfer.Copy(At(offset), host.Untyped(), Transfer.Bytes(host.Raw.length));

    private void Read(Endpoint host, ulong offset) =>
        Transfer.Copy(host.Untyped(), At(offset), Transfer.Bytes(host.Raw.length));
}
