// Kernels that touch what they must not, if `n` says so. A comment marks each line that a fault must name.

#define KERNEL(name) extern "C" __global__ void name(float* a, int n)

__device__ int rank() { return blockIdx.x * blockDim.x + threadIdx.x; }

KERNEL(fills) {
  a[rank() + n] = 1;  // fills
}

KERNEL(reads) {
  const float value = a[rank() + n];  // reads
  a[0] = value;
}

KERNEL(adds) {
  atomicAdd(a + n, 1);  // adds
}

KERNEL(loads) {
  const float value = __ldg(a + n);  // loads
  a[0] = value;
}

KERNEL(clears) {
  memset(a, 0, n);  // clears
}

KERNEL(copies) {
  memcpy(a, a + n, 40);  // copies
}

struct Wide {
  float values[25];
};

KERNEL(assigns) {
  reinterpret_cast<Wide*>(a)[n] = *reinterpret_cast<Wide*>(a);  // assigns
}

KERNEL(follows) {
  float* kept = *reinterpret_cast<float**>(a);
  kept[n] = 1;  // follows
}

KERNEL(shares) {
  __shared__ float before[64], tile[64], after[64];
  before[threadIdx.x] = after[threadIdx.x] = 1;
  tile[int(threadIdx.x) + n] = 2;  // shares
  __syncthreads();
  a[0] = before[n & 1] + tile[n & 1] + after[n & 1];
}

__device__ __noinline__ void put(float* cells, int i) {
  cells[i] = 3;  // lends
}

KERNEL(lends) {
  __shared__ float first[64], second[64];
  put(first, threadIdx.x + n);
  put(second, threadIdx.x);
  __syncthreads();
  a[0] = first[1] + second[1];
}

KERNEL(extends) {
  extern __shared__ float area[];
  area[threadIdx.x] = n;  // extends
  __syncthreads();
  a[0] = area[0];
}

__constant__ float weights[9];

KERNEL(weighs) {
  a[0] = weights[n];  // weighs
}

KERNEL(keeps) {
  float own[8] = {};
  own[n] = a[1];  // keeps
  a[0] = own[n / 2];
}

KERNEL(allocates) {
  volatile float* heap = static_cast<float*>(malloc(24));
  heap[n] = 1;  // allocates
  free(const_cast<float*>(heap));
}

__device__ __noinline__ int descend(volatile int* above, int depth) {  // recurses
  volatile int here = *above + 1;
  return depth == 0 ? here : descend(&here, depth - 1) * above[0];
}

KERNEL(recurses) {
  int start = 0;
  a[0] = descend(&start, n);
}

KERNEL(shifts) {
  a[0] = (1u << n) - 1;  // shifts
}

KERNEL(shifts_right) {
  a[0] = 0x80000000u >> n;  // shifts_right
}

KERNEL(casts) {
  a[0] = int(n * 1e9f);  // casts
}

KERNEL(divides) {
  a[0] = (int(a[1]) - 2147483647 - 1) / n;  // divides
}
