// <cuda_fp16.h>: the types, their conversions, and scalar arithmetic.
#pragma once
#pragma GCC system_header

namespace gangway_kernel {

/// Rounds to a whole number of a half's last places with `round`. Directed rounding may stop short of
/// infinity.
inline unsigned short to_half(double value, double (*round)(double)) {
  if (value != value) return 0x7fff;
  const unsigned sign = __builtin_signbit(value) ? 0x8000 : 0;
  if (__builtin_isinf(value)) return sign | 0x7c00;
  if (__builtin_fabs(value) > 65535) value = __builtin_copysign(65535, value);
  const int exponent = __builtin_fabs(value) < 0x1p-14 ? -14 : __builtin_ilogb(value);
  const double places = __builtin_fabs(round(__builtin_ldexp(value, 10 - exponent)));
  return sign | (((exponent + 14) << 10) + static_cast<unsigned>(places));
}

}  // namespace gangway_kernel

struct __half_raw {
  unsigned short x;
};

struct __half {
  __half() = default;
  constexpr __half(__half_raw raw) : __x(raw.x) {}
  template <class Number, class = decltype(static_cast<double>(Number()))>
  __half(Number value) : __x(gangway_kernel::to_half(static_cast<double>(value), rint)) {}

  operator __half_raw() const { return {__x}; }
  operator float() const { return gangway_abi::half_to_float(__x); }

  unsigned short __x;
};

struct alignas(4) __half2 {
  __half x, y;
};

typedef __half half;
typedef __half2 half2;

inline __half __ushort_as_half(unsigned short bits) { return __half_raw{bits}; }
inline __half __short_as_half(short bits) { return __ushort_as_half(bits); }
inline unsigned short __half_as_ushort(__half value) { return value.__x; }
inline short __half_as_short(__half value) { return value.__x; }

inline float __half2float(__half value) { return value; }
inline __half __float2half(float value) { return value; }
inline __half __double2half(double value) {
  return value == value ? __half(value) : __ushort_as_half(__builtin_signbit(value) ? 0xfe00 : 0x7e00);
}

#define GANGWAY_HALF_INTEGER(name, Integer, mode, round)                                 \
  inline __half __##name##2half_##mode(Integer value) {                                  \
    return __ushort_as_half(gangway_kernel::to_half(value, round));                      \
  }                                                                                      \
  inline Integer __half2##name##_##mode(__half value) {                                  \
    return gangway_kernel::saturate<Integer, float>(round(double{__half2float(value)})); \
  }
#define GANGWAY_HALF_ROUNDING(mode, round)                          \
  inline __half __float2half_##mode(float value) {                  \
    return __ushort_as_half(gangway_kernel::to_half(value, round)); \
  }                                                                 \
  GANGWAY_HALF_INTEGER(short, short, mode, round)                   \
  GANGWAY_HALF_INTEGER(ushort, unsigned short, mode, round)         \
  GANGWAY_HALF_INTEGER(int, int, mode, round)                       \
  GANGWAY_HALF_INTEGER(uint, unsigned, mode, round)
GANGWAY_HALF_ROUNDING(rn, rint)
GANGWAY_HALF_ROUNDING(rz, trunc)
GANGWAY_HALF_ROUNDING(ru, ceil)
GANGWAY_HALF_ROUNDING(rd, floor)

inline __half2 make_half2(__half low, __half high) { return {low, high}; }
inline __half2 __halves2half2(__half low, __half high) { return {low, high}; }
inline __half2 __half2half2(__half value) { return {value, value}; }
inline __half2 __floats2half2_rn(float low, float high) { return {low, high}; }
inline __half2 __float2half2_rn(float value) { return {value, value}; }
inline __half2 __float22half2_rn(float2 pair) { return {pair.x, pair.y}; }
inline float2 __half22float2(__half2 pair) { return {pair.x, pair.y}; }
inline __half __low2half(__half2 pair) { return pair.x; }
inline __half __high2half(__half2 pair) { return pair.y; }
inline float __low2float(__half2 pair) { return pair.x; }
inline float __high2float(__half2 pair) { return pair.y; }

// A float has enough digits that rounding twice changes nothing.
#define GANGWAY_HALF_OPERATOR(symbol, name)                                                 \
  inline __half name(__half left, __half right) { return float(left) symbol float(right); } \
  inline __half operator symbol(__half left, __half right) { return name(left, right); }    \
  inline __half& operator symbol## = (__half & left, __half right) { return left = name(left, right); }
GANGWAY_HALF_OPERATOR(+, __hadd)
GANGWAY_HALF_OPERATOR(-, __hsub)
GANGWAY_HALF_OPERATOR(*, __hmul)
GANGWAY_HALF_OPERATOR(/, __hdiv)
inline __half operator-(__half value) { return -float(value); }
