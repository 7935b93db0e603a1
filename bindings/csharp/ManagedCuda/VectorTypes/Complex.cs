namespace ManagedCuda.VectorTypes;

/// <summary>CUDA's cuFloatComplex.</summary>
/// <param name="realValue">The real part.</param>
/// <param name="imagValue">The imaginary part.</param>
[StructLayout(LayoutKind.Explicit)]
public partial struct cuFloatComplex(float realValue, float imagValue)
{
    /// <summary>The real part.</summary>
    [FieldOffset(0)] public float real = realValue;
    /// <summary>The imaginary part.</summary>
    [FieldOffset(4)] public float imag = imagValue;
    [FieldOffset(0), PaddingOnly(typeof(byte), 1)] private readonly double alignment;
}

/// <summary>CUDA's cuDoubleComplex.</summary>
/// <param name="realValue">The real part.</param>
/// <param name="imagValue">The imaginary part.</param>
[StructLayout(LayoutKind.Explicit)]
public partial struct cuDoubleComplex(double realValue, double imagValue)
{
    /// <summary>The real part.</summary>
    [FieldOffset(0)] public double real = realValue;
    /// <summary>The imaginary part.</summary>
    [FieldOffset(8)] public double imag = imagValue;
    [FieldOffset(0), PaddingOnly(typeof(byte), 1)] private readonly Int128 alignment;
}
