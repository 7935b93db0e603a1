package dev.gangway;

/**
 * The size of a grid or a block.
 *
 * @param x the fastest axis
 * @param y the second axis
 * @param z the third axis
 */
public record Dim3(int x, int y, int z) implements java.io.Serializable {
  /** One dimension. */
  public Dim3(int x) {
    this(x, 1, 1);
  }

  /** Two dimensions. */
  public Dim3(int x, int y) {
    this(x, y, 1);
  }
}
