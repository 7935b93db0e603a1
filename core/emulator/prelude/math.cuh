// The math library. C functions are declared as the C library declares them and overloads are templates,
// so that a program may still include <math.h> or <cmath>.

namespace gangway_kernel {

template <class... T>
struct FloatResult {};
template <>
struct FloatResult<float> : Identity<float> {};
template <>
struct FloatResult<float, float> : Identity<float> {};
template <>
struct FloatResult<float, float, float> : Identity<float> {};

/// float, if all of the arguments are.
template <class... T>
using IfFloat = typename FloatResult<T...>::type;

constexpr double pi = 3.14159265358979323846;

/// sin(pi * (x + quarter_turns / 2)), exact at multiples of one half.
inline double sin_pi(double x, int quarter_turns) {
  if (!__builtin_isfinite(x)) return x - x;
  const double turn = __builtin_fmod(x, 2), quarters = __builtin_rint(2 * turn);
  const double angle = pi * (turn - quarters / 2);
  const int quadrant = static_cast<int>(quarters) + quarter_turns;
  const double value = quadrant & 1 ? __builtin_cos(angle) : __builtin_sin(angle);
  return quadrant & 2 ? 0 - value : value;
}

/// Solves erfc(x) = y for y in [0, 1], by Newton's method on the logarithm.
inline double inverse_erfc(double y) {
  if (y == 0) return __builtin_inf();
  double x = __builtin_sqrt(-__builtin_log(y));
  for (int step = 0; step < 8; ++step) {
    const double tail = __builtin_erfc(x);
    x += __builtin_log(tail / y) * tail * __builtin_exp(x * x) * (__builtin_sqrt(pi) / 2);
  }
  return x;
}

}  // namespace gangway_kernel

#define GANGWAY_OVERLOAD(name)                 \
  template <class... T>                        \
  gangway_kernel::IfFloat<T...> name(T... x) { \
    return name##f(x...);                      \
  }
#define GANGWAY_C(name, Result, parameters, FloatResult, float_parameters) \
  extern "C" Result name parameters noexcept;                              \
  extern "C" FloatResult name##f float_parameters noexcept;
#define GANGWAY_C1(name) GANGWAY_C(name, double, (double), float, (float)) GANGWAY_OVERLOAD(name)
#define GANGWAY_C2(name) \
  GANGWAY_C(name, double, (double, double), float, (float, float)) GANGWAY_OVERLOAD(name)
#define GANGWAY_C_WITH(name, Second)                                \
  GANGWAY_C(name, double, (double, Second), float, (float, Second)) \
  template <class T>                                                \
  gangway_kernel::IfFloat<T> name(T x, Second second) {             \
    return name##f(x, second);                                      \
  }

// clang-format off
GANGWAY_C1(acos) GANGWAY_C1(acosh) GANGWAY_C1(asin) GANGWAY_C1(asinh) GANGWAY_C1(atan) GANGWAY_C1(atanh)
GANGWAY_C1(cbrt) GANGWAY_C1(ceil) GANGWAY_C1(cos) GANGWAY_C1(cosh) GANGWAY_C1(erf) GANGWAY_C1(erfc)
GANGWAY_C1(exp) GANGWAY_C1(exp10) GANGWAY_C1(exp2) GANGWAY_C1(expm1) GANGWAY_C1(fabs) GANGWAY_C1(floor)
GANGWAY_C1(j0) GANGWAY_C1(j1) GANGWAY_C1(lgamma) GANGWAY_C1(log) GANGWAY_C1(log10) GANGWAY_C1(log1p)
GANGWAY_C1(log2) GANGWAY_C1(logb) GANGWAY_C1(nearbyint) GANGWAY_C1(rint) GANGWAY_C1(round) GANGWAY_C1(sin)
GANGWAY_C1(sinh) GANGWAY_C1(sqrt) GANGWAY_C1(tan) GANGWAY_C1(tanh) GANGWAY_C1(tgamma) GANGWAY_C1(trunc)
GANGWAY_C1(y0) GANGWAY_C1(y1)
GANGWAY_C2(atan2) GANGWAY_C2(copysign) GANGWAY_C2(fdim) GANGWAY_C2(fmax) GANGWAY_C2(fmin) GANGWAY_C2(fmod)
GANGWAY_C2(hypot) GANGWAY_C2(nextafter) GANGWAY_C2(pow) GANGWAY_C2(remainder)
GANGWAY_C_WITH(frexp, int*) GANGWAY_C_WITH(ldexp, int) GANGWAY_C_WITH(scalbn, int)
GANGWAY_C(fma, double, (double, double, double), float, (float, float, float)) GANGWAY_OVERLOAD(fma)
GANGWAY_C(ilogb, int, (double), int, (float))
GANGWAY_C(lrint, long, (double), long, (float))
GANGWAY_C(lround, long, (double), long, (float))
GANGWAY_C(llrint, long long, (double), long long, (float))
GANGWAY_C(llround, long long, (double), long long, (float))
GANGWAY_C(modf, double, (double, double*), float, (float, float*))
GANGWAY_C(nan, double, (const char*), float, (const char*))
GANGWAY_C(remquo, double, (double, double, int*), float, (float, float, int*))
GANGWAY_C(sincos, void, (double, double*, double*), void, (float, float*, float*))
    // clang-format on

    template <class T>
    gangway_kernel::IfFloat<T> pow(T x, int exponent) {
  return powf(x, exponent);
}
template <class T>
gangway_kernel::IfFloat<T> modf(T x, float* whole) {
  return modff(x, whole);
}
inline void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }

// CUDA's additions. Newer C libraries declare some of them too, hence the C linkage under another symbol.
#define GANGWAY_EXTRA(name, result)                                       \
  extern "C" double name(double) noexcept __asm__("gangway_" #name);      \
  extern "C" float name##f(float) noexcept __asm__("gangway_" #name "f"); \
  extern "C" inline double name(double x) noexcept { return result; }     \
  extern "C" inline float name##f(float x) noexcept { return name(x); }   \
  GANGWAY_OVERLOAD(name)
GANGWAY_EXTRA(rsqrt, 1 / sqrt(x))
GANGWAY_EXTRA(rcbrt, 1 / cbrt(x))
GANGWAY_EXTRA(sinpi, gangway_kernel::sin_pi(x, 0))
GANGWAY_EXTRA(cospi, gangway_kernel::sin_pi(x, 1))
GANGWAY_EXTRA(normcdf, erfc(-x / sqrt(2.0)) / 2)
GANGWAY_EXTRA(erfcinv, x > 1 ? -gangway_kernel::inverse_erfc(2 - x) : gangway_kernel::inverse_erfc(x))
GANGWAY_EXTRA(erfinv, fabs(x) < 1e-4
                          ? sqrt(gangway_kernel::pi) / 2 * x * (1 + gangway_kernel::pi / 12 * x * x)
                          : copysign(erfcinv(1 - fabs(x)), x))
GANGWAY_EXTRA(normcdfinv, -sqrt(2.0) * erfcinv(2 * x))

inline void sincospi(double x, double* sine, double* cosine) { *sine = sinpi(x), *cosine = cospi(x); }
inline void sincospif(float x, float* sine, float* cosine) { *sine = sinpif(x), *cosine = cospif(x); }
inline double rhypot(double x, double y) { return 1 / hypot(x, y); }
inline float rhypotf(float x, float y) { return rhypot(x, y); }
inline double norm3d(double x, double y, double z) { return hypot(hypot(x, y), z); }
inline float norm3df(float x, float y, float z) { return norm3d(x, y, z); }
inline double rnorm3d(double x, double y, double z) { return 1 / norm3d(x, y, z); }
inline float rnorm3df(float x, float y, float z) { return rnorm3d(x, y, z); }
inline double norm4d(double x, double y, double z, double w) { return hypot(hypot(x, y), hypot(z, w)); }
inline float norm4df(float x, float y, float z, float w) { return norm4d(x, y, z, w); }
inline float fdividef(float x, float y) { return x / y; }

#define GANGWAY_CLASSIFY(name)         \
  template <class T>                   \
  bool name(T x) {                     \
    return __builtin_##name(x + 0.0F); \
  }
GANGWAY_CLASSIFY(isfinite)
GANGWAY_CLASSIFY(isinf)
GANGWAY_CLASSIFY(isnan)
GANGWAY_CLASSIFY(signbit)

extern "C" {
int abs(int) noexcept;
long labs(long) noexcept;
long long llabs(long long) noexcept;
}
template <class T, class = decltype(static_cast<T>(0.5) < 0)>
auto abs(T x) -> decltype(+x) {
  return x <= 0 ? 0 - x : x;
}

#define GANGWAY_MIN_MAX(Result, A, B)                                                   \
  inline Result min(A a, B b) { return (Result)b < (Result)a ? (Result)b : (Result)a; } \
  inline Result max(A a, B b) { return (Result)b > (Result)a ? (Result)b : (Result)a; }
#define GANGWAY_INTEGER_MIN_MAX(T)                    \
  GANGWAY_MIN_MAX(T, T, T)                            \
  GANGWAY_MIN_MAX(unsigned T, unsigned T, unsigned T) \
  GANGWAY_MIN_MAX(unsigned T, unsigned T, T)          \
  GANGWAY_MIN_MAX(unsigned T, T, unsigned T)
GANGWAY_INTEGER_MIN_MAX(int)
GANGWAY_INTEGER_MIN_MAX(long)
GANGWAY_INTEGER_MIN_MAX(long long)

#define GANGWAY_FLOAT_MIN_MAX(Result, A, B)                       \
  inline Result min(A a, B b) { return b < a || a != a ? b : a; } \
  inline Result max(A a, B b) { return b > a || a != a ? b : a; }
GANGWAY_FLOAT_MIN_MAX(float, float, float)
GANGWAY_FLOAT_MIN_MAX(double, double, double)
GANGWAY_FLOAT_MIN_MAX(double, float, double)
GANGWAY_FLOAT_MIN_MAX(double, double, float)

inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline long long llmin(long long a, long long b) { return min(a, b); }
inline long long llmax(long long a, long long b) { return max(a, b); }
inline unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
inline unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }
