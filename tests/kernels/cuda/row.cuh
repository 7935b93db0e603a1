// What the kernels with recorded results share.
#pragma once

__device__ unsigned thread_rank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ unsigned scramble(unsigned x) {
  x = (x + 1) * 2654435761u;
  return (x ^ x >> 15) * 2246822519u;
}

// Appends to this thread's results, which lie one launch's threads apart.
template <class T>
struct Row {
  __device__ explicit Row(T* output) {
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
    next = output + block * threads + thread_rank();
    stride = threads * gridDim.x * gridDim.y * gridDim.z;
  }
  template <class... Values>
  __device__ void add(Values... values) {
    ((*next = static_cast<T>(values), next += stride), ...);
  }
  T* next;
  unsigned stride;
};
