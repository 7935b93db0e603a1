// What Java's generics cannot say: the same members for each primitive type. TYPE is the primitive, NAME
// the word for it in class names, ELEMENT its ElementType, and TYPED makes its NIO buffer from `bytes`.

%define %gw_resident_family(TYPE, NAME, ELEMENT, TYPED)
%gw_class("public class", NAME##ResidentArray, ResidentArray)
%typemap(javabody) NAME##ResidentArray %{
  private static final int SIZE = ElementType.ELEMENT.getSize();
  private static final MethodHandle LOAD = RawMemory.loader(TYPE.class);
  private static final MethodHandle STORE = RawMemory.storer(TYPE.class);

  /** Makes an array of {@code count} zeros. */
  public NAME##ResidentArray(long count) {
    this(count, null);
  }

  /** The same, with {@code source} as its label unless that is null. */
  public NAME##ResidentArray(long count, Object source) {
    this(create(ElementType.ELEMENT, count), source, null);
  }

  NAME##ResidentArray(long handle, Object source, GwResidentFlags required) {
    super(handle, ElementType.ELEMENT, source, required);
  }

  /** Makes an array whose content is unspecified, which saves zeroing it. */
  public static NAME##ResidentArray uninitialized(long count) {
    return new NAME##ResidentArray(
        create(ElementType.ELEMENT, count, GwResidentFlags.UNINITIALIZED), null, null);
  }

  /** Shares the array of a gw_resident, which stays the caller's. */
  public static NAME##ResidentArray fromHandle(long handle) {
    return new NAME##ResidentArray(duplicate(handle), null, null);
  }

  /** Reads an element, refreshing the host first if it is behind. */
  public final TYPE get(long index) {
    long address = addressOf(index, SIZE, READ);
    try {
      TYPE value = (TYPE) LOAD.invokeExact(address);
      Reference.reachabilityFence(this);
      return value;
    } catch (Throwable failure) {
      throw RawMemory.unchecked(failure);
    }
  }

  /** Writes an element, which leaves the device behind. */
  public final void set(long index, TYPE value) {
    long address = addressOf(index, SIZE, WRITE);
    try {
      STORE.invokeExact(address, value);
      mark(index);
      Reference.reachabilityFence(this);
    } catch (Throwable failure) {
      throw RawMemory.unchecked(failure);
    }
  }

  /** Fills {@code destination} with the elements from {@code first} on. */
  public final void get(long first, TYPE[] destination) {
    var rest = NAME##Buffer.wrap(destination);
    visit(first, destination.length, READ, bytes -> rest.put(typed(bytes)));
  }

  /** Writes all of {@code source}, from element {@code first} on. */
  public final void set(long first, TYPE[] source) {
    var rest = NAME##Buffer.wrap(source);
    visit(first, source.length, WRITE, bytes -> {
      NAME##Buffer part = typed(bytes);
      part.put(rest.limit(rest.position() + part.remaining()));
    });
  }

  /** A copy of all elements. */
  public final TYPE[] toArray() {
    TYPE[] values = ElementType.ELEMENT.newArray(getCount());
    get(0, values);
    return values;
  }

  /** Sets every element. */
  public final void fill(TYPE value) {
    fill(0, getCount(), value);
  }

  /** Sets {@code count} elements from {@code first}. */
  public final void fill(long first, long count, TYPE value) {
    Api.gw_resident_fill(this, first, count, NioBuffers.toBytes(NAME##Buffer.wrap(new TYPE[] {value})));
  }

  /** A writable view of the host side. See {@link ResidentArray} for what views promise. */
  public final NAME##Buffer asBuffer() {
    return asBuffer(0, getCount());
  }

  /** A writable view of {@code count} elements from {@code first}, under 2 GiB in all. */
  public final NAME##Buffer asBuffer(long first, long count) {
    return typed(view(first, count, WRITE));
  }

  /** A read-only view of the host side, which leaves write tracking on. */
  public final NAME##Buffer asReadOnlyBuffer() {
    return asReadOnlyBuffer(0, getCount());
  }

  /** A read-only view of {@code count} elements from {@code first}, under 2 GiB in all. */
  public final NAME##Buffer asReadOnlyBuffer(long first, long count) {
    return typed(view(first, count, READ));
  }

  private static NAME##Buffer typed(ByteBuffer bytes) {
    return TYPED;
  }
%}
/** A resident array of TYPE, with one copy on the host and one on the device. */
struct NAME##ResidentArray {};

%gw_class("public class", NAME##ZeroCopyResidentArray, NAME##ResidentArray)
%typemap(javabody) NAME##ZeroCopyResidentArray %{
  private static final GwResidentFlags ZERO_COPY = GwResidentFlags.ZERO_COPY;

  /** Makes an array of {@code count} zeros. */
  public NAME##ZeroCopyResidentArray(long count) {
    this(count, null);
  }

  /** The same, with {@code source} as its label unless that is null. */
  public NAME##ZeroCopyResidentArray(long count, Object source) {
    this(source, create(ElementType.ELEMENT, count, ZERO_COPY));
  }

  private NAME##ZeroCopyResidentArray(Object source, long handle) {
    super(handle, source, ZERO_COPY);
  }

  /** Makes an array whose content is unspecified, which saves zeroing it. */
  public static NAME##ZeroCopyResidentArray uninitialized(long count) {
    return new NAME##ZeroCopyResidentArray(
        null, create(ElementType.ELEMENT, count, ZERO_COPY, GwResidentFlags.UNINITIALIZED));
  }

  /** Shares the zero-copy array of a gw_resident, which stays the caller's. */
  public static NAME##ZeroCopyResidentArray fromHandle(long handle) {
    return new NAME##ZeroCopyResidentArray(null, duplicate(handle));
  }
%}
/** A resident array of TYPE whose one copy, in pinned host memory, kernels use in place. */
struct NAME##ZeroCopyResidentArray {};
%enddef

%gw_resident_family(byte, Byte, INT8, bytes)
%gw_resident_family(short, Short, INT16, bytes.asShortBuffer())
%gw_resident_family(int, Int, INT32, bytes.asIntBuffer())
%gw_resident_family(long, Long, INT64, bytes.asLongBuffer())
%gw_resident_family(float, Float, FLOAT32, bytes.asFloatBuffer())
%gw_resident_family(double, Double, FLOAT64, bytes.asDoubleBuffer())

%define %gw_aligned_family(TYPE, NAME)
%gw_class("public class", AlignedStorage##NAME, AlignedStorage)
%typemap(javabody) AlignedStorage##NAME %{
  private final NAME##ResidentArray elements;

  /** Makes storage of {@code size} zeros. */
  public AlignedStorage##NAME(int size) {
    this(size, null);
  }

  /** The same, with {@code source} as its label unless that is null. */
  public AlignedStorage##NAME(int size, Object source) {
    this(new NAME##ResidentArray(size, source));
  }

  AlignedStorage##NAME(NAME##ResidentArray elements) {
    this.elements = elements;
  }

  @Override
  public final NAME##ResidentArray getArray() {
    return elements;
  }

  /** Reads an element. */
  public final TYPE get(long index) {
    return elements.get(index);
  }

  /** Reads an element. */
  public final TYPE get(AlignedIndex index) {
    return get(index.inner());
  }

  /** Writes an element. */
  public final void set(long index, TYPE value) {
    elements.set(index, value);
  }

  /** Writes an element. */
  public final void set(AlignedIndex index, TYPE value) {
    set(index.inner(), value);
  }

  /** Copies the first {@code size} elements of {@code source}, if that is more than none. */
  public final void copyFrom(AlignedStorage##NAME source, int size) {
    elements.copyFrom(source.elements, Math.max(size, 0));
  }

  @Override
  final String format(int index) {
    return String.valueOf(get(index));
  }
%}
/** Aligned storage of TYPE, with one copy on the host and one on the device. */
struct AlignedStorage##NAME {};

%gw_class("public class", AlignedStorage##NAME##ZeroCopy, AlignedStorage##NAME)
%typemap(javabody) AlignedStorage##NAME##ZeroCopy %{
  /** Makes storage of {@code size} zeros. */
  public AlignedStorage##NAME##ZeroCopy(int size) {
    this(size, null);
  }

  /** The same, with {@code source} as its label unless that is null. */
  public AlignedStorage##NAME##ZeroCopy(int size, Object source) {
    super(new NAME##ZeroCopyResidentArray(size, source));
  }
%}
/** Aligned storage of TYPE whose one copy, in pinned host memory, kernels use in place. */
struct AlignedStorage##NAME##ZeroCopy {};
%enddef

%gw_aligned_family(int, Int)
%gw_aligned_family(float, Float)
%gw_aligned_family(double, Double)

%define %gw_texel_overloads(TYPE, NAME)
%proxycode %{
  /** Fills the array from the start of {@code source}, x fastest. */
  public final void copyFromHostToThis(TYPE[] source) {
    copyFromHostToThis(NAME##Buffer.wrap(source), null);
  }

  /** Copies the array to the start of {@code destination}, x fastest. */
  public final void copyFromThisToHost(TYPE[] destination) {
    copyFromThisToHost(NAME##Buffer.wrap(destination), null);
  }

  /** Sets every texel, from one value or from one for each channel. */
  public final void fill(TYPE[] texel) {
    fill(NAME##Buffer.wrap(texel), null);
  }
%}
%enddef

%gw_class("public abstract class", TexelMemory, ArrayHandle)
%typemap(javabody) TexelMemory %{
  TexelMemory(long handle, GwAbandonMode ifForgotten) {
    super(handle, ifForgotten);
  }

  abstract void copyFromHostToThis(Buffer source, CudaStream stream);

  abstract void copyFromThisToHost(Buffer destination, CudaStream stream);

  abstract void fill(Buffer texel, CudaStream stream);
%}
%extend TexelMemory {
  %gw_texel_overloads(byte, Byte)
  %gw_texel_overloads(short, Short)
  %gw_texel_overloads(int, Int)
  %gw_texel_overloads(long, Long)
  %gw_texel_overloads(float, Float)
  %gw_texel_overloads(double, Double)
}
/** The overloads of CudaArray for Java's primitive arrays. */
struct TexelMemory {};
