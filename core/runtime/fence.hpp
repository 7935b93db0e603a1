#pragma once

#include <mutex>

#include "device/device.hpp"
#include "runtime/tick.hpp"

namespace gw {

/// Knows up to which tick all work on a device is done, other libraries' included. That is the only
/// way to learn that nothing uses memory whose raw value left Gangway.
class Fence {
 public:
  explicit Fence(Device& device) : device_(device) {}

  /// By what is already known, with no call to the device.
  bool passed(Tick tick) const noexcept { return tick <= passed_; }
  /// Asks whether the last record is complete. This is safe beside a graph capture.
  void poll();

  /// Between these two, which nest, no record is made, since that would ruin a capture that Gangway began.
  void pause();
  void resume() noexcept;

  // These ruin another library's graph capture.

  /// Records the work so far, unless a record covers `tick` or the last one is still under way:
  /// recording anew each time would chase a busy device for ever.
  void request(Tick tick);
  void wait(Tick tick);
  /// Waits for all work so far.
  void wait_all();

 private:
  void record();
  void advance(Tick tick) noexcept;

  Device& device_;
  std::mutex recording_;
  int pauses_ = 0;
  Raw event_ = 0;
  std::atomic<Tick> recorded_ = 0;
  std::atomic<Tick> passed_ = 0;
};

}  // namespace gw
