namespace ManagedCuda.BasicTypes;

/// <summary>What a context's limits bound.</summary>
public enum CULimit
{
    /// <summary>The bytes of a thread's stack.</summary>
    StackSize = gw_device_option.GW_OPTION_STACK_BYTES,
    /// <summary>The bytes of printf's buffer.</summary>
    PrintfFIFOSize = gw_device_option.GW_OPTION_PRINTF_BYTES,
    /// <summary>The bytes of malloc's heap.</summary>
    MallocHeapSize = gw_device_option.GW_OPTION_HEAP_BYTES,
    /// <summary>How deep nested launches may wait.</summary>
    DevRuntimeSyncDepth = gw_device_option.GW_OPTION_SYNC_DEPTH,
    /// <summary>How many nested launches may be queued.</summary>
    DevRuntimePendingLaunchCount = gw_device_option.GW_OPTION_PENDING_LAUNCHES,
    /// <summary>The bytes that L2 fetches at once.</summary>
    MaxL2FetchGranularity = gw_device_option.GW_OPTION_L2_FETCH_BYTES,
    /// <summary>The bytes of L2 for persisting lines.</summary>
    PersistingL2CacheSize = gw_device_option.GW_OPTION_PERSISTING_L2_BYTES,
    /// <summary>The shared bytes beside graphics.</summary>
    SharedMemSize = 7,
    /// <summary>Whether the context shares its queue with graphics.</summary>
    CigEnabled = 8,
    /// <summary>Whether a launch may exceed SharedMemSize.</summary>
    CigSharedMemFallbackEnabled = 9,
}

/// <summary>How to split on-chip memory between L1 and shared memory.</summary>
public enum CUFuncCache
{
    /// <summary>As the driver likes.</summary>
    PreferNone = 0,
    /// <summary>More shared memory.</summary>
    PreferShared = 1,
    /// <summary>More L1.</summary>
    PreferL1 = 2,
    /// <summary>Evenly.</summary>
    PreferEqual = 3,
}

/// <summary>The width of shared memory's banks, which is four bytes on every GPU of CUDA 12.</summary>
public enum CUsharedconfig
{
    /// <summary>The device's.</summary>
    DefaultBankSize = 0,
    /// <summary>Four bytes.</summary>
    FourByteBankSize = 1,
    /// <summary>Eight bytes.</summary>
    EightByteBankSize = 2,
}

/// <summary>Who may use a device.</summary>
public enum CUComputeMode
{
    /// <summary>Everyone.</summary>
    Default = 0,
    /// <summary>Nobody.</summary>
    Prohibited = 2,
    /// <summary>One process. The number is CUDA's, which upstream's is not.</summary>
    ExclusiveProcess = 3,
}

/// <summary>How other devices' writes can be flushed.</summary>
[Flags]
public enum CUflushGPUDirectRDMAWritesOptions
{
    /// <summary>Not at all.</summary>
    None = 0,
    /// <summary>By the host.</summary>
    Host = 1,
    /// <summary>By a stream.</summary>
    Memops = 2,
}

/// <summary>Who sees other devices' writes in order.</summary>
public enum CUGPUDirectRDMAWritesOrdering
{
    /// <summary>Nobody.</summary>
    None = 0,
    /// <summary>The device that owns the memory.</summary>
    Owner = 100,
    /// <summary>Every device.</summary>
    AllDevices = 200,
}

/// <summary>Whether a device's memory is a NUMA node.</summary>
public enum CUdeviceNumaConfig
{
    /// <summary>It is not.</summary>
    None = 0,
    /// <summary>It is.</summary>
    NumaNode = 1,
}

/// <summary>What a device decompresses in hardware.</summary>
[Flags]
public enum CUmemDecompressAlgorithm
{
    /// <summary>Nothing.</summary>
    Unsupported = 0,
    /// <summary>Deflate.</summary>
    Deflate = 1,
    /// <summary>Snappy.</summary>
    Snappy = 2,
}

/// <summary>A device's identity.</summary>
public struct CUuuid
{
    /// <summary>The 16 bytes.</summary>
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 16)]
    public byte[] bytes;
}
