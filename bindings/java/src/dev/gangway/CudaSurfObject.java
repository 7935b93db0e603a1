package dev.gangway;

/**
 * A kernel's read and write access to a CUDA array, which it keeps alive. Pass it as an argument.
 */
public class CudaSurfObject extends SurfaceHandle {
  /** Makes a surface over an array of any rank. */
  public CudaSurfObject(CudaArray array) {
    this(Api.gw_surface_create(array));
  }

  /** Makes a surface over a CUarray, which it borrows unless that is one of Gangway's own. */
  public CudaSurfObject(CudaResourceDesc resDesc) {
    this(create(resDesc));
  }

  private CudaSurfObject(long handle) {
    super(handle, GwAbandonMode.SPARE_IF_EXPOSED);
  }

  /** Shares the surface of a gw_surface, which stays the caller's. */
  public static CudaSurfObject fromHandle(long handle) {
    return new CudaSurfObject(duplicate(handle));
  }

  private static long create(CudaResourceDesc resDesc) {
    try (var array = CudaArray3D.wrap(resDesc.cuArray(), Ownership.BORROW)) {
      return Api.gw_surface_create(array);
    }
  }

  /** The CUsurfObject. */
  public long getSurfObject() {
    return Api.gw_surface_get_raw(this);
  }

  /** The surface's array, for the caller to close. */
  public CudaArray3D getArray() {
    return new CudaArray3D(Api.gw_surface_get_array(this));
  }

  /** What the surface is over. */
  public CudaResourceDesc getResDesc() {
    try (var array = getArray()) {
      return new CudaResourceDesc(array.getCuArray());
    }
  }
}
