// In each kernel one thread goes wrong: thread (3, 1, 0) of block (2, 0, 0). `zero` hides that from the
// compiler.

__device__ bool chosen() { return blockIdx.x == 2 && threadIdx.x == 3 && threadIdx.y == 1; }

#define FAULT(name)                                                                                      \
  extern "C" __global__ void name(int* memory, cudaSurfaceObject_t surface, cudaTextureObject_t texture, \
                                  int zero)

FAULT(traps) {
  if (chosen()) __trap();
}

FAULT(asserts) {
  __syncthreads();
  assert(!chosen());
  __syncthreads();
}

FAULT(follows_null) {
  if (chosen()) *reinterpret_cast<int*>(static_cast<size_t>(zero)) = 1;
}

FAULT(misaligns_pointer) {
  if (chosen()) *reinterpret_cast<int*>(reinterpret_cast<char*>(memory) + zero + 2) = 1;
}

FAULT(reads_outside) {
  if (chosen()) *memory = surf2Dread<int>(surface, 4, 3);
}

FAULT(writes_outside) {
  if (chosen()) surf2Dwrite(1, surface, 20, 0);
}

FAULT(misaligns_surface) {
  if (chosen()) *memory = surf2Dread<int>(surface, 6 + zero, 1, cudaBoundaryModeClamp);
}

// What follows is undefined on a GPU, which may hang or go on with wrong data.

FAULT(divides_by_zero) {
  if (chosen()) *memory = 7 / zero;
}

__device__ int forgetful(int x) {
  if (x != 0) return x;
}

FAULT(forgets_return) {
  if (chosen()) *memory = forgetful(zero);
}

FAULT(deadlocks) {
  if (chosen())
    __syncwarp();
  else
    __syncthreads();
}

FAULT(leaves_mask) {
  if (chosen()) *memory = __shfl_sync(1, zero, 0);
}

FAULT(mistakes_surface_rank) {
  if (chosen()) *memory = surf3Dread<int>(surface, 0, 0, 0);
}

FAULT(mistakes_texture_rank) {
  if (chosen()) *memory = tex1Dfetch<int>(texture, 0);
}

FAULT(invents_surface) {
  if (chosen()) *memory = surf2Dread<int>(0xbad0bad0bad0, 0, 0, cudaBoundaryModeZero);
}

FAULT(invents_texture) {
  if (chosen()) *memory = tex2D<int>(zero, 0, 0);
}
