// Measures one peer, which the first argument names.
using System.Runtime.InteropServices;
using Benchmarks;
using ManagedCuda;

// Neither asks for the driver by the name that every Linux installation has.
foreach (var peer in new[] { typeof(CudaContext).Assembly, typeof(ILGPU.Context).Assembly })
{
    NativeLibrary.SetDllImportResolver(
        peer, (name, _, _) => name is "nvcuda" or "cuda" ? NativeLibrary.Load("libcuda.so.1") : 0);
}

var works = args[2..].Select(name => new Work(name, args[0])).ToList();
if (args[0] == "ILGPU")
{
    IlgpuPeer.Run(works);
    return;
}
using var context = new CudaContext(0);
works.ForEach(new Mirrored(context, Path.Combine(args[1], "kernels.ptx"), context.Synchronize).Run);
