// Surface accesses move raw bytes, so one kernel for each word size serves every format.
#include "copy_job.hpp"

using gw::cuda::CopyEnd;
using gw::cuda::CopyJob;

template <class Word>
__device__ Word* word_at(const CopyEnd& end, unsigned x, unsigned y, unsigned z) {
  return reinterpret_cast<Word*>(end.address + z * end.slice_pitch + y * end.row_pitch + x);
}

template <class Word>
__device__ Word load(const CopyEnd& end, unsigned x, unsigned y, unsigned z) {
  switch (end.layout) {
    case CopyEnd::flat: return surf2Dread<Word>(end.address, end.x + x, end.y + y);
    case CopyEnd::layered: return surf2DLayeredread<Word>(end.address, end.x + x, end.y + y, end.z + z);
    case CopyEnd::volume: return surf3Dread<Word>(end.address, end.x + x, end.y + y, end.z + z);
    default: return *word_at<Word>(end, x, y, z);
  }
}

template <class Word>
__device__ void store(Word word, const CopyEnd& end, unsigned x, unsigned y, unsigned z) {
  switch (end.layout) {
    case CopyEnd::flat: return surf2Dwrite(word, end.address, end.x + x, end.y + y);
    case CopyEnd::layered: return surf2DLayeredwrite(word, end.address, end.x + x, end.y + y, end.z + z);
    case CopyEnd::volume: return surf3Dwrite(word, end.address, end.x + x, end.y + y, end.z + z);
    default: *word_at<Word>(end, x, y, z) = word;
  }
}

template <class Word>
__device__ void copy(const CopyJob& job) {
  constexpr unsigned count = CopyJob::bytes_per_thread / sizeof(Word);
  const unsigned x = (blockIdx.x * blockDim.x * count + threadIdx.x) * sizeof(Word);
  const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
  const unsigned z = blockIdx.z * blockDim.z + threadIdx.z;
  const unsigned step = blockDim.x * sizeof(Word);
  if (y >= job.height || z >= job.depth) return;

  // All loads are under way before the first store waits for one.
  Word words[count];
  for (unsigned i = 0; i < count; ++i) {
    if (x + i * step < job.width) words[i] = load<Word>(job.from, x + i * step, y, z);
  }
  for (unsigned i = 0; i < count; ++i) {
    if (x + i * step < job.width) store(words[i], job.to, x + i * step, y, z);
  }
}

extern "C" __global__ void gangway_copy_4(CopyJob job) { copy<unsigned>(job); }
extern "C" __global__ void gangway_copy_8(CopyJob job) { copy<uint2>(job); }
extern "C" __global__ void gangway_copy_16(CopyJob job) { copy<uint4>(job); }
