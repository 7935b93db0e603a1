#pragma once

#include <cstddef>
#include <cstdint>

namespace gw {

inline constexpr uint64_t page_size = 4096;
inline constexpr uint64_t huge_page_size = 2 << 20;

/// Zeroed, untouched pages, huge ones where the system has them.
std::byte* map_pages(uint64_t bytes);
void unmap_pages(std::byte* pages, uint64_t bytes) noexcept;

/// memcpy that writes past the cache, for a destination that this CPU will not read next.
void copy_uncached(std::byte* to, const std::byte* from, uint64_t bytes) noexcept;

}  // namespace gw
