#include "transfer/chunks.hpp"

#include "support/scope.hpp"

namespace gw {

Place Chunk::next(uint64_t size) {
  const uint64_t offset = round_up(used_, size) % bytes;
  used_ = offset + size;
  return Place{Place::pinned, memory_.address(), memory_.mapped()}.moved({offset});
}

Chunks::List Chunks::take(const StagingNeed& need) {
  const uint64_t wanted = divide_up(need.bytes, Chunk::bytes);
  const uint64_t most_new = std::max<uint64_t>(need.new_bytes / Chunk::bytes, 1);
  const uint64_t round = need.round_bytes / Chunk::bytes;
  List loan;
  loan.reserve(wanted);
  std::unique_lock lock(mutex_);
  idle_.reserve(most);
  returned_.wait(lock, [&] { return out_ < most; });
  // A copy that is short of chunks queues its second lap behind all others, and its workers idle meanwhile.
  // So only a long one must leave some.
  const uint64_t free = most - out_;
  const uint64_t allowed = wanted <= most / 4 ? free : divide_up(3 * free, 4);
  const uint64_t share = std::min({wanted, allowed, idle_.size() + most_new});
  const uint64_t existing = out_ + idle_.size();
  const uint64_t fresh = std::min({round > existing ? round - existing : 0, most_new, share});
  const auto reused = static_cast<ptrdiff_t>(std::min<uint64_t>(share - fresh, idle_.size()));
  const auto first = round > 0 ? idle_.begin() : idle_.end() - reused;
  std::move(first, first + reused, std::back_inserter(loan));
  idle_.erase(first, first + reused);
  loan.resize(share);
  out_ += share;
  lock.unlock();

  const OnFailure undo([&] { give_back(loan); });
  for (auto& chunk : loan) {
    if (!chunk && !if_memory_allows([&] { chunk = std::make_unique<Chunk>(context_); })) break;
  }
  if (const size_t missing = std::erase(loan, nullptr); missing > 0) {
    const std::lock_guard recount(mutex_);
    out_ -= missing;
    returned_.notify_all();
  }
  return loan;
}

void Chunks::give_back(List& loan) noexcept {
  const std::lock_guard lock(mutex_);
  out_ -= loan.size();
  for (auto& chunk : loan) {
    if (chunk) idle_.push_back(std::move(chunk));
  }
  returned_.notify_all();
}

void Chunks::trim() {
  std::array<std::unique_ptr<Chunk>, most> freed;
  const std::lock_guard lock(mutex_);
  std::ranges::move(idle_, freed.begin());
  idle_.clear();
}

}  // namespace gw
