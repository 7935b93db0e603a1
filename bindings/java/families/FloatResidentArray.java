package dev.gangway;

import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.function.Consumer;

/** A resident array of float, with one copy on the host and one on the device. */
public class FloatResidentArray extends ResidentArray {
  private static final int SIZE = ElementType.FLOAT32.getSize();
  private static final MethodHandle LOAD = RawMemory.loader(float.class);
  private static final MethodHandle STORE = RawMemory.storer(float.class);

  /**
   * Makes an array of zeros, for the caller to close.
   *
   * @param count elements, not bytes; may be 0
   * @throws CudaException if the memory cannot be had, even after a collection
   */
  public FloatResidentArray(long count) {
    this(count, null);
  }

  /** The same, with {@code source} as its label unless that is null. */
  public FloatResidentArray(long count, Object source) {
    this(source, create(ElementType.FLOAT32, count));
  }

  FloatResidentArray(Object source, long handle) {
    super(handle, ElementType.FLOAT32, source);
  }

  /** Makes an array whose content is unspecified, which saves zeroing it. */
  public static FloatResidentArray uninitialized(long count) {
    return new FloatResidentArray(
        null, create(ElementType.FLOAT32, count, GwResidentFlags.UNINITIALIZED));
  }

  /** Shares the array of a gw_resident, which stays the caller's. */
  public static FloatResidentArray fromHandle(long handle) {
    return new FloatResidentArray(null, share(handle, GwRole.RESIDENT, ElementType.FLOAT32));
  }

  /**
   * Reads an element. If the host is behind, this waits for the kernel and downloads first.
   *
   * @throws IndexOutOfBoundsException if {@code index} is outside the array
   * @throws IllegalStateException if the array is closed
   */
  public final float get(long index) {
    long address = addressOf(index, SIZE, READ);
    try {
      float value = (float) LOAD.invokeExact(address);
      Reference.reachabilityFence(this);
      return value;
    } catch (Throwable failure) {
      throw RawMemory.unchecked(failure);
    }
  }

  /**
   * Writes an element, which the next launch uploads.
   *
   * @throws IndexOutOfBoundsException if {@code index} is outside the array
   * @throws IllegalStateException if the array is closed
   */
  public final void set(long index, float value) {
    long address = addressOf(index, SIZE, WRITE);
    try {
      STORE.invokeExact(address, value);
      mark(index);
      Reference.reachabilityFence(this);
    } catch (Throwable failure) {
      throw RawMemory.unchecked(failure);
    }
  }

  /** Fills {@code destination} with the elements from {@code first} on. */
  public final void get(long first, float[] destination) {
    var rest = FloatBuffer.wrap(destination);
    visit(first, destination.length, READ, bytes -> rest.put(typed(bytes)));
  }

  /** Writes all of {@code source}, from element {@code first} on. */
  public final void set(long first, float[] source) {
    var rest = FloatBuffer.wrap(source);
    visit(
        first,
        source.length,
        WRITE,
        bytes -> {
          FloatBuffer part = typed(bytes);
          part.put(rest.limit(rest.position() + part.remaining()));
        });
  }

  /** A copy of all elements. */
  public final float[] toArray() {
    float[] values = ElementType.FLOAT32.newArray(getCount());
    get(0, values);
    return values;
  }

  /** Sets every element. */
  public final void fill(float value) {
    fill(0, getCount(), value);
  }

  /** Sets {@code count} elements from {@code first}. */
  public final void fill(long first, long count, float value) {
    fill(first, count, ElementType.FLOAT32.toBytes(new float[] {value}));
  }

  /** A writable view of the host side. See {@link ResidentArray} for what views promise. */
  public final FloatBuffer asBuffer() {
    return asBuffer(0, getCount());
  }

  /** A writable view of {@code count} elements from {@code first}, under 2 GiB in all. */
  public final FloatBuffer asBuffer(long first, long count) {
    return typed(view(first, count, WRITE));
  }

  /**
   * Hands {@code editor} a writable view of {@code count} elements from {@code first}, for a hot
   * loop. Unlike {@link #asBuffer()} it leaves write tracking on, so the next upload moves only
   * this range and what else has changed. Writes after it returns may never reach the device.
   */
  public final void edit(long first, long count, Consumer<FloatBuffer> editor) {
    editBytes(first, count, bytes -> editor.accept(typed(bytes)));
  }

  /** A read-only view of the host side, which leaves write tracking on. */
  public final FloatBuffer asReadOnlyBuffer() {
    return asReadOnlyBuffer(0, getCount());
  }

  /** A read-only view of {@code count} elements from {@code first}, under 2 GiB in all. */
  public final FloatBuffer asReadOnlyBuffer(long first, long count) {
    return typed(view(first, count, READ));
  }

  private static FloatBuffer typed(ByteBuffer bytes) {
    return (FloatBuffer) ElementType.FLOAT32.view(bytes);
  }
}
