package dev.gangway.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gangway.ArrayFormat;
import dev.gangway.CudaArray3D;
import dev.gangway.CudaKernel;
import dev.gangway.CudaModule;
import dev.gangway.Dim3;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** What the tests share. */
final class Fixtures {
  static final long MIB = 1 << 20;

  private static CudaModule module;

  private Fixtures() {}

  /** A path that Meson passes in the environment. */
  static Path path(String variable) {
    return Path.of(Objects.requireNonNull(System.getenv(variable), variable));
  }

  /** A kernel of kernels.cu, set to one block. */
  static synchronized CudaKernel kernel(String name, Dim3 block) {
    if (module == null) {
      module = new CudaModule(path("GANGWAY_TEST_KERNELS"));
    }
    var kernel = new CudaKernel(name, module);
    kernel.setBlockDimensions(block);
    return kernel;
  }

  static CudaKernel kernel(String name, int threads) {
    return kernel(name, new Dim3(threads));
  }

  static void launch(String name, int threads, Object... arguments) {
    try (var kernel = kernel(name, threads)) {
      kernel.run(arguments);
    }
  }

  /** A 5x3x2 volume that holds x + 10y + 100z. */
  static float[] volume() {
    float[] cells = new float[30];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = i % 5 + 10 * (i / 5 % 3) + 100 * (i / 15);
    }
    return cells;
  }

  static CudaArray3D volumeArray() {
    var array = new CudaArray3D(ArrayFormat.FLOAT, 5, 3, 2, 1);
    array.copyFromHostToThis(volume());
    return array;
  }

  static float[] filled(int length, float value) {
    float[] values = new float[length];
    Arrays.fill(values, value);
    return values;
  }

  static byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  static ByteBuffer direct(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }

  /** Collects until the condition holds, for 20 seconds at most. */
  static void collectUntil(BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
    while (!condition.getAsBoolean() && System.nanoTime() < deadline) {
      System.gc();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }
    assertTrue(condition.getAsBoolean());
  }

  /** Runs the work on that many new threads, which start together, and rethrows a failure. */
  static void onThreads(int count, IntConsumer work) {
    var start = new Phaser(count);
    CompletableFuture.allOf(
            IntStream.range(0, count)
                .mapToObj(
                    i ->
                        CompletableFuture.runAsync(
                            () -> {
                              start.arriveAndAwaitAdvance();
                              work.accept(i);
                            },
                            task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }

  static void assertMentions(String text, String... parts) {
    for (String part : parts) {
      assertTrue(text.contains(part), () -> "'" + part + "' is not in: " + text);
    }
  }
}
