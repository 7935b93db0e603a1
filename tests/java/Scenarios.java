package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.MIB;
import static dev.gangway.tests.Fixtures.collectUntil;
import static dev.gangway.tests.Fixtures.kernel;
import static dev.gangway.tests.Fixtures.volume;
import static dev.gangway.tests.Fixtures.volumeArray;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.gangway.AddressMode;
import dev.gangway.ByteResidentArray;
import dev.gangway.CudaContext;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaDynArray;
import dev.gangway.CudaEvent;
import dev.gangway.CudaException;
import dev.gangway.CudaStream;
import dev.gangway.CudaSurfObject;
import dev.gangway.CudaTexObject;
import dev.gangway.CudaTextureDescriptor;
import dev.gangway.ElementType;
import dev.gangway.FilterMode;
import dev.gangway.FloatResidentArray;
import dev.gangway.Gangway;
import dev.gangway.GangwayObject;
import dev.gangway.KernelArgument;
import dev.gangway.MemoryKind;
import dev.gangway.Status;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.function.Executable;

/**
 * What {@link ProcessTest} runs in a process of its own. A failed assertion ends it with a non-zero
 * code.
 */
final class Scenarios {
  private static final List<Object> KEPT = new ArrayList<>();

  private Scenarios() {}

  public static void main(String[] args) {
    switch (args[0]) {
      case "return" -> leaveWorkQueued();
      case "exit" -> {
        leaveWorkQueued();
        System.exit(0);
      }
      case "trap" -> loseTheDevice();
      case "two-devices" -> useTwoDevices();
      case "no-such-device" -> askTwiceForNoSuchDevice();
      case "big-endian" -> passBigEndianStructs();
      case "busy-collector" -> allocateWhileAnotherThreadCopies();
      case "forgotten-views" -> forgetViewsOfClosedArrays();
      case "pending-futures" -> leaveFuturesPending();
      default -> fail(args[0]);
    }
  }

  private static void leaveWorkQueued() {
    Gangway.setLogHandler((level, line) -> System.out.println(line));
    var array = keep(volumeArray(), "left-array");
    var variable = keep(CudaDeviceVariable.of(volume()), "left-variable \uD83D\uDE00");
    var stream = keep(new CudaStream(), "left-stream");
    keep(new CudaSurfObject(array), "left-surface");
    keep(
        new CudaTexObject(array, new CudaTextureDescriptor(AddressMode.CLAMP, FilterMode.POINT)),
        "left-texture");
    keep(new CudaEvent(), "left-event");
    keep(kernel("add_one", 1), "left-kernel")
        .runAsync(stream, keep(new FloatResidentArray(1), "left-resident"));
    array.copyFromDeviceToThis(variable, stream);
    stream.whenDone();
  }

  private static <T extends GangwayObject> T keep(T object, String label) {
    object.setLabel(label);
    KEPT.add(object);
    return object;
  }

  private static void loseTheDevice() {
    try (var context = new CudaContext();
        var stream = new CudaStream();
        var variable = CudaDeviceVariable.of(new int[1]);
        var resident = new FloatResidentArray(1);
        var addOne = kernel("add_one", 1);
        var trap = kernel("fault", 1)) {
      addOne.run(resident);
      trap.runAsync(stream);
      var failure = assertThrows(CompletionException.class, () -> stream.whenDone().join());
      assertEquals(
          Status.DEVICE_LOST,
          assertInstanceOf(CudaException.class, failure.getCause()).getStatus());
      for (Executable use :
          List.<Executable>of(
              context::synchronize,
              variable::toArray,
              () -> resident.get(0),
              () -> new CudaDeviceVariable<>(ElementType.INT8, 1))) {
        assertEquals(Status.DEVICE_LOST, assertThrows(CudaException.class, use).getStatus());
      }
    }
  }

  private static void useTwoDevices() {
    try (var second = new CudaContext(1);
        var first = new CudaContext(0);
        var array = CudaDynArray.of(new int[] {1, 2})) {
      second.pushContext();
      assertEquals(1, CudaContext.getCurrentDeviceId());
      new CudaDeviceVariable<>(ElementType.INT8, MIB);
      second.popContext();
      assertEquals(first.getDeviceId(), CudaContext.getCurrentDeviceId());
      assertEquals(MIB, second.getMemoryStats(MemoryKind.DEVICE).peakBytes());
      collectUntil(() -> second.getMemoryStats(MemoryKind.DEVICE).liveBytes() == 0);

      try (var moved = array.copyToDevice(1);
          var copy = moved.copy()) {
        assertEquals(1, copy.getDeviceId());
        assertArrayEquals(new int[] {1, 2}, copy.toArray());
      }

      assertTrue(first.canAccessPeer(1));
      first.enablePeerAccess(1);
      assertThrows(CudaException.class, () -> first.enablePeerAccess(1));
      first.disablePeerAccess(1);
    }
  }

  private static void askTwiceForNoSuchDevice() {
    var first = assertThrows(CudaException.class, () -> new FloatResidentArray(1));
    assertEquals(
        first.getMessage(),
        assertThrows(CudaException.class, () -> new FloatResidentArray(1)).getMessage());
  }

  private static void passBigEndianStructs() {
    List<String> log = new ArrayList<>();
    Gangway.setLogHandler((level, line) -> log.add(level + " " + line));
    KernelArgument.struct(Fixtures.direct(4));
    assertEquals(List.of(), log);
    KernelArgument.struct(ByteBuffer.allocate(4).putInt(0, 1));
    KernelArgument.struct(ByteBuffer.allocate(4).putInt(0, 1));
    assertEquals(1, log.size());
    Fixtures.assertMentions(log.get(0), "WARNING", "big-endian", "structOf");
  }

  // Each allocation needs a full collection, which the JVM skips or puts off while an array is
  // held.
  private static void allocateWhileAnotherThreadCopies() {
    float[] values = new float[1 << 22];
    var allocating = new AtomicBoolean(true);
    try (var context = new CudaContext();
        var target = CudaDeviceVariable.of(values)) {
      for (int i = 0; i < 50; i++) {
        KEPT.add(new CudaDeviceVariable<>(ElementType.INT8, MIB));
      }
      System.gc(); // Moves them to the old generation.
      context.setMemoryLimit(MemoryKind.DEVICE, target.getSizeInBytes() + KEPT.size() * MIB);
      Fixtures.onThreads(
          3,
          thread -> {
            while (thread > 0 && allocating.get()) {
              target.copyToDevice(values);
            }
            try {
              for (int i = 0; thread == 0 && i < KEPT.size(); i++) {
                KEPT.set(i, null);
                KEPT.set(i, new CudaDeviceVariable<>(ElementType.INT8, MIB));
              }
            } finally {
              allocating.set(false);
            }
          });
    }
  }

  private static void forgetViewsOfClosedArrays() {
    for (int i = 0; i < 100; i++) {
      try (var array = ByteResidentArray.uninitialized(32 * MIB)) {
        array.asBuffer().put(0, (byte) 1);
      }
    }
    try (var context = new CudaContext()) {
      long peak = context.getMemoryStats(MemoryKind.PINNED).peakBytes();
      assertTrue(peak <= 512 * MIB, peak + " bytes were live");
    }
  }

  // Futures are still pending, and others completing, as the JVM exits.
  private static void leaveFuturesPending() {
    try (var stream = new CudaStream();
        var variable = new CudaDeviceVariable<>(ElementType.INT8, 16 * MIB)) {
      for (int i = 0; i < 100; i++) {
        variable.fill(new byte[] {1}, stream);
        stream.whenDone().thenRun(Thread::yield);
      }
    }
  }
}
