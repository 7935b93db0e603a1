using Hybridizer.Runtime.CUDAImports;

namespace GangwayTests;

/// <summary>What needs a process of its own. ProcessTests starts each by its name.</summary>
internal static class Scenarios
{
    private static readonly List<object> Open = [];

    public static int Run(string name)
    {
        (typeof(Scenarios).GetMethod(name)!.Invoke(null, null) as Task)?.Wait();
        return 0;
    }

    public static void Return()
    {
        Library.Log = (_, message) => Console.Error.WriteLine(message);
        var array = Volume();
        var stream = new CudaStream { Label = "open-stream" };
        var pinned = new CudaPageLockedHostMemory<byte>(8 * MiB) { Label = "open-pinned" };
        var variable = new CudaDeviceVariable<byte>(8 * MiB) { Label = "open-variable" };
        pinned.AsyncCopyToDevice(variable, stream.Stream);
        _ = stream.SynchronizeAsync();
        array.Label = "open-array";
        Open.AddRange(
            array, stream, pinned, variable, new CudaContext(), Kernel("nothing"),
            new CudaEvent { Label = "open-event" },
            new CudaSurfObject(array) { Label = "open-surface" }, new FloatResidentArray(9, "open-resident"));
        var context = new PrimaryContext();
        context.AllocateMemory(54321);
        context.FreeMemory(context.AllocateMemory(98765));
        new CudaDeviceVariable<byte>(1) { Label = "closed-variable" }.Dispose();
        Forgetting(() => new CudaDeviceVariable<byte>(12345) { Label = "forgotten-variable" }.Size);
        Collect();
    }

    public static void Exit()
    {
        Return();
        Environment.Exit(0);
    }

    public static void Fault()
    {
        using var context = new CudaContext();
        using var stream = new CudaStream();
        using var variable = new CudaDeviceVariable<int>(1);
        using var resident = new FloatResidentArray(1);
        using var kernel = Kernel("fault");
        kernel.Launch(stream);
        Assert.Throws<DeviceLostException>(() => stream.GetAwaiter().GetResult());
        var first = Assert.Throws<DeviceLostException>(context.Synchronize);
        var later = Assert.Throws<DeviceLostException>(() => new CudaDeviceVariable<int>(MiB));
        Assert.NotEqual(CUResult.Success, first.CudaError);
        Assert.Equal(first.CudaError, later.CudaError);
    }

    public static void LastContext()
    {
        var (first, second) = (new CudaContext(), new PrimaryContext());
        using CudaDeviceVariable<int> live = (int[])[7];
        first.AllocateMemory(1000);
        first.Dispose();
        Assert.Equal(1004, LiveBytes());
        second.Dispose();
        Assert.Equal((4L, 7), (LiveBytes(), live[0]));
        Assert.Throws<ObjectDisposedException>(first.Synchronize);
    }

    public static void TwoDevices()
    {
        using var zero = new CudaContext(0);
        using var one = new PrimaryContext(1);
        using var array = new CudaDynArray<int>([1, 2]);
        using var copy = array.CopyToDevice(1);
        Assert.Equal([1, 2], copy.ToArray());
        using (CudaDeviceVariable<int> source = (int[])[3, 4], far = new(copy.Handle))
        {
            far.PeerCopyToDevice(one, source, zero);
        }
        Assert.Equal([3, 4], copy.ToArray());
        one.PushContext();
        Forgetting(() => new CudaDeviceVariable<byte>(100).Size);
        Assert.Equal((1, 108L), (Device.Current.Ordinal, Device.Current.GetMemoryStats().PeakBytes));
        one.PopContext();
        Collect();
        Assert.Equal(
            (0, 8L, 8L), (Device.Current.Ordinal, LiveBytes(), Device.Get(1).GetMemoryStats().LiveBytes));
    }

    public static async Task FlowOfDevices()
    {
        static int Current() => Device.Current.Ordinal;
        using var zero = new PrimaryContext(0);
        async Task Work(int device)
        {
            using var context = new CudaContext(device);
            using var stream = new CudaStream();
            for (var i = 0; i < 20; i++)
            {
                await stream;
                await Task.Yield();
                using var buffer = new CudaDeviceVariable<byte>(100 << device);
                Assert.Equal((device, device), (Current(), await Task.Run(Current)));
            }
            zero.PushContext();
            await Task.Yield();
            Assert.Equal(0, Current());
            zero.PopContext();
            Assert.Equal(device, Current());
        }
        await Task.WhenAll(Task.Run(() => Work(0)), Task.Run(() => Work(1)));
        Assert.Equal([100, 200], ((int[])[0, 1]).Select(i => Device.Get(i).GetMemoryStats().PeakBytes));

        // No thread of the pool keeps the device of a task that it ran.
        await Task.WhenAll(
            Enumerable.Range(0, 200).Select(_ => Task.Run(() => Device.Current = Device.Get(1))));
        Assert.DoesNotContain(1, await Task.WhenAll(Enumerable.Range(0, 200).Select(_ => Task.Run(Current))));
    }

    public static void NestedContexts()
    {
        static int Current() => Device.Current.Ordinal;
        using (new CudaContext(1))
        {
            using (new CudaContext(0))
            {
                Assert.Equal(0, Current());
            }
            new CudaContext(1, createNew: false).Dispose();
            Assert.Equal(1, Current());
        }
        Assert.Equal(0, Current());

        var (outer, inner) = (new CudaContext(1), new CudaContext(1));
        outer.Dispose();
        Assert.Equal(1, Current());
        inner.Dispose();
        Assert.Equal(0, Current());

        using var popped = new CudaContext(1);
        popped.PopContext();
        Assert.Equal(0, Current());
    }

    public static void AThreadOfOnesOwn()
    {
        var posted = ExecutionContext.Capture()!;
        ExecutionContext.Run(posted, _ => Device.Current = Device.Get(1), null);
        ExecutionContext.Run(posted, _ => Assert.Equal(1, Device.Current.Ordinal), null);
    }

    public static void NoDevice()
    {
        var first = Assert.Throws<CudaException>(() => new CudaContext());
        Assert.Equal(first.Message, Assert.Throws<CudaException>(() => new FloatResidentArray(1)).Message);
        Console.WriteLine(first.Message);
    }

    public static void NoLibrary()
    {
        Assert.Throws<DllNotFoundException>(() => new CudaContext());
        Console.WriteLine(Assert.Throws<DllNotFoundException>(() => Device.Count).Message);
    }
}
