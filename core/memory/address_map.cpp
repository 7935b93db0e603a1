#include "memory/address_map.hpp"

#include <shared_mutex>

#include "runtime/context.hpp"

namespace gw::address_map {
namespace {

/// An entry of owned memory stays while its block is pooled, so that a stale pointer is recognised.
struct Entry {
  uint64_t length;
  const Block* identity;
  std::weak_ptr<Resource> block;
};

struct Map {
  std::shared_mutex mutex;
  std::map<uint64_t, Entry> owned;
  std::multimap<uint64_t, Entry> borrowed;  // These may overlap.
  uint64_t longest_borrowed = 0;
};

Map& map() {
  static Map& instance = *new Map;
  return instance;
}

void erase_from(auto& entries, uint64_t address, const Block& block) {
  for (auto [entry, end] = entries.equal_range(address); entry != end;) {
    entry = entry->second.identity == &block ? entries.erase(entry) : std::next(entry);
  }
}

Slice slice_of(const std::pair<const uint64_t, Entry>& entry, uint64_t address) {
  return {std::static_pointer_cast<Block>(entry.second.block.lock()), address - entry.first};
}

}  // namespace

void insert(Block& block) {
  const Entry entry{block.range().length, &block, block.weak_from_this()};
  const std::lock_guard lock(map().mutex);
  const auto add = [&](uint64_t address) {
    if (!block.borrowed()) return void(map().owned.insert_or_assign(address, entry));
    map().borrowed.emplace(address, entry);
    map().longest_borrowed = std::max(map().longest_borrowed, entry.length);
  };
  add(block.range().address);
  if (block.mapped_range() != block.range()) add(block.mapped_range().address);
}

void erase(const Block& block) noexcept {
  const std::lock_guard lock(map().mutex);
  for (const Range& range : {block.range(), block.mapped_range()}) {
    erase_from(map().owned, range.address, block);
    erase_from(map().borrowed, range.address, block);
  }
  if (map().borrowed.empty()) map().longest_borrowed = 0;
}

Found find(uint64_t address) {
  const std::shared_lock lock(map().mutex);
  if (auto entry = map().owned.upper_bound(address); entry != map().owned.begin()) {
    --entry;
    if (address - entry->first < entry->second.length) {
      Slice slice = slice_of(*entry, address);
      const bool disposed = !slice;
      return {std::move(slice), disposed};
    }
  }
  Slice best;
  for (auto entry = map().borrowed.upper_bound(address); entry != map().borrowed.begin();) {
    --entry;
    if (address - entry->first >= map().longest_borrowed) break;
    if (address - entry->first >= entry->second.length) continue;
    Slice slice = slice_of(*entry, address);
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
  if (known && (!known.block->borrowed() || known.reach() >= bytes)) return known;
  const auto foreign = address == 0 ? std::nullopt : context.device.find_memory(address);
  if (!foreign) {
    if (known) return known;
    refuse("{} {:#x} is in no memory that device {} knows", argument, address, context.ordinal());
  }
  return {Block::adopt_foreign(context, {.where = *foreign, .parent = known.block}),
          foreign->offset_of(address)};
}

}  // namespace gw::address_map
