#include "platform/pages.hpp"

#include <malloc.h>

#include "platform/windows/win32.hpp"
#include "support/error.hpp"

namespace gw {

uint64_t ask_page_size() noexcept {
  SYSTEM_INFO system{};
  GetSystemInfo(&system);
  return system.dwPageSize;
}

// Large pages need a privilege that few accounts have.
std::byte* map_pages(uint64_t bytes) {
  void* pages = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (!pages) fail(GW_ERROR_OUT_OF_MEMORY, CudaResult::out_of_memory, "cannot map {} bytes of pages", bytes);
  return static_cast<std::byte*>(pages);
}

void unmap_pages(std::byte* pages, uint64_t) noexcept { VirtualFree(pages, 0, MEM_RELEASE); }

void* allocate_aligned(uint64_t bytes, uint64_t alignment) noexcept {
  return _aligned_malloc(bytes, alignment);
}

void free_aligned(void* memory) noexcept { _aligned_free(memory); }

bool make_writable(std::byte* data, uint64_t bytes) noexcept {
  DWORD before = 0;
  return VirtualProtect(data, bytes, PAGE_READWRITE, &before);
}

}  // namespace gw
