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

  /** The elements that now remain in a direct buffer, or in one that wraps a Java array. */
  public static CopyEndpoint of(Buffer host) {
    long size = NioBuffers.elementSize(host);
    long length = host.remaining() * size;
    CopyEndpoint result;
    if (host.hasArray()) {
      result =
          new CopyEndpoint(
              GwEndpointKind.MOVABLE, (host.arrayOffset() + host.position()) * size, length, host);
    } else if (!host.isDirect()) {
      throw new IllegalArgumentException("The buffer is not direct, and does not show its array");
    } else if (!NioBuffers.hasNativeOrder(host)) {
      throw new IllegalArgumentException(
          "The buffer is big-endian: make it from a ByteBuffer in ByteOrder.nativeOrder()");
    } else {
      result =
          new CopyEndpoint(
              GwEndpointKind.HOST,
              Api.java_address_of(host) + host.position() * size,
              length,
              host);
    }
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
    Api.java_copy(
        destination.writable(), destination.javaArray(), endpoint, javaArray(), box, stream);
    Reference.reachabilityFence(referent);
    Reference.reachabilityFence(destination.referent);
  }

  void fill(Buffer pattern, CudaStream stream) {
    Api.gw_fill(endpoint, box(GwExtent.DESTINATION), NioBuffers.toBytes(pattern), stream);
    Reference.reachabilityFence(referent);
  }

  static GwBox box(GwExtent extent) {
    var box = new GwBox();
    box.extent(extent);
    return box;
  }

  private GwEndpoint writable() {
    if (referent instanceof Buffer host && host.isReadOnly()) {
      throw new ReadOnlyBufferException();
    }
    return endpoint;
  }

  private Object javaArray() {
    return referent instanceof Buffer host && host.hasArray() ? host.array() : null;
  }
}
