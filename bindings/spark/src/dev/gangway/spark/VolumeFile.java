package dev.gangway.spark;

import dev.gangway.ArrayFlag;
import dev.gangway.ArrayFormat;
import dev.gangway.CudaArray3D;
import dev.gangway.Dim3;
import dev.gangway.ElementType;
import dev.gangway.NpyFile;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A volume in a file that the driver and every executor see at the same path. */
public final class VolumeFile implements Serializable {
  private static final long serialVersionUID = 1;

  private final String path;
  private final ElementType<?> type;
  private final Dim3 size;
  private final boolean npy;

  private VolumeFile(Path path, ElementType<?> type, Dim3 size, boolean npy) {
    if (size.x() < 1 || size.y() < 1 || size.z() < 1) {
      throw new IllegalArgumentException(path + " would have no voxels, with the size " + size);
    }
    formatOf(type);
    // An executor has another working folder.
    this.path = path.toAbsolutePath().toString();
    this.type = type;
    this.size = size;
    this.npy = npy;
  }

  /** A file of little-endian voxels and nothing else, x fastest. */
  public static VolumeFile raw(Path path, ElementType<?> type, Dim3 size) throws IOException {
    var file = new VolumeFile(path, type, size, false);
    long expected = Math.multiplyExact(file.sliceBytes(type), size.z());
    long found = Files.size(path);
    if (found != expected) {
      throw new IllegalArgumentException(
          "%s has %d bytes, but that size of %s needs %d%s"
              .formatted(
                  path,
                  found,
                  type,
                  expected,
                  found == 2 * expected ? ": it may be " + 16 * type.getSize() + "-bit" : ""));
    }
    return file;
  }

  /** A NumPy file of the shape (depth, height, width). */
  public static VolumeFile npy(Path path) throws IOException {
    NpyFile file = NpyFile.open(path);
    int[] shape = Arrays.stream(file.getShape()).mapToInt(Math::toIntExact).toArray();
    if (shape.length != 3) {
      throw new IllegalArgumentException(path + " has " + shape.length + " axes, not 3");
    }
    var size = new Dim3(shape[2], shape[1], shape[0]);
    return new VolumeFile(path, file.getElementType(), size, true);
  }

  /** The voxels' type. */
  public ElementType<?> getElementType() {
    return type;
  }

  /** The width, height and depth. */
  public Dim3 getSize() {
    return size;
  }

  static ArrayFormat formatOf(ElementType<?> type) {
    return switch (type.toString()) {
      case "FLOAT16" -> ArrayFormat.HALF;
      case "FLOAT32" -> ArrayFormat.FLOAT;
      case "BOOL" -> ArrayFormat.UINT8;
      case "INT8", "UINT8", "INT16", "UINT16", "INT32", "UINT32" ->
          ArrayFormat.valueOf(type.toString());
      default -> throw new IllegalArgumentException("A CUDA array cannot hold voxels of " + type);
    };
  }

  long sliceBytes(ElementType<?> voxels) {
    return Math.multiplyExact((long) size.x() * size.y(), voxels.getSize());
  }

  CudaArray3D newSlices(ElementType<?> voxels, int count) {
    return new CudaArray3D(formatOf(voxels), size.x(), size.y(), count, 1, ArrayFlag.SURFACE);
  }

  /** Fills all of an array, from slice {@code first} on. */
  void read(int first, CudaArray3D array) throws IOException {
    if (npy) {
      NpyFile.open(Path.of(path)).loadInto(array, first, array.getDepth());
    } else {
      SliceIo.read(Path.of(path), first * sliceBytes(type), array);
    }
  }
}
