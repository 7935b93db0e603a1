namespace ManagedCuda;

/// <summary>A kernel's filtered read access to an array or to device memory, which it keeps alive.</summary>
public class CudaTexObject : TextureObject
{
    /// <summary>A texture over an array, linear memory or pitched memory.</summary>
    public CudaTexObject(CudaResourceDesc resDesc, CudaTextureDescriptor texDesc)
    {
        using var source = resDesc.Open();
        var (format, channels) = resDesc.Texel;
        gw_texture_create(
            texDesc.Native with { source = source.Handle.Value, format = format, channels = channels },
            out var texture);
        Attach(texture);
        (ResourceDesc, TextureDescriptor) = (resDesc, texDesc);
    }

    /// <summary>Shares the texture of a handle from C code.</summary>
    public CudaTexObject(NativeHandle handle)
    {
        Attach(Share(handle, gw_kind.GW_KIND_TEXTURE));
        gw_texture_get_desc(this, out var desc);
        ResourceDesc = CudaResourceDesc.Describe(desc.source, (CUArrayFormat)desc.format, desc.channels);
        TextureDescriptor = new(desc);
    }

    /// <summary>The driver's texture. Once it is read, the finalizer spares the texture.</summary>
    public CUtexObject TexObject
    {
        get
        {
            gw_texture_get_raw(this, out var raw);
            return new() { Pointer = raw };
        }
    }

    /// <summary>What the texture reads.</summary>
    public CudaResourceDesc ResourceDesc { get; }

    /// <summary>How it reads.</summary>
    public CudaTextureDescriptor TextureDescriptor { get; }
}
