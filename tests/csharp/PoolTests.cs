using static ManagedCuda.BasicTypes.CUmemPool_attribute;
using static ManagedCuda.DriverAPINativeMethods.MemoryManagement;

namespace GangwayTests;

public class PoolTests
{
    private static CUmemLocation Here =>
        new() { type = CUmemLocationType.Device, id = Device.Current.Ordinal };

    private static CUmemPoolProps Props => new() { allocType = CUmemAllocationType.Pinned, location = Here };

    [Fact]
    public void APoolCountsReusesAndTrims()
    {
        using var context = new PrimaryContext();
        using var stream = new CudaStream();
        using var pool = context.Device.GetDefaultMemoryPool();
        Collect();
        Device.Current.Trim();
        pool.SetAttribute(UsedMemHigh, 0ul);
        var (used, threshold) = (Read(pool, UsedMemCurrent), Read(pool, ReleaseThreshold));

        var first = pool.MemAllocFromPoolAsync(8 * MiB, stream.Stream);
        Assert.Equal(used + (8 * MiB), Read(pool, UsedMemCurrent));
        context.FreeMemoryAsync(first, stream.Stream);
        context.Synchronize();
        CUdeviceptr second = default;
        var result = cuMemAllocFromPoolAsync(ref second, 8 * MiB, pool.MemoryPool, default);
        Assert.Equal((CUResult.Success, first), (result, second));
        context.FreeMemory(second);
        context.Synchronize();
        Assert.Equal((used, used + (8 * MiB)), (Read(pool, UsedMemCurrent), Read(pool, UsedMemHigh)));

        var reserved = Read(pool, ReservedMemCurrent);
        pool.TrimTo(reserved);
        Assert.InRange(Device.Current.GetMemoryStats().PooledBytes, 8 * MiB, long.MaxValue);
        pool.TrimTo(0);
        Assert.Equal(0, Device.Current.GetMemoryStats().PooledBytes);
        pool.SetAttribute(ReleaseThreshold, 12345ul);
        Assert.Equal(12345, Device.Current.GetMemoryStats().PoolCap);
        pool.SetAttribute(ReleaseThreshold, threshold);
    }

    [Fact]
    public void APoolsVariableIsSizedInBytesAndFreedOnAStream()
    {
        using var stream = new CudaStream();
        using var pool = new CudaMemoryPool(Props);
        Collect();
        var before = LiveBytes();
        Refused(CUResult.ErrorInvalidValue, () => pool.MemAllocFromPoolAsync<float>(10, stream));
        var variable = pool.MemAllocFromPoolAsync<float>(12, stream);
        pool.Dispose();
        variable.Fill(2, stream);
        Assert.Equal([2, 2, 2], variable.ToArray());
        Assert.Equal((false, before + 12), (variable.IsOwner, LiveBytes()));
        variable.Dispose(stream);
        variable.Dispose(stream);
        Assert.Equal(before, LiveBytes());
        Assert.Throws<ObjectDisposedException>(() => pool.MemAllocFromPoolAsync(4, stream));
    }

    [Fact]
    public void APoolRefusesWhatItCannotDo()
    {
        using var pool = new CudaMemoryPool(Props);
        new CUdevice(Here.id).SetMemoryPool(pool);
        pool.SetAccess([new() { location = Here, flags = CUmemAccess_flags.ProtReadWrite }]);
        Refused(CUResult.ErrorNotSupported, () => pool.SetAccess([new() { location = Here }]));
        Refused(CUResult.ErrorNotSupported, () => _ = new CudaMemoryPool(Props with { maxSize = MiB }));
        Refused(CUResult.ErrorInvalidValue, () => _ = new CudaMemoryPool(default));
        Refused(CUResult.ErrorInvalidValue, () => pool.SetAttribute(UsedMemCurrent, 0ul));
        Refused(CUResult.ErrorInvalidValue, () => pool.SetAttribute(UsedMemHigh, 1ul));
        Refused(CUResult.ErrorInvalidDevice, () => _ = new CUdevice(Device.Count));
        Assert.True(new CUdevice(0) == CudaContext.GetCUdevice(0) && CUdevice.CPU != CUdevice.Invalid);
    }

    private static ulong Read(CudaMemoryPool pool, CUmemPool_attribute attribute)
    {
        var value = 0ul;
        pool.GetAttribute(attribute, ref value);
        return value;
    }
}
