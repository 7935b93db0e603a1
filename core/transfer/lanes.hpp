#pragma once

#include <condition_variable>

#include "memory/backing.hpp"
#include "support/arithmetic.hpp"

namespace gw {

/// What one thread stages through: two pinned chunks with an event each, so that one is copied by
/// the CPU while the other is on the bus.
class Lane {
 public:
  static constexpr uint64_t chunk_bytes = 2 * mib;

  explicit Lane(Context& context);
  Lane(const Lane&) = delete;
  ~Lane() { release(); }

  /// Whether the next `place_in` follows the last one, and so overlaps nothing since `rewind`.
  bool has_room(size_t chunk, const Extent& extent) const {
    return used_[chunk] + extent.bytes() <= chunk_bytes;
  }
  void rewind(size_t chunk) { used_[chunk] = 0; }

  /// Goes round the chunk: the bus is half as fast on memory that is still in a CPU's own cache.
  Place place_in(size_t chunk, const Extent& extent);

  std::array<Raw, 2> events{};

 private:
  void release() noexcept;

  Device& device_;
  Backing memory_;
  std::array<uint64_t, 2> used_{};
};

/// A device's lanes: at most 16, which is 64 MiB, each made when first needed.
class Lanes {
 public:
  explicit Lanes(Context& context) : context_(context) {}

  /// Up to `wanted` lanes, leaving other copies their share of the threads. It waits if all are out, and
  /// gives none only if there is no memory for one.
  std::vector<std::unique_ptr<Lane>> take(unsigned wanted);
  void give_back(std::vector<std::unique_ptr<Lane>>& lanes) noexcept;
  /// Frees the idle ones.
  void trim();

 private:
  Context& context_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<Lane>> idle_;
  unsigned out_ = 0;
};

}  // namespace gw
