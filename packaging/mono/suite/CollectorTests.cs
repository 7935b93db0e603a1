using Hybridizer.Runtime.CUDAImports;

namespace GangwayTests;

/// <summary>Finalization under a conservative collector, which may keep a few forgotten objects.</summary>
public class CollectorTests
{
    private const int Objects = 100;
    private const int Few = 10;
    private const int Floats = 1 << 14;

    [Fact]
    public void TheFinalizerFreesWhatNoSpanCanReach()
    {
        Assert.InRange(Left(() => new FloatZeroCopyResidentArray(Floats).HostPointer), 0, Few);
        Assert.InRange(Left(() => new CudaPageLockedHostMemory<float>(Floats) { [0] = 1 }), 0, Few);
    }

    [Fact]
    public void TheFinalizerSparesWhatASpanCanReach()
    {
        Assert.InRange(
            Left(() => new FloatZeroCopyResidentArray(Floats).AsSpan().Length), Objects - Few, Objects);
        Assert.InRange(
            Left(() => new CudaPageLockedHostMemory<float>(Floats).AsSpan().Length), Objects - Few, Objects);
    }

    [Fact]
    public void RunningOutCollectsAndRetries()
    {
        var device = Device.Current;
        var start = device.GetMemoryStats();
        device.SetMemoryLimit(MemoryKind.Device, start.LiveBytes + (Few * Floats * sizeof(float)));
        try
        {
            for (var i = 0; i < Objects; i++)
            {
                Assert.Equal(Floats, (int)Forgetting(() => new CudaDeviceVariable<float>(Floats).Size));
            }
        }
        finally
        {
            device.SetMemoryLimit(MemoryKind.Device, start.Limit);
        }
    }

    /// <summary>How many of the forgotten objects keep their pinned memory after a collection.</summary>
    private static long Left(Func<object> make)
    {
        Collect();
        var before = LiveBytes(MemoryKind.Pinned);
        for (var i = 0; i < Objects; i++)
        {
            Forgetting(() => { make(); });
        }
        Collect();
        return Math.Max(0, LiveBytes(MemoryKind.Pinned) - before) / (Floats * sizeof(float));
    }
}
