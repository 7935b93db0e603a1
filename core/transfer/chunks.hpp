// The pinned memory that ordinary memory is staged through.
#pragma once

#include <algorithm>
#include <condition_variable>

#include "memory/backing.hpp"
#include "transfer/route.hpp"

namespace gw {

class Chunk {
 public:
  static constexpr uint64_t bytes = largest_staged_piece;

  explicit Chunk(Context& context) : memory_(context, Backing::pinned, bytes) {}

  /// The next `size` bytes, which is a power of two. It goes round the chunk; see StagingNeed.
  Place next(uint64_t size);

 private:
  Backing memory_;
  uint64_t used_ = 0;
};

/// A device's chunks, which copies borrow. Each is made when first needed.
class Chunks {
 public:
  using List = std::vector<std::unique_ptr<Chunk>>;

  /// Up to what one copy needs, for its scope. A long copy leaves some for others. It waits if all are out,
  /// and is empty only if there is no memory for a chunk.
  class Loan {
   public:
    Loan(Chunks& lender, const StagingNeed& need) : lender_(lender), chunks_(lender.take(need)) {}
    Loan(const Loan&) = delete;
    ~Loan() { lender_.give_back(chunks_); }

    bool empty() const { return chunks_.empty(); }
    uint64_t size() const { return chunks_.size(); }
    Chunk& operator[](uint64_t index) const { return *chunks_[index]; }
    /// Moves the first `count` to the end, so that later copies come to them last.
    void rotate(uint64_t count) {
      std::ranges::rotate(chunks_, chunks_.begin() + static_cast<ptrdiff_t>(count));
    }

   private:
    Chunks& lender_;
    List chunks_;
  };

  explicit Chunks(Context& context) : context_(context) {}

  /// Frees the idle ones.
  void trim();

 private:
  static constexpr uint64_t most = 64 * mib / Chunk::bytes;

  List take(const StagingNeed& need);
  void give_back(List& loan) noexcept;

  Context& context_;
  std::mutex mutex_;
  std::condition_variable returned_;
  List idle_;  // The longest unused first.
  uint64_t out_ = 0;
};

}  // namespace gw
