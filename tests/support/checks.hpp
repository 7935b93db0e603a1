// Checks on what a C call returned, and reasons to skip a test.
#pragma once

#include <gangway/gangway.h>

#include <source_location>
#include <string_view>

namespace support {

using Where = std::source_location;

/// Throws Gangway's message unless the call succeeded. Unlike Catch2's macros it works on any thread.
void ok(gw_status status, Where where = Where::current());

/// Throws unless the condition holds, likewise.
void expect(bool condition, Where where = Where::current());

/// A status with its CUresult.
struct Refusal {
  static constexpr int32_t any_result = -1;

  Refusal(gw_status status, int32_t cuda_result = any_result) : status(status), cuda_result(cuda_result) {}

  gw_status status;
  int32_t cuda_result;
};

/// Checks that a call failed in this way, with a message that holds `words`, in either case.
void refused(gw_status status, Refusal expected, std::string_view words = {}, Where where = Where::current());

/// Whether `text` holds `words`, in either case.
bool mentions(std::string_view text, std::string_view words);

/// Whether the current device is a GPU.
bool on_gpu();

void skip_without_gpu();

}  // namespace support
