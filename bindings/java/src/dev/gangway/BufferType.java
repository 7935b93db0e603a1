package dev.gangway;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/** One of NIO's seven buffer classes, which have the same methods but no interface for them. */
@SuppressWarnings("unchecked") // Each is applied only to buffers for which `of` gave it.
record BufferType<B extends Buffer>(
    GwElement element,
    int elementSize,
    Function<ByteBuffer, B> view,
    Function<B, ByteOrder> order,
    BiConsumer<B, B> put,
    ObjIntConsumer<B> get) {
  private static final ByteOrder NATIVE = ByteOrder.nativeOrder();

  // A ByteBuffer is plain bytes, whatever its order.
  private static final BufferType<ByteBuffer> BYTES =
      new BufferType<>(
          GwElement.INT8, 1, bytes -> bytes, bytes -> NATIVE, ByteBuffer::put, ByteBuffer::get);
  private static final BufferType<CharBuffer> CHARS =
      new BufferType<>(
          GwElement.UINT16,
          2,
          ByteBuffer::asCharBuffer,
          CharBuffer::order,
          CharBuffer::put,
          CharBuffer::get);
  private static final BufferType<ShortBuffer> SHORTS =
      new BufferType<>(
          GwElement.INT16,
          2,
          ByteBuffer::asShortBuffer,
          ShortBuffer::order,
          ShortBuffer::put,
          ShortBuffer::get);
  private static final BufferType<IntBuffer> INTS =
      new BufferType<>(
          GwElement.INT32,
          4,
          ByteBuffer::asIntBuffer,
          IntBuffer::order,
          IntBuffer::put,
          IntBuffer::get);
  private static final BufferType<LongBuffer> LONGS =
      new BufferType<>(
          GwElement.INT64,
          8,
          ByteBuffer::asLongBuffer,
          LongBuffer::order,
          LongBuffer::put,
          LongBuffer::get);
  private static final BufferType<FloatBuffer> FLOATS =
      new BufferType<>(
          GwElement.FLOAT32,
          4,
          ByteBuffer::asFloatBuffer,
          FloatBuffer::order,
          FloatBuffer::put,
          FloatBuffer::get);
  private static final BufferType<DoubleBuffer> DOUBLES =
      new BufferType<>(
          GwElement.FLOAT64,
          8,
          ByteBuffer::asDoubleBuffer,
          DoubleBuffer::order,
          DoubleBuffer::put,
          DoubleBuffer::get);

  static BufferType<?> of(Buffer buffer) {
    if (Objects.requireNonNull(buffer) instanceof FloatBuffer) {
      return FLOATS;
    } else if (buffer instanceof ByteBuffer) {
      return BYTES;
    } else if (buffer instanceof IntBuffer) {
      return INTS;
    } else if (buffer instanceof DoubleBuffer) {
      return DOUBLES;
    } else if (buffer instanceof LongBuffer) {
      return LONGS;
    }
    return buffer instanceof ShortBuffer ? SHORTS : CHARS;
  }

  /** Whether C can use the elements where they lie. */
  boolean isInPlace(Buffer buffer) {
    return buffer.hasArray() || buffer.isDirect() && order.apply((B) buffer) == NATIVE;
  }

  /** Throws if the buffer's memory is an arena's that is closed, or is another thread's. */
  void checkAlive(Buffer buffer) {
    if (buffer.hasRemaining()) {
      get.accept((B) buffer, buffer.position());
    }
  }

  /** A copy of the remaining elements, as C reads them. */
  byte[] toBytes(Buffer buffer) {
    byte[] bytes = new byte[NioBuffers.viewSize(buffer.remaining(), elementSize)];
    put.accept(over(bytes), (B) buffer.duplicate());
    return bytes;
  }

  /**
   * Stores the elements in which {@code after} differs from {@code before}. The rest of the buffer
   * may be another thread's to write, so it is left alone.
   */
  void putChanges(Buffer buffer, byte[] before, byte[] after) {
    B changed = over(after);
    for (int first = 0, end; first < changed.limit(); first = end + 1) {
      end = first;
      while (end < changed.limit() && differs(before, after, end * elementSize)) {
        end++;
      }
      if (end > first) {
        put.accept((B) buffer.slice(first, end - first), (B) changed.slice(first, end - first));
      }
    }
  }

  private boolean differs(byte[] before, byte[] after, int at) {
    return !Arrays.equals(before, at, at + elementSize, after, at, at + elementSize);
  }

  private B over(byte[] bytes) {
    return view.apply(ByteBuffer.wrap(bytes).order(NATIVE));
  }
}
