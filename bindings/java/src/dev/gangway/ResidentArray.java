package dev.gangway;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * An array that both host and device use, which knows which side is behind. Many threads may index
 * one at once; only indexing at the same moment as {@link #close} is not protected.
 *
 * <p>A view is an NIO buffer in native order. Taking one refreshes the host, and a writable one
 * leaves the device behind and ends write tracking. After that Gangway cannot see it used, so once
 * a kernel has run, take another or set the status. It keeps its memory alive after close. A raw
 * pointer does not: it lasts only while the array is open and reachable.
 */
public abstract class ResidentArray extends ResidentHandle {
  static final int READ = GwAccess.READ.value;
  static final int WRITE = GwAccess.WRITE.value;

  // An NIO buffer stops short of 2 GiB, so bulk copies go through windows.
  private static final int WINDOW_BYTES = 1 << 30;

  // Such a processor could read an element before the state word that allows it.
  private static final boolean REORDERS_LOADS = !"amd64".equals(System.getProperty("os.arch"));

  private static final MethodHandle LOAD_STATE = RawMemory.loader(int.class);
  private static final MethodHandle LOAD_MARK = RawMemory.loader(byte.class);
  private static final MethodHandle STORE_MARK = RawMemory.storer(byte.class);

  private final ElementType<?> type;
  private final long count;
  private final long data;
  private final long state;
  private final long dirty;
  private final int dirtyShift;

  // The count while open, and 0 once closed, which keeps indexers away from the freed state word.
  // It is not volatile, so that loops stay fast.
  private long indexable;

  ResidentArray(long handle, ElementType<?> type, Object source) {
    super(handle);
    this.type = type;
    if (source != null) {
      setLabel(source.toString());
    }

    GwView view = getView();
    count = view.count();
    data = view.data();
    state = view.state();
    dirty = view.dirty();
    dirtyShift = view.dirty_shift();
    indexable = count;
    lease.weigh(getSizeInBytes());
  }

  static long create(ElementType<?> type, long count, GwResidentFlags... flags) {
    var desc = new GwResidentDesc();
    desc.count(count);
    desc.element_size(type.getSize());
    desc.flags(GwResidentFlags.bits(flags));
    return Api.gw_resident_create(desc);
  }

  /** The number of elements. */
  public final long getCount() {
    return count;
  }

  /** The bytes of all elements. */
  public final long getSizeInBytes() {
    return count * type.getSize();
  }

  /** Which side is behind. */
  public final ResidentArrayStatus getStatus() {
    return getInfo().status();
  }

  /** What the array has moved so far. */
  public final TransferCounters getCounters() {
    GwResidentInfo info = getInfo();
    return new TransferCounters(
        info.uploads(), info.bytes_uploaded(), info.downloads(), info.bytes_downloaded());
  }

  /**
   * As {@link CudaBuffer#exportDlpack}, for one side, which is refreshed first. Unless the tensor
   * is read-only, the other side is then behind.
   */
  public final long exportDlpack(DlpackLayout layout, CudaStream consumer) {
    return exportDlpack(layout.describe(type), layout.shape, layout.strides, consumer);
  }

  @Override
  public void close() {
    indexable = 0;
    super.close();
  }

  /**
   * An element's address. Unless the state word allows {@code access}, core first refreshes or
   * throws.
   */
  final long addressOf(long index, int size, int access) {
    if (index < 0 || index >= indexable || (stateWord() & access) == 0) {
      access(index, 1, access);
    }
    return data + index * size;
  }

  /**
   * Marks an element's block as changed. Storing only if it is unmarked keeps threads from
   * contending for the map's cache lines.
   */
  final void mark(long index) throws Throwable {
    long mark = dirty + (index >> dirtyShift);
    if ((byte) LOAD_MARK.invokeExact(mark) == 0) {
      STORE_MARK.invokeExact(mark, (byte) 1);
    }
  }

  /**
   * Hands a range to {@code visitor} in order, one window at a time. It holds a second handle
   * meanwhile, in case another thread closes the array.
   */
  final void visit(long first, long length, int access, Consumer<ByteBuffer> visitor) {
    try (var keeper = new ResidentHandle(duplicate())) {
      long start = keeper.access(first, length, access);
      long bytes = length * type.getSize();
      for (long done = 0; done < bytes; done += WINDOW_BYTES) {
        visitor.accept(NioBuffers.at(start + done, (int) Math.min(bytes - done, WINDOW_BYTES)));
      }
    }
  }

  /** Copies the first {@code length} elements of an array of the same type. */
  final void copyFrom(ResidentArray source, long length) {
    // The source is checked and refreshed first, so that a refused copy leaves this array alone.
    try (var keeper = new ResidentHandle(source.duplicate())) {
      var next = new AtomicLong(keeper.access(0, length, READ));
      visit(
          0,
          length,
          WRITE,
          part -> part.put(NioBuffers.at(next.getAndAdd(part.capacity()), part.capacity())));
    }
  }

  final ByteBuffer view(long first, long length, int access) {
    int bytes = NioBuffers.viewSize(length, type.getSize());
    long start = access(first, length, access | GwAccess.KEEP.value);
    return NioBuffers.view(this, start, bytes, access == WRITE);
  }

  final void editBytes(long first, long length, Consumer<ByteBuffer> editor) {
    int bytes = NioBuffers.viewSize(length, type.getSize());
    ByteBuffer view = NioBuffers.view(this, access(first, length, WRITE), bytes, true);
    try {
      editor.accept(view);
    } finally {
      // The editor may have uploaded the array, which clears the marks.
      if (indexable > 0 && getStatus() != ResidentArrayStatus.HOST_NEEDS_REFRESH) {
        access(first, length, WRITE);
      }
    }
  }

  private int stateWord() {
    try {
      int word = (int) LOAD_STATE.invokeExact(state);
      if (REORDERS_LOADS) {
        VarHandle.acquireFence();
      }
      return word;
    } catch (Throwable failure) {
      throw RawMemory.unchecked(failure);
    }
  }

  @Override
  String shape() {
    return count + " of " + type;
  }
}
