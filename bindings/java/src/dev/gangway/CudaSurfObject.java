package dev.gangway;

/**
 * A kernel's read and write access to a CUDA array, which it keeps alive. Pass it as an argument.
 */
public class CudaSurfObject extends SurfaceHandle {
  /** Makes a surface over an array of any rank. */
  public CudaSurfObject(CudaArray array) {
    this(Api.gw_surface_create(array));
    lease.weighAs(array.lease);
  }

  /** Makes a surface over a CUarray, which it borrows unless that is one of Gangway's own. */
  public CudaSurfObject(CudaResourceDesc resDesc) {
    this(create(resDesc));
  }

  CudaSurfObject(long handle) {
    super(handle);
  }

  /** Shares the surface of a gw_surface, which stays the caller's. */
  public static CudaSurfObject fromHandle(long handle) {
    return new CudaSurfObject(share(handle));
  }

  private static long create(CudaResourceDesc resDesc) {
    try (var array = CudaArray3D.wrap(resDesc.cuArray(), Ownership.BORROW)) {
      return Api.gw_surface_create(array);
    }
  }

  /** What the surface is over. */
  public CudaResourceDesc getResDesc() {
    try (var array = getArray()) {
      return new CudaResourceDesc(array.getCuArray());
    }
  }
}
