using ManagedCuda.VectorTypes;
using static Gangway.gw_attribute;

namespace ManagedCuda;

/// <summary>A device's name, versions and limits.</summary>
public partial class CudaDeviceProperties
{
    private readonly Device device;
    private int? textureAlign;

    /// <summary>The properties of the current device.</summary>
    public CudaDeviceProperties() : this(Device.Current) { }

    internal CudaDeviceProperties(Device device) => this.device = device;

    /// <summary>The device's name.</summary>
    public string DeviceName => device.Name;
    /// <summary>The CUDA version that the driver serves.</summary>
    public Version DriverVersion => device.DriverVersion;
    /// <summary>The device's architecture.</summary>
    public Version ComputeCapability => new(Get(GW_ATTRIBUTE_COMPUTE_MAJOR), Get(GW_ATTRIBUTE_COMPUTE_MINOR));
    /// <summary>The device's memory, in bytes.</summary>
    public SizeT TotalGlobalMemory => device.TotalMemory;
    /// <summary>The largest block on each axis.</summary>
    public dim3 MaxBlockDim =>
        new(Get(GW_ATTRIBUTE_MAX_BLOCK_X), Get(GW_ATTRIBUTE_MAX_BLOCK_Y), Get(GW_ATTRIBUTE_MAX_BLOCK_Z));
    /// <summary>The largest grid on each axis.</summary>
    public dim3 MaxGridDim =>
        new(Get(GW_ATTRIBUTE_MAX_GRID_X), Get(GW_ATTRIBUTE_MAX_GRID_Y), Get(GW_ATTRIBUTE_MAX_GRID_Z));
    /// <summary>The clock, in kHz.</summary>
    public int ClockRate => Get(GW_ATTRIBUTE_CLOCK_KHZ);
    /// <summary>The most threads in a block.</summary>
    public int MaxThreadsPerBlock => Get(GW_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    /// <summary>The largest pitch in a copy.</summary>
    public int MemoryPitch => Get(GW_ATTRIBUTE_MAX_PITCH);
    /// <summary>The registers for a block.</summary>
    public int RegistersPerBlock => Get(GW_ATTRIBUTE_REGISTERS_PER_BLOCK);
    /// <summary>The shared bytes for a block.</summary>
    public int SharedMemoryPerBlock => Get(GW_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK);
    /// <summary>The shared bytes that a kernel may ask for.</summary>
    public int MaxSharedMemoryPerBlockOptin => Get(GW_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK_OPT_IN);
    /// <summary>The bytes of constant memory.</summary>
    public int TotalConstantMemory => Get(GW_ATTRIBUTE_CONSTANT_MEMORY);
    /// <summary>The multiprocessors.</summary>
    public int MultiProcessorCount => Get(GW_ATTRIBUTE_MULTIPROCESSORS);
    /// <summary>The most threads on a multiprocessor.</summary>
    public int MaxThreadsPerMultiProcessor => Get(GW_ATTRIBUTE_THREADS_PER_MULTIPROCESSOR);
    /// <summary>The most blocks on a multiprocessor.</summary>
    public int MaxBlocksPerMultiProcessor => Get(GW_ATTRIBUTE_BLOCKS_PER_MULTIPROCESSOR);
    /// <summary>The shared bytes of a multiprocessor.</summary>
    public int MaxSharedMemoryPerMultiprocessor => Get(GW_ATTRIBUTE_SHARED_MEMORY_PER_MULTIPROCESSOR);
    /// <summary>The registers of a multiprocessor.</summary>
    public int MaxRegistersPerMultiprocessor => Get(GW_ATTRIBUTE_REGISTERS_PER_MULTIPROCESSOR);
    /// <summary>The threads in a warp.</summary>
    public int WarpSize => Get(GW_ATTRIBUTE_WARP_SIZE);
    /// <summary>The memory's clock, in kHz.</summary>
    public int MemoryClockRate => Get(GW_ATTRIBUTE_MEMORY_CLOCK_KHZ);
    /// <summary>The memory bus, in bits.</summary>
    public int GlobalMemoryBusWidth => Get(GW_ATTRIBUTE_MEMORY_BUS_WIDTH);
    /// <summary>The bytes of L2 cache.</summary>
    public int L2CacheSize => Get(GW_ATTRIBUTE_L2_CACHE_SIZE);
    /// <summary>The copy engines.</summary>
    public int AsyncEngineCount => Get(GW_ATTRIBUTE_ASYNC_ENGINES);
    /// <summary>The PCI bus.</summary>
    public int PciBusId => Get(GW_ATTRIBUTE_PCI_BUS);
    /// <summary>The PCI slot.</summary>
    public int PciDeviceId => Get(GW_ATTRIBUTE_PCI_DEVICE);
    /// <summary>The PCI domain.</summary>
    public int PCIDomainID => Get(GW_ATTRIBUTE_PCI_DOMAIN);
    /// <summary>The alignment of a texture's address. Setting it changes this object alone.</summary>
    public int TextureAlign
    {
        get => textureAlign ?? Get(GW_ATTRIBUTE_TEXTURE_ALIGNMENT);
        set => textureAlign = value;
    }
    /// <summary>The alignment of a texture's pitch.</summary>
    public int TexturePitchAlignment => Get(GW_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT);
    /// <summary>The alignment of a surface's address.</summary>
    public int SurfaceAllignment => Get(GW_ATTRIBUTE_SURFACE_ALIGNMENT);
    /// <summary>Whether copies can overlap kernels.</summary>
    public bool GpuOverlap => Get(GW_ATTRIBUTE_ASYNC_ENGINES) != 0;
    /// <summary>Whether kernels have a time limit.</summary>
    public bool KernelExecTimeoutEnabled => Get(GW_ATTRIBUTE_KERNEL_TIMEOUT) != 0;
    /// <summary>Whether the device shares the host's memory.</summary>
    public bool Integrated => Get(GW_ATTRIBUTE_INTEGRATED) != 0;
    /// <summary>Whether kernels can use pinned memory.</summary>
    public bool CanMapHostMemory => Get(GW_ATTRIBUTE_CAN_MAP_HOST_MEMORY) != 0;
    /// <summary>Whether kernels can overlap.</summary>
    public bool ConcurrentKernels => Get(GW_ATTRIBUTE_CONCURRENT_KERNELS) != 0;
    /// <summary>Whether memory errors are corrected.</summary>
    public bool EccEnabled => Get(GW_ATTRIBUTE_ECC_ENABLED) != 0;
    /// <summary>Whether host and device share one address space.</summary>
    public bool UnifiedAddressing => Get(GW_ATTRIBUTE_UNIFIED_ADDRESSING) != 0;
    /// <summary>The largest width of a 1D texture.</summary>
    public int MaximumTexture1DWidth => Get(GW_ATTRIBUTE_TEXTURE_1D_WIDTH);
    /// <summary>The largest width of a 2D texture.</summary>
    public int MaximumTexture2DWidth => Get(GW_ATTRIBUTE_TEXTURE_2D_WIDTH);
    /// <summary>The largest height of a 2D texture.</summary>
    public int MaximumTexture2DHeight => Get(GW_ATTRIBUTE_TEXTURE_2D_HEIGHT);
    /// <summary>The largest width of a 3D texture.</summary>
    public int MaximumTexture3DWidth => Get(GW_ATTRIBUTE_TEXTURE_3D_WIDTH);
    /// <summary>The largest height of a 3D texture.</summary>
    public int MaximumTexture3DHeight => Get(GW_ATTRIBUTE_TEXTURE_3D_HEIGHT);
    /// <summary>The largest depth of a 3D texture.</summary>
    public int MaximumTexture3DDepth => Get(GW_ATTRIBUTE_TEXTURE_3D_DEPTH);
    /// <summary>The largest width of a layered 1D texture.</summary>
    public int MaximumTexture1DLayeredWidth => Get(GW_ATTRIBUTE_TEXTURE_1D_LAYERED_WIDTH);
    /// <summary>The most layers of a layered 1D texture.</summary>
    public int MaximumTexture1DLayeredLayers => Get(GW_ATTRIBUTE_TEXTURE_1D_LAYERED_LAYERS);
    /// <summary>The largest width of a layered 2D texture.</summary>
    public int MaximumTexture2DArrayWidth => Get(GW_ATTRIBUTE_TEXTURE_2D_LAYERED_WIDTH);
    /// <summary>The largest height of a layered 2D texture.</summary>
    public int MaximumTexture2DArrayHeight => Get(GW_ATTRIBUTE_TEXTURE_2D_LAYERED_HEIGHT);
    /// <summary>The most layers of a layered 2D texture.</summary>
    public int MaximumTexture2DArrayNumSlices => Get(GW_ATTRIBUTE_TEXTURE_2D_LAYERED_LAYERS);
    /// <summary>The largest width of a cubemap texture.</summary>
    public int MaximumTextureCubeMapWidth => Get(GW_ATTRIBUTE_TEXTURE_CUBEMAP_WIDTH);
    /// <summary>The largest width of a layered cubemap texture.</summary>
    public int MaximumTextureCubeMapLayeredWidth => Get(GW_ATTRIBUTE_TEXTURE_CUBEMAP_LAYERED_WIDTH);
    /// <summary>The most layers of a layered cubemap texture.</summary>
    public int MaximumTextureCubeMapLayeredLayers => Get(GW_ATTRIBUTE_TEXTURE_CUBEMAP_LAYERED_LAYERS);
    /// <summary>The largest width of a linear texture.</summary>
    public int MaximumTexture1DLinearWidth => Get(GW_ATTRIBUTE_TEXTURE_1D_LINEAR_WIDTH);
    /// <summary>The largest width of a pitched texture.</summary>
    public int MaximumTexture2DLinearWidth => Get(GW_ATTRIBUTE_TEXTURE_2D_LINEAR_WIDTH);
    /// <summary>The largest height of a pitched texture.</summary>
    public int MaximumTexture2DLinearHeight => Get(GW_ATTRIBUTE_TEXTURE_2D_LINEAR_HEIGHT);
    /// <summary>The largest pitch of a pitched texture.</summary>
    public int MaximumTexture2DLinearPitch => Get(GW_ATTRIBUTE_TEXTURE_2D_LINEAR_PITCH);
    /// <summary>The largest width of a 1D surface.</summary>
    public int MaximumSurface1DWidth => Get(GW_ATTRIBUTE_SURFACE_1D_WIDTH);
    /// <summary>The largest width of a 2D surface.</summary>
    public int MaximumSurface2DWidth => Get(GW_ATTRIBUTE_SURFACE_2D_WIDTH);
    /// <summary>The largest height of a 2D surface.</summary>
    public int MaximumSurface2DHeight => Get(GW_ATTRIBUTE_SURFACE_2D_HEIGHT);
    /// <summary>The largest width of a 3D surface.</summary>
    public int MaximumSurface3DWidth => Get(GW_ATTRIBUTE_SURFACE_3D_WIDTH);
    /// <summary>The largest height of a 3D surface.</summary>
    public int MaximumSurface3DHeight => Get(GW_ATTRIBUTE_SURFACE_3D_HEIGHT);
    /// <summary>The largest depth of a 3D surface.</summary>
    public int MaximumSurface3DDepth => Get(GW_ATTRIBUTE_SURFACE_3D_DEPTH);
    /// <summary>The largest width of a layered 1D surface.</summary>
    public int MaximumSurface1DLayeredWidth => Get(GW_ATTRIBUTE_SURFACE_1D_LAYERED_WIDTH);
    /// <summary>The most layers of a layered 1D surface.</summary>
    public int MaximumSurface1DLayeredLayers => Get(GW_ATTRIBUTE_SURFACE_1D_LAYERED_LAYERS);
    /// <summary>The largest width of a layered 2D surface.</summary>
    public int MaximumSurface2DLayeredWidth => Get(GW_ATTRIBUTE_SURFACE_2D_LAYERED_WIDTH);
    /// <summary>The largest height of a layered 2D surface.</summary>
    public int MaximumSurface2DLayeredHeight => Get(GW_ATTRIBUTE_SURFACE_2D_LAYERED_HEIGHT);
    /// <summary>The most layers of a layered 2D surface.</summary>
    public int MaximumSurface2DLayeredLayers => Get(GW_ATTRIBUTE_SURFACE_2D_LAYERED_LAYERS);
    /// <summary>The largest width of a cubemap surface.</summary>
    public int MaximumSurfaceCubemapWidth => Get(GW_ATTRIBUTE_SURFACE_CUBEMAP_WIDTH);
    /// <summary>The largest width of a layered cubemap surface.</summary>
    public int MaximumSurfaceCubemapLayeredWidth => Get(GW_ATTRIBUTE_SURFACE_CUBEMAP_LAYERED_WIDTH);
    /// <summary>The most layers of a layered cubemap surface.</summary>
    public int MaximumSurfaceCubemapLayeredLayers => Get(GW_ATTRIBUTE_SURFACE_CUBEMAP_LAYERED_LAYERS);

    private int Get(gw_attribute attribute) => gw_device_get_attribute(device, attribute);
}
