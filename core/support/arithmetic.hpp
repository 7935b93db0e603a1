#pragma once

#include <cstddef>
#include <cstdint>

namespace gw {

inline constexpr uint64_t kib = 1 << 10;
inline constexpr uint64_t mib = 1 << 20;
inline constexpr uint64_t gib = 1 << 30;

/// No size or offset reaches this, so sums and roundings of valid ones cannot wrap.
inline constexpr uint64_t too_large = uint64_t{1} << 62;

/// Sums and products of untrusted numbers, which stop at `too_large`.
constexpr uint64_t capped_product(uint64_t a, uint64_t b) {
  uint64_t result = 0;
  return __builtin_mul_overflow(a, b, &result) || result > too_large ? too_large : result;
}

constexpr uint64_t capped_sum(uint64_t a, uint64_t b) {
  return a >= too_large || b >= too_large - a ? too_large : a + b;
}

constexpr uint64_t divide_up(uint64_t value, uint64_t step) { return (value + step - 1) / step; }
constexpr uint64_t round_up(uint64_t value, uint64_t step) { return divide_up(value, step) * step; }

inline uint64_t address_of(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

template <class T = std::byte>
T* pointer_to(uint64_t address) {
  return reinterpret_cast<T*>(address);
}

}  // namespace gw
