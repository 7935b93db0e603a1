// Measures Gangway from C#.
using Benchmarks;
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
