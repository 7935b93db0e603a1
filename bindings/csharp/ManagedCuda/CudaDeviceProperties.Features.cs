using static Gangway.gw_attribute;

namespace ManagedCuda;

// What the driver says of a device's features, whether or not Gangway uses them.
public unsafe partial class CudaDeviceProperties
{
    /// <summary>Who may use the device.</summary>
    public CUComputeMode ComputeMode => (CUComputeMode)Ask(20);
    /// <summary>Whether Windows drives the device with no display.</summary>
    public bool TccDrivelModel => Ask(35) != 0;
    /// <summary>The largest width of a mipmapped 1D texture.</summary>
    public int MaximumTexture1DMipmappedWidth => Get(GW_ATTRIBUTE_TEXTURE_1D_MIPMAP_WIDTH);
    /// <summary>The largest width of a mipmapped 2D texture.</summary>
    public int MaximumTexture2DMipmappedWidth => Get(GW_ATTRIBUTE_TEXTURE_2D_MIPMAP_WIDTH);
    /// <summary>The largest height of a mipmapped 2D texture.</summary>
    public int MaximumTexture2DMipmappedHeight => Get(GW_ATTRIBUTE_TEXTURE_2D_MIPMAP_HEIGHT);
    /// <summary>Whether streams have priorities.</summary>
    public bool SupportsStreamPriorities => Ask(78) != 0;
    /// <summary>Whether L1 can hold global memory.</summary>
    public bool GlobalL1CacheSupported => Ask(79) != 0;
    /// <summary>Whether L1 can hold local memory.</summary>
    public bool LocalL1CacheSupported => Ask(80) != 0;
    /// <summary>Whether the driver offers managed memory.</summary>
    public bool ManagedMemory => Ask(83) != 0;
    /// <summary>Whether the device shares its board.</summary>
    public bool MultiGPUBoard => Ask(84) != 0;
    /// <summary>The number of that board.</summary>
    public int MultiGPUBoardGroupID => Ask(85);
    /// <summary>Whether atomics reach host memory.</summary>
    public bool HostNativeAtomicSupported => Ask(86) != 0;
    /// <summary>How much faster floats are than doubles.</summary>
    public int SingleToDoublePrecisionPerfRatio => Ask(87);
    /// <summary>Whether kernels can use ordinary memory.</summary>
    public bool PageableMemoryAccess => Ask(88) != 0;
    /// <summary>Whether both sides can use managed memory at once.</summary>
    public bool ConcurrentManagedAccess => Ask(89) != 0;
    /// <summary>Whether kernels can be interrupted.</summary>
    public bool ComputePreemptionSupported => Ask(90) != 0;
    /// <summary>Whether kernels reach registered memory by its host address.</summary>
    public bool CanUseHostPointerForRegisteredMem => Ask(91) != 0;
    /// <summary>Whether streams have the first version of waits for a value.</summary>
    public bool CanUseStreamMemOps => Ask(92) != 0;
    /// <summary>Whether a grid's blocks can wait for each other.</summary>
    public bool CooperativeLaunch => Ask(95) != 0;
    /// <summary>Whether several devices' grids can.</summary>
    public bool CooperativeMultiDeviceLaunch => Ask(96) != 0;
    /// <summary>Whether a stream can flush other devices' writes.</summary>
    public bool CanFlushRemoteWrites => Ask(98) != 0;
    /// <summary>Whether ordinary memory can be pinned.</summary>
    public bool HostRegisterSupported => Ask(99) != 0;
    /// <summary>Whether kernels use the host's page tables.</summary>
    public bool PageableMemoryAccessUsesHostPageTables => Ask(100) != 0;
    /// <summary>Whether the host reaches managed memory on the device.</summary>
    public bool DirectManagedMemoryAccessFromHost => Ask(101) != 0;
    /// <summary>Whether the driver maps memory page by page.</summary>
    public bool VirtualMemoryManagementSupported => Ask(102) != 0;
    /// <summary>Whether memory can be shared as a file descriptor.</summary>
    public bool HandleTypePosixFileDescriptorSupported => Ask(103) != 0;
    /// <summary>Whether memory can be shared as an NT handle.</summary>
    public bool HandleTypeWin32HandleSupported => Ask(104) != 0;
    /// <summary>Whether memory can be shared as a global handle of Windows.</summary>
    public bool HandleTypeWin32KMTHandleSupported => Ask(105) != 0;
    /// <summary>Whether memory can be compressed.</summary>
    public bool GenericCompressionSupported => Ask(107) != 0;
    /// <summary>The most bytes of L2 for persisting lines.</summary>
    public int MaxPersistingL2CacheSize => Ask(108);
    /// <summary>The largest range that can persist.</summary>
    public int MaxAccessPolicyWindowSize => Ask(109);
    /// <summary>Whether other devices reach memory that is mapped page by page.</summary>
    public bool GPUDirectRDMAWithCudaVMMSupported => Ask(110) != 0;
    /// <summary>The shared bytes that the driver takes in each block.</summary>
    public int ReservedSharedMemoryPerBlock => Ask(111);
    /// <summary>Whether the driver offers sparse arrays.</summary>
    public bool SparseCudaArraySupported => Ask(112) != 0;
    /// <summary>Whether the driver pins read-only memory.</summary>
    public bool ReadOnlyHostRegisterSupported => Ask(113) != 0;
    /// <summary>Whether other devices reach the device's memory.</summary>
    public bool GpuDirectRDMASupported => Ask(116) != 0;
    /// <summary>How their writes can be flushed.</summary>
    public CUflushGPUDirectRDMAWritesOptions GpuDirectRDMAFlushWritesOptions =>
        (CUflushGPUDirectRDMAWritesOptions)Ask(117);
    /// <summary>Who sees their writes in order.</summary>
    public CUGPUDirectRDMAWritesOrdering GpuDirectRDMAWritesOrdering =>
        (CUGPUDirectRDMAWritesOrdering)Ask(118);
    /// <summary>How the driver's pools can be shared.</summary>
    public CUmemAllocationHandleType MempoolSupportedHandleTypes => (CUmemAllocationHandleType)Ask(119);
    /// <summary>Whether blocks can form clusters.</summary>
    public bool ClusterLaunch => Ask(120) != 0;
    /// <summary>Whether the driver's arrays can get their memory later.</summary>
    public bool DeferredMappingCudaArraySupported => Ask(121) != 0;
    /// <summary>Whether a stream can wait for 64 bits.</summary>
    public bool CanUse64BitStreamMemOps => Ask(122) != 0;
    /// <summary>Whether a stream can wait for a clear bit.</summary>
    public bool CanUseStreamWaitValueNOr => Ask(123) != 0;
    /// <summary>Whether memory can be shared as a dma-buf.</summary>
    public bool DmaBufSupported => Ask(124) != 0;
    /// <summary>Whether the driver shares events between processes.</summary>
    public bool IPCEventSupported => Ask(125) != 0;
    /// <summary>The domains of memory fences.</summary>
    public int MemSyncDomainCount => Ask(126);
    /// <summary>Whether kernels can use tensor maps.</summary>
    public bool TensorMapAccessSupported => Ask(127) != 0;
    /// <summary>Whether memory can be shared as a fabric handle.</summary>
    public bool HandleTypeFabricSupported => Ask(128) != 0;
    /// <summary>Whether function pointers are the same on all devices.</summary>
    public bool UnifiedFunctionPointers => Ask(129) != 0;
    /// <summary>Whether the device's memory is a NUMA node.</summary>
    public CUdeviceNumaConfig NumaConfig => (CUdeviceNumaConfig)Ask(130);
    /// <summary>The number of that node.</summary>
    public int NumaID => Ask(131);
    /// <summary>Whether one write can reach several devices.</summary>
    public bool MultiCastSupported => Ask(132) != 0;
    /// <summary>Whether processes share the device through MPS.</summary>
    public bool MPSEnabled => Ask(133) != 0;
    /// <summary>The host's nearest NUMA node, or -1.</summary>
    public int HostNumaID => Ask(134);
    /// <summary>Whether a context can share its queue with Direct3D 12.</summary>
    public bool D3D12CIGSupported => Ask(135) != 0;
    /// <summary>What the device decompresses in hardware.</summary>
    public CUmemDecompressAlgorithm MemDecompressAlgorithmMask => (CUmemDecompressAlgorithm)Ask(136);
    /// <summary>The most bytes that it decompresses at once.</summary>
    public int MemDecompressMaximumLength => Ask(137);
    /// <summary>The PCI device and vendor.</summary>
    public int GpuPciDeviceID => Ask(139);
    /// <summary>The PCI subsystem and its vendor.</summary>
    public int GpuPciSubsystemID => Ask(140);
    /// <summary>Whether host memory can be shared between machines.</summary>
    public bool HostNUMAMultinodeIPCSupported => Ask(143) != 0;

    /// <summary>A CUdevice_attribute, or 0 if it is newer than the driver.</summary>
    private int Ask(int attribute)
    {
        var value = 0;
        Imports.gw_device_get_attribute(device.Handle.Value, (gw_attribute)attribute, &value);
        return value;
    }
}
