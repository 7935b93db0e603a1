package dev.gangway;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;

/**
 * Opaque memory laid out for surfaces and textures. Linear memory in a copy holds whole texels, x
 * fastest, with no padding unless a pitch is given; a null {@link Box} is the whole array.
 */
public abstract class CudaArray extends TexelMemory {
  private final GwArrayInfo info = getInfo();

  CudaArray(long handle) {
    super(handle);

    lease.weigh(isOwner() ? info.bytes() : 0);
  }

  static long create(
      ArrayFormat format,
      long width,
      long height,
      long depth,
      int numChannels,
      ArrayFlag... flags) {
    return Api.gw_array_create(describe(format, width, height, depth, numChannels, flags));
  }

  static GwArrayDesc describe(
      ArrayFormat format,
      long width,
      long height,
      long depth,
      int numChannels,
      ArrayFlag... flags) {
    var desc = new GwArrayDesc();
    desc.format(format);
    desc.width(width);
    desc.height(height);
    desc.depth(depth);
    desc.channels(numChannels);
    desc.flags(ArrayFlag.bits(flags));
    return desc;
  }

  /** The shape. */
  public final CudaArrayDescriptor getDescriptor() {
    return new CudaArrayDescriptor(
        info.format(),
        getWidth(),
        getHeight(),
        getDepth(),
        info.channels(),
        ArrayFlag.setOf(info.flags()));
  }

  /** The texels in x. */
  public final long getWidth() {
    return info.width();
  }

  /** The texels in y, or 0. */
  public final long getHeight() {
    return info.height();
  }

  /** The texels in z, the layers, or 0. */
  public final long getDepth() {
    return info.depth();
  }

  /** The bytes of one row. */
  public final long getWidthInBytes() {
    return info.width() * info.texel_size();
  }

  /** The bytes of all texels. */
  public final long getSizeInBytes() {
    return info.bytes();
  }

  /** Whether Gangway destroys the CUarray in the end. */
  public final boolean isOwner() {
    return info.ownership() == Ownership.OWN;
  }

  /** Runs a copy, in which this array need not take part. */
  public final void copyData(CudaMemCpy3D copy) {
    copy.run();
  }

  /** Fills the array from the start of {@code source}, which is read before this returns. */
  @Override
  public final void copyFromHostToThis(Buffer source, CudaStream stream) {
    upload(CopyEndpoint.of(source), 0, stream);
  }

  /** Fills the array from one primitive array a slice; see {@link CopyEndpoint#ofSlices}. */
  public final void copyFromHostToThis(Object[] slices) {
    upload(CopyEndpoint.ofSlices(slices), 0, null);
  }

  /** Copies the array to one primitive array a slice, and returns when done. */
  public final void copyFromThisToHost(Object[] slices) {
    download(CopyEndpoint.ofSlices(slices), 0, null);
  }

  /** Fills a box from packed texels in memory of any kind. With no stream, it returns when done. */
  @Override
  public final void copyFrom(CopyEndpoint source, Box box, CudaStream stream) {
    if (box == null) {
      upload(source, 0, stream);
    } else {
      source.copyTo(box.of(this), box.extent(), stream);
    }
  }

  /** Copies a box, as packed texels, to memory of any kind. */
  @Override
  public final void copyTo(CopyEndpoint destination, Box box, CudaStream stream) {
    if (box == null) {
      download(destination, 0, stream);
    } else {
      box.of(this).copyTo(destination, box.extent(), stream);
    }
  }

  /** Copies a box of another array into this one, with its corner at (x, y, z). */
  public final void copyFromArrayToThis(
      CudaArray source, Box box, long x, long y, long z, CudaStream stream) {
    source.copyTo(CopyEndpoint.of(this).at(x, y, z), java.util.Objects.requireNonNull(box), stream);
  }

  /** The box of {@code count} whole slices, from slice {@code first}. */
  public final Box slices(long first, long count) {
    return new Box(0, 0, first, getWidth(), Math.max(getHeight(), 1), count);
  }

  /** Fills the array from a host address. {@code elementSizeInBytes} must be the texel's size. */
  public final void copyFromHostToThis(long address, long elementSizeInBytes) {
    upload(CopyEndpoint.hostPointer(address), elementSizeInBytes, null);
  }

  /** Copies the array to the start of {@code destination}, and returns when done. */
  @Override
  public final void copyFromThisToHost(Buffer destination, CudaStream stream) {
    download(CopyEndpoint.of(destination), 0, stream);
  }

  /** Copies the array to a host address. {@code elementSizeInBytes} must be the texel's size. */
  public final void copyFromThisToHost(long address, long elementSizeInBytes) {
    download(CopyEndpoint.hostPointer(address), elementSizeInBytes, null);
  }

  /** Fills the array from device or pinned memory, which may be pitched. */
  public final void copyFromDeviceToThis(CudaBuffer<?> source, CudaStream stream) {
    upload(CopyEndpoint.of(source), 0, stream);
  }

  /** Fills the array from a CUdeviceptr. {@code elementSizeInBytes} must be the texel's size. */
  public final void copyFromDeviceToThis(long pointer, long elementSizeInBytes) {
    copyFromDeviceToThis(pointer, elementSizeInBytes, 0);
  }

  /** The same, with {@code pitch} bytes from row to row. */
  public final void copyFromDeviceToThis(long pointer, long elementSizeInBytes, long pitch) {
    upload(CopyEndpoint.devicePointer(pointer).pitched(pitch, 0), elementSizeInBytes, null);
  }

  /** Copies the array to device or pinned memory, which may be pitched. */
  public final void copyFromThisToDevice(CudaBuffer<?> destination, CudaStream stream) {
    download(CopyEndpoint.of(destination), 0, stream);
  }

  /** Copies the array to a CUdeviceptr. {@code elementSizeInBytes} must be the texel's size. */
  public final void copyFromThisToDevice(long pointer, long elementSizeInBytes) {
    copyFromThisToDevice(pointer, elementSizeInBytes, 0);
  }

  /** The same, with {@code pitch} bytes from row to row. */
  public final void copyFromThisToDevice(long pointer, long elementSizeInBytes, long pitch) {
    download(CopyEndpoint.devicePointer(pointer).pitched(pitch, 0), elementSizeInBytes, null);
  }

  /** Copies all of {@code source} into this array's corner. */
  public final void copyFromArrayToThis(CudaArray source) {
    source.download(CopyEndpoint.of(this), 0, null);
  }

  /** Fills all of {@code destination} from this array's corner. */
  public final void copyFromThisToArray(CudaArray destination) {
    destination.upload(CopyEndpoint.of(this), 0, null);
  }

  /**
   * Sets every texel, from one number or from one for each channel, converted to the array's
   * format. Taken as bits instead are an integer as wide as an integer or half channel or as such a
   * texel (a packed pixel), and more bytes than there are channels.
   *
   * @throws IllegalArgumentException if the format cannot hold a number exactly
   */
  @Override
  public final void fill(Buffer texel, CudaStream stream) {
    BufferType<?> type = BufferType.of(texel);
    boolean rawBytes = texel instanceof ByteBuffer && texel.remaining() > info.channels();
    boolean packed =
        !(texel instanceof FloatBuffer || texel instanceof DoubleBuffer)
            && type.elementSize() == info.texel_size()
            && info.format() != ArrayFormat.FLOAT;
    CopyEndpoint.of(this)
        .fill(type.toBytes(texel), rawBytes || packed ? null : type.element(), stream);
  }

  private void upload(CopyEndpoint source, long texelSize, CudaStream stream) {
    source.copyTo(CopyEndpoint.of(this), whole(GwExtent.DESTINATION, texelSize), stream);
  }

  private void download(CopyEndpoint destination, long texelSize, CudaStream stream) {
    CopyEndpoint.of(this).copyTo(destination, whole(GwExtent.SOURCE, texelSize), stream);
  }

  private static GwBox whole(GwExtent side, long texelSize) {
    GwBox box = CopyEndpoint.box(side);
    box.texel_size(texelSize);
    return box;
  }

  @Override
  String shape() {
    return info.width()
        + (info.height() > 0 ? " x " + info.height() : "")
        + (info.depth() > 0 ? " x " + info.depth() : "")
        + " of "
        + info.channels()
        + " x "
        + info.format();
  }
}
