// The kernels of the Java tests, in one module so that they are compiled once.

#define KERNEL extern "C" __global__ void

KERNEL add(const float* a, const float* b, float* sum, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) sum[i] = a[i] + b[i];
}

KERNEL scale(float* values, float factor) { values[threadIdx.x] *= factor; }
KERNEL add_one(float* values) { values[threadIdx.x] += 1; }
KERNEL add_one_double(double* values) { values[threadIdx.x] += 1; }
KERNEL copy(const float* from, float* to) { to[threadIdx.x] = from[threadIdx.x]; }

KERNEL flags(bool first, bool second, int* out, int third) {
  out[0] = first;
  out[1] = second;
  out[2] = third;
}

KERNEL scalars(signed char a, short b, unsigned short c, long long d, double e, double* out) {
  out[0] = a;
  out[1] = b;
  out[2] = c;
  out[3] = d;
  out[4] = e;
}

struct Sample {
  bool valid;
  double weight;
  int count;
};

KERNEL unpack(Sample sample, double* out) {
  out[0] = sample.valid;
  out[1] = sample.weight;
  out[2] = sample.count;
}

__constant__ float table[3];

KERNEL read_table(float* out) { out[threadIdx.x] = table[threadIdx.x]; }

KERNEL reverse(float* values) {
  extern __shared__ float staged[];
  staged[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

__device__ float cell() { return threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z; }

template <typename Texel>
__device__ void store(cudaSurfaceObject_t surface, Texel texel) {
  surf3Dwrite(texel, surface, threadIdx.x * sizeof texel, threadIdx.y, threadIdx.z);
}

KERNEL number_bytes(cudaSurfaceObject_t surface) { store(surface, static_cast<unsigned char>(cell())); }
KERNEL number_floats(cudaSurfaceObject_t surface) { store(surface, cell()); }
KERNEL number_float4s(cudaSurfaceObject_t surface) {
  store(surface, make_float4(cell(), cell(), cell(), cell()));
}

KERNEL read_1d(cudaSurfaceObject_t surface, int x, float* out) { *out = surf1Dread<float>(surface, 4 * x); }
KERNEL read_2d(cudaSurfaceObject_t surface, int x, int y, float* out) {
  *out = surf2Dread<float>(surface, 4 * x, y);
}

KERNEL sample_3d(cudaTextureObject_t texture, float* out) {
  out[(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x] =
      tex3D<float>(texture, threadIdx.x + 0.5f, threadIdx.y + 0.5f, threadIdx.z + 0.5f);
}
KERNEL sample_2d(cudaTextureObject_t texture, float x, float y, float* out) {
  *out = tex2D<float>(texture, x, y);
}
KERNEL fetch(cudaTextureObject_t texture, int i, float* out) { *out = tex1Dfetch<float>(texture, i); }

// Holds its stream until the host sets the word.
KERNEL stall(const volatile int* open) {
  while (*open == 0) {
  }
}

KERNEL fault() { __trap(); }

KERNEL at_level(float* out, cudaTextureObject_t texture) {
  out[threadIdx.x] = tex2DLod<float>(texture, .5f, .5f, threadIdx.x);
}
