package dev.gangway;

/**
 * How to present memory as a DLPack tensor. Offsets and strides count elements. It is immutable.
 */
public final class DlpackLayout {
  /** All of the device side, in one axis, or a pitched buffer's rows. */
  public static final DlpackLayout DEVICE = new DlpackLayout(GwSide.DEVICE, false);

  /** All of the host side of pinned memory or a resident array, as kDLCUDAHost. */
  public static final DlpackLayout HOST = new DlpackLayout(GwSide.HOST, false);

  /** The same as kDLCPU, for consumers that refuse kDLCUDAHost. */
  public static final DlpackLayout CPU = new DlpackLayout(GwSide.HOST, true);

  final long[] shape;
  final long[] strides;
  private final GwSide side;
  private final boolean labelAsCpu;
  private final long offset;
  private final boolean readOnly;

  private DlpackLayout(GwSide side, boolean labelAsCpu) {
    this(side, labelAsCpu, 0, null, null, false);
  }

  private DlpackLayout(
      GwSide side,
      boolean labelAsCpu,
      long offset,
      long[] shape,
      long[] strides,
      boolean readOnly) {
    if (strides != null && (shape == null || shape.length != strides.length)) {
      throw new IllegalArgumentException(
          "Strides follow a shape, and there is one for each of its axes");
    }
    this.side = side;
    this.labelAsCpu = labelAsCpu;
    this.offset = offset;
    this.shape = shape;
    this.strides = strides;
    this.readOnly = readOnly;
  }

  /** With the element whose indices are all 0 at {@code first}. */
  public DlpackLayout withOffset(long first) {
    return new DlpackLayout(side, labelAsCpu, first, shape, strides, readOnly);
  }

  /** With these extents, in C order unless strides are given. */
  public DlpackLayout withShape(long... extents) {
    return new DlpackLayout(side, labelAsCpu, offset, extents.clone(), strides, readOnly);
  }

  /** With these strides, one for each axis of the shape. */
  public DlpackLayout withStrides(long... steps) {
    return new DlpackLayout(side, labelAsCpu, offset, shape, steps.clone(), readOnly);
  }

  /** Telling the consumer not to write. */
  public DlpackLayout asReadOnly() {
    return new DlpackLayout(side, labelAsCpu, offset, shape, strides, true);
  }

  GwDlpackDesc describe(ElementType<?> type) {
    var desc = new GwDlpackDesc();
    desc.element(type.element);
    desc.side(side);
    desc.offset(offset);
    desc.rank(shape == null ? 0 : shape.length);
    desc.read_only(readOnly ? 1 : 0);
    desc.label_as_cpu(labelAsCpu ? 1 : 0);
    return desc;
  }
}
