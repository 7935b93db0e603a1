using Hybridizer.Runtime.CUDAImports;
using ManagedCuda.NVRTC;

namespace GangwayTests;

/// <summary>The code that the README and the docs quote.</summary>
public class ReadmeTests
{
    [Fact]
    public void QuickStart()
    {
        using var program = new CudaRuntimeCompiler("""
            extern "C" __global__ void square(float* a) { a[threadIdx.x] *= a[threadIdx.x]; }
            """, "square.cu");
        program.Compile();
        using var square = program.LoadKernel("square");
        square.BlockDimensions = 3;

        using var numbers = new FloatResidentArray(3);
        numbers.CopyFrom([1, 2, 3]);
        square.Run(numbers);           // uploads what changed
        Console.WriteLine(numbers[2]); // downloads, and prints 9

        Assert.Equal([1, 4, 9], numbers.ToArray());
    }

    [Fact]
    public async Task BeyondManagedCuda()
    {
        using var kernel = Kernel("add_one", 4);

        using var volume = new CudaArray3D(
            CUArrayFormat.Float, 64, 64, 64, CudaArray3DNumChannels.One, CUDAArray3DFlags.None);
        using var corner = new CudaDeviceVariable<float>(4);
        using var stream = new CudaStream();
        volume.Fill(7f, stream: stream);
        volume.CopyFromThisToBuffer(corner, new Box(0, 0, 0, 2, 2, 1), stream);
        kernel.Launch(stream, [corner]); // no boxing
        await stream;

        Assert.Equal([8, 8, 8, 8], corner.ToArray());
    }

    [Fact]
    public void BeyondHybridizer()
    {
        using var add = Kernel("add", 3);

        using var input = new FloatResidentArray(3);
        using var sum = new FloatResidentArray(3);
        input.Fill(2);
        add.Run(KernelArgument.ReadOnly(input), KernelArgument.ReadOnly(input), sum);
        var first = sum[0]; // only sum comes back

        Assert.Equal((4, ResidentArrayStatus.NoAction), (first, input.Status));
    }
}
