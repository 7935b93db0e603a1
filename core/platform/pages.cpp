#include "platform/pages.hpp"

#include <emmintrin.h>
#include <sys/mman.h>

#include <cstring>

#include "support/arithmetic.hpp"

namespace gw {

std::byte* map_pages(uint64_t bytes) noexcept {
  bytes = round_up(bytes, page_size);
  // Only an aligned run can be a huge page, so map more and cut the ends off.
  const uint64_t slack = bytes >= huge_page_size ? huge_page_size : 0;
  void* mapped = mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  auto* start = static_cast<std::byte*>(mapped);
  if (slack == 0) return start;

  const uint64_t head = round_up(address_of(start), huge_page_size) - address_of(start);
  if (head > 0) munmap(start, head);
  munmap(start + head + bytes, slack - head);
  madvise(start + head, bytes, MADV_HUGEPAGE);
  return start + head;
}

void unmap_pages(std::byte* pages, uint64_t bytes) noexcept { munmap(pages, bytes); }

void copy_uncached(std::byte* to, const std::byte* from, uint64_t bytes) noexcept {
  constexpr uint64_t line = 64;
  uint64_t done = 0;
  if (bytes >= 16 * line) {
    done = round_up(address_of(to), line) - address_of(to);
    std::memcpy(to, from, done);
    for (; done + line <= bytes; done += line) {
      const auto* source = reinterpret_cast<const __m128i_u*>(from + done);
      auto* target = reinterpret_cast<__m128i*>(to + done);
      for (int part = 0; part < 4; ++part) _mm_stream_si128(target + part, _mm_loadu_si128(source + part));
    }
    _mm_sfence();
  }
  std::memcpy(to + done, from + done, bytes - done);
}

}  // namespace gw
