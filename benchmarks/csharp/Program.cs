// Measures Gangway from C#.
using Benchmarks;
using Gangway;
using ManagedCuda;

using var context = new CudaContext();
var mirrored = new Mirrored(context, Path.Combine(args[0], "kernels.cu"));
foreach (var work in args[1..].Select(name => new Work(name, "C#")))
{
    switch (work.Kind)
    {
        case "resident":
            Residents.Refresh(work, work.Numbers[0] / sizeof(float));
            break;
        case "locked":
            Locked(work, work.Numbers[0] / sizeof(float));
            break;
        case "graph":
            Graph(work, context, Path.Combine(args[0], "kernels.cu"));
            break;
        case "index":
            Residents.Index(work, work.Numbers[0]);
            break;
        case "launch":
            mirrored.Launch(work, (kernel, total) => kernel.Launch(null, total, 0, 3f, 2f));
            mirrored.Run(work.By("C# RunAsync"));
            break;
        default:
            mirrored.Run(work);
            break;
    }
}

static void Locked(Work work, int count)
{
    using var source = new PinnedArray<float>(Work.RandomFloats(count));
    using var result = new PinnedArray<float>(count);
    using var remote = new CudaDeviceVariable<float>(count);
    remote.CopyToDevice(result.Array);
    work.Measure("up", () => remote.CopyToDevice(source.Array));
    work.Measure("down", () => remote.CopyToHost(result.Array));
    work.VerifySame(source.Array, result.Array);
}

static void Graph(Work work, CudaContext context, string kernelFile)
{
    const int Kernels = 100;
    var module = context.LoadModule(kernelFile);
    using var nothing = new CudaKernel("nothing", module) { BlockDimensions = 1 };
    using var tally = new CudaKernel("tally", module) { BlockDimensions = 1 };
    using CudaDeviceVariable<float> total = new float[1];
    using var stream = new CudaStream(ManagedCuda.BasicTypes.CUStreamFlags.NonBlocking);
    using var graph = stream.Capture(() =>
    {
        for (var i = 1; i < Kernels; i++)
        {
            nothing.Launch(stream);
        }
        tally.Launch(stream, total, 0, 3f, 2f);
    });
    void Replay()
    {
        graph.Launch(stream);
        stream.Synchronize();
    }
    var rounds = 0;
    work.Measure("replay", Replay, hot: true, Kernels, () => rounds++);
    work.Verify(total[0] == rounds);
}
