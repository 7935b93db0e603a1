package dev.gangway;

import java.io.Serializable;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The type of a buffer's elements. Java has no unsigned, half or complex types, so those keep their
 * bits in the nearest primitive array; a complex number takes two places, real first.
 *
 * @param <A> the primitive array that holds such elements
 */
public final class ElementType<A> implements Serializable {
  private static final long serialVersionUID = 1;

  /** NumPy's bool: 0 or 1. */
  public static final ElementType<byte[]> BOOL = bytes(GwElement.BOOL);

  /** Java's byte. */
  public static final ElementType<byte[]> INT8 = bytes(GwElement.INT8);

  /** An unsigned byte. */
  public static final ElementType<byte[]> UINT8 = bytes(GwElement.UINT8);

  /** Java's short. */
  public static final ElementType<short[]> INT16 = shorts(GwElement.INT16);

  /** An unsigned short. */
  public static final ElementType<short[]> UINT16 = shorts(GwElement.UINT16);

  /** A half-precision float. */
  public static final ElementType<short[]> FLOAT16 = shorts(GwElement.FLOAT16);

  /** The upper half of a float. A .npy file cannot hold it. */
  public static final ElementType<short[]> BFLOAT16 = shorts(GwElement.BFLOAT16);

  /** Java's int. */
  public static final ElementType<int[]> INT32 = ints(GwElement.INT32);

  /** An unsigned int. */
  public static final ElementType<int[]> UINT32 = ints(GwElement.UINT32);

  /** Java's long. */
  public static final ElementType<long[]> INT64 = longs(GwElement.INT64);

  /** An unsigned long. */
  public static final ElementType<long[]> UINT64 = longs(GwElement.UINT64);

  /** Java's float. */
  public static final ElementType<float[]> FLOAT32 = floats(GwElement.FLOAT32, 1);

  /** Two floats. */
  public static final ElementType<float[]> COMPLEX64 = floats(GwElement.COMPLEX64, 2);

  /** Java's double. */
  public static final ElementType<double[]> FLOAT64 = doubles(GwElement.FLOAT64, 1);

  /** Two doubles. */
  public static final ElementType<double[]> COMPLEX128 = doubles(GwElement.COMPLEX128, 2);

  private static final Map<Class<?>, ElementType<?>> BY_ARRAY =
      Stream.of(INT8, INT16, INT32, INT64, FLOAT32, FLOAT64)
          .collect(Collectors.toMap(type -> type.newArray(0).getClass(), type -> type));

  private static final List<ElementType<?>> ALL =
      List.of(
          BOOL,
          INT8,
          UINT8,
          INT16,
          UINT16,
          FLOAT16,
          BFLOAT16,
          INT32,
          UINT32,
          INT64,
          UINT64,
          FLOAT32,
          COMPLEX64,
          FLOAT64,
          COMPLEX128);

  final GwElement element;
  private final transient int places;
  private final transient int size;
  private final transient BufferType<?> buffers;
  private final transient IntFunction<A> allocator;
  private final transient Function<A, Buffer> wrapper;

  private ElementType(
      GwElement element, int places, IntFunction<A> allocator, Function<A, Buffer> wrapper) {
    this.element = element;
    this.places = places;
    this.allocator = allocator;
    this.wrapper = wrapper;
    buffers = BufferType.of(wrapper.apply(allocator.apply(0)));
    size = places * buffers.elementSize();
  }

  private static ElementType<byte[]> bytes(GwElement element) {
    return new ElementType<>(element, 1, byte[]::new, ByteBuffer::wrap);
  }

  private static ElementType<short[]> shorts(GwElement element) {
    return new ElementType<>(element, 1, short[]::new, ShortBuffer::wrap);
  }

  private static ElementType<int[]> ints(GwElement element) {
    return new ElementType<>(element, 1, int[]::new, IntBuffer::wrap);
  }

  private static ElementType<long[]> longs(GwElement element) {
    return new ElementType<>(element, 1, long[]::new, LongBuffer::wrap);
  }

  private static ElementType<float[]> floats(GwElement element, int places) {
    return new ElementType<>(element, places, float[]::new, FloatBuffer::wrap);
  }

  private static ElementType<double[]> doubles(GwElement element, int places) {
    return new ElementType<>(element, places, double[]::new, DoubleBuffer::wrap);
  }

  /** Java's own type for a primitive array's elements. */
  @SuppressWarnings("unchecked")
  static <A> ElementType<A> of(A values) {
    ElementType<?> type = BY_ARRAY.get(values.getClass());
    if (type == null) {
      throw new IllegalArgumentException(
          "Expected an array of byte, short, int, long, float or double, not a "
              + values.getClass().getTypeName());
    }
    return (ElementType<A>) type;
  }

  static ElementType<?> of(GwElement element) {
    return ALL.stream().filter(type -> type.element == element).findAny().orElseThrow();
  }

  /** Only the name is serialized, so each type stays one object. */
  private Object readResolve() {
    return of(element);
  }

  /** The bytes of one element. */
  public int getSize() {
    return size;
  }

  /** The constant's name. */
  @Override
  public String toString() {
    return element.name();
  }

  Buffer wrap(A values) {
    return wrapper.apply(values);
  }

  Buffer view(ByteBuffer bytes) {
    return buffers.view().apply(bytes);
  }

  byte[] toBytes(A values) {
    return buffers.toBytes(wrap(values));
  }

  long count(A values) {
    int length = wrap(values).capacity();
    if (length % places != 0) {
      throw new IllegalArgumentException("An array of " + length + " ends in half a " + this);
    }
    return length / places;
  }

  A newArray(long count) {
    if (count > Integer.MAX_VALUE / places) {
      throw new IllegalStateException(
          count + " elements do not fit a Java array: copy them in parts");
    }
    return allocator.apply((int) count * places);
  }
}
