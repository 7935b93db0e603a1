using static Gangway.gw_attribute;

namespace ManagedCuda;

// Core counts the blocks that fit a multiprocessor; the other questions are searches over that.
public partial class CudaKernel
{
    /// <summary>How many of the kernel's present blocks one multiprocessor runs at once.</summary>
    public int GetOccupancyMaxActiveBlocksPerMultiprocessor() =>
        GetOccupancyMaxActiveBlocksPerMultiprocessor(CUoccupancy_flags.Default);

    /// <inheritdoc cref="GetOccupancyMaxActiveBlocksPerMultiprocessor()"/>
    public int GetOccupancyMaxActiveBlocksPerMultiprocessor(CUoccupancy_flags flags) =>
        ActiveBlocks(Volume(_blockDim), _sharedMemSize, flags);

    /// <summary>How many such blocks one multiprocessor runs at once.</summary>
    public int GetOccupancyMaxActiveBlocksPerMultiprocessor(int blockSize, SizeT dynamicSMemSize) =>
        ActiveBlocks(blockSize, dynamicSMemSize);

    /// <summary>How many such blocks one multiprocessor runs at once.</summary>
    public int GetOccupancyMaxActiveBlocksPerMultiprocessor(
        int blockSize, SizeT dynamicSMemSize, CUoccupancy_flags flags) =>
        ActiveBlocks(blockSize, dynamicSMemSize, flags);

    /// <summary>The largest block that keeps the most threads busy. A limit of 0 is none.</summary>
    public Occupancy GetOccupancyMaxPotentialBlockSize() => BestBlock(_ => 0, 0);

    /// <inheritdoc cref="GetOccupancyMaxPotentialBlockSize()"/>
    public Occupancy GetOccupancyMaxPotentialBlockSize(int blockSizeLimit) =>
        BestBlock(_ => 0, blockSizeLimit);

    /// <inheritdoc cref="GetOccupancyMaxPotentialBlockSize()"/>
    public Occupancy GetOccupancyMaxPotentialBlockSize(del_CUoccupancyB2DSize blockSizeToDynamicSMemSize) =>
        BestBlock(NotNull(blockSizeToDynamicSMemSize), 0);

    /// <inheritdoc cref="GetOccupancyMaxPotentialBlockSize()"/>
    public Occupancy GetOccupancyMaxPotentialBlockSize(
        del_CUoccupancyB2DSize blockSizeToDynamicSMemSize, int blockSizeLimit) =>
        BestBlock(NotNull(blockSizeToDynamicSMemSize), blockSizeLimit);

    /// <inheritdoc cref="GetOccupancyMaxPotentialBlockSize()"/>
    public Occupancy GetOccupancyMaxPotentialBlockSize(SizeT dynamicSMemSize) =>
        BestBlock(_ => dynamicSMemSize, 0);

    /// <inheritdoc cref="GetOccupancyMaxPotentialBlockSize()"/>
    public Occupancy GetOccupancyMaxPotentialBlockSize(SizeT dynamicSMemSize, int blockSizeLimit) =>
        BestBlock(_ => dynamicSMemSize, blockSizeLimit);

    /// <inheritdoc cref="GetOccupancyMaxPotentialBlockSize()"/>
    public Occupancy GetOccupancyMaxPotentialBlockSize(CUoccupancy_flags flags) =>
        BestBlock(_ => 0, 0, flags);

    /// <inheritdoc cref="GetOccupancyMaxPotentialBlockSize()"/>
    public Occupancy GetOccupancyMaxPotentialBlockSize(int blockSizeLimit, CUoccupancy_flags flags) =>
        BestBlock(_ => 0, blockSizeLimit, flags);

    /// <inheritdoc cref="GetOccupancyMaxPotentialBlockSize()"/>
    public Occupancy GetOccupancyMaxPotentialBlockSize(
        del_CUoccupancyB2DSize blockSizeToDynamicSMemSize, CUoccupancy_flags flags) =>
        BestBlock(NotNull(blockSizeToDynamicSMemSize), 0, flags);

    /// <inheritdoc cref="GetOccupancyMaxPotentialBlockSize()"/>
    public Occupancy GetOccupancyMaxPotentialBlockSize(
        del_CUoccupancyB2DSize blockSizeToDynamicSMemSize, int blockSizeLimit, CUoccupancy_flags flags) =>
        BestBlock(NotNull(blockSizeToDynamicSMemSize), blockSizeLimit, flags);

    /// <inheritdoc cref="GetOccupancyMaxPotentialBlockSize()"/>
    public Occupancy GetOccupancyMaxPotentialBlockSize(SizeT dynamicSMemSize, CUoccupancy_flags flags) =>
        BestBlock(_ => dynamicSMemSize, 0, flags);

    /// <inheritdoc cref="GetOccupancyMaxPotentialBlockSize()"/>
    public Occupancy GetOccupancyMaxPotentialBlockSize(
        SizeT dynamicSMemSize, int blockSizeLimit, CUoccupancy_flags flags) =>
        BestBlock(_ => dynamicSMemSize, blockSizeLimit, flags);

    /// <summary>The most dynamic shared bytes with which that many blocks fit one multiprocessor.</summary>
    /// <param name="numBlocks">The blocks; 0 is the kernel's whole grid.</param>
    /// <param name="blockSize">Their threads; 0 is the kernel's block.</param>
    public int GetOccupancyAvailableDynamicSMemPerBlock(int numBlocks = 0, int blockSize = 0)
    {
        numBlocks = numBlocks == 0 ? Volume(_gridDim) : numBlocks;
        blockSize = blockSize == 0 ? Volume(_blockDim) : blockSize;
        if (numBlocks < 0 || ActiveBlocks(blockSize, 0) < numBlocks)
        {
            throw Status.Cuda(
                CUResult.ErrorInvalidValue,
                $"{numBlocks} blocks of {blockSize} threads do not fit one multiprocessor");
        }
        var (fits, tooMuch) = (0, MaxDynamicSharedSizeBytes + 1);
        while (tooMuch - fits > 1)
        {
            var middle = (fits + tooMuch) / 2;
            var stillFits = ActiveBlocks(blockSize, (ulong)middle) >= numBlocks;
            (fits, tooMuch) = stillFits ? (middle, tooMuch) : (fits, middle);
        }
        return fits;
    }

    private static int Volume(VectorTypes.dim3 extent) =>
        (int)Math.Min((double)extent.x * extent.y * extent.z, int.MaxValue);

    private int ActiveBlocks(int blockSize, ulong sharedBytes, CUoccupancy_flags flags = default) =>
        gw_kernel_get_occupancy(this, (uint)Unsigned(blockSize), sharedBytes, (uint)flags);

    private Occupancy BestBlock(
        del_CUoccupancyB2DSize sharedBytes, int blockSizeLimit, CUoccupancy_flags flags = default)
    {
        var warp = gw_device_get_attribute(DeviceHandle, GW_ATTRIBUTE_WARP_SIZE);
        var limit = Unsigned(blockSizeLimit) == 0 ? MaxThreadsPerBlock
            : Math.Min(blockSizeLimit, MaxThreadsPerBlock);
        var (bestSize, bestBlocks) = (0, 0);
        for (var size = limit; size > 0; size = (size - 1) / warp * warp)
        {
            var blocks = ActiveBlocks(size, sharedBytes(size), flags);
            if (blocks * size > bestBlocks * bestSize)
            {
                (bestSize, bestBlocks) = (size, blocks);
            }
        }
        var multiprocessors = gw_device_get_attribute(DeviceHandle, GW_ATTRIBUTE_MULTIPROCESSORS);
        return new() { minGridSize = bestBlocks * multiprocessors, blockSize = bestSize };
    }

    /// <summary>A launch that fills the device.</summary>
    public struct Occupancy
    {
        /// <summary>The fewest blocks that do.</summary>
        public int minGridSize;
        /// <summary>The threads in each.</summary>
        public int blockSize;
    }
}
