#pragma once

#include "memory/address_map.hpp"
#include "runtime/submission.hpp"

namespace gw {

/// Holds up a stream until a word of memory, at a user's pointer, has a value.
inline void wait_value(Stream& stream, Awaited word) {
  if (word.size != 4 && word.size != 8) refuse("size is {}, not 4 or 8", word.size);
  if (word.address % word.size != 0) refuse("pointer {:#x} is no multiple of {}", word.address, word.size);
  const Slice slice = address_map::resolve(stream.context, word.address, word.size, "pointer");
  if (slice.reach() < word.size) {
    fail(GW_ERROR_OUT_OF_RANGE, CudaResult::invalid_value,
         "size is {}, but the allocation ends {} bytes after pointer", word.size, slice.reach());
  }
  word.address = slice.pointer(GW_SIDE_DEVICE);
  // The memory is not stamped, or the write that the stream waits for would wait for the stream.
  slice.block->expose();
  Submission submission(stream.context, &stream, {});
  submission.require_uncaptured("a wait for a value");
  submission.queue([&](Raw raw) { stream.context.device.wait_value(raw, word); });
}

}  // namespace gw
