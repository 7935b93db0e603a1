#include "platform/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "support/arithmetic.hpp"
#include "support/error.hpp"

namespace gw {

uint64_t ask_page_size() noexcept { return static_cast<uint64_t>(sysconf(_SC_PAGESIZE)); }

std::byte* map_pages(uint64_t bytes) {
  bytes = round_up(bytes, page_size);
  // Only an aligned run can be a huge page, so map more and cut the ends off.
  const uint64_t slack = bytes >= huge_page_size ? huge_page_size : 0;
  void* mapped = mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) {
    fail(GW_ERROR_OUT_OF_MEMORY, CudaResult::out_of_memory, "cannot map {} bytes of pages", bytes);
  }
  auto* start = static_cast<std::byte*>(mapped);
  if (slack == 0) return start;

  const uint64_t head = round_up(address_of(start), huge_page_size) - address_of(start);
  if (head > 0) munmap(start, head);
  munmap(start + head + bytes, slack - head);
  madvise(start + head, bytes, MADV_HUGEPAGE);
  return start + head;
}

void unmap_pages(std::byte* pages, uint64_t bytes) noexcept { munmap(pages, bytes); }

void* allocate_aligned(uint64_t bytes, uint64_t alignment) noexcept {
  return std::aligned_alloc(alignment, round_up(bytes, alignment));
}

void free_aligned(void* memory) noexcept { std::free(memory); }

bool make_writable(std::byte* data, uint64_t bytes) noexcept {
  const uint64_t head = address_of(data) % page_size;
  return mprotect(data - head, head + bytes, PROT_READ | PROT_WRITE) == 0;
}

}  // namespace gw
