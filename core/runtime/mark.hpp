#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "device/device.hpp"
#include "runtime/tick.hpp"

namespace gw {

class Context;

/// A point in a stream, just behind one piece of work. Its event is recorded at once, so a wait for it
/// never includes later work. It does not keep the stream, which may be destroyed at any time.
class Mark {
 public:
  Mark(Context& context, Raw stream, const StreamTraits& traits);
  Mark(const Mark&) = delete;
  ~Mark();

  Context& context;
  const StreamTraits stream;
  /// Of two marks in one stream, the one with the later tick covers the other's work.
  const Tick tick = next_tick();
  const Raw event;

  bool in_same_stream(const Mark& other) const {
    return &context == &other.context && stream.id == other.stream.id;
  }

  /// By what is already known, with no call to the device.
  bool known_done() const noexcept;
  /// These two ask the device, and fail if it is lost.
  bool done();
  void wait();
  /// Whether the work can touch nothing more: it is done, or its device is lost.
  bool over() noexcept;

 private:
  Mark(Context& context, const StreamTraits& traits);

  std::atomic<bool> done_ = false;
};

using MarkPointer = std::shared_ptr<Mark>;

/// A device's spare events, so that a mark costs one driver call and its end costs none.
class MarkEvents {
 public:
  explicit MarkEvents(Device& device) : device_(device) {}

  Raw take();
  void give_back(Raw event) noexcept;
  /// Destroys all but `keep` of the spare ones.
  void shrink_to(size_t keep) noexcept;

 private:
  Device& device_;
  std::atomic<Raw> latest_ = 0;  // Each mark of a loop takes the event that the last one freed, with no lock.
  std::mutex mutex_;
  std::vector<Raw> spare_;  // Has room for every event that exists, so that giving one back cannot fail.
  size_t existing_ = 0;
};

}  // namespace gw
