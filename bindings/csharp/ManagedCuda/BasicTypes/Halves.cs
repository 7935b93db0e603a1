using System.Globalization;

namespace ManagedCuda.BasicTypes;

/// <summary>CUDA's __half: a 16-bit float with 10 bits of fraction.</summary>
public struct half
{
    /// <summary>The bits.</summary>
    public ushort x;

    private const int FractionBits = 10;

    /// <summary>The nearest value; ties go to the even one.</summary>
    public half(float f) : this((double)f) { }
    /// <inheritdoc cref="half(float)"/>
    public half(double d) => x = ShortFloat.Round(d, FractionBits);
    /// <summary>A copy.</summary>
    public half(half h16) => x = h16.x;

    /// <summary>The value, exactly.</summary>
    public static explicit operator float(half value) => ShortFloat.Widen(value.x, FractionBits);
    /// <inheritdoc cref="half(float)"/>
    public static explicit operator half(float value) => new(value);
    /// <summary>The bits, for a kernel's __half parameter.</summary>
    public static implicit operator KernelArgument(half value) => KernelArgument.Struct(value);

    /// <summary>The bits in decimal, as upstream prints them. Convert to float for the value.</summary>
    public override readonly string ToString() => x.ToString(CultureInfo.InvariantCulture);
}

/// <summary>CUDA's __nv_bfloat16: a 16-bit float with the range of a float.</summary>
public struct bfloat16
{
    /// <summary>The bits.</summary>
    public ushort x;

    private const int FractionBits = 7;

    /// <inheritdoc cref="half(float)"/>
    public bfloat16(float f) : this((double)f) { }
    /// <inheritdoc cref="half(float)"/>
    public bfloat16(double d) => x = ShortFloat.Round(d, FractionBits);
    /// <summary>A copy.</summary>
    public bfloat16(bfloat16 bf16) => x = bf16.x;

    /// <summary>The value, exactly.</summary>
    public static explicit operator float(bfloat16 value) => ShortFloat.Widen(value.x, FractionBits);
    /// <inheritdoc cref="half(float)"/>
    public static explicit operator bfloat16(float value) => new(value);
    /// <summary>The bits, for a kernel's __nv_bfloat16 parameter.</summary>
    public static implicit operator KernelArgument(bfloat16 value) => KernelArgument.Struct(value);

    /// <inheritdoc cref="half.ToString"/>
    public override readonly string ToString() => x.ToString(CultureInfo.InvariantCulture);
}

/// <summary>CUDA's __half2.</summary>
/// <param name="xValue">The first component.</param>
/// <param name="yValue">The second component.</param>
public readonly struct half2(half xValue, half yValue)
{
    // One field aligns the pair as CUDA does.
    private readonly uint bits = xValue.x | ((uint)yValue.x << 16);

    /// <summary>The first component.</summary>
    public half x => new() { x = (ushort)bits };
    /// <summary>The second component.</summary>
    public half y => new() { x = (ushort)(bits >> 16) };
}

/// <summary>CUDA's __nv_bfloat162.</summary>
/// <param name="xValue">The first component.</param>
/// <param name="yValue">The second component.</param>
public readonly struct bfloat162(bfloat16 xValue, bfloat16 yValue)
{
    private readonly uint bits = xValue.x | ((uint)yValue.x << 16);

    /// <summary>The first component.</summary>
    public bfloat16 x => new() { x = (ushort)bits };
    /// <summary>The second component.</summary>
    public bfloat16 y => new() { x = (ushort)(bits >> 16) };
}

/// <summary>
/// Converts floats of 16 bits, however they are split between exponent and fraction. .NET has no bfloat16,
/// and .NET Standard no Half.
/// </summary>
internal static class ShortFloat
{
    private const int Sign = 0x8000;
    private const int Magnitude = 0x7fff; // Also the NaN that CUDA's conversions give.
    private const int DoubleFractionBits = 52;
    private const int DoubleBias = 1023;

    public static ushort Round(double value, int fractionBits)
    {
        if (double.IsNaN(value))
        {
            return Magnitude;
        }
        var bias = Bias(fractionBits);
        var magnitude = Math.Min(Math.Abs(value), PowerOfTwo(bias + 1));
        var exponent = (int)(BitConverter.DoubleToInt64Bits(magnitude) >> DoubleFractionBits) - DoubleBias;
        exponent = Math.Max(exponent, 1 - bias);
        // A double this large has no fraction, so the sum rounds to even.
        var whole = PowerOfTwo(DoubleFractionBits);
        var units = (int)((magnitude * PowerOfTwo(fractionBits - exponent)) + whole - whole);
        // The leading 1 of the units carries into the exponent, and an overflow on into infinity.
        var bits = ((exponent + bias - 1) << fractionBits) + units;
        return (ushort)(BitConverter.DoubleToInt64Bits(value) < 0 ? bits | Sign : bits);
    }

    public static float Widen(ushort bits, int fractionBits)
    {
        var (bias, one) = (Bias(fractionBits), 1 << fractionBits);
        var (biased, fraction) = ((bits & Magnitude) >> fractionBits, bits & (one - 1));
        var magnitude = biased == (2 * bias) + 1 ? (fraction == 0 ? double.PositiveInfinity : double.NaN)
            : biased == 0 ? fraction * PowerOfTwo(1 - bias - fractionBits)
            : (one + fraction) * PowerOfTwo(biased - bias - fractionBits);
        return (float)((bits & Sign) != 0 ? -magnitude : magnitude);
    }

    private static int Bias(int fractionBits) => (1 << (14 - fractionBits)) - 1;

    private static double PowerOfTwo(int exponent) =>
        BitConverter.Int64BitsToDouble((long)(DoubleBias + exponent) << DoubleFractionBits);
}
