package dev.gangway;

/** A CUDA array of two dimensions. */
public class CudaArray2D extends CudaArray {
  /** Allocates {@code width} x {@code height} texels, as {@link CudaArray3D} does. */
  public CudaArray2D(
      ArrayFormat format, long width, long height, int numChannels, ArrayFlag... flags) {
    super(create(format, width, height, 0, numChannels, flags));
  }
}
