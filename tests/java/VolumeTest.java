package dev.gangway.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gangway.ArrayFormat;
import dev.gangway.Box;
import dev.gangway.CopyEndpoint;
import dev.gangway.CudaArray3D;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.Dim3;
import dev.gangway.ElementType;
import dev.gangway.IntResidentArray;
import dev.gangway.NpyFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VolumeTest {
  private static final int[][] STACK = {{0, 1, 2, 3, 4, 5}, {6, 7, 8, 9, 10, 11}};

  private static CudaArray3D volume() {
    var volume = new CudaArray3D(ArrayFormat.INT32, 3, 2, 2, 1);
    volume.copyFromHostToThis(STACK);
    return volume;
  }

  @Test
  void aFileKeepsAVolumesShape(@TempDir Path folder) throws IOException {
    Path path = folder.resolve("volume.npy");
    try (var volume = volume()) {
      NpyFile.save(path, volume);
    }
    NpyFile file = NpyFile.open(path);
    assertArrayEquals(new long[] {2, 2, 3}, file.getShape());
    assertSame(ElementType.INT32, file.getElementType());
    try (var slab = file.loadArray(1, 1, 0);
        var whole = file.loadArray();
        var flat = file.load(ElementType.INT32, 1, 1);
        var transposed = new CudaArray3D(ArrayFormat.INT32, 2, 2, 3, 1)) {
      int[] values = new int[6];
      slab.copyFromThisToHost(values);
      assertArrayEquals(STACK[1], values);
      assertArrayEquals(STACK[1], flat.toArray());
      assertEquals(2, whole.getDepth());
      file.loadInto(flat, 0, 1);
      assertArrayEquals(STACK[0], flat.toArray());
      String refusal =
          assertThrows(IOException.class, () -> file.loadInto(transposed, 0, 2)).getMessage();
      assertTrue(refusal.contains("(2, 2, 3)") && refusal.contains("(3, 2, 2)"), refusal);
      NpyFile.save(path, flat, 3, 2);
      assertArrayEquals(new long[] {3, 2}, NpyFile.open(path).getShape());
    }
    NpyFile.saveHeader(path, ElementType.UINT8, 1, 2);
    assertThrows(IOException.class, () -> NpyFile.open(path));
    Files.write(path, new byte[2], StandardOpenOption.APPEND);
    assertArrayEquals(new long[] {1, 2}, NpyFile.open(path).getShape());
  }

  @Test
  void stacksAndBoxesCopyInOneCall() {
    try (var volume = volume();
        var other = new CudaArray3D(ArrayFormat.INT32, 3, 2, 2, 1);
        var flat = new CudaDeviceVariable<>(ElementType.INT32, 12)) {
      int[] column = new int[4];
      volume.copyFromThisToHost(column, new Box(1, 0, 0, 1, 2, 2));
      assertArrayEquals(new int[] {1, 4, 7, 10}, column);
      other.copyFromHostToThis(STACK[1], other.slices(0, 1));
      other.copyFromArrayToThis(volume, volume.slices(0, 1), 0, 0, 1, null);
      int[][] swapped = new int[2][6];
      other.copyFromThisToHost(swapped);
      assertArrayEquals(new int[][] {STACK[1], STACK[0]}, swapped);
      flat.copySlicesToDevice(STACK);
      flat.copyToHostSlices(swapped);
      assertArrayEquals(STACK, swapped);

      for (Object[] bad :
          new Object[][] {
            {STACK[0], new int[5]}, {new float[6], STACK[0]}, {null, STACK[0]}, {"a", "b"}
          }) {
        assertThrows(IllegalArgumentException.class, () -> volume.copyFromHostToThis(bad));
      }
      assertThrows(IndexOutOfBoundsException.class, () -> volume.copyFromThisToHost(new int[1][6]));
    }
  }

  @Test
  void manySlicesAreHeldInBatches() {
    var stack = new short[20_000][8];
    for (int z = 0; z < stack.length; z++) {
      stack[z][7] = (short) z;
    }
    try (var flat = new CudaDeviceVariable<>(ElementType.INT16, 8L * stack.length)) {
      var back = new short[stack.length][8];
      flat.copySlicesToDevice(stack);
      flat.copyToHostSlices(back);
      assertArrayEquals(stack, back);
    }
  }

  @Test
  void aResidentArrayIsAnEndOfACopy() {
    try (var volume = volume();
        var resident = new IntResidentArray(6)) {
      volume.copyTo(CopyEndpoint.of(resident), volume.slices(1, 1), null);
      resident.set(0, resident.get(5) + 1);
      volume.copyFrom(CopyEndpoint.of(resident), volume.slices(0, 1), null);
      int[] values = new int[12];
      volume.copyFromThisToHost(values);
      assertEquals(12, values[0]);
    }
  }

  @Test
  void valueTypesAreSerializable() throws IOException, ClassNotFoundException {
    Object[] values = {ElementType.UINT16, new Dim3(1, 2, 3), new Box(0, 0, 0, 1, 2, 3)};
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(values);
    }
    var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
    assertArrayEquals(values, (Object[]) in.readObject());
  }
}
