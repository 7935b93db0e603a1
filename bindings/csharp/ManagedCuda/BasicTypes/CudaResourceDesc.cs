namespace ManagedCuda.BasicTypes;

/// <summary>Linear memory, as a texture reads it.</summary>
public struct CudaResourceDescLinear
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
public struct CudaResourceDescPitch2D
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
public struct CudaResourceDescUnion
{
    /// <summary>A CUDA array.</summary>
    [FieldOffset(0)] public CUarray hArray;
    /// <summary>Linear memory.</summary>
    [FieldOffset(0)] public CudaResourceDescLinear linear;
    /// <summary>Pitched memory.</summary>
    [FieldOffset(0)] public CudaResourceDescPitch2D pitch2D;
}

/// <summary>What a texture or surface reads, in the driver's layout.</summary>
public struct CudaResourceDesc
{
    /// <summary>Which member of <see cref="res"/> counts.</summary>
    public CUResourceType resType;
    /// <summary>The resource.</summary>
    public CudaResourceDescUnion res;
    /// <summary>Must be 0.</summary>
    public uint flags;

    /// <summary>Describes an array of any rank.</summary>
    public CudaResourceDesc(ArrayObject var)
    {
        ArgumentNullException.ThrowIfNull(var);
        res.hArray = var.CUArray;
    }

    /// <summary>Describes a device variable or a pitched one, whose element type is the texel.</summary>
    public CudaResourceDesc(BufferObject var)
    {
        ArgumentNullException.ThrowIfNull(var);
        var (format, channels) = var.Element.Texel;
        this = OfBuffer(var, format, channels);
    }

    /// <summary>Describes linear memory.</summary>
    public CudaResourceDesc(CudaResourceDescLinear var) =>
        (resType, res.linear) = (CUResourceType.Linear, var);

    /// <summary>Describes pitched memory.</summary>
    public CudaResourceDesc(CudaResourceDescPitch2D var) =>
        (resType, res.pitch2D) = (CUResourceType.Pitch2D, var);

    /// <summary>The format of linear and pitched memory, which both keep in the same place.</summary>
    internal readonly (gw_format Format, uint Channels) Texel =>
        resType == CUResourceType.Array ? default : ((gw_format)res.linear.format, res.linear.numChannels);

    /// <summary>Describes an array or a buffer, and disposes the handle.</summary>
    internal static unsafe CudaResourceDesc Describe(
        ulong source, CUArrayFormat format = 0, uint channels = 0)
    {
        gw_handle_get_kind(source, out var kind);
        var isArray = kind == gw_kind.GW_KIND_ARRAY;
        using var lease = new Lease(source, isArray ? &Imports.gw_array_dispose : &Imports.gw_buffer_dispose);
        if (!isArray)
        {
            return OfBuffer(source, format, channels);
        }
        gw_array_get_raw(source, out var raw);
        return new() { res = new() { hArray = new() { Pointer = (IntPtr)raw } } };
    }

    internal readonly Lease Open() => resType switch
    {
        _ when flags != 0 => throw Status.Cuda(CUResult.ErrorInvalidValue, $"flags is {flags}, not 0"),
        CUResourceType.Array => Lease.Array(res.hArray),
        CUResourceType.Linear => Borrow(new() { count = res.linear.sizeInBytes }),
        CUResourceType.Pitch2D => Borrow(new()
        {
            count = res.pitch2D.width,
            element_size = ChannelSize(res.pitch2D.format) * res.pitch2D.numChannels,
            rows = res.pitch2D.height,
            pitch = res.pitch2D.pitchInBytes,
        }),
        _ => throw Status.Cuda(CUResult.ErrorNotSupported, $"resType is {resType}"),
    };

    private static CudaResourceDesc OfBuffer(HandleUse buffer, CUArrayFormat format, uint channels)
    {
        gw_buffer_get_info(buffer, out var info);
        gw_buffer_get_pointer(buffer, gw_side.GW_SIDE_DEVICE, out var pointer);
        return info.rows == 0
            ? new(new CudaResourceDescLinear
            {
                devPtr = new(pointer),
                format = format,
                numChannels = channels,
                sizeInBytes = info.bytes,
            })
            : new(new CudaResourceDescPitch2D
            {
                devPtr = new(pointer),
                format = format,
                numChannels = channels,
                width = info.count * info.element_size / (ChannelSize(format) * channels),
                height = info.rows,
                pitchInBytes = info.pitch,
            });
    }

    private static ulong ChannelSize(CUArrayFormat format) => format switch
    {
        CUArrayFormat.UnsignedInt8 or CUArrayFormat.SignedInt8 => 1,
        CUArrayFormat.UnsignedInt16 or CUArrayFormat.SignedInt16 or CUArrayFormat.Half => 2,
        _ => 4,
    };

    private readonly Lease Borrow(gw_buffer_desc desc) =>
        Lease.Buffer(desc, res.linear.devPtr, gw_ownership.GW_BORROW);
}
