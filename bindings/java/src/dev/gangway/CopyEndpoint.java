package dev.gangway;

import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.ReadOnlyBufferException;

/**
 * One side of a {@link CudaMemCpy3D}: some memory, and where in it the box starts. It is immutable.
 */
public final class CopyEndpoint {
  final GwEndpoint endpoint = new GwEndpoint();

  // What the endpoint refers to, which must stay reachable during a copy.
  private final Object referent;

  private CopyEndpoint(GwEndpointKind kind, long value, long length, Object referent) {
    endpoint.kind(kind);
    endpoint.value(value);
    endpoint.length(length);
    this.referent = referent;
  }

  private CopyEndpoint(CopyEndpoint original) {
    System.arraycopy(original.endpoint.bytes, 0, endpoint.bytes, 0, GwEndpoint.SIZE);
    referent = original.referent;
  }

  /** A CUDA array. */
  public static CopyEndpoint of(CudaArray array) {
    return new CopyEndpoint(GwEndpointKind.OBJECT, array.value, 0, array);
  }

  /** Device or pinned memory. */
  public static CopyEndpoint of(CudaBuffer<?> buffer) {
    return new CopyEndpoint(GwEndpointKind.OBJECT, buffer.value, 0, buffer);
  }

  /** A resident array, which is uploaded first if its device side is behind. */
  public static CopyEndpoint of(ResidentArray array) {
    return new CopyEndpoint(GwEndpointKind.OBJECT, array.value, 0, array);
  }

  /**
   * A stack of slices: primitive arrays of one type and length, as in a {@code short[][]}. Nulls at
   * the end are left out, since ImageJ's {@code getImageArray()} has them.
   *
   * @throws IllegalArgumentException if the slices differ, or are no primitive arrays
   */
  public static CopyEndpoint ofSlices(Object[] slices) {
    int count = slices.length;
    while (count > 0 && slices[count - 1] == null) {
      count--;
    }
    // A copy, so that no other thread can swap a slice for a shorter one once they are checked.
    Object[] own = java.util.Arrays.copyOf(slices, count);
    Object first = count == 0 ? new byte[0] : own[count - 1];
    long size = ElementType.of(first).getSize();
    int length = java.lang.reflect.Array.getLength(first);
    for (int z = 0; z < count; z++) {
      if (own[z] == null
          || own[z].getClass() != first.getClass()
          || java.lang.reflect.Array.getLength(own[z]) != length) {
        throw new IllegalArgumentException(
            "Slice %d is not a %s of %d elements, as the last is"
                .formatted(z, first.getClass().getTypeName(), length));
      }
    }
    var result = new CopyEndpoint(GwEndpointKind.STACK, 0, length * size, own);
    result.endpoint.element_size(size);
    return result;
  }

  /**
   * The elements that now remain in an NIO buffer of any kind. A typed buffer's values are copied,
   * whatever its order; a ByteBuffer's bytes are copied as they are.
   */
  public static CopyEndpoint of(Buffer host) {
    BufferType<?> type = BufferType.of(host);
    Buffer rest = host.slice();
    long size = type.elementSize();
    boolean direct = rest.isDirect() && type.isInPlace(rest);
    long start =
        direct ? Api.java_address_of(rest) : rest.hasArray() ? rest.arrayOffset() * size : 0;
    var result =
        new CopyEndpoint(
            direct ? GwEndpointKind.SPAN : GwEndpointKind.MOVABLE,
            start,
            rest.remaining() * size,
            rest);
    result.endpoint.element_size(size);
    return result;
  }

  /** A host address. Its length is unknown, so the copy is not checked against it. */
  public static CopyEndpoint hostPointer(long address) {
    return new CopyEndpoint(GwEndpointKind.HOST, address, Sizes.ALL, null);
  }

  /** A CUdeviceptr. */
  public static CopyEndpoint devicePointer(long pointer) {
    return new CopyEndpoint(GwEndpointKind.POINTER, pointer, 0, null);
  }

  /** A CUarray. */
  public static CopyEndpoint cuArray(long cuArray) {
    return new CopyEndpoint(GwEndpointKind.RAW_ARRAY, cuArray, 0, null);
  }

  /** The same memory, with the box starting here. {@code x} counts what the copy's width counts. */
  public CopyEndpoint at(long x, long y, long z) {
    var moved = new CopyEndpoint(this);
    moved.endpoint.x(Sizes.index(x));
    moved.endpoint.y(Sizes.index(y));
    moved.endpoint.z(Sizes.index(z));
    return moved;
  }

  /**
   * The same linear memory, with {@code pitch} bytes from row to row and {@code rows} rows from
   * slice to slice. 0 is a pitched buffer's own pitch, and otherwise the box's extent.
   */
  public CopyEndpoint pitched(long pitch, long rows) {
    var padded = new CopyEndpoint(this);
    padded.endpoint.pitch(pitch);
    padded.endpoint.rows(rows);
    return padded;
  }

  /** Copies as much as {@code extent} says, which is all of one side. */
  void copyTo(CopyEndpoint destination, GwExtent extent, CudaStream stream) {
    copyTo(destination, box(extent), stream);
  }

  /** Every copy ends here. */
  void copyTo(CopyEndpoint destination, GwBox box, CudaStream stream) {
    if (destination.referent instanceof Buffer host && host.isReadOnly()) {
      throw new ReadOnlyBufferException();
    }
    Object to = destination.javaArray();
    byte[] before =
        to != null && destination.referent instanceof Buffer nio && !nio.hasArray()
            ? ((byte[]) to).clone()
            : null;
    Api.java_copy(destination.endpoint, to, endpoint, javaArray(), box, stream);
    if (before != null && destination.referent instanceof Buffer host) {
      BufferType.of(host).putChanges(host, before, (byte[]) to);
    }
    Reference.reachabilityFence(referent);
    Reference.reachabilityFence(destination.referent);
  }

  /**
   * Repeats a pattern: as it is if {@code numbers} is null, and otherwise converted from that type.
   */
  void fill(byte[] pattern, GwElement numbers, CudaStream stream) {
    if (numbers == null) {
      Api.gw_fill(endpoint, box(GwExtent.DESTINATION), pattern, stream);
    } else {
      Api.gw_fill_numbers(endpoint, box(GwExtent.DESTINATION), numbers, pattern, stream);
    }
    Reference.reachabilityFence(referent);
  }

  static GwBox box(GwExtent extent) {
    var box = new GwBox();
    box.extent(extent);
    return box;
  }

  /**
   * The array of a movable endpoint or a stack, or else null. For a buffer that C cannot use in
   * place, it is a temporary copy.
   */
  private Object javaArray() {
    if (!(referent instanceof Buffer host)) {
      return referent instanceof Object[] ? referent : null;
    } else if (host.hasArray()) {
      return host.array();
    }
    BufferType<?> type = BufferType.of(host);
    type.checkAlive(host);
    return type.isInPlace(host) ? null : type.toBytes(host);
  }
}
