package dev.gangway;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** C's memory as NIO buffers. */
final class NioBuffers {
  private NioBuffers() {}

  /** A buffer over memory that the caller keeps alive. */
  static ByteBuffer at(long address, int bytes) {
    return ((ByteBuffer) Api.java_buffer_at(address, bytes)).order(ByteOrder.nativeOrder());
  }

  /** The bytes of a view, checked first so that a refused view changes nothing. */
  static int viewSize(long count, int elementSize) {
    if (Sizes.toC("count", count) < 0 || count > Integer.MAX_VALUE / elementSize) {
      throw new IllegalArgumentException(
          count + " elements are past a ByteBuffer's limit of 2 GiB: take a range at a time");
    }
    return (int) count * elementSize;
  }

  /** A buffer that keeps {@code owner}'s memory alive, as does every slice and typed view of it. */
  static ByteBuffer view(GangwayObject owner, long address, int bytes, boolean writable) {
    ByteBuffer view = at(address, bytes);
    new Lease(view, owner.duplicate(), GwAbandonMode.FREE).weighAs(owner.lease);
    return writable ? view : view.asReadOnlyBuffer().order(ByteOrder.nativeOrder());
  }
}
