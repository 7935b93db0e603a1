package dev.gangway.spark;

import dev.gangway.CudaArray3D;
import dev.gangway.Dim3;
import dev.gangway.ElementType;
import dev.gangway.NpyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** A volume file as a dataset of slabs, one a task. No voxel passes through the driver. */
public final class Slabs {
  private final VolumeFile file;
  private final JavaRDD<Slab> slabs;

  /**
   * Cuts a volume along z.
   *
   * @param slices each slab's own; the last may have fewer
   * @param halo the slices on either side that a slab also reads
   */
  public Slabs(JavaSparkContext spark, VolumeFile file, int slices, int halo) {
    if (slices < 1 || halo < 0) {
      throw new IllegalArgumentException(
          "slices is " + slices + " and halo " + halo + ", but they must be at least 1 and 0");
    }
    int depth = file.getSize().z();
    List<Slab> all = new ArrayList<>();
    for (int first = 0, count; first < depth; first += count) {
      count = Math.min(slices, depth - first);
      int above = Math.min(halo, depth - first - count);
      all.add(new Slab(file, first, count, Math.min(halo, first), above));
    }
    this.file = file;
    slabs = spark.parallelize(all, all.size());
  }

  /** The slabs, for work of your own within {@link Devices#call}. */
  public JavaRDD<Slab> rdd() {
    return slabs;
  }

  /**
   * Runs a function over every slab, and writes the result as one file: NumPy's if its name ends in
   * .npy, and otherwise raw. Every executor must see its folder. It appears only once it is whole.
   */
  public void write(Path result, ElementType<?> type, SlabFunction function) throws IOException {
    VolumeFile.formatOf(type);
    Path draft = result.toAbsolutePath().resolveSibling(".gangway-" + UUID.randomUUID() + ".tmp");
    try {
      Dim3 size = file.getSize();
      if (result.toString().endsWith(".npy")) {
        NpyFile.saveHeader(draft, type, size.z(), size.y(), size.x());
      } else {
        Files.createFile(draft);
      }
      String path = draft.toString();
      long start = Files.size(draft);
      slabs.foreach(slab -> Devices.call(() -> compute(slab, function, type, path, start)));
      Files.move(draft, result, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Each slab has its own place in the file, so a retry only writes the same bytes again. */
  private static Void compute(
      Slab slab, SlabFunction function, ElementType<?> type, String path, long start)
      throws Exception {
    try (CudaArray3D input = slab.load();
        CudaArray3D output = slab.file().newSlices(type, slab.depth())) {
      // A pooled array holds an earlier slab, which a voxel that the function skips must not show.
      output.fill(new byte[1]);
      function.apply(slab, input, output);
      long offset = start + slab.first() * slab.file().sliceBytes(type);
      SliceIo.write(Path.of(path), offset, output, slab.below(), slab.count());
    }
    return null;
  }
}
