package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.assertMentions;
import static dev.gangway.tests.Fixtures.kernel;
import static dev.gangway.tests.Fixtures.volume;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gangway.CudaArray3D;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaPageLockedHostMemory;
import dev.gangway.CudaPitchedDeviceVariable;
import dev.gangway.CudaStream;
import dev.gangway.ElementType;
import dev.gangway.Ownership;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class BufferTest {
  @Test
  void wholeCopiesMoveTheShorterLength() {
    try (var variable = CudaDeviceVariable.of(new int[] {1, 2, 3});
        var other = CudaDeviceVariable.of(new int[] {8})) {
      variable.copyToDevice(new int[] {6, 7});
      variable.copyToDevice(other, null);
      int[] longer = {-1, -1, -1, -1};
      variable.copyToHost(longer);
      assertArrayEquals(new int[] {8, 7, 3, -1}, longer);
      assertEquals(ElementType.INT32, variable.getElementType());
      assertEquals(12, variable.getSizeInBytes());
    }
  }

  @Test
  void partialCopiesAreChecked() {
    try (var variable = new CudaDeviceVariable<>(ElementType.FLOAT64, 4)) {
      variable.fill(new double[] {0.5});
      variable.copyToDevice(DoubleBuffer.wrap(new double[] {9, 1, 2, 9}, 1, 2), 2, null);
      double[] middle = new double[2];
      variable.copyToHost(DoubleBuffer.wrap(middle), 1, null);
      assertArrayEquals(new double[] {0.5, 1}, middle);
      assertThrows(
          RuntimeException.class, () -> variable.copyToDevice(DoubleBuffer.allocate(2), 3, null));
      assertThrows(
          IndexOutOfBoundsException.class,
          () -> variable.copyToDevice(DoubleBuffer.allocate(1), -1, null));
      assertThrows(
          IndexOutOfBoundsException.class,
          () -> variable.copyToDevice(DoubleBuffer.allocate(1), 1L << 61, null));
      assertArrayEquals(new double[] {0.5, 0.5, 1, 2}, variable.toArray());
    }
  }

  @Test
  void emptyBuffersWork() {
    try (var empty = CudaDeviceVariable.of(new long[0]);
        var pinned = new CudaPageLockedHostMemory<>(ElementType.INT8, 0)) {
      assertEquals(0, empty.toArray().length);
      assertEquals(0, empty.getDevicePointer());
      assertEquals(0, pinned.asByteBuffer().capacity());
    }
  }

  @Test
  void badSizesAndTypesAreRefused() {
    assertMentions(
        assertThrows(
                IllegalArgumentException.class,
                () -> new CudaDeviceVariable<>(ElementType.INT8, -1))
            .getMessage(),
        "-1");
    assertMentions(
        assertThrows(
                RuntimeException.class,
                () -> new CudaDeviceVariable<>(ElementType.FLOAT64, 1L << 62))
            .getMessage(),
        "overflow");
    assertMentions(
        assertThrows(IllegalArgumentException.class, () -> CudaDeviceVariable.of(new Float[1]))
            .getMessage(),
        "Float[]");
  }

  @Test
  void aWrappedPointerSharesTheAllocation() {
    var whole = CudaDeviceVariable.of(new short[] {1, 2, 3, 4});
    try (var tail =
        CudaDeviceVariable.wrap(
            ElementType.INT16, whole.getDevicePointer() + 4, Long.MAX_VALUE, Ownership.BORROW)) {
      whole.close();
      assertArrayEquals(new short[] {3, 4}, tail.toArray());
    }
  }

  @Test
  void pinnedMemoryCopiesOnAStream() {
    try (var pinned = new CudaPageLockedHostMemory<>(ElementType.FLOAT32, 3);
        var stream = new CudaStream();
        var variable = new CudaDeviceVariable<>(ElementType.FLOAT32, 3);
        var addOne = kernel("add_one", 3)) {
      pinned.asByteBuffer().asFloatBuffer().put(new float[] {1, 2, 3});
      variable.copyToDevice(pinned, stream);
      addOne.runAsync(stream, variable);
      variable.copyToHost(pinned, stream);
      assertEquals(FloatBuffer.wrap(new float[] {3, 4}), pinned.asByteBuffer(1, 2).asFloatBuffer());
      assertThrows(IndexOutOfBoundsException.class, () -> pinned.asByteBuffer(2, 2));
    }
  }

  @Test
  void pitchedRowsHideTheirPadding() {
    try (var rows = new CudaPitchedDeviceVariable<>(ElementType.FLOAT32, 5, 6)) {
      rows.copyToDevice(volume());
      float[] back = new float[30];
      rows.copyToHost(back);
      assertArrayEquals(volume(), back);
      assertEquals(List.of(5L, 6L, 30L), List.of(rows.getWidth(), rows.getHeight(), rows.size()));
      assertThrows(IndexOutOfBoundsException.class, () -> rows.copyToDevice(new float[29]));
    }
  }

  @Test
  void aHandleIsCheckedAndShared() {
    try (var variable = CudaDeviceVariable.of(new byte[] {1, 0, 2, 0, 3, 0})) {
      long handle = variable.getHandle();
      try (var shorts = CudaDeviceVariable.fromHandle(ElementType.INT16, handle)) {
        assertArrayEquals(new short[] {1, 2, 3}, shorts.toArray());
      }
      assertThrows(
          IllegalArgumentException.class,
          () -> CudaDeviceVariable.fromHandle(ElementType.INT32, handle));
      assertThrows(
          IllegalArgumentException.class,
          () -> CudaPageLockedHostMemory.fromHandle(ElementType.INT8, handle));
      assertThrows(
          IllegalArgumentException.class,
          () -> CudaPitchedDeviceVariable.fromHandle(ElementType.INT8, handle));
      assertThrows(IllegalArgumentException.class, () -> CudaArray3D.fromHandle(handle));
      assertEquals(6, variable.toArray().length);
    }
  }

  @Test
  void sizesPassThirtyTwoBits() {
    try (var large = new CudaDeviceVariable<>(ElementType.FLOAT32, 600_000_000)) {
      assertEquals(2_400_000_000L, large.getSizeInBytes());
      float[] last = new float[1];
      large.copyToDevice(FloatBuffer.wrap(new float[] {7}), 599_999_999, null);
      large.copyToHost(FloatBuffer.wrap(last), 599_999_999, null);
      assertEquals(7, last[0]);
    }
  }
}
