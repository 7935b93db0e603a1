// The .npy reader either decodes a file or calls it bad, whatever its bytes.
#include <cstdlib>

#include "exchange/npy_format.hpp"
#include "support/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  for (int32_t element = GW_ELEMENT_BOOL; element <= GW_ELEMENT_COMPLEX128; ++element) {
    try {
      const auto decoded =
          gw::decode_npy(std::as_bytes(std::span(data, size)), static_cast<gw_element>(element));
      if (decoded.size() > size) std::abort();
    } catch (const gw::Error& error) {
      if (error.status() != GW_ERROR_BAD_FILE) throw;
    }
  }
  return 0;
}
