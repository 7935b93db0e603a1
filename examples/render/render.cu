// A volume renderer: rays march through a 3D texture, which interpolates between voxels.

__device__ float3 operator+(float3 a, float3 b) { return make_float3(a.x + b.x, a.y + b.y, a.z + b.z); }
__device__ float3 operator-(float3 a, float3 b) { return make_float3(a.x - b.x, a.y - b.y, a.z - b.z); }
__device__ float3 operator*(float3 a, float s) { return make_float3(a.x * s, a.y * s, a.z * s); }
__device__ float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
__device__ float3 normalize(float3 a) { return a * rsqrtf(dot(a, a) + 1e-12f); }

// Rises from 0 to 1 between two values.
__device__ float ramp(float x, float from, float to) { return __saturatef((x - from) / (to - from)); }

// A phantom: a dense shell, cut open, around a folded core.
extern "C" __global__ void phantom(cudaSurfaceObject_t volume, int size) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y, z = blockIdx.z;
  if (x >= size) return;
  const float3 p = make_float3(x + 0.5f, y + 0.5f, z + 0.5f) * (2.0f / size) - make_float3(1, 1, 1);
  const float radius = norm3df(p.x / 0.8f, p.y / 0.95f, p.z / 0.85f);
  const float3 q = p * 17;
  const float folds = sinf(q.x) * cosf(q.y) + sinf(q.y) * cosf(q.z) + sinf(q.z) * cosf(q.x);

  const float core = ramp(radius + 0.1f * expf(-4 * folds * folds), 0.8f, 0.72f);
  const float opening = ramp(fminf(p.z + 0.05f, p.y + 0.3f), -0.03f, 0.03f);
  const float shell = ramp(radius, 0.85f, 0.9f) * ramp(radius, 1, 0.95f) * (1 - opening);
  surf3Dwrite(static_cast<unsigned char>(110 * core + 255 * shell), volume, x, y, z);
}

// `p` lies in [-1, 1] on each axis. The texture's border is empty space.
__device__ float density(cudaTextureObject_t volume, float3 p) {
  return tex3D<float>(volume, 0.5f * p.x + 0.5f, 0.5f * p.y + 0.5f, 0.5f * p.z + 0.5f);
}

__device__ float3 normal(cudaTextureObject_t volume, float3 p) {
  const float3 dx = {0.02f, 0, 0}, dy = {0, 0.02f, 0}, dz = {0, 0, 0.02f};
  return normalize(make_float3(density(volume, p - dx) - density(volume, p + dx),
                               density(volume, p - dy) - density(volume, p + dy),
                               density(volume, p - dz) - density(volume, p + dz)));
}

// The red, green and blue of one pixel of a square picture, whose bottom row is first. z is up.
__device__ float3 march(cudaTextureObject_t volume, int x, int y, int size) {
  const float3 eye = {2.4f, 1.8f, 1.6f}, right = {-0.6f, 0.8f, 0}, up = {-0.376f, -0.282f, 0.882f};
  const float3 ray = normalize((right * (2.0f * x / size - 1) + up * (2.0f * y / size - 1)) * 1.1f - eye);
  const float3 light = normalize(eye + up * 2 - right * 2);
  const float3 soft = {0.93f, 0.45f, 0.4f}, dense = {0.95f, 0.92f, 0.82f}, background = {0.06f, 0.08f, 0.12f};

  float3 colour = {0, 0, 0};
  float clear = 1;
  for (int step = 0; step < 280 && clear > 0.002f; ++step) {
    const float3 p = eye + ray * (1.7f + 0.012f * step);
    if (fmaxf(fabsf(p.x), fmaxf(fabsf(p.y), fabsf(p.z))) > 1) continue;
    const float value = density(volume, p), opacity = 0.7f * ramp(value, 0.15f, 0.4f);
    if (opacity == 0) continue;
    const float3 facing = normal(volume, p);
    const float3 material = soft + (dense - soft) * ramp(density(volume, p - facing * 0.03f), 0.45f, 0.6f);
    colour = colour + material * (clear * opacity * (0.25f + 0.75f * fmaxf(dot(facing, light), 0)));
    clear *= 1 - opacity;
  }
  return (colour + background * clear) * 255;
}

// Into memory, as a BMP file has it.
extern "C" __global__ void render(cudaTextureObject_t volume, uchar4* picture, int size) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= size || y >= size) return;
  const float3 colour = march(volume, x, y, size);
  picture[y * size + x] = make_uchar4(colour.z, colour.y, colour.x, 255);
}

// Into a surface over an RGBA texture.
extern "C" __global__ void render_frame(cudaTextureObject_t volume, cudaSurfaceObject_t frame, int size) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= size || y >= size) return;
  const float3 colour = march(volume, x, y, size);
  surf2Dwrite(make_uchar4(colour.x, colour.y, colour.z, 255), frame, 4 * x, y);
}
