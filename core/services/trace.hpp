#pragma once

#include <string_view>

namespace gw {

/// An NVTX range, which a profiler such as Nsight shows as "action label".
class Trace {
 public:
  Trace(const char* action, std::string_view label);
  Trace(const Trace&) = delete;
  ~Trace();

  /// Whether a profiler listens, so that a label is worth building.
  static bool active();
};

}  // namespace gw
