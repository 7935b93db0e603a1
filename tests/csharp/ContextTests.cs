using ManagedCuda.NVRTC;
using ManagedCuda.VectorTypes;

namespace GangwayTests;

public class ContextTests
{
    [Fact]
    public void DescribesTheDevice()
    {
        using var context = new CudaContext(CudaContext.GetMaxGflopsDeviceId(), CUCtxFlags.MapHost);
        var info = context.GetDeviceInfo();
        Assert.InRange(context.DeviceId, 0, CudaContext.GetDeviceCount() - 1);
        Assert.Equal(CudaContext.GetDeviceName(context.DeviceId), context.GetDeviceName());
        Assert.Equal(
            (32, 1024, new dim3(1024, 1024, 64)), (info.WarpSize, info.MaxThreadsPerBlock, info.MaxBlockDim));
        Assert.True(info.DriverVersion.Major >= 12 && context.GetDeviceComputeCapability().Major >= 5);
        Assert.InRange((long)context.GetFreeDeviceMemorySize(), 1, (long)context.GetTotalDeviceMemorySize());
        Assert.All(typeof(CudaDeviceProperties).GetProperties(),
            property => Assert.NotNull(property.GetValue(info)));
        Refused(CUResult.ErrorInvalidDevice, () => _ = new CudaContext(CudaContext.GetDeviceCount()));
    }

    [Fact]
    public void ToStringShowsTheShape()
    {
        NativeObject[] objects =
        [
            Volume(), new CudaDeviceVariable<float>(7) { Label = "sums" }, new CudaDynArray<int>(2),
            new CudaPageLockedHostMemory<byte>(3), new Hybridizer.Runtime.CUDAImports.FloatResidentArray(4),
            new CudaPitchedDeviceVariable<float>(128, 2), Kernel("nothing", 8), new PrimaryContext(0),
        ];
        objects[0].Dispose();
        Assert.Equal(
            [
                "CudaArray3D[5 x 3 x 2] of 1 x Float (disposed)", "CudaDeviceVariable<Single>[7] \"sums\"",
                "CudaDynArray<Int32>[2]", "CudaPageLockedHostMemory<Byte>[3]", "FloatResidentArray[4]",
                "CudaPitchedDeviceVariable<Single>[128 x 2] with pitch 512",
                "CudaKernel nothing<<<(1; 1; 1), (8; 1; 1)>>>", "PrimaryContext of device 0",
            ],
            objects.Select(o => o.ToString()));
        Array.ForEach(objects, o => o.Dispose());
    }

    [Fact]
    public void RawMemoryLivesUntilItIsFreed()
    {
        using var context = new PrimaryContext();
        Collect();
        var before = LiveBytes();
        var memory = context.AllocateMemory(16);
        context.ClearMemory(memory, 7u, 16);
        context.ClearMemory(memory, 5u, 8, 1, 2);
        context.CopyToDevice(memory + 12, 9);
        context.CopyToHost(out int second, memory + 4);
        var all = new int[4];
        context.CopyToHost(all, memory);
        Assert.Equal([5, 7, 5, 9, 7], [.. all, second]);
        Refused(CUResult.ErrorInvalidValue, () => context.CopyToDevice(memory + 4, all));
        Assert.Equal(before + 16, LiveBytes());
        context.FreeMemory(memory);
        Assert.Equal(before, LiveBytes());
        Refused(CUResult.ErrorInvalidValue, () => context.FreeMemory(memory));
    }

    [Fact]
    public void LoadsFromBytesStreamsAndPaths()
    {
        using var context = new CudaContext();
        using var folder = new TemporaryFolder();
        using var program = new CudaRuntimeCompiler(
            "#include \"step.h\"\ntemplate <typename T> __global__ void bump(T* a) { *a += STEP * FACTOR; }",
            "bump.cu", ["#define STEP 2"], ["step.h"]);
        program.AddNameExpression("bump<int>");
        program.Compile(["-DFACTOR=5"]);
        var name = program.GetLoweredName("bump<int>");
        File.WriteAllBytes(folder["bump.ptx"], program.GetPTX());
        using CudaDeviceVariable<int> value = new int[1];
        CudaKernel[] kernels =
        [
            context.LoadKernelPTX(program.GetPTX(), name),
            context.LoadKernelPTX(new MemoryStream(program.GetPTX()), name),
            context.LoadKernel(folder["bump.ptx"], name),
            context.LoadKernelFatBin(program.GetCubin(), name),
        ];
        foreach (var kernel in kernels)
        {
            kernel.BlockDimensions = 1;
            kernel.Run(value);
            context.UnloadKernel(kernel);
        }
        Assert.Equal(40, value[0]);
        Assert.True(CudaRuntimeCompiler.GetVersion().Major > 0);
        Refused(CUResult.ErrorNotFound, () => context.LoadKernelPTX(program.GetPTX(), "absent"));
        Refused(CUResult.ErrorFileNotFound, () => context.LoadModule(folder["absent.ptx"]));
        Assert.Throws<CudaException>(() => context.LoadModulePTX("no code"u8.ToArray()));
        Assert.Throws<ArgumentException>(() => context.LoadModule(folder["bump.ptx\0.cu"]));
    }

    [Fact]
    public void ACompileErrorCarriesTheLog()
    {
        using var program = new CudaRuntimeCompiler("__global__ void f() { misspelt(); }", "broken.cu");
        var error = Assert.Throws<NVRTCException>(() => program.Compile(null));
        Assert.Equal(nvrtcResult.ErrorCompilation, error.NVRTCError);
        Assert.Matches("broken.cu.*misspelt", error.Message);
        Assert.Contains("misspelt", program.GetLogAsString());
    }

    [Fact]
    public async Task AStreamCanBeAwaited()
    {
        using var stream = new CudaStream(CUStreamFlags.NonBlocking);
        using var follower = new CudaStream();
        using var reached = new CudaEvent(CUEventFlags.DisableTiming);
        using var gate = new Gate(stream, Timeout.Infinite);
        reached.Record(stream.Stream);
        follower.WaitEvent(reached.Event);
        var done = follower.SynchronizeAsync(TestContext.Current.CancellationToken);
        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => stream.SynchronizeAsync(new(true)));
        Assert.False(done.IsCompleted || stream.Query() || reached.Query());
        gate.Open();
        await done;
        await stream;
        Assert.True(stream.Query() && reached.Query());
        Assert.Equal(CUStreamFlags.NonBlocking, stream.GetFlags());
    }

    [Fact]
    public void BorrowingAStreamLeavesItAlive()
    {
        using var owner = new CudaStream();
        using var borrower = new CudaStream { Stream = owner.Stream };
        new CudaStream(owner.Stream).Dispose();
        using var watch = new CudaStopWatch(borrower.Stream);
        watch.Start();
        watch.Stop();
        Assert.True(float.IsFinite(watch.GetElapsedTime()));
        Assert.Equal(owner.Stream, watch.Stream);
    }
}
