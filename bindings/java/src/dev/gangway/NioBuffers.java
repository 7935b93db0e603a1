package dev.gangway;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Objects;

/** NIO buffers as memory for C, and C's memory as NIO buffers. */
final class NioBuffers {
  private NioBuffers() {}

  static int elementSize(Buffer buffer) {
    if (Objects.requireNonNull(buffer) instanceof ByteBuffer) {
      return Byte.BYTES;
    } else if (buffer instanceof FloatBuffer || buffer instanceof IntBuffer) {
      return Float.BYTES;
    } else if (buffer instanceof DoubleBuffer || buffer instanceof LongBuffer) {
      return Double.BYTES;
    } else if (buffer instanceof ShortBuffer) {
      return Short.BYTES;
    }
    throw new IllegalArgumentException("A CharBuffer holds text: use a ShortBuffer");
  }

  /**
   * Whether the elements lie in memory as C reads them. A ByteBuffer is plain bytes in either
   * order.
   */
  static boolean hasNativeOrder(Buffer buffer) {
    ByteOrder order = ByteOrder.nativeOrder();
    return !(buffer instanceof ShortBuffer shorts && shorts.order() != order
        || buffer instanceof IntBuffer ints && ints.order() != order
        || buffer instanceof LongBuffer longs && longs.order() != order
        || buffer instanceof FloatBuffer floats && floats.order() != order
        || buffer instanceof DoubleBuffer doubles && doubles.order() != order);
  }

  /** A copy of the remaining elements, as C reads them. */
  static byte[] toBytes(Buffer buffer) {
    ByteBuffer copy =
        ByteBuffer.allocate(Math.multiplyExact(buffer.remaining(), elementSize(buffer)))
            .order(ByteOrder.nativeOrder());
    Buffer source = buffer.duplicate();
    if (source instanceof ShortBuffer shorts) {
      copy.asShortBuffer().put(shorts);
    } else if (source instanceof IntBuffer ints) {
      copy.asIntBuffer().put(ints);
    } else if (source instanceof LongBuffer longs) {
      copy.asLongBuffer().put(longs);
    } else if (source instanceof FloatBuffer floats) {
      copy.asFloatBuffer().put(floats);
    } else if (source instanceof DoubleBuffer doubles) {
      copy.asDoubleBuffer().put(doubles);
    } else {
      copy.put((ByteBuffer) source);
    }
    return copy.array();
  }

  /** A buffer over memory that the caller keeps alive. */
  static ByteBuffer at(long address, int bytes) {
    return ((ByteBuffer) Api.java_buffer_at(address, bytes)).order(ByteOrder.nativeOrder());
  }

  /** The bytes of a view, checked first so that a refused view changes nothing. */
  static int viewSize(long count, int elementSize) {
    if (Sizes.toC("count", count) < 0 || count > Integer.MAX_VALUE / elementSize) {
      throw new IllegalArgumentException(
          "A view of "
              + count
              + " elements is past NIO's limit of 2 GiB: take several, each of a range");
    }
    return (int) count * elementSize;
  }

  /** A buffer that keeps {@code owner}'s memory alive, as does every slice and typed view of it. */
  static ByteBuffer view(GangwayObject owner, long address, int bytes, boolean writable) {
    ByteBuffer view = at(address, bytes);
    new Lease(view, owner.share(), GwAbandonMode.FREE);
    return writable ? view : view.asReadOnlyBuffer().order(ByteOrder.nativeOrder());
  }
}
