package dev.gangway;

import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A queue of work. */
public class CudaStream extends StreamHandle {
  /** Makes a stream. */
  public CudaStream(StreamFlag... flags) {
    this(0, flags);
  }

  /** Makes a stream with a priority. Lower runs first. */
  public CudaStream(int priority, StreamFlag... flags) {
    this(create(priority, flags));
  }

  CudaStream(long handle) {
    super(handle);
  }

  /** Makes a stream of a CUstream. 0 is the default stream. */
  public static CudaStream wrap(long cuStream, Ownership ownership) {
    return new CudaStream(Api.gw_stream_wrap(CURRENT_DEVICE, cuStream, ownership));
  }

  /** Shares the stream of a gw_stream, which stays the caller's. */
  public static CudaStream fromHandle(long handle) {
    return new CudaStream(share(handle));
  }

  private static long create(int priority, StreamFlag... flags) {
    var desc = new GwStreamDesc();
    desc.priority(priority);
    desc.flags(StreamFlag.bits(flags));
    return Api.gw_stream_create(desc);
  }

  /** The priority, as clamped to the device's range. */
  public int getPriority() {
    return getDesc().priority();
  }

  /** The flags. */
  public Set<StreamFlag> getFlags() {
    return StreamFlag.setOf(getDesc().flags());
  }

  /**
   * Records what {@code work} queues on this stream, instead of running it. The capture ends even
   * if that throws.
   *
   * @throws CudaException if the work cannot be replayed, or waits for the stream
   */
  public CudaGraph capture(Runnable work) {
    beginCapture();
    try {
      work.run();
    } catch (RuntimeException | Error failure) {
      try {
        endCapture().close();
      } catch (CudaException invalidated) {
        failure.addSuppressed(invalidated);
      }
      throw failure;
    }
    return endCapture();
  }

  /**
   * Completes when the work queued so far is done, also if the stream is closed first. On a lost
   * device it fails with a {@link CudaException}. A pending future takes no thread of its own, its
   * dependent stages may block, and cancelling it cancels no work.
   */
  public CompletableFuture<Void> whenDone() {
    return Completions.watch(this);
  }
}
