// What differs between x64 and arm64.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace gw {

/// One turn of a busy wait.
void pause_processor() noexcept;

/// memcpy that writes past the cache, for a destination that this CPU will not read next.
void copy_uncached(std::byte* to, const std::byte* from, uint64_t bytes) noexcept;

/// How much GCC reads of the guard that tells whether a static variable has been constructed.
extern const uint64_t guard_bytes;

/// GCC's and Clang's options for code that is to run on this processor.
std::vector<std::string> processor_options();

/// Names the processors that can run what those options make.
std::string processor_name();

}  // namespace gw
