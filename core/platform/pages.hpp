#pragma once

#include <cstddef>
#include <cstdint>

#include "platform/processor.hpp"

namespace gw {

uint64_t ask_page_size() noexcept;

/// 4 KiB on x64. An arm64 system may have 16 or 64.
inline const uint64_t page_size = ask_page_size();
inline constexpr uint64_t huge_page_size = 2 << 20;

/// Zeroed, untouched pages, huge ones where the system has them.
std::byte* map_pages(uint64_t bytes);
/// Takes the whole of what `map_pages` gave.
void unmap_pages(std::byte* pages, uint64_t bytes) noexcept;

/// From the heap. Null if there is no memory.
void* allocate_aligned(uint64_t bytes, uint64_t alignment) noexcept;
void free_aligned(void* memory) noexcept;

/// Opens a loaded library's constant data to writes, with all that shares its pages, which must not be code.
bool make_writable(std::byte* data, uint64_t bytes) noexcept;

}  // namespace gw
