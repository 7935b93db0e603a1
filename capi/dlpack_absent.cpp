// Takes the place of dlpack.cpp in a build without DLPack's header.
#include "capi/support/call.hpp"

namespace {

gw_status absent() {
  return gw::capi::guard([] { gw::fail(GW_ERROR_NOT_SUPPORTED, "this Gangway was built without DLPack"); });
}

}  // namespace

gw_status gw_buffer_export_dlpack(gw_buffer, const gw_dlpack_desc*, const int64_t*, const int64_t*, gw_stream,
                                  uint64_t*) {
  return absent();
}
gw_status gw_resident_export_dlpack(gw_resident, const gw_dlpack_desc*, const int64_t*, const int64_t*,
                                    gw_stream, uint64_t*) {
  return absent();
}
gw_status gw_buffer_import_dlpack(gw_device, uint64_t, gw_stream, gw_buffer*) { return absent(); }
gw_status gw_dlpack_get_info(uint64_t, gw_dlpack_info*) { return absent(); }
gw_status gw_dlpack_get_extent(uint64_t, uint32_t, int64_t*) { return absent(); }
gw_status gw_dlpack_get_stride(uint64_t, uint32_t, int64_t*) { return absent(); }
gw_status gw_dlpack_dispose(uint64_t) { return absent(); }
gw_status gw_dlpack_check_element(uint64_t, gw_element, uint64_t) { return absent(); }
gw_status gw_dlpack_from_unversioned(uint64_t, uint64_t*) { return absent(); }
gw_status gw_dlpack_to_unversioned(uint64_t, uint64_t*) { return absent(); }
