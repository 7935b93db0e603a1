#include "platform/processor.hpp"

#include <immintrin.h>

#include <cstring>

#include "support/arithmetic.hpp"

namespace gw {
namespace {

constexpr uint64_t line_size = 64;
constexpr uint64_t prefetch_span = 4096;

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
  constexpr uint64_t group = 4 * prefetch_span;
  uint64_t done = 0;
  for (; done + group <= bytes; done += group) {
    for (uint64_t line = done; line < done + prefetch_span; line += line_size) {
      for (uint64_t at = line; at < line + group; at += prefetch_span) {
        __builtin_prefetch(pointer_to(address_of(from) + at + 4 * line_size));
        stream_line(to + at, from + at);
      }
    }
  }
  for (; done < bytes; done += line_size) stream_line(to + done, from + done);
  _mm_sfence();
}

bool has_avx2_and_fma() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); }

}  // namespace

void pause_processor() noexcept { _mm_pause(); }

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

const uint64_t guard_bytes = 1;

std::vector<std::string> processor_options() {
  if (has_avx2_and_fma()) return {"-mavx2", "-mfma"};
  return {};
}

std::string processor_name() { return has_avx2_and_fma() ? "x64-avx2" : "x64"; }

}  // namespace gw
