package dev.gangway;

/** Between Java's signed sizes and C's unsigned ones, where -1 would otherwise mean "all". */
final class Sizes {
  /** Stands for GW_ALL. */
  static final long ALL = Long.MAX_VALUE;

  private static final long ALL_BITS = ~0L;

  private Sizes() {}

  static long toC(String name, long size) {
    if (size < 0) {
      throw new IllegalArgumentException(name + " is " + size + ", but cannot be negative");
    }
    return size == ALL ? ALL_BITS : size;
  }

  static long fromC(long bits) {
    return bits == ALL_BITS ? ALL : bits;
  }

  static long index(long index) {
    if (index < 0) {
      throw new IndexOutOfBoundsException(index);
    }
    return index;
  }
}
