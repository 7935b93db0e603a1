package dev.gangway;

/** A CUDA array of three dimensions, or with a depth or height of 0, of fewer. */
public class CudaArray3D extends CudaArray {
  /**
   * Allocates an array on the current device, for the caller to close. Its content is unspecified.
   *
   * @param width texels, not bytes
   * @param height texels, or 0 for one dimension
   * @param depth texels or layers, or 0 for two dimensions
   * @param numChannels 1, 2 or 4
   * @throws CudaException if the shape is past the device's limits, or the memory cannot be had
   */
  public CudaArray3D(
      ArrayFormat format,
      long width,
      long height,
      long depth,
      int numChannels,
      ArrayFlag... flags) {
    super(create(format, width, height, depth, numChannels, flags));
  }

  CudaArray3D(long handle) {
    super(handle);
  }

  /** Makes an array of a CUarray of any rank. */
  public static CudaArray3D wrap(long cuArray, Ownership ownership) {
    return new CudaArray3D(Api.gw_array_wrap(CURRENT_DEVICE, cuArray, ownership));
  }

  /** Shares the array, of any rank, of a gw_array, which stays the caller's. */
  public static CudaArray3D fromHandle(long handle) {
    return new CudaArray3D(share(handle));
  }
}
