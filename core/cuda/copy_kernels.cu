// Surface accesses move raw bytes, so one kernel for each word size serves every format.
#include "copy_job.hpp"

using gw::cuda::CopyJob;
using gw::cuda::CopySide;

template <class Word>
__device__ Word* word_at(const CopySide& side, uint32_t x, uint32_t y, uint32_t z) {
  return reinterpret_cast<Word*>(side.address + z * side.slice_pitch + y * side.row_pitch + x);
}

template <class Word>
__device__ Word load(const CopySide& side, uint32_t x, uint32_t y, uint32_t z) {
  switch (side.layout) {
    case CopySide::flat: return surf2Dread<Word>(side.address, side.x + x, side.y + y);
    case CopySide::layered: return surf2DLayeredread<Word>(side.address, side.x + x, side.y + y, side.z + z);
    case CopySide::volume: return surf3Dread<Word>(side.address, side.x + x, side.y + y, side.z + z);
    default: return *word_at<Word>(side, x, y, z);
  }
}

template <class Word>
__device__ void store(Word word, const CopySide& side, uint32_t x, uint32_t y, uint32_t z) {
  switch (side.layout) {
    case CopySide::flat: return surf2Dwrite(word, side.address, side.x + x, side.y + y);
    case CopySide::layered: return surf2DLayeredwrite(word, side.address, side.x + x, side.y + y, side.z + z);
    case CopySide::volume: return surf3Dwrite(word, side.address, side.x + x, side.y + y, side.z + z);
    default: *word_at<Word>(side, x, y, z) = word;
  }
}

template <class Word>
__device__ void copy(const CopyJob& job) {
  constexpr uint32_t count = CopyJob::bytes_per_thread / sizeof(Word);
  const uint32_t x = (blockIdx.x * blockDim.x * count + threadIdx.x) * sizeof(Word);
  const uint32_t y = blockIdx.y * blockDim.y + threadIdx.y;
  const uint32_t z = blockIdx.z * blockDim.z + threadIdx.z;
  const uint32_t step = blockDim.x * sizeof(Word);
  if (y >= job.height || z >= job.depth) return;

  // All loads are under way before the first store waits for one.
  Word words[count];
  for (uint32_t i = 0; i < count; ++i) {
    if (x + i * step < job.width) words[i] = load<Word>(job.from, x + i * step, y, z);
  }
  for (uint32_t i = 0; i < count; ++i) {
    if (x + i * step < job.width) store(words[i], job.to, x + i * step, y, z);
  }
}

extern "C" __global__ void gangway_copy_4(CopyJob job) { copy<uint32_t>(job); }
extern "C" __global__ void gangway_copy_8(CopyJob job) { copy<uint2>(job); }
extern "C" __global__ void gangway_copy_16(CopyJob job) { copy<uint4>(job); }
