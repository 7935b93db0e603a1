package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.assertMentions;
import static dev.gangway.tests.Fixtures.direct;
import static dev.gangway.tests.Fixtures.filled;
import static dev.gangway.tests.Fixtures.randomBytes;
import static dev.gangway.tests.Fixtures.volume;
import static dev.gangway.tests.Fixtures.volumeArray;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gangway.ArrayFlag;
import dev.gangway.ArrayFormat;
import dev.gangway.CopyEndpoint;
import dev.gangway.CudaArray;
import dev.gangway.CudaArray1D;
import dev.gangway.CudaArray2D;
import dev.gangway.CudaArray3D;
import dev.gangway.CudaArrayDescriptor;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaException;
import dev.gangway.CudaMemCpy3D;
import dev.gangway.CudaPageLockedHostMemory;
import dev.gangway.CudaPitchedDeviceVariable;
import dev.gangway.CudaStream;
import dev.gangway.ElementType;
import dev.gangway.Ownership;
import java.nio.FloatBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArrayTest {
  private static final int INVALID_VALUE = 1;

  @Test
  void describesItself() {
    try (var array = new CudaArray3D(ArrayFormat.HALF, 5, 3, 2, 4, ArrayFlag.SURFACE)) {
      assertEquals(
          new CudaArrayDescriptor(ArrayFormat.HALF, 5, 3, 2, 4, Set.of(ArrayFlag.SURFACE)),
          array.getDescriptor());
      assertEquals(
          List.of(5L, 3L, 2L), List.of(array.getWidth(), array.getHeight(), array.getDepth()));
      assertEquals(40, array.getWidthInBytes());
      assertEquals(240, array.getSizeInBytes());
      assertTrue(array.isOwner());
    }
  }

  @ParameterizedTest
  @EnumSource(ArrayFormat.class)
  void everyFormatRoundTripsInEveryRank(ArrayFormat format) {
    for (int channels : new int[] {1, 2, 4}) {
      for (CudaArray array :
          List.of(
              new CudaArray1D(format, 7, channels),
              new CudaArray2D(format, 7, 3, channels),
              new CudaArray3D(format, 7, 3, 2, channels),
              new CudaArray3D(format, 7, 3, 2, channels, ArrayFlag.LAYERED),
              new CudaArray3D(format, 4, 4, 6, channels, ArrayFlag.CUBEMAP))) {
        try (array) {
          byte[] sent = randomBytes((int) array.getSizeInBytes());
          byte[] back = new byte[sent.length];
          array.copyFromHostToThis(sent);
          array.copyFromThisToHost(back);
          assertArrayEquals(sent, back);
        }
      }
    }
  }

  @Test
  void takesEveryPrimitiveArray() {
    try (var array = new CudaArray1D(ArrayFormat.UINT32, 1, 2)) {
      short[] shorts = new short[4];
      array.copyFromHostToThis(new int[] {0x20001, 0x40003});
      array.copyFromThisToHost(shorts);
      assertArrayEquals(new short[] {1, 2, 3, 4}, shorts);

      long[] longs = new long[1];
      array.copyFromHostToThis(new double[] {1.5});
      array.copyFromThisToHost(longs);
      assertEquals(1.5, Double.longBitsToDouble(longs[0]));
    }
  }

  @Test
  void copiesThroughHostPointers() {
    try (var array = volumeArray();
        var other = new CudaArray3D(ArrayFormat.FLOAT, 5, 3, 2, 1);
        var pinned = new CudaPageLockedHostMemory<>(ElementType.FLOAT32, 30)) {
      array.copyFromThisToHost(pinned.getHostPointer(), Float.BYTES);
      other.copyFromHostToThis(pinned.getHostPointer(), Float.BYTES);
      assertArrayEquals(volume(), cells(other));
      var refused =
          assertThrows(
              RuntimeException.class, () -> other.copyFromHostToThis(pinned.getHostPointer(), 2));
      assertMentions(refused.getMessage(), "2", "4");
    }
  }

  @Test
  void copiesThroughDeviceMemory() {
    try (var array = volumeArray();
        var other = new CudaArray3D(ArrayFormat.FLOAT, 5, 3, 2, 1);
        var flat = new CudaDeviceVariable<>(ElementType.FLOAT32, 30);
        var pitched = new CudaPitchedDeviceVariable<>(ElementType.FLOAT32, 5, 6);
        var stream = new CudaStream()) {
      array.copyFromThisToDevice(flat.getDevicePointer(), Float.BYTES);
      other.copyFromDeviceToThis(flat.getDevicePointer(), Float.BYTES);
      assertArrayEquals(volume(), cells(other));

      other.fill(new float[] {0});
      array.copyFromThisToDevice(pitched.getDevicePointer(), Float.BYTES, pitched.getPitch());
      assertArrayEquals(volume(), pitched.toArray());
      other.copyFromDeviceToThis(pitched.getDevicePointer(), Float.BYTES, pitched.getPitch());
      assertArrayEquals(volume(), cells(other));

      other.fill(FloatBuffer.allocate(1), stream);
      pitched.fill(new float[] {0}, stream);
      array.copyFromThisToDevice(pitched, stream);
      other.copyFromDeviceToThis(pitched, stream);
      assertArrayEquals(volume(), cells(other));
    }
  }

  @Test
  void copiesBetweenArraysByTheArgumentsExtent() {
    try (var array = volumeArray();
        var corner = new CudaArray3D(ArrayFormat.FLOAT, 2, 2, 1, 1)) {
      array.copyFromThisToArray(corner);
      assertArrayEquals(new float[] {0, 1, 10, 11}, cells(corner));
      corner.fill(new float[] {-1});
      array.copyFromArrayToThis(corner);
      assertArrayEquals(new float[] {-1, -1, 2, 3, 4, -1, -1, 12}, Arrays.copyOf(cells(array), 8));
      assertEquals(
          INVALID_VALUE,
          assertThrows(CudaException.class, () -> corner.copyFromArrayToThis(array))
              .getCudaError());
    }
  }

  @Test
  void copiesABoxAndLeavesPaddingAlone() {
    try (var array = volumeArray()) {
      float[] box = new float[4];
      array.copyData(
          CudaMemCpy3D.inTexels(
              CopyEndpoint.of(array).at(1, 1, 1), CopyEndpoint.of(FloatBuffer.wrap(box)), 2, 2, 1));
      assertArrayEquals(new float[] {111, 112, 121, 122}, box);

      float[] padded = filled(3 * 3 * 2, -1);
      CudaMemCpy3D.inBytes(
              CopyEndpoint.cuArray(array.getCuArray()).at(4, 1, 0),
              CopyEndpoint.of(FloatBuffer.wrap(padded)).pitched(12, 3),
              8,
              2,
              2)
          .run();
      assertArrayEquals(
          new float[] {11, 12, -1, 21, 22, -1, -1, -1, -1, 111, 112, -1, 121, 122, -1, -1, -1, -1},
          padded);
    }
  }

  @Test
  void anNioBufferIsItsRemainingElements() {
    try (var array = volumeArray()) {
      for (FloatBuffer whole : List.of(FloatBuffer.allocate(40), direct(160).asFloatBuffer())) {
        FloatBuffer part = whole.slice(3, 36).position(2);
        array.copyFromThisToHost(part, null);
        assertEquals(FloatBuffer.wrap(volume()), whole.slice(5, 30));
        assertEquals(2, part.position());
        assertThrows(
            IndexOutOfBoundsException.class, () -> array.copyFromHostToThis(part.limit(31), null));
      }
    }
  }

  @Test
  void refusesBuffersThatWouldGiveWrongData() {
    try (var array = volumeArray()) {

      assertThrows(
          ReadOnlyBufferException.class,
          () -> array.copyFromThisToHost(direct(120).asReadOnlyBuffer(), null));
      assertThrows(NullPointerException.class, () -> array.copyFromHostToThis((float[]) null));
      float[] tooShort = filled(29, -1);
      assertThrows(IndexOutOfBoundsException.class, () -> array.copyFromThisToHost(tooShort));
      assertArrayEquals(filled(29, -1), tooShort);
      assertArrayEquals(volume(), cells(array));
    }
  }

  @Test
  void aFillConvertsNumbersAndKeepsPackedBits() {
    try (var floats = new CudaArray3D(ArrayFormat.FLOAT, 1, 1, 1, 1);
        var pixels = new CudaArray3D(ArrayFormat.UINT8, 1, 1, 1, 4)) {
      floats.fill(new int[] {-7});
      assertArrayEquals(new float[] {-7}, cells(floats));
      floats.fill(new byte[] {7});
      assertArrayEquals(new float[] {7}, cells(floats));
      floats.fill(direct(4).putFloat(0, 0.5f), null);
      assertThrows(IllegalArgumentException.class, () -> floats.fill(new double[] {0.1}));
      assertArrayEquals(new float[] {0.5f}, cells(floats));

      byte[] pixel = new byte[4];
      pixels.fill(new int[] {0xff030201});
      pixels.copyFromThisToHost(pixel);
      assertArrayEquals(new byte[] {1, 2, 3, -1}, pixel);
      pixels.fill(new float[] {200});
      pixels.copyFromThisToHost(pixel);
      assertArrayEquals(new byte[] {-56, -56, -56, -56}, pixel);
      assertThrows(IllegalArgumentException.class, () -> pixels.fill(new short[] {256}));
    }
  }

  @Test
  void refusesBadShapes() {
    assertMentions(
        assertThrows(CudaException.class, () -> new CudaArray3D(ArrayFormat.FLOAT, 2, 2, 2, 3))
            .getMessage(),
        "channels",
        "4");
    assertEquals(
        INVALID_VALUE,
        assertThrows(CudaException.class, () -> new CudaArray3D(ArrayFormat.FLOAT, 0, 2, 2, 1))
            .getCudaError());
    assertMentions(
        assertThrows(
                IllegalArgumentException.class, () -> new CudaArray2D(ArrayFormat.FLOAT, 2, -1, 1))
            .getMessage(),
        "height",
        "-1");
  }

  @Test
  void wrappingItsOwnRawValueSharesTheArray() {
    var array = volumeArray();
    try (var borrower = CudaArray3D.wrap(array.getCuArray(), Ownership.BORROW);
        var owner = CudaArray3D.wrap(array.getCuArray(), Ownership.OWN)) {
      array.close();
      assertThrows(IllegalStateException.class, array::getCuArray);
      assertArrayEquals(volume(), cells(borrower));
      assertEquals(borrower.getDescriptor(), owner.getDescriptor());
    }
  }

  @Test
  void aLargeArrayRoundTripsInSeveralCriticalSections() {
    byte[] sent = randomBytes(70 << 20);
    byte[] back = new byte[sent.length];
    try (var array = new CudaArray3D(ArrayFormat.UINT8, 1024, 1024, 70, 1)) {
      array.copyFromHostToThis(sent);
      array.copyFromThisToHost(back);
    }
    assertArrayEquals(sent, back);
  }

  static float[] cells(CudaArray array) {
    float[] cells = new float[(int) array.getSizeInBytes() / Float.BYTES];
    array.copyFromThisToHost(cells);
    return cells;
  }
}
