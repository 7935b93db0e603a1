// Carries gw_stream_when_done's calls to Java through a queue. Gangway's own thread never enters the JVM:
// there a collection or the JVM's exit could stop it, and with it every other stream's callback.
#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>

#include "jni/helpers.hpp"
#include "jni/marshal.hpp"

namespace {

struct Completion {
  jobject waiter;  // A global reference.
  gw_status status;
  jint cuda_result;
  std::string message;
};

struct Queue {
  std::mutex mutex;
  std::condition_variable filled;
  std::deque<Completion> completions;
};

// Never destroyed, since a daemon thread may still wait on it at exit.
Queue& queue = *new Queue;

void enqueue(gw_status status, void* waiter) {
  const std::lock_guard lock(queue.mutex);
  queue.completions.push_back({static_cast<jobject>(waiter), status, gw_error_get_cuda_result(),
                               status == GW_OK ? "" : gw_error_get_message()});
  queue.filled.notify_one();
}

Completion dequeue() {
  std::unique_lock lock(queue.mutex);
  queue.filled.wait(lock, [] { return !queue.completions.empty(); });
  Completion next = std::move(queue.completions.front());
  queue.completions.pop_front();
  return next;
}

}  // namespace

gw_status java_watch(JNIEnv* jenv, jobject waiter, gw_stream stream) {
  jobject kept = jenv->NewGlobalRef(waiter);
  if (kept == nullptr) return GW_ERROR_OUT_OF_MEMORY;
  const gw_status status = gw_stream_when_done(stream, enqueue, kept);
  if (status != GW_OK) jenv->DeleteGlobalRef(kept);
  return status;
}

void java_take_completion(JNIEnv* jenv, jobject holder) {
  const Completion next = dequeue();
  jenv->SetObjectArrayElement(static_cast<jobjectArray>(holder), 0, next.waiter);
  jenv->DeleteGlobalRef(next.waiter);
  if (next.status != GW_OK) gangway::java::raise(jenv, next.status, next.cuda_result, next.message.c_str());
}
