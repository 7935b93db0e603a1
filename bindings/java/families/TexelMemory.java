package dev.gangway;

import java.nio.Buffer;

/** The overloads of CudaArray for Java's primitive arrays. */
public abstract class TexelMemory extends ArrayHandle {
  TexelMemory(long handle) {
    super(handle);
  }

  abstract void copyFromHostToThis(Buffer source, CudaStream stream);

  abstract void copyFromThisToHost(Buffer destination, CudaStream stream);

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

  /** Sets every texel, as {@link CudaArray#fill(Buffer, CudaStream)} does. */
  public final void fill(float[] texel) {
    fill(java.nio.FloatBuffer.wrap(texel), null);
  }
}
