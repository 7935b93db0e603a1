package dev.gangway;

/** A CUDA array of one dimension. */
public class CudaArray1D extends CudaArray {
  /** Allocates {@code width} texels of 1, 2 or 4 channels. The content is unspecified. */
  public CudaArray1D(ArrayFormat format, long width, int numChannels, ArrayFlag... flags) {
    super(create(format, width, 0, 0, numChannels, flags));
  }
}
