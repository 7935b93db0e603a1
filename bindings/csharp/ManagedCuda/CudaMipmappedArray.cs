namespace ManagedCuda;

/// <summary>The channels in a texel of a mipmapped array.</summary>
public enum CudaMipmappedArrayNumChannels
{
    /// <summary>One channel.</summary>
    One = 1,
    /// <summary>Two channels.</summary>
    Two = 2,
    /// <summary>Four channels.</summary>
    Four = 4,
}

/// <summary>Arrays of halving sizes, which a texture reads as one. Each level keeps it alive.</summary>
public partial class CudaMipmappedArray : MipmapObject
{
    private gw_array_info info;

    /// <summary>Allocates uninitialised levels, at most as many as reach down to one texel.</summary>
    public CudaMipmappedArray(CUDAArray3DDescriptor descriptor, uint numMipmapLevels)
        : this(
            descriptor.Format, descriptor.Width, descriptor.Height, descriptor.Depth,
            (CudaMipmappedArrayNumChannels)descriptor.NumChannels, descriptor.Flags, numMipmapLevels)
    { }

    /// <inheritdoc cref="CudaMipmappedArray(CUDAArray3DDescriptor, uint)"/>
    public CudaMipmappedArray(
        CUArrayFormat format, SizeT width, SizeT height, SizeT depth,
        CudaMipmappedArrayNumChannels numChannels, CUDAArray3DFlags flags, uint numMipmapLevels)
    {
        var desc = new gw_array_desc
        {
            width = width,
            height = height,
            depth = depth,
            format = (gw_format)format,
            channels = (uint)numChannels,
            flags = (uint)flags,
        };
        Adopt(gw_mipmap_create(desc, numMipmapLevels));
        IsOwner = true;
        AddPressure(info.bytes);
    }

    /// <summary>Borrows the driver's mipmap, which tells its own shape and format.</summary>
    public CudaMipmappedArray(
        CUmipmappedArray handle, CUArrayFormat format, CudaMipmappedArrayNumChannels numChannels) =>
        Adopt(handle.Borrow());

    /// <summary>Shares the mipmap of a handle from C code.</summary>
    public CudaMipmappedArray(NativeHandle handle) => Adopt(new(Share(handle, gw_role.GW_ROLE_MIPMAP)));

    /// <summary>The driver's mipmap. Once it is read, the finalizer spares the mipmap.</summary>
    public CUmipmappedArray CUMipmappedArray => new() { Pointer = (IntPtr)gw_mipmap_get_raw(this) };

    /// <summary>The first level's shape, format and flags.</summary>
    public CUDAArray3DDescriptor Array3DDescriptor => new()
    {
        Width = Width,
        Height = Height,
        Depth = Depth,
        Format = Format,
        NumChannels = NumChannels,
        Flags = Flags,
    };

    /// <summary>The texels in a row of the first level.</summary>
    public SizeT Width => info.width;

    /// <summary>The first level's rows.</summary>
    public SizeT Height => info.height;

    /// <summary>The first level's slices or layers.</summary>
    public SizeT Depth => info.depth;

    /// <summary>Layered, cubemap and so on.</summary>
    public CUDAArray3DFlags Flags => (CUDAArray3DFlags)info.flags;

    /// <summary>The type of one channel.</summary>
    public CUArrayFormat Format => (CUArrayFormat)info.format;

    /// <summary>The channels in a texel.</summary>
    public uint NumChannels => info.channels;

    /// <summary>Whether disposing this object destroys the mipmap.</summary>
    public bool IsOwner { get; }

    /// <summary>A level of one row.</summary>
    public CudaArray1D GetLevelAsArray1D(uint level) => Level(level, array => new CudaArray1D(array));

    /// <summary>A level of one slice.</summary>
    public CudaArray2D GetLevelAsArray2D(uint level) => Level(level, array => new CudaArray2D(array));

    /// <summary>A level of any rank.</summary>
    public CudaArray3D GetLevelAsArray3D(uint level) => Level(level, array => new CudaArray3D(array));

    /// <summary>The driver's array of a level, which lasts as long as the mipmap.</summary>
    public CUarray GetLevelAsCUArray(uint level) =>
        CudaResourceDesc.Describe(gw_mipmap_get_level(this, level)).res.hArray;

    private T Level<T>(uint level, Func<NativeHandle, T> share)
    {
        using var array = gw_mipmap_get_level(this, level);
        return share(new(array.Value));
    }

    private void Adopt(MipmapHandle mipmap)
    {
        Attach(mipmap);
        info = gw_mipmap_get_info(this);
        DeviceHandle = info.device;
    }
}
