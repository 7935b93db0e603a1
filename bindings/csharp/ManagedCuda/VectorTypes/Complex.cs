namespace ManagedCuda.VectorTypes;

/// <summary>The layout of CUDA's cuFloatComplex, with no arithmetic.</summary>
/// <param name="realValue">The real part.</param>
/// <param name="imagValue">The imaginary part.</param>
public struct cuFloatComplex(float realValue, float imagValue)
{
    /// <summary>The real part.</summary>
    public float real = realValue;
    /// <summary>The imaginary part.</summary>
    public float imag = imagValue;
}

/// <summary>The layout of CUDA's cuDoubleComplex, with no arithmetic.</summary>
/// <param name="realValue">The real part.</param>
/// <param name="imagValue">The imaginary part.</param>
public struct cuDoubleComplex(double realValue, double imagValue)
{
    /// <summary>The real part.</summary>
    public double real = realValue;
    /// <summary>The imaginary part.</summary>
    public double imag = imagValue;
}
