package dev.gangway;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A NumPy file's type and shape. The last index is x, in either order, and the slices are the first
 * index. A load throws an IOException that names both shapes, or both types, if they do not fit.
 */
public final class NpyFile {
  private final String path;
  private final ElementType<?> type;
  private final long[] shape;

  private NpyFile(String path) {
    GwNpyInfo info = Api.gw_npy_get_info(path);
    this.path = path;
    type = ElementType.of(info.element());
    shape =
        IntStream.range(0, info.rank())
            .mapToLong(axis -> Api.gw_npy_get_extent(path, axis))
            .toArray();
  }

  /** Reads the header. The file does not stay open. */
  public static NpyFile open(Path file) throws IOException {
    try {
      return new NpyFile(file.toString());
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  /** Saves an array as (depth, height, width, channels), less what it lacks. */
  public static void save(Path file, CudaArray array) throws IOException {
    on(array, () -> array.saveNpy(file.toString()));
  }

  /** Saves a buffer with a shape, or with none as its own. A failure leaves the old file whole. */
  public static void save(Path file, CudaBuffer<?> buffer, long... shape) throws IOException {
    long[] given = shape.length == 0 ? null : shape;
    GwElement element = buffer.type.element;
    on(buffer, () -> Api.gw_npy_save(file.toString(), buffer.value, element, given, shape.length));
  }

  /** Writes a header alone, for a caller who appends the elements in C order, little-endian. */
  public static void saveHeader(Path file, ElementType<?> type, long... shape) throws IOException {
    on(type, () -> Api.gw_npy_save_header(file.toString(), type.element, shape, shape.length));
  }

  /** The type of the elements. */
  public ElementType<?> getElementType() {
    return type;
  }

  /** The extents, x last. */
  public long[] getShape() {
    return shape.clone();
  }

  /** Loads all as a new CUDA array. A fourth axis is its channels. */
  public CudaArray3D loadArray(ArrayFlag... flags) throws IOException {
    return loadArray(0, Sizes.ALL, 0, flags);
  }

  /**
   * Loads {@code count} slices as a new CUDA array.
   *
   * @param channels 2 or 4 if the last axis is the channels; with 0, only a fourth axis is
   */
  public CudaArray3D loadArray(long first, long count, int channels, ArrayFlag... flags)
      throws IOException {
    try {
      GwArrayDesc desc = Api.gw_npy_get_array_desc(path, first, count, channels);
      desc.flags(ArrayFlag.bits(flags));
      return filled(new CudaArray3D(Api.gw_array_create(desc)), type, first, count);
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  /** Loads {@code count} slices as new device memory, flattened. The type must be the file's. */
  public <A> CudaDynArray<A> load(ElementType<A> elements, long first, long count)
      throws IOException {
    long slices = Math.min(count, shape.length == 0 ? 1 : shape[0]);
    long length = Arrays.stream(shape).skip(1).reduce(slices, Math::multiplyExact);
    return filled(new CudaDynArray<>(elements, length), elements, first, count);
  }

  /** Loads {@code count} slices into all of an array of their shape and type. */
  public void loadInto(CudaArray array, long first, long count) throws IOException {
    loadInto(array, type, first, count);
  }

  /** The same for a buffer of their size, and if it is pitched, of their rows. */
  public void loadInto(CudaBuffer<?> buffer, long first, long count) throws IOException {
    loadInto(buffer, buffer.type, first, count);
  }

  private void loadInto(GangwayObject memory, ElementType<?> elements, long first, long count)
      throws IOException {
    on(memory, () -> Api.gw_npy_load(path, first, count, elements.element, memory.value));
  }

  private <M extends GangwayObject> M filled(
      M memory, ElementType<?> elements, long first, long count) throws IOException {
    try {
      loadInto(memory, elements, first, count);
      return memory;
    } catch (IOException | RuntimeException failure) {
      memory.close();
      throw failure;
    }
  }

  private static void on(Object kept, Runnable call) throws IOException {
    try {
      call.run();
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    } finally {
      Reference.reachabilityFence(kept);
    }
  }

  /** The path, type and shape. */
  @Override
  public String toString() {
    return path + " " + Arrays.toString(shape) + " of " + type;
  }
}
