#include "memory/block.hpp"

#include <bit>
#include <cstring>

#include "memory/address_map.hpp"
#include "platform/pages.hpp"
#include "runtime/stream.hpp"
#include "services/parallel.hpp"
#include "support/arithmetic.hpp"
#include "support/scope.hpp"

namespace gw {
namespace {

/// Eight sizes for each power of two, so that at most an eighth is wasted.
uint64_t size_class(uint64_t bytes, uint64_t smallest) {
  return round_up(bytes, std::max(std::bit_floor(bytes) / 8, smallest));
}

}  // namespace

std::shared_ptr<Block> Block::allocate(Context& context, gw_memory memory, uint64_t bytes, bool zeroed) {
  const uint64_t capacity = size_class(bytes, memory == GW_MEMORY_PINNED ? page_size : 512);
  const struct {
    Context& context;
    gw_memory memory;
    uint64_t capacity;
  } wanted{context, memory, capacity};
  auto block = std::static_pointer_cast<Block>(context.pool(memory).acquire(
      {{.width = capacity}, bytes, capacity},
      [&wanted] { return new Block(wanted.context, wanted.memory, wanted.capacity); }));
  block->where_.range.length = bytes;
  if (zeroed) block->zero();
  return block;
}

std::shared_ptr<Block> Block::adopt_foreign(Context& context, Foreign foreign) {
  return adopt(new Block(context, std::move(foreign)));
}

Block::Block(Context& context, gw_memory memory, uint64_t capacity)
    : Allocation(context),
      capacity_(capacity),
      source_(memory == GW_MEMORY_PINNED ? Source::pages : Source::device) {
  if (source_ == Source::device) {
    const uint64_t address = context.device.allocate(capacity);
    where_ = {memory, {address, capacity}, address};
  } else {
    where_ = pin_new_pages(context.device, capacity);
    pinned_here_ = true;
  }
}

Block::Block(Context& context, Foreign foreign)
    : Allocation(context, foreign.ownership, std::move(foreign.parent)),
      where_(foreign.where),
      capacity_(where_.range.length),
      source_(Source::foreign),
      pinned_here_(foreign.pin),
      keeper_(std::move(foreign.keeper)) {
  if (foreign.pin) where_.mapped = context.device.pin(where_.range);
}

Block::~Block() {
  if (published_) address_map::erase(*this);
  const Range held{where_.range.address, capacity_};
  if (pinned_here_ && !context.device.unpin(held.address)) return;
  if (source_ == Source::pages) {
    unmap_pages(pointer_to(held.address), held.length);
  } else if (!borrowed() && memory() == GW_MEMORY_PINNED) {
    context.device.free_pinned(held.address);
  } else if (!borrowed()) {
    context.device.free(held);
  }
}

Place Block::place(uint64_t offset) const {
  return {memory() == GW_MEMORY_PINNED ? Place::pinned : Place::device, where_.range.address + offset,
          where_.mapped + offset};
}

void Block::publish() {
  published_ = true;
  address_map::insert(*this);
}

void Block::zero() {
  const Extent all{where_.range.length};
  if (source_ == Source::device) {
    Stream& stream = context.side_stream();
    context.device.fill(place().packed(all), all, std::array{std::byte{0}}, stream.raw());
    stamp(stream.submitted());
    stream.wait();
  } else if (reused()) {
    for_each_share(all.width, [&](uint64_t offset, uint64_t bytes) {
      std::memset(pointer_to(where_.range.address + offset), 0, bytes);
    });
  }
}

KnownMemory pin_new_pages(Device& device, uint64_t bytes) {
  std::byte* pages = map_pages(bytes);
  if (!pages) fail(GW_ERROR_OUT_OF_MEMORY, CudaResult::out_of_memory, "cannot map {} bytes of pages", bytes);
  const OnFailure unmap([&] { unmap_pages(pages, bytes); });
  // The driver would fault the pages in on one thread, which is most of what pinning costs.
  if (device.identity.type == GW_DEVICE_CUDA) {
    for_each_share(bytes, [&](uint64_t offset, uint64_t length) {
      for (uint64_t at = 0; at < length; at += page_size) pages[offset + at] = std::byte{0};
    });
  }
  const Range range{address_of(pages), bytes};
  return {GW_MEMORY_PINNED, range, device.pin(range)};
}

}  // namespace gw
