namespace ManagedCuda;

/// <summary>A CUDA array of two dimensions.</summary>
public partial class CudaArray2D : ArrayObject
{
    /// <summary>Allocates an array. Extents count texels.</summary>
    public CudaArray2D(CUArrayFormat format, SizeT width, SizeT height, CudaArray2DNumChannels numChannels) =>
        Allocate(format, width, height, 0, (int)numChannels, CUDAArray3DFlags.None);

    /// <summary>Borrows the driver's array.</summary>
    public CudaArray2D(CUarray cuArray) : this(cuArray, false) { }

    /// <summary>Wraps the driver's array; an owner destroys it on disposal.</summary>
    public CudaArray2D(CUarray cuArray, bool isOwner) => Wrap(cuArray, isOwner);

    /// <summary>Shares the array of a handle from C code.</summary>
    public CudaArray2D(NativeHandle handle) => Adopt(handle, gw_role.GW_ROLE_ARRAY_2D);

    /// <summary>The array's shape and format.</summary>
    public CUDAArrayDescriptor ArrayDescriptor => FlatDescriptor;

    /// <summary>The rows.</summary>
    public SizeT Height => Descriptor.Height;

    /// <summary>
    /// Copies any rectangle between host, device and arrays. This array need not take part.
    /// </summary>
    public void CopyData(CUDAMemCpy2D aCopyParameters)
    {
        ObjectDisposedException.ThrowIf(IsDisposed, this);
        aCopyParameters.Run();
    }

    /// <summary>The same as <see cref="CopyData"/>, which takes any pitch.</summary>
    public void CopyDataUnaligned(CUDAMemCpy2D aCopyParameters) => CopyData(aCopyParameters);

    /// <summary>Uploads packed texels, whose size must be the array's.</summary>
    public void CopyFromHostToThis(IntPtr aHostSrc, SizeT aElementSizeInBytes) =>
        WriteAll(Endpoint.Host(aHostSrc), aElementSizeInBytes);

    /// <summary>Uploads packed texels. An element is a texel or one of its channels.</summary>
    public void CopyFromHostToThis<T>(T[] aHostSrc) where T : struct => WriteAll(Endpoint.Host(aHostSrc));

    /// <summary>Downloads packed texels, whose size must be the array's.</summary>
    public void CopyFromThisToHost(IntPtr aHostDest, SizeT aElementSizeInBytes) =>
        ReadAll(Endpoint.Host(aHostDest), aElementSizeInBytes);

    /// <summary>Downloads packed texels. An element is a texel or one of its channels.</summary>
    public void CopyFromThisToHost<T>(T[] aHostDest) where T : struct => ReadAll(Endpoint.Host(aHostDest));

    /// <summary>Copies all of a pitched variable into this array's corner.</summary>
    public void CopyFromDeviceToThis<T>(CudaPitchedDeviceVariable<T> aDeviceVariable) where T : struct =>
        Transfer.Copy(this, aDeviceVariable, Transfer.WholeSource);

    /// <summary>Fills all of a pitched variable from this array's corner.</summary>
    public void CopyFromThisToDevice<T>(CudaPitchedDeviceVariable<T> aDeviceVariable) where T : struct =>
        Transfer.Copy(aDeviceVariable, this, Transfer.WholeDestination);

    /// <summary>Copies all of another array into this one's corner.</summary>
    public void CopyFromArrayToThis(CudaArray2D aSourceArray) =>
        Transfer.Copy(this, aSourceArray, Transfer.WholeSource);

    /// <summary>Fills all of another array from this one's corner.</summary>
    public void CopyFromThisToArray(CudaArray2D aDestArray) =>
        Transfer.Copy(aDestArray, this, Transfer.WholeDestination);
}
