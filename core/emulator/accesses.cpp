#include "emulator/accesses.hpp"

#include <algorithm>
#include <cstring>
#include <shared_mutex>

#include "emulator/texels.hpp"
#include "platform/processor.hpp"
#include "platform/system.hpp"
#include "support/arithmetic.hpp"
#include "support/scope.hpp"

namespace gw::emulator {
namespace {

using gangway_abi::Symbol;

constexpr Region everything{0, UINT64_MAX};

/// An access that misses a region by less than this was probably meant for it.
constexpr uint64_t near_miss = 4096;
/// The same for a stack, where nothing else is nearer.
constexpr uint64_t far_miss = 96 * kib;

/// Regions that do not overlap.
class RegionSet {
 public:
  void add(uint64_t address, uint64_t length) {
    const std::lock_guard lock(mutex_);
    lengths_[address] = length;
  }

  bool remove(uint64_t address) noexcept {
    const std::lock_guard lock(mutex_);
    return lengths_.erase(address) > 0;
  }

  /// The last one that starts at or before an address.
  Region before(uint64_t address) noexcept {
    const std::shared_lock lock(mutex_);
    const auto after = lengths_.upper_bound(address);
    return after == lengths_.begin() ? Region{} : Region{std::prev(after)->first, std::prev(after)->second};
  }

 private:
  std::shared_mutex mutex_;
  std::map<uint64_t, uint64_t> lengths_;
};

struct OwnMemory {
  RegionSet modules, heap;
};

OwnMemory& own() {
  static OwnMemory& instance = *new OwnMemory;
  return instance;
}

/// What a faulty access may have been meant for.
struct Suspect {
  Region region;
  std::string name;
  bool foreign = false;  ///< An argument that points to no memory of the device's.
  uint64_t room = 0;     ///< What dynamic shared memory could have had.
};

}  // namespace

bool checks_on() {
  static const bool on = environment("GANGWAY_CHECKS") != "0";
  return on;
}

void admit_module(std::span<std::byte> extent) {
  own().modules.add(address_of(extent.data()), extent.size());
}
void dismiss_module(std::span<std::byte> extent) noexcept { own().modules.remove(address_of(extent.data())); }

void* heap_allocate(gangway_abi::u64 bytes) noexcept {
  void* memory = bytes < too_large ? std::malloc(bytes) : nullptr;
  bool listed = false;
  if (memory) attempt([&] { own().heap.add(address_of(memory), bytes), listed = true; });
  if (listed) return memory;
  std::free(memory);
  return nullptr;
}

void heap_free(void* memory) noexcept {
  if (own().heap.remove(address_of(memory))) std::free(memory);
}

Region Accesses::find(Access access) noexcept {
  if (!checks_on()) return everything;
  for (const Region& region : recent_) {
    if (region.holds(access.address, access.size)) return region;
  }
  const Region region = search(access);
  if (region.length > 0) recent_[found_++ % recent_.size()] = region;
  return region;
}

Region Accesses::search(Access access) const noexcept {
  const auto fits = [&](const Region& region) {
    return !region.disposed && region.holds(access.address, access.size);
  };
  for (const Symbol* symbol : launch_->kernel.block_variables) {
    if (const Region region = block_variable(*symbol); fits(region)) return region;
  }
  if (const Region module = own().modules.before(access.address); fits(module)) return module;
  const Region buffer = buffer_near(access.address);
  if (fits(buffer)) return buffer;
  if (const Region piece = own().heap.before(access.address); fits(piece)) return piece;
  if (const Range texels = surface_memory(access.address); fits({texels.address, texels.length}))
    return {texels.address, texels.length};

  // A shared variable that has a constructor has a guard too, whose address C++ cannot take.
  const bool may_be_guard = launch_->kernel.module.table().has_guards &&
                            (access.size == 1 || access.size == guard_bytes) &&
                            buffer.distance(access.address) > 0 && access.address >= near_miss;
  return may_be_guard ? Region{access.address, access.size} : Region{};
}

Region Accesses::block_variable(const Symbol& symbol) const noexcept {
  return {address_of(const_cast<const void*>(symbol.locate())),
          symbol.kind == Symbol::dynamic_shared
              ? std::min<uint64_t>(launch_->shape.shared_bytes, symbol.number)
              : symbol.number};
}

Region Accesses::buffer_near(uint64_t address, std::string* name) const {
  const Regions& regions = launch_->shape.regions;
  return regions.nearest ? regions.nearest(address, regions.moment, name) : everything;
}

std::string Accesses::explain(Access access, const Region& stack) const {
  const Kernel& kernel = launch_->kernel;
  const auto buffer_at = [&](uint64_t address) {
    Suspect suspect;
    suspect.region = buffer_near(address, &suspect.name);
    return suspect;
  };

  std::vector<Suspect> arguments;
  for (size_t i = 0; i < launch_->arguments.size(); ++i) {
    uint64_t pointer = 0;
    if (kernel.entry.parameters[i].kind != gangway_abi::Parameter::pointer) continue;
    std::memcpy(&pointer, launch_->arguments[i], sizeof pointer);
    if (Suspect buffer = buffer_at(pointer); buffer.region.distance(pointer) == 0)
      arguments.push_back(std::move(buffer));
    else if (search({pointer, 1}).length == 0)
      arguments.push_back({{pointer}, std::format("argument {}", i), true});
  }

  std::vector<Suspect> all = arguments;
  for (const Symbol* symbol : kernel.block_variables) {
    if (symbol->kind == Symbol::dynamic_shared && symbol->number > 0)
      all.push_back({block_variable(*symbol), "the launch's dynamic shared memory", false, symbol->number});
    if (symbol->kind == Symbol::shared)
      all.push_back({block_variable(*symbol), std::format("shared variable \"{}\"", symbol->name)});
  }
  for (const auto& [name, range] : kernel.module.variables())
    all.push_back({{range.address, range.length}, std::format("variable \"{}\"", name)});
  all.push_back({own().heap.before(access.address), "a malloc'd block"});
  all.push_back(buffer_at(access.address));
  // An index that left its array may have landed in another, which is not the one to name.
  std::erase_if(all, [&](const Suspect& one) {
    return one.region.address == 0 || (!one.region.disposed && one.region.holds(access.address, access.size));
  });

  const auto distance = [&](const Suspect& one) {
    return access.address - one.region.address < one.room ? 0 : one.region.distance(access.address);
  };
  if (access.address < near_miss) return "through a null pointer";
  const auto nearest = std::ranges::min_element(all, {}, distance);
  const Suspect* best = nearest != all.end() && distance(*nearest) < near_miss ? &*nearest : nullptr;
  if (!best && !arguments.empty()) best = &*std::ranges::min_element(arguments, {}, distance);
  // A module or a buffer may be mapped right beside the stack, so the nearer one is named.
  if (stack.distance(access.address) < std::min(far_miss, best ? distance(*best) : far_miss))
    return "is outside its local array";
  if (best && best->foreign && best->region.address != 0 && access.address - best->region.address < gib)
    return std::format("at {:#x} is in no device memory: {} is an ordinary host pointer, or a stale one,",
                       access.address, best->name);
  if (!best || best->foreign || distance(*best) > 16 * gib)
    return std::format("at {:#x} is in no device memory (a host pointer, or a stale one?)", access.address);

  const Region& region = best->region;
  return std::format("at offset {} is {} {} of {} bytes{}",
                     static_cast<int64_t>(access.address - region.address),
                     region.holds(access.address, access.size) ? "in" : "outside", best->name, region.length,
                     region.disposed ? ", which was disposed," : "");
}

}  // namespace gw::emulator
