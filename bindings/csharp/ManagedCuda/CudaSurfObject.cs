namespace ManagedCuda;

/// <summary>A kernel's read and write access to an array, which it keeps alive.</summary>
public class CudaSurfObject : SurfaceObject
{
    /// <summary>A surface over the array that <paramref name="resDesc"/> names.</summary>
    public CudaSurfObject(CudaResourceDesc resDesc)
    {
        if (resDesc.resType != CUResourceType.Array)
        {
            throw Status.Cuda(CUResult.ErrorInvalidValue, $"resType is {resDesc.resType}, not Array");
        }
        using var array = resDesc.Open();
        Create(array.Handle);
    }

    /// <summary>A surface over a 1D array.</summary>
    public CudaSurfObject(CudaArray1D array) =>
        Create(array ?? throw new ArgumentNullException(nameof(array)));

    /// <summary>A surface over a 2D array.</summary>
    public CudaSurfObject(CudaArray2D array) =>
        Create(array ?? throw new ArgumentNullException(nameof(array)));

    /// <summary>A surface over a 3D array.</summary>
    public CudaSurfObject(CudaArray3D array) =>
        Create(array ?? throw new ArgumentNullException(nameof(array)));

    /// <summary>Shares the surface of a handle from C code.</summary>
    public CudaSurfObject(NativeHandle handle) => Attach(Share(handle, gw_kind.GW_KIND_SURFACE));

    /// <summary>The driver's surface. Once it is read, the finalizer spares the surface.</summary>
    public CUsurfObject SurfObject
    {
        get
        {
            gw_surface_get_raw(this, out var raw);
            return new() { Pointer = raw };
        }
    }

    /// <summary>The array under the surface.</summary>
    public CudaResourceDesc ResDesc
    {
        get
        {
            gw_surface_get_array(this, out var array);
            return CudaResourceDesc.Describe(array);
        }
    }

    private void Create(HandleUse array)
    {
        gw_surface_create(array, out var surface);
        Attach(surface);
    }
}
