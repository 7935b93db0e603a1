package dev.gangway;

import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/**
 * One handle, held for a Java object until that is closed or collected. This is all that Gangway
 * and the collector know of each other.
 */
final class Lease extends PhantomReference<Object> {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final int MAX_COLLECTIONS_PER_CALL = 16;
  private static final long HEAP_LIMIT = Runtime.getRuntime().maxMemory();

  // A Cleaner cannot be waited for, so a thread that needs memory finds the dead leases here
  // itself.
  private static final Map<Long, Lease> OPEN = new ConcurrentHashMap<>();
  private static final AtomicLong ABANDONED = new AtomicLong();
  private static final AtomicLong HELD_BYTES = new AtomicLong();
  private static volatile long collectAtBytes = HEAP_LIMIT;

  private final long handle;
  private final GwAbandonMode ifForgotten;
  private final Cleaner.Cleanable cleanable;
  private long bytes;
  private boolean ended;

  Lease(Object owner, long handle, GwAbandonMode ifForgotten) {
    super(owner, null);
    this.handle = handle;
    this.ifForgotten = ifForgotten;
    OPEN.put(handle, this);
    cleanable = CLEANER.register(owner, this::abandon);
    if (Api.gw_setting_get(Setting.REPORT_LEAKS) != 0) {
      Api.gw_handle_set_origin(handle, origin());
    }
    Reference.reachabilityFence(owner);
  }

  /**
   * Counts memory that the collector cannot see. As with direct buffers, a heap's worth of it
   * brings a collection; the threshold doubles with what survives, so a program that keeps its
   * memory sees few.
   */
  void weigh(long ownedBytes) {
    synchronized (this) {
      bytes = ownedBytes;
    }
    if (HELD_BYTES.addAndGet(ownedBytes) > collectAtBytes) {
      collect();
    }
  }

  /** Disposes the owner, unless that has been done. */
  synchronized void close(GangwayObject owner) {
    if (!ended) {
      try {
        owner.dispose();
      } finally {
        end();
        cleanable.clean();
      }
    }
  }

  synchronized boolean isEnded() {
    return ended;
  }

  /**
   * If {@code failure} is a lack of memory, frees forgotten objects and says whether to try again.
   */
  static boolean reclaimAfter(Throwable failure, int attempt) {
    if (failure instanceof CudaException refused && refused.getStatus() != Status.OUT_OF_MEMORY
        || attempt == MAX_COLLECTIONS_PER_CALL) {
      return false;
    }
    long before = ABANDONED.get();
    collect();
    // The Cleaner may have freed something since the first failure, so that one is always retried.
    return attempt == 0 || ABANDONED.get() != before;
  }

  private static void collect() {
    System.gc();
    for (Lease lease : OPEN.values()) {
      if (lease.refersTo(null)) {
        lease.abandon();
      }
    }
    long survivors = HELD_BYTES.get();
    collectAtBytes = survivors + Math.max(survivors, HEAP_LIMIT);
  }

  private synchronized void abandon() {
    if (ended) {
      return;
    }
    try {
      Api.gw_handle_abandon(handle, ifForgotten);
    } catch (IllegalStateException | CudaException alreadyDisposed) {
      // C code disposed a handle that was not its own. That is no fault of the thread that is
      // collecting.
    }
    ABANDONED.incrementAndGet();
    end();
  }

  private void end() {
    ended = true;
    HELD_BYTES.addAndGet(-bytes);
    OPEN.remove(handle, this);
  }

  private static String origin() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .dropWhile(
                        frame -> frame.getDeclaringClass().getPackage() == Lease.class.getPackage())
                    .limit(3)
                    .map(Object::toString)
                    .collect(Collectors.joining(", from ")));
  }
}
