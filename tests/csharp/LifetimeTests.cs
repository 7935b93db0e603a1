using Hybridizer.Runtime.CUDAImports;

namespace GangwayTests;

public sealed class LifetimeTests : IDisposable
{
    private readonly Device device = Device.Current;
    private readonly MemoryStats start;

    public LifetimeTests()
    {
        Collect();
        device.Trim();
        start = device.GetMemoryStats();
    }

    public void Dispose() => device.SetMemoryLimit(MemoryKind.Device, start.Limit);

    [Fact, Trait("Needs", "precise-collector")]
    public void AnyThreadDisposesAndTheFinalizerFrees()
    {
        var variable = new CudaDeviceVariable<byte>(64 * MiB);
        OnThreads(1, _ => variable.Dispose());
        Forgetting(() => new CudaDeviceVariable<byte>(64 * MiB).Size);
        Collect();
        Assert.Equal(start.LiveBytes, LiveBytes());
        device.Trim();
        Assert.Equal(start.ReservedBytes, device.GetMemoryStats().ReservedBytes);
    }

    [Fact]
    public void NewThreadsNeedNoSetUp()
    {
        var variables = Enumerable.Range(0, 8).Select(i => (CudaDeviceVariable<int>)Repeat(i, 1000)).ToList();
        OnThreads(8, i => Assert.Equal(Repeat(i, 1000), variables[i].ToArray()));
        variables.ForEach(variable => variable.Dispose());
    }

    [Fact, Trait("Needs", "precise-collector")]
    public void RunningOutCollectsAndRetries()
    {
        device.SetMemoryLimit(MemoryKind.Device, start.LiveBytes + (256 * MiB));
        for (var i = 0; i < 1000; i++)
        {
            Forgetting(() => new CudaDeviceVariable<byte>(16 * MiB).Size);
        }
        var kept = Enumerable.Range(0, 16).Select(_ => new CudaDeviceVariable<byte>(16 * MiB)).ToList();
        var error = Assert.Throws<CudaException>(() => new CudaDeviceVariable<byte>(16 * MiB));
        Assert.Equal(CUResult.ErrorOutOfMemory, error.CudaError);
        Assert.Contains($"{16 * MiB}", error.Message);
        Assert.Contains($"{start.LiveBytes + (256 * MiB)}", error.Message);
        kept.ForEach(variable => variable.Dispose());
    }

    [Fact, Trait("Needs", "precise-collector")]
    public void ForgettingFourHundredGibibytesEndsNormally()
    {
        for (var i = 0; i < 400; i++)
        {
            Forgetting(() => new CudaDeviceVariable<byte>(1024 * MiB).Size);
        }
        Collect();
        Assert.Equal(start.LiveBytes, LiveBytes());
    }

    [Fact]
    public void UploadsAllocateNothing()
    {
        using (var variable = new CudaDeviceVariable<float>(1000))
        {
            for (var i = 0; i < 100; i++)
            {
                variable.CopyToDevice(new float[1000]);
            }
        }
        device.Trim();
        var end = device.GetMemoryStats();
        Assert.InRange(end.DriverAllocations - start.DriverAllocations, 0, 1);
        Assert.Equal(end.DriverAllocations - start.DriverAllocations, end.DriverFrees - start.DriverFrees);
    }

    [Fact, Trait("Needs", "precise-collector")]
    public void TheFinalizerSparesWhatARawPointerMayStillUse()
    {
        var pointer = Forgetting(() => ((CudaDeviceVariable<int>)(int[])[7]).DevicePointer);
        Collect();
        Assert.Equal(start.SparedBytes + 4, device.GetMemoryStats().SparedBytes);
        using var owner = new CudaDeviceVariable<int>(pointer, isOwner: true);
        Assert.Equal(7, owner[0]);
    }

    [Fact, Trait("Needs", "precise-collector")]
    public void TheFinalizerSparesAResidentArrayOnlyForASpan()
    {
        var before = LiveBytes(MemoryKind.Pinned);
        Forgetting(() => new FloatZeroCopyResidentArray(MiB).HostPointer);
        Collect();
        Assert.Equal(before, LiveBytes(MemoryKind.Pinned));
        Forgetting(() => new FloatZeroCopyResidentArray(1).AsSpan().Length);
        Collect();
        Assert.Equal(before + 4, LiveBytes(MemoryKind.Pinned));
    }

    [Fact, Trait("Needs", "precise-collector")]
    public void TheFinalizerSparesPinnedMemoryForASpanButNotForAMemoryAfterDispose()
    {
        var before = LiveBytes(MemoryKind.Pinned);
        Forgetting(() =>
        {
            using var array = new FloatResidentArray(100);
            return array.AsMemory().Span.Length;
        });
        Forgetting(() => new CudaPageLockedHostMemory<int>(10) { [0] = 1 }.Size);
        Forgetting(() => new CudaPageLockedHostMemory<int>(1).AsSpan().Length);
        Collect();
        Assert.Equal(before + 4, LiveBytes(MemoryKind.Pinned));
    }

    [Fact, Trait("Needs", "precise-collector")]
    public void ASubclassHearsOfDisposalAndFinalization()
    {
        List<bool> calls = [];
        new Watched(calls).Dispose();
        Forgetting(() => new Watched(calls).Width);
        Collect();
        Assert.Equal([true, false], calls);
    }

    [Theory]
    [InlineData(true)]
    [InlineData(false)]
    public void AQueuedUploadKeepsItsSource(bool pinned)
    {
        using var stream = new CudaStream();
        using var target = new CudaDeviceVariable<int>(1000);
        using (new Gate(stream, 500))
        {
            if (pinned)
            {
                Forgetting(() => Filled(7).AsyncCopyToDevice(target, stream.Stream));
            }
            else
            {
                target.CopyFrom(Repeat(7, 1000), stream: stream);
            }
            Collect();
            Filled(9).Dispose();
            GC.KeepAlive(Repeat(9, 1000));
        }
        Assert.Equal(Repeat(7, 1000), target.ToArray());

        static CudaPageLockedHostMemory<int> Filled(int value)
        {
            var memory = new CudaPageLockedHostMemory<int>(1000);
            for (var i = 0; i < 1000; i++)
            {
                memory[i] = value;
            }
            return memory;
        }
    }

    [Fact]
    public void ADisposedBlockIsNotReusedUnderAKernel()
    {
        using var slow = new CudaStream(CUStreamFlags.NonBlocking);
        using var fast = new CudaStream(CUStreamFlags.NonBlocking);
        using var add = Kernel("add");
        using var sum = new CudaDeviceVariable<float>(1);
        CudaDeviceVariable<float> input = 4f;
        using (new Gate(slow, 500))
        {
            add.Launch(slow, input, input, sum);
            input.Dispose();
            using var next = new CudaDeviceVariable<float>(1);
            next.Fill(100, fast);
            fast.Synchronize();
        }
        Assert.Equal(8, sum[0]);
    }

    [Fact]
    public void DisposeRacesWithCopiesAndLaunches()
    {
        using var addOne = Kernel("add_one");
        for (var round = 0; round < 100; round++)
        {
            var variable = new CudaDeviceVariable<float>(10_000);
            using var together = new Barrier(4);
            Action[] work =
                [variable.Dispose, variable.Dispose, () => variable.ToArray(), () => addOne.Run(variable)];
            OnThreads(4, i =>
            {
                together.SignalAndWait();
                Assert.True(Record.Exception(work[i]) is null or ObjectDisposedException);
            });
        }
        Assert.Equal(start.LiveBytes, LiveBytes());
    }

    [Fact]
    public void NoWrapperIsFinalizedWhileItWorks()
    {
        using var stop = new CancellationTokenSource();
        var collector = new Thread(() =>
        {
            while (!stop.IsCancellationRequested)
            {
                GC.Collect(0);
                Thread.Sleep(1);
            }
        });
        collector.Start();
        try
        {
            Forgetting(() =>
            {
                var back = new int[1000];
                for (var i = 1; i <= 300; i++)
                {
                    ((CudaDeviceVariable<int>)Repeat(i, 1000)).CopyToHost(back);
                    Assert.Equal((i, i), (back[999], new IntResidentArray(1000) { [999] = i }[999]));
                    Kernel("add_one").Launch(new CudaStream(), new FloatResidentArray(1));
                }
            });
        }
        finally
        {
            stop.Cancel();
            collector.Join();
        }
    }

    [Fact]
    public void SettingsAndTheLog()
    {
        Library.CopyThreads = 3;
        Assert.ThrowsAny<ArgumentException>(() => Library.CopyThreads = 17);
        Assert.Equal(3, Library.CopyThreads);
        Library.CopyThreads = 0;
        Assert.True(Library.ContextFence);
        Library.ContextFence = false;
        Assert.False(Library.ContextFence);
        Library.ContextFence = true;
        Assert.Equal(typeof(Library).Assembly.GetName().Version!.ToString(3), Library.Version.ToString());

        List<LogSeverity> heard = [];
        Library.Log = (severity, _) => heard.Add(severity);
        using var array = Volume();
        new CudaTexObject(new(array), new(CUAddressMode.Mirror, CUFilterMode.Point, 0)).Dispose();
        Library.Log = null;
        Assert.Contains(LogSeverity.Warning, heard);
    }

    private sealed class Watched(List<bool> calls)
        : CudaArray3D(CUArrayFormat.Float, 1, 1, 1, CudaArray3DNumChannels.One, 0)
    {
        protected override void Dispose(bool fDisposing)
        {
            calls.Add(fDisposing);
            base.Dispose(fDisposing);
        }
    }
}
