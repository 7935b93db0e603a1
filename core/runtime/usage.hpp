#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/timeline.hpp"

namespace gw {

class Stream;

/// One piece of queued work. It keeps its stream.
struct Stamp {
  std::shared_ptr<Stream> stream;
  Tick tick = 0;
};

/// The queued work that may still touch a resource: the last piece on each stream.
class Usage {
 public:
  /// The state words of the views over a resource. Queued work closes them all.
  enum Gate { buffer_gate, read_only_gate, resident_gate };

  void add(const Stamp& stamp) noexcept;
  /// Some work that is not known to be done, if there is any.
  std::optional<Stamp> unfinished() noexcept;
  /// Waits for the work so far, but for what `stream` is ordered after anyway.
  void wait(const Stream* stream = nullptr);
  /// Makes later work on `stream` follow the work so far.
  void precede(Stream& stream);

  const std::atomic<uint32_t>& gate(Gate gate) const { return gates_[gate]; }
  /// Sets a state word to these gw_access bits, unless work is queued.
  void set_gate(Gate gate, uint32_t access) noexcept;
  void close_gates() noexcept {
    for (auto& gate : gates_) gate.store(0, std::memory_order_relaxed);
  }

 private:
  void drop_finished() noexcept;
  std::vector<Stamp> unordered_with(const Stream* stream);

  std::mutex mutex_;
  std::vector<Stamp> stamps_;
  std::array<std::atomic<uint32_t>, 3> gates_{};
};

}  // namespace gw
