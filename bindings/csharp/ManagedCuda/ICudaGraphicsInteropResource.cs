namespace ManagedCuda;

/// <summary>An OpenGL object that CUDA can map, on a thread where its context is current.</summary>
public interface ICudaGraphicsInteropResource : IDisposable
{
    /// <summary>Hands the object to CUDA. Later work on the stream follows OpenGL's work so far.</summary>
    void Map(CUstream stream);

    /// <summary>Hands the object to CUDA, on the default stream.</summary>
    void Map();

    /// <summary>Hands the object back, which ends all that was mapped.</summary>
    void UnMap(CUstream stream);

    /// <summary>Hands the object back, on the default stream.</summary>
    void UnMap();

    /// <summary>Says what CUDA does in later maps.</summary>
    void SetMapFlags(CUGraphicsMapResourceFlags flags);

    /// <summary>Unmaps the object if need be, and ends its registration. The OpenGL object stays.</summary>
    void Unregister();

    /// <summary>A mapped buffer, until the next unmap.</summary>
    CudaDeviceVariable<T> GetMappedPointer<T>() where T : struct;

    /// <summary>The address and the bytes of a mapped buffer.</summary>
    void GetMappedPointer(out CUdeviceptr devicePtr, out SizeT size);

    /// <summary>The address of a mapped buffer, which may change at each map.</summary>
    CUdeviceptr GetMappedPointer();

    /// <summary>A level of one row, until the next unmap.</summary>
    CudaArray1D GetMappedArray1D(uint arrayIndex, uint mipLevel);

    /// <summary>A level of one slice, until the next unmap.</summary>
    CudaArray2D GetMappedArray2D(uint arrayIndex, uint mipLevel);

    /// <summary>A level of any rank, until the next unmap.</summary>
    CudaArray3D GetMappedArray3D(uint arrayIndex, uint mipLevel);

    /// <summary>All levels, until the next unmap. The texture tells its own format.</summary>
    CudaMipmappedArray GetMappedMipmappedArray(
        CUArrayFormat format, CudaMipmappedArrayNumChannels numChannels);

    /// <summary>The driver's array of a level.</summary>
    CUarray GetMappedCUArray(uint arrayIndex, uint mipLevel);

    /// <summary>The driver's mipmap.</summary>
    CUmipmappedArray GetMappedCUMipmappedArray();

    /// <summary>The driver's registration.</summary>
    CUgraphicsResource GetCUgraphicsResource();

    /// <summary>Maps the object unless it is mapped.</summary>
    void SetIsMapped();

    /// <summary>Unmaps the object if it is mapped.</summary>
    void SetIsUnmapped();
}
