#include "memory/address_map.hpp"

#include <bit>
#include <shared_mutex>

#include "runtime/context.hpp"
#include "support/arithmetic.hpp"

namespace gw::address_map {
namespace {

/// An entry of owned memory stays while its block is pooled, so that a stale pointer is recognised.
struct Owned {
  uint64_t length;
  const Block* identity;
  std::weak_ptr<Resource> block;
};

/// Borrowed blocks may overlap. Among those of about one length, few can end near an address, so they
/// are sorted by the width of their length and then by their end.
struct Borrowed {
  int width = 0;
  uint64_t end = 0;
  uint64_t start = 0;
  uint64_t identity = 0;

  auto operator<=>(const Borrowed&) const = default;

  static Borrowed of(const Range& range, const Block& block) {
    return {64 - std::countl_zero(range.length), range.address + range.length, range.address,
            address_of(&block)};
  }
};

struct Map {
  std::shared_mutex mutex;
  std::map<uint64_t, Owned> owned;
  std::map<Borrowed, std::weak_ptr<Resource>> borrowed;
};

Map& map() {
  static Map& instance = *new Map;
  return instance;
}

/// Calls `visit` with the block's range as the host sees it and, if that differs, as kernels do.
void for_each_range(const Block& block, auto&& visit) {
  visit(block.range());
  const Range mapped = block.mapped_range();
  if (mapped.address != 0 && mapped != block.range()) visit(mapped);
}

Slice slice_of(const std::weak_ptr<Resource>& block, uint64_t offset) {
  return {std::static_pointer_cast<Block>(block.lock()), offset};
}

/// Of the live borrowed blocks of one width that hold the address, the one that reaches furthest.
Slice find_borrowed(int width, uint64_t address) {
  const auto& entries = map().borrowed;
  const uint64_t furthest_end = capped_sum(address, uint64_t{1} << width);
  for (auto after = entries.lower_bound({width, furthest_end}); after != entries.begin();) {
    const auto& [key, block] = *--after;
    if (key.width != width || key.end <= address) break;
    if (key.start > address) {
      after = entries.lower_bound({width, key.end, address + 1});  // Skips all others that start too late.
    } else if (Slice slice = slice_of(block, address - key.start)) {
      return slice;
    }
  }
  return {};
}

// Blocks that are disposed count too, so this goes by their identities, which last as long as their entries.
Region nearest_region(uint64_t address, Tick moment, std::string* name) {
  const std::shared_lock lock(map().mutex);
  const Block* found = nullptr;
  Region best;
  const auto rank = [&](const Region& region) {
    return std::tuple(!region.holds(address, 1), region.distance(address), region.disposed,
                      ~(region.address + region.length));
  };
  const auto consider = [&](const Block& block, uint64_t start, uint64_t length) {
    const Region region{start, length, block.disposed_at < moment};
    if (block.place().kind == Place::ordinary || (found && rank(best) <= rank(region))) return;
    found = &block;
    best = region;
  };

  auto owned = map().owned.upper_bound(address);
  if (owned != map().owned.end()) consider(*owned->second.identity, owned->first, owned->second.length);
  if (owned != map().owned.begin()) {
    --owned;
    consider(*owned->second.identity, owned->first, owned->second.length);
  }
  if (!best.holds(address, 1)) {
    for (const auto& [key, block] : map().borrowed)
      consider(*pointer_to<Block>(key.identity), key.start, key.end - key.start);
  }
  if (found && name) *name = found->named(found->label().empty() ? "a buffer" : "buffer");
  return best;
}

}  // namespace

Regions regions() { return {nearest_region, next_tick()}; }

void insert(Block& block) {
  const std::lock_guard lock(map().mutex);
  for_each_range(block, [&](const Range& range) {
    if (!block.exact()) {
      map().borrowed.emplace(Borrowed::of(range, block), block.weak_from_this());
    } else {
      map().owned.insert_or_assign(range.address, Owned{range.length, &block, block.weak_from_this()});
    }
  });
}

void erase(const Block& block) noexcept {
  const std::lock_guard lock(map().mutex);
  for_each_range(block, [&](const Range& range) {
    map().borrowed.erase(Borrowed::of(range, block));
    const auto owned = map().owned.find(range.address);
    if (owned != map().owned.end() && owned->second.identity == &block) map().owned.erase(owned);
  });
}

Found find(uint64_t address) {
  const std::shared_lock lock(map().mutex);
  if (auto entry = map().owned.upper_bound(address); entry != map().owned.begin()) {
    --entry;
    if (address - entry->first < entry->second.length) {
      Slice slice = slice_of(entry->second.block, address - entry->first);
      const bool disposed = !slice;
      return {std::move(slice), disposed};
    }
  }
  Slice best;
  const auto& borrowed = map().borrowed;
  for (auto first = borrowed.begin(); first != borrowed.end();
       first = borrowed.lower_bound({first->first.width + 1})) {
    Slice slice = find_borrowed(first->first.width, address);
    if (slice && (!best || slice.reach() > best.reach())) best = std::move(slice);
  }
  return {std::move(best)};
}

Slice find_live(uint64_t address, const char* argument) {
  Found found = find(address);
  if (found.disposed) {
    fail(GW_ERROR_INVALID_HANDLE, CudaResult::invalid_value, "{} {:#x} points into memory that was disposed",
         argument, address);
  }
  return std::move(found.slice);
}

Slice resolve(Context& context, uint64_t address, uint64_t bytes, const char* argument) {
  Slice known = find_live(address, argument);
  if (known && (known.block->exact() || known.reach() >= bytes)) return known;
  const auto foreign = address == 0 ? std::nullopt : context.device.find_memory(address);
  if (!foreign) {
    if (known) return known;
    refuse("{} {:#x} is in no memory that device {} knows", argument, address, context.ordinal());
  }
  return {Block::adopt_foreign(context, {.where = *foreign, .parent = known.block}),
          foreign->offset_of(address)};
}

}  // namespace gw::address_map
