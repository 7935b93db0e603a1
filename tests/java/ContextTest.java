package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.filled;
import static dev.gangway.tests.Fixtures.onThreads;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gangway.CudaContext;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaException;
import dev.gangway.CudaPitchedDeviceVariable;
import dev.gangway.DeviceAttribute;
import dev.gangway.ElementType;
import dev.gangway.FloatResidentArray;
import dev.gangway.Gangway;
import dev.gangway.Setting;
import org.junit.jupiter.api.Test;

class ContextTest {
  @Test
  void describesItsDevice() {
    var context = new CudaContext();
    try (context;
        var same = CudaContext.fromHandle(context.getHandle())) {
      assertEquals(CudaContext.getCurrentDeviceId(), same.getDeviceId());
      assertFalse(context.getDeviceName().isEmpty());
      assertEquals(32, context.getAttribute(DeviceAttribute.WARP_SIZE));
      assertTrue(context.getDriverVersion() >= 12000 && context.getCompilerVersion() > 0);
      assertTrue(context.getFreeDeviceMemorySize() <= context.getTotalDeviceMemorySize());
    }
    assertThrows(IllegalStateException.class, context::synchronize);
    assertThrows(CudaException.class, () -> new CudaContext(CudaContext.getDeviceCount()));
  }

  @Test
  void newThreadsNeedNoSetUp() {
    onThreads(
        8,
        thread -> {
          try (var variable = new CudaDeviceVariable<>(ElementType.FLOAT32, 100_000)) {
            variable.fill(new float[] {thread});
            assertArrayEquals(filled(100_000, thread), variable.toArray());
          }
        });
  }

  @Test
  void settingsAreChecked() {
    long before = Gangway.getSetting(Setting.COPY_THREADS);
    Gangway.setSetting(Setting.COPY_THREADS, 3);
    assertThrows(RuntimeException.class, () -> Gangway.setSetting(Setting.COPY_THREADS, 1000));
    assertEquals(3, Gangway.getSetting(Setting.COPY_THREADS));
    Gangway.setSetting(Setting.COPY_THREADS, before);
  }

  @Test
  void objectsShowTheirShapes() {
    var rows = new CudaPitchedDeviceVariable<>(ElementType.INT16, 5, 3);
    try (rows;
        var array = Fixtures.volumeArray();
        var resident = new FloatResidentArray(4);
        var kernel = Fixtures.kernel("scale", 8)) {
      assertEquals("CudaArray3D[5 x 3 x 2 of 1 x FLOAT]", array.toString());
      assertEquals("FloatResidentArray[4 of FLOAT32]", resident.toString());
      Fixtures.assertMentions(kernel.toString(), "scale", "x=8");
    }
    assertEquals("CudaPitchedDeviceVariable[5 x 3 of INT16] (closed)", rows.toString());
  }

  @Test
  void memoryWhosePointerWasReadIsReusableWithoutTheContextFence() {
    assertEquals(1, Gangway.getSetting(Setting.CONTEXT_FENCE));
    Gangway.setSetting(Setting.CONTEXT_FENCE, 0);
    try {
      for (int i = 0; i < 3; i++) {
        try (var variable = CudaDeviceVariable.of(new float[] {i})) {
          Fixtures.launch("add_one", 1, variable.getDevicePointer());
          assertEquals(i + 1, variable.toArray()[0]);
        }
      }
    } finally {
      Gangway.setSetting(Setting.CONTEXT_FENCE, 1);
    }
  }
}
