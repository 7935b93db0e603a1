import dev.gangway.CudaContext;
import dev.gangway.CudaKernel;
import dev.gangway.CudaModule;
import dev.gangway.Dim3;
import dev.gangway.ElementType;
import dev.gangway.NpyFile;
import dev.gangway.spark.Devices;
import dev.gangway.spark.Slab;
import dev.gangway.spark.SlabFunction;
import dev.gangway.spark.Slabs;
import dev.gangway.spark.VolumeFile;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;

/** Jobs on one cluster, since starting one is slow. The argument is an empty folder. */
public final class SparkJobs {
  private static final String SOURCE = "extern \"C\" __global__ void fault() { __trap(); }";
  private static final SlabFunction COPY =
      (slab, input, output) -> output.copyFromArrayToThis(input);

  private SparkJobs() {}

  /** Throws if a job goes wrong. */
  public static void main(String[] args) throws IOException {
    try (var spark = new JavaSparkContext(new SparkConf().setAppName("Gangway's tests"))) {
      Path folder = Path.of(args[0]);
      memoryStaysFlat(spark, folder);
      survivesAFaultAndAKill(spark, Files.createDirectory(folder.resolve("faults")));
    }
  }

  private static void check(boolean holds, String what) {
    if (!holds) {
      throw new AssertionError("not so: " + what);
    }
  }

  private static void survivesAFaultAndAKill(JavaSparkContext spark, Path folder)
      throws IOException {
    byte[] voxels = new byte[2 * 5 * 3 * 11];
    new Random(1).nextBytes(voxels);
    Path source = folder.resolve("source.npy");
    NpyFile.saveHeader(source, ElementType.INT16, 11, 3, 5);
    Files.write(source, voxels, StandardOpenOption.APPEND);
    var slabs = new Slabs(spark, VolumeFile.npy(source), 2, 3);

    Path result = folder.resolve("result.npy");
    String marks = folder.toString();
    slabs.write(
        result,
        ElementType.INT16,
        (slab, input, output) -> {
          if (slab.first() == 2 && firstTime(marks, "faulted")) {
            Devices.kernel(SOURCE, "fault").runAsync(null);
          }
          if (slab.first() == 8 && firstTime(marks, "killed")) {
            Runtime.getRuntime().halt(137);
          }
          COPY.apply(slab, input, output);
        });
    check(Arrays.equals(Files.readAllBytes(source), Files.readAllBytes(result)), "the same file");

    List<Long> processes = slabs.rdd().map(SparkJobs::checkDevice).collect();
    for (String mark : List.of("faulted", "killed")) {
      long ended = Long.parseLong(Files.readString(folder.resolve(mark)));
      check(!processes.contains(ended), "the executor that " + mark + " has ended");
    }

    try {
      slabs.write(result, ElementType.UINT8, (slab, input, output) -> check(false, "it works"));
      throw new IllegalStateException("a failing job succeeded");
    } catch (Exception failure) {
      check(failure.getMessage().contains("it works"), "the task's failure is reported");
    }
    check(Files.size(result) == Files.size(source), "a failed job leaves the old file");
    try (Stream<Path> files = Files.list(folder)) {
      check(files.count() == 4, "no draft is left");
    }
  }

  /** Notes the executor's process under a name, unless one has done so. */
  private static boolean firstTime(String folder, String name) throws IOException {
    Path mark = Path.of(folder, name);
    if (Files.exists(mark)) {
      return false;
    }
    Files.writeString(mark, Long.toString(ProcessHandle.current().pid()));
    return true;
  }

  private static long checkDevice(Slab slab) throws Exception {
    return Devices.call(
        () -> {
          String assigned = TaskContext.get().resourcesJMap().get("gpu").addresses()[0];
          check(assigned.equals("" + CudaContext.getCurrentDeviceId()), "on the assigned device");
          try (CudaKernel first = Devices.kernel(SOURCE, "fault");
              CudaKernel second = Devices.kernel(SOURCE, "fault");
              CudaModule one = first.getModule();
              CudaModule other = second.getModule()) {
            check(one.getCuModule() == other.getCuModule(), "a source is compiled once");
          }
          return ProcessHandle.current().pid();
        });
  }

  private static void memoryStaysFlat(JavaSparkContext spark, Path folder) throws IOException {
    long small = peakAfterCopying(spark, folder, 48);
    long large = peakAfterCopying(spark, folder, 480);
    System.out.printf("an executor's peak: %d MiB for 48 MiB, %d for 480%n", small, large);
    check(large < small + 100, "an executor's memory stays flat");
  }

  /** The most MiB that an executor has held, after a volume of this many slices of 1 MiB. */
  private static long peakAfterCopying(JavaSparkContext spark, Path folder, int depth)
      throws IOException {
    Path source = folder.resolve("large.raw");
    try (var file = new RandomAccessFile(source.toFile(), "rw")) {
      file.seek(((long) depth << 20) - 1);
      file.write(7);
    }
    var volume = VolumeFile.raw(source, ElementType.UINT8, new Dim3(1024, 1024, depth));
    var slabs = new Slabs(spark, volume, 12, 1);
    slabs.write(folder.resolve("copy.raw"), ElementType.UINT8, COPY);
    check(Files.mismatch(source, folder.resolve("copy.raw")) == -1, "the copy is right");
    return slabs.rdd().map(slab -> peakMebibytes()).collect().stream().reduce(0L, Math::max);
  }

  private static long peakMebibytes() throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    return Long.parseLong(status.replaceAll("(?s).*VmHWM:\\s*(\\d+).*", "$1")) >> 10;
  }
}
