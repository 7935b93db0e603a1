#include "descriptors.hpp"

#include "call.hpp"

namespace gw::capi {

void check_descriptor(const void* descriptor, uint64_t first_size, uint64_t known_size, const char* name) {
  // No descriptor will grow this large, so a greater size was never set, and must not be read up to.
  constexpr uint64_t largest_size = 512;
  const uint64_t size = *static_cast<const uint64_t*>(not_null(descriptor, name));
  if (size < first_size || size > largest_size || size % sizeof(uint64_t) != 0) {
    fail(GW_ERROR_INVALID_ARGUMENT, "{}: struct_size is {}, not {}; start it with GW_INIT", name, size,
         known_size);
  }
  const auto* bytes = static_cast<const unsigned char*>(descriptor);
  for (uint64_t offset = known_size; offset < size; ++offset) {
    if (bytes[offset] == 0) continue;
    fail(GW_ERROR_INVALID_ARGUMENT,
         "{}: struct_size is {} and byte {} is set, but Gangway {} knows only the first {}; it needs a later "
         "Gangway",
         name, size, offset, GW_VERSION, known_size);
  }
}

}  // namespace gw::capi
