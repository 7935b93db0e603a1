#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

namespace model {

/// The same choices for the same seed, on any platform.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  uint64_t bits() { return engine_(); }
  uint64_t below(uint64_t end) { return engine_() % end; }
  uint64_t between(uint64_t least, uint64_t most) { return least + below(most - least + 1); }
  bool one_in(uint64_t count) { return below(count) == 0; }

  /// From 1 to `most`: often all of it, and otherwise as likely small as large.
  uint64_t size_up_to(uint64_t most) {
    return one_in(3) ? most : between(1, one_in(2) ? most : std::min(most, uint64_t{1} << below(12)));
  }

  template <class T>
  T one_of(std::initializer_list<T> values) {
    return values.begin()[below(values.size())];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace model
