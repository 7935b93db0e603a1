using System.Runtime.InteropServices;
using ManagedCuda.VectorTypes;

namespace GangwayTests;

public unsafe class ArrayTests
{
    [Theory]
    [InlineData(CUArrayFormat.UnsignedInt8, 1)]
    [InlineData(CUArrayFormat.UnsignedInt16, 2)]
    [InlineData(CUArrayFormat.UnsignedInt32, 4)]
    [InlineData(CUArrayFormat.SignedInt8, 1)]
    [InlineData(CUArrayFormat.SignedInt16, 2)]
    [InlineData(CUArrayFormat.SignedInt32, 4)]
    [InlineData(CUArrayFormat.Half, 2)]
    [InlineData(CUArrayFormat.Float, 4)]
    public void EveryFormatRoundTrips(CUArrayFormat format, int channelSize)
    {
        foreach (var channels in (int[])[1, 2, 4])
        {
            using var array = Volume(format: format, channels: channels);
            var bytes = new byte[30 * channels * channelSize];
            new Random(channels).NextBytes(bytes);
            array.CopyFromHostToThis(bytes);
            var back = new byte[bytes.Length];
            array.CopyFromThisToHost(back);
            Assert.Equal(bytes, back);
            Assert.Equal(5 * channels * channelSize, (int)array.WidthInBytes);
        }
    }

    [Fact]
    public void FillConvertsNumbersOrRefusesThem()
    {
        using var floats = Volume(1, 1, 1, channels: 2);
        using var bytes = Volume(1, 1, 1, CUArrayFormat.UnsignedInt8, 4);
        float[] Filled<T>(T value) where T : struct
        {
            floats.Fill(value);
            return Download<float>(floats, 2);
        }
        Assert.Equal([7, 7], Filled(7));
        Assert.Equal([0.5f, 0.5f], Filled(0.5));
        Assert.Equal([1, 2], Filled(new ManagedCuda.VectorTypes.int2(1, 2)));
        Assert.Equal([3, 4], Filled(new Hybridizer.Runtime.CUDAImports.int2(3, 4)));
        Assert.Throws<ArgumentException>(() => floats.Fill(0.1));
        bytes.Fill(7f);
        Assert.Throws<ArgumentException>(() => bytes.Fill(300L));
        Assert.Equal([7, 7, 7, 7], Download<byte>(bytes, 4));
        bytes.Fill(0x04030201);
        Assert.Equal([1, 2, 3, 4], Download<byte>(bytes, 4));
    }

    [Fact]
    public void DescribesItself()
    {
        using var array = Volume(channels: 2);
        Assert.Equal((5, 3, 2, true), ((int)array.Width, (int)array.Height, (int)array.Depth, array.IsOwner));
        var expected = new CUDAArray3DDescriptor
        {
            Width = 5,
            Height = 3,
            Depth = 2,
            Format = CUArrayFormat.Float,
            NumChannels = 2,
            Flags = CUDAArray3DFlags.SurfaceLDST,
        };
        Assert.Equal(expected, array.Array3DDescriptor);
    }

    [Theory]
    [InlineData(4, 0, 0, CUDAArray3DFlags.None, 4)]
    [InlineData(4, 3, 0, CUDAArray3DFlags.SurfaceLDST, 12)]
    [InlineData(4, 0, 3, CUDAArray3DFlags.Layered, 12)]
    [InlineData(2, 2, 6, CUDAArray3DFlags.Cubemap, 24)]
    public void OtherRanksRoundTrip(int width, int height, int depth, CUDAArray3DFlags flags, int texels)
    {
        using var array =
            new CudaArray3D(CUArrayFormat.Float, width, height, depth, CudaArray3DNumChannels.One, flags);
        array.CopyFromHostToThis(Positions);
        Assert.Equal(Positions[..texels], Download<float>(array, texels));
    }

    [Fact]
    public void CopiesThroughHostAddresses()
    {
        using var array = Volume();
        var back = new float[30];
        fixed (float* source = Positions, destination = back)
        {
            array.CopyFromHostToThis((IntPtr)source, sizeof(float));
            array.CopyFromThisToHost((IntPtr)destination, sizeof(float));
        }
        Assert.Equal(Positions, back);
    }

    [Fact]
    public void CopiesThroughDeviceMemory()
    {
        using var first = Volume();
        using var second = Volume();
        using CudaDeviceVariable<float> packed = Positions;
        using CudaDeviceVariable<float> padded = Repeat(-1f, 8 * 6);
        first.CopyFromDeviceToThis(packed.DevicePointer, 4);
        first.CopyFromThisToDevice(padded.DevicePointer, 4, 32);
        Assert.Equal([10, 11, 12, 13, 14, -1, -1, -1], padded.ToArray()[8..16]);
        second.CopyFromDeviceToThis(padded.DevicePointer, 4, 32);
        packed.Memset(0u);
        second.CopyFromThisToDevice(packed.DevicePointer, 4);
        Assert.Equal(Positions, packed.ToArray());
    }

    [Fact]
    public void ArrayCopiesTakeTheirExtentFromTheArgument()
    {
        using var large = Volume();
        using var small = Volume(2, 2, 1);
        large.CopyFromHostToThis(Positions);
        large.CopyFromThisToArray(small);
        Assert.Equal([0, 1, 10, 11], Download<float>(small, 4));
        small.Fill(9f);
        large.CopyFromArrayToThis(small);
        Assert.Equal([9, 9, 2, 3, 4, 9, 9, 12], Download<float>(large, 30)[..8]);
        Refused(CUResult.ErrorInvalidValue, () => small.CopyFromArrayToThis(large));
        Refused(CUResult.ErrorInvalidValue, () => small.CopyFromThisToArray(large));
    }

    [Fact]
    public void CopyDataLeavesPaddingAlone()
    {
        using var array = Volume();
        array.CopyFromHostToThis(Positions);
        var padded = Repeat(-1f, 3 * 3 * 2);
        fixed (float* host = padded)
        {
            var copy = new CUDAMemCpy3D
            {
                srcMemoryType = CUMemoryType.Array,
                srcArray = array.CUArray,
                srcXInBytes = 4,
                srcY = 1,
                dstMemoryType = CUMemoryType.Host,
                dstHost = (IntPtr)host,
                dstPitch = 12,
                dstHeight = 3,
                WidthInBytes = 8,
                Height = 2,
                Depth = 2,
            };
            array.CopyData(copy);
            Refused(CUResult.ErrorInvalidValue, () => array.CopyData(copy with { srcZ = 1 }));
            Refused(CUResult.ErrorInvalidValue, () => array.CopyData(copy with { srcMemoryType = 0 }));
            Refused(CUResult.ErrorInvalidValue, () => array.CopyData(copy with { srcLOD = 1 }));
        }
        Assert.Equal([11, 12, -1, 21, 22, -1, -1, -1, -1, 111, 112, -1, 121, 122, -1, -1, -1, -1], padded);
    }

    [Fact]
    public void CopiesBoxesInTexels()
    {
        using var array = Volume();
        using var other = Volume();
        using var stream = new CudaStream();
        var box = new Box(1, 1, 1, 2, 2, 1);
        array.CopyFromHostToThis<float>(Positions.AsSpan(), stream: stream);
        var part = new float[4];
        array.CopyFromThisToHost(part, box, stream);
        Assert.Equal([111, 112, 121, 122], part);

        other.Fill(0f);
        other.CopyFromArrayToThis(array, box, x: 3);
        other.CopyFromHostToThis([5f], new Box(0, 0, 0, 1, 1, 1));
        other.Fill(6f, new Box(1, 0, 0, 1, 2, 1));
        using CudaDeviceVariable<float> seven = 7f;
        other.CopyFromBufferToThis(seven, new Box(2, 0, 0, 1, 1, 1));
        Assert.Equal([5, 6, 7, 111, 112, 0, 6, 0, 121, 122], Download<float>(other, 30)[..10]);
        Assert.Throws<ArgumentOutOfRangeException>(() => array.Fill(0f, box with { X = -1 }));
    }

    [Fact]
    public void TheLastIndexIsX()
    {
        using var plane = new CudaArray2D(CUArrayFormat.Float, 3, 2, CudaArray2DNumChannels.One);
        plane.CopyFromHostToThis(new float[,] { { 1, 2, 3 }, { 4, 5, 6 } });
        Assert.Equal([1, 2, 3, 4, 5, 6], Download<float>(plane, 6));
        var back = new float[2, 3];
        plane.CopyFromThisToHost(back);
        Assert.Equal(3, back[0, 2]);
        Assert.Contains("[1, 3, 2]",
            Assert.Throws<ArgumentException>(() => plane.CopyFromHostToThis(new float[3, 2])).Message);

        using var volume = Volume();
        volume.CopyFromHostToThis(Positions);
        var cells = new float[2, 3, 5];
        volume.CopyFromThisToHost(cells);
        Assert.Equal(124, cells[1, 2, 4]);
        cells[0, 0, 1] = -1;
        volume.CopyFromHostToThis(cells);
        Assert.Equal(-1, Download<float>(volume, 30)[1]);
    }

    [Fact]
    public void ChannelsFillWholeTexels()
    {
        using var array = Volume(2, 1, 1, channels: 4);
        array.CopyFromHostToThis(new float[] { 1, 2, 3, 4, 5, 6, 7, 8 });
        Assert.Equal([new(1, 2, 3, 4), new(5, 6, 7, 8)], Download<float4>(array, 2));
    }

    [Fact]
    public void RefusesMistakesAndWritesNothing()
    {
        using var array = Volume();
        array.CopyFromHostToThis(Positions);
        var tooShort = new float[29];
        Assert.Throws<ArgumentOutOfRangeException>(() => array.CopyFromHostToThis(tooShort));
        Assert.Throws<ArgumentOutOfRangeException>(() => array.CopyFromThisToHost(tooShort));
        Assert.Throws<ArgumentNullException>(() => array.CopyFromHostToThis((float[])null!));
        Assert.Throws<ArgumentNullException>(() => array.CopyFromArrayToThis(null!));
        Assert.Contains("System.String",
            Assert.Throws<ArgumentException>(() => array.CopyFromHostToThis(new string[30])).Message);
        Assert.Contains("System.Boolean",
            Assert.Throws<ArgumentException>(() => array.CopyFromHostToThis(new bool[120])).Message);
        using var device = new CudaDeviceVariable<double>(30);
        var wrongSize =
            Assert.ThrowsAny<Exception>(() => array.CopyFromDeviceToThis(device.DevicePointer, 8));
        Assert.Matches("8.*4|4.*8", wrongSize.Message);
        Assert.Equal(new float[29], tooShort);
        Assert.Equal(Positions, Download<float>(array, 30));
    }

    [Fact]
    public void RefusesWhatTheDriverRefuses()
    {
        Refused(CUResult.ErrorInvalidValue, () => Volume(width: 0));
        Refused(CUResult.ErrorInvalidValue, () => Volume(depth: 1 << 20));
        Assert.Contains("pad", Assert.Throws<CudaException>(() => Volume(channels: 3)).Message);
    }

    [Fact]
    public void ABorrowerSharesTheArray()
    {
        var owner = Volume();
        owner.CopyFromHostToThis(Positions);
        new CudaArray3D(owner.CUArray).Dispose();
        using var borrower = new CudaArray3D(owner.CUArray);
        owner.Dispose();
        Assert.False(borrower.IsOwner);
        Assert.Equal(Positions, Download<float>(borrower, 30));
        Assert.Throws<ObjectDisposedException>(() => owner.CopyFromHostToThis(Positions));
    }

    [Fact, Trait("Needs", "precise-collector")]
    public void AnOwnerTakesOverAForgottenArray()
    {
        Collect();
        var before = LiveBytes(MemoryKind.Array);
        var raw = Forgetting(() => Volume().CUArray);
        Collect();
        Assert.Equal(before + 120, LiveBytes(MemoryKind.Array));
        using (var owner = new CudaArray3D(raw, true))
        {
            Assert.Equal((true, 2), (owner.IsOwner, (int)owner.Depth));
        }
        Assert.Equal(before, LiveBytes(MemoryKind.Array));
    }

    [Fact]
    public void TwoDimensions()
    {
        using var array = new CudaArray2D(CUArrayFormat.Float, 5, 6, CudaArray2DNumChannels.One);
        using var other = new CudaArray2D(CUArrayFormat.Float, 5, 6, CudaArray2DNumChannels.One);
        using var pitched = new CudaPitchedDeviceVariable<float>(5, 6);
        array.CopyFromHostToThis(Positions);
        array.CopyFromThisToDevice(pitched);
        pitched[0, 0] = -1;
        other.CopyFromDeviceToThis(pitched);
        array.CopyFromArrayToThis(other);
        var row = Repeat(0f, 2);
        fixed (float* host = row)
        {
            array.CopyDataUnaligned(new()
            {
                srcMemoryType = CUMemoryType.Array,
                srcArray = array.CUArray,
                dstMemoryType = CUMemoryType.Host,
                dstHost = (IntPtr)host,
                WidthInBytes = 4,
                Height = 2,
            });
        }
        Assert.Equal([-1, 10], row);
        Assert.Equal((6, 1u), ((int)array.Height, array.ArrayDescriptor.NumChannels));
    }

    [Fact]
    public void OneDimensionCountsBytes()
    {
        using var array = new CudaArray1D(CUArrayFormat.SignedInt32, 4, CudaArray1DNumChannels.One);
        using var other = new CudaArray1D(CUArrayFormat.SignedInt32, 4, CudaArray1DNumChannels.One);
        using var device = new CudaDeviceVariable<int>(2);
        array.CopyFromHostToArray1D(1, 0);
        array.CopyFromHostToArray1D(new int2(2, 3), 4);
        array.CopyFromHostToArray1D([4], 12);
        array.CopyFromThisToArray1D(other, 8, 0, 8);
        array.CopyFromArray1DToDevice(device.DevicePointer, 8, 0);
        other.CopyFromDeviceToArray1D(device.DevicePointer, 8, 8);
        var (all, last) = (new int[4], 0);
        other.CopyFromArray1DToHost(all, 0);
        other.CopyFromArray1DToHost(ref last, 12);
        Assert.Equal([3, 4, 1, 2, 2], [.. all, last]);
        Refused(CUResult.ErrorInvalidValue, () => other.CopyFromArray1DToHost(all, 4));
    }

    [Fact]
    public void ALargeUploadKeepsEveryByte()
    {
        var sent = new float[160 * 161 * 163];
        new Random(1).NextBytes(MemoryMarshal.AsBytes(sent.AsSpan()));
        using var array = Volume(160, 161, 163);
        array.CopyFromHostToThis(sent);
        var back = Download<float>(array, sent.Length);
        Assert.True(MemoryMarshal.AsBytes(sent.AsSpan()).SequenceEqual(MemoryMarshal.AsBytes(back.AsSpan())));
    }
}
