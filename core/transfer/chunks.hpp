// The pinned memory that ordinary memory is staged through.
#pragma once

#include <condition_variable>

#include "memory/backing.hpp"
#include "transfer/route.hpp"

namespace gw {

class Chunk {
 public:
  static constexpr uint64_t bytes = largest_staged_piece;

  explicit Chunk(Context& context) : memory_(context, Backing::pinned, bytes) {}

  /// The next `size` bytes, which is a power of two. It goes round the chunk, since the bus is half as
  /// fast on memory that is still in a CPU's own cache.
  Place next(uint64_t size);

 private:
  Backing memory_;
  uint64_t used_ = 0;
};

/// A device's chunks, which copies borrow. Each is made when first needed.
class Chunks {
 public:
  using Loan = std::vector<std::unique_ptr<Chunk>>;

  explicit Chunks(Context& context) : context_(context) {}

  /// Up to `wanted` chunks, of which at most `most_new` are made now. It leaves some for other copies,
  /// waits if all are out, and gives none only if there is no memory for one.
  Loan take(uint64_t wanted, uint64_t most_new);
  void give_back(Loan& loan) noexcept;
  /// Frees the idle ones.
  void trim();

 private:
  static constexpr uint64_t most = 64 * mib / Chunk::bytes;

  Context& context_;
  std::mutex mutex_;
  std::condition_variable returned_;
  Loan idle_;
  uint64_t out_ = 0;
};

}  // namespace gw
