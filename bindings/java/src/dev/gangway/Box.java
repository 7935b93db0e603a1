package dev.gangway;

/**
 * A box of a CUDA array, counted in texels. A 2D array's boxes have depth 1.
 *
 * @param x the first texel's column
 * @param y its row
 * @param z its slice or layer
 * @param width the texels in a row
 * @param height the rows in a slice
 * @param depth the slices
 */
public record Box(long x, long y, long z, long width, long height, long depth)
    implements java.io.Serializable {
  CopyEndpoint of(CudaArray array) {
    return CopyEndpoint.of(array).at(x, y, z);
  }

  GwBox extent() {
    GwBox box = CopyEndpoint.box(GwExtent.TEXELS);
    box.width(width);
    box.height(height);
    box.depth(depth);
    return box;
  }
}
