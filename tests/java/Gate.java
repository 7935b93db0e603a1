package dev.gangway.tests;

import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.gangway.CudaPageLockedHostMemory;
import dev.gangway.CudaStream;
import dev.gangway.ElementType;
import dev.gangway.StreamFlag;
import java.nio.IntBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Holds a stream in a kernel until it is opened. */
final class Gate implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 30;

  final CudaStream stream = new CudaStream(StreamFlag.NON_BLOCKING);
  private final IntBuffer word;
  private volatile boolean timedOut;

  Gate() {
    try (var memory = new CudaPageLockedHostMemory<>(ElementType.INT32, 1);
        var stall = Fixtures.kernel("stall", 1)) {
      word = memory.asByteBuffer().asIntBuffer().put(0, 0);
      stall.runAsync(stream, memory);
    }
    // Turns a deadlock into a failure.
    CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .execute(
            () -> {
              timedOut = true;
              word.put(0, 1);
            });
  }

  void open() {
    word.put(0, 1);
    assertFalse(timedOut, "Something waited for the stalled stream");
  }

  @Override
  public void close() {
    try (stream) {
      open();
      stream.synchronize();
    }
  }
}
