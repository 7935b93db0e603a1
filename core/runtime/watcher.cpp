#include "runtime/watcher.hpp"

#include <condition_variable>
#include <list>
#include <thread>

#include "platform/sleep.hpp"
#include "platform/system.hpp"
#include "runtime/submission.hpp"
#include "services/nap.hpp"
#include "support/process.hpp"

namespace gw {
namespace {

class Watcher {
 public:
  struct Wait {
    MarkPointer mark;  ///< Null if the work is done already.
    Context* context;
    DoneCallback done;
  };

  void add(Wait wait) {
    const std::lock_guard lock(mutex_);
    if (!started_) std::thread(&Watcher::serve, this).detach();
    started_ = true;
    arrived_.push_back(std::move(wait));
    changed_.notify_one();
  }

 private:
  /// Whether the wait has ended, in which case its callback has been called.
  static bool end(const Wait& wait) {
    std::exception_ptr failure;
    try {
      wait.context->device.check_alive();
      if (wait.mark && !wait.mark->done()) return false;
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    // The callback's runtime may be gone by now.
    if (!exiting) wait.done(failure);
    return true;
  }

  void serve() {
    become_background_thread("gangway-watch");
    std::list<Wait> waits;
    for (Naps naps;;) {
      std::unique_lock lock(mutex_);
      const auto any_arrived = [&] { return !arrived_.empty(); };
      if (waits.empty()) changed_.wait(lock, any_arrived);
      if (!any_arrived()) wait_briefly(changed_, lock, naps.next());
      if (any_arrived()) naps = {};
      waits.splice(waits.end(), arrived_);
      lock.unlock();

      // A stream's work ends in order, so a run of waits behind one that goes on needs no query.
      const Mark* busy = nullptr;
      for (auto wait = waits.begin(); wait != waits.end();) {
        const bool behind = busy && wait->mark && wait->mark->in_same_stream(*busy);
        if (!behind && end(*wait)) {
          wait = waits.erase(wait);
        } else {
          busy = wait++->mark.get();
        }
      }
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Wait> arrived_;
  bool started_ = false;
};

}  // namespace

void when_done(Stream& stream, DoneCallback done) {
  static Watcher& watcher = *new Watcher;
  stream.require_waitable("a wait");
  watcher.add({Submission(stream.context, &stream, {}).queue([](Raw) {}), &stream.context, std::move(done)});
}

void add_callback(Stream& stream, DoneCallback callback) {
  Context& context = stream.context;
  Submission submission(context, &stream, {});
  submission.require_uncaptured("a callback");
  submission.queue([&](Raw raw) {
    ++context.pending_callbacks;
    const OnFailure never_queued([&] { --context.pending_callbacks; });
    context.device.call_back(raw,
                             [&context, callback = std::move(callback)](const std::exception_ptr& failure) {
                               in_stream_callback = true;
                               if (!exiting) callback(failure);
                               in_stream_callback = false;
                               --context.pending_callbacks;
                             });
  });
}

}  // namespace gw
