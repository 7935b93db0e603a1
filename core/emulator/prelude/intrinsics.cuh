// The intrinsics, but for those of rounding.cuh and packed.cuh. The fast approximations are the accurate
// functions here.

// <math.h> declares the same names for the C library's own use.
#define GANGWAY_FAST(name) GANGWAY_DEFINE(float, __##name, (float x), name(x))
GANGWAY_FAST(cosf)
GANGWAY_FAST(sinf)
GANGWAY_FAST(tanf)
GANGWAY_FAST(tanhf)
GANGWAY_FAST(expf)
GANGWAY_FAST(exp10f)
GANGWAY_FAST(logf)
GANGWAY_FAST(log2f)
GANGWAY_FAST(log10f)
GANGWAY_DEFINE(float, __powf, (float x, float y), powf(x, y))
GANGWAY_DEFINE(void, __sincosf, (float x, float* sine, float* cosine), sincosf(x, sine, cosine))

inline float __fdividef(float x, float y) { return x / y; }
inline float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }
inline float __frsqrt_rn(float x) { return rsqrtf(x); }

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

/// The place of the `offset`th set bit, counted from `base` up or down.
inline unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return base < 32 && mask >> base & 1 ? base : ~0U;
  for (const int step = offset > 0 ? 1 : -1; base < 32; base += step)
    if (mask >> base & 1 && (offset -= step) == 0) return base;
  return ~0U;
}

inline unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
inline unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
inline unsigned long long __nv_bswap64(unsigned long long x) { return __builtin_bswap64(x); }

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
inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_l(low, high, shift) : low;
}
inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_r(low, high, shift) : high;
}
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  unsigned result = 0;
  for (int i = 0; i < 4; ++i)
    result |= ((high * (1ULL << 32) | low) >> 8 * (selector >> 4 * i & 7) & 255) << 8 * i;
  return result;
}
