#include "runtime/usage.hpp"

#include <algorithm>

#include "support/scope.hpp"

namespace gw {

void Usage::add(const MarkPointer& mark, Access access) {
  const std::lock_guard lock(mutex_);
  const uint32_t still_open = access == Access::read ? GW_ACCESS_READ : 0;
  for (auto& gate : gates_) {
    gate.store(gate.load(std::memory_order_relaxed) & still_open, std::memory_order_relaxed);
  }

  auto stamp =
      std::ranges::find_if(stamps_, [&](Stamp& one) { return one.last_use()->in_same_stream(*mark); });
  if (stamp == stamps_.end()) {
    // Asking the device only when the list has doubled keeps the cost of a new stream constant.
    if (stamps_.size() >= prune_at_) {
      for (Stamp& one : stamps_) attempt([&] { one.last_use()->done(); });
      drop_known_done();
      prune_at_ = 2 * stamps_.size() + 2;
    }
    stamp = stamps_.emplace(stamps_.end());
  }
  MarkPointer& last = access == Access::write ? stamp->last_write : stamp->last_read;
  // Threads that share a stream may arrive here out of order.
  if (!last || last->tick < mark->tick) last = mark;
}

void Usage::clear() noexcept {
  const std::lock_guard lock(mutex_);
  stamps_.clear();
  for (auto& gate : gates_) gate.store(0, std::memory_order_relaxed);
}

std::vector<MarkPointer> Usage::conflicts(Access access) {
  std::vector<MarkPointer> marks;
  const std::lock_guard lock(mutex_);
  drop_known_done();
  for (const Stamp& stamp : stamps_) {
    const MarkPointer& mark = access == Access::write ? stamp.last_use() : stamp.last_write;
    if (mark) marks.push_back(mark);
  }
  return marks;
}

void Usage::wait(Access access) {
  for (const MarkPointer& mark : conflicts(access)) mark->wait();
}

bool Usage::known_idle() noexcept {
  const std::lock_guard lock(mutex_);
  drop_known_done();
  return stamps_.empty();
}

bool Usage::idle() noexcept {
  const std::lock_guard lock(mutex_);
  return std::ranges::all_of(stamps_, [](Stamp& stamp) { return stamp.last_use()->over(); });
}

void Usage::set_gate(Gate gate, uint32_t access) noexcept {
  const std::lock_guard lock(mutex_);
  drop_known_done();
  for (const Stamp& stamp : stamps_) access &= stamp.last_write ? 0 : GW_ACCESS_READ;
  gates_[gate].store(access, std::memory_order_release);
}

void Usage::drop_known_done() noexcept {
  for (Stamp& stamp : stamps_) {
    if (stamp.last_use()->known_done()) stamp = {};
    if (stamp.last_write && stamp.last_write->known_done()) stamp.last_write = nullptr;
  }
  std::erase_if(stamps_, [](const Stamp& stamp) { return !stamp.last_use(); });
  prune_at_ = std::min(prune_at_, 2 * stamps_.size() + 2);
}

}  // namespace gw
