#include "transfer/lanes.hpp"

#include <deque>

#include "memory/block.hpp"
#include "platform/pages.hpp"
#include "runtime/devices.hpp"
#include "services/settings.hpp"
#include "support/scope.hpp"

namespace gw {

Lane::Lane(Device& device) : device_(device) {
  const OnFailure undo([&] { release(); });
  stream = device.create_stream({GW_STREAM_NON_BLOCKING});
  for (Raw& event : events) event = device.create_event(GW_EVENT_NO_TIMING);
  memory_ = pin_new_pages(device, 2 * chunk_bytes);
}

Place Lane::place_in(size_t chunk, const Extent& extent) {
  if (!has_room(chunk, extent)) rewind(chunk);
  const uint64_t offset = chunk * chunk_bytes + used_[chunk];
  used_[chunk] += round_up(extent.bytes(), page_size);
  return Place{Place::pinned, memory_.range.address, memory_.mapped}.moved({offset}).packed(extent);
}

void Lane::release() noexcept {
  if (memory_.range.length > 0 && device_.unpin(memory_.range.address)) {
    unmap_pages(pointer_to(memory_.range.address), memory_.range.length);
  }
  for (const Raw event : events) {
    if (event != 0) device_.destroy(GW_KIND_EVENT, event);
  }
  if (stream != 0) device_.destroy(GW_KIND_STREAM, stream);
}

Lanes& Lanes::of(Context& context) {
  static auto& all = *[] {
    auto lanes = std::make_unique<std::deque<Lanes>>();
    for (int32_t ordinal = 0; ordinal < context_count(); ++ordinal)
      lanes->emplace_back(context_at(ordinal).device);
    return lanes.release();
  }();
  return all[static_cast<size_t>(context.ordinal())];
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
    if (!lane) lane = std::make_unique<Lane>(device_);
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
