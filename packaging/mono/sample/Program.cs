using System;
using Hybridizer.Runtime.CUDAImports;
using ManagedCuda;
using ManagedCuda.NVRTC;

/// <summary>The README's sample in C# 7.3, and then what later versions of C# spell differently.</summary>
internal static class Program
{
    private const string Source =
        "extern \"C\" __global__ void square(float* a) { a[threadIdx.x] *= a[threadIdx.x]; }";

    private static void Main()
    {
        using (var program = new CudaRuntimeCompiler(Source, "square.cu"))
        using (var numbers = new FloatResidentArray(3))
        using (var stream = new CudaStream())
        {
            program.Compile();
            using (var square = program.LoadKernel("square"))
            {
                square.BlockDimensions = 3;
                numbers.CopyFrom(new float[] { 1, 2, 3 });
                square.Run(numbers);
                Console.WriteLine(numbers[2]);

                square.Launch(stream, numbers);
                stream.SynchronizeAsync().Wait(); // Its callback's thread must not keep Mono from exiting.
                Console.WriteLine(numbers[2]);
            }
        }
    }
}
