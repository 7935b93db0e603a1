// Kernels that count on volatile accesses.

__device__ void finish(volatile int* cells, int i) {
  cells[i] += cells[i + 32];
  cells[i] += cells[i + 16];
  cells[i] += cells[i + 8];
  cells[i] += cells[i + 4];
  cells[i] += cells[i + 2];
  cells[i] += cells[i + 1];
}

extern "C" __global__ void reduce(const int* input, int* total, int count) {
  extern __shared__ int cells[];
  const int i = threadIdx.x, rank = blockIdx.x * blockDim.x + i;
  cells[i] = rank < count ? input[rank] : 0;
  __syncthreads();
  for (int half = blockDim.x / 2; half > 32; half /= 2) {
    if (i < half) cells[i] += cells[i + half];
    __syncthreads();
  }
  if (i < 32) finish(cells, i);
  if (i == 0) atomicAdd(total, cells[0]);
}

// The first lanes skip steps, and then read what the last one made.
extern "C" __global__ void scan(int* output) {
  __shared__ volatile int cells[64];
  const int i = threadIdx.x, lane = i % 32;
  cells[i] = i + 1;
  if (lane >= 1) cells[i] += cells[i - 1];
  if (lane >= 2) cells[i] += cells[i - 2];
  if (lane >= 4) cells[i] += cells[i - 4];
  if (lane >= 8) cells[i] += cells[i - 8];
  if (lane >= 16) cells[i] += cells[i - 16];
  output[i] = cells[i ^ 31];
}

// Each thread waits for the one after it, in its warp, its block and the grid.
extern "C" __global__ void relay(volatile int* turn) {
  const int own = gridDim.x * blockDim.x - 1 - (blockIdx.x * blockDim.x + threadIdx.x);
  while (*turn != own) {
  }
  *turn = own + 1;
}

extern "C" __global__ void atomic_relay(int* turn) {
  const int own = blockDim.x - 1 - threadIdx.x;
  while (atomicAdd(turn, 0) != own) {
  }
  atomicExch(turn, own + 1);
}
