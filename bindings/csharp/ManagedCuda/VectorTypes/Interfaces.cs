namespace ManagedCuda.VectorTypes;

/// <summary>One of CUDA's vector types.</summary>
public interface ICudaVectorType
{
    /// <summary>The bytes of the type.</summary>
    uint Size { get; }
}

/// <summary>A vector type that can be a texel.</summary>
public interface ICudaVectorTypeForArray
{
    /// <summary>The channels in the texel.</summary>
    uint GetChannelNumber();

    /// <summary>The type of a channel.</summary>
    CUArrayFormat GetCUArrayFormat();
}
