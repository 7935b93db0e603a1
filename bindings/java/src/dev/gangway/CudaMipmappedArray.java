package dev.gangway;

/** Arrays of halving sizes, which a texture reads as one. Its levels are ordinary arrays. */
public class CudaMipmappedArray extends MipmapHandle {
  /**
   * Allocates a mipmap on the current device, for the caller to close. Its content is unspecified.
   *
   * @param first the shape of the first level
   * @param levels clamped to as many as reach down to one texel
   * @throws CudaException if the shape is past the device's limits, or the memory cannot be had
   */
  @SuppressWarnings("this-escape") // No subclass outside this package can override getInfo.
  public CudaMipmappedArray(CudaArrayDescriptor first, int levels) {
    this(Api.gw_mipmap_create(describe(first), Math.max(levels, 1)));
    lease.weigh(getInfo().bytes());
  }

  CudaMipmappedArray(long handle) {
    super(handle);
  }

  /** Makes a mipmap of a CUmipmappedArray. */
  public static CudaMipmappedArray wrap(long cuMipmappedArray, Ownership ownership) {
    return new CudaMipmappedArray(Api.gw_mipmap_wrap(CURRENT_DEVICE, cuMipmappedArray, ownership));
  }

  /** Shares the mipmap of a gw_mipmap, which stays the caller's. */
  public static CudaMipmappedArray fromHandle(long handle) {
    return new CudaMipmappedArray(share(handle));
  }

  private static GwArrayDesc describe(CudaArrayDescriptor shape) {
    return CudaArray.describe(
        shape.format(),
        shape.width(),
        shape.height(),
        shape.depth(),
        shape.numChannels(),
        shape.flags().toArray(ArrayFlag[]::new));
  }
}
