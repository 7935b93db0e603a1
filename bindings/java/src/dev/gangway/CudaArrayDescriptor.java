package dev.gangway;

import java.util.Set;

/**
 * The shape of a CUDA array. Extents count texels, and those that its rank lacks are 0.
 *
 * @param format the type of one channel
 * @param width the extent in x
 * @param height the extent in y
 * @param depth the extent in z, or the layers
 * @param numChannels 1, 2 or 4
 * @param flags the flags that it was made with
 */
public record CudaArrayDescriptor(
    ArrayFormat format,
    long width,
    long height,
    long depth,
    int numChannels,
    Set<ArrayFlag> flags) {}
