namespace ManagedCuda.VectorTypes;

/// <summary>The layout of CUDA's cuFloatComplex, with no arithmetic.</summary>
/// <param name="aReal">The real part.</param>
/// <param name="aImag">The imaginary part.</param>
public struct cuFloatComplex(float aReal, float aImag)
{
    /// <summary>The real part.</summary>
    public float real = aReal;
    /// <summary>The imaginary part.</summary>
    public float imag = aImag;
}

/// <summary>The layout of CUDA's cuDoubleComplex, with no arithmetic.</summary>
/// <param name="aReal">The real part.</param>
/// <param name="aImag">The imaginary part.</param>
public struct cuDoubleComplex(double aReal, double aImag)
{
    /// <summary>The real part.</summary>
    public double real = aReal;
    /// <summary>The imaginary part.</summary>
    public double imag = aImag;
}
