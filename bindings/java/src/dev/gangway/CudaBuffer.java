package dev.gangway;

import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * Linear memory, on a device or pinned. Pass it to a kernel that takes a pointer.
 *
 * @param <A> the primitive array that holds its elements, such as {@code float[]}
 */
public abstract class CudaBuffer<A> extends BufferHandle {
  final GwBufferInfo info = new GwBufferInfo();
  final ElementType<A> type;

  /** {@code required} is the only kind of memory that the subclass accepts, or null. */
  CudaBuffer(long handle, GwAbandonMode ifForgotten, ElementType<A> type, MemoryKind required) {
    super(handle, ifForgotten);
    this.type = type;
    Api.gw_buffer_get_info(this, info);
    if (required != null && info.memory() != required) {
      throw refuse("The buffer is " + info.memory() + " memory, not " + required);
    }
    if (rowBytes() % type.getSize() != 0) {
      throw refuse(rowBytes() + " bytes are no whole number of " + type);
    }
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
    return rowBytes() / type.getSize() * Math.max(info.rows(), 1);
  }

  /** The bytes, padding included. */
  public final long getSizeInBytes() {
    return info.bytes();
  }

  /** The number of the buffer's device. */
  public final int getDeviceId() {
    return CudaContext.ordinalOf(info.device());
  }

  /** Whether Gangway frees the memory in the end. */
  public final boolean isOwner() {
    return info.ownership() == Ownership.OWN;
  }

  /** The CUdeviceptr, or 0 if the buffer is empty. */
  public final long getDevicePointer() {
    return Api.gw_buffer_get_pointer(this, GwSide.DEVICE);
  }

  /** A copy of all elements, without padding. */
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
    CopyEndpoint.of(this).fill(type.wrap(pattern), stream);
  }

  /**
   * The address of a new DLManagedTensorVersioned that keeps this memory alive. Pass it on exactly
   * once. Later work on {@code consumer} follows the buffer's; with null, this call waits for that.
   */
  public final long exportDlpack(DlpackLayout layout, CudaStream consumer) {
    return Api.gw_buffer_export_dlpack(
        this, layout.describe(type), layout.shape, layout.strides, consumer);
  }

  final long rowBytes() {
    return info.count() * info.element_size();
  }

  /**
   * A view of pinned memory. Core counts in the handle's own elements, which may not be this
   * type's.
   */
  final ByteBuffer view(long first, long count, boolean writable) {
    int bytes = NioBuffers.viewSize(count, type.getSize());
    Objects.checkFromIndexSize(first, count, size());
    int access = GwAccess.bits(GwAccess.KEEP, writable ? GwAccess.WRITE : GwAccess.READ);
    long start = Api.gw_buffer_access(this, 0, info.count(), access);
    return NioBuffers.view(this, start + first * type.getSize(), bytes, writable);
  }
}
