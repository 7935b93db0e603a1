namespace ManagedCuda.BasicTypes;

/// <summary>How a texture takes its array's texels, which must have the same size.</summary>
public enum CUresourceViewFormat
{
    /// <summary>The array's own format.</summary>
    None = 0,
    /// <summary>1 x 8-bit unsigned.</summary>
    Uint1X8 = 1,
    /// <summary>2 x 8-bit unsigned.</summary>
    Uint2X8 = 2,
    /// <summary>4 x 8-bit unsigned.</summary>
    Uint4X8 = 3,
    /// <summary>1 x 8-bit signed.</summary>
    Sint1X8 = 4,
    /// <summary>2 x 8-bit signed.</summary>
    Sint2X8 = 5,
    /// <summary>4 x 8-bit signed.</summary>
    Sint4X8 = 6,
    /// <summary>1 x 16-bit unsigned.</summary>
    Uint1X16 = 7,
    /// <summary>2 x 16-bit unsigned.</summary>
    Uint2X16 = 8,
    /// <summary>4 x 16-bit unsigned.</summary>
    Uint4X16 = 9,
    /// <summary>1 x 16-bit signed.</summary>
    Sint1X16 = 10,
    /// <summary>2 x 16-bit signed.</summary>
    Sint2X16 = 11,
    /// <summary>4 x 16-bit signed.</summary>
    Sint4X16 = 12,
    /// <summary>1 x 32-bit unsigned.</summary>
    Uint1X32 = 13,
    /// <summary>2 x 32-bit unsigned.</summary>
    Uint2X32 = 14,
    /// <summary>4 x 32-bit unsigned.</summary>
    Uint4X32 = 15,
    /// <summary>1 x 32-bit signed.</summary>
    Sint1X32 = 16,
    /// <summary>2 x 32-bit signed.</summary>
    Sint2X32 = 17,
    /// <summary>4 x 32-bit signed.</summary>
    Sint4X32 = 18,
    /// <summary>1 x 16-bit float.</summary>
    Float1X16 = 19,
    /// <summary>2 x 16-bit float.</summary>
    Float2X16 = 20,
    /// <summary>4 x 16-bit float.</summary>
    Float4X16 = 21,
    /// <summary>1 x 32-bit float.</summary>
    Float1X32 = 22,
    /// <summary>2 x 32-bit float.</summary>
    Float2X32 = 23,
    /// <summary>4 x 32-bit float.</summary>
    Float4X32 = 24,
    /// <summary>Blocks of unsigned BC1, which only a GPU decodes.</summary>
    UnsignedBC1 = 25,
    /// <summary>Blocks of unsigned BC2, which only a GPU decodes.</summary>
    UnsignedBC2 = 26,
    /// <summary>Blocks of unsigned BC3, which only a GPU decodes.</summary>
    UnsignedBC3 = 27,
    /// <summary>Blocks of unsigned BC4, which only a GPU decodes.</summary>
    UnsignedBC4 = 28,
    /// <summary>Blocks of signed BC4, which only a GPU decodes.</summary>
    SignedBC4 = 29,
    /// <summary>Blocks of unsigned BC5, which only a GPU decodes.</summary>
    UnsignedBC5 = 30,
    /// <summary>Blocks of signed BC5, which only a GPU decodes.</summary>
    SignedBC5 = 31,
    /// <summary>Blocks of unsigned BC6H, which only a GPU decodes.</summary>
    UnsignedBC6H = 32,
    /// <summary>Blocks of signed BC6H, which only a GPU decodes.</summary>
    SignedBC6H = 33,
    /// <summary>Blocks of unsigned BC7, which only a GPU decodes.</summary>
    UnsignedBC7 = 34,
}

/// <summary>The part of an array or a mipmap that a texture reads, in the driver's layout.</summary>
[StructLayout(LayoutKind.Sequential, Size = 112)]
public partial struct CudaResourceViewDesc
{
    /// <summary>The texels' format.</summary>
    public CUresourceViewFormat format;
    /// <summary>Not read: the extents follow from the array's and from the format.</summary>
    public SizeT width;
    /// <inheritdoc cref="width"/>
    public SizeT height;
    /// <inheritdoc cref="width"/>
    public SizeT depth;
    /// <summary>The first level.</summary>
    public uint firstMipmapLevel;
    /// <summary>The last level.</summary>
    public uint lastMipmapLevel;
    /// <summary>The first layer.</summary>
    public uint firstLayer;
    /// <summary>The last layer.</summary>
    public uint lastLayer;

    internal CudaResourceViewDesc(in gw_texture_desc desc)
    {
        (format, firstMipmapLevel, firstLayer) =
            ((CUresourceViewFormat)desc.view_format, desc.first_level, desc.first_layer);
        lastMipmapLevel = firstMipmapLevel + Math.Max(desc.level_count, 1) - 1;
        lastLayer = firstLayer + Math.Max(desc.layer_count, 1) - 1;
    }

    internal readonly gw_texture_desc AddTo(in gw_texture_desc desc) => desc with
    {
        view_format = (gw_view_format)format,
        first_level = firstMipmapLevel,
        level_count = Count(firstMipmapLevel, lastMipmapLevel),
        first_layer = firstLayer,
        layer_count = Count(firstLayer, lastLayer),
    };

    private static uint Count(uint first, uint last) => first <= last && last != uint.MaxValue
        ? last - first + 1
        : throw Status.Cuda(CUResult.ErrorInvalidValue, $"the view has no range from {first} to {last}");
}

/// <summary>The driver's mipmapped array.</summary>
public partial struct CUmipmappedArray
{
    /// <summary>The raw value.</summary>
    public IntPtr Pointer;

    internal readonly MipmapHandle Borrow() =>
        gw_mipmap_wrap(default, (ulong)Pointer, gw_ownership.GW_BORROW);
}
