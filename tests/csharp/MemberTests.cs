using System.Runtime.InteropServices;
using ManagedCuda.VectorTypes;
using static ManagedCuda.DriverAPINativeMethods;

namespace GangwayTests;

/// <summary>Upstream's smaller members, of kernels, contexts, streams and raw values.</summary>
public unsafe class MemberTests
{
    [Fact]
    public void ThreadsShareAKernelWithShapesOfTheirOwn()
    {
        using var reverse = Kernel("reverse");
        OnThreads(4, thread =>
        {
            var count = 3 + thread;
            using var stream = new CudaStream();
            using CudaDeviceVariable<int> values = Enumerable.Range(0, count).ToArray();
            for (var round = 0; round < 21; round++)
            {
                reverse.Launch(stream, 1, count, [values], sharedBytes: (uint)count * 4);
            }
            Assert.Equal(Enumerable.Range(0, count).Reverse(), values.ToArray());
        });
        Assert.Equal(new dim3(1), reverse.BlockDimensions);
    }

    [Fact]
    public void AConfigurationAndACooperativeLaunchRun()
    {
        using var addOne = Kernel("add_one");
        using CudaDeviceVariable<float> values = new float[3];
        CUlaunchConfig config = new() { gridDimX = 1, gridDimY = 1, gridDimZ = 1 };
        addOne.Run(config with { blockDimX = 2, blockDimY = 1, blockDimZ = 1 }, values.DevicePointer);
        addOne.RunCooperative(CUstream.NullStream, values.DevicePointer);
        Assert.Equal([2, 1, 0], values.ToArray());
        addOne.GridDimensions = 1_000_000;
        Refused(CUResult.ErrorCooperativeLaunchTooLarge, () => addOne.RunCooperative(default, values));
    }

    [Fact]
    public void OccupancyFollowsThreadsAndSharedMemory()
    {
        using var kernel = Kernel("reverse", 256);
        var device = new CudaDeviceProperties();
        var most = device.MaxThreadsPerMultiProcessor / 256;
        Assert.Equal(most, kernel.GetOccupancyMaxActiveBlocksPerMultiprocessor());
        var shared = kernel.GetOccupancyAvailableDynamicSMemPerBlock(most);
        Assert.Equal(most, kernel.GetOccupancyMaxActiveBlocksPerMultiprocessor(256, shared));
        Assert.Equal(most - 1, kernel.GetOccupancyMaxActiveBlocksPerMultiprocessor(256, shared + 1));
        Refused(CUResult.ErrorInvalidValue, () => kernel.GetOccupancyAvailableDynamicSMemPerBlock(most + 1));

        var best = kernel.GetOccupancyMaxPotentialBlockSize(300);
        Assert.Equal((256, most * device.MultiProcessorCount), (best.blockSize, best.minGridSize));
        Assert.InRange(kernel.GetOccupancyMaxPotentialBlockSize(threads => threads * 512).blockSize, 32, 96);
    }

    [Fact]
    public void TheBestBlockIsTheDrivers()
    {
        NeedGpu();
        using var context = new CudaContext();
        using var kernel = Kernel("reverse");
        var driver = NativeLibrary.Load(OperatingSystem.IsWindows() ? "nvcuda" : "libcuda.so.1");
        var ask = (delegate* unmanaged<int*, int*, IntPtr, void*, nuint, int, CUResult>)
            NativeLibrary.GetExport(driver, "cuOccupancyMaxPotentialBlockSize");
        foreach (var (shared, limit) in ((int, int)[])[(0, 0), (0, 100), (20_000, 0), (48_000, 700), (9, 33)])
        {
            CudaKernel.Occupancy theirs;
            var function = kernel.CUFunction.Pointer;
            var result = ask(&theirs.minGridSize, &theirs.blockSize, function, null, (nuint)shared, limit);
            var ours = kernel.GetOccupancyMaxPotentialBlockSize(shared, limit);
            Assert.Equal(
                (CUResult.Success, theirs.minGridSize, theirs.blockSize),
                (result, ours.minGridSize, ours.blockSize));
        }
    }

    [Fact]
    public void SettingsComeBackAndBadOnesAreRefused()
    {
        using var context = new PrimaryContext();
        using var kernel = Kernel("twice");
        var (stack, cache) = (context.GetLimit(CULimit.StackSize), context.GetCacheConfig());
        context.SetLimit(CULimit.StackSize, 2048);
        context.SetCacheConfig(CUFuncCache.PreferL1);
        Assert.Equal(2048, (int)context.GetLimit(CULimit.StackSize));
        Assert.Equal(CUFuncCache.PreferL1, context.GetCacheConfig());
        context.SetLimit(CULimit.StackSize, stack);
        context.SetCacheConfig(cache);
        Refused(CUResult.ErrorInvalidValue, () => context.SetLimit((CULimit)1001, 0));

        Assert.Equal(CUshared_carveout.Default, kernel.PreferredSharedMemoryCarveout);
        kernel.PreferredSharedMemoryCarveout = (CUshared_carveout)50;
        Assert.Equal(50, (int)kernel.PreferredSharedMemoryCarveout);
        Refused(CUResult.ErrorInvalidValue, () => kernel.PreferredSharedMemoryCarveout += 51);
        kernel.SetCacheConfig(CUFuncCache.PreferShared);
        Refused(CUResult.ErrorInvalidValue, () => kernel.SetCacheConfig((CUFuncCache)4));
        Assert.False(kernel.ClusterSizeMustBeSet || kernel.CacheModeCA);

        var before = CudaContext.GetFlags();
        CudaContext.SetFlags(CUCtxFlags.SchedYield);
        PrimaryContext.GetState(context.Device, out var flags, out var active);
        CudaContext.SetFlags(before & CUCtxFlags.SchedMask);
        Assert.Equal((CUCtxFlags.SchedYield, true), (flags & CUCtxFlags.SchedMask, active));
    }

    [Fact]
    public void ProfilingAndAResetLeaveLiveObjectsAlone()
    {
        using CudaDeviceVariable<int> value = 7;
        CudaContext.ProfilerStart();
        CudaContext.CtxResetPersistingL2Cache();
        CudaContext.ProfilerStop();
        PrimaryContext.Reset(Device.Current.Ordinal);
        Assert.Equal((7, 0L), (value[0], Device.Current.GetMemoryStats().PooledBytes));
    }

    [Fact]
    public void ADeviceDescribesItself()
    {
        using var context = new PrimaryContext();
        var (least, greatest) = (1, 1);
        context.GetStreamPriorityRange(ref least, ref greatest);
        Assert.True(least == 0 && greatest < 0);
        Assert.Equal(16, context.Device.Uuid.bytes.Length);
        Assert.Contains(context.Device.Uuid.bytes, part => part != 0);
        var info = context.GetDeviceInfo();
        Assert.True(info is { SupportsStreamPriorities: true, HostRegisterSupported: true });
        Assert.Equal(32768, info.MaximumTexture1DMipmappedWidth);
        Assert.All(info.GetType().GetProperties(), property => Assert.NotNull(property.GetValue(info)));
    }

    [Fact]
    public void ACallbackRunsInItsStreamsTurn()
    {
        using var stream = new CudaStream();
        using var addOne = Kernel("add_one");
        using var value = new CudaPageLockedHostMemory<float>(1) { [0] = 1 };
        List<(IntPtr, CUResult, IntPtr)> calls = [];
        void Scale(CUstream on, CUResult status, IntPtr factor)
        {
            calls.Add((on.Pointer, status, factor));
            value[0] *= factor;
        }
        addOne.Run(value);
        using (new Gate(stream))
        {
            stream.AddCallback(Scale, 10, CUStreamAddCallbackFlags.None);
            addOne.Launch(stream, value);
            Assert.Equal(CUResult.Success, Streams.cuStreamAddCallback(stream.Stream, Scale, 2, 0));
            Collect();
            Assert.Empty(calls);
        }
        CudaStream.AddCallbackToNullStream(Scale, 3, CUStreamAddCallbackFlags.None);
        Device.Current.Synchronize();
        Assert.Equal(126, value[0]);
        var (raw, fine) = (stream.Stream.Pointer, CUResult.Success);
        Assert.Equal([(raw, fine, 10), (raw, fine, 2), (0, fine, 3)], calls);
    }

    [Fact]
    public void AStreamWaitsForAValueAndWritesAnother()
    {
        using var stream = new CudaStream(CUStreamFlags.NonBlocking);
        using var words = new CudaPageLockedHostMemory<ulong>(2) { [0] = 0, [1] = 0, HostWaits = false };
        var first = words.GetDevicePointer();
        // The first fill of each width may load a kernel, which waits for the device.
        stream.WriteValue(first, 4u, CUstreamWriteValue_flags.Default);
        stream.WriteValue(first + 8, 0x1_0000_0002ul, CUstreamWriteValue_flags.Default);
        stream.Synchronize();
        stream.WaitValue(first, 5u, CUstreamWaitValue_flags.GEQ);
        stream.WriteValue(first + 8, 0x3_0000_0004ul, CUstreamWriteValue_flags.Default);
        var held = (words[0], words[1], stream.Query());
        words[0] = 6;
        stream.Synchronize();
        Assert.Equal(((4ul, 0x1_0000_0002ul, false), 0x3_0000_0004ul), (held, words[1]));
        Refused(CUResult.ErrorInvalidValue, () => stream.WaitValue(first + 12, 0ul, 0));
        using var other = new CudaStream();
        Assert.True(stream.ID == stream.Stream.ID && stream.ID != other.ID);
    }

    [Fact]
    public void AModuleListsItsKernelsAndSoDoesAMiss()
    {
        using var kernel = Kernel("twice");
        var functions = kernel.CUModule.EnumerateFunctions();
        Assert.Equal((uint)functions.Length, kernel.CUModule.FunctionCount);
        Assert.Contains(kernel.CUFunction, functions);
        Assert.Contains("add_one", functions.Select(function => function.GetName()));
        Assert.Equal(kernel.CUModule, functions[0].GetModule());
        Assert.Contains("add_one", Assert.Throws<CudaException>(() => Kernel("add_two")).Message);
    }

    [Fact]
    public void APointerKnowsItsMemory()
    {
        using var variable = new CudaDeviceVariable<int>(10);
        using var pinned = new CudaPageLockedHostMemory<int>(2);
        var (inner, start, size) = (variable.DevicePointer + 8, default(CUdeviceptr), default(SizeT));
        Assert.Equal(CUResult.Success, MemoryManagement.cuMemGetAddressRange_v2(ref start, ref size, inner));
        Assert.Equal((variable.DevicePointer, 40), (start, (int)size));
        Assert.Equal((start, size), (inner.AttributeRangeStartAddr, inner.AttributeRangeSize));
        Assert.Equal(CUMemoryType.Device, inner.AttributeMemoryType);
        Assert.Equal(pinned.PinnedHostPointer + 4, (pinned.GetDevicePointer() + 4).AttributeHostPointer);
        Assert.Equal(CUResult.ErrorInvalidValue, MemoryManagement.cuMemFree_v2(pinned.GetDevicePointer()));

        var (there, back) = (5, 0);
        Assert.Equal(CUResult.Success, SynchronousMemcpy_v2.cuMemcpy(inner, new((IntPtr)(&there)), 4));
        Assert.Equal(
            CUResult.Success, AsynchronousMemcpy_v2.cuMemcpyAsync(new((IntPtr)(&back)), inner, 4, default));
        Assert.Equal((5, 5), (variable[2], back));
    }
}
