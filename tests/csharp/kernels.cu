// The kernels of the C# tests.

struct Pair {
  int count;
  double scale;
};
struct Wide {
  int values[20];
};

__constant__ int table[4];
__device__ float counter;

template <typename T>
__device__ void write_position(cudaSurfaceObject_t surface, T texel) {
  surf3Dwrite(texel, surface, threadIdx.x * sizeof(T), threadIdx.y, threadIdx.z);
}

__device__ int position() { return threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z; }
__device__ int rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

extern "C" {

__global__ void nothing(float*, float*, int, float) {}
__global__ void add_one(float* values) { values[threadIdx.x] += 1; }
__global__ void add(const float* a, const float* b, float* sum) {
  sum[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}
__global__ void twice(double* values) { values[threadIdx.x] *= 2; }
__global__ void flags(bool a, bool b, int* out, int n) {
  out[0] = a;
  out[1] = b;
  out[2] = n;
}
__global__ void numbers(double* out, double a, float b, int c) {
  out[0] = a;
  out[1] = b;
  out[2] = c;
}
__global__ void structs(char pad, float4 vector, Pair pair, Wide wide, double* out) {
  *out = pad + vector.w + pair.count * pair.scale + wide.values[19];
}
__global__ void is_null(const void* pointer, int* out) { *out = pointer == nullptr; }
__global__ void read_table(int* out) {
  out[threadIdx.x] = table[threadIdx.x];
  counter = 5;
}
__global__ void reverse(int* values) {
  extern __shared__ int staged[];
  staged[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}
__global__ void wait_for(const volatile int* flag) {
  while (*flag == 0) {
  }
}
__global__ void fault() { __trap(); }

__global__ void mark_bytes(cudaSurfaceObject_t s) { write_position(s, (unsigned char)position()); }
__global__ void mark_floats(cudaSurfaceObject_t s) { write_position(s, (float)position()); }
__global__ void mark_float4s(cudaSurfaceObject_t s) { write_position(s, make_float4(position(), 0, 0, 1)); }
__global__ void mark_row(cudaSurfaceObject_t s) { surf1Dwrite((float)position(), s, threadIdx.x * 4); }
__global__ void mark_plane(cudaSurfaceObject_t s) {
  surf2Dwrite((float)position(), s, threadIdx.x * 4, threadIdx.y);
}

__global__ void sample_bytes(cudaTextureObject_t t, float* out) {
  out[rank()] = tex3D<unsigned char>(t, threadIdx.x + .5f, threadIdx.y + .5f, threadIdx.z + .5f);
}
__global__ void sample_floats(cudaTextureObject_t t, float* out) {
  out[rank()] = tex3D<float>(t, threadIdx.x + .5f, threadIdx.y + .5f, threadIdx.z + .5f);
}
__global__ void sample_float4s(cudaTextureObject_t t, float* out) {
  out[rank()] = tex3D<float4>(t, threadIdx.x + .5f, threadIdx.y + .5f, threadIdx.z + .5f).x;
}
__global__ void sample_at(cudaTextureObject_t t, float x, float y, float* out) {
  *out = tex2D<float>(t, x, y);
}
__global__ void fetch_int4(cudaTextureObject_t t, int index, int* out) {
  *out = tex1Dfetch<int4>(t, index).w;
}
}
