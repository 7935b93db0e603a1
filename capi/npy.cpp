#include "exchange/npy.hpp"

#include "capi/support/handles.hpp"

using namespace gw;
using namespace gw::capi;

gw_status gw_buffer_save_npy(gw_buffer buffer, gw_element element, const char* path) {
  return guard([&] { save_npy(find<Buffer>(buffer), element_type(element), not_null(path, "path")); });
}

gw_status gw_buffer_load_npy(gw_device device, gw_element element, const char* path, gw_buffer* buffer) {
  return give_handle(buffer, "buffer", GW_OWN, [&] {
    return load_npy(placing_context(device), element_type(element), not_null(path, "path"));
  });
}
