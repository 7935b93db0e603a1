#pragma once

#include <string_view>

namespace gw {

/// An NVTX range, which a profiler such as Nsight shows as "action label".
class Trace {
 public:
  /// `label` is called only if a profiler listens.
  Trace(const char* action, const auto& label) {
    if (active_) begin(action, label());
  }
  Trace(const Trace&) = delete;
  ~Trace() {
    if (active_) end();
  }

 private:
  static bool profiled();
  static void begin(const char* action, std::string_view label);
  static void end();

  const bool active_ = profiled();
};

}  // namespace gw
