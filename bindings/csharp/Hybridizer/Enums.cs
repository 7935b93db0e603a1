namespace Hybridizer.Runtime.CUDAImports;

/// <summary>Which side of a resident array is behind.</summary>
public enum ResidentArrayStatus
{
    /// <summary>Neither.</summary>
    NoAction = gw_resident_status.GW_RESIDENT_NO_ACTION,
    /// <summary>The host side is newer.</summary>
    DeviceNeedsRefresh = gw_resident_status.GW_RESIDENT_DEVICE_NEEDS_REFRESH,
    /// <summary>The device side is newer.</summary>
    HostNeedsRefresh = gw_resident_status.GW_RESIDENT_HOST_NEEDS_REFRESH,
}

/// <summary>The targets of Hybridizer's compiler. Only CUDA and KEPLER marshal a device pointer.</summary>
public enum HybridizerFlavor
{
    /// <summary>NVIDIA GPUs.</summary>
    CUDA = 1,
    /// <summary>OpenMP.</summary>
    OMP = 2,
    /// <summary>AVX processors.</summary>
    AVX = 3,
    /// <summary>NVIDIA Kepler GPUs.</summary>
    KEPLER = 4,
    /// <summary>Xeon Phi.</summary>
    PHI = 5,
    /// <summary>PTX.</summary>
    PTX = 6,
    /// <summary>Java source.</summary>
    JAVA = 7,
    /// <summary>OpenCL.</summary>
    OPENCL = 8,
    /// <summary>POWER processors.</summary>
    VSX = 9,
    /// <summary>Hybridizer's operator back end.</summary>
    HYBOP = 10,
    /// <summary>AVX-512 processors.</summary>
    AVX512 = 11,
    /// <summary>Java bytecode.</summary>
    JAVA_BYTECODE = 12,
    /// <summary>AMD GPUs.</summary>
    HIP = 13,
}

/// <summary>A hint to Hybridizer's vectoriser about a function's result.</summary>
public enum VectorizerIntrinsicReturn
{
    /// <summary>No hint.</summary>
    Unknown = 0,
    /// <summary>It follows an argument.</summary>
    Transitive = 1,
    /// <summary>It is a vector if an argument is.</summary>
    VectorTransitive = 2,
    /// <summary>It keeps its type.</summary>
    Unchanged = 3,
    /// <summary>It is a vector.</summary>
    Vectorized = 4,
}
