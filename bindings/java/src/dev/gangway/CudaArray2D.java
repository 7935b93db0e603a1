package dev.gangway;

/** A CUDA array of two dimensions. */
public class CudaArray2D extends CudaArray {
  /**
   * Allocates an array of 1, 2 or 4 channels. Extents count texels, and the content is unspecified.
   */
  public CudaArray2D(
      ArrayFormat format, long width, long height, int numChannels, ArrayFlag... flags) {
    super(create(format, width, height, 0, numChannels, flags));
  }
}
