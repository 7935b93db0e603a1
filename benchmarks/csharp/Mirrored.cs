using ManagedCuda;
using ManagedCuda.BasicTypes;

namespace Benchmarks;

/// <summary>The work that is written once, and compiled against both Gangway and ManagedCuda.</summary>
internal sealed class Mirrored(CudaContext context, string tallyFile, Action? afterUpload = null)
{
    private const int BlockFloats = 1 << 20;

    private CudaKernel Tally => field ??= LoadTally();

    public void Run(Work work)
    {
        switch (work.Kind)
        {
            case "device":
                Device(work, work.Numbers[0] / sizeof(float));
                break;
            case "array":
                Array(work, work.Numbers[0], work.Numbers[1], work.Numbers[2]);
                break;
            case "pinned":
                Pinned(work, work.Numbers[0] / sizeof(float));
                break;
            case "create":
                Create(work);
                break;
            case "launch":
                Launch(work, (kernel, total) => kernel.RunAsync(default, total, 0, 3f, 2f));
                break;
            default:
                throw new ArgumentException($"There is no work of kind {work.Kind}.");
        }
    }

    public void Launch(Work work, Action<CudaKernel, CUdeviceptr> launch)
    {
        using CudaDeviceVariable<float> total = new float[1];
        var (kernel, pointer, launches) = (Tally, total.DevicePointer, 0);
        void Call()
        {
            launch(kernel, pointer);
            launches++;
        }
        work.MeasureCalls("queue", 100, Call, context.Synchronize);
        var before = GC.GetAllocatedBytesForCurrentThread();
        Call();
        var allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        work.Report("managed bytes", [allocated]);
        work.Verify(total[0] == launches);
    }

    private CudaKernel LoadTally()
    {
        var kernel = context.LoadKernel(tallyFile, "tally");
        kernel.BlockDimensions = 1;
        return kernel;
    }

    private static CudaArray3D NewArray(int width, int height, int depth) =>
        new(CUArrayFormat.Float, width, height, depth, CudaArray3DNumChannels.One, CUDAArray3DFlags.None);

    private void Device(Work work, int count)
    {
        using var remote = new CudaDeviceVariable<float>(count);
        work.RoundTrip(count, remote.CopyToDevice, remote.CopyToHost, afterUpload);
    }

    private void Array(Work work, int width, int height, int depth)
    {
        using var remote = NewArray(width, height, depth);
        var count = width * height * depth;
        work.RoundTrip(count, remote.CopyFromHostToThis, remote.CopyFromThisToHost, afterUpload);
    }

    private static void Pinned(Work work, int count)
    {
        var (source, result) = (Work.RandomFloats(count), new float[count]);
        using var remote = new CudaDeviceVariable<float>(count);
        using var host = new CudaPageLockedHostMemory<float>(count);
        remote.CopyToDevice(source);
        work.Measure("down", () => host.SynchronCopyToHost(remote));
        remote.CopyToDevice(result);
        work.Measure("up", () => host.SynchronCopyToDevice(remote));
        remote.CopyToHost(result);
        work.VerifySame(source, result);
    }

    private void Create(Work work)
    {
        var kernel = Tally;
        void Measure(string part, int repeats, Action call) =>
            work.MeasureCalls(part, repeats, call, context.Synchronize);
        Measure("device", 20, () => new CudaDeviceVariable<float>(BlockFloats).Dispose());
        Measure("pinned", 20, () => new CudaPageLockedHostMemory<float>(BlockFloats).Dispose());
        Measure("array", 20, () => NewArray(128, 128, 128).Dispose());
        Measure("with a launch", 100, () =>
        {
            using var block = new CudaDeviceVariable<float>(BlockFloats);
            kernel.RunAsync(default, block.DevicePointer, 0, 3f, 2f);
        });
    }
}
