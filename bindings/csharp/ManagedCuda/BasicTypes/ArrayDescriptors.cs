namespace ManagedCuda.BasicTypes;

/// <summary>The shape of a 1D or 2D array.</summary>
public partial struct CUDAArrayDescriptor
{
    /// <summary>The texels in a row.</summary>
    public SizeT Width;
    /// <summary>The rows.</summary>
    public SizeT Height;
    /// <summary>The type of a channel.</summary>
    public CUArrayFormat Format;
    /// <summary>The channels in a texel.</summary>
    public uint NumChannels;
}

/// <summary>The shape of an array of any rank.</summary>
public partial struct CUDAArray3DDescriptor
{
    /// <summary>The texels in a row.</summary>
    public SizeT Width;
    /// <summary>The rows; 0 for a 1D array.</summary>
    public SizeT Height;
    /// <summary>The slices or layers; 0 for a 1D or 2D array.</summary>
    public SizeT Depth;
    /// <summary>The type of a channel.</summary>
    public CUArrayFormat Format;
    /// <summary>The channels in a texel.</summary>
    public uint NumChannels;
    /// <summary>The flags that the array was made with.</summary>
    public CUDAArray3DFlags Flags;
}

/// <summary>A copy of a rectangle, in the driver's layout.</summary>
public partial struct CUDAMemCpy2D
{
    /// <summary>Where the box starts in a row of the source.</summary>
    public SizeT srcXInBytes;
    /// <summary>The first row of the source.</summary>
    public SizeT srcY;
    /// <summary>Which of the next three is the source.</summary>
    public CUMemoryType srcMemoryType;
    /// <summary>A host address.</summary>
    public IntPtr srcHost;
    /// <summary>A device address.</summary>
    public CUdeviceptr srcDevice;
    /// <summary>A CUDA array.</summary>
    public CUarray srcArray;
    /// <summary>Bytes from row to row of linear memory; 0 is packed.</summary>
    public SizeT srcPitch;
    /// <summary>Where the box starts in a row of the destination.</summary>
    public SizeT dstXInBytes;
    /// <summary>The first row of the destination.</summary>
    public SizeT dstY;
    /// <summary>Which of the next three is the destination.</summary>
    public CUMemoryType dstMemoryType;
    /// <summary>A host address.</summary>
    public IntPtr dstHost;
    /// <summary>A device address.</summary>
    public CUdeviceptr dstDevice;
    /// <summary>A CUDA array.</summary>
    public CUarray dstArray;
    /// <summary>Bytes from row to row of linear memory; 0 is packed.</summary>
    public SizeT dstPitch;
    /// <summary>The bytes in a row of the box.</summary>
    public SizeT WidthInBytes;
    /// <summary>The rows of the box.</summary>
    public SizeT Height;

    internal readonly void Run(AnyStream stream = default) => Transfer.Copy(
        Endpoint.Select(dstMemoryType, dstHost, dstDevice, dstArray).At(dstXInBytes, dstY).Pitched(dstPitch),
        Endpoint.Select(srcMemoryType, srcHost, srcDevice, srcArray).At(srcXInBytes, srcY).Pitched(srcPitch),
        Transfer.Bytes(WidthInBytes, Height), stream);
}

/// <summary>A copy of a box, in the driver's layout.</summary>
public partial struct CUDAMemCpy3D
{
    /// <summary>Where the box starts in a row of the source.</summary>
    public SizeT srcXInBytes;
    /// <summary>The first row of the source.</summary>
    public SizeT srcY;
    /// <summary>The first slice of the source.</summary>
    public SizeT srcZ;
    /// <summary>Must be 0.</summary>
    public SizeT srcLOD;
    /// <summary>Which of the next three is the source.</summary>
    public CUMemoryType srcMemoryType;
    /// <summary>A host address.</summary>
    public IntPtr srcHost;
    /// <summary>A device address.</summary>
    public CUdeviceptr srcDevice;
    /// <summary>A CUDA array.</summary>
    public CUarray srcArray;
    /// <summary>Must be 0.</summary>
    public IntPtr reserved0;
    /// <summary>Bytes from row to row of linear memory; 0 is packed.</summary>
    public SizeT srcPitch;
    /// <summary>Rows from slice to slice of linear memory; 0 is packed.</summary>
    public SizeT srcHeight;
    /// <summary>Where the box starts in a row of the destination.</summary>
    public SizeT dstXInBytes;
    /// <summary>The first row of the destination.</summary>
    public SizeT dstY;
    /// <summary>The first slice of the destination.</summary>
    public SizeT dstZ;
    /// <summary>Must be 0.</summary>
    public SizeT dstLOD;
    /// <summary>Which of the next three is the destination.</summary>
    public CUMemoryType dstMemoryType;
    /// <summary>A host address.</summary>
    public IntPtr dstHost;
    /// <summary>A device address.</summary>
    public CUdeviceptr dstDevice;
    /// <summary>A CUDA array.</summary>
    public CUarray dstArray;
    /// <summary>Must be 0.</summary>
    public IntPtr reserved1;
    /// <summary>Bytes from row to row of linear memory; 0 is packed.</summary>
    public SizeT dstPitch;
    /// <summary>Rows from slice to slice of linear memory; 0 is packed.</summary>
    public SizeT dstHeight;
    /// <summary>The bytes in a row of the box.</summary>
    public SizeT WidthInBytes;
    /// <summary>The rows of the box.</summary>
    public SizeT Height;
    /// <summary>The slices of the box.</summary>
    public SizeT Depth;

    internal readonly void Run(AnyStream stream = default)
    {
        if ((ulong)srcLOD != 0 || (ulong)dstLOD != 0)
        {
            throw Status.Cuda(CUResult.ErrorInvalidValue, $"srcLOD {srcLOD} and dstLOD {dstLOD} must be 0");
        }
        var destination = Endpoint.Select(dstMemoryType, dstHost, dstDevice, dstArray);
        var source = Endpoint.Select(srcMemoryType, srcHost, srcDevice, srcArray);
        Transfer.Copy(
            destination.At(dstXInBytes, dstY, dstZ).Pitched(dstPitch, dstHeight),
            source.At(srcXInBytes, srcY, srcZ).Pitched(srcPitch, srcHeight),
            Transfer.Bytes(WidthInBytes, Height, Depth), stream);
    }
}
