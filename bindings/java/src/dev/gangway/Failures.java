package dev.gangway;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.NoSuchElementException;

/** Turns a failed call into an exception. */
final class Failures {
  private Failures() {}

  /** The JNI library calls this. */
  static void raise(int statusValue, int cudaResult, byte[] text) {
    Status status = Status.of(statusValue);
    String message = Text.decode(text);
    if (status == Status.COMPILATION) {
      throw new NvrtcException(cudaResult, message);
    }
    if (cudaResult != 0) {
      throw new CudaException(status, cudaResult, message);
    }
    switch (status) {
      case INVALID_ARGUMENT -> throw new IllegalArgumentException(message);
      case OUT_OF_RANGE -> throw new IndexOutOfBoundsException(message);
      case INVALID_HANDLE -> throw new IllegalStateException(message);
      case OUT_OF_MEMORY -> throw new OutOfMemoryError(message);
      case NOT_SUPPORTED -> throw new UnsupportedOperationException(message);
      case NOT_FOUND -> throw new NoSuchElementException(message);
      case IO, BAD_FILE -> throw new UncheckedIOException(message, new IOException(message));
      default -> throw new CudaException(status, cudaResult, message);
    }
  }
}
