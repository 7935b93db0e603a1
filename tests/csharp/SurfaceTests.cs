using ManagedCuda.VectorTypes;

namespace GangwayTests;

public class SurfaceTests
{
    private static CudaTextureDescriptor Point =>
        new(CUAddressMode.Clamp, CUFilterMode.Point, CUTexRefSetFlags.ReadAsInteger);

    [Theory]
    [InlineData("bytes", CUArrayFormat.UnsignedInt8, 1)]
    [InlineData("floats", CUArrayFormat.Float, 1)]
    [InlineData("float4s", CUArrayFormat.Float, 4)]
    public void DownloadAndTextureSeeWhatASurfaceWrote(string texels, CUArrayFormat format, int channels)
    {
        using var array = Volume(format: format, channels: channels);
        using var surface = new CudaSurfObject(array);
        using var texture = new CudaTexObject(new CudaResourceDesc(array), Point);
        using var sampled = new CudaDeviceVariable<float>(30);
        Kernel($"mark_{texels}", 5, 3, 2).Run(surface.SurfObject);
        Kernel($"sample_{texels}", 5, 3, 2).Run(texture.TexObject, sampled.DevicePointer);
        Assert.Equal(Positions, sampled.ToArray());
        Assert.Equal(Positions, texels switch
        {
            "bytes" => Download<byte>(array, 30).Select(texel => (float)texel),
            "floats" => Download<float>(array, 30),
            _ => Download<float4>(array, 30).Select(texel => texel.x),
        });
    }

    [Fact]
    public void SurfacesOverLowerRanks()
    {
        using var row = new CudaArray1D(CUArrayFormat.Float, 5, CudaArray1DNumChannels.One);
        using var plane = new CudaArray2D(CUArrayFormat.Float, 5, 3, CudaArray2DNumChannels.One);
        using var rowSurface = new CudaSurfObject(row);
        using var planeSurface = new CudaSurfObject(plane);
        Kernel("mark_row", 5).Run(rowSurface);
        Kernel("mark_plane", 5, 3).Run(planeSurface);
        Assert.Equal(Positions[..5], Download<float>(row, 5));
        Assert.Equal(Positions[..15], Download<float>(plane, 15));
    }

    [Fact]
    public void ASurfaceKeepsItsArray()
    {
        var array = Volume();
        var resource = new CudaResourceDesc(array);
        using var surface = new CudaSurfObject(resource);
        array.Dispose();
        Kernel("mark_floats", 5, 3, 2).Run(surface);
        Assert.Equal((CUResourceType.Array, resource.res.hArray),
            (surface.ResDesc.resType, surface.ResDesc.res.hArray));
        using var again = new CudaArray3D(surface.ResDesc.res.hArray);
        Assert.Equal(Positions, Download<float>(again, 30));
    }

    [Fact]
    public void RefusesWhatIsNoPlainArray()
    {
        using var array = Volume();
        using var linear = new CudaDeviceVariable<float>(4);
        using var doubles = new CudaDeviceVariable<double>(4);
        Refused(CUResult.ErrorInvalidValue, () => _ = new CudaSurfObject(new CudaResourceDesc(linear)));
        Refused(CUResult.ErrorInvalidValue,
            () => _ = new CudaSurfObject(new CudaResourceDesc(array) { flags = 1 }));
        Assert.Throws<ArgumentException>(() => new CudaResourceDesc(doubles));
        var surface = new CudaSurfObject(array);
        surface.Dispose();
        surface.Dispose();
        Assert.Throws<ObjectDisposedException>(() => surface.SurfObject);
    }

    [Fact]
    public void TextureOverLinearMemory()
    {
        using CudaDeviceVariable<int4> linear = new int4[] { new(1, 2, 3, 4), new(5, 6, 7, 1 << 20) };
        using var texture = new CudaTexObject(new CudaResourceDesc(linear), Point);
        using var result = new CudaDeviceVariable<int>(1);
        Kernel("fetch_int4").Run(texture, 1, result);
        Assert.Equal(1 << 20, result[0]);
        Assert.Equal(CUArrayFormat.SignedInt32, texture.ResourceDesc.res.linear.format);
    }

    [Fact]
    public void TextureOverPitchedMemoryFiltersAndHasABorder()
    {
        using var pitched = new CudaPitchedDeviceVariable<float>(2, 2);
        pitched.CopyToDevice(new float[,] { { 0, 2 }, { 4, 6 } });
        var reading = new CudaTextureDescriptor(CUAddressMode.Border, CUFilterMode.Linear, 0, [9, 0, 0, 0]);
        using var texture = new CudaTexObject(new CudaResourceDesc(pitched), reading);
        using var shared = new CudaTexObject(texture.Handle);
        using var result = new CudaDeviceVariable<float>(1);
        Kernel("sample_at").Run(shared, 1f, 1f, result);
        Assert.Equal(3, result[0]);
        Kernel("sample_at").Run(shared, -5f, 1f, result);
        Assert.Equal(9, result[0]);
        Assert.Equal(reading.borderColor, shared.TextureDescriptor.borderColor);
        Assert.Equal(texture.ResourceDesc.res.pitch2D, shared.ResourceDesc.res.pitch2D);
    }

    [Fact]
    public void DefaultSettingsAlwaysWork()
    {
        using var array = Volume();
        Library.Log = (_, _) => { };
        for (var i = 0; i < 1000; i++)
        {
            using var texture = new CudaTexObject(new CudaResourceDesc(array), default);
            Assert.NotEqual(0ul, texture.TexObject.Pointer);
        }
        Library.Log = null;
    }
}
