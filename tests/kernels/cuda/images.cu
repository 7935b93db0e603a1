// Surface and texture functions of every shape. A point is x, y, z or a layer.

enum Shape { d1, d2, d3, layered1, layered2 };

template <class T>
__device__ T sample(cudaTextureObject_t texture, int shape, float3 p, int layer) {
  switch (shape) {
    case d1: return tex1D<T>(texture, p.x);
    case d2: return tex2D<T>(texture, p.x, p.y);
    case d3: return tex3D<T>(texture, p.x, p.y, p.z);
    case layered1: return tex1DLayered<T>(texture, p.x, layer);
    default: return tex2DLayered<T>(texture, p.x, p.y, layer);
  }
}

extern "C" __global__ void sample_floats(cudaTextureObject_t texture, int shape, const float3* points,
                                         float2* output) {
  output[threadIdx.x] = sample<float2>(texture, shape, points[threadIdx.x], threadIdx.x % 7 - 1);
}

extern "C" __global__ void sample_integers(cudaTextureObject_t texture, const float3* points, int4* output) {
  tex2D(output + threadIdx.x, texture, points[threadIdx.x].x, points[threadIdx.x].y);
}

extern "C" __global__ void fetch(cudaTextureObject_t texture, int* output) {
  output[threadIdx.x] = tex1Dfetch<short>(texture, threadIdx.x - 2);
}

// The mode must be a constant.
template <class T, cudaSurfaceBoundaryMode mode>
__device__ T read(cudaSurfaceObject_t surface, int shape, int x, int y, int z) {
  T value;
  switch (shape) {
    case d1: return surf1Dread<T>(surface, x, mode);
    case d2: surf2Dread(&value, surface, x, y, mode); return value;
    case d3: return surf3Dread<T>(surface, x, y, z, mode);
    case layered1: return surf1DLayeredread<T>(surface, x, z, mode);
    default: return surf2DLayeredread<T>(surface, x, y, z, mode);
  }
}

template <cudaSurfaceBoundaryMode mode>
__device__ void write(int value, cudaSurfaceObject_t surface, int shape, int x, int y, int z) {
  switch (shape) {
    case d1: return surf1Dwrite(value, surface, x, mode);
    case d2: return surf2Dwrite(value, surface, x, y, mode);
    case d3: return surf3Dwrite(value, surface, x, y, z, mode);
    case layered1: return surf1DLayeredwrite(value, surface, x, z, mode);
    default: return surf2DLayeredwrite(value, surface, x, y, z, mode);
  }
}

template <cudaSurfaceBoundaryMode mode>
__device__ int read_all_sizes(cudaSurfaceObject_t surface, int shape, int x, int y, int z) {
  return read<unsigned char, mode>(surface, shape, 3 * x, y, z) +
         3 * read<short, mode>(surface, shape, 4 * x, y, z) +
         5 * read<unsigned, mode>(surface, shape, 4 * x, y, z) +
         7 * read<uint2, mode>(surface, shape, 8 * x, y, z).y +
         11 * read<uint4, mode>(surface, shape, 16 * x, y, z).w;
}

// The block reaches one texel past each face.
extern "C" __global__ void read_around(cudaSurfaceObject_t surface, int shape, int2* output) {
  const int x = threadIdx.x - 1, y = threadIdx.y - 1, z = threadIdx.z - 1;
  output[(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x] =
      make_int2(read_all_sizes<cudaBoundaryModeZero>(surface, shape, x, y, z),
                read_all_sizes<cudaBoundaryModeClamp>(surface, shape, x, y, z));
}

extern "C" __global__ void write_around(cudaSurfaceObject_t surface, int shape) {
  write<cudaBoundaryModeTrap>(1, surface, shape, 4, 1, 1);
  write<cudaBoundaryModeZero>(2, surface, shape, 8, 2, 0);
  write<cudaBoundaryModeZero>(3, surface, shape, 20, 0, 0);
  write<cudaBoundaryModeZero>(4, surface, shape, 12, -1, 9);
  write<cudaBoundaryModeClamp>(5, surface, shape, 400, -3, 9);
  write<cudaBoundaryModeClamp>(6, surface, shape, -4, 9, -1);
}
