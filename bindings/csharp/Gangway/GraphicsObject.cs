using ManagedCuda;

namespace Gangway;

public abstract partial class GraphicsObject : ICudaGraphicsInteropResource
{
    private bool unregistered;

    /// <summary>Whether CUDA has the object now.</summary>
    public bool IsMapped => !IsDisposed && gw_graphics_get_info(this).mapped != 0;

    /// <summary>Whether the object can still be mapped.</summary>
    public bool IsRegistered => !IsDisposed && !unregistered;

    /// <summary>Whether the device uses OpenGL's own memory. If not, each map and unmap copies it.</summary>
    public bool IsShared => gw_graphics_get_info(this).shared != 0;

    /// <summary>The driver's registration.</summary>
    public CUgraphicsResource CUgraphicsResource => new() { Pointer = (IntPtr)gw_graphics_get_raw(this) };

    /// <inheritdoc/>
    public void Map(CUstream stream)
    {
        using var queue = AnyStream.OrNone(stream).Open(DeviceHandle);
        gw_graphics_map(this, queue);
    }

    /// <inheritdoc/>
    public void UnMap(CUstream stream)
    {
        using var queue = AnyStream.OrNone(stream).Open(DeviceHandle);
        gw_graphics_unmap(this, queue);
    }

    /// <inheritdoc/>
    public void SetMapFlags(CUGraphicsMapResourceFlags flags) => gw_graphics_set_map_flags(this, (uint)flags);

    /// <inheritdoc/>
    public void Unregister()
    {
        gw_graphics_unregister(this);
        unregistered = true;
    }

    /// <inheritdoc/>
    public CudaDeviceVariable<T> GetMappedPointer<T>() where T : struct
    {
        using var buffer = gw_graphics_get_buffer(this);
        return new(new NativeHandle(buffer.Value));
    }

    /// <inheritdoc/>
    public void GetMappedPointer(out CUdeviceptr devicePtr, out SizeT size)
    {
        using var bytes = GetMappedPointer<byte>();
        (devicePtr, size) = (bytes.DevicePointer, bytes.SizeInBytes);
    }

    /// <inheritdoc/>
    public CUdeviceptr GetMappedPointer()
    {
        GetMappedPointer(out var pointer, out _);
        return pointer;
    }

    /// <inheritdoc/>
    public CudaArray1D GetMappedArray1D(uint arrayIndex, uint mipLevel) =>
        Level(arrayIndex, mipLevel, array => new CudaArray1D(array));

    /// <inheritdoc/>
    public CudaArray2D GetMappedArray2D(uint arrayIndex, uint mipLevel) =>
        Level(arrayIndex, mipLevel, array => new CudaArray2D(array));

    /// <inheritdoc/>
    public CudaArray3D GetMappedArray3D(uint arrayIndex, uint mipLevel) =>
        Level(arrayIndex, mipLevel, array => new CudaArray3D(array));

    /// <inheritdoc/>
    public CudaMipmappedArray GetMappedMipmappedArray(
        CUArrayFormat format, CudaMipmappedArrayNumChannels numChannels)
    {
        using var mipmap = gw_graphics_get_mipmap(this);
        return new(new NativeHandle(mipmap.Value));
    }

    /// <inheritdoc/>
    public CUarray GetMappedCUArray(uint arrayIndex, uint mipLevel) =>
        CudaResourceDesc.Describe(gw_graphics_get_array(this, arrayIndex, mipLevel)).res.hArray;

    /// <inheritdoc/>
    public CUmipmappedArray GetMappedCUMipmappedArray() =>
        CudaResourceDesc.Describe(gw_graphics_get_mipmap(this)).res.hMipmappedArray;

    /// <inheritdoc/>
    public CUgraphicsResource GetCUgraphicsResource() => CUgraphicsResource;

    /// <inheritdoc/>
    public void SetIsMapped()
    {
        if (!IsMapped)
        {
            Map();
        }
    }

    /// <inheritdoc/>
    public void SetIsUnmapped()
    {
        if (IsMapped)
        {
            UnMap();
        }
    }

    private protected void Adopt(GraphicsHandle graphics)
    {
        Attach(graphics);
        DeviceHandle = gw_graphics_get_info(this).device;
    }

    private T Level<T>(uint layer, uint level, Func<NativeHandle, T> share)
    {
        using var array = gw_graphics_get_array(this, layer, level);
        return share(new(array.Value));
    }
}
