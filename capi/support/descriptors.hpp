// Descriptors begin with their size, so that a program and a library of different releases work together.
#pragma once

#include <gangway/gangway.h>

#include <algorithm>
#include <cstring>

namespace gw::capi {

/// A descriptor's size in the first release that had it. These never change; a new descriptor adds a line.
template <class T>
inline constexpr uint64_t first_size = 0;
// clang-format off
template <> inline constexpr uint64_t first_size<gw_array_desc> = 56;
template <> inline constexpr uint64_t first_size<gw_array_info> = 72;
template <> inline constexpr uint64_t first_size<gw_box> = 48;
template <> inline constexpr uint64_t first_size<gw_buffer_desc> = 56;
template <> inline constexpr uint64_t first_size<gw_buffer_info> = 64;
template <> inline constexpr uint64_t first_size<gw_device_info> = 32;
template <> inline constexpr uint64_t first_size<gw_dlpack_desc> = 40;
template <> inline constexpr uint64_t first_size<gw_dlpack_info> = 56;
template <> inline constexpr uint64_t first_size<gw_endpoint> = 80;
template <> inline constexpr uint64_t first_size<gw_graphics_info> = 24;
template <> inline constexpr uint64_t first_size<gw_kernel_info> = 48;
template <> inline constexpr uint64_t first_size<gw_launch_desc> = 40;
template <> inline constexpr uint64_t first_size<gw_memory_stats> = 96;
template <> inline constexpr uint64_t first_size<gw_movable> = 32;
template <> inline constexpr uint64_t first_size<gw_npy_info> = 32;
template <> inline constexpr uint64_t first_size<gw_pointer_info> = 56;
template <> inline constexpr uint64_t first_size<gw_resident_desc> = 40;
template <> inline constexpr uint64_t first_size<gw_resident_info> = 72;
template <> inline constexpr uint64_t first_size<gw_stack> = 48;
template <> inline constexpr uint64_t first_size<gw_stream_desc> = 24;
template <> inline constexpr uint64_t first_size<gw_texture_desc> = 64;
template <> inline constexpr uint64_t first_size<gw_view> = 48;
// clang-format on

/// Refuses a null descriptor, a size that no release can have, and a later release's members unless they are
/// 0.
void check_descriptor(const void* descriptor, uint64_t first_size, uint64_t known_size, const char* name);

/// A copy of the caller's descriptor. Members that its release lacks are 0, which must be their default.
template <class T>
T sized(const T* descriptor, const char* name) {
  static_assert(first_size<T> > 0, "add this descriptor to first_size");
  if (descriptor && descriptor->struct_size == sizeof(T)) return *descriptor;
  T copy{};
  if (descriptor && descriptor->struct_size == first_size<T>) {
    std::memcpy(&copy, descriptor, first_size<T>);  // A length that the compiler knows is much quicker.
  } else {
    check_descriptor(descriptor, first_size<T>, sizeof(T), name);
    std::memcpy(&copy, descriptor, std::min<uint64_t>(descriptor->struct_size, sizeof(T)));
  }
  return copy;
}

/// Fills the members that both releases know, in a descriptor that `sized` accepted.
template <class T>
void write_back(T* descriptor, T filled) {
  filled.struct_size = descriptor->struct_size;
  std::memcpy(descriptor, &filled, std::min<uint64_t>(filled.struct_size, sizeof(T)));
}

}  // namespace gw::capi
