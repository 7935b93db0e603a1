#include "transfer/chunks.hpp"

#include "support/scope.hpp"

namespace gw {

Place Chunk::next(uint64_t size) {
  const uint64_t offset = round_up(used_, size) % bytes;
  used_ = offset + size;
  return Place{Place::pinned, memory_.address(), memory_.mapped()}.moved({offset});
}

Chunks::Loan Chunks::take(uint64_t wanted, uint64_t most_new) {
  Loan loan;
  loan.reserve(wanted);
  std::unique_lock lock(mutex_);
  idle_.reserve(most);
  returned_.wait(lock, [&] { return out_ < most; });
  const uint64_t share = std::min({wanted, divide_up(most - out_, 2), idle_.size() + most_new});
  out_ += share;
  for (; loan.size() < share && !idle_.empty(); idle_.pop_back()) loan.push_back(std::move(idle_.back()));
  loan.resize(share);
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

void Chunks::give_back(Loan& loan) noexcept {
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
