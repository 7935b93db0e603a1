// Devices, and their memory accounts.
#include "capi/support/handles.hpp"
#include "runtime/devices.hpp"
#include "transfer/chunks.hpp"

using namespace gw;
using namespace gw::capi;

namespace {

/// How many busy resources a report looks past, so that its time does not grow with the queue.
constexpr size_t thorough = 64;

gw_memory any_memory(gw_memory memory) { return one_of(memory, GW_MEMORY_DEVICE, GW_MEMORY_ARRAY, "memory"); }

}  // namespace

gw_status gw_device_get_count(int32_t* count) { return give(count, "count", context_count); }

gw_status gw_device_get(int32_t ordinal, gw_device* device) {
  return give(device, "device", [&] { return handle_of(context_at(ordinal)); });
}

gw_status gw_device_get_current(gw_device* device) {
  return give(device, "device", [&] { return handle_of(current_context()); });
}

gw_status gw_device_set_current(gw_device device) {
  return guard([&] { set_current(find_context(device)); });
}

gw_status gw_device_push_current(gw_device device) {
  return guard([&] { push_current(find_context(device)); });
}

gw_status gw_device_pop_current(void) { return guard(pop_current); }

gw_status gw_device_retain(gw_device device) {
  return guard([&] { find_context(device).spared.add_user(); });
}

gw_status gw_device_release(gw_device device) {
  if (orphaned()) return GW_OK;
  return guard([&] {
    Context& context = find_context(device);
    context.spared.remove_user();
    context.collect();
  });
}

gw_status gw_device_get_info(gw_device device, gw_device_info* info) {
  return describe(info, "info", [&] {
    const auto& identity = find_context(device).device.identity;
    return gw_device_info{.type = identity.type,
                          .ordinal = identity.ordinal,
                          .total_memory = identity.total_memory,
                          .driver_version = identity.driver_version};
  });
}

gw_status gw_device_get_name(gw_device device, const char** name) {
  return give(name, "name", [&] { return find_context(device).device.identity.name.c_str(); });
}

gw_status gw_device_get_attribute(gw_device device, gw_attribute attribute, int32_t* value) {
  return give(value, "value", [&] { return find_context(device).device.attribute(attribute); });
}

gw_status gw_device_get_option(gw_device device, gw_device_option option, uint64_t* value) {
  return give(value, "value", [&] { return find_context(device).option(option); });
}

gw_status gw_device_set_option(gw_device device, gw_device_option option, uint64_t value) {
  return guard([&] { find_context(device).set_option(option, value); });
}

gw_status gw_device_get_free_memory(gw_device device, uint64_t* bytes) {
  return give(bytes, "bytes", [&] {
    Context& context = find_context(device);
    context.prepare_allocation(thorough);
    return context.device.free_memory() + context.scratch_pool(GW_MEMORY_DEVICE).ledger().pooled_bytes +
           context.pool(GW_MEMORY_DEVICE).ledger().pooled_bytes +
           context.pool(GW_MEMORY_ARRAY).ledger().pooled_bytes;
  });
}

gw_status gw_device_get_compiler_version(gw_device device, int32_t* version) {
  return give(version, "version", [&] { return find_context(device).device.compiler_version(); });
}

gw_status gw_device_can_access_peer(gw_device device, int32_t ordinal, int32_t* possible) {
  return give(possible, "possible",
              [&] { return find_context(device).peers.can_access(context_at(ordinal)) ? 1 : 0; });
}

gw_status gw_device_enable_peer_access(gw_device device, int32_t ordinal) {
  return guard([&] { find_context(device).peers.enable(context_at(ordinal)); });
}

gw_status gw_device_disable_peer_access(gw_device device, int32_t ordinal) {
  return guard([&] { find_context(device).peers.disable(context_at(ordinal)); });
}

gw_status gw_device_get_raw(gw_device device, uint64_t* raw) {
  return give(raw, "raw", [&] { return find_context(device).device.context(); });
}

gw_status gw_device_wait(gw_device device) {
  return guard([&] { find_context(device).wait(); });
}

gw_status gw_device_reset(gw_device device) {
  return guard([&] { find_context(device).device.reset(); });
}

gw_status gw_memory_get_stats(gw_device device, gw_memory memory, gw_memory_stats* stats) {
  return describe(stats, "stats", [&] {
    Context& context = placing_context(device);
    Pool& pool = context.pool(any_memory(memory));
    context.prepare_allocation(thorough);
    const Ledger now = pool.ledger();
    return gw_memory_stats{.live_count = now.live_count,
                           .live_bytes = now.live_bytes,
                           .peak_bytes = now.peak_bytes,
                           .spared_bytes = context.spared.bytes(memory),
                           .pending_bytes = now.pending_bytes,
                           .pooled_bytes = now.pooled_bytes,
                           .reserved_bytes = now.reserved_bytes,
                           .driver_allocations = now.driver_allocations,
                           .driver_frees = now.driver_frees,
                           .limit = now.limit,
                           .pool_cap = now.pool_cap};
  });
}

gw_status gw_memory_set_limit(gw_device device, gw_memory memory, uint64_t bytes) {
  return guard([&] { placing_context(device).pool(any_memory(memory)).set_limit(bytes); });
}

gw_status gw_memory_set_pool_cap(gw_device device, gw_memory memory, uint64_t bytes) {
  return guard([&] { placing_context(device).set_pool_cap(any_memory(memory), bytes); });
}

gw_status gw_memory_trim(gw_device device) {
  return guard([&] {
    Context& context = placing_context(device);
    context.trim();
    of_device<Chunks>(context).trim();
  });
}
