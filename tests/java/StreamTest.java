package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.collectUntil;
import static dev.gangway.tests.Fixtures.filled;
import static dev.gangway.tests.Fixtures.kernel;
import static dev.gangway.tests.Fixtures.launch;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaEvent;
import dev.gangway.CudaPageLockedHostMemory;
import dev.gangway.CudaStream;
import dev.gangway.ElementType;
import dev.gangway.EventFlag;
import dev.gangway.Ownership;
import dev.gangway.StreamFlag;
import java.lang.ref.WeakReference;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class StreamTest {
  // A GPU may wait for every stream when it first loads a kernel or pins staging memory.
  @BeforeAll
  static void warmUp() {
    try (var values = CudaDeviceVariable.of(new float[1 << 22]);
        var stream = new CudaStream()) {
      launch("copy", 1, values, values);
      values.copyToDevice(FloatBuffer.wrap(values.toArray()), 0, stream);
      stream.synchronize();
    }
  }

  @Test
  void futuresCompleteAfterTheWork() {
    try (var gate = new Gate()) {
      List<CompletableFuture<Void>> futures =
          Stream.generate(gate.stream::whenDone).limit(100).toList();
      futures.get(0).cancel(true);
      assertFalse(gate.stream.query() || futures.get(1).isDone());
      gate.open();
      futures.get(99).join();
      assertTrue(gate.stream.query());
    }
  }

  @Test
  void eventsOrderStreams() {
    try (var start = new CudaEvent();
        var end = new CudaEvent(EventFlag.BLOCKING);
        var follower = new CudaStream(0, StreamFlag.NON_BLOCKING);
        var gate = new Gate()) {
      start.record(gate.stream);
      follower.waitEvent(start);
      end.record(follower);
      assertFalse(end.query());
      gate.open();
      end.synchronize();
      assertTrue(start.query() && CudaEvent.elapsedTime(start, end) >= 0);
    }
  }

  @Test
  void rawValuesAndHandlesLeadBackToTheSameObject() {
    try (var stream = new CudaStream(StreamFlag.NON_BLOCKING);
        var wrapped = CudaStream.wrap(stream.getStream(), Ownership.BORROW);
        var shared = CudaStream.fromHandle(wrapped.getHandle());
        var event = new CudaEvent();
        var wrappedEvent = CudaEvent.wrap(event.getEvent(), Ownership.BORROW);
        var sharedEvent = CudaEvent.fromHandle(wrappedEvent.getHandle())) {
      assertEquals(Set.of(StreamFlag.NON_BLOCKING), shared.getFlags());
      assertEquals(0, shared.getPriority());
      assertEquals(event.getEvent(), sharedEvent.getEvent());
    }
  }

  @Test
  void anUploadIsReadBeforeItReturns() {
    try (var variable = new CudaDeviceVariable<>(ElementType.FLOAT32, 1000)) {
      try (var gate = new Gate()) {
        float[] source = filled(1000, 7);
        variable.copyToDevice(FloatBuffer.wrap(source), 0, gate.stream);
        Arrays.fill(source, 9);
        System.gc();
      }
      assertArrayEquals(filled(1000, 7), variable.toArray());
    }
  }

  @Test
  void queuedWorkKeepsWhatWasClosed() {
    var pinned = new CudaPageLockedHostMemory<>(ElementType.FLOAT32, 1000);
    pinned.fill(new float[] {7});
    var middle = new CudaDeviceVariable<>(ElementType.FLOAT32, 1000);
    try (var result = new CudaDeviceVariable<>(ElementType.FLOAT32, 1000);
        var copy = kernel("copy", 1000);
        var gate = new Gate()) {
      middle.copyToDevice(pinned, gate.stream);
      copy.runAsync(gate.stream, middle, result);
      pinned.close();
      middle.close();
      try (var next = new CudaPageLockedHostMemory<>(ElementType.FLOAT32, 1000)) {
        next.asByteBuffer().asFloatBuffer().put(filled(1000, 9));
        gate.open();
        assertArrayEquals(filled(1000, 7), result.toArray());
      }
    }
  }

  // If the waiting copy held its array, no collection could run, and the gate would time out.
  @Test
  void collectionsRunWhileACopyWaitsForAStalledStream() {
    float[] sevens = filled(1 << 22, 7);
    float[] back = new float[sevens.length];
    try (var variable = CudaDeviceVariable.of(sevens);
        var other = CudaDeviceVariable.of(back);
        var gate = new Gate()) {
      var download =
          CompletableFuture.runAsync(
              () -> variable.copyToHost(FloatBuffer.wrap(back), 0, gate.stream),
              task -> new Thread(task).start());
      for (int i = 0; i < 10; i++) {
        var garbage = new WeakReference<>(new Object());
        collectUntil(() -> garbage.refersTo(null));
        other.copyToDevice(sevens);
      }
      assertFalse(download.isDone());
      gate.open();
      download.join();
      assertArrayEquals(sevens, back);
      assertArrayEquals(sevens, other.toArray());
    }
  }

  @Test
  void manyPendingFuturesTakeNoThreadEach() {
    List<CudaStream> streams =
        Stream.generate(() -> new CudaStream(StreamFlag.NON_BLOCKING)).limit(50).toList();
    List<CompletableFuture<Void>> futures = new ArrayList<>();
    try (var gate = new Gate();
        var stalled = new CudaEvent()) {
      stalled.record(gate.stream);
      streams.forEach(stream -> stream.waitEvent(stalled));
      int threadsBefore = Thread.activeCount();
      for (int i = 0; i < 1500; i++) {
        futures.add(streams.get(i % streams.size()).whenDone());
        if (i % 3 == 0) {
          futures.get(i).cancel(true);
        }
      }
      assertTrue(Thread.activeCount() <= threadsBefore + 1);
      futures.removeIf(CompletableFuture::isCancelled);
      assertEquals(1000, futures.stream().filter(future -> !future.isDone()).count());
    } finally {
      streams.forEach(CudaStream::close);
    }
    futures.forEach(CompletableFuture::join);
  }

  @Test
  void aDependentStageMayWaitForALaterFuture() throws Exception {
    try (var gate = new Gate()) {
      var chained =
          gate.stream
              .whenDone()
              .thenApply(
                  done -> {
                    gate.stream.whenDone().join();
                    return Thread.currentThread().getName();
                  });
      gate.open();
      assertEquals("Gangway stream waiter", chained.get(30, TimeUnit.SECONDS));
    }
  }

  @Test
  void aViewOfPinnedMemoryIsDoneWithWhenACopyReturns() {
    try (var pinned = new CudaPageLockedHostMemory<>(ElementType.FLOAT32, 1);
        var variable = CudaDeviceVariable.of(new float[1])) {
      FloatBuffer view = pinned.asByteBuffer().asFloatBuffer();
      try (var gate = new Gate()) {
        openSoon(gate);
        variable.copyToDevice(view.put(0, 7), 0, gate.stream);
        view.put(0, 0);
      }
      assertEquals(7, variable.toArray()[0]);

      try (var gate = new Gate()) {
        openSoon(gate);
        variable.copyToHost(view, 0, gate.stream);
        assertEquals(7, view.get(0));
      }
    }
  }

  @Test
  void aFlagThatAKernelPollsCanBeSetThroughANewView() {
    try (var flag = new CudaPageLockedHostMemory<>(ElementType.INT32, 1);
        var stream = new CudaStream(StreamFlag.NON_BLOCKING);
        var stall = kernel("stall", 1)) {
      flag.asByteBuffer().putInt(0, 0);
      assertTrue(flag.getHostWaits());
      flag.setHostWaits(false);
      stall.runAsync(stream, flag);
      assertFalse(stream.query() || flag.getHostWaits());
      flag.asByteBuffer().putInt(0, 1);
      stream.synchronize();
    }
  }

  // For a call that may wait for the stream. One that wrongly returns early finds the gate still
  // shut.
  private static void openSoon(Gate gate) {
    CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(gate::open);
  }
}
