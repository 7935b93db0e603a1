namespace ManagedCuda;

/// <summary>A CUDA array of up to three dimensions, layered and cubemap ones included.</summary>
public partial class CudaArray3D : ArrayObject
{
    /// <summary>Allocates an uninitialised array on the current device, which Dispose frees.</summary>
    /// <param name="format">The type of one channel.</param>
    /// <param name="width">The texels in a row.</param>
    /// <param name="height">The rows; 0 makes a 1D array.</param>
    /// <param name="depth">The slices or layers; 0 makes a 1D or 2D array.</param>
    /// <param name="numChannels">The channels in a texel.</param>
    /// <param name="flags">Layered, cubemap and so on. Surfaces work without SurfaceLDST too.</param>
    /// <exception cref="CudaException">The device has no such shape, or memory ran out.</exception>
    public CudaArray3D(
        CUArrayFormat format, SizeT width, SizeT height, SizeT depth, CudaArray3DNumChannels numChannels,
        CUDAArray3DFlags flags) => Allocate(format, width, height, depth, (int)numChannels, flags);

    /// <summary>Borrows the driver's array.</summary>
    public CudaArray3D(CUarray cuArray) : this(cuArray, false) { }

    /// <summary>Wraps the driver's array; an owner destroys it on disposal.</summary>
    public CudaArray3D(CUarray cuArray, bool isOwner) => Wrap(cuArray, isOwner);

    /// <summary>Shares the array of a handle from C code.</summary>
    public CudaArray3D(NativeHandle handle) => Adopt(handle, gw_role.GW_ROLE_ARRAY);

    /// <summary>The array's shape, format and flags.</summary>
    public CUDAArray3DDescriptor Array3DDescriptor => Descriptor;

    /// <summary>The rows in a slice.</summary>
    public SizeT Height => Descriptor.Height;

    /// <summary>The slices or layers.</summary>
    public SizeT Depth => Descriptor.Depth;

    /// <summary>Copies any box between host, device and arrays. This array need not take part.</summary>
    public void CopyData(CUDAMemCpy3D aCopyParameters)
    {
        ObjectDisposedException.ThrowIf(IsDisposed, this);
        aCopyParameters.Run();
    }

    /// <summary>Uploads the whole array, and returns when done.</summary>
    /// <param name="aHostSrc">Packed texels, whose length cannot be checked.</param>
    /// <param name="aElementSizeInBytes">
    /// The bytes of a texel, all channels included. Any other is refused.
    /// </param>
    public void CopyFromHostToThis(IntPtr aHostSrc, SizeT aElementSizeInBytes) =>
        WriteAll(Endpoint.Host(aHostSrc), aElementSizeInBytes);

    /// <summary>Uploads the whole array, and returns when done.</summary>
    /// <param name="aHostSrc">Packed texels or their channels: x varies fastest, then y, then z.</param>
    /// <exception cref="ArgumentOutOfRangeException">It is too short; nothing is copied.</exception>
    public void CopyFromHostToThis<T>(T[] aHostSrc) => WriteAll(Endpoint.Host(aHostSrc));

    /// <summary>Downloads packed texels, whose size must be the array's.</summary>
    public void CopyFromThisToHost(IntPtr aHostDest, SizeT aElementSizeInBytes) =>
        ReadAll(Endpoint.Host(aHostDest), aElementSizeInBytes);

    /// <summary>Waits for earlier work, and downloads the whole array.</summary>
    /// <param name="aHostDest">
    /// Gets packed texels or their channels: x varies fastest, then y, then z.
    /// </param>
    /// <exception cref="ArgumentOutOfRangeException">It is too short; nothing is copied.</exception>
    public void CopyFromThisToHost<T>(T[] aHostDest) => ReadAll(Endpoint.Host(aHostDest));

    /// <summary>Copies packed texels from device memory.</summary>
    public void CopyFromDeviceToThis(CUdeviceptr aDeviceVariable, SizeT aElementSizeInBytes) =>
        CopyFromDeviceToThis(aDeviceVariable, aElementSizeInBytes, WidthInBytes);

    /// <summary>Copies from device memory whose rows lie <paramref name="pitch"/> bytes apart.</summary>
    public void CopyFromDeviceToThis(CUdeviceptr aDeviceVariable, SizeT aElementSizeInBytes, SizeT pitch) =>
        WriteAll(((Endpoint)aDeviceVariable).Pitched(pitch), aElementSizeInBytes);

    /// <summary>Copies packed texels to device memory.</summary>
    public void CopyFromThisToDevice(CUdeviceptr aDeviceVariable, SizeT aElementSizeInBytes) =>
        CopyFromThisToDevice(aDeviceVariable, aElementSizeInBytes, WidthInBytes);

    /// <summary>Copies to device memory whose rows lie <paramref name="pitch"/> bytes apart.</summary>
    public void CopyFromThisToDevice(CUdeviceptr aDeviceVariable, SizeT aElementSizeInBytes, SizeT pitch) =>
        ReadAll(((Endpoint)aDeviceVariable).Pitched(pitch), aElementSizeInBytes);

    /// <summary>Copies all of another array into this one's corner.</summary>
    public void CopyFromArrayToThis(CudaArray3D aSourceArray) =>
        Transfer.Copy(this, aSourceArray, Transfer.WholeSource);

    /// <summary>Fills all of another array from this one's corner.</summary>
    public void CopyFromThisToArray(CudaArray3D aDestArray) =>
        Transfer.Copy(aDestArray, this, Transfer.WholeDestination);
}
