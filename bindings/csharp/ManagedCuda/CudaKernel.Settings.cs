using static Gangway.gw_kernel_attribute;

namespace ManagedCuda;

// Caches and clusters. They hold for every object of the same kernel; the host device only remembers them.
public partial class CudaKernel
{
    /// <summary>Whether it was compiled to cache global loads in L1.</summary>
    public bool CacheModeCA => _cacheModeCA;

    /// <summary>The percentage of on-chip memory to use as shared memory.</summary>
    public CUshared_carveout PreferredSharedMemoryCarveout
    {
        get => (CUshared_carveout)Get(GW_KERNEL_CARVEOUT);
        set => Set(GW_KERNEL_CARVEOUT, (int)value);
    }

    /// <summary>Whether the kernel runs only in clusters.</summary>
    public bool ClusterSizeMustBeSet => Get(GW_KERNEL_CLUSTER_REQUIRED) != 0;

    /// <summary>A cluster's blocks along x, or 0.</summary>
    public int RequiredClusterWidth
    {
        get => Get(GW_KERNEL_CLUSTER_WIDTH);
        set => Set(GW_KERNEL_CLUSTER_WIDTH, value);
    }

    /// <summary>A cluster's blocks along y, or 0.</summary>
    public int RequiredClusterHeight
    {
        get => Get(GW_KERNEL_CLUSTER_HEIGHT);
        set => Set(GW_KERNEL_CLUSTER_HEIGHT, value);
    }

    /// <summary>A cluster's blocks along z, or 0.</summary>
    public int RequiredClusterDepth
    {
        get => Get(GW_KERNEL_CLUSTER_DEPTH);
        set => Set(GW_KERNEL_CLUSTER_DEPTH, value);
    }

    /// <summary>Whether a cluster may be larger than every GPU allows.</summary>
    public bool NonPortableClusterSizeAllowed => Get(GW_KERNEL_CLUSTER_NON_PORTABLE) != 0;

    /// <summary>How a cluster's blocks are placed.</summary>
    public CUclusterSchedulingPolicy ClusterSchedulingPolicyPreference
    {
        get => (CUclusterSchedulingPolicy)Get(GW_KERNEL_CLUSTER_POLICY);
        set => Set(GW_KERNEL_CLUSTER_POLICY, (int)value);
    }

    /// <summary>Says how to split on-chip memory for this kernel.</summary>
    public void SetCacheConfig(CUFuncCache config) => Set(GW_KERNEL_CACHE_CONFIG, (int)config);

    /// <inheritdoc cref="CudaContext.SetSharedMemConfig"/>
    public void SetSharedMemConfig(CUsharedconfig config) => CudaContext.CheckBanks(this, config);

    private int Get(gw_kernel_attribute attribute) => gw_kernel_get_attribute(this, attribute);

    private void Set(gw_kernel_attribute attribute, int value) =>
        gw_kernel_set_attribute(this, attribute, value);
}
