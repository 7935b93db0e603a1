package dev.gangway;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Another library's tensor, with no copy: a buffer that spans it from its lowest element to its
 * highest. The producer's deleter runs once, on any thread, when Gangway is done with the memory.
 *
 * @param <A> the primitive array that holds its elements, such as {@code float[]}
 */
public final class DlpackTensor<A> extends CudaBuffer<A> {
  private final GwDlpackInfo layout;
  private final long[] shape;
  private final long[] strides;

  private DlpackTensor(ElementType<A> type, long tensor, CudaStream stream) {
    super(Api.gw_buffer_import_dlpack(CURRENT_DEVICE, tensor, stream), type);
    layout = Api.gw_dlpack_get_info(tensor);
    shape =
        IntStream.range(0, layout.rank())
            .mapToLong(axis -> Api.gw_dlpack_get_extent(tensor, axis))
            .toArray();
    strides =
        IntStream.range(0, layout.rank())
            .mapToLong(axis -> Api.gw_dlpack_get_stride(tensor, axis))
            .toArray();
  }

  /**
   * Takes over the DLManagedTensorVersioned at {@code tensor}. If it is refused, it stays the
   * caller's. {@code stream} is the one that the producer was told of, or null.
   */
  public static <A> DlpackTensor<A> adopt(ElementType<A> type, long tensor, CudaStream stream) {
    Api.gw_dlpack_check_element(tensor, type.element, type.getSize());
    return new DlpackTensor<>(type, tensor, stream);
  }

  /** Calls the deleter of a DLManagedTensorVersioned that nothing took over. */
  public static void discard(long tensor) {
    Api.gw_dlpack_dispose(tensor);
  }

  /**
   * Takes over a DLManagedTensor, the struct from before DLPack 1.0, and gives a
   * DLManagedTensorVersioned for {@link #adopt} or {@link #discard} in its place.
   */
  public static long fromUnversioned(long unversioned) {
    return Api.gw_dlpack_from_unversioned(unversioned);
  }

  /**
   * Takes over a DLManagedTensorVersioned, and gives a DLManagedTensor for an older consumer.
   *
   * @throws UnsupportedOperationException if it is read-only, which leaves it the caller's
   */
  public static long toUnversioned(long tensor) {
    return Api.gw_dlpack_to_unversioned(tensor);
  }

  /** The extent of each axis. */
  public long[] getShape() {
    return shape.clone();
  }

  /** The elements from one index to the next, along each axis. */
  public long[] getStrides() {
    return strides.clone();
  }

  /** Where index 0 lies in this buffer: 0 unless a stride is negative. */
  public long getOffset() {
    return layout.offset();
  }

  /** Whether the elements lie in C order with no gaps. */
  public boolean isContiguous() {
    return layout.contiguous() != 0;
  }

  /** Whether the producer forbids writes. */
  public boolean isReadOnly() {
    return layout.read_only() != 0;
  }

  /** Whether the memory is the host's. */
  public boolean isOnHost() {
    return layout.side() == GwSide.HOST;
  }

  /** A native-order view of a tensor on the host, which keeps it alive after close. */
  public ByteBuffer asByteBuffer() {
    return view(0, size(), !isReadOnly());
  }

  @Override
  String shape() {
    return Arrays.toString(shape) + " of " + type;
  }

  // The producer waits for its deleter, so a pointer that was read does not spare the tensor.
  @Override
  GwAbandonMode ifForgotten() {
    return GwAbandonMode.FREE;
  }
}
