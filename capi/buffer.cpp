#include "memory/buffer.hpp"

#include "capi/support/handles.hpp"
#include "capi/support/views.hpp"
#include "memory/address_map.hpp"

using namespace gw;
using namespace gw::capi;

namespace {

gw_memory memory_of(const gw_buffer_desc& desc) {
  return one_of(desc.memory, GW_MEMORY_DEVICE, GW_MEMORY_PINNED, "memory");
}

Layout layout_of(const gw_buffer_desc& desc) {
  return {desc.count, std::max<uint64_t>(desc.element_size, 1), desc.rows, desc.pitch};
}

}  // namespace

gw_status gw_pointer_get_info(gw_device device, uint64_t address, gw_pointer_info* info) {
  return describe(info, "info", [&] {
    const Slice slice = address_map::resolve(placing_context(device), address, 1, "address");
    const Block& block = *slice.block;
    const Place place = slice.place();
    return gw_pointer_info{.device = handle_of(block.context),
                           .memory = block.memory(),
                           .ownership = block.ownership(),
                           .start = block.range().address,
                           .bytes = block.range().length,
                           .host_address = place.on_host() ? place.address : 0,
                           .device_address = place.kind == Place::ordinary ? 0 : place.device_address()};
  });
}

gw_status gw_buffer_create(const gw_buffer_desc* desc, gw_buffer* buffer) {
  return give_handle(buffer, "buffer", GW_OWN, [&] {
    const auto& wanted = sized(desc, "desc");
    const bool zeroed = only_bits(wanted.flags, GW_BUFFER_ZEROED, "flags") != 0;
    return Buffer::create(placing_context(wanted.device), memory_of(wanted), layout_of(wanted), zeroed);
  });
}

gw_status gw_buffer_wrap(const gw_buffer_desc* desc, uint64_t address, gw_ownership ownership,
                         gw_buffer* buffer) {
  return give_handle(buffer, "buffer", ownership, [&] {
    const auto& wanted = sized(desc, "desc");
    return Buffer::wrap(
        placing_context(wanted.device),
        {.memory = memory_of(wanted),
         .address = address,
         .layout = layout_of(wanted),
         .ownership = checked(ownership),
         .locking = only_bits(wanted.flags, GW_BUFFER_REGISTER, "flags") != 0 ? Buffer::Locking::now
                                                                              : Buffer::Locking::never});
  });
}

gw_status gw_buffer_get_info(gw_buffer buffer, gw_buffer_info* info) {
  return describe(info, "info", [&] {
    const auto found = find<Buffer>(buffer);
    const Layout& layout = found->layout;
    return gw_buffer_info{.device = handle_of(found->context),
                          .memory = found->memory,
                          .ownership = found->slice ? found->slice.block->ownership() : GW_OWN,
                          .count = layout.count,
                          .element_size = layout.element_size,
                          .rows = layout.rows,
                          .pitch = layout.pitch,
                          .bytes = layout.bytes()};
  });
}

gw_status gw_buffer_get_pointer(gw_buffer buffer, gw_side side, uint64_t* pointer) {
  return give(pointer, "pointer", [&] { return find<Buffer>(buffer)->exposed_pointer(checked(side)); });
}

gw_status gw_buffer_get_view(gw_buffer buffer, gw_view* view) {
  return describe(view, "view", [&] { return as_c(find<Buffer>(buffer)->view()); });
}

gw_status gw_buffer_access(gw_buffer buffer, uint64_t first, uint64_t count, uint32_t access,
                           uint64_t* address) {
  return give_access<Buffer>(buffer, first, count, access, address);
}

gw_status gw_buffer_get_host_waits(gw_buffer buffer, int32_t* waits) {
  return give(waits, "waits", [&] { return find<Buffer>(buffer)->host_waits() ? 1 : 0; });
}

gw_status gw_buffer_set_host_waits(gw_buffer buffer, int32_t waits) {
  return guard([&] { find<Buffer>(buffer)->set_host_waits(one_of(waits, 0, 1, "waits") != 0); });
}

gw_status gw_buffer_dispose(gw_buffer buffer) { return dispose(buffer, GW_KIND_BUFFER); }
