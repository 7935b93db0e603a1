#include <cuda_fp16.h>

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
