package dev.gangway;

/**
 * The part of an array or a mipmap that a texture reads.
 *
 * @param format how it takes the texels, which must have the same size
 * @param firstLevel the level that kernels see as 0
 * @param levelCount 0 for all the rest
 * @param firstLayer the layer that kernels see as 0
 * @param layerCount 0 for all the rest
 */
public record ResourceView(
    ViewFormat format, int firstLevel, int levelCount, int firstLayer, int layerCount) {
  /** All of it, as it is. */
  public static final ResourceView WHOLE = new ResourceView(ViewFormat.SAME, 0, 0, 0, 0);
}
