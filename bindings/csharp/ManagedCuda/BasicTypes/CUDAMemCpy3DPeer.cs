namespace ManagedCuda.BasicTypes;

/// <summary>A copy of a box between two devices, in the driver's layout.</summary>
public struct CUDAMemCpy3DPeer
{
    /// <inheritdoc cref="CUDAMemCpy3D.srcXInBytes"/>
    public SizeT srcXInBytes;
    /// <inheritdoc cref="CUDAMemCpy3D.srcY"/>
    public SizeT srcY;
    /// <inheritdoc cref="CUDAMemCpy3D.srcZ"/>
    public SizeT srcZ;
    /// <inheritdoc cref="CUDAMemCpy3D.srcLOD"/>
    public SizeT srcLOD;
    /// <inheritdoc cref="CUDAMemCpy3D.srcMemoryType"/>
    public CUMemoryType srcMemoryType;
    /// <inheritdoc cref="CUDAMemCpy3D.srcHost"/>
    public IntPtr srcHost;
    /// <inheritdoc cref="CUDAMemCpy3D.srcDevice"/>
    public CUdeviceptr srcDevice;
    /// <inheritdoc cref="CUDAMemCpy3D.srcArray"/>
    public CUarray srcArray;
    /// <summary>Not read: memory knows its device.</summary>
    public CUcontext srcContext;
    /// <inheritdoc cref="CUDAMemCpy3D.srcPitch"/>
    public SizeT srcPitch;
    /// <inheritdoc cref="CUDAMemCpy3D.srcHeight"/>
    public SizeT srcHeight;
    /// <inheritdoc cref="CUDAMemCpy3D.dstXInBytes"/>
    public SizeT dstXInBytes;
    /// <inheritdoc cref="CUDAMemCpy3D.dstY"/>
    public SizeT dstY;
    /// <inheritdoc cref="CUDAMemCpy3D.dstZ"/>
    public SizeT dstZ;
    /// <inheritdoc cref="CUDAMemCpy3D.dstLOD"/>
    public SizeT dstLOD;
    /// <inheritdoc cref="CUDAMemCpy3D.dstMemoryType"/>
    public CUMemoryType dstMemoryType;
    /// <inheritdoc cref="CUDAMemCpy3D.dstHost"/>
    public IntPtr dstHost;
    /// <inheritdoc cref="CUDAMemCpy3D.dstDevice"/>
    public CUdeviceptr dstDevice;
    /// <inheritdoc cref="CUDAMemCpy3D.dstArray"/>
    public CUarray dstArray;
    /// <summary>Not read: memory knows its device.</summary>
    public CUcontext dstContext;
    /// <inheritdoc cref="CUDAMemCpy3D.dstPitch"/>
    public SizeT dstPitch;
    /// <inheritdoc cref="CUDAMemCpy3D.dstHeight"/>
    public SizeT dstHeight;
    /// <inheritdoc cref="CUDAMemCpy3D.WidthInBytes"/>
    public SizeT WidthInBytes;
    /// <inheritdoc cref="CUDAMemCpy3D.Height"/>
    public SizeT Height;
    /// <inheritdoc cref="CUDAMemCpy3D.Depth"/>
    public SizeT Depth;

    // The layouts are the same, with a context in each reserved field.
    internal void Run(AnyStream stream) => Unsafe.As<CUDAMemCpy3DPeer, CUDAMemCpy3D>(ref this).Run(stream);
}
