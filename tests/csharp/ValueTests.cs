using ManagedCuda.VectorTypes;

namespace GangwayTests;

public class ValueTests
{
    private static IEnumerable<ushort> AllBits => Enumerable.Range(0, 1 << 16).Select(bits => (ushort)bits);

    [Fact]
    public void EveryHalfWidensAndRoundsAsDotNetsDoes()
    {
        foreach (var bits in AllBits)
        {
            var value = (float)BitConverter.UInt16BitsToHalf(bits);
            Assert.Equal(value, (float)new half { x = bits });
            var tie = (value + (double)BitConverter.UInt16BitsToHalf((ushort)(bits + 1))) / 2;
            foreach (var near in (double[])[value, tie, Math.BitIncrement(tie), Math.BitDecrement(tie)])
            {
                var expected = double.IsNaN(near) ? 0x7fff : BitConverter.HalfToUInt16Bits((Half)near);
                Assert.Equal(expected, new half(near).x);
            }
        }
        Assert.Equal((0x7bff, 0x7c00), (new half(65519.99f).x, new half(65520f).x));
        Assert.Equal("15360", new half(1f).ToString());
    }

    [Fact]
    public void EveryBFloat16IsTheTopOfAFloatRoundedToEven()
    {
        foreach (var bits in AllBits)
        {
            Assert.Equal(BitConverter.Int32BitsToSingle(bits << 16), (float)new bfloat16 { x = bits });
            foreach (var (rest, up) in ((int, int)[])[(0, 0), (0x7fff, 0), (0x8000, bits & 1), (0x8001, 1)])
            {
                var value = BitConverter.Int32BitsToSingle((bits << 16) | rest);
                Assert.Equal(float.IsNaN(value) ? 0x7fff : bits + up, new bfloat16(value).x);
            }
        }
    }

    [Fact]
    public void HalvesGoToTheDeviceAsTheirBits()
    {
        using CudaDeviceVariable<half2> pair = new half2(new(1f), new(-2f));
        using var words = new CudaDeviceVariable<ushort>(pair.DevicePointer, pair.SizeInBytes);
        Assert.Equal([0x3c00, 0xc000], words.ToArray());
        Assert.Equal(-2f, (float)pair[0].y);
        using var array = Volume(1, 1, 1);
        array.Fill(new half(1.5f));
        Assert.Equal([1.5f], Download<float>(array, 1));
    }

    [Fact]
    public void ComplexNumbersFollowTheRulesOfArithmetic()
    {
        cuFloatComplex z = new(3, 4), w = new(1, -2), huge = new(1e30f, 1e30f);
        cuFloatReal two = 2f;
        Assert.Equal([new(4, 2), new(2, 6), new(11, -2), new(-1, 2)], [z + w, z - w, z * w, z / w]);
        Assert.Equal([new(5, 4), new(1, 4), new(6, 8), new(1.5f, 2)], [z + 2f, z - two, z * two, z / 2f]);
        Assert.Equal([new(-2, -4), new(3, -4), new(1)], [1f - z, 25f / z, huge / huge]);
        Assert.Equal(new cuDoubleComplex(-3, -4), new cuDoubleReal(-25) / new cuDoubleComplex(3, -4));
        Assert.True(two == new cuFloatComplex(2) && new cuFloatComplex(2, 1) != two && two * two == 4f);
        Assert.Equal("3 + 4i, 1 - 2i, 2 + 0i", $"{z}, {w}, {two}");
        Assert.Equal((8u, 16u, 2u), (z.Size, cuDoubleComplex.SizeOf, z.GetChannelNumber()));
    }

    [Fact]
    public void ThreeComponentsHaveGeometry()
    {
        float3 a = new(1, 2, 2), b = new(4, -5, 6);
        Assert.Equal((6f, new float3(22, 2, -13), 3f), (a.Dot(b), float3.Cross(a, b), a.Length));
        var turned = new double3(1, 2, 3);
        turned.RotateX(Math.PI / 2);
        Assert.True((turned - new double3(1, -3, 2)).Length < 1e-12);
        turned.RotateY(Math.PI / 2);
        Assert.True((turned - new double3(2, -3, -1)).Length < 1e-12);
        turned.RotateZ(Math.PI / 2);
        Assert.True((turned - new double3(3, 2, -1)).Length < 1e-12);
        a.Normalize();
        Assert.Equal(new float3(1 / 3f, 2 / 3f, 2 / 3f), a);
    }

    [Fact]
    public void OneComponentConvertsAndStillTakesANarrowerOperand()
    {
        float1 value = 1.5f;
        Assert.Equal((3f, 1.5f), ((float)(value * 2), float1.ToSingle(value)));
        Assert.Equal(new uchar1(6), uchar1.FromByte(3) * 2);
    }
}
