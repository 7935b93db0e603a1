package dev.gangway;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/**
 * An array in device memory that copies deeply, and saves and loads as NumPy's .npy. Where a method
 * takes a device, -1 is the current one.
 *
 * @param <A> the primitive array that holds its elements, such as {@code float[]}
 */
public class CudaDynArray<A> extends CudaBuffer<A> {
  private static final int NO_DEVICE = -1;

  /** Makes an empty array. */
  public CudaDynArray(ElementType<A> type) {
    this(type, 0);
  }

  /** Allocates {@code length} elements, whose content is unspecified. */
  public CudaDynArray(ElementType<A> type, long length) {
    this(type, length, NO_DEVICE);
  }

  /** The same, on a device. */
  public CudaDynArray(ElementType<A> type, long length, int deviceHint) {
    this(create(type, length, deviceOf(deviceHint)), type);
  }

  private CudaDynArray(long handle, ElementType<A> type) {
    super(handle, type);
  }

  /** Allocates a copy of a primitive array. */
  public static <A> CudaDynArray<A> of(A values) {
    return of(ElementType.of(values), values);
  }

  /** The same, for a type that Java lacks. */
  public static <A> CudaDynArray<A> of(ElementType<A> type, A values) {
    return filled(new CudaDynArray<>(type, type.count(values)), CopyEndpoint.of(type.wrap(values)));
  }

  /** Shares the memory of a gw_buffer with no gaps, which stays the caller's. */
  public static <A> CudaDynArray<A> fromHandle(ElementType<A> type, long handle) {
    return new CudaDynArray<>(share(handle, GwRole.FLAT_BUFFER, type), type);
  }

  /**
   * Loads a .npy file of any shape and byte order, flattened in C order.
   *
   * @throws IOException if it cannot be read, is damaged, or holds another type
   */
  public static <A> CudaDynArray<A> load(ElementType<A> type, Path file) throws IOException {
    try {
      return new CudaDynArray<>(
          Api.gw_buffer_load_npy(CURRENT_DEVICE, type.element, file.toString()), type);
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  private static long create(ElementType<?> type, long length, long device) {
    GwBufferDesc desc = describe(MemoryKind.DEVICE, type, length);
    desc.device(device);
    return Api.gw_buffer_create(desc);
  }

  private static long deviceOf(int hint) {
    return hint == NO_DEVICE ? CURRENT_DEVICE : Api.gw_device_get(hint);
  }

  /**
   * Saves as a .npy file of one dimension.
   *
   * @throws IOException if it cannot be written, which leaves an older file whole
   */
  public void save(Path file) throws IOException {
    try {
      saveNpy(type.element, file.toString());
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  /** A copy on the same device. */
  public CudaDynArray<A> copy() {
    return copyToDevice(getDeviceId());
  }

  /** A copy on a device. */
  public CudaDynArray<A> copyToDevice(int device) {
    return filled(new CudaDynArray<>(type, size(), device), CopyEndpoint.of(this));
  }

  /** The GPU that holds the elements: -1 if there are none, or on the host device. */
  public int getDevice() {
    GwDeviceInfo device = CudaContext.infoOf(info.device());
    return size() == 0 || device.type() == DeviceType.HOST ? NO_DEVICE : device.ordinal();
  }

  /** The bytes allocated. */
  public long allocSize() {
    return getSizeInBytes();
  }

  /** The first element. */
  public CudaPtr begin() {
    return new CudaPtr(this, 0);
  }

  /** One past the last element. */
  public CudaPtr end() {
    return new CudaPtr(this, size());
  }

  // A CudaPtr keeps its array reachable, so a pointer that was read need not spare it.
  @Override
  GwAbandonMode ifForgotten() {
    return GwAbandonMode.FREE;
  }
}
