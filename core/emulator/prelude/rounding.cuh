// Arithmetic and conversions that name their rounding: to nearest, toward zero, up or down.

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

// The processor's control register, and its bits for each direction.
#ifdef __aarch64__
enum Direction : u64 { ru = 1 << 22, rd = 2 << 22, rz = 3 << 22 };
#define GANGWAY_GET_CONTROL(value) __asm__ volatile("mrs %0, fpcr" : "=r"(value))
#define GANGWAY_SET_CONTROL(value) __asm__ volatile("msr fpcr, %0" : : "r"(value))
#else
enum Direction : u32 { rd = 1 << 13, ru = 2 << 13, rz = 3 << 13 };
#define GANGWAY_GET_CONTROL(value) __asm__ volatile("stmxcsr %0" : "=m"(value))
#define GANGWAY_SET_CONTROL(value) __asm__ volatile("ldmxcsr %0" : : "m"(value))
#endif

/// Hides a value from the compiler, so that what makes or uses it stays on its side of a change of rounding.
template <class T>
inline T pinned(T value) {
  __asm__ volatile("" : "+m"(value));
  return value;
}

template <class Result, class... T>
Result directed(Direction direction, Result (*operation)(T...), T... operands) {
  __underlying_type(Direction) usual;
  GANGWAY_GET_CONTROL(usual);
  const auto changed = usual | direction;
  GANGWAY_SET_CONTROL(changed);
  const Result result = pinned(operation(pinned(operands)...));
  GANGWAY_SET_CONTROL(usual);
  return result;
}

}  // namespace gangway_kernel

// Templates, which cost little to compile until they are used.
#define GANGWAY_DIRECTED(Result, name, direction, parameters, ...)                             \
  template <class Later = Result>                                                              \
  Result name##_##direction parameters {                                                       \
    return gangway_kernel::directed<Later>(gangway_kernel::direction, name##_rn, __VA_ARGS__); \
  }
#define GANGWAY_ROUNDINGS(Result, name, parameters, result, ...) \
  inline Result name##_rn parameters { return result; }          \
  GANGWAY_DIRECTED(Result, name, rz, parameters, __VA_ARGS__)    \
  GANGWAY_DIRECTED(Result, name, ru, parameters, __VA_ARGS__)    \
  GANGWAY_DIRECTED(Result, name, rd, parameters, __VA_ARGS__)

#define GANGWAY_ARITHMETIC(prefix, T)                                                                       \
  GANGWAY_ROUNDINGS(T, prefix##add, (T x, T y), gangway_kernel::rounded(x) + gangway_kernel::rounded(y), x, \
                    y)                                                                                      \
  GANGWAY_ROUNDINGS(T, prefix##sub, (T x, T y), gangway_kernel::rounded(x) - gangway_kernel::rounded(y), x, \
                    y)                                                                                      \
  GANGWAY_ROUNDINGS(T, prefix##mul, (T x, T y), gangway_kernel::rounded(x* y), x, y)                        \
  GANGWAY_ROUNDINGS(T, prefix##div, (T x, T y), x / y, x, y)                                                \
  GANGWAY_ROUNDINGS(T, prefix##rcp, (T x), 1 / x, x)                                                        \
  GANGWAY_ROUNDINGS(T, prefix##sqrt, (T x), sqrt(x), x)
GANGWAY_ARITHMETIC(__f, float)
GANGWAY_ARITHMETIC(__d, double)
GANGWAY_ROUNDINGS(float, __fmaf, (float x, float y, float z), fmaf(x, y, z), x, y, z)
GANGWAY_ROUNDINGS(float, __fmaf_ieee, (float x, float y, float z), fmaf(x, y, z), x, y, z)
GANGWAY_ROUNDINGS(double, __fma, (double x, double y, double z), fma(x, y, z), x, y, z)
GANGWAY_ROUNDINGS(float, __double2float, (double x), x, x)

#define GANGWAY_ROUND(name, Integer, Real, how) \
  inline Integer name(Real x) { return gangway_kernel::saturate<Integer, Real>(__builtin_##how(x)); }
#define GANGWAY_CONVERT(Real, name, Integer)                  \
  GANGWAY_ROUND(__##Real##2##name##_rn, Integer, Real, rint)  \
  GANGWAY_ROUND(__##Real##2##name##_rz, Integer, Real, trunc) \
  GANGWAY_ROUND(__##Real##2##name##_ru, Integer, Real, ceil)  \
  GANGWAY_ROUND(__##Real##2##name##_rd, Integer, Real, floor) \
  GANGWAY_ROUNDINGS(Real, __##name##2##Real, (Integer x), x, x)
GANGWAY_CONVERT(float, int, int)
GANGWAY_CONVERT(float, uint, unsigned)
GANGWAY_CONVERT(float, ll, long long)
GANGWAY_CONVERT(float, ull, unsigned long long)
GANGWAY_CONVERT(double, int, int)
GANGWAY_CONVERT(double, uint, unsigned)
GANGWAY_CONVERT(double, ll, long long)
GANGWAY_CONVERT(double, ull, unsigned long long)
