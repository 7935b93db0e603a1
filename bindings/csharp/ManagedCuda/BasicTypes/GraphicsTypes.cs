namespace ManagedCuda.BasicTypes;

/// <summary>The driver's registration of an OpenGL object.</summary>
public partial struct CUgraphicsResource
{
    /// <summary>The raw value, which is 0 where the memory is copied rather than shared.</summary>
    public IntPtr Pointer;
}

/// <summary>What CUDA does with an OpenGL object.</summary>
[Flags]
public enum CUGraphicsRegisterFlags
{
    /// <summary>It reads and writes.</summary>
    None = 0,
    /// <summary>It only reads.</summary>
    ReadOnly = 1,
    /// <summary>It writes all of it, so a map need not keep what OpenGL has.</summary>
    WriteDiscard = 2,
    /// <summary>It makes surfaces of a texture.</summary>
    SurfaceLDST = 4,
    /// <summary>It gathers from a texture.</summary>
    TextureGather = 8,
}

/// <summary>What CUDA does with an OpenGL object in later maps.</summary>
[Flags]
public enum CUGraphicsMapResourceFlags
{
    /// <summary>What the registration said.</summary>
    None = 0,
    /// <summary>It only reads.</summary>
    ReadOnly = 1,
    /// <summary>It writes all of it.</summary>
    WriteDiscard = 2,
}
