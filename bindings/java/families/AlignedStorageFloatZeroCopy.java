package dev.gangway;

/** Aligned storage of float whose one copy, in pinned host memory, kernels use in place. */
public class AlignedStorageFloatZeroCopy extends AlignedStorageFloat {
  /** Makes storage of {@code size} zeros. */
  public AlignedStorageFloatZeroCopy(int size) {
    this(size, null);
  }

  /** The same, with {@code source} as its label unless that is null. */
  public AlignedStorageFloatZeroCopy(int size, Object source) {
    super(new FloatZeroCopyResidentArray(size, source));
  }
}
