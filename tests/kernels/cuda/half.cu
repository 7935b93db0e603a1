#include <cuda_fp16.h>

#include "row.cuh"

// Each thread converts one float, in 16 ways.
extern "C" __global__ void convert(const float* input, int* output) {
  const float value = input[threadIdx.x];
  const __half nearest = __float2half(value), third = __float2half(1 / 3.0f);
  const __half2 pair = __floats2half2_rn(value, 2);
  const __half halves[] = {nearest,
                           __float2half_rz(value),
                           __float2half_ru(value),
                           __float2half_rd(value),
                           __double2half(value),
                           __int2half_rn(__float2int_rz(value)),
                           __low2half(pair),
                           __high2half(pair),
                           nearest * third,
                           nearest + third,
                           __hsub(third, nearest),
                           -nearest};
  output += 16 * threadIdx.x;
  for (const __half each : halves) *output++ = __half_as_ushort(each);
  *output++ = isnan(value) ? isnan(__half2float(nearest)) : __float_as_int(__half22float2(pair).x);
  *output++ = __half2int_rn(nearest);
  *output++ = __half2ushort_rz(nearest);
  *output++ = nearest < third;
}

__device__ __half any_half(unsigned seed, unsigned special) {
  const unsigned short specials[] = {0, 0x8000, 0x7c00, 0xfc00, 0x7e00, 0x7bff, 1, 0x3c00};
  return __ushort_as_half(special < 8 ? specials[special] : (scramble(seed) >> 8 & 0x9fff) + 0x2800);
}

// Every two special values meet in the first 32 threads.
__device__ __half2 any_pair(unsigned which) {
  const unsigned first = 2 * threadIdx.x;
  const auto half_at = [&](unsigned i) {
    return any_half(3 * i + which, i >= 64 ? 8 : which == 0 ? i % 8 : which == 1 ? i / 8 : i % 11);
  };
  return __half2(half_at(first), half_at(first + 1));
}

struct Halves : Row<unsigned> {
  using Row::Row;
  template <class... T>
  __device__ void pairs(T... values) {
    add(__half2_raw(values).x | __half2_raw(values).y << 16 ...);
  }
};

#define UNARY(pair, single) row.pairs(make_half2(pair(a).x, single(a.y)))
#define BINARY(pair, single) row.pairs(make_half2(pair(a, b).x, single(a.y, b.y)))
#define TERNARY(pair, single) row.pairs(make_half2(single(a.x, b.x, c.x), pair(a, b, c).y))
#define ARITHMETIC(name) BINARY(name##2, name), BINARY(name##2_rn, name##_rn), BINARY(name##2_sat, name##_sat)
#define TEST(name)                                                                                  \
  row.add(__h##name##2_mask(a, b) ^ __half2_raw(__h##name##2(a, b)).y ^ __hb##name##2(a, b) << 16 ^ \
          __h##name(a.x, b.x) << 17)
#define COMPARISON(name) TEST(name), TEST(name##u)

extern "C" __global__ void half_arithmetic(unsigned* output) {
  const __half2 a = any_pair(0), b = any_pair(1), c = any_pair(2);
  Halves row(output);
  ARITHMETIC(__hadd), ARITHMETIC(__hsub), ARITHMETIC(__hmul), BINARY(__h2div, __hdiv);
  TERNARY(__hfma2, __hfma), TERNARY(__hfma2_sat, __hfma_sat), TERNARY(__hfma2_relu, __hfma_relu);
  BINARY(__hmax2, __hmax), BINARY(__hmin2, __hmin), BINARY(__hmax2_nan, __hmax_nan),
      BINARY(__hmin2_nan, __hmin_nan);
  UNARY(__habs2, __habs), UNARY(__hneg2, __hneg), UNARY(h2ceil, hceil), UNARY(h2floor, hfloor);
  UNARY(h2rint, hrint), UNARY(h2trunc, htrunc);
  COMPARISON(eq), COMPARISON(ne), COMPARISON(lt), COMPARISON(le), COMPARISON(gt), COMPARISON(ge);
  row.pairs(__hcmadd(a, b, c), __hisnan2(a), __lowhigh2highlow(__lows2half2(a, b)), __highs2half2(a, b));

  __half2 changed = a;
  changed /= b;
  changed++;
  row.pairs(--changed, a * b, -a);
  row.add((a == b) | (a != b) << 1 | (a < b) << 2 | (a >= b) << 3 | (a.x <= b.x) << 4 | (a.x != b.x) << 5 |
          __hisnan(a.x) << 6 | (a.x ? 128 : 0) | __hisinf(a.y) << 8);
  row.add((int)a.x, (unsigned)a.y, (short)b.x, __half2char_rz(a.x), __half2uchar_rz(a.y),
          __half2ll_rd(a.x) >> 32, __half2ull_ru(a.y));
  row.pairs(make_half2(__ll2half_rz(threadIdx.x * -4099LL), __ull2half_ru(threadIdx.x * 4099ULL)));

  __shared__ __half2 sum;
  __shared__ __half largest;
  if (threadIdx.x == 0) sum = __float2half2_rn(0), *(volatile __half*)& largest = __float2half(1);
  __syncthreads();
  atomicAdd(&sum, __floats2half2_rn(1, 0.5f));
  atomicAdd(&largest, __int2half_rn(threadIdx.x));
  __syncthreads();
  row.pairs(sum, __half2half2(largest), __shfl_xor_sync(~0u, a, 1));
}

#define MATH(name) row.add(__low2float(h2##name(a)), __half2float(h##name(a.y)))

extern "C" __global__ void half_math(float* output) {
  const __half2 a = __floats2half2_rn((threadIdx.x + 0.5f) / 4, (threadIdx.x + 0.3f) / 16);
  Row<float> row(output);
  MATH(sqrt), MATH(rsqrt), MATH(rcp), MATH(log), MATH(log2), MATH(log10), MATH(exp), MATH(exp2), MATH(exp10);
  MATH(sin), MATH(cos), MATH(tanh), MATH(tanh_approx);
}
