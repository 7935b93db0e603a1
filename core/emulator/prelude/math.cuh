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

/// exp(x * x) * erfc(x). Where the factors leave a double's range, a continued fraction takes over.
inline double scaled_erfc(double x) {
  if (x < -27) return __builtin_inf();
  if (x < 10) return __builtin_exp(x * x) * __builtin_erfc(x) * (1 + __builtin_fma(x, x, -(x * x)));
  double fraction = x;
  for (int k = 16; k > 0; --k) fraction = x + k / 2.0 / fraction;
  return 1 / __builtin_sqrt(pi) / fraction;
}

/// The modified Bessel function of order 0 or 1, by its power series, whose terms all have one sign.
inline double bessel_i(int order, double x) {
  double term = order ? x / 2 : 1, sum = term;
  for (double k = 1; term / sum > 0x1p-56; ++k) sum += term *= x / 2 / k * (x / 2) / (k + order);
  return sum;
}

template <class T>
double length(int count, const T* coordinates) {
  double result = 0;
  for (int i = 0; i < count; ++i) result = __builtin_hypot(result, coordinates[i]);
  return result;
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
GANGWAY_C1(exp) GANGWAY_C1(exp2) GANGWAY_C1(expm1) GANGWAY_C1(fabs) GANGWAY_C1(floor)
GANGWAY_C1(lgamma) GANGWAY_C1(log) GANGWAY_C1(log10) GANGWAY_C1(log1p)
GANGWAY_C1(log2) GANGWAY_C1(logb) GANGWAY_C1(nearbyint) GANGWAY_C1(rint) GANGWAY_C1(round) GANGWAY_C1(sin)
GANGWAY_C1(sinh) GANGWAY_C1(sqrt) GANGWAY_C1(tan) GANGWAY_C1(tanh) GANGWAY_C1(tgamma) GANGWAY_C1(trunc)
GANGWAY_C2(atan2) GANGWAY_C2(copysign) GANGWAY_C2(fdim) GANGWAY_C2(fmax) GANGWAY_C2(fmin) GANGWAY_C2(fmod)
GANGWAY_C2(hypot) GANGWAY_C2(nextafter) GANGWAY_C2(pow) GANGWAY_C2(remainder)
GANGWAY_C_WITH(frexp, int*) GANGWAY_C_WITH(ldexp, int) GANGWAY_C_WITH(scalbn, int) GANGWAY_C_WITH(scalbln, long)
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
template <class T>
gangway_kernel::IfFloat<T> remquo(T x, T y, int* quotient) {
  return remquof(x, y, quotient);
}
inline void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }

// CUDA's additions. Some C libraries declare some of them too, hence the C linkage under another symbol.
#define GANGWAY_DEFINE(Result, name, parameters, result)                \
  extern "C" Result name parameters noexcept __asm__("gangway_" #name); \
  extern "C" inline Result name parameters noexcept { return result; }
#define GANGWAY_FLOAT_FORM(name) GANGWAY_DEFINE(float, name##f, (float x), name(x)) GANGWAY_OVERLOAD(name)
#define GANGWAY_EXTRA(name, result) GANGWAY_DEFINE(double, name, (double x), result) GANGWAY_FLOAT_FORM(name)
GANGWAY_EXTRA(exp10, pow(10.0, x))
GANGWAY_EXTRA(erfcx, gangway_kernel::scaled_erfc(x))
GANGWAY_EXTRA(cyl_bessel_i0, gangway_kernel::bessel_i(0, x))
GANGWAY_EXTRA(cyl_bessel_i1, gangway_kernel::bessel_i(1, x))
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

// Windows has these for double only.
#define GANGWAY_BESSEL(kind)                                       \
  extern "C" double kind##0(double) noexcept;                      \
  extern "C" double kind##1(double) noexcept;                      \
  extern "C" double kind##n(int, double) noexcept;                 \
  GANGWAY_FLOAT_FORM(kind##0)                                      \
  GANGWAY_FLOAT_FORM(kind##1)                                      \
  GANGWAY_DEFINE(float, kind##nf, (int n, float x), kind##n(n, x)) \
  template <class T>                                               \
  gangway_kernel::IfFloat<T> kind##n(int n, T x) {                 \
    return kind##nf(n, x);                                         \
  }
GANGWAY_BESSEL(j)
GANGWAY_BESSEL(y)

inline void sincospi(float x, float* sine, float* cosine) { *sine = sinpif(x), *cosine = cospif(x); }
inline void sincospi(double x, double* sine, double* cosine) { *sine = sinpi(x), *cosine = cospi(x); }
inline void sincospif(float x, float* sine, float* cosine) { sincospi(x, sine, cosine); }
inline double rhypot(double x, double y) { return 1 / hypot(x, y); }
inline float rhypotf(float x, float y) { return rhypot(x, y); }
inline double norm3d(double x, double y, double z) { return hypot(hypot(x, y), z); }
inline float norm3df(float x, float y, float z) { return norm3d(x, y, z); }
inline double rnorm3d(double x, double y, double z) { return 1 / norm3d(x, y, z); }
inline float rnorm3df(float x, float y, float z) { return rnorm3d(x, y, z); }
inline double norm4d(double x, double y, double z, double w) { return hypot(hypot(x, y), hypot(z, w)); }
inline float norm4df(float x, float y, float z, float w) { return norm4d(x, y, z, w); }
inline double rnorm4d(double x, double y, double z, double w) { return 1 / norm4d(x, y, z, w); }
inline float rnorm4df(float x, float y, float z, float w) { return rnorm4d(x, y, z, w); }
inline double norm(int count, const double* x) { return gangway_kernel::length(count, x); }
inline float normf(int count, const float* x) { return gangway_kernel::length(count, x); }
inline double rnorm(int count, const double* x) { return 1 / gangway_kernel::length(count, x); }
inline float rnormf(int count, const float* x) { return 1 / gangway_kernel::length(count, x); }
inline double fdivide(double x, double y) { return x / y; }
inline float fdividef(float x, float y) { return x / y; }

#define GANGWAY_TEST(Result, name, test)    \
  template <class T>                        \
  Result name(T x) {                        \
    return __builtin_##test(x * 1.0F) != 0; \
  }
#define GANGWAY_CLASSIFY(test, inner) \
  GANGWAY_TEST(bool, test, test) GANGWAY_TEST(int, inner, test) GANGWAY_TEST(int, inner##f, test)
GANGWAY_CLASSIFY(isfinite, __finite)
GANGWAY_CLASSIFY(isinf, __isinf)
GANGWAY_CLASSIFY(isnan, __isnan)
GANGWAY_CLASSIFY(signbit, __signbit)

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
