package dev.gangway;

import java.nio.ByteBuffer;

/**
 * Pinned host memory. Kernels use it in place, and its copies on a stream are truly asynchronous.
 *
 * @param <A> the primitive array that holds its elements, such as {@code float[]}
 */
public class CudaPageLockedHostMemory<A> extends CudaBuffer<A> {
  /**
   * Allocates pinned memory, for the caller to close. Its content is unspecified.
   *
   * @param size elements, not bytes; may be 0
   * @throws CudaException if the memory cannot be had, even after a collection
   */
  public CudaPageLockedHostMemory(ElementType<A> type, long size) {
    this(Api.gw_buffer_create(describe(MemoryKind.PINNED, type, size)), type);
  }

  private CudaPageLockedHostMemory(long handle, ElementType<A> type) {
    super(handle, type);
  }

  /** Shares the pinned memory of a gw_buffer, which stays the caller's. */
  public static <A> CudaPageLockedHostMemory<A> fromHandle(ElementType<A> type, long handle) {
    return new CudaPageLockedHostMemory<>(share(handle, GwRole.PINNED_BUFFER, type), type);
  }

  /** The host address, valid until the memory is closed. */
  @Override
  public long getHostPointer() {
    return super.getHostPointer();
  }

  /**
   * Waits for the buffer's queued work, and gives a native-order view that keeps the memory alive
   * after close. A ByteBuffer's slice is big-endian again, so slice a typed view of it instead.
   */
  public ByteBuffer asByteBuffer() {
    return asByteBuffer(0, size());
  }

  /** The same for {@code count} elements from {@code first}, under 2 GiB in all. */
  public ByteBuffer asByteBuffer(long first, long count) {
    return view(first, count, true);
  }
}
