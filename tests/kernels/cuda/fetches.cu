// Fetches from mipmaps and cubemaps, and gathers. Each thread reads at a point of its own.
#include "row.cuh"

enum Shape { d1, d2, d3, layered1, layered2, cube, layered_cube };

// In [-1, 1). The points are exact, so that both devices read at the same ones.
__device__ float any_number(int which) { return ((int)scramble(16 * threadIdx.x + which) >> 16) / 32768.0f; }

#define FETCH(how, one, two, three)                                                      \
  switch (shape) {                                                                       \
    case d1: return tex1D##how<float2>(texture, p.x one);                                \
    case d2: return tex2D##how<float2>(texture, p.x, p.y two);                           \
    case d3: return tex3D##how<float2>(texture, p.x, p.y, p.z three);                    \
    case layered1: return tex1DLayered##how<float2>(texture, p.x, layer one);            \
    case layered2: return tex2DLayered##how<float2>(texture, p.x, p.y, layer two);       \
    case cube: return texCubemap##how<float2>(texture, p.x, p.y, p.z three);             \
    default: return texCubemapLayered##how<float2>(texture, p.x, p.y, p.z, layer three); \
  }
#define WITH(...) , __VA_ARGS__

struct Reader {
  __device__ float2 plain() const {FETCH(, , , )} __device__ float2
      at(float level) const {FETCH(Lod, WITH(level), WITH(level), WITH(level))} __device__ float2
      along(float4 a, float4 b) const {
          FETCH(Grad, WITH(a.x, b.x), WITH(make_float2(a.x, a.y), make_float2(b.x, b.y)), WITH(a, b))}

  cudaTextureObject_t texture;
  int shape;
  float3 p;
  int layer;
};

// Of a cubemap, the first threads read at a vertex and on an edge, and every other one reads near a vertex.
__device__ Reader reader(cudaTextureObject_t texture, int shape) {
  const auto coordinate = [&](int axis) {
    const float x = any_number(axis);
    if (shape < cube) return x + 0.5f;
    if (threadIdx.x < 2) return axis == 2 && threadIdx.x == 1 ? x : copysignf(1, x);
    return threadIdx.x % 2 ? x : copysignf(1, x) - x / 4;
  };
  return {texture, shape, {coordinate(0), coordinate(1), coordinate(2)}, int(threadIdx.x % 4) - 1};
}

extern "C" __global__ void plain(cudaTextureObject_t texture, int shape, float2* output) {
  output[threadIdx.x] = reader(texture, shape).plain();
}

extern "C" __global__ void by_level(cudaTextureObject_t texture, int shape, float2* output) {
  output[threadIdx.x] = reader(texture, shape).at(1.5f + 2 * any_number(3));
}

// A cubemap's gradients stay on one face.
extern "C" __global__ void by_gradient(cudaTextureObject_t texture, int shape, float2* output) {
  Reader read = reader(texture, shape);
  if (shape >= cube) read.p = make_float3(any_number(0) / 8, any_number(1) / 8, threadIdx.x % 2 ? 1 : -1);
  const auto step = [](int first) {
    return make_float4(any_number(first) / 4, any_number(first + 1) / 4, any_number(first + 2) / 4, 0);
  };
  output[threadIdx.x] = read.along(step(4), step(7));
}

// A thread keeps two of the four texels. The first asks for a channel that the texture lacks.
extern "C" __global__ void gather(cudaTextureObject_t texture, int, float2* output) {
  const float x = any_number(0) + 0.5f, y = any_number(1) + 0.5f;
  float4 texels = tex2Dgather<float4>(texture, x, y);
  if (threadIdx.x % 3 == 1) tex2Dgather(&texels, texture, x, y, 1);
  if (threadIdx.x == 0) texels = tex2Dgather<float4>(texture, x, y, 3);
  output[threadIdx.x] = threadIdx.x % 2 ? make_float2(texels.x, texels.y) : make_float2(texels.z, texels.w);
}
