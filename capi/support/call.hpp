// What every entry point does: turns exceptions into statuses, and checks what C cannot.
#pragma once

#include <gangway/gangway.h>

#include <string_view>

#include "descriptors.hpp"
#include "platform/system.hpp"
#include "support/error.hpp"

namespace gw::capi {

/// Keeps the exception being handled as this thread's last failure.
gw_status report_current_exception() noexcept;
[[noreturn]] void fail_orphaned();

template <class Body>
gw_status guard(Body&& body) noexcept {
  try {
    if (orphaned()) fail_orphaned();
    body();
    return GW_OK;
  } catch (...) {
    return report_current_exception();
  }
}

template <class T>
T* not_null(T* pointer, const char* name) {
  if (!pointer) fail(GW_ERROR_INVALID_ARGUMENT, "{} is null", name);
  return pointer;
}

/// For a call with one output, which is written only once `body` has given its value.
template <class T, class Body>
gw_status give(T* output, const char* name, Body&& body) noexcept {
  return guard([&] {
    not_null(output, name);
    *output = body();
  });
}

/// As `give`, for a descriptor. `body` need not set its size.
template <class T, class Body>
gw_status describe(T* output, const char* name, Body&& body) noexcept {
  return guard([&] {
    sized(output, name);
    write_back(output, body());
  });
}

/// For enumerations whose values are consecutive.
template <class Enum>
Enum one_of(Enum value, Enum first, Enum last, const char* name) {
  if (value < first || value > last) {
    refuse("{} is {}, not from {} to {}", name, int32_t{value}, int32_t{first}, int32_t{last});
  }
  return value;
}

inline uint32_t only_bits(uint32_t flags, uint32_t known, const char* name) {
  if ((flags & ~known) != 0)
    refuse("{} has the bits {:#x}, which are not supported here", name, flags & ~known);
  return flags;
}

inline gw_ownership checked(gw_ownership ownership) {
  return one_of(ownership, GW_BORROW, GW_OWN, "ownership");
}
inline gw_side checked(gw_side side) { return one_of(side, GW_SIDE_HOST, GW_SIDE_DEVICE, "side"); }

/// Where a call writes bytes whose length it also gives; see gw_program_get_log.
class ByteOutput {
 public:
  ByteOutput(void* bytes, uint64_t capacity, uint64_t* length);

  void write(std::string_view content) const;
  void write_text(const std::string& text) const { write({text.c_str(), text.size() + 1}); }

 private:
  void* bytes_;
  uint64_t capacity_;
  uint64_t* length_;
};

}  // namespace gw::capi
