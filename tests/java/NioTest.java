package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.direct;
import static dev.gangway.tests.Fixtures.onThreads;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gangway.CopyEndpoint;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaMemCpy3D;
import dev.gangway.ElementType;
import dev.gangway.KernelArgument;
import java.io.IOException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ReadOnlyBufferException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class NioTest {
  private static final int BYTES = 32;

  static Stream<ByteBuffer> storage() {
    return Stream.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)
        .flatMap(
            order ->
                Stream.of(ByteBuffer.allocate(BYTES + 1), ByteBuffer.allocateDirect(BYTES + 1))
                    .map(bytes -> bytes.slice(1, BYTES).order(order)));
  }

  @ParameterizedTest
  @MethodSource("storage")
  void everyViewOfBytesCopiesItsValues(ByteBuffer bytes) {
    byte[] content = Fixtures.randomBytes(BYTES);
    List<Function<ByteBuffer, Buffer>> views =
        List.of(
            ByteBuffer::duplicate,
            ByteBuffer::asCharBuffer,
            ByteBuffer::asShortBuffer,
            ByteBuffer::asIntBuffer,
            ByteBuffer::asLongBuffer,
            ByteBuffer::asFloatBuffer,
            ByteBuffer::asDoubleBuffer);
    for (Function<ByteBuffer, Buffer> view : views) {
      try (var source = CudaDeviceVariable.of(content);
          var back = CudaDeviceVariable.of(new byte[BYTES])) {
        source.copyToHost(view.apply(bytes.put(0, new byte[BYTES])), 0, null);
        assertEquals(
            view.apply(ByteBuffer.wrap(content).order(ByteOrder.nativeOrder())), view.apply(bytes));

        Buffer readOnly = view.apply(bytes.asReadOnlyBuffer().order(bytes.order()));
        back.copyToDevice(readOnly, 0, null);
        assertArrayEquals(content, back.toArray());
        assertThrows(ReadOnlyBufferException.class, () -> back.copyToHost(readOnly, 0, null));
      }
    }
  }

  @Test
  void readOnlyArraysAndTextAreSources() {
    try (var floats = new CudaDeviceVariable<>(ElementType.FLOAT32, 2);
        var shorts = new CudaDeviceVariable<>(ElementType.UINT16, 2)) {
      floats.copyToDevice(
          FloatBuffer.wrap(new float[] {1, 2, 3}, 1, 2).asReadOnlyBuffer(), 0, null);
      assertArrayEquals(new float[] {2, 3}, floats.toArray());
      shorts.copyToDevice(CharBuffer.wrap("abc", 1, 3), 0, null);
      char[] text = new char[2];
      shorts.copyToHost(CharBuffer.wrap(text), 0, null);
      assertEquals("bc", new String(text));
    }
  }

  @Test
  void aMappedFileIsASourceAndADestination() throws IOException {
    // Windows cannot delete a mapped file, or its folder, until the collector has unmapped it.
    try (var file =
            FileChannel.open(
                Files.createTempFile("gangway", null),
                StandardOpenOption.DELETE_ON_CLOSE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE);
        var source = CudaDeviceVariable.of(new byte[] {1, 2});
        var back = new CudaDeviceVariable<>(ElementType.INT8, 2)) {
      source.copyToHost(file.map(FileChannel.MapMode.READ_WRITE, 0, 2), 0, null);
      back.copyToDevice(file.map(FileChannel.MapMode.READ_ONLY, 0, 2), 0, null);
      assertArrayEquals(new byte[] {1, 2}, back.toArray());
    }
  }

  @Test
  void aCopyThatIsRunAgainReadsTheBufferAgain() {
    IntBuffer bigEndian = ByteBuffer.allocate(4).asIntBuffer();
    try (var variable = new CudaDeviceVariable<>(ElementType.INT32, 1)) {
      var copy =
          CudaMemCpy3D.inBytes(CopyEndpoint.of(bigEndian), CopyEndpoint.of(variable), 4, 1, 1);
      bigEndian.put(7);
      copy.run();
      assertEquals(7, variable.toArray()[0]);
    }
  }

  @Test
  void threadsCopyIntoTheirOwnPartsOfOneBigEndianBuffer() {
    int rounds = 200;
    IntBuffer shared = ByteBuffer.allocate(4 * 4 * rounds).asIntBuffer();
    try (var seven = CudaDeviceVariable.of(new int[] {7})) {
      onThreads(
          4,
          thread -> {
            for (int i = thread; i < shared.limit(); i += 4) {
              CudaMemCpy3D.inBytes(
                      CopyEndpoint.of(seven), CopyEndpoint.of(shared).at(4L * i, 0, 0), 4, 1, 1)
                  .run();
            }
          });
    }
    assertEquals(
        IntBuffer.wrap(Stream.generate(() -> 7).limit(4 * rounds).mapToInt(i -> i).toArray()),
        shared);
  }

  // Reflection reaches the preview of this API in Java 21 too.
  @Test
  void aClosedArenasBufferIsRefused() throws Exception {
    assumeTrue(Runtime.version().feature() >= 21, "This Java has no arenas");
    Class<?> arenas = Class.forName("java.lang.foreign.Arena");
    try (var variable = CudaDeviceVariable.of(new int[] {7})) {
      ByteBuffer bytes;
      CudaMemCpy3D prepared;
      try (var arena = (AutoCloseable) arenas.getMethod("ofConfined").invoke(null)) {
        Object segment = arenas.getMethod("allocate", long.class).invoke(arena, 4L);
        bytes =
            (ByteBuffer)
                Class.forName("java.lang.foreign.MemorySegment")
                    .getMethod("asByteBuffer")
                    .invoke(segment);
        prepared = CudaMemCpy3D.inBytes(CopyEndpoint.of(variable), CopyEndpoint.of(bytes), 4, 1, 1);
        prepared.run();
        assertEquals(direct(4).putInt(0, 7), bytes.order(ByteOrder.nativeOrder()));
      }
      assertThrows(IllegalStateException.class, prepared::run);
      assertThrows(
          IllegalStateException.class, () -> variable.copyToDevice(bytes.asIntBuffer(), 0, null));
      assertThrows(IllegalStateException.class, () -> KernelArgument.struct(bytes));
    }
  }
}
