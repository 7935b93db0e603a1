package dev.gangway;

import java.nio.Buffer;
import java.util.Objects;

/**
 * Device memory. A copy of a whole array or buffer moves the shorter of the two lengths.
 *
 * @param <A> the primitive array that holds its elements, such as {@code float[]}
 */
public class CudaDeviceVariable<A> extends CudaBuffer<A> {
  /** Allocates {@code size} elements, whose content is unspecified. */
  public CudaDeviceVariable(ElementType<A> type, long size) {
    this(Api.gw_buffer_create(describe(MemoryKind.DEVICE, type, size)), type);
  }

  CudaDeviceVariable(long handle, ElementType<A> type) {
    super(handle, GwAbandonMode.SPARE_IF_EXPOSED, type);
  }

  /** Allocates a copy of a primitive array. */
  public static <A> CudaDeviceVariable<A> of(A values) {
    ElementType<A> type = ElementType.of(values);
    return filled(
        new CudaDeviceVariable<>(type, type.count(values)), CopyEndpoint.of(type.wrap(values)));
  }

  /**
   * Makes a variable of {@code size} elements at a CUdeviceptr. Long.MAX_VALUE reaches to the
   * allocation's end.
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

  /** Copies from a Java array. */
  public void copyToDevice(A source) {
    CopyEndpoint.of(type.wrap(source)).copyTo(CopyEndpoint.of(this), GwExtent.SHORTER, null);
  }

  /** Copies from device or pinned memory. */
  public void copyToDevice(CudaBuffer<A> source, CudaStream stream) {
    CopyEndpoint.of(source).copyTo(CopyEndpoint.of(this), GwExtent.SHORTER, stream);
  }

  /**
   * Copies all of {@code source}, which is read before this returns, to element {@code first} and
   * on.
   */
  public void copyToDevice(Buffer source, long first, CudaStream stream) {
    CudaMemCpy3D.inBytes(CopyEndpoint.of(source), from(first), bytesOf(source), 1, 1)
        .runAsync(stream);
  }

  /** Copies to a Java array. */
  public void copyToHost(A destination) {
    CopyEndpoint.of(this).copyTo(CopyEndpoint.of(type.wrap(destination)), GwExtent.SHORTER, null);
  }

  /** Copies to pinned memory. */
  public void copyToHost(CudaPageLockedHostMemory<A> destination, CudaStream stream) {
    CopyEndpoint.of(this).copyTo(CopyEndpoint.of(destination), GwExtent.SHORTER, stream);
  }

  /** Fills all of {@code destination} from element {@code first} on, and returns when done. */
  public void copyToHost(Buffer destination, long first, CudaStream stream) {
    CudaMemCpy3D.inBytes(from(first), CopyEndpoint.of(destination), bytesOf(destination), 1, 1)
        .runAsync(stream);
  }

  private CopyEndpoint from(long first) {
    return CopyEndpoint.of(this).at(Objects.checkIndex(first, size() + 1) * type.getSize(), 0, 0);
  }

  private static long bytesOf(Buffer host) {
    return (long) host.remaining() * BufferType.of(host).elementSize();
  }
}
