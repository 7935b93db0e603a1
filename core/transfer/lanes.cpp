#include "transfer/lanes.hpp"

#include "platform/pages.hpp"
#include "services/settings.hpp"
#include "support/scope.hpp"

namespace gw {

Lane::Lane(Context& context) : device_(context.device), memory_(context, Backing::pinned, 2 * chunk_bytes) {
  const OnFailure undo([&] { release(); });
  for (Raw& event : events) event = device_.create_event(GW_EVENT_NO_TIMING);
}

Place Lane::place_in(size_t chunk, const Extent& extent) {
  if (!has_room(chunk, extent)) rewind(chunk);
  const uint64_t offset = chunk * chunk_bytes + used_[chunk];
  used_[chunk] += round_up(extent.bytes(), page_size);
  return Place{Place::pinned, memory_.address(), memory_.mapped()}.moved({offset}).packed(extent);
}

void Lane::release() noexcept {
  for (const Raw event : events) {
    if (event != 0) device_.destroy(GW_KIND_EVENT, event);
  }
}

std::vector<std::unique_ptr<Lane>> Lanes::take(unsigned wanted) {
  std::vector<std::unique_ptr<Lane>> lanes;
  lanes.reserve(wanted);
  std::unique_lock lock(mutex_);
  idle_.reserve(max_copy_threads);
  returned_.wait(lock, [&] { return out_ < max_copy_threads; });
  const unsigned threads = copy_threads();
  const unsigned share = std::clamp(threads > out_ ? threads - out_ : 1, 1U, wanted);
  out_ += share;
  for (; lanes.size() < share && !idle_.empty(); idle_.pop_back()) lanes.push_back(std::move(idle_.back()));
  lanes.resize(share);
  lock.unlock();

  const OnFailure undo([&] { give_back(lanes); });
  for (auto& lane : lanes) {
    if (!lane && !if_memory_allows([&] { lane = std::make_unique<Lane>(context_); })) break;
  }
  if (const size_t missing = std::erase(lanes, nullptr); missing > 0) {
    const std::lock_guard recount(mutex_);
    out_ -= static_cast<unsigned>(missing);
    returned_.notify_all();
  }
  return lanes;
}

void Lanes::give_back(std::vector<std::unique_ptr<Lane>>& lanes) noexcept {
  const std::lock_guard lock(mutex_);
  out_ -= static_cast<unsigned>(lanes.size());
  for (auto& lane : lanes) {
    if (lane) idle_.push_back(std::move(lane));
  }
  returned_.notify_all();
}

void Lanes::trim() {
  std::array<std::unique_ptr<Lane>, max_copy_threads> freed;
  const std::lock_guard lock(mutex_);
  std::ranges::move(idle_, freed.begin());
  idle_.clear();
}

}  // namespace gw
