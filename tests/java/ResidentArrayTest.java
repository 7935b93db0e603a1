package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.assertMentions;
import static dev.gangway.tests.Fixtures.filled;
import static dev.gangway.tests.Fixtures.launch;
import static dev.gangway.tests.Fixtures.onThreads;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gangway.ByteResidentArray;
import dev.gangway.ByteZeroCopyResidentArray;
import dev.gangway.CopyEndpoint;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaMemCpy3D;
import dev.gangway.CudaStream;
import dev.gangway.DoubleResidentArray;
import dev.gangway.DoubleZeroCopyResidentArray;
import dev.gangway.ElementType;
import dev.gangway.FloatResidentArray;
import dev.gangway.FloatZeroCopyResidentArray;
import dev.gangway.IntResidentArray;
import dev.gangway.KernelArgument;
import dev.gangway.LongResidentArray;
import dev.gangway.Ownership;
import dev.gangway.ResidentArrayStatus;
import dev.gangway.ShortZeroCopyResidentArray;
import dev.gangway.TransferCounters;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResidentArrayTest {
  @Test
  void zeroCopyArrayHasEveryMemberOfItsPage() {
    try (var array = new FloatZeroCopyResidentArray(3, "weights")) {
      assertEquals(3, array.getCount());
      assertEquals(12, array.getSizeInBytes());
      assertEquals(ResidentArrayStatus.NO_ACTION, array.getStatus());
      array.set(1, 5);
      assertEquals(ResidentArrayStatus.DEVICE_NEEDS_REFRESH, array.getStatus());
      array.refreshDevice();
      assertEquals(ResidentArrayStatus.NO_ACTION, array.getStatus());

      launch("add_one", 3, KernelArgument.pointer(array.getDevicePointer()));
      array.setStatus(ResidentArrayStatus.HOST_NEEDS_REFRESH);
      array.refreshHost();
      assertEquals(6, array.get(1));

      float[] seen = new float[3];
      CudaMemCpy3D.inBytes(
              CopyEndpoint.hostPointer(array.getHostPointer()),
              CopyEndpoint.of(FloatBuffer.wrap(seen)),
              12,
              1,
              1)
          .run();
      assertArrayEquals(new float[] {1, 6, 1}, seen);
      assertEquals(new TransferCounters(0, 0, 0, 0), array.getCounters());
    }
  }

  @Test
  void theDevicePointerSetterBorrows() {
    try (var memory = CudaDeviceVariable.of(new float[] {4, 5})) {
      try (var array = new FloatResidentArray(2)) {
        array.setDevicePointer(memory.getDevicePointer());
        assertEquals(memory.getDevicePointer(), array.getDevicePointer());
        array.refreshHost();
        assertEquals(5, array.get(1));
      }
      assertArrayEquals(new float[] {4, 5}, memory.toArray());
    }
  }

  @Test
  void everyFamilyKeepsItsValues() {
    try (var bytes = new ByteResidentArray(2);
        var shorts = new ShortZeroCopyResidentArray(2);
        var ints = new IntResidentArray(2);
        var longs = LongResidentArray.uninitialized(2);
        var doubles = DoubleZeroCopyResidentArray.uninitialized(2)) {
      bytes.set(1, Byte.MIN_VALUE);
      shorts.fill(1, 1, Short.MIN_VALUE);
      ints.set(1, new int[] {Integer.MIN_VALUE});
      longs.fill(Long.MIN_VALUE);
      doubles.asBuffer().put(new double[] {0.1, 0.2});
      assertArrayEquals(new byte[] {0, Byte.MIN_VALUE}, bytes.toArray());
      assertArrayEquals(new short[] {0, Short.MIN_VALUE}, shorts.toArray());
      assertEquals(Integer.MIN_VALUE, ints.asReadOnlyBuffer().get(1));
      assertEquals(Long.MIN_VALUE, longs.get(1));
      assertEquals(0.2, doubles.get(1));
    }
  }

  @Test
  void launchesMoveOnlyWhatTheyMust() {
    try (var array = new FloatResidentArray(3)) {
      array.set(0, new float[] {1, 2, 3});
      launch("add_one", 3, array);
      launch("add_one", 3, array);
      assertEquals(new TransferCounters(1, 12, 0, 0), array.getCounters());
      assertEquals(List.of(3f, 4f, 5f), List.of(array.get(0), array.get(1), array.get(2)));
      assertEquals(1, array.getCounters().downloads());
      array.set(0, 10);
      launch("add_one", 3, array);
      assertArrayEquals(new float[] {11, 5, 6}, array.toArray());
    }
  }

  @Test
  void aReadOnlyArgumentIsNotDownloaded() {
    try (var from = new FloatResidentArray(1);
        var to = new FloatResidentArray(1)) {
      from.set(0, 4);
      launch("copy", 1, KernelArgument.readOnly(from), to);
      assertEquals(from.get(0), to.get(0));
      assertEquals(0, from.getCounters().downloads());
    }
  }

  @Test
  void scatteredWritesAreTracked() {
    int count = 1 << 22;
    try (var array = new IntResidentArray(count)) {
      array.refreshDevice();
      long before = array.getCounters().bytesUploaded();
      int[] expected = new int[count];
      new Random(1).ints(10, 0, count).forEach(i -> array.set(i, expected[i] = i));
      array.refreshDevice();
      assertTrue(array.getCounters().bytesUploaded() - before < array.getSizeInBytes() / 4);
      try (var device =
          CudaDeviceVariable.wrap(
              ElementType.INT32, array.getDevicePointer(), count, Ownership.BORROW)) {
        assertArrayEquals(expected, device.toArray());
      }
    }
  }

  @Test
  void refreshesByRangeAndOnAStream() {
    try (var array = new FloatResidentArray(4);
        var stream = new CudaStream()) {
      array.fill(1);
      array.refreshDevice(stream);
      array.fill(2);
      array.refreshDevice(1, 2, stream);
      assertEquals(ResidentArrayStatus.DEVICE_NEEDS_REFRESH, array.getStatus());
      array.refreshHost(0, 2, null);
      assertArrayEquals(new float[] {1, 2, 2, 2}, array.toArray());
      array.refreshHost(stream);
      assertArrayEquals(new float[] {1, 2, 2, 1}, array.toArray());
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {-1, 3, 1L << 32, Long.MIN_VALUE, Long.MAX_VALUE})
  void anIndexOutOfRangeChangesNothing(long index) {
    try (var array = new FloatResidentArray(3)) {
      array.fill(1);
      assertThrows(IndexOutOfBoundsException.class, () -> array.get(index));
      assertThrows(IndexOutOfBoundsException.class, () -> array.set(index, 9));
      assertThrows(IndexOutOfBoundsException.class, () -> array.set(index, new float[1]));
      assertThrows(IndexOutOfBoundsException.class, () -> array.asBuffer(index, 1));
      assertArrayEquals(filled(3, 1), array.toArray());
    }
  }

  @Test
  void anEmptyArrayWorks() {
    try (var empty = new DoubleResidentArray(0)) {
      empty.refreshDevice();
      assertEquals(0, empty.toArray().length);
      assertEquals(0, empty.asBuffer().capacity());
      assertThrows(IndexOutOfBoundsException.class, () -> empty.get(0));
    }
  }

  @Test
  void viewsAndTheirSlicesAreInNativeOrder() {
    try (var array = new FloatResidentArray(2);
        var seen = new FloatResidentArray(2)) {
      FloatBuffer view = array.asBuffer();
      view.put(0, 1).slice(1, 1).put(0, 1);
      launch("copy", 2, array, seen);
      assertEquals(FloatBuffer.wrap(filled(2, 1)), seen.asReadOnlyBuffer());
      assertThrows(ReadOnlyBufferException.class, () -> seen.asReadOnlyBuffer(1, 1).put(2));
    }
  }

  @Test
  void useAfterCloseThrows() {
    var array = new FloatZeroCopyResidentArray(2);
    array.set(0, 1);
    array.close();
    array.close();
    assertTrue(array.isClosed());
    for (Executable use :
        List.<Executable>of(
            () -> array.get(0),
            () -> array.set(0, 1),
            array::toArray,
            array::asBuffer,
            array::refreshHost,
            array::getHostPointer,
            () -> launch("add_one", 1, array))) {
      assertThrows(IllegalStateException.class, use);
    }
  }

  @Test
  void twoObjectsOfOneHandleShareTheirState() {
    try (var first = new FloatResidentArray(1);
        var second = FloatResidentArray.fromHandle(first.getHandle())) {
      first.set(0, 1);
      launch("add_one", 1, second);
      assertEquals(2, first.get(0));
      assertThrows(
          IllegalArgumentException.class, () -> DoubleResidentArray.fromHandle(first.getHandle()));
      assertThrows(
          IllegalArgumentException.class,
          () -> FloatZeroCopyResidentArray.fromHandle(first.getHandle()));
    }
  }

  @Test
  void manyThreadsIndexAtOnceWhileTheHostIsBehind() {
    int count = 1 << 16;
    try (var array = new FloatResidentArray(count)) {
      launch("add_one", 1, array);
      onThreads(
          8,
          thread -> {
            for (int i = thread; i < count; i += 8) {
              array.set(i, array.get(i) + i);
            }
          });
      launch("add_one", 1, array);
      assertEquals(2, array.get(0));
      assertTrue(IntStream.range(1, count).allMatch(i -> array.get(i) == i));
    }
  }

  @Test
  void anEditUploadsOnlyItsRangeAndKeepsWritesThatFollowAnUpload() {
    try (var array = new FloatResidentArray(1 << 20)) {
      array.edit(
          5000,
          3,
          range -> {
            range.put(0, 1);
            array.refreshDevice();
            range.put(2, 3);
          });
      array.refreshDevice();
      assertTrue(array.getCounters().bytesUploaded() < 128 * 1024);
      try (var device =
          CudaDeviceVariable.wrap(
              ElementType.FLOAT32, array.getDevicePointer() + 4 * 5000, 3, Ownership.BORROW)) {
        assertArrayEquals(new float[] {1, 0, 3}, device.toArray());
      }
      assertThrows(IndexOutOfBoundsException.class, () -> array.edit(1 << 20, 1, range -> {}));
    }
  }

  @Test
  void indexesPastThirtyOneBits() {
    long edge = 1L << 31;
    try (var array = ByteZeroCopyResidentArray.uninitialized(65_536L * 32_769)) {
      array.set(edge - 1, (byte) 1);
      array.set(edge, (byte) 2);
      array.set(array.getCount() - 1, new byte[] {3});
      byte[] across = new byte[2];
      array.get(edge - 1, across);
      assertArrayEquals(new byte[] {1, 2}, across);
      assertEquals(ByteBuffer.wrap(across), array.asReadOnlyBuffer(edge - 1, 2));
      assertEquals(3, array.get(array.getCount() - 1));
      assertMentions(
          assertThrows(IllegalArgumentException.class, array::asBuffer).getMessage(), "2 GiB");
      assertThrows(IllegalStateException.class, array::toArray);
    }
  }
}
