#include "platform/processor.hpp"

#include <cstring>

namespace gw {

// Most cores treat "yield" as no instruction at all, while this takes about as long as x64's "pause".
void pause_processor() noexcept { asm volatile("isb" ::: "memory"); }

// These cores notice a long run of writes, and keep it out of the cache by themselves.
void copy_uncached(std::byte* to, const std::byte* from, uint64_t bytes) noexcept {
  std::memcpy(to, from, bytes);
}

const uint64_t guard_bytes = 8;

// A kernel gives the same results as on x64, where a plain char has a sign.
std::vector<std::string> processor_options() { return {"-fsigned-char"}; }

std::string processor_name() { return "arm64"; }

}  // namespace gw
