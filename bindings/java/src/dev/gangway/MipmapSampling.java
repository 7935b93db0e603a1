package dev.gangway;

/**
 * How a texture chooses among a mipmap's levels.
 *
 * @param filter what it reads between levels
 * @param bias added to the level that a kernel asks for
 * @param minLevel the finest level that is read
 * @param maxLevel the coarsest level that is read
 */
public record MipmapSampling(FilterMode filter, float bias, float minLevel, float maxLevel) {
  /** Reads every level, with no bias. */
  public MipmapSampling(FilterMode filter) {
    this(filter, 0, 0, Integer.SIZE);
  }
}
