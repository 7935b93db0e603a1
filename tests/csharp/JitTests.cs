using System.Text;
using ManagedCuda.NVRTC;
using static ManagedCuda.BasicTypes.CUJITOption;

namespace GangwayTests;

public class JitTests
{
    private static readonly byte[] Broken =
        ".version 8.0\n.target sm_75\n.entry k() { nonsense; }"u8.ToArray();

    // Forty values are live at once, so the kernel wants more than 24 registers.
    private static readonly Lazy<byte[]> Hungry = new(() => Ptx("""
        extern "C" __global__ void hungry(volatile int* v) {
          int kept[40];
          for (int i = 0; i < 40; ++i) kept[i] = v[i];
          for (int i = 0; i < 40; ++i) v[i] = kept[39 - i];
        }
        """));

    [Fact]
    public void ACollectionServesManyLoadsAndKeepsTheLogOfAFailure()
    {
        using var context = new PrimaryContext();
        var (info, errors) = (new CudaJOInfoLogBuffer(1024), new CudaJOErrorLogBuffer(1024));
        var (time, threads) = (new CudaJOWallTime(), new CudaJOThreadsPerBlock(64));
        var options = new CudaJitOptionCollection();
        options.Add([info, errors, time, threads, new CudaJOLogVerbose(true), new CudaJOTargetFromContext()]);

        var failure = Assert.ThrowsAny<CudaException>(() => context.LoadModulePTX(Broken, options));
        Assert.Contains(errors.Value.Trim().Split('\n')[0], failure.Message);
        Assert.NotEmpty(errors.Value);

        using var kernel = context.LoadKernelPTX(new MemoryStream(Hungry.Value), "hungry", options);
        AssertReverses(kernel);
        Assert.Equal(("", 0f), (errors.Value, time.Value));
        options.UpdateValues();
        Assert.True(time.Value > 0 && threads.Value >= 64);
        options.Dispose();
        Assert.Throws<ObjectDisposedException>(() => info.Value);
        Assert.Throws<ObjectDisposedException>(() => context.LoadModulePTX(Hungry.Value, options));
    }

    [Fact]
    public void ResultsReplaceTheValuesOfAnArray()
    {
        using var context = new PrimaryContext();
        using var folder = new TemporaryFolder();
        File.WriteAllBytes(folder["broken.ptx"], Broken);
        var log = Repeat((byte)1, 20);
        CUJITOption[] options = [ErrorLogBuffer, ErrorLogBufferSizeBytes, OptimizationLevel, WallTime];
        object[] values = [log, 10, (byte)3, 0];
        Assert.ThrowsAny<CudaException>(() => context.LoadModulePTX(folder["broken.ptx"], options, values));
        Assert.Equal((9u, 9, 1), ((uint)values[1], Array.IndexOf(log, (byte)0), (int)log[10]));

        using var kernel = context.LoadKernelPTX(Hungry.Value, "hungry", options, values);
        AssertReverses(kernel);
        Assert.Equal(0u, values[1]);
        Assert.True(values[3] is > 0f);
        Assert.Throws<ArgumentException>(() => context.LoadModulePTX(Hungry.Value, options, [log]));
        Assert.Throws<ArgumentException>(() => context.LoadModulePTX(Hungry.Value, [MaxRegisters], ["few"]));
        Assert.Throws<ArgumentException>(() => context.LoadModulePTX(Hungry.Value, [InfoLogBuffer], [7]));
    }

    [Fact]
    public void TheDriverAppliesOptions()
    {
        NeedGpu();
        using var context = new PrimaryContext();
        using var options = new CudaJitOptionCollection();
        var info = new CudaJOInfoLogBuffer(1024);
        options.Add([info, new CudaJOLogVerbose(true), new CudaJOMaxRegisters(24)]);
        // The driver logs nothing for code that it finds in its cache.
        byte[] unseen = [.. Encoding.UTF8.GetBytes($"// {Guid.NewGuid()}\n"), .. Hungry.Value];
        using var free = context.LoadKernelPTX(unseen, "hungry");
        using var bound = context.LoadKernelPTX(unseen, "hungry", options);
        Assert.True(bound.Registers <= 24 && free.Registers > 40, $"{bound.Registers}, {free.Registers}");
        Assert.Contains("registers", info.Value);
        AssertReverses(bound);
        options.ResetValues();
        Assert.Empty(info.Value);
    }

    [Fact]
    public void TheLinkerJoinsTwoPartsAndNamesWhatIsMissing()
    {
        NeedGpu();
        using var context = new PrimaryContext();
        using var folder = new TemporaryFolder();
        File.WriteAllBytes(folder["twice.ptx"], Ptx("__device__ int twice(int x) { return 2 * x; }", "-dc"));
        var caller = Ptx(
            "__device__ int twice(int); extern \"C\" __global__ void run(int* v) { *v = twice(*v); }", "-dc");
        using var options = new CudaJitOptionCollection();
        var errors = new CudaJOErrorLogBuffer(1024);
        options.Add(errors);
        using var linker = new CudaLinker(options);
        linker.AddData(caller, CUJITInputType.PTX, "caller", null);
        Assert.Throws<CudaException>(linker.Complete);
        Assert.Contains("twice", errors.Value);

        linker.AddFile(folder["twice.ptx"], CUJITInputType.PTX, null);
        using var kernel = context.LoadKernelPTX(linker.Complete(), "run");
        using CudaDeviceVariable<int> value = 21;
        kernel.Launch(null, 1, 1, [value]);
        Assert.Equal(42, value[0]);
    }

    [Fact]
    public void TheHostDeviceSaysThatItCannotLink()
    {
        Assert.SkipUnless(Device.Current.IsHost, "needs the host device");
        using var linker = new CudaLinker();
        Refused(CUResult.ErrorFileNotFound, () => linker.AddFile("absent.ptx", CUJITInputType.PTX, null));
        linker.AddData(Hungry.Value, CUJITInputType.PTX, null, null);
        Refused(CUResult.ErrorNotSupported, () => linker.Complete());
    }

    private static byte[] Ptx(string source, params string[] options)
    {
        using var compiler = new CudaRuntimeCompiler(source, null);
        compiler.Compile(options);
        return compiler.GetPTX();
    }

    private static void AssertReverses(CudaKernel kernel)
    {
        using CudaDeviceVariable<int> values = Enumerable.Range(0, 40).ToArray();
        kernel.Launch(null, 1, 1, [values]);
        Assert.Equal(Enumerable.Range(0, 40).Reverse(), values.ToArray());
    }
}
