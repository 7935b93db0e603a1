using ManagedCuda.NVRTC;

namespace GangwayTests;

public class MipmapTests
{
    private const string Source = """
        extern "C" __global__ void at_level(float* out, cudaTextureObject_t t) {
          out[threadIdx.x] = tex2DLod<float>(t, .5f, .5f, threadIdx.x);
        }
        """;

    [Fact]
    public void ATextureReadsTheLevelsOfItsView()
    {
        var mipmap = new CudaMipmappedArray(
            CUArrayFormat.Float, 4, 2, 0, CudaMipmappedArrayNumChannels.One, CUDAArray3DFlags.None, 9);
        for (var index = 0u; index < mipmap.LevelCount; index++)
        {
            using var level = mipmap.GetLevelAsArray2D(index);
            level.Fill(10 * (int)level.Width);
        }
        var sampling = new CudaTextureDescriptor(
            CUAddressMode.Clamp, CUFilterMode.Point, CUTexRefSetFlags.NormalizedCoordinates, 0,
            CUFilterMode.Point, 0, 0, 2);
        using var whole = new CudaTexObject(new CudaResourceDesc(mipmap), sampling);
        using var coarse = new CudaTexObject(
            new CudaResourceDesc(mipmap), sampling, new() { firstMipmapLevel = 1, lastMipmapLevel = 2 });
        mipmap.Dispose();

        using var compiler = new CudaRuntimeCompiler(Source, "levels.cu");
        compiler.Compile([]);
        using var kernel = compiler.LoadKernel("at_level");
        using var values = new CudaDeviceVariable<float>(3);
        kernel.BlockDimensions = 3;
        kernel.Run(values, whole);
        Assert.Equal([40, 20, 10], values.ToArray());
        kernel.Run(values, coarse);
        Assert.Equal([20, 10, 10], values.ToArray());

        using var shared = new CudaTexObject(coarse.Handle);
        Assert.Equal(coarse.ResourceViewDesc, shared.ResourceViewDesc);
        Assert.Equal(coarse.ResourceDesc.res.hMipmappedArray, shared.ResourceDesc.res.hMipmappedArray);
        Assert.Equal(2, shared.TextureDescriptor.maxMipmapLevelClamp);
    }

    [Fact]
    public void RawValuesLeadBackToTheMipmap()
    {
        const CudaMipmappedArrayNumChannels One = CudaMipmappedArrayNumChannels.One;
        using var mipmap = new CudaMipmappedArray(CUArrayFormat.Float, 4, 4, 4, One, 0, 2);
        using var borrowed = new CudaMipmappedArray(mipmap.CUMipmappedArray, CUArrayFormat.Float, One);
        using var level = new CudaArray3D(borrowed.GetLevelAsCUArray(1));
        level.Fill(7f);
        using var same = mipmap.GetLevelAsArray3D(1);
        Assert.Equal(Repeat(7f, 8), Download<float>(same, 8));
        Assert.Equal((true, false, 4), (mipmap.IsOwner, borrowed.IsOwner, (int)borrowed.Depth));
        Refused(CUResult.ErrorInvalidValue, () => mipmap.GetLevelAsArray3D(2));
    }
}
