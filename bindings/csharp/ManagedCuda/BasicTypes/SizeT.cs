using System.Globalization;

namespace ManagedCuda.BasicTypes;

/// <summary>C's size_t.</summary>
public readonly partial struct SizeT : IEquatable<SizeT>
{
    private readonly nuint value;

    /// <summary>A size; a negative value is taken as a uint.</summary>
    public SizeT(int value) => this.value = (uint)value;
    /// <summary>A size.</summary>
    public SizeT(uint value) => this.value = value;
    /// <summary>A size.</summary>
    public SizeT(long value) => this.value = (nuint)value;
    /// <summary>A size.</summary>
    public SizeT(ulong value) => this.value = (nuint)value;
    /// <summary>A size.</summary>
    public SizeT(IntPtr value) => this.value = (nuint)(nint)value;
    /// <summary>A size.</summary>
    public SizeT(UIntPtr value) => this.value = value;

    /// <summary>The value; it throws if that needs more than 32 bits.</summary>
    public static implicit operator int(SizeT t) => (int)checked((uint)t.value);
    /// <summary>The value; it throws if that needs more than 32 bits.</summary>
    public static implicit operator uint(SizeT t) => checked((uint)t.value);
    /// <summary>The value.</summary>
    public static implicit operator long(SizeT t) => (long)t.value;
    /// <summary>The value.</summary>
    public static implicit operator ulong(SizeT t) => t.value;
    /// <summary>The value.</summary>
    public static implicit operator IntPtr(SizeT t) => (nint)t.value;
    /// <summary>The value.</summary>
    public static implicit operator UIntPtr(SizeT t) => t.value;
    /// <summary>A size; a negative value is taken as a uint.</summary>
    public static implicit operator SizeT(int value) => new(value);
    /// <summary>A size.</summary>
    public static implicit operator SizeT(uint value) => new(value);
    /// <summary>A size.</summary>
    public static implicit operator SizeT(long value) => new(value);
    /// <summary>A size.</summary>
    public static implicit operator SizeT(ulong value) => new(value);
    /// <summary>A size.</summary>
    public static implicit operator SizeT(IntPtr value) => new(value);
    /// <summary>A size.</summary>
    public static implicit operator SizeT(UIntPtr value) => new(value);

    /// <summary>The sum.</summary>
    public static SizeT operator +(SizeT val1, SizeT val2) => new(val1.value + val2.value);
    /// <summary>The sum.</summary>
    public static SizeT operator +(SizeT val1, int val2) => new(val1.value + (nuint)val2);
    /// <summary>The sum.</summary>
    public static SizeT operator +(int val1, SizeT val2) => new((nuint)val1 + val2.value);
    /// <summary>The sum.</summary>
    public static SizeT operator +(SizeT val1, uint val2) => new(val1.value + val2);
    /// <summary>The sum.</summary>
    public static SizeT operator +(uint val1, SizeT val2) => new(val1 + val2.value);

    /// <summary>The difference.</summary>
    public static SizeT operator -(SizeT val1, SizeT val2) => new(val1.value - val2.value);
    /// <summary>The difference.</summary>
    public static SizeT operator -(SizeT val1, int val2) => new(val1.value - (nuint)val2);
    /// <summary>The difference.</summary>
    public static SizeT operator -(int val1, SizeT val2) => new((nuint)val1 - val2.value);
    /// <summary>The difference.</summary>
    public static SizeT operator -(SizeT val1, uint val2) => new(val1.value - val2);
    /// <summary>The difference.</summary>
    public static SizeT operator -(uint val1, SizeT val2) => new(val1 - val2.value);

    /// <summary>The product.</summary>
    public static SizeT operator *(SizeT val1, SizeT val2) => new(val1.value * val2.value);
    /// <summary>The product.</summary>
    public static SizeT operator *(SizeT val1, int val2) => new(val1.value * (nuint)val2);
    /// <summary>The product.</summary>
    public static SizeT operator *(int val1, SizeT val2) => new((nuint)val1 * val2.value);
    /// <summary>The product.</summary>
    public static SizeT operator *(SizeT val1, uint val2) => new(val1.value * val2);
    /// <summary>The product.</summary>
    public static SizeT operator *(uint val1, SizeT val2) => new(val1 * val2.value);

    /// <summary>The quotient.</summary>
    public static SizeT operator /(SizeT val1, SizeT val2) => new(val1.value / val2.value);
    /// <summary>The quotient.</summary>
    public static SizeT operator /(SizeT val1, int val2) => new(val1.value / (nuint)val2);
    /// <summary>The quotient.</summary>
    public static SizeT operator /(int val1, SizeT val2) => new((nuint)val1 / val2.value);
    /// <summary>The quotient.</summary>
    public static SizeT operator /(SizeT val1, uint val2) => new(val1.value / val2);
    /// <summary>The quotient.</summary>
    public static SizeT operator /(uint val1, SizeT val2) => new(val1 / val2.value);

    /// <summary>Whether the first is smaller.</summary>
    public static bool operator <(SizeT val1, SizeT val2) => val1.value < val2.value;
    /// <summary>Whether the first is smaller.</summary>
    public static bool operator <(SizeT val1, int val2) => val1.value < (nuint)val2;
    /// <summary>Whether the first is smaller.</summary>
    public static bool operator <(int val1, SizeT val2) => (nuint)val1 < val2.value;
    /// <summary>Whether the first is smaller.</summary>
    public static bool operator <(SizeT val1, uint val2) => val1.value < val2;
    /// <summary>Whether the first is smaller.</summary>
    public static bool operator <(uint val1, SizeT val2) => val1 < val2.value;

    /// <summary>Whether the first is larger.</summary>
    public static bool operator >(SizeT val1, SizeT val2) => val1.value > val2.value;
    /// <summary>Whether the first is larger.</summary>
    public static bool operator >(SizeT val1, int val2) => val1.value > (nuint)val2;
    /// <summary>Whether the first is larger.</summary>
    public static bool operator >(int val1, SizeT val2) => (nuint)val1 > val2.value;
    /// <summary>Whether the first is larger.</summary>
    public static bool operator >(SizeT val1, uint val2) => val1.value > val2;
    /// <summary>Whether the first is larger.</summary>
    public static bool operator >(uint val1, SizeT val2) => val1 > val2.value;

    /// <summary>Whether the sizes are the same.</summary>
    public static bool operator ==(SizeT val1, SizeT val2) => val1.Equals(val2);
    /// <summary>Whether the sizes differ.</summary>
    public static bool operator !=(SizeT val1, SizeT val2) => !val1.Equals(val2);

    /// <inheritdoc/>
    public bool Equals(SizeT other) => value == other.value;
    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is SizeT other && Equals(other);
    /// <inheritdoc/>
    public override int GetHashCode() => value.GetHashCode();
    /// <summary>The size in decimal.</summary>
    public override string ToString() => ((ulong)value).ToString(CultureInfo.InvariantCulture);
}
