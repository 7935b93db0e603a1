namespace Hybridizer.Runtime.CUDAImports;

// CUDA's names for the vectors' constructors.

public partial struct int2
{
    /// <summary>A vector of these components.</summary>
    public static int2 make_int2(int xx, int yy) => new(xx, yy);
}

public partial struct float2
{
    /// <summary>A vector of these components.</summary>
    public static float2 make_float2(float xx, float yy) => new(xx, yy);
}

public partial struct float4
{
    /// <summary>A vector of these components.</summary>
    public static float4 make_float4(float xx, float yy, float zz, float ww) => new(xx, yy, zz, ww);
}
