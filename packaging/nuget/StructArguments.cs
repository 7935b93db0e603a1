using System.Runtime.CompilerServices;
using Gangway;
using ManagedCuda;
using ManagedCuda.NVRTC;
using ManagedCuda.VectorTypes;

/// <summary>
/// test.sh builds this into the demo, so that one NativeAOT build serves both. A boxed struct is what such a
/// build knows least about.
/// </summary>
internal static class StructArguments
{
    private const string Source = """
        struct Pair { int count; double scale; };
        extern "C" __global__ void sum(float4 vector, Pair pair, int2 typed, Pair* out) {
          out->scale = vector.w + pair.count * pair.scale + typed.y;
        }
        """;

    [ModuleInitializer]
    internal static void Check()
    {
        using var program = new CudaRuntimeCompiler(Source, "sum.cu");
        program.Compile();
        using var kernel = program.LoadKernel("sum");
        using var result = new CudaDeviceVariable<Element>(1);
        kernel.BlockDimensions = 1;
        kernel.Run(new float4(0, 0, 0, 20), new Pair(3, 100), KernelArgument.Struct(new int2(0, 1)), result);
        if (result[0].Scale != 321)
        {
            throw new InvalidOperationException($"The structs gave {result[0].Scale}, not 321.");
        }
    }

    // Two types, since using one as an element would tell the compiler its layout.
    private record struct Pair(int Count, double Scale);

    private record struct Element(int Count, double Scale);
}
