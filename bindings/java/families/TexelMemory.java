package dev.gangway;

import java.nio.Buffer;

/** The overloads of CudaArray for Java's primitive arrays. */
public abstract class TexelMemory extends ArrayHandle {
  TexelMemory(long handle) {
    super(handle);
  }

  abstract void copyFromHostToThis(Buffer source, CudaStream stream);

  abstract void copyFromThisToHost(Buffer destination, CudaStream stream);

  abstract void copyFrom(CopyEndpoint source, Box box, CudaStream stream);

  abstract void copyTo(CopyEndpoint destination, Box box, CudaStream stream);

  abstract void fill(Buffer texel, CudaStream stream);

  // families.py repeats what follows for each primitive type.

  /**
   * Fills the array from the start of {@code source}, x fastest, and returns when done.
   *
   * @throws IndexOutOfBoundsException if {@code source} has fewer bytes than the array
   */
  public final void copyFromHostToThis(float[] source) {
    copyFromHostToThis(java.nio.FloatBuffer.wrap(source), null);
  }

  /**
   * Copies the array to the start of {@code destination}, x fastest, and returns when done.
   *
   * @throws IndexOutOfBoundsException if {@code destination} has fewer bytes than the array
   */
  public final void copyFromThisToHost(float[] destination) {
    copyFromThisToHost(java.nio.FloatBuffer.wrap(destination), null);
  }

  /** Fills a box from packed texels, and returns when done. */
  public final void copyFromHostToThis(float[] source, Box box) {
    copyFrom(CopyEndpoint.of(java.nio.FloatBuffer.wrap(source)), box, null);
  }

  /** Copies a box to packed texels, and returns when done. */
  public final void copyFromThisToHost(float[] destination, Box box) {
    copyTo(CopyEndpoint.of(java.nio.FloatBuffer.wrap(destination)), box, null);
  }

  /** Sets every texel, as {@link CudaArray#fill(Buffer, CudaStream)} does. */
  public final void fill(float[] texel) {
    fill(java.nio.FloatBuffer.wrap(texel), null);
  }
}
