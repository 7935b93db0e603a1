#include "handle_table.hpp"

#include "runtime/devices.hpp"
#include "services/spin_lock.hpp"

namespace gw::capi {
namespace {

// The top bit stays clear, so that a handle is positive in languages with no unsigned integers.
constexpr unsigned index_bits = 26;
constexpr unsigned generation_bits = 30;
constexpr uint32_t last_generation = (1U << generation_bits) - 1;
constexpr uint32_t chunk_slots = 4096;

struct Slot {
  SpinLock mutex;
  uint32_t generation = 1;
  uint32_t next_free = 0;
  HandleEntry entry;
};

// Chunks never move or go, so that a lookup takes only its own slot's lock. Index 0 is not used.
std::array<std::atomic<Slot*>, (1U << index_bits) / chunk_slots> chunks;
SpinLock free_mutex;
uint32_t first_free = 0;
uint32_t first_unused = 1;

uint32_t index_of(gw_handle handle) { return handle & ((1U << index_bits) - 1); }
uint32_t generation_of(gw_handle handle) { return (handle >> index_bits) & last_generation; }
gw_kind claimed_kind(gw_handle handle) {
  return static_cast<gw_kind>(handle >> (index_bits + generation_bits));
}

gw_handle compose(gw_kind kind, uint32_t generation, uint32_t index) {
  return (static_cast<uint64_t>(kind) << generation_bits | generation) << index_bits | index;
}

Slot* slot_at(uint32_t index) {
  Slot* chunk = chunks[index / chunk_slots].load(std::memory_order_acquire);
  return chunk ? chunk + index % chunk_slots : nullptr;
}

uint32_t take_index() {
  const std::lock_guard lock(free_mutex);
  if (first_free != 0) return std::exchange(first_free, slot_at(first_free)->next_free);
  if (first_unused == 1U << index_bits)
    fail(GW_ERROR_OUT_OF_MEMORY, "all {} handles are in use", first_unused);
  if (!slot_at(first_unused)) chunks[first_unused / chunk_slots] = new Slot[chunk_slots];
  return first_unused++;
}

[[noreturn]] void fail_foreign(gw_handle handle, const char* name) {
  if (handle == 0) fail(GW_ERROR_INVALID_HANDLE, "{} is 0, which is no handle", name);
  fail(GW_ERROR_INVALID_HANDLE, "{} {:#x} is not a handle of Gangway's", name, handle);
}

void check_kind(gw_handle handle, std::optional<gw_kind> wanted, const char* name) {
  const gw_kind kind = claimed_kind(handle);
  if (!kind_name(kind)) fail_foreign(handle, name);
  if (wanted && kind != *wanted) {
    fail(GW_ERROR_INVALID_HANDLE, "{} {:#x} is a handle of kind {}, not {}", name, handle, kind_name(kind),
         kind_name(*wanted));
  }
}

/// A live handle's slot, locked.
struct Locked {
  Slot* slot;
  std::unique_lock<SpinLock> lock;

  Locked(gw_handle handle, const char* name) : slot(slot_at(index_of(handle))) {
    if (!slot) fail_foreign(handle, name);
    lock = std::unique_lock(slot->mutex);
    const uint32_t generation = generation_of(handle);
    if (generation > 0 && generation < slot->generation) {
      fail(GW_ERROR_INVALID_HANDLE, "{} {:#x} was disposed", name, handle);
    }
    if (generation != slot->generation || slot->entry.kind != claimed_kind(handle))
      fail_foreign(handle, name);
  }
};

}  // namespace

gw_handle device_handle(int32_t ordinal) {
  return compose(GW_KIND_DEVICE, 1, static_cast<uint32_t>(ordinal));
}

gw_handle insert_handle(HandleEntry entry) {
  const uint32_t index = take_index();
  Slot& slot = *slot_at(index);
  const std::lock_guard lock(slot.mutex);
  slot.entry = std::move(entry);
  return compose(slot.entry.kind, slot.generation, index);
}

gw_kind kind_of(gw_handle handle, const char* name) {
  check_kind(handle, std::nullopt, name);
  return claimed_kind(handle);
}

std::shared_ptr<Object> find_object(gw_handle handle, std::optional<gw_kind> wanted, const char* name) {
  check_kind(handle, wanted, name);
  if (claimed_kind(handle) != GW_KIND_DEVICE) return Locked(handle, name).slot->entry.object;
  const auto ordinal = static_cast<int32_t>(index_of(handle));
  if (handle != device_handle(ordinal) || ordinal >= context_count()) fail_foreign(handle, name);
  return {std::shared_ptr<void>(), &context_at(ordinal)};
}

void edit_handle(gw_handle handle, const char* name, const std::function<void(HandleEntry&)>& edit) {
  check_kind(handle, std::nullopt, name);
  edit(Locked(handle, name).slot->entry);
}

HandleEntry remove_handle(gw_handle handle, std::optional<gw_kind> wanted, const char* name) {
  check_kind(handle, wanted, name);
  Locked locked(handle, name);
  HandleEntry entry = std::exchange(locked.slot->entry, {});
  // A slot that has used up its generations is never used again, so no handle ever comes back to life.
  const bool reusable = ++locked.slot->generation <= last_generation;
  locked.lock.unlock();
  if (reusable) {
    const std::lock_guard lock(free_mutex);
    locked.slot->next_free = std::exchange(first_free, index_of(handle));
  }
  return entry;
}

void for_each_handle(const std::function<void(const HandleEntry&)>& visit) {
  for (uint32_t index = 1; index < 1U << index_bits && slot_at(index); ++index) {
    Slot& slot = *slot_at(index);
    const std::lock_guard lock(slot.mutex);
    if (slot.entry.object) visit(slot.entry);
  }
}

}  // namespace gw::capi
