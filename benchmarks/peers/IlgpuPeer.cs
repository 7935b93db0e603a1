using ILGPU;
using ILGPU.Runtime;
using ILGPU.Runtime.Cuda;

namespace Benchmarks;

internal static class IlgpuPeer
{
    private const int BlockFloats = 1 << 20;

    public static void Run(IEnumerable<Work> works)
    {
        using var context = Context.Create(builder => builder.Cuda());
        using var gpu = context.CreateCudaAccelerator(0);
        foreach (var work in works)
        {
            Action<Work, Accelerator> run = work.Kind switch
            {
                "device" => Device,
                "create" => Create,
                "launch" => Launch,
                _ => throw new ArgumentException($"There is no work of kind {work.Kind}."),
            };
            run(work, gpu);
        }
    }

    private static void Device(Work work, Accelerator gpu)
    {
        var count = work.Numbers[0] / sizeof(float);
        using var remote = gpu.Allocate1D<float>(count);
        // CopyFromCPU waits by itself.
        work.RoundTrip(count, source => remote.CopyFromCPU(source), result => remote.CopyToCPU(result), null);
    }

    private static void Create(Work work, Accelerator gpu)
    {
        void Measure(string part, Func<IDisposable> create) =>
            work.MeasureCalls(part, 20, () => create().Dispose(), gpu.Synchronize);
        Measure("device", () => gpu.Allocate1D<float>(BlockFloats));
        Measure("pinned", () => gpu.AllocatePageLocked1D<float>(BlockFloats, uninitialized: true));
    }

    private static void Launch(Work work, Accelerator gpu)
    {
        using var total = gpu.Allocate1D(new float[1]);
        var tally = gpu.LoadStreamKernel<ArrayView<float>, int, float, float>(Tally);
        var (view, launches) = (total.View, 0);
        void Call()
        {
            tally(new KernelConfig(1, 1), view, 0, 3f, 2f);
            launches++;
        }
        work.MeasureCalls("queue", 100, Call, gpu.Synchronize);
        work.Verify(total.GetAsArray1D()[0] == launches);
    }

    private static void Tally(ArrayView<float> total, int index, float add, float subtract) =>
        total[index] += add - subtract;
}
