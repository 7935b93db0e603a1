#pragma once

#include <atomic>
#include <mutex>

namespace gw {

class Context;

/// Which other devices' memory one device's kernels may take.
class Peers {
 public:
  explicit Peers(Context& context) : context_(context) {}

  bool can_access(Context& peer) const;
  void enable(Context& peer);
  void disable(Context& peer);

  bool reaches(const Context& peer) const;
  /// Whether another device has ever had access to this one's memory.
  bool ever_reached() const { return ever_reached_; }

 private:
  Context& context_;
  std::mutex changing_;
  std::atomic<uint64_t> enabled_ = 0;  // A bit for each ordinal.
  std::atomic<bool> ever_reached_ = false;
};

}  // namespace gw
