package dev.gangway;

/** A resident array of float whose one copy, in pinned host memory, kernels use in place. */
public class FloatZeroCopyResidentArray extends FloatResidentArray {
  private static final GwResidentFlags ZERO_COPY = GwResidentFlags.ZERO_COPY;

  /** Makes an array of {@code count} zeros. */
  public FloatZeroCopyResidentArray(long count) {
    this(count, null);
  }

  /** The same, with {@code source} as its label unless that is null. */
  public FloatZeroCopyResidentArray(long count, Object source) {
    this(source, create(ElementType.FLOAT32, count, ZERO_COPY));
  }

  private FloatZeroCopyResidentArray(Object source, long handle) {
    super(source, handle);
  }

  /** Makes an array whose content is unspecified, which saves zeroing it. */
  public static FloatZeroCopyResidentArray uninitialized(long count) {
    return new FloatZeroCopyResidentArray(
        null, create(ElementType.FLOAT32, count, ZERO_COPY, GwResidentFlags.UNINITIALIZED));
  }

  /** Shares the zero-copy array of a gw_resident, which stays the caller's. */
  public static FloatZeroCopyResidentArray fromHandle(long handle) {
    return new FloatZeroCopyResidentArray(
        null, share(handle, GwRole.ZERO_COPY_RESIDENT, ElementType.FLOAT32));
  }
}
