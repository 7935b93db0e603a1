#include "host/scheduler.hpp"

#include <thread>

#include "platform/system.hpp"
#include "support/arithmetic.hpp"
#include "support/scope.hpp"

namespace gw::host {

struct Scheduler::Queue : std::enable_shared_from_this<Queue> {
  struct Task {
    std::function<void()> work;
    Points after;
    uint64_t number;  ///< Counts the tasks of all of the device's streams.
    IfLost if_lost;
  };

  StreamTraits traits;
  std::deque<Task> tasks;
  uint64_t queued = 0;
  uint64_t done = 0;
  bool served = false;
  bool destroyed = false;
  std::condition_variable fed;

  bool blocking() const { return (traits.flags & GW_STREAM_NON_BLOCKING) == 0; }

  void add_tail(Points& points) {
    if (done < queued) points.push_back({shared_from_this(), queued});
  }
};

namespace {

/// One lock for all host devices, since a stream may follow another device's event.
struct Shared {
  std::mutex mutex;
  std::condition_variable progressed;
};

Shared& shared() {
  static Shared& instance = *new Shared;
  return instance;
}

thread_local Scheduler::Tasks* recording = nullptr;

bool all_reached(const Scheduler::Points& points) {
  return std::ranges::all_of(points, [](const auto& point) { return point.queue->done >= point.count; });
}

}  // namespace

Scheduler::Scheduler(Device& device) : device_(device) {
  shared();  // Made now, so that no wait has to allocate it.
}

Raw Scheduler::create(const StreamTraits& traits) {
  auto queue = std::make_shared<Queue>();
  queue->traits = traits;
  const std::lock_guard lock(shared().mutex);
  queue->traits.id = ++created_;
  queues_.push_back(queue);
  return address_of(queue.get());
}

void Scheduler::destroy(Raw stream) noexcept {
  const std::lock_guard lock(shared().mutex);
  Queue& queue = *pointer_to<Queue>(stream);
  queue.destroyed = true;
  queue.fed.notify_one();
  if (!queue.served) std::erase(queues_, queue.shared_from_this());
}

StreamTraits Scheduler::traits(Raw stream) {
  if (stream == default_stream) return {};
  const std::lock_guard lock(shared().mutex);
  return find(stream).traits;
}

Scheduler::Point Scheduler::enqueue(Raw stream, std::function<void()> work, Points after, IfLost if_lost) {
  device_.check_alive();
  if (recording) {
    recording->push_back(std::move(work));
    return {};
  }
  const std::lock_guard lock(shared().mutex);
  Queue& queue = find(stream);
  add_frontier(queue, after);
  if (!queue.served) std::thread(&Scheduler::serve, this, queue.shared_from_this()).detach();
  queue.served = true;
  queue.tasks.push_back({std::move(work), std::move(after), ++enqueued_, if_lost});
  queue.fed.notify_one();
  return {queue.shared_from_this(), ++queue.queued};
}

Scheduler::Tasks Scheduler::record(const std::function<void()>& work) {
  Tasks tasks;
  const OnFailure stop([] { recording = nullptr; });
  recording = &tasks;
  work();
  recording = nullptr;
  return tasks;
}

Scheduler::Points Scheduler::frontier(Raw stream, bool implied) {
  Points points;
  const std::lock_guard lock(shared().mutex);
  if (implied || stream == default_stream) {
    add_frontier(find(stream), points);
  } else {
    find(stream).add_tail(points);
  }
  return points;
}

Scheduler::Points Scheduler::everything() {
  Points points;
  const std::lock_guard lock(shared().mutex);
  for (const auto& queue : queues_) queue->add_tail(points);
  return points;
}

bool Scheduler::reached(const Points& points) {
  const std::lock_guard lock(shared().mutex);
  device_.check_alive();
  return all_reached(points);
}

void Scheduler::wait(const Points& points) {
  device_.check_alive();
  std::unique_lock lock(shared().mutex);
  shared().progressed.wait(lock, [&] { return device_.lost() || all_reached(points); });
  device_.check_alive();
}

void Scheduler::drain(Raw stream) {
  device_.check_alive();
  std::unique_lock lock(shared().mutex);
  const Queue& queue = find(stream);
  shared().progressed.wait(lock, [&, count = queue.queued] { return device_.lost() || queue.done >= count; });
}

void Scheduler::drain_all(bool even_if_lost) noexcept {
  std::unique_lock lock(shared().mutex);
  const auto is_past = [last = enqueued_](const auto& queue) {
    return queue->tasks.empty() || queue->tasks.front().number > last;
  };
  shared().progressed.wait(
      lock, [&] { return (device_.lost() && !even_if_lost) || std::ranges::all_of(queues_, is_past); });
}

Scheduler::Queue& Scheduler::find(Raw stream) {
  if (stream == per_thread_stream) {
    // One blocking stream serves all threads, which gives each the order that CUDA promises it.
    if (!per_thread_) (per_thread_ = queues_.emplace_back(std::make_shared<Queue>()))->traits.id = ++created_;
    return *per_thread_;
  }
  if (stream != default_stream) return *pointer_to<Queue>(stream);
  if (!default_) default_ = queues_.emplace_back(std::make_shared<Queue>());
  return *default_;
}

void Scheduler::add_frontier(Queue& queue, Points& points) const {
  if (&queue == default_.get()) {
    for (const auto& other : queues_) {
      if (other->blocking()) other->add_tail(points);
    }
    return;
  }
  queue.add_tail(points);
  if (queue.blocking() && default_) default_->add_tail(points);
}

void Scheduler::serve(const std::shared_ptr<Queue>& queue) {
  become_background_thread("gangway-stream");
  std::unique_lock lock(shared().mutex);
  while (true) {
    queue->fed.wait(lock, [&] { return !queue->tasks.empty() || queue->destroyed; });
    if (queue->tasks.empty()) break;
    const Queue::Task& task = queue->tasks.front();  // It stays in the queue until it is done.
    shared().progressed.wait(lock, [&] { return all_reached(task.after); });
    lock.unlock();
    try {
      if (!device_.lost() || task.if_lost == IfLost::run) task.work();
    } catch (const Error& error) {
      device_.lose(error.result() == CudaResult::none ? CudaResult::launch_failed : error.result(),
                   error.what());
    } catch (const std::exception& error) {
      device_.lose(CudaResult::launch_failed, error.what());
    }
    lock.lock();
    queue->tasks.pop_front();
    ++queue->done;
    shared().progressed.notify_all();
  }
  std::erase(queues_, queue);
}

}  // namespace gw::host
