package dev.gangway;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The bytes of a C struct. SWIG generates a subclass for each, with the offsets that C reports. */
abstract class Descriptor {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

  final byte[] bytes;

  Descriptor(byte[] bytes) {
    this.bytes = bytes;
  }

  final int getInt(int offset) {
    return (int) INTS.get(bytes, offset);
  }

  final void putInt(int offset, int value) {
    INTS.set(bytes, offset, value);
  }

  final long getLong(int offset) {
    return (long) LONGS.get(bytes, offset);
  }

  final void putLong(int offset, long value) {
    LONGS.set(bytes, offset, value);
  }
}
