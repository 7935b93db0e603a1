package dev.gangway;

/**
 * What a surface is over.
 *
 * @param cuArray the CUarray
 */
public record CudaResourceDesc(long cuArray) {}
