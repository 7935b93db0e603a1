package dev.gangway;

import java.nio.ByteBuffer;

/**
 * Linear memory, on a device or pinned. Pass it to a kernel that takes a pointer.
 *
 * @param <A> the primitive array that holds its elements, such as {@code float[]}
 */
public abstract class CudaBuffer<A> extends BufferHandle {
  final GwBufferInfo info = getInfo();
  final ElementType<A> type;

  /** The handle must count in elements of {@code type}. */
  CudaBuffer(long handle, ElementType<A> type) {
    super(handle);
    this.type = type;
    lease.weigh(isOwner() ? info.bytes() : 0);
  }

  static GwBufferDesc describe(MemoryKind memory, ElementType<?> type, long count) {
    var desc = new GwBufferDesc();
    desc.memory(memory);
    desc.element_size(type.getSize());
    desc.count(count);
    return desc;
  }

  /** Fills a buffer that has just been made, and closes it if that fails. */
  static <B extends CudaBuffer<?>> B filled(B buffer, CopyEndpoint source) {
    try {
      source.copyTo(CopyEndpoint.of(buffer), GwExtent.DESTINATION, null);
      return buffer;
    } catch (RuntimeException failure) {
      buffer.close();
      throw failure;
    }
  }

  /** The type of the elements. */
  public final ElementType<A> getElementType() {
    return type;
  }

  /** The number of elements. */
  public final long size() {
    return info.count() * Math.max(info.rows(), 1);
  }

  /** The bytes, padding included. */
  public final long getSizeInBytes() {
    return info.bytes();
  }

  /** The number of the buffer's device. */
  public final int getDeviceId() {
    return CudaContext.infoOf(info.device()).ordinal();
  }

  /** Whether Gangway frees the memory in the end. */
  public final boolean isOwner() {
    return info.ownership() == Ownership.OWN;
  }

  /**
   * A copy of all elements, without padding, after earlier work.
   *
   * @throws IllegalStateException if they are too many for a Java array
   */
  public final A toArray() {
    A values = type.newArray(size());
    CopyEndpoint.of(this).copyTo(CopyEndpoint.of(type.wrap(values)), GwExtent.SOURCE, null);
    return values;
  }

  /** Repeats {@code pattern}, usually one element, over the buffer. */
  public final void fill(A pattern) {
    fill(pattern, null);
  }

  /** The same, on a stream. */
  public final void fill(A pattern, CudaStream stream) {
    CopyEndpoint.of(this).fill(type.toBytes(pattern), null, stream);
  }

  /**
   * The address of a new DLManagedTensorVersioned that keeps this memory alive. Pass it on exactly
   * once. Later work on {@code consumer} follows the buffer's; with null, this call waits for that.
   */
  public final long exportDlpack(DlpackLayout layout, CudaStream consumer) {
    return exportDlpack(layout.describe(type), layout.shape, layout.strides, consumer);
  }

  /** A view of pinned memory. */
  final ByteBuffer view(long first, long count, boolean writable) {
    int bytes = NioBuffers.viewSize(count, type.getSize());
    int access = GwAccess.bits(GwAccess.KEEP, writable ? GwAccess.WRITE : GwAccess.READ);
    return NioBuffers.view(this, access(first, count, access), bytes, writable);
  }

  @Override
  String shape() {
    return info.count() + (info.rows() > 0 ? " x " + info.rows() : "") + " of " + type;
  }
}
