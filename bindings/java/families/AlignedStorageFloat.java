package dev.gangway;

/** Aligned storage of float, with one copy on the host and one on the device. */
public class AlignedStorageFloat extends AlignedStorage {
  private final FloatResidentArray elements;

  /** Makes storage of {@code size} zeros. */
  public AlignedStorageFloat(int size) {
    this(size, null);
  }

  /** The same, with {@code source} as its label unless that is null. */
  public AlignedStorageFloat(int size, Object source) {
    this(
        new FloatResidentArray(
            source,
            ResidentArray.create(ElementType.FLOAT32, size, GwResidentFlags.ALIGNED_STORAGE)));
  }

  AlignedStorageFloat(FloatResidentArray elements) {
    this.elements = elements;
  }

  @Override
  public final FloatResidentArray getArray() {
    return elements;
  }

  /** Reads an element. */
  public final float get(long index) {
    return elements.get(index);
  }

  /** Reads an element. */
  public final float get(AlignedIndex index) {
    return get(index.inner());
  }

  /** Writes an element. */
  public final void set(long index, float value) {
    elements.set(index, value);
  }

  /** Writes an element. */
  public final void set(AlignedIndex index, float value) {
    set(index.inner(), value);
  }

  /** Copies the first {@code size} elements of {@code source}, if that is more than none. */
  public final void copyFrom(AlignedStorageFloat source, int size) {
    elements.copyFrom(source.elements, Math.max(size, 0));
  }

  @Override
  final String format(int index) {
    return String.valueOf(get(index));
  }
}
