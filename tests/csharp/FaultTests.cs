using ManagedCuda.NVRTC;
using ManagedCuda.VectorTypes;

namespace GangwayTests;

/// <summary>Each case loses the host device, and the next needs it whole.</summary>
public sealed class FaultTests : IDisposable
{
    private const string Source = """
        extern "C" __global__ void fill(float* image) {
          image[blockIdx.x * blockDim.x + threadIdx.x] = 1;
        }
        """;

    private readonly CudaContext context = new();

    public void Dispose()
    {
        Device.Current.Reset();
        context.Dispose();
    }

    [Theory]
    [InlineData(256)]
    [InlineData(1024)]
    public void AnOverrunFailsItsTestAndNoOther(int threads)
    {
        Assert.SkipUnless(Device.Current.IsHost, "is about the host device");
        using var program = new CudaRuntimeCompiler(Source, "fill.cu");
        program.Compile([]);
        using var fill = context.LoadKernelPTX(program.GetPTX(), "fill");
        using var image = new CudaDeviceVariable<float>(1000) { Label = "image" };
        fill.GridDimensions = new dim3(4);
        fill.BlockDimensions = new dim3(250);
        fill.Run(image.DevicePointer);
        Assert.Equal(Repeat(1f, 1000), image.ToArray());

        fill.BlockDimensions = new dim3(threads);
        var fault = Assert.Throws<DeviceLostException>(() => fill.Run(image.DevicePointer));
        Assert.Equal(CUResult.ErrorIllegalAddress, fault.CudaError);
        Assert.Contains(
            $"kernel fill, block ({1000 / threads}, 0, 0), thread ({1000 % threads}, 0, 0): "
                + "a write of 4 bytes at offset 4000 is outside buffer \"image\" of 4000 bytes "
                + "at fill.cu:2",
            fault.Message);
    }
}
