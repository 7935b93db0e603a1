package dev.gangway.spark;

import dev.gangway.Box;
import dev.gangway.CopyEndpoint;
import dev.gangway.CudaArray3D;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Moves slices between a CUDA array and a place in a file, through a bounded buffer. */
final class SliceIo {
  // It holds the widest row that a 3D array can have, many times.
  private static final ThreadLocal<ByteBuffer> CHUNK =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(8 << 20));

  private interface Step {
    void run(Box box, ByteBuffer bytes) throws IOException;
  }

  private SliceIo() {}

  static void read(Path path, long offset, CudaArray3D array) throws IOException {
    try (FileChannel file = FileChannel.open(path).position(offset)) {
      inChunks(
          array,
          0,
          array.getDepth(),
          (box, bytes) -> {
            while (bytes.hasRemaining()) {
              if (file.read(bytes) < 0) {
                throw new EOFException(path + " has shrunk");
              }
            }
            array.copyFrom(CopyEndpoint.of(bytes.flip()), box, null);
          });
    }
  }

  /** Writes into a file that exists, and returns once the bytes would survive this machine. */
  static void write(Path path, long offset, CudaArray3D array, long first, long count)
      throws IOException {
    try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE).position(offset)) {
      inChunks(
          array,
          first,
          first + count,
          (box, bytes) -> {
            array.copyTo(CopyEndpoint.of(bytes), box, null);
            while (bytes.hasRemaining()) {
              file.write(bytes);
            }
          });
      file.force(false);
    }
  }

  /** Visits the slices in the file's order: several at once if they fit, else some rows of one. */
  private static void inChunks(CudaArray3D array, long first, long end, Step step)
      throws IOException {
    ByteBuffer chunk = CHUNK.get();
    long rows = Math.min(chunk.capacity() / array.getWidthInBytes(), array.getHeight());
    long slices = Math.max(chunk.capacity() / array.getWidthInBytes() / array.getHeight(), 1);
    for (long z = first; z < end; z += slices) {
      for (long y = 0; y < array.getHeight(); y += rows) {
        long height = Math.min(rows, array.getHeight() - y);
        long depth = Math.min(slices, end - z);
        chunk.clear().limit((int) (array.getWidthInBytes() * height * depth));
        step.run(new Box(0, y, z, array.getWidth(), height, depth), chunk);
      }
    }
  }
}
