#include "runtime/context.hpp"

#include "platform/system.hpp"
#include "runtime/stream.hpp"
#include "support/arithmetic.hpp"

namespace gw {
namespace {

Pool make_pool(Context& context, gw_memory memory) {
  const bool pinned = memory == GW_MEMORY_PINNED;
  // Locked pages cannot be swapped out, so the rest of the system is left half of the RAM.
  const uint64_t size = pinned ? usable_memory() / 2 : context.device.identity.total_memory;
  return {context, memory, pinned || context.device.traits.memory_is_ram ? size : UINT64_MAX,
          std::min(size / 8, 4 * gib)};
}

/// The bytes that queued copies may hold in temporaries.
constexpr uint64_t budget_of(gw_memory memory) { return memory == GW_MEMORY_DEVICE ? 256 * mib : 64 * mib; }

/// Half of the budget stays pooled, so that temporaries of other sizes always find room.
Pool make_scratch_pool(Context& context, gw_memory memory) {
  return {context, memory, budget_of(memory), budget_of(memory) / 2};
}

/// A limit that is unknown here is left to the device, whose driver may be newer.
void require_known(gw_device_option option) {
  if (option < 0 || option > GW_OPTION_UUID_HIGH) refuse("option {} is no gw_device_option", int32_t{option});
}

constexpr size_t most_spare_events = 1024;

}  // namespace

Context::Context(std::unique_ptr<Device> opened)
    : device(*opened),
      owned_(std::move(opened)),
      pools_{make_pool(*this, GW_MEMORY_DEVICE), make_pool(*this, GW_MEMORY_PINNED),
             make_pool(*this, GW_MEMORY_ARRAY), make_scratch_pool(*this, GW_MEMORY_DEVICE),
             make_scratch_pool(*this, GW_MEMORY_PINNED)},
      default_stream_(std::make_shared<Stream>(*this, gw::default_stream, GW_BORROW)) {}

uint64_t Context::option(gw_device_option option) {
  require_known(option);
  if (option == GW_OPTION_PROFILING || option == GW_OPTION_RESET_L2)
    refuse("option {} can only be set", int32_t{option});
  return device.option(option);
}

void Context::set_option(gw_device_option option, uint64_t value) {
  require_known(option);
  if (option > GW_OPTION_RESET_L2) refuse("option {} can only be read", int32_t{option});
  const uint64_t most = option == GW_OPTION_CACHE_CONFIG ? 3
                        : option == GW_OPTION_FLAGS      ? 0xff
                        : option == GW_OPTION_PROFILING  ? 1
                                                         : too_large;
  if (value > most) refuse("value {} is above {}", value, most);
  device.set_option(option, value);
}

void Context::require_same(const Context& other, const char* argument) const {
  if (&other == this) return;
  fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_handle, "{} is of device {}, not of device {}",
       argument, other.ordinal(), ordinal());
}

Stream& Context::private_stream(gw_side side) {
  const std::lock_guard lock(private_mutex_);
  auto& stream = private_streams_.at(static_cast<size_t>(side));
  if (!stream) {
    if_memory_allows([&] { stream = make_resource<Stream>(*this, StreamTraits{GW_STREAM_NON_BLOCKING}); });
  }
  return or_default(stream.get());
}

void Context::set_pool_cap(gw_memory memory, uint64_t bytes) {
  pool(memory).set_cap(bytes);
  if (memory != GW_MEMORY_ARRAY) scratch_pool(memory).set_cap(std::min(bytes, budget_of(memory) / 2));
  collect();
}

void Context::wait() {
  captures.check_device_wait();
  fence.wait_all();
  collect(SIZE_MAX);
  mark_events.shrink_to(most_spare_events);
}

void Context::collect(size_t patience) noexcept {
  releases.collect(patience);
  shed_surplus();
}

void Context::prepare_allocation(size_t patience) noexcept {
  releases.collect(patience, ReleaseQueue::Fences::request);
  shed_surplus();
}

void Context::shed_surplus() noexcept {
  const bool over_cap = std::ranges::any_of(pools_, &Pool::over_cap);
  if ((!over_cap && surplus.empty()) || !activity.idle()) return;
  for (Pool& pool : pools_) pool.shrink_to(pool.cap());
  if (over_cap) releases.give_up_exposed(false);
  if (!surplus.empty()) surplus.free_soon();
}

void Context::trim() {
  device.check_alive();
  releases.drain();
  for (Pool& pool : pools_) pool.shrink_to(0);
  surplus.free_now();
  activity.known_idle();  // Lets go of the marks that are done, and so of their events.
  mark_events.shrink_to(0);
}

}  // namespace gw
