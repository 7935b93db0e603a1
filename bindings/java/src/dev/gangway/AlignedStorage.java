package dev.gangway;

import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ReadOnlyBufferException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A resident array, aligned to at least 32 bytes, that marshals as one pointer. Pass it as an
 * argument.
 */
public abstract class AlignedStorage implements CustomMarshalled, AutoCloseable {
  AlignedStorage() {}

  /** The array that holds the elements, with its status, refreshes and views. */
  public abstract ResidentArray getArray();

  abstract String format(int index);

  /** The number of elements. */
  public final int getSize() {
    return (int) getArray().getCount();
  }

  /** The bytes of all elements. */
  public final long getSizeInBytes() {
    return getArray().getSizeInBytes();
  }

  /**
   * The host address, valid until close. Once it has been read, every launch and {@link #marshalTo}
   * uploads all elements, unless a kernel's results have not been read yet.
   */
  public final long getHostPointer() {
    return getArray().getHostPointer();
  }

  /**
   * Writes eight bytes. For CUDA and KEPLER they are the device pointer: the device is refreshed if
   * it is behind, and the host then is. For any other flavor they are the host pointer.
   */
  @Override
  public final void marshalTo(ByteBuffer image, HybridizerFlavor flavor) {
    if (image.isReadOnly()) {
      throw new ReadOnlyBufferException();
    }
    if (image.remaining() < Long.BYTES) {
      throw new BufferOverflowException();
    }
    long pointer =
        switch (flavor) {
          case CUDA, KEPLER -> getArray().marshal();
          default -> getHostPointer();
        };
    image.putLong(image.order() == ByteOrder.LITTLE_ENDIAN ? pointer : Long.reverseBytes(pointer));
  }

  /** Reads nothing, as in Hybridizer: the next host read brings a kernel's results back. */
  @Override
  public final void unmarshalFrom(ByteBuffer image, HybridizerFlavor flavor) {}

  /** The same as {@link #close}. */
  public final void destroy() {
    close();
  }

  /** Gives the memory up. Closing again does nothing. */
  @Override
  public void close() {
    getArray().close();
  }

  /** Every element, each followed by a space. */
  @Override
  public String toString() {
    return IntStream.range(0, getSize())
        .mapToObj(i -> format(i) + " ")
        .collect(Collectors.joining());
  }
}
