#include "memory/block.hpp"

#include <bit>
#include <cstring>

#include "memory/address_map.hpp"
#include "platform/pages.hpp"
#include "runtime/submission.hpp"
#include "services/parallel.hpp"
#include "support/arithmetic.hpp"

namespace gw {
namespace {

Backing::Kind backing_for(gw_memory memory, uint64_t bytes) {
  if (memory == GW_MEMORY_DEVICE) return Backing::device;
  return bytes <= Slabs::largest_cell ? Backing::cell : Backing::pinned;
}

Pool::Request pool_request(Backing::Kind kind, const Block::Request& request) {
  const uint64_t bytes = request.bytes;
  const ArrayShape of_kind{.flags = static_cast<uint32_t>(kind)};
  if (kind == Backing::cell) {
    const uint64_t cell = std::bit_ceil(std::max({bytes, request.alignment, Slabs::smallest_cell}));
    return {of_kind, bytes, cell, cell};
  }
  // Eight sizes for each power of two, so that at most an eighth is wasted.
  const uint64_t step = kind == Backing::device ? 512 : page_size;
  return {of_kind, bytes, round_up(bytes, std::max(std::bit_floor(bytes) / 8, step)), round_up(bytes, step)};
}

}  // namespace

std::shared_ptr<Block> Block::allocate(Context& context, const Request& request) {
  Pool& pool = context.pool(request.memory);
  const Backing::Kind kind = backing_for(request.memory, request.bytes);
  if (!request.may_be_pageable) return from_pool(context, pool, kind, request);
  std::shared_ptr<Block> block;
  if_memory_allows([&] { block = from_pool(context, pool, kind, request); });
  return block ? block : from_pool(context, pool, Backing::pageable, request);
}

std::shared_ptr<Block> Block::scratch(Context& context, gw_memory memory, uint64_t bytes) {
  return from_pool(context, context.scratch_pool(memory), backing_for(memory, bytes),
                   {.memory = memory, .bytes = bytes, .need = Need::optional});
}

std::shared_ptr<Block> Block::from_pool(Context& context, Pool& pool, Backing::Kind kind,
                                        const Request& request) {
  auto block = std::static_pointer_cast<Block>(
      pool.acquire(pool_request(kind, request), request.need,
                   [&context, kind](uint64_t capacity) { return new Block(context, kind, capacity); }));
  if (!block) return nullptr;
  block->length_ = request.bytes;
  block->published_.store(false, std::memory_order_relaxed);
  // Such a device checks its kernels' accesses, so it must know every block.
  if (context.device.traits.memory_is_ram) block->publish();
  if (request.zeroed) block->zero();
  return block;
}

std::shared_ptr<Block> Block::adopt_foreign(Context& context, Foreign foreign) {
  return adopt(new Block(context, std::move(foreign)));
}

std::shared_ptr<Block> Block::part_of(std::shared_ptr<Resource> whole, Range range) {
  return std::shared_ptr<Block>(new Block(PartOf{std::move(whole)}, range));
}

Block::Block(PartOf whole, Range range)
    : Allocation(std::move(whole)),
      backing_(context, {GW_MEMORY_DEVICE, range, range.address}, GW_BORROW),
      length_(range.length) {}

Block::Block(Context& context, Backing::Kind kind, uint64_t capacity)
    : Allocation(context), backing_(context, kind, capacity), length_(capacity) {}

Block::Block(Context& context, Foreign foreign)
    : Allocation(context, foreign.ownership, std::move(foreign.parent)),
      keeper_(std::move(foreign.keeper)),
      backing_(context, foreign.where, foreign.ownership),
      length_(foreign.where.range.length) {}

Block::~Block() {
  if (listed_) address_map::erase(*this);
}

Place Block::place(uint64_t offset) const {
  const uint64_t mapped = backing_.mapped();
  const Place::Kind kind = memory() == GW_MEMORY_DEVICE ? Place::device
                           : mapped != 0                ? Place::pinned
                                                        : Place::ordinary;
  return {kind, backing_.address() + offset, mapped + offset};
}

void Block::lock_pages() {
  if (backing_.mapped() != 0) return;
  backing_.lock_pages();
  if (published_) address_map::insert(*this);  // It may have gained a second address.
}

void Block::publish() {
  if (published_) return;
  listed_ = true;
  address_map::insert(*this);
  published_ = true;
}

bool Block::shared_by_devices() const {
  return memory() == GW_MEMORY_PINNED || context.peers.ever_reached() || Allocation::shared_by_devices();
}

void Block::zero() {
  const Extent all{length_};
  if (memory() == GW_MEMORY_DEVICE) {
    Submission::apart(context, GW_SIDE_DEVICE, {}).complete([&](Raw stream) {
      context.device.fill(place().packed(all), all, std::array{std::byte{0}}, stream);
    });
  } else if (reused() || backing_.kind() == Backing::cell) {
    for_each_share(all.width, [&](uint64_t offset, uint64_t bytes) {
      std::memset(pointer_to(backing_.address() + offset), 0, bytes);
    });
  }
}

}  // namespace gw
