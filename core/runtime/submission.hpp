#pragma once

#include <span>

#include "runtime/stream.hpp"
#include "support/scope.hpp"

namespace gw {

/// One resource that a piece of work touches.
struct Use {
  Resource* resource = nullptr;  ///< Null is skipped.
  Access access = Access::write;
  /// Whether work on a stream follows the conflicting work on other streams. As in CUDA that is left to
  /// the caller's events, but for resident arrays and exports.
  bool ordered = false;
  /// The resident array whose device side this is. A graph keeps it coherent at each launch.
  std::enable_shared_from_this<Resident>* resident = nullptr;
};

/// The one way in which work reaches a device. It orders the work behind what it must follow, queues it
/// and stamps what it uses, so that host access, later work and reuse wait for exactly that work.
///
/// The work is a function that queues it on the raw stream that it is given.
class Submission {
 public:
  /// With no stream chosen, the work follows the default and blocking streams and all that conflicts
  /// with its uses, and is done on return. The uses must outlive the submission.
  Submission(Context& context, Stream* chosen, std::span<const Use> uses);
  /// As with no stream, but it follows only what conflicts with its uses. It writes `side`.
  static Submission apart(Context& context, gw_side side, std::span<const Use> uses);

  /// Whether the stream is being captured into a graph. If that is Gangway's, the work becomes a node that
  /// keeps its uses. Another library replays it unseen, so there the uses are exposed instead.
  bool captured() const { return capture_ == Capture::active; }
  /// Refuses `work` that a graph cannot replay.
  void require_uncaptured(const char* work) const { stream_.require_no_capture(capture_, work); }

  /// Gives the work's mark, or null if it is done or captured. `kind` is what it would be as a node.
  template <class Work>
  MarkPointer queue(Work&& work, gw_node_kind kind = GW_NODE_COPY) {
    if (!chosen_ || captured()) {
      complete(work, kind);
      return nullptr;
    }
    const Device::Visit visit(stream_.context.device);
    order();
    try {  // Unlike OnFailure, this costs a launch nothing.
      work(stream_.raw());
    } catch (...) {
      stamp();  // Part of it may be queued.
      throw;
    }
    return stamp();
  }

  /// The same, but done on return unless captured: for memory that the caller may then reuse.
  template <class Work>
  void complete(Work&& work, gw_node_kind kind = GW_NODE_COPY) {
    if (captured()) return capture([&] { work(stream_.raw()); }, kind);
    run([&](Raw stream) {
      work(stream);
      wait();
    });
  }

  /// For work outside any capture that waits for all that it queues, unless it fails. On a shared stream
  /// that ends sooner than `complete`, which waits for other threads' later work too.
  template <class Work>
  void run(Work&& work) {
    const Device::Visit visit(stream_.context.device);
    order();
    const OnFailure end_what_was_queued([&] { attempt([&] { wait(); }); });
    work(stream_.raw());
  }

  /// Adds work that has been recorded already to the capture that the stream is in.
  void add_to_capture(std::shared_ptr<RawGraph> work, gw_node_kind kind);

  /// Only the first step, for work that another library will queue.
  void order();
  /// For work that reads pinned memory. The driver may read a small source ahead of the work that the
  /// default and blocking streams imply for each other, so this follows Gangway's part of that by events.
  void follow_implied_work();
  /// Waits for all that the work would follow, so that it can run outside the stream.
  void await_turn();
  /// Whether the stream has nothing for new work to follow. It may say no needlessly.
  bool has_turn();
  /// For a copy that gives the device ordinary memory. The driver would wait for a busy stream within the
  /// call, and hold up other threads' copies meanwhile, so this waits instead.
  void prepare_for_ordinary_memory(const Extent& extent, bool upload);

 private:
  Submission(Stream& stream, bool chosen, std::span<const Use> uses, Capture capture);

  void capture(const std::function<void()>& work, gw_node_kind kind);
  void follow(Usage& usage, Access access);
  void follow(Mark& mark);
  MarkPointer stamp() noexcept;
  void wait() { stream_.context.device.wait_stream(stream_.raw()); }

  Stream& stream_;
  const bool chosen_;
  const std::span<const Use> uses_;
  const Capture capture_;
};

}  // namespace gw
