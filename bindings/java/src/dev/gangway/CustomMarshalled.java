package dev.gangway;

import java.nio.ByteBuffer;

/**
 * An object that writes its own native image. The bytes are little-endian whatever the buffer's
 * order.
 */
public interface CustomMarshalled {
  /** Writes the image at the buffer's position, and moves that on. */
  void marshalTo(ByteBuffer image, HybridizerFlavor flavor);

  /** Takes back what native code changed in the image. */
  void unmarshalFrom(ByteBuffer image, HybridizerFlavor flavor);
}
