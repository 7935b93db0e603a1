import static dev.gangway.ElementType.FLOAT32;

import dev.gangway.ArrayFormat;
import dev.gangway.CudaArray3D;
import dev.gangway.CudaContext;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaKernel;
import dev.gangway.CudaModule;
import dev.gangway.CudaPageLockedHostMemory;
import dev.gangway.CudaStream;
import dev.gangway.FloatResidentArray;
import dev.gangway.KernelArgument;
import dev.gangway.ResidentArrayStatus;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Measures Gangway from Java. */
public final class Benchmark {
  private static final int BLOCK_FLOATS = 1 << 20;

  private final CudaContext context = new CudaContext();
  private final Path kernels;
  private int calls;

  private Benchmark(Path kernels) {
    this.kernels = kernels;
  }

  /** Takes the folder of the CUDA sources, then the works. */
  public static void main(String[] args) {
    var benchmark = new Benchmark(Path.of(args[0]));
    Arrays.stream(args).skip(1).forEach(name -> benchmark.run(new Work(name, "Java")));
  }

  private void run(Work work) {
    switch (work.kind()) {
      case "device" -> device(work, work.number(0) / Float.BYTES);
      case "array" -> array(work, work.number(0), work.number(1), work.number(2));
      case "pinned" -> pinned(work, work.number(0) / Float.BYTES);
      case "resident" -> resident(work, work.number(0) / Float.BYTES);
      case "index" -> index(work, work.number(0));
      case "create" -> create(work);
      case "launch" -> launch(work);
      case "graph" -> graph(work);
      default -> throw new IllegalArgumentException("there is no work of kind " + work.kind());
    }
  }

  private static void device(Work work, int count) {
    try (var remote = new CudaDeviceVariable<>(FLOAT32, count)) {
      work.roundTrip(count, remote::copyToDevice, remote::copyToHost);
    }
  }

  private static void array(Work work, int width, int height, int depth) {
    try (var remote = new CudaArray3D(ArrayFormat.FLOAT, width, height, depth, 1)) {
      work.roundTrip(
          width * height * depth, remote::copyFromHostToThis, remote::copyFromThisToHost);
    }
  }

  private static void pinned(Work work, int count) {
    float[] source = Work.randomFloats(count);
    try (var remote = CudaDeviceVariable.of(source);
        var host = new CudaPageLockedHostMemory<>(FLOAT32, count)) {
      work.measure("down", () -> remote.copyToHost(host, null));
      remote.fill(new float[1]);
      work.measure("up", () -> remote.copyToDevice(host, null));
      work.verify(Arrays.equals(source, remote.toArray()));
    }
  }

  private static void resident(Work work, int count) {
    float[] source = Work.randomFloats(count);
    var random = new SplittableRandom();
    try (var resident = new FloatResidentArray(count)) {
      resident.set(0, source);
      work.measure(
          "up",
          () -> {
            resident.setStatus(ResidentArrayStatus.DEVICE_NEEDS_REFRESH);
            resident.refreshDevice();
          });

      Runnable scatter =
          () -> {
            for (int index : random.ints(100, 0, count).toArray()) {
              source[index] = random.nextFloat();
              resident.set(index, source[index]);
            }
          };
      scatter.run();
      work.measure("scattered", resident::refreshDevice, scatter);
      resident.refreshDevice();

      resident.fill(0);
      work.measure(
          "down",
          () -> {
            resident.setStatus(ResidentArrayStatus.HOST_NEEDS_REFRESH);
            resident.refreshHost();
          });
      work.verify(Arrays.equals(source, resident.toArray()));
    }
  }

  private static void index(Work work, int count) {
    float[] plain = Work.randomFloats(count);
    try (var resident = new FloatResidentArray(count)) {
      resident.set(0, plain);
      new Work(work.name(), "float[]").measureLoop("read-modify-write", count, () -> update(plain));
      work.measureLoop("read-modify-write", count, () -> update(resident, count));
      work.measureLoop("scoped", count, () -> resident.edit(0, count, Benchmark::update));
      new Work(work.name(), "asBuffer")
          .measureLoop("scoped", count, () -> update(resident.asBuffer()));
      resident.set(0, plain);
      update(plain);
      update(resident, count);
      update(plain);
      resident.edit(0, count, Benchmark::update);
      work.verify(Arrays.equals(plain, resident.toArray()));
    }
  }

  private static void update(float[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = 3 - values[i];
    }
  }

  private static void update(FloatBuffer values) {
    for (int i = 0; i < values.limit(); i++) {
      values.put(i, 3 - values.get(i));
    }
  }

  private static void update(FloatResidentArray values, int count) {
    for (int i = 0; i < count; i++) {
      values.set(i, 3 - values.get(i));
    }
  }

  private void create(Work work) {
    Runnable wait = context::synchronize;
    work.measureCalls(
        "device", 20, () -> new CudaDeviceVariable<>(FLOAT32, BLOCK_FLOATS).close(), wait);
    work.measureCalls(
        "pinned", 20, () -> new CudaPageLockedHostMemory<>(FLOAT32, BLOCK_FLOATS).close(), wait);
    work.measureCalls(
        "array", 20, () -> new CudaArray3D(ArrayFormat.FLOAT, 128, 128, 128, 1).close(), wait);
    try (var tally = load("tally")) {
      Runnable cycle =
          () -> {
            try (var block = new CudaDeviceVariable<>(FLOAT32, BLOCK_FLOATS)) {
              tally.runAsync(null, KernelArgument.pointer(block.getDevicePointer()), 0, 3f, 2f);
            }
          };
      work.measureCalls("with a launch", 100, cycle, wait);
    }
  }

  private void launch(Work work) {
    try (var tally = load("tally");
        var total = CudaDeviceVariable.of(new float[1])) {
      calls = 0;
      Runnable call =
          () -> {
            tally.runAsync(null, total, 0, 3f, 2f);
            calls++;
          };
      work.measureCalls("queue", 100, call, context::synchronize);
      work.verify(total.toArray()[0] == calls);
    }
  }

  private void graph(Work work) {
    int count = 100;
    try (var nothing = load("nothing");
        var tally = load("tally");
        var total = CudaDeviceVariable.of(new float[1]);
        var stream = new CudaStream();
        var graph =
            stream.capture(
                () -> {
                  for (int i = 1; i < count; i++) {
                    nothing.runAsync(stream);
                  }
                  tally.runAsync(stream, total, 0, 3f, 2f);
                })) {
      calls = 0;
      Runnable replay =
          () -> {
            graph.launch(stream);
            stream.synchronize();
            calls++;
          };
      work.measureLoop("replay", count, replay);
      work.verify(total.toArray()[0] == calls);
    }
  }

  private CudaKernel load(String name) {
    try (var module = new CudaModule(kernels.resolve("kernels.cu"))) {
      return new CudaKernel(name, module);
    }
  }
}
