package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.assertMentions;
import static dev.gangway.tests.Fixtures.launch;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaDynArray;
import dev.gangway.CudaStream;
import dev.gangway.DlpackLayout;
import dev.gangway.DlpackTensor;
import dev.gangway.ElementType;
import dev.gangway.FloatZeroCopyResidentArray;
import org.junit.jupiter.api.Test;

class DlpackTest {
  private static final float[] DIGITS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

  @Test
  void aTensorWithAnOffsetOutlivesItsBufferAndExportsAgain() {
    long tensor;
    try (var digits = CudaDeviceVariable.of(DIGITS)) {
      tensor = digits.exportDlpack(DlpackLayout.DEVICE.withOffset(3).withShape(4), null);
    }
    try (var stream = new CudaStream();
        var first = DlpackTensor.adopt(ElementType.FLOAT32, tensor, null);
        var second =
            DlpackTensor.adopt(
                ElementType.FLOAT32, first.exportDlpack(DlpackLayout.DEVICE, stream), stream)) {
      assertArrayEquals(new float[] {3, 4, 5, 6}, second.toArray());
      launch("add_one", 1, second);
      assertEquals(4, first.toArray()[0]);
    }
  }

  @Test
  void shapeStridesAndReadOnlyCarryOver() {
    try (var array = new FloatZeroCopyResidentArray(10)) {
      array.set(0, DIGITS);
      var layout = DlpackLayout.CPU.withOffset(5).withShape(2, 2).withStrides(-5, 2).asReadOnly();
      try (var tensor =
          DlpackTensor.adopt(ElementType.FLOAT32, array.exportDlpack(layout, null), null)) {
        assertArrayEquals(new long[] {2, 2}, tensor.getShape());
        assertArrayEquals(new long[] {-5, 2}, tensor.getStrides());
        assertTrue(tensor.isReadOnly() && tensor.isOnHost() && !tensor.isContiguous());
        assertEquals(5, tensor.asByteBuffer().asFloatBuffer().get((int) tensor.getOffset()));
        assertTrue(tensor.asByteBuffer().isReadOnly());
      }
    }
  }

  @Test
  void aRefusedTensorStaysTheCallers() {
    try (var digits = CudaDeviceVariable.of(DIGITS)) {
      long tensor = digits.exportDlpack(DlpackLayout.DEVICE, null);
      assertMentions(
          assertThrows(
                  IllegalArgumentException.class,
                  () -> DlpackTensor.adopt(ElementType.INT32, tensor, null))
              .getMessage(),
          "float32");
      DlpackTensor.discard(tensor);
      assertThrows(
          IllegalArgumentException.class, () -> DlpackLayout.DEVICE.withShape(2, 2).withStrides(1));
      assertThrows(
          IndexOutOfBoundsException.class,
          () -> digits.exportDlpack(DlpackLayout.DEVICE.withShape(11), null));
    }
  }

  @Test
  void bfloat16PassesThroughTheUnversionedStruct() {
    short[] bits = {0x3f80, 0x4000};
    try (var values = CudaDynArray.of(ElementType.BFLOAT16, bits)) {
      long old = DlpackTensor.toUnversioned(values.exportDlpack(DlpackLayout.DEVICE, null));
      try (var tensor =
          DlpackTensor.adopt(ElementType.BFLOAT16, DlpackTensor.fromUnversioned(old), null)) {
        assertArrayEquals(bits, tensor.toArray());
        assertEquals("DlpackTensor[[2] of BFLOAT16]", tensor.toString());
      }
      long readOnly = values.exportDlpack(DlpackLayout.DEVICE.asReadOnly(), null);
      assertThrows(UnsupportedOperationException.class, () -> DlpackTensor.toUnversioned(readOnly));
      DlpackTensor.discard(readOnly);
    }
  }
}
