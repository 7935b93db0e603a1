// Each thread of these kernels writes a row of results, which must be the GPU's.
#include "row.cuh"

extern "C" __global__ void indices(int* output) {
  const auto digits = [](dim3 v) { return v.x + 10 * v.y + 100 * v.z; };
  Row<int> row(output);
  row.add(digits(threadIdx), digits(blockDim));
  __syncthreads();
  row.add(digits(threadIdx), digits(blockIdx), digits(gridDim));
}

template <class... T>
__device__ void add_layouts(Row<int>& row) {
  row.add((100 * sizeof(T) + alignof(T))...);
}

// The recording is from Linux. On Windows a long has 4 bytes, so its vectors give way to those of 8.
template <class Long, class LongLong, int long_size = sizeof(long)>
struct Wide : Long {};
template <class Long, class LongLong>
struct Wide<Long, LongLong, 4> : LongLong {};

extern "C" __global__ void layouts(int* output) {
  Row<int> row(output);
  add_layouts<char1, char2, char3, char4, uchar4, short1, short2, short3, short4, ushort4, int1, int2, int3,
              int4, uint4, Wide<long2, longlong2>, Wide<ulong3, ulonglong3>, longlong1, longlong2, ulonglong3,
              float1, float2, float3, float4, double1, double2, double3, dim3, size_t, cudaTextureObject_t>(
      row);
}

extern "C" __global__ void barriers(int* output) {
  static __shared__ int ring[96];
  const int rank = thread_rank();
  Row<int> row(output);
  ring[rank] = scramble(rank + blockIdx.x);
  row.add(__syncthreads_count(rank % 3 == 0), __syncthreads_and(rank < 96), __syncthreads_and(rank != 40),
          __syncthreads_or(rank == 70), __syncthreads_or(0));
  if (rank >= 50) return;
  const int neighbour = ring[(rank + 7) % 50];
  __syncthreads();
  ring[rank] = neighbour;
  __syncthreads();
  row.add(ring[49 - rank]);
}

// The second warp has 16 threads.
extern "C" __global__ void warps(int* output) {
  __shared__ int mail[48];
  const int rank = thread_rank(), lane = rank % 32, value = scramble(rank);
  const unsigned all = rank < 32 ? 0xffffffff : 0xffff;
  Row<int> row(output);
  row.add(__shfl_sync(all, value, 5));
  row.add(__shfl_sync(all, value, lane + 3, 8));
  row.add(__shfl_sync(all, value, -1, 16));
  row.add(__shfl_up_sync(all, value, 3));
  row.add(__shfl_up_sync(all, value, 2, 4));
  row.add(__shfl_down_sync(all, value, 5, 16));
  row.add(__shfl_xor_sync(all, value, 9));
  row.add(__shfl_xor_sync(all, value, 12, 8));
  row.add(__double2hiint(__shfl_xor_sync(all, value * 0.25, 1)));
  row.add(__float_as_int(__shfl_xor_sync(all, lane * 0.5f, 2)));
  row.add(__ballot_sync(all, value & 4));
  row.add(__any_sync(all, rank == 40));
  row.add(__all_sync(all, rank != 3));
  row.add(__match_any_sync(all, value >> 30));
  int same;
  row.add(__match_all_sync(all, rank / 40, &same));
  row.add(same);

  mail[rank] = value;
  __syncwarp(all);
  row.add(mail[rank ^ 15]);
  if (lane % 2)
    row.add(__shfl_xor_sync(all & 0xaaaaaaaa, value, 2));
  else
    row.add(__ballot_sync(all & 0x55555555, value < 0));
  if (lane >= 12) return;
  row.add(__ballot_sync(all, 1));
}

// Whoever is active shares one atomic, and each still gets a place of its own.
extern "C" __global__ void compact(int* count, int* kept) {
  const int rank = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
  if (rank % 3 != 0) return;
  const unsigned active = __activemask();
  const int leader = __ffs(active) - 1;
  const int first = __shfl_sync(active, lane == leader ? atomicAdd(count, __popc(active)) : 0, leader);
  kept[first + __popc(active & ((1u << lane) - 1))] = rank;
}

// The first thread waits for the last, with no barrier between them.
extern "C" __global__ void handshake(volatile int* cells) {
  const int lane = threadIdx.x % 32;
  const long long start = clock64();
  const int sum = __popc(__ballot_sync(0xffffffff, lane < 9));
  if (threadIdx.x == blockDim.x - 1) cells[0] = sum;
  if (threadIdx.x != 0) return;
  do __nanosleep(1000);
  while (cells[0] == 0);
  cells[1] = clock64() > start;
}

__device__ float atomicMax(float* address, float value) {
  int old = __float_as_int(*address), seen;
  do
    old = atomicCAS(reinterpret_cast<int*>(address), seen = old,
                    __float_as_int(fmaxf(value, __int_as_float(old))));
  while (old != seen);
  return __int_as_float(old);
}

// No result depends on the order.
extern "C" __global__ void atomics(int* cells) {
  const int rank = blockIdx.x * blockDim.x + threadIdx.x, value = scramble(rank);
  unsigned* unsigned_cells = reinterpret_cast<unsigned*>(cells);
  atomicAdd(reinterpret_cast<unsigned long long*>(cells), scramble(rank));
  atomicAdd(reinterpret_cast<double*>(cells + 2), 0.5);
  atomicAdd(reinterpret_cast<float*>(cells + 4), 1);
  atomicSub(cells + 5, value);
  atomicMin(cells + 6, value);
  atomicMax(cells + 7, value);
  atomicMax(unsigned_cells + 8, value);
  atomicXor(cells + 9, value);
  atomicOr(cells + 10, 1 << rank % 7);
  atomicInc(unsigned_cells + 11, 76);
  atomicDec(unsigned_cells + 12, 76);
  atomicMax(reinterpret_cast<float*>(cells + 13), value);
  if (rank == 0) cells[14] = atomicExch(cells + 15, 0x3c), cells[16] = atomicAnd(cells + 15, 0x0f);
  if (rank % 16 == 0) {
    while (atomicCAS(cells + 17, 0, 1) != 0) {
    }
    __threadfence();
    volatile int* guarded = cells + 18;
    *guarded = *guarded + rank;
    __threadfence();
    atomicExch(cells + 17, 0);
  }
}

extern "C" __global__ void integers(int* output) {
  const unsigned rank = thread_rank(), a = rank ? scramble(rank) >> rank % 5 : 0, b = scramble(rank + 99);
  const unsigned long long wide = (unsigned long long)a * b;
  const float special[] = {0.5f, 1.5f, -2.5f, 3e9f, -3e9f, 1e30f, -0.7f, __int_as_float(0x7fc00000)};
  const float real = rank < 8 ? special[rank] : (int)b / 65536.0f;
  Row<int> row(output);
  row.add(__popc(a), __popcll(wide), __clz(a), __clzll(wide), __ffs(a), __ffsll(wide), __brev(a),
          __brevll(wide));
  row.add(__mul24(a, b), __umul24(a, b), __mulhi(a, b), __umulhi(a, b), __mul64hi(wide, -wide),
          __umul64hi(wide, wide));
  row.add(__sad(a, b, 3), __usad(a, b, 3), __hadd((int)a, (int)b), __rhadd(a, b), __uhadd(a, b),
          __urhadd(a, b));
  row.add(__byte_perm(a, b, b & 0x7777), __funnelshift_l(a, b, b), __funnelshift_r(a, b, b));
  row.add(min(a, b), min((int)a, (int)b), max((int)a, b), max(wide, 5ull), abs((int)b), llabs(wide) >> 32);
  row.add(__float2int_rn(real), __float2int_rz(real), __float2int_ru(real), __float2int_rd(real));
  row.add(__float2uint_rn(real), __float2ll_rd(real) >> 32, __float2ull_ru(real) >> 16,
          __double2int_rn(real));
  row.add(isnan(real), isfinite(real), isinf(real * real), signbit(real) != 0,
          __float_as_uint(__saturatef(real)));
  row.add(__float_as_int(fminf(real, 1)), __float_as_int(max(1.0f, real)),
          __float_as_int(__uint2float_rn(b)));
  const float x = __uint2float_rn(a), y = __uint2float_rn(b);
  row.add(__float_as_int(__fadd_rn(__fmul_rn(x, y), -y * 0x1p30f)),
          __float_as_int(fmaf(x, y, -__fmul_rn(x, y))));
  row.add(__float_as_int(x / y), __float_as_int(sqrtf(y)),
          __double2loint(sqrt(__hiloint2double(0x40000000, b))));
}

// x lies in (0, 1) and y in (-8, 8).
template <class T>
__device__ void mathematics(T* output) {
  const T x = (thread_rank() + T(0.5)) / 16, y = T((int)scramble(thread_rank()) >> 12) / 65536;
  Row<T> row(output);
  row.add(sin(y), cos(y), tan(x), asin(x), acos(x), atan(y), atan2(x, y), sinh(y), cosh(y), tanh(y));
  row.add(asinh(y), acosh(1 + x), atanh(x), exp(y), exp2(y), exp10(x), expm1(x), log(x), log2(x), log10(x));
  row.add(log1p(x), pow(x, y), pow(y, 3), sqrt(x), rsqrt(x), cbrt(y), rcbrt(y), hypot(x, y), erf(y), erfc(x));
  row.add(erfinv(2 * x - 1), erfinv(x / 65536), erfcinv(2 * x), normcdf(y), normcdfinv(x), tgamma(1 + x),
          lgamma(3 + x));
  row.add(sinpi(y), cospi(y), floor(y), ceil(y), trunc(y), round(y), rint(y), fmod(y, x), remainder(y, x));
  row.add(abs(y), fabs(y), copysign(x, y), fmin(x, y), fmax(x, y), fdim(x, y), min(x, y), ldexp(y, 3));
  row.add(sizeof(sin(x)), sizeof(abs(y)), sizeof(fmax(x, y)), sizeof(max(x, 1.0)));
  T sine, cosine;
  sincos(y, &sine, &cosine);
  row.add(sine, cosine);
}

extern "C" __global__ void double_math(double* output) { mathematics(output); }
extern "C" __global__ void float_math(float* output) { mathematics(output); }

extern "C" __global__ void fast_math(float* output) {
  const float x = (thread_rank() + 0.5f) / 16;
  Row<float>(output).add(__sinf(x), __cosf(x), __tanf(x), __expf(x), __exp10f(x), __logf(x), __log2f(x),
                         __log10f(x), __powf(x, 2.5f), __fdividef(3, x), __frcp_rn(x), __fsqrt_rn(x),
                         __frsqrt_rn(x), norm3df(x, 2, 3), rnorm3df(x, 2, 3), rhypotf(x, 2));
}
