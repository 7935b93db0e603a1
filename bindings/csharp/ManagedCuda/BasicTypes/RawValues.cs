namespace ManagedCuda.BasicTypes;

/// <summary>The driver's CUDA array.</summary>
public partial struct CUarray
{
    /// <summary>The raw value.</summary>
    public IntPtr Pointer;

    internal readonly ArrayHandle Borrow() => gw_array_wrap(default, (ulong)Pointer, gw_ownership.GW_BORROW);
}

/// <summary>The driver's context.</summary>
public partial struct CUcontext
{
    /// <summary>The raw value.</summary>
    public IntPtr Pointer;
}

/// <summary>The driver's surface object.</summary>
public partial struct CUsurfObject
{
    /// <summary>The raw value.</summary>
    public ulong Pointer;
}

/// <summary>The driver's texture object.</summary>
public partial struct CUtexObject
{
    /// <summary>The raw value.</summary>
    public ulong Pointer;
}

/// <summary>A device address.</summary>
/// <param name="pointer">The raw value.</param>
public partial struct CUdeviceptr(SizeT pointer) : IEquatable<CUdeviceptr>
{
    /// <summary>The raw value.</summary>
    public SizeT Pointer = pointer;

    /// <summary>The raw value.</summary>
    public static implicit operator ulong(CUdeviceptr src) => src.Pointer;
    /// <summary>The address with this raw value.</summary>
    public static explicit operator CUdeviceptr(SizeT src) => new(src);
    /// <summary>The address that many bytes on.</summary>
    public static CUdeviceptr operator +(CUdeviceptr src, SizeT value) => new(src.Pointer + value);
    /// <summary>The address that many bytes back.</summary>
    public static CUdeviceptr operator -(CUdeviceptr src, SizeT value) => new(src.Pointer - value);
    /// <summary>Whether the addresses are the same.</summary>
    public static bool operator ==(CUdeviceptr src, CUdeviceptr value) => src.Equals(value);
    /// <summary>Whether the addresses differ.</summary>
    public static bool operator !=(CUdeviceptr src, CUdeviceptr value) => !src.Equals(value);

    /// <inheritdoc/>
    public readonly bool Equals(CUdeviceptr other) => Pointer == other.Pointer;
    /// <inheritdoc/>
    public override readonly bool Equals(object? obj) => obj is CUdeviceptr other && Equals(other);
    /// <inheritdoc/>
    public override readonly int GetHashCode() => Pointer.GetHashCode();
    /// <summary>The address in decimal.</summary>
    public override readonly string ToString() => Pointer.ToString();
}
