namespace ManagedCuda;

/// <summary>A kernel's read and write access to an array, which it keeps alive.</summary>
public partial class CudaSurfObject : SurfaceObject
{
    /// <summary>A surface over the array that <paramref name="resDesc"/> names.</summary>
    public CudaSurfObject(CudaResourceDesc resDesc)
    {
        if (resDesc.resType != CUResourceType.Array)
        {
            throw Status.Cuda(CUResult.ErrorInvalidValue, $"resType is {resDesc.resType}, not Array");
        }
        using var array = resDesc.BorrowArray();
        Attach(gw_surface_create(array));
    }

    /// <summary>A surface over a 1D array.</summary>
    public CudaSurfObject(CudaArray1D array) => Attach(gw_surface_create(NotNull(array)));

    /// <summary>A surface over a 2D array.</summary>
    public CudaSurfObject(CudaArray2D array) => Attach(gw_surface_create(NotNull(array)));

    /// <summary>A surface over a 3D array. Its memory lives until both are disposed.</summary>
    public CudaSurfObject(CudaArray3D array) => Attach(gw_surface_create(NotNull(array)));

    /// <summary>Shares the surface of a handle from C code.</summary>
    public CudaSurfObject(NativeHandle handle) => Attach(Share(handle, gw_role.GW_ROLE_SURFACE));

    /// <summary>The driver's surface. Once it is read, the finalizer spares the surface.</summary>
    public CUsurfObject SurfObject => new() { Pointer = gw_surface_get_raw(this) };

    /// <summary>The array under the surface.</summary>
    public CudaResourceDesc ResDesc => CudaResourceDesc.Describe(gw_surface_get_array(this));
}
