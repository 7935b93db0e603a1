namespace ManagedCuda.BasicTypes;

/// <summary>How a texture is read, in the driver's layout.</summary>
[StructLayout(LayoutKind.Sequential, Size = 104)]
public partial struct CudaTextureDescriptor
{
    /// <summary>The address mode of x, y and z.</summary>
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public CUAddressMode[] addressMode;
    /// <summary>The filter.</summary>
    public CUFilterMode filterMode;
    /// <summary>The flags.</summary>
    public CUTexRefSetFlags flags;
    /// <summary>The most anisotropy.</summary>
    public uint maxAnisotropy;
    /// <summary>The filter between a mipmap's levels.</summary>
    public CUFilterMode mipmapFilterMode;
    /// <summary>Added to the level that a kernel asks for.</summary>
    public float mipmapLevelBias;
    /// <summary>The finest level that is read.</summary>
    public float minMipmapLevelClamp;
    /// <summary>The coarsest level that is read. The short constructors leave it at 0.</summary>
    public float maxMipmapLevelClamp;
    /// <summary>The four channels that <see cref="CUAddressMode.Border"/> gives.</summary>
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 4)] public float[] borderColor;

    /// <summary>One address mode for all axes.</summary>
    public CudaTextureDescriptor(
        CUAddressMode aAddressMode, CUFilterMode aFilterMode, CUTexRefSetFlags aFlags,
        float[]? aBorderColor = null)
        : this(aAddressMode, aAddressMode, aAddressMode, aFilterMode, aFlags, aBorderColor) { }

    /// <summary>An address mode for each axis.</summary>
    public CudaTextureDescriptor(
        CUAddressMode aAddressMode0, CUAddressMode aAddressMode1, CUAddressMode aAddressMode2,
        CUFilterMode aFilterMode, CUTexRefSetFlags aFlags, float[]? aBorderColor = null)
    {
        addressMode = [aAddressMode0, aAddressMode1, aAddressMode2];
        (filterMode, flags, borderColor) = (aFilterMode, aFlags, [.. aBorderColor ?? new float[4]]);
    }

    /// <summary>Every field, with one address mode for all axes.</summary>
    public CudaTextureDescriptor(
        CUAddressMode aAddressMode, CUFilterMode aFilterMode, CUTexRefSetFlags aFlags, uint aMaxAnisotropy,
        CUFilterMode aMipmapFilterMode, float aMipmapLevelBias, float aMinMipmapLevelClamp,
        float aMaxMipmapLevelClamp, float[]? aBorderColor = null)
        : this(
            aAddressMode, aAddressMode, aAddressMode, aFilterMode, aFlags, aMaxAnisotropy, aMipmapFilterMode,
            aMipmapLevelBias, aMinMipmapLevelClamp, aMaxMipmapLevelClamp, aBorderColor)
    { }

    /// <summary>Every field.</summary>
    public CudaTextureDescriptor(
        CUAddressMode aAddressMode0, CUAddressMode aAddressMode1, CUAddressMode aAddressMode2,
        CUFilterMode aFilterMode, CUTexRefSetFlags aFlags, uint aMaxAnisotropy,
        CUFilterMode aMipmapFilterMode, float aMipmapLevelBias, float aMinMipmapLevelClamp,
        float aMaxMipmapLevelClamp, float[]? aBorderColor = null)
        : this(aAddressMode0, aAddressMode1, aAddressMode2, aFilterMode, aFlags, aBorderColor)
    {
        (maxAnisotropy, mipmapFilterMode, mipmapLevelBias) =
            (aMaxAnisotropy, aMipmapFilterMode, aMipmapLevelBias);
        (minMipmapLevelClamp, maxMipmapLevelClamp) = (aMinMipmapLevelClamp, aMaxMipmapLevelClamp);
    }

    internal CudaTextureDescriptor(in gw_texture_desc desc)
        : this((CUAddressMode)desc.address_x, (CUAddressMode)desc.address_y, (CUAddressMode)desc.address_z,
            (CUFilterMode)desc.filter, (CUTexRefSetFlags)desc.flags, desc.max_anisotropy,
            (CUFilterMode)desc.level_filter, desc.level_bias, desc.min_level, desc.max_level,
            [desc.border_r, desc.border_g, desc.border_b, desc.border_a])
    { }

    /// <summary>The C form. The arrays of a default descriptor are null, and marshal as zeros.</summary>
    internal readonly gw_texture_desc Native => new()
    {
        address_x = (gw_address_mode)At(addressMode, 0),
        address_y = (gw_address_mode)At(addressMode, 1),
        address_z = (gw_address_mode)At(addressMode, 2),
        filter = (gw_filter)filterMode,
        flags = (uint)flags,
        max_anisotropy = maxAnisotropy,
        border_r = At(borderColor, 0),
        border_g = At(borderColor, 1),
        border_b = At(borderColor, 2),
        border_a = At(borderColor, 3),
        level_filter = (gw_filter)mipmapFilterMode,
        level_bias = mipmapLevelBias,
        min_level = minMipmapLevelClamp,
        max_level = maxMipmapLevelClamp,
    };

    private static T At<T>(T[]? values, int index) where T : struct =>
        (values ?? []).ElementAtOrDefault(index);
}
