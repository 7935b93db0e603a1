package dev.gangway;

/**
 * Rows of device memory, padded so that textures accept them.
 *
 * @param <A> the primitive array that holds its elements, such as {@code float[]}
 */
public final class CudaPitchedDeviceVariable<A> extends CudaBuffer<A> {
  /** Allocates {@code height} rows of {@code width} elements, whose content is unspecified. */
  public CudaPitchedDeviceVariable(ElementType<A> type, long width, long height) {
    this(create(type, width, height), type);
  }

  private CudaPitchedDeviceVariable(long handle, ElementType<A> type) {
    super(handle, type);
  }

  /** Shares the pitched memory of a gw_buffer, which stays the caller's. */
  public static <A> CudaPitchedDeviceVariable<A> fromHandle(ElementType<A> type, long handle) {
    return new CudaPitchedDeviceVariable<>(share(handle, GwRole.PITCHED_BUFFER, type), type);
  }

  private static long create(ElementType<?> type, long width, long height) {
    if (height == 0) {
      throw new IllegalArgumentException("A pitched variable needs at least one row");
    }
    GwBufferDesc desc = describe(MemoryKind.DEVICE, type, width);
    desc.rows(height);
    return Api.gw_buffer_create(desc);
  }

  /** The elements of one row. */
  public long getWidth() {
    return info.count();
  }

  /** The rows. */
  public long getHeight() {
    return info.rows();
  }

  /** The bytes from row to row. */
  public long getPitch() {
    return info.pitch();
  }

  /** Fills every row from a Java array that has no padding. */
  public void copyToDevice(A source) {
    CopyEndpoint.of(type.wrap(source)).copyTo(CopyEndpoint.of(this), GwExtent.DESTINATION, null);
  }

  /** Copies every row to a Java array, without padding. */
  public void copyToHost(A destination) {
    CopyEndpoint.of(this).copyTo(CopyEndpoint.of(type.wrap(destination)), GwExtent.SOURCE, null);
  }
}
