namespace ManagedCuda;

/// <summary>A kernel's filtered read access to an array or to device memory, which it keeps alive.</summary>
public partial class CudaTexObject : TextureObject
{
    /// <summary>A texture over an array, linear memory or pitched memory.</summary>
    public CudaTexObject(CudaResourceDesc resDesc, CudaTextureDescriptor texDesc)
    {
        if (resDesc.resType == CUResourceType.Array)
        {
            using var array = resDesc.BorrowArray();
            Attach(gw_texture_create(texDesc.Native with { source = array.Value }));
        }
        else
        {
            using var buffer = resDesc.BorrowBuffer();
            // Linear and pitched memory keep their format in the same place.
            var (format, channels) = ((gw_format)resDesc.res.linear.format, resDesc.res.linear.numChannels);
            Attach(gw_texture_create(
                texDesc.Native with { source = buffer.Value, format = format, channels = channels }));
        }
        (ResourceDesc, TextureDescriptor) = (resDesc, texDesc);
    }

    /// <summary>Shares the texture of a handle from C code.</summary>
    public CudaTexObject(NativeHandle handle)
    {
        Attach(Share(handle, gw_role.GW_ROLE_TEXTURE));
        var desc = gw_texture_get_desc(this);
        ResourceDesc = gw_handle_get_kind(new(desc.source)) == gw_kind.GW_KIND_ARRAY
            ? CudaResourceDesc.Describe(new(desc.source))
            : CudaResourceDesc.Describe(new(desc.source), (CUArrayFormat)desc.format, desc.channels);
        TextureDescriptor = new(desc);
    }

    /// <summary>The driver's texture. Once it is read, the finalizer spares the texture.</summary>
    public CUtexObject TexObject => new() { Pointer = gw_texture_get_raw(this) };

    /// <summary>What the texture reads.</summary>
    public CudaResourceDesc ResourceDesc { get; }

    /// <summary>How it reads.</summary>
    public CudaTextureDescriptor TextureDescriptor { get; }
}
