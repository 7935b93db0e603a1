package dev.gangway;

import java.nio.Buffer;
import java.util.Objects;

/**
 * Device memory. A copy of a whole array or buffer moves the shorter of the two lengths.
 *
 * @param <A> the primitive array that holds its elements, such as {@code float[]}
 */
public class CudaDeviceVariable<A> extends CudaBuffer<A> {
  /**
   * Allocates memory on the current device, for the caller to close. Its content is unspecified.
   *
   * @param size elements, not bytes; may be 0
   * @throws CudaException if the memory cannot be had, even after a collection
   */
  public CudaDeviceVariable(ElementType<A> type, long size) {
    this(Api.gw_buffer_create(describe(MemoryKind.DEVICE, type, size)), type);
  }

  CudaDeviceVariable(long handle, ElementType<A> type) {
    super(handle, type);
  }

  /**
   * Allocates a copy of a primitive array, for the caller to close.
   *
   * @throws IllegalArgumentException if {@code values} is no array of byte, short, int, long, float
   *     or double
   */
  public static <A> CudaDeviceVariable<A> of(A values) {
    ElementType<A> type = ElementType.of(values);
    return filled(
        new CudaDeviceVariable<>(type, type.count(values)), CopyEndpoint.of(type.wrap(values)));
  }

  /**
   * Makes a variable of memory that exists, at a CUdeviceptr.
   *
   * @param size elements; Long.MAX_VALUE reaches to the allocation's end
   * @param ownership OWN if closing is to free the memory; with BORROW it must outlive the variable
   */
  public static <A> CudaDeviceVariable<A> wrap(
      ElementType<A> type, long pointer, long size, Ownership ownership) {
    return new CudaDeviceVariable<>(
        Api.gw_buffer_wrap(describe(MemoryKind.DEVICE, type, size), pointer, ownership), type);
  }

  /** Shares the memory of a gw_buffer, which stays the caller's. */
  public static <A> CudaDeviceVariable<A> fromHandle(ElementType<A> type, long handle) {
    return new CudaDeviceVariable<>(share(handle, GwRole.BUFFER, type), type);
  }

  /** Copies the shorter of the two lengths from a Java array, and returns when done. */
  public void copyToDevice(A source) {
    CopyEndpoint.of(type.wrap(source)).copyTo(CopyEndpoint.of(this), GwExtent.SHORTER, null);
  }

  /** Copies from device or pinned memory. On a stream, the copy is only queued. */
  public void copyToDevice(CudaBuffer<A> source, CudaStream stream) {
    CopyEndpoint.of(source).copyTo(CopyEndpoint.of(this), GwExtent.SHORTER, stream);
  }

  /**
   * Copies all of {@code source}, which is read before this returns.
   *
   * @param first the element of this variable to start at
   * @throws IndexOutOfBoundsException if {@code first} is outside the variable
   * @throws CudaException if the copy reaches past its end
   */
  public void copyToDevice(Buffer source, long first, CudaStream stream) {
    CudaMemCpy3D.inBytes(CopyEndpoint.of(source), from(first), bytesOf(source), 1, 1)
        .runAsync(stream);
  }

  /**
   * Copies the shorter of the two lengths to a Java array, after earlier work, and returns when
   * done.
   */
  public void copyToHost(A destination) {
    CopyEndpoint.of(this).copyTo(CopyEndpoint.of(type.wrap(destination)), GwExtent.SHORTER, null);
  }

  /** Copies to pinned memory. On a stream, the copy is only queued. */
  public void copyToHost(CudaPageLockedHostMemory<A> destination, CudaStream stream) {
    CopyEndpoint.of(this).copyTo(CopyEndpoint.of(destination), GwExtent.SHORTER, stream);
  }

  /**
   * Fills all of {@code destination}, and returns when done.
   *
   * @param first the element of this variable to start at
   * @throws IndexOutOfBoundsException if {@code first} is outside the variable
   * @throws CudaException if the copy reaches past its end
   */
  public void copyToHost(Buffer destination, long first, CudaStream stream) {
    CudaMemCpy3D.inBytes(from(first), CopyEndpoint.of(destination), bytesOf(destination), 1, 1)
        .runAsync(stream);
  }

  /** Copies all of the slices end to end; see {@link CopyEndpoint#ofSlices}. */
  public void copySlicesToDevice(A[] slices) {
    CopyEndpoint.ofSlices(slices).copyTo(CopyEndpoint.of(this), GwExtent.SOURCE, null);
  }

  /** Fills all of the slices, one after another, and returns when done. */
  public void copyToHostSlices(A[] slices) {
    CopyEndpoint.of(this).copyTo(CopyEndpoint.ofSlices(slices), GwExtent.DESTINATION, null);
  }

  private CopyEndpoint from(long first) {
    return CopyEndpoint.of(this).at(Objects.checkIndex(first, size() + 1) * type.getSize(), 0, 0);
  }

  private static long bytesOf(Buffer host) {
    return (long) host.remaining() * BufferType.of(host).elementSize();
  }
}
