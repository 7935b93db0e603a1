// <cuComplex.h>.
#pragma once
#pragma GCC system_header

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define GANGWAY_COMPLEX(Complex, Real, f)                                                                   \
  inline Complex make_##Complex(Real real, Real imaginary) { return {real, imaginary}; }                    \
  inline Real cuCreal##f(Complex a) { return a.x; }                                                         \
  inline Real cuCimag##f(Complex a) { return a.y; }                                                         \
  inline Real cuCabs##f(Complex a) { return hypot(a.x, a.y); }                                              \
  inline Complex cuConj##f(Complex a) { return {a.x, -a.y}; }                                               \
  inline Complex cuCadd##f(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; }                         \
  inline Complex cuCsub##f(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; }                         \
  inline Complex cuCmul##f(Complex a, Complex b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
  inline Complex cuCfma##f(Complex a, Complex b, Complex c) { return cuCadd##f(cuCmul##f(a, b), c); }       \
  inline Complex cuCdiv##f(Complex a, Complex b) {                                                          \
    const Real length = cuCabs##f(b);                                                                       \
    return cuCmul##f({a.x / length, a.y / length}, {b.x / length, -b.y / length});                          \
  }
GANGWAY_COMPLEX(cuFloatComplex, float, f)
GANGWAY_COMPLEX(cuDoubleComplex, double, )

inline cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return {a.x, a.y}; }
inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) { return {float(a.x), float(a.y)}; }
