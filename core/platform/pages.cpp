#include "platform/pages.hpp"

#include <immintrin.h>
#include <sys/mman.h>

#include <cstring>

#include "support/arithmetic.hpp"
#include "support/error.hpp"

namespace gw {
namespace {

constexpr uint64_t line_size = 64;

[[gnu::target("avx2")]] inline void stream_line(std::byte* to, const std::byte* from) {
  const auto* source = reinterpret_cast<const __m256i_u*>(from);
  auto* target = reinterpret_cast<__m256i*>(to);
  const __m256i low = _mm256_loadu_si256(source);
  const __m256i high = _mm256_loadu_si256(source + 1);
  _mm256_stream_si256(target, low);
  _mm256_stream_si256(target + 1, high);
}

/// `to` and `bytes` are multiples of a line.
[[gnu::target("avx2")]] void stream_lines(std::byte* to, const std::byte* from, uint64_t bytes) {
  // A CPU's prefetcher stops at the end of each page, so reading four at once keeps more loads in flight.
  constexpr uint64_t group = 4 * page_size;
  uint64_t done = 0;
  for (; done + group <= bytes; done += group) {
    for (uint64_t line = done; line < done + page_size; line += line_size) {
      for (uint64_t at = line; at < line + group; at += page_size) {
        __builtin_prefetch(pointer_to(address_of(from) + at + 4 * line_size));
        stream_line(to + at, from + at);
      }
    }
  }
  for (; done < bytes; done += line_size) stream_line(to + done, from + done);
  _mm_sfence();
}

}  // namespace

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

void copy_uncached(std::byte* to, const std::byte* from, uint64_t bytes) noexcept {
  uint64_t done = 0;
  if (bytes >= 16 * line_size && __builtin_cpu_supports("avx2")) {
    const uint64_t head = round_up(address_of(to), line_size) - address_of(to);
    done = bytes - (bytes - head) % line_size;
    std::memcpy(to, from, head);
    stream_lines(to + head, from + head, done - head);
  }
  std::memcpy(to + done, from + done, bytes - done);
}

}  // namespace gw
