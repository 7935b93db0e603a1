// Directed rounding, packed integers, the rarer mathematics, and the toolkit's small headers.
#include <cuComplex.h>
#include <math_constants.h>

#include <cuda/std/limits>

#include "row.cuh"

// Processors differ in the bits of a NaN.
__device__ long long bits(float x) { return isnan(x) ? -1LL : __float_as_uint(x); }
__device__ long long bits(double x) { return isnan(x) ? -1 : __double_as_longlong(x); }

#define EACH_WAY(name, ...)                                                                         \
  row.add(bits(name##_rn(__VA_ARGS__)), bits(name##_rz(__VA_ARGS__)), bits(name##_ru(__VA_ARGS__)), \
          bits(name##_rd(__VA_ARGS__)))

// The first threads overflow, underflow, cancel and divide by zero.
template <class T>
__device__ T operand(unsigned which) {
  using Limits = cuda::std::numeric_limits<T>;
  const T special[][2] = {{Limits::max(), Limits::max()},
                          {Limits::denorm_min(), T(-0.3)},
                          {1, -1},
                          {-Limits::max(), Limits::min()},
                          {3, 0}};
  const unsigned rank = thread_rank();
  return rank < 5 ? special[rank][which % 2] : T((int)scramble(3 * rank + which)) / (1000 + rank);
}

extern "C" __global__ void directed(long long* output) {
  Row<long long> row(output);
  const float a = operand<float>(0), b = operand<float>(1), c = operand<float>(2);
  const double x = operand<double>(0), y = operand<double>(1), z = operand<double>(2);
  const unsigned word = scramble(thread_rank());
  const unsigned long long wide = 0x9e3779b97f4a7c15 * word;
  EACH_WAY(__fadd, a, b), EACH_WAY(__fsub, a, b), EACH_WAY(__fmul, a, b), EACH_WAY(__fdiv, a, b);
  EACH_WAY(__frcp, a), EACH_WAY(__fsqrt, a), EACH_WAY(__fmaf, a, b, c), EACH_WAY(__fmaf_ieee, a, b, c);
  EACH_WAY(__dadd, x, y), EACH_WAY(__dsub, x, y), EACH_WAY(__dmul, x, y), EACH_WAY(__ddiv, x, y);
  EACH_WAY(__drcp, x), EACH_WAY(__dsqrt, x), EACH_WAY(__fma, x, y, z), EACH_WAY(__double2float, x);
  EACH_WAY(__int2float, word), EACH_WAY(__uint2float, word), EACH_WAY(__ll2float, wide);
  EACH_WAY(__ull2float, wide), EACH_WAY(__ll2double, wide), EACH_WAY(__ull2double, wide);
  // Constants are not folded to nearest, and later arithmetic is to nearest again.
  EACH_WAY(__fdiv, 1, 3);
  row.add(bits(a / b));
}

#define ONE(name) row.add(__v##name##2(a), __v##name##4(a))
#define TWO(name) row.add(__v##name##2(a, b), __v##name##4(a, b))
#define SIGNS(name) TWO(name##s), TWO(name##u)

extern "C" __global__ void packed(int* output) {
  const unsigned rank = thread_rank();
  const unsigned a = rank ? scramble(rank) : 0x80007f80, b = a ^ scramble(rank + 50) >> rank * 4 % 32;
  Row<int> row(output);
  ONE(abs), ONE(absss), ONE(neg), ONE(negss);
  TWO(add), TWO(sub), TWO(addss), TWO(addus), TWO(subss), TWO(subus), TWO(haddu);
  TWO(cmpeq), TWO(cmpne), TWO(seteq), TWO(setne);
  SIGNS(avg), SIGNS(absdiff), SIGNS(sad), SIGNS(min), SIGNS(max);
  SIGNS(cmplt), SIGNS(cmple), SIGNS(cmpgt), SIGNS(cmpge), SIGNS(setlt), SIGNS(setle), SIGNS(setgt),
      SIGNS(setge);
  row.add(__dp4a(a, b, 5u), __dp4a((int)a, (int)b, 5), __dp2a_lo(a, b, 5u), __dp2a_hi((int)a, (int)b, 5));
  row.add(__dp4a(make_char4(a, 2, -3, 4), make_char4(b, 6, 7, -8), 9),
          __dp2a_hi(make_ushort2(a, 2), make_uchar4(1, 2, b, 4), 9u));
  row.add(__funnelshift_lc(a, b, 7 * rank), __funnelshift_rc(a, b, 7 * rank), __nv_bswap32(a));
  row.add(__fns(a, b % 32, rank), __fns(a, b % 32, -(int)rank));
}

#define THREE(op, type) row.add(__vi##op##3_##type(a, b, c), __viadd##op##_##type(a, b, c))
#define STEPS(op)                                                                                        \
  THREE(op, s32), THREE(op, u32), THREE(op, s16x2), THREE(op, u16x2), THREE(op, s32_relu),               \
      THREE(op, s16x2_relu);                                                                             \
  row.add(__vi##op##_s32_relu(a, b), __vi##op##_s16x2_relu(a, b));                                       \
  row.add(__vib##op##_s32(a, b, first), __vib##op##_u32(a, b, first + 1),                                \
          __vib##op##_s16x2(a, b, first + 2, first + 3), __vib##op##_u16x2(a, b, first + 4, first + 5)); \
  for (const bool each : first) row.add(each)

extern "C" __global__ void dynamic_steps(int* output) {
  const unsigned rank = thread_rank(), a = scramble(rank), b = rank ? scramble(rank + 50) : a,
                 c = scramble(a);
  bool first[6];
  Row<int> row(output);
  STEPS(max);
  STEPS(min);
}

// x lies in (0, 1) and y in (-8, 8).
template <class T>
__device__ void mathematics(T* output) {
  const T x = (thread_rank() + T(0.5)) / 16, y = T((int)scramble(thread_rank()) >> 12) / 65536;
  Row<T> row(output);
  row.add(erfcx(y), erfcx(30 * x), 1000 * erfcx(1000 * x), cyl_bessel_i0(y), cyl_bessel_i1(y),
          cyl_bessel_i0(64 * x));
  row.add(j0(y), j1(y), jn(3, y), y0(4 * x), y1(4 * x), yn(2, 4 * x), scalbln(y, 3L));
  int quotient;
  T sine, cosine;
  row.add(remquo(y, x, &quotient));
  sincospi(y, &sine, &cosine);
  row.add(quotient % 8, sine, cosine, sizeof(erfcx(x)), sizeof(jn(2, x)), sizeof(exp10(x)));

  const double point[] = {x, y, 2, 3, 4};
  const float narrow[] = {float(x), float(y), 2};
  if (sizeof(T) == sizeof(double)) {
    const cuDoubleComplex a = make_cuDoubleComplex(x, y), b = make_cuDoubleComplex(2, -x);
    const cuDoubleComplex c = cuCfma(cuCdiv(a, b), cuConj(a), cuCsub(cuCmul(a, b), cuCadd(a, b)));
    row.add(norm(5, point), rnorm(5, point), rnorm4d(x, y, 2, 3), fdivide(x, y), cuCreal(c), cuCimag(c),
            cuCabs(c));
  } else {
    const cuComplex c = cuCdivf(make_cuComplex(x, y), cuComplexDoubleToFloat(make_cuDoubleComplex(2, -x)));
    row.add(normf(3, narrow), rnormf(3, narrow), rnorm4df(x, y, 2, 3),
            __finitef(x) + 2 * __isnanf(logf(y)) + 4 * !__signbitf(y), cuCrealf(c), cuCimagf(c), cuCabsf(c));
  }
}

extern "C" __global__ void rare_double_math(double* output) { mathematics(output); }
extern "C" __global__ void rare_float_math(float* output) { mathematics(output); }

#define BOTH(name) row.add(bits(CUDART_##name), bits(CUDART_##name##_F))
#define SPLIT(name) row.add(bits(CUDART_##name##_HI), bits(CUDART_##name##_LO))

extern "C" __global__ void constants(long long* output) {
  Row<long long> row(output);
  BOTH(INF), BOTH(NAN), BOTH(MIN_DENORM), BOTH(NEG_ZERO), BOTH(ZERO), BOTH(ONE), BOTH(THIRD), BOTH(SQRT_HALF);
  BOTH(SQRT_TWO), BOTH(PIO4), BOTH(PIO2), BOTH(3PIO4), BOTH(PI), BOTH(2_OVER_PI), BOTH(L2E), BOTH(L2T);
  BOTH(LG2), BOTH(LGE), BOTH(LN2), BOTH(LNT), BOTH(LNPI), BOTH(TWO_TO_23);
  SPLIT(SQRT_HALF), SPLIT(PIO4), SPLIT(PIO2), SPLIT(PI), SPLIT(SQRT_2PI), SPLIT(SQRT_PIO2), SPLIT(L2E);
  SPLIT(LG2), SPLIT(LGE), SPLIT(LN2), SPLIT(LNT);
  row.add(bits(CUDART_MAX_NORMAL_F), bits(CUDART_NORM_HUGE_F), bits(CUDART_SQRT_2OPI),
          bits(CUDART_SQRT_2_OVER_PI_F));
  row.add(sizeof(cudaPitchedPtr), sizeof(cudaExtent), sizeof(cudaPos), sizeof(cudaChannelFormatDesc),
          sizeof(cudaStream_t), sizeof(cudaArray_t), sizeof(cudaError_t));
  row.add(cudaErrorUnknown, cudaRoundMinInf, cudaChannelFormatKindFloat, cudaAddressModeMirror,
          cudaMemcpyDefault);
}

extern "C" __global__ void fill_pitched(cudaPitchedPtr memory, cudaExtent extent) {
  if (threadIdx.x >= extent.width || threadIdx.y >= extent.height) return;
  int* row = (int*)((char*)memory.ptr + threadIdx.y * memory.pitch);
  __stcs(row + threadIdx.x, __ldcv(row + threadIdx.x) + 10 * memory.xsize + memory.ysize);
}
