// Classic kernels, written as they are for a GPU.

template <class T>
__device__ T warp_sum(T value) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    value += __shfl_down_sync(0xffffffff, value, offset);
  return value;
}

template <class T>
__global__ void reduce(const T* input, int count, T* block_sums) {
  extern __shared__ __align__(sizeof(T)) unsigned char memory[];
  T* partial = reinterpret_cast<T*>(memory);
  T sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) sum += input[i];
  partial[threadIdx.x] = sum;
  for (int half = blockDim.x / 2; half >= warpSize; half /= 2) {
    __syncthreads();
    if (threadIdx.x >= half) return;
    partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  sum = warp_sum(partial[threadIdx.x]);
  if (threadIdx.x == 0) block_sums[blockIdx.x] = sum;
}
template __global__ void reduce<int>(const int*, int, int*);
template __global__ void reduce<float>(const float*, int, float*);

__device__ int warp_scan(int value) {
  for (int offset = 1; offset < warpSize; offset *= 2) {
    const int before = __shfl_up_sync(0xffffffff, value, offset);
    if (threadIdx.x % warpSize >= offset) value += before;
  }
  return value;
}

// One block of 1024 threads.
extern "C" __global__ void scan(const int* input, int count, int* output) {
  __shared__ int totals[32];
  const int warp = threadIdx.x / warpSize;
  int carry = 0;
  for (int i = threadIdx.x; i - (int)threadIdx.x < count; i += blockDim.x) {
    const int sum = warp_scan(i < count ? input[i] : 0);
    if (threadIdx.x % warpSize == warpSize - 1) totals[warp] = sum;
    __syncthreads();
    if (warp == 0) totals[threadIdx.x] = warp_scan(totals[threadIdx.x]);
    __syncthreads();
    if (i < count) output[i] = carry + sum + (warp > 0 ? totals[warp - 1] : 0);
    carry += totals[31];
    __syncthreads();
  }
}

constexpr int tile = 16;

extern "C" __global__ void transpose(const int* input, int width, int height, int* output) {
  __shared__ int staged[tile][tile + 1];
  int x = blockIdx.x * tile + threadIdx.x, y = blockIdx.y * tile + threadIdx.y;
  if (x < width && y < height) staged[threadIdx.y][threadIdx.x] = input[y * width + x];
  __syncthreads();
  x = blockIdx.y * tile + threadIdx.x, y = blockIdx.x * tile + threadIdx.y;
  if (x < height && y < width) output[y * height + x] = staged[threadIdx.x][threadIdx.y];
}

extern "C" __global__ void multiply(const float* __restrict__ a, const float* __restrict__ b, int n,
                                    float* c) {
  __shared__ float a_tile[tile][tile], b_tile[tile][tile];
  const int tx = threadIdx.x, ty = threadIdx.y, column = blockIdx.x * tile + tx, row = blockIdx.y * tile + ty;
  float sum = 0;
  for (int start = 0; start < n; start += tile) {
    a_tile[ty][tx] = row < n && start + tx < n ? a[row * n + start + tx] : 0;
    b_tile[ty][tx] = column < n && start + ty < n ? b[(start + ty) * n + column] : 0;
    __syncthreads();
#pragma unroll
    for (int k = 0; k < tile; ++k) sum += a_tile[ty][k] * b_tile[k][tx];
    __syncthreads();
  }
  if (row < n && column < n) c[row * n + column] = sum;
}

extern "C" __global__ void histogram(const int* input, int count, unsigned* bins) {
  extern __shared__ unsigned local[];
  for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) local[bin] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    atomicAdd(&local[__ldg(input + i) & 255], 1);
  __syncthreads();
  for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) atomicAdd(&bins[bin], local[bin]);
}

__constant__ float stencil_weights[2] = {0.4f, 0.1f};

extern "C" __global__ void stencil(const float* input, int width, int height, int depth, float* output) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y,
            z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= width || y >= height || z >= depth) return;
  const auto at = [=](int i, int j, int k) {
    return input[(min(max(k, 0), depth - 1) * height + min(max(j, 0), height - 1)) * width +
                 min(max(i, 0), width - 1)];
  };
  output[(z * height + y) * width + x] =
      stencil_weights[0] * at(x, y, z) +
      stencil_weights[1] * (at(x - 1, y, z) + at(x + 1, y, z) + at(x, y - 1, z) + at(x, y + 1, z) +
                            at(x, y, z - 1) + at(x, y, z + 1));
}

// Each block is a slice of the result.
extern "C" __global__ void resample(cudaTextureObject_t volume, float* output) {
  output[(blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x] =
      tex3D<float>(volume, (threadIdx.x + 0.5f) / blockDim.x, (threadIdx.y + 0.5f) / blockDim.y,
                   (blockIdx.x + 0.5f) / gridDim.x);
}
