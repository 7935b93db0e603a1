#include "runtime/usage.hpp"

#include <algorithm>

#include "runtime/context.hpp"
#include "runtime/stream.hpp"
#include "support/scope.hpp"

namespace gw {

void Usage::add(const Stamp& stamp) noexcept {
  std::unique_lock lock(mutex_);
  close_gates();
  if (const auto same = std::ranges::find(stamps_, stamp.stream, &Stamp::stream); same != stamps_.end()) {
    same->tick = std::max(same->tick, stamp.tick);
    return;
  }
  drop_finished();
  if (attempt([&] { stamps_.push_back(stamp); })) return;
  // The work is queued already; if it cannot be remembered, it must end now.
  lock.unlock();
  attempt([&] { stamp.stream->wait(); });
}

std::optional<Stamp> Usage::unfinished() noexcept {
  const std::lock_guard lock(mutex_);
  drop_finished();
  if (stamps_.empty()) return std::nullopt;
  return stamps_.front();
}

void Usage::wait(const Stream* stream) {
  for (const Stamp& stamp : unordered_with(stream)) stamp.stream->timeline.wait(stamp.tick);
}

void Usage::precede(Stream& stream) {
  for (const Stamp& stamp : unordered_with(&stream)) {
    stream.context.device.follow(stream.raw(), stamp.stream->timeline.event_after(stamp.tick));
  }
}

void Usage::set_gate(Gate gate, uint32_t access) noexcept {
  const std::lock_guard lock(mutex_);
  drop_finished();
  gates_[gate].store(stamps_.empty() ? access : 0, std::memory_order_release);
}

void Usage::drop_finished() noexcept {
  std::erase_if(stamps_, [](const Stamp& stamp) { return stamp.stream->timeline.reached(stamp.tick); });
}

std::vector<Stamp> Usage::unordered_with(const Stream* stream) {
  std::vector<Stamp> found;
  const std::lock_guard lock(mutex_);
  for (const Stamp& stamp : stamps_) {
    if (stream && stream->ordered_with(*stamp.stream)) continue;
    if (!stamp.stream->timeline.reached(stamp.tick)) found.push_back(stamp);
  }
  return found;
}

}  // namespace gw
