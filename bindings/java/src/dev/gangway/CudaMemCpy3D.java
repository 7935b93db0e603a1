package dev.gangway;

import java.util.Objects;

/**
 * A copy of a box between any two of host memory, device memory and CUDA arrays. It may be run
 * often.
 */
public final class CudaMemCpy3D {
  private final CopyEndpoint source;
  private final CopyEndpoint destination;
  private final GwBox box;

  private CudaMemCpy3D(
      CopyEndpoint source,
      CopyEndpoint destination,
      GwExtent unit,
      long width,
      long height,
      long depth) {
    this.source = Objects.requireNonNull(source, "source");
    this.destination = Objects.requireNonNull(destination, "destination");
    box = CopyEndpoint.box(unit);
    box.width(width);
    box.height(height);
    box.depth(depth);
  }

  /** A box whose width, like both endpoints' x, counts bytes. */
  public static CudaMemCpy3D inBytes(
      CopyEndpoint source, CopyEndpoint destination, long width, long height, long depth) {
    return new CudaMemCpy3D(source, destination, GwExtent.BYTES, width, height, depth);
  }

  /** A box whose width, like both endpoints' x, counts texels of the array that takes part. */
  public static CudaMemCpy3D inTexels(
      CopyEndpoint source, CopyEndpoint destination, long width, long height, long depth) {
    return new CudaMemCpy3D(source, destination, GwExtent.TEXELS, width, height, depth);
  }

  /** Copies after earlier work on the default and blocking streams, and returns when done. */
  public void run() {
    runAsync(null);
  }

  /**
   * Queues the copy. An NIO buffer, even a view of pinned memory, is done with when this returns.
   * To leave a copy queued, make its endpoint of the pinned object itself.
   */
  public void runAsync(CudaStream stream) {
    source.copyTo(destination, box, stream);
  }
}
