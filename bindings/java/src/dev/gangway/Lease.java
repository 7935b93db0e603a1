package dev.gangway;

import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/**
 * Ties a handle to a Java object, and gives the handle up when that object is closed or collected.
 * It also prompts collections, since the JVM cannot see native memory.
 */
final class Lease extends PhantomReference<Object> {
  private static final Cleaner CLEANER = Cleaner.create();

  private static final long LEAST_GROWTH_BYTES = 256 << 20;

  // A Cleaner cannot be waited for, so a thread that needs memory looks for dead leases here.
  private static final Map<Long, Lease> OPEN = new ConcurrentHashMap<>();
  private static final AtomicLong ABANDONED = new AtomicLong();
  private static final AtomicLong HELD_BYTES = new AtomicLong();
  private static volatile long collectAtBytes = LEAST_GROWTH_BYTES;

  private final long handle;
  private final GwAbandonMode ifForgotten;
  private final Cleaner.Cleanable cleanable;
  private volatile Weight weight;
  private boolean ended;

  /** Native memory, which counts until the last of its leases ends. */
  private record Weight(long bytes, AtomicInteger holders) {}

  Lease(Object owner, long handle, GwAbandonMode ifForgotten) {
    super(owner, null);
    this.handle = handle;
    this.ifForgotten = ifForgotten;
    OPEN.put(handle, this);
    cleanable = CLEANER.register(owner, this::abandon);
    if (Gangway.getSetting(Setting.REPORT_LEAKS) != 0) {
      Api.gw_handle_set_origin(handle, origin());
    }
    Reference.reachabilityFence(owner);
  }

  /**
   * Counts native memory, which the collector cannot see, and collects when much of it has piled
   * up. The threshold doubles with what survives, so a program that keeps its memory sees few
   * collections.
   */
  void weigh(long ownedBytes) {
    hold(new Weight(ownedBytes, new AtomicInteger()));
    if (HELD_BYTES.get() > collectAtBytes) {
      collect();
    }
  }

  /** Keeps the memory of {@code owner} counted for as long as this lease keeps it alive. */
  void weighAs(Lease owner) {
    hold(owner.weight);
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

  /** After a lack of memory, frees forgotten objects and says whether to try again. */
  static boolean reclaimAfter(Throwable failure, int attempt) {
    if (failure instanceof CudaException refused && refused.getStatus() != Status.OUT_OF_MEMORY) {
      return false;
    }
    long before = ABANDONED.get();
    collect();
    return Api.gw_memory_should_retry(attempt, ABANDONED.get() - before);
  }

  private static void collect() {
    Api.java_collect();
    for (Lease lease : OPEN.values()) {
      if (lease.refersTo(null)) {
        lease.abandon();
      }
    }
    long survivors = HELD_BYTES.get();
    // A larger heap takes longer to collect, so it is collected less often.
    long heap = Runtime.getRuntime().totalMemory();
    collectAtBytes = survivors + Math.max(survivors, Math.max(heap, LEAST_GROWTH_BYTES));
  }

  private synchronized void abandon() {
    if (ended) {
      return;
    }
    try {
      Api.gw_handle_abandon(handle, ifForgotten);
    } catch (IllegalStateException | CudaException alreadyDisposed) {
      // C code disposed a handle that was not its own, which the collecting thread cannot help.
    }
    ABANDONED.incrementAndGet();
    end();
  }

  private void hold(Weight memory) {
    weight = memory;
    if (memory.holders.getAndIncrement() == 0) {
      HELD_BYTES.addAndGet(memory.bytes);
    }
  }

  private void end() {
    ended = true;
    if (weight != null && weight.holders.decrementAndGet() == 0) {
      HELD_BYTES.addAndGet(-weight.bytes);
    }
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
