package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.MIB;
import static dev.gangway.tests.Fixtures.assertMentions;
import static dev.gangway.tests.Fixtures.collectUntil;
import static dev.gangway.tests.Fixtures.filled;
import static dev.gangway.tests.Fixtures.onThreads;
import static dev.gangway.tests.Fixtures.randomBytes;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gangway.ByteResidentArray;
import dev.gangway.CopyEndpoint;
import dev.gangway.CudaContext;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaDynArray;
import dev.gangway.CudaException;
import dev.gangway.CudaMemCpy3D;
import dev.gangway.DlpackLayout;
import dev.gangway.DlpackTensor;
import dev.gangway.ElementType;
import dev.gangway.FloatResidentArray;
import dev.gangway.GangwayObject;
import dev.gangway.IntResidentArray;
import dev.gangway.MemoryKind;
import dev.gangway.MemoryStats;
import dev.gangway.Status;
import java.lang.ref.Reference;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Reads the device's counters, so it runs in a JVM where no other test leaves garbage. */
@Tag("alone")
class LifetimeTest {
  private final CudaContext context = new CudaContext();

  @AfterEach
  void leavesNothing() {
    context.close();
    try (var after = new CudaContext()) {
      collectUntil(
          () ->
              Stream.of(MemoryKind.values())
                  .allMatch(kind -> after.getMemoryStats(kind).liveBytes() == 0));
    }
  }

  @Test
  void aStaleHandleCannotReachANewObject() {
    var first = CudaDeviceVariable.of(new int[] {1});
    first.close();
    first.close();
    try (var second = CudaDeviceVariable.of(new int[] {2})) {
      assertThrows(IllegalStateException.class, () -> first.copyToDevice(new int[] {3}));
      assertThrows(
          IllegalStateException.class,
          () -> CudaDeviceVariable.fromHandle(ElementType.INT32, first.getHandle()));
      assertEquals(2, second.toArray()[0]);
    }
  }

  @Test
  void memoryReturnsFromAnotherThreadAndFromTheCleaner() {
    var closed = new CudaDeviceVariable<>(ElementType.INT8, 64 * MIB);
    assertEquals(64 * MIB, live(MemoryKind.DEVICE));
    onThreads(1, thread -> closed.close());
    assertEquals(0, live(MemoryKind.DEVICE));

    new CudaDeviceVariable<>(ElementType.INT8, 64 * MIB);
    collectUntil(() -> live(MemoryKind.DEVICE) == 0);
    context.trim();
    assertEquals(0, context.getMemoryStats(MemoryKind.DEVICE).reservedBytes());
  }

  @Test
  void runningOutCollectsAndRetries() {
    long limit = context.getMemoryStats(MemoryKind.DEVICE).limit();
    context.setMemoryLimit(MemoryKind.DEVICE, 256 * MIB);
    List<GangwayObject> kept = new ArrayList<>();
    try {
      for (int i = 0; i < 1000; i++) {
        new CudaDeviceVariable<>(ElementType.INT8, 16 * MIB);
      }
      for (int i = 0; i < 16; i++) {
        kept.add(new CudaDeviceVariable<>(ElementType.INT8, 16 * MIB));
      }
      var failure =
          assertThrows(
              CudaException.class, () -> new CudaDeviceVariable<>(ElementType.INT8, 16 * MIB));
      assertEquals(Status.OUT_OF_MEMORY, failure.getStatus());
      assertMentions(failure.getMessage(), String.valueOf(16 * MIB), String.valueOf(256 * MIB));
    } finally {
      kept.forEach(GangwayObject::close);
      context.setMemoryLimit(MemoryKind.DEVICE, limit);
    }
  }

  @Test
  void forgottenGigabytesBringCollections() {
    long most = 0;
    for (int i = 0; i < 400; i++) {
      new CudaDeviceVariable<>(ElementType.INT8, 1024 * MIB);
      most = Math.max(most, live(MemoryKind.DEVICE));
    }
    assertTrue(most <= 4096 * MIB, most + " bytes were live");
  }

  @Test
  void aBufferWhosePointerWasReadIsSparedUntilTheLastContextCloses() {
    long pointer = CudaDeviceVariable.of(new int[] {5}).getDevicePointer();
    collectUntil(() -> context.getMemoryStats(MemoryKind.DEVICE).sparedBytes() == 4);
    int[] seen = new int[1];
    CudaMemCpy3D.inBytes(
            CopyEndpoint.devicePointer(pointer), CopyEndpoint.of(IntBuffer.wrap(seen)), 4, 1, 1)
        .run();
    assertEquals(5, seen[0]);
  }

  @Test
  void arraysAndTensorsAreFreedThoughTheirPointersWereRead() {
    new FloatResidentArray(1).getDevicePointer();
    var array = CudaDynArray.of(new int[1]);
    DlpackTensor.adopt(ElementType.INT32, array.exportDlpack(DlpackLayout.DEVICE, null), null)
        .getDevicePointer();
    array.begin().getAddress();
    array = null;
    collectUntil(() -> live(MemoryKind.DEVICE) + live(MemoryKind.PINNED) == 0);
  }

  @Test
  void aSliceOfAViewKeepsItsMemory() {
    FloatBuffer slice;
    try (var array = new FloatResidentArray(1000)) {
      array.fill(7);
      slice = array.asReadOnlyBuffer().slice(10, 10).duplicate();
    }
    new CudaDeviceVariable<>(ElementType.INT8, 1);
    collectUntil(() -> live(MemoryKind.DEVICE) == 0);
    try (var next = new FloatResidentArray(1000)) {
      next.fill(9);
      assertEquals(8000, live(MemoryKind.PINNED));
      assertEquals(FloatBuffer.wrap(filled(10, 7)), slice);
    }
    Reference.reachabilityFence(slice);
  }

  @Test
  void thePoolKeepsUpToItsCap() {
    long cap = context.getMemoryStats(MemoryKind.DEVICE).poolCap();
    new CudaDeviceVariable<>(ElementType.INT8, 16 * MIB).close();
    assertTrue(context.getMemoryStats(MemoryKind.DEVICE).pooledBytes() >= 16 * MIB);
    context.setPoolCap(MemoryKind.DEVICE, 0);
    new CudaDeviceVariable<>(ElementType.INT8, 16 * MIB).close();
    long pooled = context.getMemoryStats(MemoryKind.DEVICE).pooledBytes();
    context.setPoolCap(MemoryKind.DEVICE, cap);
    assertEquals(0, pooled);
  }

  @Test
  void uploadsAllocateNothing() {
    context.trim();
    MemoryStats before = context.getMemoryStats(MemoryKind.DEVICE);
    try (var variable = new CudaDeviceVariable<>(ElementType.FLOAT32, 1000)) {
      for (int i = 0; i < 100; i++) {
        variable.copyToDevice(filled(1000, i));
      }
    }
    context.trim();
    MemoryStats after = context.getMemoryStats(MemoryKind.DEVICE);
    assertEquals(1, after.driverAllocations() - before.driverAllocations());
    assertEquals(1, after.driverFrees() - before.driverFrees());
  }

  // Each object's last use is a call on it, which compiled code would otherwise outlive.
  @Test
  void noObjectIsCleanedDuringItsOwnCall() {
    var working = new AtomicInteger(2);
    onThreads(
        3,
        thread -> {
          if (thread == 0) {
            collectUntil(() -> working.get() == 0);
            return;
          }
          try {
            for (int i = 0; i < 2000; i++) {
              assertEquals(i, CudaDeviceVariable.of(new int[] {i}).toArray()[0]);
              var array = new IntResidentArray(1);
              array.set(0, i);
              assertEquals(i, array.get(0));
            }
          } finally {
            working.decrementAndGet();
          }
        });
  }

  @Test
  void closeRacesWithCopiesAndWithItself() {
    byte[] bytes = randomBytes(1 << 18);
    for (int round = 0; round < 50; round++) {
      var variable = CudaDeviceVariable.of(bytes);
      var resident = new ByteResidentArray(bytes.length);
      resident.set(0, bytes);
      onThreads(
          4,
          thread -> {
            if (thread >= 2) {
              variable.close();
              resident.close();
              return;
            }
            assertThrows(
                IllegalStateException.class,
                () -> {
                  while (true) {
                    assertArrayEquals(bytes, thread == 0 ? variable.toArray() : resident.toArray());
                  }
                });
          });
    }
  }

  private long live(MemoryKind kind) {
    return context.getMemoryStats(kind).liveBytes();
  }
}
