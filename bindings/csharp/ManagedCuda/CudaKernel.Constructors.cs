using ManagedCuda.VectorTypes;

namespace ManagedCuda;

// Upstream's shorthands for a constructor and the properties.
public partial class CudaKernel
{
    /// <summary>Finds a kernel, and sets its block, grid and dynamic shared bytes.</summary>
    public CudaKernel(string kernelName, CUmodule module, dim3 blockDim, dim3 gridDim, uint sharedMemory)
        : this(kernelName, module) =>
            (_blockDim, _gridDim, _sharedMemSize) = (blockDim, gridDim, sharedMemory);

    /// <summary>Finds a kernel, and sets its block.</summary>
    public CudaKernel(string kernelName, CUmodule module, dim3 blockDim)
        : this(kernelName, module, blockDim, new dim3(1), 0u) { }

    /// <summary>Finds a kernel, and sets its block and grid.</summary>
    public CudaKernel(string kernelName, CUmodule module, dim3 blockDim, dim3 gridDim)
        : this(kernelName, module, blockDim, gridDim, 0u) { }

    /// <summary>Finds a kernel, and sets its dynamic shared bytes.</summary>
    public CudaKernel(string kernelName, CUmodule module, uint sharedMemory)
        : this(kernelName, module, DefaultBlock, new dim3(1), sharedMemory) { }

    /// <summary>Finds a kernel, and sets its block and dynamic shared bytes.</summary>
    public CudaKernel(string kernelName, CUmodule module, dim3 blockDim, uint sharedMemory)
        : this(kernelName, module, blockDim, new dim3(1), sharedMemory) { }

    /// <summary>Finds a kernel, and sets its block.</summary>
    public CudaKernel(string kernelName, CUmodule module, uint blockDimX, uint blockDimY, uint blockDimZ)
        : this(kernelName, module, new dim3(blockDimX, blockDimY, blockDimZ)) { }

    /// <summary>Finds a kernel, and sets its block and grid.</summary>
    public CudaKernel(
        string kernelName, CUmodule module, uint blockDimX, uint blockDimY, uint blockDimZ, uint gridDimX,
        uint gridDimY)
        : this(kernelName, module,
            new dim3(blockDimX, blockDimY, blockDimZ), new dim3(gridDimX, gridDimY))
    { }

    /// <summary>Finds a kernel, and sets its block and grid.</summary>
    public CudaKernel(
        string kernelName, CUmodule module, uint blockDimX, uint blockDimY, uint blockDimZ, uint gridDimX,
        uint gridDimY, uint gridDimZ)
        : this(kernelName, module,
            new dim3(blockDimX, blockDimY, blockDimZ), new dim3(gridDimX, gridDimY, gridDimZ))
    { }

    /// <summary>Finds a kernel, and sets its block, grid and dynamic shared bytes.</summary>
    public CudaKernel(
        string kernelName, CUmodule module, uint blockDimX, uint blockDimY, uint blockDimZ, uint gridDimX,
        uint gridDimY, uint gridDimZ, uint sharedMemory)
        : this(kernelName, module,
            new dim3(blockDimX, blockDimY, blockDimZ), new dim3(gridDimX, gridDimY, gridDimZ),
            sharedMemory)
    { }

    /// <summary>Finds a kernel. The module knows its context.</summary>
    public CudaKernel(string kernelName, CUmodule module, CudaContext cuda)
        : this(kernelName, module) { }

    /// <summary>Finds a kernel, and sets its block.</summary>
    public CudaKernel(string kernelName, CUmodule module, CudaContext cuda, dim3 blockDim)
        : this(kernelName, module, blockDim) { }

    /// <summary>Finds a kernel, and sets its block and grid.</summary>
    public CudaKernel(string kernelName, CUmodule module, CudaContext cuda, dim3 blockDim, dim3 gridDim)
        : this(kernelName, module, blockDim, gridDim) { }

    /// <summary>Finds a kernel, and sets its dynamic shared bytes.</summary>
    public CudaKernel(string kernelName, CUmodule module, CudaContext cuda, uint sharedMemory)
        : this(kernelName, module, sharedMemory) { }

    /// <summary>Finds a kernel, and sets its block and dynamic shared bytes.</summary>
    public CudaKernel(
        string kernelName, CUmodule module, CudaContext cuda, dim3 blockDim, uint sharedMemory)
        : this(kernelName, module, blockDim, sharedMemory) { }

    /// <summary>Finds a kernel, and sets its block.</summary>
    public CudaKernel(
        string kernelName, CUmodule module, CudaContext cuda, uint blockDimX, uint blockDimY,
        uint blockDimZ)
        : this(kernelName, module, blockDimX, blockDimY, blockDimZ) { }

    /// <summary>Finds a kernel, and sets its block and grid.</summary>
    public CudaKernel(
        string kernelName, CUmodule module, CudaContext cuda, uint blockDimX, uint blockDimY,
        uint blockDimZ, uint gridDimX, uint gridDimY)
        : this(kernelName, module, blockDimX, blockDimY, blockDimZ, gridDimX, gridDimY) { }

    /// <summary>Finds a kernel, and sets its block and grid.</summary>
    public CudaKernel(
        string kernelName, CUmodule module, CudaContext cuda, uint blockDimX, uint blockDimY,
        uint blockDimZ, uint gridDimX, uint gridDimY, uint gridDimZ)
        : this(kernelName, module, blockDimX, blockDimY, blockDimZ, gridDimX, gridDimY, gridDimZ) { }

    /// <summary>Finds a kernel, and sets its block, grid and dynamic shared bytes.</summary>
    public CudaKernel(
        string kernelName, CUmodule module, CudaContext cuda, uint blockDimX, uint blockDimY,
        uint blockDimZ, uint gridDimX, uint gridDimY, uint gridDimZ, uint sharedMemory)
        : this(kernelName, module,
            blockDimX, blockDimY, blockDimZ, gridDimX, gridDimY, gridDimZ, sharedMemory)
    { }

    /// <summary>Finds a kernel, and sets its block, grid and dynamic shared bytes.</summary>
    public CudaKernel(
        string kernelName, CUmodule module, CudaContext cuda, dim3 blockDim, dim3 gridDim,
        uint sharedMemory)
        : this(kernelName, module, blockDim, gridDim, sharedMemory) { }
}
