// The demo's two kernels, shared by every language. A surface's x counts bytes, which here are voxels.

// Each voxel becomes the rounded mean of its 3x3x3 neighbourhood, clamped at the edges.
extern "C" __global__ void smooth(cudaSurfaceObject_t input, cudaSurfaceObject_t output, int width,
                                  int height, int depth) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= width || y >= height || z >= depth) return;

  int sum = 0;
  for (int dz = -1; dz <= 1; ++dz)
    for (int dy = -1; dy <= 1; ++dy)
      for (int dx = -1; dx <= 1; ++dx)
        sum += surf3Dread<unsigned char>(input, x + dx, y + dy, z + dz, cudaBoundaryModeClamp);
  surf3Dwrite(static_cast<unsigned char>((sum + 13) / 27), output, x, y, z);
}

// Each pixel becomes the brightest voxel along z.
extern "C" __global__ void project(cudaSurfaceObject_t volume, float* image, int width, int height,
                                   int depth) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  int brightest = 0;
  for (int z = 0; z < depth; ++z) brightest = max(brightest, surf3Dread<unsigned char>(volume, x, y, z));
  image[y * width + x] = brightest;
}
