package dev.gangway;

import java.util.Objects;

/**
 * A place in a {@link CudaDynArray}, which it keeps reachable. Pass it to a kernel that takes a
 * pointer.
 */
public final class CudaPtr implements Comparable<CudaPtr> {
  private final CudaDynArray<?> array;
  private final long index;

  CudaPtr(CudaDynArray<?> array, long index) {
    this.array = array;
    this.index = Objects.checkIndex(index, array.size() + 1);
  }

  /** The CUdeviceptr. */
  public long getAddress() {
    return array.getDevicePointer() + index * array.type.getSize();
  }

  /** The array's device, as {@link CudaDynArray#getDevice} gives it. */
  public int getDevice() {
    return array.getDevice();
  }

  /** The place {@code elements} further on, up to the array's end. */
  public CudaPtr plus(long elements) {
    return new CudaPtr(array, index + elements);
  }

  /** The elements from {@code other}, a place in the same array, to here. */
  public long minus(CudaPtr other) {
    if (other.array != array) {
      throw new IllegalArgumentException("The pointers are into different arrays");
    }
    return index - other.index;
  }

  @Override
  public int compareTo(CudaPtr other) {
    return Long.signum(minus(other));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof CudaPtr pointer && pointer.array == array && pointer.index == index;
  }

  @Override
  public int hashCode() {
    return Objects.hash(array, index);
  }
}
