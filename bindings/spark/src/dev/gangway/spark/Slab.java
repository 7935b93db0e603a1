package dev.gangway.spark;

import dev.gangway.CudaArray3D;
import java.io.IOException;
import java.io.Serializable;

/**
 * Some slices of a volume, with those beside them that a filter needs. It holds no voxels.
 *
 * @param file the volume
 * @param first the first of its own slices
 * @param count its own slices
 * @param below the halo's slices before those: fewer than asked for at the volume's start
 * @param above the same after them
 */
public record Slab(VolumeFile file, int first, int count, int below, int above)
    implements Serializable {
  /** The slices, halo included. */
  public int depth() {
    return below + count + above;
  }

  /** Reads them into a new array on the current device, for the caller to close. */
  public CudaArray3D load() throws IOException {
    CudaArray3D array = file.newSlices(file.getElementType(), depth());
    try {
      file.read(first - below, array);
      return array;
    } catch (IOException | RuntimeException failure) {
      array.close();
      throw failure;
    }
  }
}
