#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>

#include "device/device.hpp"

namespace gw::host {

/// Runs one host device's streams, each on a thread of its own, in the order that CUDA gives them.
class Scheduler {
 public:
  struct Queue;

  /// The moment when a queue has run its first `count` tasks.
  struct Point {
    std::shared_ptr<Queue> queue;
    uint64_t count = 0;
  };
  using Points = std::vector<Point>;
  using Tasks = std::vector<std::function<void()>>;

  explicit Scheduler(Device& device);

  Raw create(const StreamTraits& traits);
  /// Its queued work still runs.
  void destroy(Raw stream) noexcept;
  StreamTraits traits(Raw stream);

  enum class IfLost { skip, run };
  /// An Error from `work` loses the device.
  Point enqueue(Raw stream, std::function<void()> work, Points after = {}, IfLost if_lost = IfLost::skip);
  /// The tasks that `work` enqueues on this thread, which then reach no stream.
  static Tasks record(const std::function<void()>& work);
  /// The stream's work so far; with `implied`, all that new work on it would follow.
  Points frontier(Raw stream, bool implied);
  /// The work so far on every stream.
  Points everything();

  bool reached(const Points& points);
  /// Fails once the device is lost.
  void wait(const Points& points);
  /// Waits for the stream's own tasks. It allocates nothing, so it works when memory has run out.
  void drain(Raw stream);
  /// The same for every stream. Both also return once the device is lost, unless told otherwise.
  void drain_all(bool even_if_lost = false) noexcept;

 private:
  Queue& find(Raw stream);
  void add_frontier(Queue& queue, Points& points) const;
  void serve(const std::shared_ptr<Queue>& queue);

  Device& device_;
  std::vector<std::shared_ptr<Queue>> queues_;
  std::shared_ptr<Queue> default_;
  std::shared_ptr<Queue> per_thread_;
  uint64_t created_ = 0;
  uint64_t enqueued_ = 0;
};

}  // namespace gw::host
