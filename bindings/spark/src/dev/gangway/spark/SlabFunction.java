package dev.gangway.spark;

import dev.gangway.CudaArray3D;
import dev.gangway.CudaKernel;
import dev.gangway.CudaSurfObject;
import dev.gangway.Dim3;
import java.io.Serializable;

/** Computes one slab of a result. A task may be retried, so the same input must give the same. */
@FunctionalInterface
public interface SlabFunction extends Serializable {
  /**
   * Writes {@code output} from {@code input}. Both have the slab's slices and its halo, and stay
   * the caller's. The output's halo is thrown away.
   */
  void apply(Slab slab, CudaArray3D input, CudaArray3D output) throws Exception;

  /**
   * Runs an {@code extern "C"} kernel with at least one thread for each voxel, in blocks of 32 x 4
   * x 2. Its parameters are the two surface objects, then the width, height and depth as ints.
   */
  static SlabFunction kernel(String source, String name, String... options) {
    return (slab, input, output) -> {
      var size = new Dim3(slab.file().getSize().x(), slab.file().getSize().y(), slab.depth());
      try (CudaKernel kernel = Devices.kernel(source, name, options);
          var from = new CudaSurfObject(input);
          var to = new CudaSurfObject(output)) {
        kernel.setComputeSize(size, new Dim3(32, 4, 2));
        kernel.runAsync(null, from, to, size.x(), size.y(), size.z());
      }
    };
  }
}
