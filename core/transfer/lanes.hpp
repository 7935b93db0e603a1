#pragma once

#include <condition_variable>

#include "runtime/context.hpp"
#include "support/arithmetic.hpp"

namespace gw {

/// What one thread stages through: a private stream, and two pinned chunks with an event each, so
/// that one chunk is copied by the CPU while the other is on the bus.
class Lane {
 public:
  static constexpr uint64_t chunk_bytes = 2 * mib;

  explicit Lane(Device& device);
  Lane(const Lane&) = delete;
  ~Lane() { release(); }

  Place chunk(size_t slot) const {
    return Place{Place::pinned, memory_.range.address, memory_.mapped}.moved({slot * chunk_bytes});
  }

  Raw stream = 0;
  std::array<Raw, 2> events{};

 private:
  void release() noexcept;

  Device& device_;
  KnownMemory memory_;
};

/// A device's lanes: at most 16, which is 64 MiB, each made when first needed.
class Lanes {
 public:
  static Lanes& of(Context& context);

  explicit Lanes(Device& device) : device_(device) {}

  /// From one to `wanted` lanes, leaving other copies their share of the threads. It waits if all are out.
  std::vector<std::unique_ptr<Lane>> take(unsigned wanted);
  void give_back(std::vector<std::unique_ptr<Lane>>& lanes) noexcept;
  /// Frees the idle ones.
  void trim();

 private:
  Device& device_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<Lane>> idle_;
  unsigned out_ = 0;
};

}  // namespace gw
