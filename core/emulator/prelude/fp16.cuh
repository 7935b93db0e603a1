// <cuda_fp16.h>. A double holds enough digits that computing in it, and then rounding, gives the nearest
// half.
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

/// Ignores a NaN, and takes 0 to be above -0.
inline double larger(double a, double b) { return b > a || a != a || (a == b && signbit(a)) ? b : a; }

}  // namespace gangway_kernel

struct __half_raw {
  unsigned short x;
};

struct alignas(4) __half2_raw {
  unsigned short x, y;
};

struct __half {
  __half() = default;
  constexpr __half(__half_raw raw) : __x(raw.x) {}
  template <class Number, class = decltype(static_cast<double>(Number()))>
  __half(Number value) : __x(gangway_kernel::to_half(static_cast<double>(value), rint)) {}

  template <class = void>
  void operator=(const __half& value) volatile {
    __x = value.__x;
  }

  operator __half_raw() const { return {__x}; }
  operator __half_raw() const volatile { return {__x}; }
  operator float() const { return gangway_abi::half_to_float(__x); }
  explicit operator bool() const { return __x & 0x7fff; }
  template <class Integer, class = decltype(Integer() % 1)>
  explicit operator Integer() const {
    return gangway_kernel::saturate<Integer, float>(*this);
  }

  unsigned short __x;
};

struct alignas(4) __half2 {
  __half2() = default;
  constexpr __half2(__half low, __half high) : x(low), y(high) {}
  constexpr __half2(__half2_raw raw) : x(__half_raw{raw.x}), y(__half_raw{raw.y}) {}
  operator __half2_raw() const { return {x.__x, y.__x}; }

  __half x, y;
};

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

inline __half __ushort_as_half(unsigned short bits) { return __half_raw{bits}; }
inline __half __short_as_half(short bits) { return __ushort_as_half(bits); }
inline unsigned short __half_as_ushort(__half value) { return value.__x; }
inline short __half_as_short(__half value) { return value.__x; }

inline float __half2float(__half value) { return value; }
inline __half __float2half(float value) { return value; }
inline __half __double2half(double value) {
  return value == value ? __half(value) : __ushort_as_half(__builtin_signbit(value) ? 0xfe00 : 0x7e00);
}
inline signed char __half2char_rz(__half value) { return static_cast<signed char>(value); }
inline unsigned char __half2uchar_rz(__half value) { return static_cast<unsigned char>(value); }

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
  GANGWAY_HALF_INTEGER(uint, unsigned, mode, round)                 \
  GANGWAY_HALF_INTEGER(ll, long long, mode, round)                  \
  GANGWAY_HALF_INTEGER(ull, unsigned long long, mode, round)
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
inline __half2 __low2half2(__half2 pair) { return {pair.x, pair.x}; }
inline __half2 __high2half2(__half2 pair) { return {pair.y, pair.y}; }
inline __half2 __lowhigh2highlow(__half2 pair) { return {pair.y, pair.x}; }
inline __half2 __lows2half2(__half2 a, __half2 b) { return {a.x, b.x}; }
inline __half2 __highs2half2(__half2 a, __half2 b) { return {a.y, b.y}; }

// Each defines a function of halves from its result in the doubles a, b and c, and the same for pairs.
#define GANGWAY_HALF1(name, pair_name, result) \
  inline __half name(__half x) {               \
    const double a = x;                        \
    return result;                             \
  }                                            \
  inline __half2 pair_name(__half2 a) { return {name(a.x), name(a.y)}; }
#define GANGWAY_HALF2_GIVING(Result, name, pair_name, result) \
  inline Result name(__half x, __half y) {                    \
    const double a = x, b = y;                                \
    return result;                                            \
  }                                                           \
  inline __half2 pair_name(__half2 a, __half2 b) { return {name(a.x, b.x), name(a.y, b.y)}; }
#define GANGWAY_HALF2(name, suffix, result) \
  GANGWAY_HALF2_GIVING(__half, name##suffix, name##2##suffix, result)
#define GANGWAY_HALF_FMA(suffix, result)                                   \
  inline __half __hfma##suffix(__half x, __half y, __half z) {             \
    const double a = x, b = y, c = z;                                      \
    return result;                                                         \
  }                                                                        \
  inline __half2 __hfma2##suffix(__half2 a, __half2 b, __half2 c) {        \
    return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)}; \
  }

#define GANGWAY_HALF_MATH(name) GANGWAY_HALF1(h##name, h2##name, name(a))
GANGWAY_HALF_MATH(ceil)
GANGWAY_HALF_MATH(cos)
GANGWAY_HALF_MATH(exp)
GANGWAY_HALF_MATH(exp10)
GANGWAY_HALF_MATH(exp2)
GANGWAY_HALF_MATH(floor)
GANGWAY_HALF_MATH(log)
GANGWAY_HALF_MATH(log10)
GANGWAY_HALF_MATH(log2)
GANGWAY_HALF_MATH(rint)
GANGWAY_HALF_MATH(rsqrt)
GANGWAY_HALF_MATH(sin)
GANGWAY_HALF_MATH(sqrt)
GANGWAY_HALF_MATH(tanh)
GANGWAY_HALF_MATH(trunc)
GANGWAY_HALF1(htanh_approx, h2tanh_approx, tanh(a))
GANGWAY_HALF1(hrcp, h2rcp, 1 / a)
GANGWAY_HALF1(__habs, __habs2, fabs(a))
GANGWAY_HALF1(__hneg, __hneg2, -a)

#define GANGWAY_HALF_ARITHMETIC(name, symbol) \
  GANGWAY_HALF2(name, , a symbol b)           \
  GANGWAY_HALF2(name, _rn, a symbol b)        \
  GANGWAY_HALF2(name, _sat, __saturatef(__half(a symbol b)))
GANGWAY_HALF_ARITHMETIC(__hadd, +)
GANGWAY_HALF_ARITHMETIC(__hsub, -)
GANGWAY_HALF_ARITHMETIC(__hmul, *)
GANGWAY_HALF2_GIVING(__half, __hdiv, __h2div, a / b)
GANGWAY_HALF2(__hmax, , gangway_kernel::larger(a, b))
GANGWAY_HALF2(__hmin, , -gangway_kernel::larger(-a, -b))
GANGWAY_HALF2(__hmax, _nan, a != a || b != b ? CUDART_NAN_FP16 : __hmax(x, y))
GANGWAY_HALF2(__hmin, _nan, a != a || b != b ? CUDART_NAN_FP16 : __hmin(x, y))
GANGWAY_HALF_FMA(, a* b + c)
GANGWAY_HALF_FMA(_sat, __saturatef(__half(a* b + c)))
GANGWAY_HALF_FMA(_relu, __hmax_nan(a* b + c, 0))

/// a * b + c, of complex numbers.
inline __half2 __hcmadd(__half2 a, __half2 b, __half2 c) {
  return __hfma2({__hneg(a.y), a.y}, {b.y, b.x}, __hfma2({a.x, a.x}, b, c));
}

#define GANGWAY_HALF_TEST(name, result)                                                                  \
  GANGWAY_HALF2_GIVING(bool, __h##name, __h##name##2, result)                                            \
  inline bool __hb##name##2(__half2 a, __half2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
  inline unsigned __h##name##2_mask(__half2 a, __half2 b) {                                              \
    return __h##name(a.x, b.x) * 0xffffU | __h##name(a.y, b.y) * 0xffff0000U;                            \
  }
// A NaN fails each comparison, and passes its unordered form.
#define GANGWAY_HALF_COMPARISON(name, symbol)             \
  GANGWAY_HALF_TEST(name, a == a && b == b && a symbol b) \
  GANGWAY_HALF_TEST(name##u, a != a || b != b || a symbol b)
GANGWAY_HALF_COMPARISON(eq, ==)
GANGWAY_HALF_COMPARISON(ne, !=)
GANGWAY_HALF_COMPARISON(lt, <)
GANGWAY_HALF_COMPARISON(le, <=)
GANGWAY_HALF_COMPARISON(gt, >)
GANGWAY_HALF_COMPARISON(ge, >=)
inline bool __hisnan(__half value) { return __hneu(value, value); }
inline __half2 __hisnan2(__half2 pair) { return __hneu2(pair, pair); }
inline int __hisinf(__half value) { return (value.__x == 0x7c00) - (value.__x == 0xfc00); }

#define GANGWAY_HALF_OPERATOR(T, symbol, name)              \
  inline T operator symbol(T a, T b) { return name(a, b); } \
  inline T& operator symbol## = (T & a, T b) { return a = name(a, b); }
#define GANGWAY_HALF_STEP(T, symbol, name, ...)                        \
  inline T& operator symbol(T& a) { return a = name(a, __VA_ARGS__); } \
  inline T operator symbol(T& a, int) {                                \
    const T before = a;                                                \
    return symbol a, before;                                           \
  }
#define GANGWAY_HALF_OPERATORS(T, two, divide, ...)  \
  GANGWAY_HALF_OPERATOR(T, +, __hadd##two)           \
  GANGWAY_HALF_OPERATOR(T, -, __hsub##two)           \
  GANGWAY_HALF_OPERATOR(T, *, __hmul##two)           \
  GANGWAY_HALF_OPERATOR(T, /, divide)                \
  GANGWAY_HALF_STEP(T, ++, __hadd##two, __VA_ARGS__) \
  GANGWAY_HALF_STEP(T, --, __hsub##two, __VA_ARGS__) \
  inline T operator+(T a) { return a; }              \
  inline T operator-(T a) { return __hneg##two(a); }

// Halves compare as floats, with no operators of their own.
#ifndef __CUDA_NO_HALF_OPERATORS__
GANGWAY_HALF_OPERATORS(__half, , __hdiv, __half(1))
#endif

#ifndef __CUDA_NO_HALF2_OPERATORS__
GANGWAY_HALF_OPERATORS(__half2, 2, __h2div, __half2(1, 1))
inline bool operator==(__half2 a, __half2 b) { return __hbeq2(a, b); }
inline bool operator!=(__half2 a, __half2 b) { return __hbneu2(a, b); }
inline bool operator<(__half2 a, __half2 b) { return __hblt2(a, b); }
inline bool operator<=(__half2 a, __half2 b) { return __hble2(a, b); }
inline bool operator>(__half2 a, __half2 b) { return __hbgt2(a, b); }
inline bool operator>=(__half2 a, __half2 b) { return __hbge2(a, b); }
#endif
