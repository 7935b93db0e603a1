#pragma once

#include <algorithm>
#include <array>
#include <mutex>

#include "support/arithmetic.hpp"

namespace gw {

class Context;

/// Learns how a device's large uploads should write their staging memory. Through the cache, each byte
/// crosses main memory once rather than three times, but each thread is slower. Which wins depends on the
/// processor, its memory and the number of threads, so both are tried and their rates compared.
class StoreChoice {
 public:
  /// A shorter upload is over before the difference shows.
  static constexpr uint64_t smallest_upload = 128 * mib;

  StoreChoice() = default;
  explicit StoreChoice(Context& /*context*/) {}

  bool next_is_cached(unsigned threads) {
    const std::lock_guard lock(mutex_);
    if (threads != threads_) {
      threads_ = threads;
      uploads_ = 0;
      rates_ = {};
    }
    const uint64_t turn = uploads_++;
    if (turn < first_trials) return turn % 2 == 1;
    const bool cached_wins = rates_[1] > rates_[0];
    return turn % trial_interval == 0 ? !cached_wins : cached_wins;
  }

  void note_rate(bool cached, double rate) {
    const std::lock_guard lock(mutex_);
    // Other work on the machine only ever slows a copy, so a low rate is believed by degrees.
    double& known = rates_[cached ? 1 : 0];
    known = std::max(rate, (3 * known + rate) / 4);
  }

 private:
  static constexpr uint64_t first_trials = 4;
  static constexpr uint64_t trial_interval = 16;

  std::mutex mutex_;
  unsigned threads_ = 0;
  uint64_t uploads_ = 0;
  std::array<double, 2> rates_{};  // Past the cache, and through it.
};

}  // namespace gw
