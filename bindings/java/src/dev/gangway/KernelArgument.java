package dev.gangway;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A kernel argument that no plain Java value can say. It may be used for any number of launches.
 */
public final class KernelArgument {
  private static final AtomicBoolean WARNED_OF_ORDER = new AtomicBoolean();

  private final GwArgumentKind kind;
  private final int size;
  private final long value;

  // Never read: it keeps what the value refers to alive.
  private final Object referent;

  private KernelArgument(GwArgumentKind kind, int size, long value, Object referent) {
    this.kind = kind;
    this.size = size;
    this.value = value;
    this.referent = referent;
  }

  /**
   * An object that the kernel does not write. A resident array then needs no download afterwards.
   */
  public static KernelArgument readOnly(GangwayObject object) {
    return new KernelArgument(GwArgumentKind.READ_ONLY_OBJECT, 0, handleOf(object), object);
  }

  /** A CUdeviceptr. 0 is the null pointer. */
  public static KernelArgument pointer(long devicePointer) {
    return new KernelArgument(GwArgumentKind.POINTER, Long.BYTES, devicePointer, null);
  }

  /**
   * A struct or a vector type, by value: a copy of the remaining bytes, which must be in C's layout
   * and little-endian. A new ByteBuffer is big-endian, so call {@code
   * order(ByteOrder.LITTLE_ENDIAN)} before putting numbers into it, or use {@link #structOf}. The
   * first big-endian buffer gets a logged warning.
   */
  public static KernelArgument struct(ByteBuffer bytes) {
    // Not refused: ByteBuffer.wrap and slice give big-endian buffers whose bytes are right.
    if (bytes.order() == ByteOrder.BIG_ENDIAN && !WARNED_OF_ORDER.getAndSet(true)) {
      Log.warn(
          "KernelArgument.struct was given a big-endian ByteBuffer, so a number that was put into"
              + " it reaches the kernel with its bytes reversed. Call"
              + " order(ByteOrder.LITTLE_ENDIAN) first, or use KernelArgument.structOf");
    }
    ByteBuffer copy = ByteBuffer.allocateDirect(bytes.remaining()).put(bytes.duplicate());
    return new KernelArgument(
        GwArgumentKind.BYTES, copy.capacity(), Api.java_address_of(copy), copy);
  }

  /**
   * A struct or a vector type, by value, from its fields in order, each aligned as in C.
   *
   * @param fields boxed primitives of exactly the fields' types, and {@link #pointer} values
   * @throws IllegalArgumentException if a field is anything else
   */
  public static KernelArgument structOf(Object... fields) {
    // The last place is room for writing the last field as a whole long.
    ByteBuffer bytes =
        ByteBuffer.allocate((fields.length + 1) * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    var field = new GwArgument();
    int end = 0;
    int alignment = 1;
    for (int i = 0; i < fields.length; i++) {
      describe(fields[i], i, field);
      int size = field.size();
      if (size == 0 || field.kind() == GwArgumentKind.BYTES) {
        throw new IllegalArgumentException("field " + i + " is neither a primitive nor a pointer");
      }
      int offset = roundUp(end, size);
      bytes.putLong(offset, field.value());
      end = offset + size;
      alignment = Math.max(alignment, size);
    }
    return struct(bytes.limit(roundUp(end, alignment)));
  }

  private static int roundUp(int bytes, int alignment) {
    return (bytes + alignment - 1) / alignment * alignment;
  }

  /** An array of gw_argument. It is valid while {@code arguments} is reachable. */
  static byte[] pack(Object... arguments) {
    byte[] packed = new byte[arguments.length * GwArgument.SIZE];
    var slot = new GwArgument();
    for (int i = 0; i < arguments.length; i++) {
      describe(arguments[i], i, slot);
      System.arraycopy(slot.bytes, 0, packed, i * GwArgument.SIZE, GwArgument.SIZE);
    }
    return packed;
  }

  private static void describe(Object argument, int position, GwArgument slot) {
    if (argument instanceof GangwayObject object) {
      set(slot, GwArgumentKind.OBJECT, 0, handleOf(object));
    } else if (argument instanceof Integer number) {
      set(slot, GwArgumentKind.SIGNED, Integer.BYTES, number);
    } else if (argument instanceof Float number) {
      set(
          slot,
          GwArgumentKind.FLOAT,
          Float.BYTES,
          Integer.toUnsignedLong(Float.floatToRawIntBits(number)));
    } else if (argument instanceof Long number) {
      set(slot, GwArgumentKind.SIGNED, Long.BYTES, number);
    } else if (argument instanceof Double number) {
      set(slot, GwArgumentKind.FLOAT, Double.BYTES, Double.doubleToRawLongBits(number));
    } else if (argument instanceof KernelArgument given) {
      set(slot, given.kind, given.size, given.value);
    } else if (argument instanceof AlignedStorage storage) {
      set(slot, GwArgumentKind.OBJECT, 0, storage.getArray().value);
    } else if (argument instanceof CudaPtr pointer) {
      set(slot, GwArgumentKind.POINTER, Long.BYTES, pointer.getAddress());
    } else if (argument instanceof Boolean flag) {
      set(slot, GwArgumentKind.UNSIGNED, 1, flag ? 1 : 0);
    } else if (argument instanceof Short number) {
      set(slot, GwArgumentKind.SIGNED, Short.BYTES, number);
    } else if (argument instanceof Byte number) {
      set(slot, GwArgumentKind.SIGNED, Byte.BYTES, number);
    } else if (argument instanceof Character number) {
      set(slot, GwArgumentKind.UNSIGNED, Character.BYTES, number);
    } else {
      throw new IllegalArgumentException(
          String.format(
              "argument %d is %s, which a kernel cannot take. Pass an array in a"
                  + " CudaDeviceVariable, and a struct or a null pointer as a KernelArgument",
              position, argument == null ? null : "a " + argument.getClass().getTypeName()));
    }
  }

  private static long handleOf(GangwayObject object) {
    if (object instanceof CudaBuffer
        || object instanceof ResidentArray
        || object instanceof CudaSurfObject
        || object instanceof CudaTexObject) {
      return object.value;
    }
    throw new IllegalArgumentException(
        "A kernel cannot take "
            + object
            + (object instanceof CudaArray
                ? ": make a CudaSurfObject or a CudaTexObject of it"
                : ""));
  }

  private static void set(GwArgument slot, GwArgumentKind kind, int size, long value) {
    slot.kind(kind);
    slot.size(size);
    slot.value(value);
  }
}
