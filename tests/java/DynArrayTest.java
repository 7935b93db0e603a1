package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.assertMentions;
import static dev.gangway.tests.Fixtures.launch;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gangway.CudaContext;
import dev.gangway.CudaDynArray;
import dev.gangway.CudaException;
import dev.gangway.DeviceType;
import dev.gangway.ElementType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DynArrayTest {
  @TempDir Path folder;

  @Test
  void copiesAreDeep() {
    try (var array = CudaDynArray.of(new float[] {1, 2, 3});
        var copy = array.copy();
        var moved = array.copyToDevice(0)) {
      launch("add_one", 2, array.begin().plus(1));
      assertArrayEquals(new float[] {1, 3, 4}, array.toArray());
      assertArrayEquals(new float[] {1, 2, 3}, copy.toArray());
      assertArrayEquals(new float[] {1, 2, 3}, moved.toArray());
    }
  }

  @Test
  void knowsItsSizeEndsAndDevice() {
    try (var context = new CudaContext();
        var array = new CudaDynArray<>(ElementType.COMPLEX128, 3, 0);
        var empty = new CudaDynArray<>(ElementType.INT32)) {
      assertEquals(48, array.allocSize());
      assertEquals(array.size(), array.end().minus(array.begin()));
      assertEquals(48, array.end().getAddress() - array.begin().getAddress());
      assertEquals(array.end(), array.begin().plus(3));
      assertTrue(array.begin().compareTo(array.end()) < 0);
      assertThrows(IndexOutOfBoundsException.class, () -> array.end().plus(1));
      assertEquals(context.getDeviceType() == DeviceType.HOST ? -1 : 0, array.begin().getDevice());
      assertEquals(-1, empty.getDevice());
      assertEquals(empty.begin(), empty.end());
      assertThrows(CudaException.class, () -> new CudaDynArray<>(ElementType.INT32, 1, 999));
    }
  }

  @Test
  void savesAndLoadsUnderAnyName() throws IOException {
    // The emoji is where JNI's modified UTF-8 differs from the real one.
    Path file = folder.resolve("größe 1 \uD83D\uDE00.npy");
    float[] pairs = {1, -1, 2, -2};
    try (var array = CudaDynArray.of(ElementType.COMPLEX64, pairs)) {
      array.save(file);
    }
    assertMentions(Files.readString(file, StandardCharsets.ISO_8859_1), "'<c8'", "(2,)");
    try (var loaded = CudaDynArray.load(ElementType.COMPLEX64, file)) {
      assertArrayEquals(pairs, loaded.toArray());
    }
    assertThrows(
        IllegalArgumentException.class, () -> CudaDynArray.of(ElementType.COMPLEX64, new float[3]));
  }

  @Test
  void loadsABigEndianMatrix() throws IOException {
    byte[] header =
        "{'descr': '>i2', 'fortran_order': False, 'shape': (2, 2), }\n"
            .getBytes(StandardCharsets.US_ASCII);
    ByteBuffer content = ByteBuffer.allocate(10 + header.length + 8);
    content
        .put("\u0093NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1))
        .put((byte) header.length)
        .put((byte) 0)
        .put(header);
    content.asShortBuffer().put(new short[] {1, 2, 3, 260});
    try (var loaded =
        CudaDynArray.load(
            ElementType.INT16, Files.write(folder.resolve("matrix.npy"), content.array()))) {
      assertArrayEquals(new short[] {1, 2, 3, 260}, loaded.toArray());
    }
  }

  @Test
  void badFilesAreIoExceptions() throws IOException {
    Path file = folder.resolve("ints.npy");
    Path missing = folder.resolve("missing \uD83D\uDE00/a.npy");
    try (var array = CudaDynArray.of(new int[100])) {
      array.save(file);
      assertThrows(IOException.class, () -> array.save(missing));
    }
    assertMentions(
        assertThrows(IOException.class, () -> CudaDynArray.load(ElementType.INT32, missing))
            .getMessage(),
        missing.toString());
    assertThrows(IOException.class, () -> CudaDynArray.load(ElementType.FLOAT32, file));
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 200));
    assertThrows(IOException.class, () -> CudaDynArray.load(ElementType.INT32, file));
  }
}
