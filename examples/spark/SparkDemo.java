import dev.gangway.Dim3;
import dev.gangway.ElementType;
import dev.gangway.spark.SlabFunction;
import dev.gangway.spark.Slabs;
import dev.gangway.spark.VolumeFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.CollectionAccumulator;

/** Smooths an 8-bit volume slab by slab, on Spark's executors. */
public final class SparkDemo {
  private static final int MOST_SLAB_BYTES = 256 << 20;

  private SparkDemo() {}

  /** Runs the demo. */
  public static void main(String[] arguments) {
    List<String> args = new ArrayList<>(List.of(arguments));
    try {
      Path out = Path.of("out");
      int option = args.indexOf("--out");
      if (option >= 0 && option + 1 < args.size()) {
        args.remove(option);
        out = Path.of(args.remove(option));
      }
      smooth(open(args, Files.createDirectories(out)), out);
    } catch (IOException | IllegalArgumentException failure) {
      System.err.println(
          "demo: " + (failure instanceof IOException ? failure : failure.getMessage()));
      System.exit(1);
    }
  }

  private static VolumeFile open(List<String> args, Path out) throws IOException {
    if (args.isEmpty()) {
      var size = new Dim3(128, 160, 96);
      Path phantom = Files.write(out.resolve("phantom.raw"), Volumes.phantom(size));
      return VolumeFile.raw(phantom, ElementType.UINT8, size);
    }
    Path path = Path.of(args.get(0));
    if (args.size() == 2) {
      return VolumeFile.raw(path, ElementType.UINT8, Volumes.parseSize(args.get(1)));
    }
    if (args.size() > 2 || !args.get(0).endsWith(".npy")) {
      throw new IllegalArgumentException("usage: demo [FILE.npy | FILE WxHxD] [--out DIR]");
    }
    VolumeFile file = VolumeFile.npy(path);
    if (file.getElementType() != ElementType.UINT8) {
      throw new IllegalArgumentException(path + " holds " + file.getElementType() + ", not UINT8");
    }
    return file;
  }

  private static void smooth(VolumeFile file, Path out) throws IOException {
    SlabFunction kernel;
    try (InputStream source = SparkDemo.class.getResourceAsStream("/volume.cu")) {
      kernel =
          SlabFunction.kernel(new String(source.readAllBytes(), StandardCharsets.UTF_8), "smooth");
    }
    Dim3 size = file.getSize();
    int slices = Math.max(Math.min(size.z() / 8, MOST_SLAB_BYTES / size.x() / size.y()), 1);
    try (var spark = new JavaSparkContext(new SparkConf().setAppName("Gangway's demo"))) {
      CollectionAccumulator<Long> processes = spark.sc().collectionAccumulator();
      SlabFunction smooth =
          (slab, input, output) -> {
            processes.add(ProcessHandle.current().pid());
            kernel.apply(slab, input, output);
          };
      var slabs = new Slabs(spark, file, slices, 1); // A halo of one slice.
      slabs.write(out.resolve("smoothed.raw"), ElementType.UINT8, smooth);
      System.out.printf(
          "wrote smoothed.raw in %s, from %d slabs on %d executor processes%n",
          out, processes.value().size(), Set.copyOf(processes.value()).size());
    }
  }
}
