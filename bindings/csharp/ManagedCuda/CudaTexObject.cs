namespace ManagedCuda;

/// <summary>A kernel's filtered read access to an array or to device memory, which it keeps alive.</summary>
public partial class CudaTexObject : TextureObject
{
    /// <summary>A texture over an array, a mipmap, linear memory or pitched memory.</summary>
    public CudaTexObject(CudaResourceDesc resDesc, CudaTextureDescriptor texDesc)
    {
        Attach(Create(resDesc, texDesc.Native));
        (ResourceDesc, TextureDescriptor) = (resDesc, texDesc);
    }

    /// <summary>A texture over some levels and layers of an array or a mipmap, in a format.</summary>
    public CudaTexObject(
        CudaResourceDesc resDesc, CudaTextureDescriptor texDesc, CudaResourceViewDesc resViewDesc)
    {
        Attach(Create(resDesc, resViewDesc.AddTo(texDesc.Native)));
        (ResourceDesc, TextureDescriptor, ResourceViewDesc) = (resDesc, texDesc, resViewDesc);
    }

    /// <summary>Shares the texture of a handle from C code.</summary>
    public CudaTexObject(NativeHandle handle)
    {
        Attach(Share(handle, gw_role.GW_ROLE_TEXTURE));
        var desc = gw_texture_get_desc(this);
        ResourceDesc = gw_handle_get_kind(new(desc.source)) switch
        {
            gw_kind.GW_KIND_ARRAY => CudaResourceDesc.Describe(new ArrayHandle(desc.source)),
            gw_kind.GW_KIND_MIPMAP => CudaResourceDesc.Describe(new MipmapHandle(desc.source)),
            _ => CudaResourceDesc.Describe(new(desc.source), (CUArrayFormat)desc.format, desc.channels),
        };
        (TextureDescriptor, ResourceViewDesc) = (new(desc), new(desc));
    }

    /// <summary>The driver's texture. Once it is read, the finalizer spares the texture.</summary>
    public CUtexObject TexObject => new() { Pointer = gw_texture_get_raw(this) };

    /// <summary>What the texture reads.</summary>
    public CudaResourceDesc ResourceDesc { get; }

    /// <summary>How it reads.</summary>
    public CudaTextureDescriptor TextureDescriptor { get; }

    /// <summary>The part that it reads; all zeros if it was given no view.</summary>
    public CudaResourceViewDesc ResourceViewDesc { get; }

    private static TextureHandle Create(CudaResourceDesc resource, in gw_texture_desc desc)
    {
        if (resource.resType == CUResourceType.Array)
        {
            using var array = resource.BorrowArray();
            return gw_texture_create(desc with { source = array.Value });
        }
        if (resource.resType == CUResourceType.MipmappedArray)
        {
            using var mipmap = resource.BorrowMipmap();
            return gw_texture_create(desc with { source = mipmap.Value });
        }
        using var buffer = resource.BorrowBuffer();
        // Linear and pitched memory keep their format in the same place.
        var (format, channels) = ((gw_format)resource.res.linear.format, resource.res.linear.numChannels);
        return gw_texture_create(desc with { source = buffer.Value, format = format, channels = channels });
    }
}
