package dev.gangway;

import java.util.List;
import java.util.Set;

/**
 * How a texture samples. Wrap and mirror clamp unless coordinates are normalised.
 *
 * @param addressX what it reads outside the edges in x
 * @param addressY the same in y
 * @param addressZ the same in z
 * @param filter what it reads between texels
 * @param flags its options
 * @param maxAnisotropy the highest anisotropy ratio, or 0
 * @param borderColor the four channels that {@link AddressMode#BORDER} reads
 */
public record CudaTextureDescriptor(
    AddressMode addressX,
    AddressMode addressY,
    AddressMode addressZ,
    FilterMode filter,
    Set<TextureFlag> flags,
    int maxAnisotropy,
    List<Float> borderColor) {
  /** Copies the collections. */
  public CudaTextureDescriptor {
    flags = Set.copyOf(flags);
    borderColor = List.copyOf(borderColor);
    if (borderColor.size() != 4) {
      throw new IllegalArgumentException(
          "borderColor has " + borderColor.size() + " channels, but needs 4");
    }
  }

  /** One address mode for every axis, and a border of zeros. */
  public CudaTextureDescriptor(AddressMode address, FilterMode filter, TextureFlag... flags) {
    this(address, address, address, filter, Set.copyOf(List.of(flags)), 0, List.of(0f, 0f, 0f, 0f));
  }
}
