#include "cuda/image.hpp"

#include <cstring>

#include "support/arithmetic.hpp"
#include "support/error.hpp"

namespace gw::cuda {

void check_image_length(std::string_view image) {
  const auto require = [&](uint64_t offset, uint64_t bytes) {
    if (capped_sum(offset, bytes) <= image.size()) return;
    fail(GW_ERROR_BAD_FILE, CudaResult::invalid_image,
         "image is cut short: its length is {}, but it needs {} bytes", image.size(),
         capped_sum(offset, bytes));
  };
  const auto field = [&](uint64_t offset, uint64_t bytes) {
    require(offset, bytes);
    uint64_t value = 0;
    std::memcpy(&value, image.data() + offset, bytes);
    return value;
  };

  if (image.starts_with("\x50\xED\x55\xBA")) {  // A fatbin states its header's size and its content's.
    require(field(6, 2), field(8, 8));
  } else if (image.starts_with("\177ELF")) {  // A cubin: its program and section tables come last.
    require(field(32, 8), field(54, 2) * field(56, 2));
    require(field(40, 8), field(58, 2) * field(60, 2));
  }
}

}  // namespace gw::cuda
