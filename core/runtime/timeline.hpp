#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "device/device.hpp"

namespace gw {

class Context;

/// A number from the context's clock, taken just after some work was queued.
using Tick = uint64_t;

/// Knows how far one stream, or the whole context, has come. It records an event only when asked
/// about work that no earlier event covers, so one event serves a whole batch.
class Timeline {
 public:
  /// With no stream, it follows all of them.
  Timeline(Context& context, std::optional<Raw> stream) : context_(context), stream_(stream) {}
  Timeline(const Timeline&) = delete;
  ~Timeline();

  /// By what is already known, with no call to the device.
  bool reached(Tick tick) const;
  bool poll(Tick tick);
  void wait(Tick tick);
  /// An event that completes no earlier than `tick`.
  Raw event_after(Tick tick);
  /// Notes that everything up to `tick` is done.
  void advance(Tick tick) noexcept;

 private:
  Context& context_;
  const std::optional<Raw> stream_;
  std::mutex recording_;
  Raw event_ = 0;
  std::atomic<Tick> recorded_ = 0;
  std::atomic<Tick> completed_ = 0;
};

}  // namespace gw
