namespace ManagedCuda;

/// <summary>The channels in a texel of a 1D array.</summary>
public enum CudaArray1DNumChannels
{
    /// <summary>One channel.</summary>
    One = 1,
    /// <summary>Two channels.</summary>
    Two = 2,
    /// <summary>Four channels.</summary>
    Four = 4,
}

/// <summary>The channels in a texel of a 2D array.</summary>
public enum CudaArray2DNumChannels
{
    /// <summary>One channel.</summary>
    One = 1,
    /// <summary>Two channels.</summary>
    Two = 2,
    /// <summary>Four channels.</summary>
    Four = 4,
}

/// <summary>The channels in a texel of a 3D array.</summary>
public enum CudaArray3DNumChannels
{
    /// <summary>One channel.</summary>
    One = 1,
    /// <summary>Two channels.</summary>
    Two = 2,
    /// <summary>Four channels.</summary>
    Four = 4,
}
