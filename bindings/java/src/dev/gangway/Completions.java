package dev.gangway;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Completes the futures of {@link CudaStream#whenDone}. While any is pending, one thread waits for
 * core's next report. It hands that job on before it completes a future, because completing runs
 * the user's dependent stages, which may block.
 */
final class Completions {
  private static final AtomicLong PENDING = new AtomicLong();
  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          task -> {
            var thread = new Thread(task, "Gangway stream waiter");
            thread.setDaemon(true);
            return thread;
          });

  private Completions() {}

  static CompletableFuture<Void> watch(CudaStream stream) {
    var future = new CompletableFuture<Void>();
    try {
      Api.java_watch(future, stream);
    } catch (CudaException failure) {
      return CompletableFuture.failedFuture(failure);
    }
    if (PENDING.getAndIncrement() == 0) {
      THREADS.execute(Completions::completeNext);
    }
    return future;
  }

  private static void completeNext() {
    var taken = new CompletableFuture<?>[1];
    Throwable failure = null;
    try {
      // Not through Api, which would answer a lack of memory by taking the next report too.
      Jni.Api_java_take_completion(taken);
    } catch (RuntimeException | Error reported) {
      failure = reported;
    }
    if (PENDING.decrementAndGet() > 0) {
      THREADS.execute(Completions::completeNext);
    }
    if (failure == null) {
      taken[0].complete(null);
    } else {
      taken[0].completeExceptionally(failure);
    }
  }
}
