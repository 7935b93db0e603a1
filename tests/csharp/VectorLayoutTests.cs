using System.Runtime.InteropServices;
using ManagedCuda.VectorTypes;

namespace GangwayTests;

public class VectorLayoutTests
{
    /// <summary>This compiles only if the fields that align the vectors need no value.</summary>
    [Fact]
    public void AVectorIsAssignedOnceItsComponentsAre()
    {
        char2 two;
        uchar4 four;
        int2 eight;
        float4 sixteen;
        cuDoubleComplex complex;
        Hybridizer.Runtime.CUDAImports.float2 other;
        (two.x, two.y) = (1, 2);
        (four.x, four.y, four.z, four.w) = (1, 2, 3, 4);
        (eight.x, eight.y) = (1, 2);
        (sixteen.x, sixteen.y, sixteen.z, sixteen.w) = (1, 2, 3, 4);
        (complex.real, complex.imag) = (1, 2);
        (other.x, other.y) = (1, 2);

        Assert.Equal((new char2(1, 2), new uchar4(1, 2, 3, 4), new int2(1, 2)), (two, four, eight));
        Assert.Equal((new float4(1, 2, 3, 4), new cuDoubleComplex(1, 2)), (sixteen, complex));
        Assert.Equal(new(1, 2), other);
    }

    [Fact]
    public void VectorsOfUpTo8BytesPassToCByValue()
    {
        Assert.SkipUnless(
            OperatingSystem.IsLinux() && RuntimeInformation.ProcessArchitecture == Architecture.X64,
            "needs Linux x64");
        Assert.Equal(new int2(3, 1), div(7, 2));
        Assert.Equal(new float2(3, -4), conjf(new(3, 4)));
    }

    [DllImport("libc.so.6")]
    private static extern int2 div(int numerator, int denominator);

    [DllImport("libm.so.6")]
    private static extern float2 conjf(float2 complex);
}
