package dev.gangway;

/**
 * An index into aligned storage.
 *
 * @param inner the element's number
 */
public record AlignedIndex(int inner) implements Comparable<AlignedIndex> {
  /** The index {@code elements} further on. */
  public AlignedIndex plus(int elements) {
    return new AlignedIndex(Math.addExact(inner, elements));
  }

  @Override
  public int compareTo(AlignedIndex other) {
    return Integer.compare(inner, other.inner);
  }
}
