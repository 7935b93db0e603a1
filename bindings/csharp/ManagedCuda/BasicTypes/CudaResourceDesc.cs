namespace ManagedCuda.BasicTypes;

/// <summary>Linear memory, as a texture reads it.</summary>
public partial struct CudaResourceDescLinear
{
    /// <summary>The first texel.</summary>
    public CUdeviceptr devPtr;
    /// <summary>The type of a channel.</summary>
    public CUArrayFormat format;
    /// <summary>The channels in a texel.</summary>
    public uint numChannels;
    /// <summary>The size of all texels.</summary>
    public SizeT sizeInBytes;
}

/// <summary>Pitched memory, as a texture reads it.</summary>
public partial struct CudaResourceDescPitch2D
{
    /// <summary>The first texel.</summary>
    public CUdeviceptr devPtr;
    /// <summary>The type of a channel.</summary>
    public CUArrayFormat format;
    /// <summary>The channels in a texel.</summary>
    public uint numChannels;
    /// <summary>The texels in a row.</summary>
    public SizeT width;
    /// <summary>The rows.</summary>
    public SizeT height;
    /// <summary>Bytes from row to row.</summary>
    public SizeT pitchInBytes;
}

/// <summary>One resource, of the kind that <see cref="CudaResourceDesc.resType"/> names.</summary>
[StructLayout(LayoutKind.Explicit, Size = 128)]
public partial struct CudaResourceDescUnion
{
    /// <summary>A CUDA array.</summary>
    [FieldOffset(0)] public CUarray hArray;
    /// <summary>A mipmapped array.</summary>
    [FieldOffset(0)] public CUmipmappedArray hMipmappedArray;
    /// <summary>Linear memory.</summary>
    [FieldOffset(0)] public CudaResourceDescLinear linear;
    /// <summary>Pitched memory.</summary>
    [FieldOffset(0)] public CudaResourceDescPitch2D pitch2D;
}

/// <summary>What a texture or surface reads, in the driver's layout.</summary>
public partial struct CudaResourceDesc
{
    /// <summary>Which member of <see cref="res"/> counts.</summary>
    public CUResourceType resType;
    /// <summary>The resource.</summary>
    public CudaResourceDescUnion res;
    /// <summary>Must be 0.</summary>
    public uint flags;

    /// <summary>Describes an array of any rank.</summary>
    public CudaResourceDesc(ArrayObject var) => res.hArray = NotNull(var).CUArray;

    /// <summary>Describes a mipmapped array.</summary>
    public CudaResourceDesc(CudaMipmappedArray var) =>
        (resType, res.hMipmappedArray) = (CUResourceType.MipmappedArray, NotNull(var).CUMipmappedArray);

    /// <summary>Describes a device variable or a pitched one, whose element type is the texel.</summary>
    public CudaResourceDesc(BufferObject var)
    {
        var (format, channels) = NotNull(var).Element.Texel;
        this = Describe(var, format, channels);
    }

    /// <summary>Describes linear memory.</summary>
    public CudaResourceDesc(CudaResourceDescLinear var) =>
        (resType, res.linear) = (CUResourceType.Linear, var);

    /// <summary>Describes pitched memory.</summary>
    public CudaResourceDesc(CudaResourceDescPitch2D var) =>
        (resType, res.pitch2D) = (CUResourceType.Pitch2D, var);

    private readonly CudaResourceDescUnion Checked =>
        flags == 0 ? res : throw Status.Cuda(CUResult.ErrorInvalidValue, $"flags is {flags}, not 0");

    /// <summary>Describes an array, and disposes a handle that no object holds.</summary>
    internal static CudaResourceDesc Describe(ArrayHandle array)
    {
        using (array)
        {
            return new() { res = new() { hArray = new() { Pointer = (IntPtr)gw_array_get_raw(array) } } };
        }
    }

    /// <summary>Describes a mipmap, and disposes a handle that no object holds.</summary>
    internal static CudaResourceDesc Describe(MipmapHandle mipmap)
    {
        using (mipmap)
        {
            using var shared = new CudaMipmappedArray(new NativeHandle(mipmap.Value));
            return new(shared);
        }
    }

    /// <summary>Describes a buffer, and disposes a handle that no object holds.</summary>
    internal static CudaResourceDesc Describe(BufferHandle buffer, CUArrayFormat format, uint channels)
    {
        using (buffer)
        {
            var (info, pointer) =
                (gw_buffer_get_info(buffer), gw_buffer_get_pointer(buffer, gw_side.GW_SIDE_DEVICE));
            return Describe(info, new(pointer), format, channels);
        }
    }

    internal readonly ArrayHandle BorrowArray() => Checked.hArray.Borrow();

    internal readonly MipmapHandle BorrowMipmap() => Checked.hMipmappedArray.Borrow();

    internal readonly BufferHandle BorrowBuffer()
    {
        var (linear, pitched) = (Checked.linear, res.pitch2D);
        gw_buffer_desc desc = resType switch
        {
            CUResourceType.Linear => new() { count = linear.sizeInBytes },
            CUResourceType.Pitch2D => new()
            {
                count = pitched.width,
                element_size = ChannelSize(pitched.format) * pitched.numChannels,
                rows = pitched.height,
                pitch = pitched.pitchInBytes,
            },
            _ => throw Status.Cuda(CUResult.ErrorNotSupported, $"resType is {resType}"),
        };
        return gw_buffer_wrap(desc, linear.devPtr, gw_ownership.GW_BORROW);
    }

    private static CudaResourceDesc Describe(
        in gw_buffer_info info, CUdeviceptr first, CUArrayFormat format, uint channels) => info.rows == 0
        ? new(new CudaResourceDescLinear
        {
            devPtr = first,
            format = format,
            numChannels = channels,
            sizeInBytes = info.bytes,
        })
        : new(new CudaResourceDescPitch2D
        {
            devPtr = first,
            format = format,
            numChannels = channels,
            width = info.count * info.element_size / (ChannelSize(format) * channels),
            height = info.rows,
            pitchInBytes = info.pitch,
        });

    private static ulong ChannelSize(CUArrayFormat format) => format switch
    {
        CUArrayFormat.UnsignedInt8 or CUArrayFormat.SignedInt8 => 1,
        CUArrayFormat.UnsignedInt16 or CUArrayFormat.SignedInt16 or CUArrayFormat.Half => 2,
        _ => 4,
    };
}
