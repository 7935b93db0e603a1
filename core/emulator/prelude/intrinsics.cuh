// The common intrinsics. The fast approximations are the accurate functions here.

namespace gangway_kernel {

/// Keeps the compiler from fusing an operation with its neighbours.
template <class T>
inline T rounded(T value) {
  __asm__("" : "+x"(value));
  return value;
}

/// Converts a whole number as a GPU does: it saturates, and NaN gives 0 or, from or to 64 bits, the top bit.
template <class Integer, class Real>
inline Integer saturate(Real value) {
  constexpr Integer top = Integer(1ULL << (8 * sizeof(Integer) - 1));
  constexpr Integer lowest = top < 0 ? top : 0, highest = ~lowest;
  if (value != value) return sizeof(Integer) == 8 || sizeof(Real) == 8 ? top : 0;
  return value <= Real(lowest) ? lowest : value >= Real(highest) ? highest : Integer(value);
}

}  // namespace gangway_kernel

// <math.h> declares the same names for the C library's own use, so these have C linkage.
#define GANGWAY_FAST(name, Result, parameters, arguments)                   \
  extern "C" Result __##name parameters noexcept __asm__("gangway_" #name); \
  extern "C" inline Result __##name parameters noexcept { return name arguments; }
GANGWAY_FAST(cosf, float, (float x), (x))
GANGWAY_FAST(sinf, float, (float x), (x))
GANGWAY_FAST(tanf, float, (float x), (x))
GANGWAY_FAST(expf, float, (float x), (x))
GANGWAY_FAST(exp10f, float, (float x), (x))
GANGWAY_FAST(logf, float, (float x), (x))
GANGWAY_FAST(log2f, float, (float x), (x))
GANGWAY_FAST(log10f, float, (float x), (x))
GANGWAY_FAST(powf, float, (float x, float y), (x, y))
GANGWAY_FAST(sincosf, void, (float x, float* sine, float* cosine), (x, sine, cosine))

inline float __fdividef(float x, float y) { return x / y; }
inline float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }
inline float __frsqrt_rn(float x) { return rsqrtf(x); }
inline float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
inline double __fma_rn(double x, double y, double z) { return fma(x, y, z); }

#define GANGWAY_ARITHMETIC(prefix, T)                                                                   \
  inline T prefix##add_rn(T x, T y) { return gangway_kernel::rounded(x) + gangway_kernel::rounded(y); } \
  inline T prefix##sub_rn(T x, T y) { return gangway_kernel::rounded(x) - gangway_kernel::rounded(y); } \
  inline T prefix##mul_rn(T x, T y) { return gangway_kernel::rounded(x * y); }                          \
  inline T prefix##div_rn(T x, T y) { return x / y; }                                                   \
  inline T prefix##rcp_rn(T x) { return 1 / x; }                                                        \
  inline T prefix##sqrt_rn(T x) { return __builtin_sqrt(x); }
GANGWAY_ARITHMETIC(__f, float)
GANGWAY_ARITHMETIC(__d, double)

#define GANGWAY_ROUND(name, Integer, Real, how) \
  inline Integer name(Real x) { return gangway_kernel::saturate<Integer, Real>(__builtin_##how(x)); }
#define GANGWAY_CONVERT(Real, name, Integer)                  \
  GANGWAY_ROUND(__##Real##2##name##_rn, Integer, Real, rint)  \
  GANGWAY_ROUND(__##Real##2##name##_rz, Integer, Real, trunc) \
  GANGWAY_ROUND(__##Real##2##name##_ru, Integer, Real, ceil)  \
  GANGWAY_ROUND(__##Real##2##name##_rd, Integer, Real, floor) \
  inline Real __##name##2##Real##_rn(Integer x) { return x; }
GANGWAY_CONVERT(float, int, int)
GANGWAY_CONVERT(float, uint, unsigned)
GANGWAY_CONVERT(float, ll, long long)
GANGWAY_CONVERT(float, ull, unsigned long long)
GANGWAY_CONVERT(double, int, int)
GANGWAY_CONVERT(double, uint, unsigned)
GANGWAY_CONVERT(double, ll, long long)
GANGWAY_CONVERT(double, ull, unsigned long long)
inline float __double2float_rn(double x) { return x; }

inline int __float_as_int(float x) { return gangway_abi::bit_cast<int>(x); }
inline unsigned __float_as_uint(float x) { return gangway_abi::bit_cast<unsigned>(x); }
inline float __int_as_float(int x) { return gangway_abi::bit_cast<float>(x); }
inline float __uint_as_float(unsigned x) { return gangway_abi::bit_cast<float>(x); }
inline long long __double_as_longlong(double x) { return gangway_abi::bit_cast<long long>(x); }
inline double __longlong_as_double(long long x) { return gangway_abi::bit_cast<double>(x); }
inline int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
inline int __double2loint(double x) { return __double_as_longlong(x); }
inline double __hiloint2double(int high, int low) {
  return __longlong_as_double(high * (1LL << 32) | unsigned(low));
}

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }

inline unsigned long long __brevll(unsigned long long x) {
  x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
  x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
  return __builtin_bswap64((x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f));
}
inline unsigned __brev(unsigned x) { return __brevll(x) >> 32; }

inline int __mul24(int x, int y) { return (x << 8 >> 8) * (y << 8 >> 8); }
inline unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
inline int __mulhi(int x, int y) { return 1LL * x * y >> 32; }
inline unsigned __umulhi(unsigned x, unsigned y) { return 1ULL * x * y >> 32; }
inline long long __mul64hi(long long x, long long y) { return __int128_t(x) * y >> 64; }
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return __uint128_t(x) * y >> 64;
}
inline unsigned __sad(int x, int y, unsigned sum) { return sum + (x > y ? x - y : y - x); }
inline unsigned __usad(unsigned x, unsigned y, unsigned sum) { return sum + (x > y ? x - y : y - x); }
inline int __hadd(int x, int y) { return (0LL + x + y) >> 1; }
inline int __rhadd(int x, int y) { return (1LL + x + y) >> 1; }
inline unsigned __uhadd(unsigned x, unsigned y) { return (0ULL + x + y) >> 1; }
inline unsigned __urhadd(unsigned x, unsigned y) { return (1ULL + x + y) >> 1; }

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return (high * (1ULL << 32) | low) << shift % 32 >> 32;
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return (high * (1ULL << 32) | low) >> shift % 32;
}
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  unsigned result = 0;
  for (int i = 0; i < 4; ++i)
    result |= ((high * (1ULL << 32) | low) >> 8 * (selector >> 4 * i & 7) & 255) << 8 * i;
  return result;
}
