using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using ManagedCuda.VectorTypes;

namespace GangwayTests;

internal static class Support
{
    public const int MiB = 1 << 20;

    // The context stays open, and with it the module.
    private static readonly Lazy<CUmodule> Module = new(() => new PrimaryContext().LoadModule(KernelFile));

    public static string KernelFile => Path.Combine(AppContext.BaseDirectory, "kernels.cu");

    /// <summary>x + 10y + 100z over a 5x3x2 volume.</summary>
    public static float[] Positions =>
        [.. from z in Enumerable.Range(0, 2)
            from y in Enumerable.Range(0, 3)
            from x in Enumerable.Range(0, 5)
            select x + (10f * y) + (100f * z)];

    /// <summary>A kernel of kernels.cu, set up for one block.</summary>
    public static CudaKernel Kernel(string name, int x = 1, int y = 1, int z = 1) =>
        new(name, Module.Value, new dim3(x, y, z));

    public static CudaArray3D Volume(
        int width = 5, int height = 3, int depth = 2, CUArrayFormat format = CUArrayFormat.Float,
        int channels = 1) =>
        new(format, width, height, depth, (CudaArray3DNumChannels)channels, CUDAArray3DFlags.SurfaceLDST);

    public static T[] Download<T>(ArrayObject array, int count) where T : struct
    {
        var elements = new T[count];
        array.CopyFromThisToHost<T>(elements.AsSpan());
        return elements;
    }

    public static T[] Repeat<T>(T value, int count) => [.. Enumerable.Repeat(value, count)];

    public static long LiveBytes(MemoryKind kind = MemoryKind.Device) =>
        Device.Current.GetMemoryStats(kind).LiveBytes;

    public static void Collect()
    {
        GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);
        GC.WaitForPendingFinalizers();
    }

    /// <summary>
    /// Runs in a frame of its own, so that its objects are unreachable afterwards. Every test that leaves
    /// memory to the collector needs this, or the memory may go while a later test counts bytes.
    /// </summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static T Forgetting<T>(Func<T> make)
    {
#if NET
        return make();
#else
        // Mono takes any stale word on a stack for a reference, so the whole stack has to go.
        var made = new Task<T>(make);
        var thread = new Thread(made.RunSynchronously);
        thread.Start();
        thread.Join();
        return made.Result;
#endif
    }

    public static void Forgetting(Action use) => Forgetting(() =>
    {
        use();
        return true;
    });

    public static void OnThreads(int count, Action<int> work) => Task.WaitAll(
        Enumerable.Range(0, count).Select(
            i => Task.Factory.StartNew(() => work(i), TaskCreationOptions.LongRunning)));

    public static void Refused(CUResult expected, Action call) =>
        Assert.Equal(expected, Assert.Throws<CudaException>(call).CudaError);

    public static void NeedGpu() => Assert.SkipWhen(Device.Current.IsHost, "needs a GPU");

    /// <summary>A path that Meson passes in the environment.</summary>
    public static string Given(string variable) =>
        Environment.GetEnvironmentVariable(variable)
            ?? throw new InvalidOperationException($"{variable} is not set.");

#if NET
    public static Outcome Dotnet(string[] arguments, params (string Name, string? Value)[] environment) =>
        Run(Environment.ProcessPath!, arguments, environment);

    public static Outcome Run(
        string program, string[] arguments, params (string Name, string? Value)[] environment)
    {
        var start = new ProcessStartInfo(program, arguments);
        start.RedirectStandardOutput = start.RedirectStandardError = true;
        foreach (var (name, value) in environment)
        {
            start.Environment[name] = value;
        }
        using var process = Process.Start(start)!;
        var (output, errors) =
            (process.StandardOutput.ReadToEndAsync(), process.StandardError.ReadToEndAsync());
        if (!process.WaitForExit(TimeSpan.FromMinutes(2)))
        {
            process.Kill();
            Assert.Fail($"{string.Join(' ', arguments)} hangs: {output.Result} {errors.Result}");
        }
        return new(process.ExitCode, output.Result, errors.Result);
    }
#endif
}

internal sealed record Outcome(int ExitCode, string Output, string Errors)
{
    public Outcome Succeeded()
    {
        Assert.True(ExitCode == 0, $"Exit code {ExitCode}:\n{Output}\n{Errors}");
        return this;
    }
}

/// <summary>
/// Holds a stream up until it is opened; or for a while, where the driver waits for the device.
/// </summary>
internal sealed class Gate : IDisposable
{
    private readonly CudaPageLockedHostMemory<int> flag = new(1) { [0] = 0 };
    private readonly IntPtr address;
    private readonly Timer timer;

    public Gate(CudaStream stream, int milliseconds = 5000)
    {
        address = flag.PinnedHostPointer;
        using var wait = Kernel("wait_for");
        wait.Launch(stream, flag);
        timer = new(_ => Open(), null, milliseconds, Timeout.Infinite);
    }

    public void Open() => Marshal.WriteInt32(address, 1);

    public void Dispose()
    {
        timer.DisposeAsync().AsTask().Wait();
        Open();
        flag.Dispose();
    }
}

internal sealed class TemporaryFolder : IDisposable
{
    private readonly DirectoryInfo folder = Directory.CreateTempSubdirectory("gangway é ");

    public string this[string name] => Path.Combine(folder.FullName, name);

    public void Dispose() => folder.Delete(recursive: true);
}
