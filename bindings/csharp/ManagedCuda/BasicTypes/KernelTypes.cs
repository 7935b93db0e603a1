namespace ManagedCuda.BasicTypes;

/// <summary>The dynamic shared bytes that a block of this many threads needs.</summary>
public delegate SizeT del_CUoccupancyB2DSize(int aBlockSize);

/// <summary>The shape and stream of one launch.</summary>
public struct CUlaunchConfig
{
    /// <summary>The grid's blocks along x.</summary>
    public uint gridDimX;
    /// <summary>The grid's blocks along y.</summary>
    public uint gridDimY;
    /// <summary>The grid's blocks along z.</summary>
    public uint gridDimZ;
    /// <summary>The block's threads along x.</summary>
    public uint blockDimX;
    /// <summary>The block's threads along y.</summary>
    public uint blockDimY;
    /// <summary>The block's threads along z.</summary>
    public uint blockDimZ;
    /// <summary>The dynamic shared bytes.</summary>
    public uint sharedMemBytes;
    /// <summary>The stream.</summary>
    public CUstream hStream;
}

/// <summary>The percentage of on-chip memory to use as shared memory. Any from 0 to 100 will do.</summary>
public enum CUshared_carveout
{
    /// <summary>As the driver likes.</summary>
    Default = -1,
    /// <summary>The least.</summary>
    MaxL1 = 0,
    /// <summary>The most.</summary>
    MaxShared = 100,
}

/// <summary>How occupancy is counted.</summary>
public enum CUoccupancy_flags
{
    /// <summary>With global caching off where that lets a block run.</summary>
    Default = 0,
    /// <summary>With global caching as it was asked for.</summary>
    DisableCachingOverride = 1,
}

/// <summary>How a cluster's blocks are placed.</summary>
public enum CUclusterSchedulingPolicy
{
    /// <summary>As the driver likes.</summary>
    Default = 0,
    /// <summary>On different multiprocessors.</summary>
    Spread = 1,
    /// <summary>Wherever there is room.</summary>
    LoadBalancing = 2,
}

/// <summary>Whether a kernel's code is on the device.</summary>
public enum CUfunctionLoadingState
{
    /// <summary>Not yet.</summary>
    Unloaded = 0,
    /// <summary>It is.</summary>
    Loaded = 1,
}

/// <summary>When the driver loads a module's kernels.</summary>
public enum CUmoduleLoadingMode
{
    /// <summary>With the module.</summary>
    EagerLoading = 1,
    /// <summary>On first use.</summary>
    LazyLoading = 2,
}
