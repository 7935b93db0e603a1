// Surface accesses move raw bytes, so one kernel for each word size serves every format.
#include "copy_job.hpp"

using gw::cuda::CopyEnd;
using gw::cuda::CopyJob;
using gw::cuda::RunsJob;

template <class Word>
__device__ Word* word_at(const CopyEnd& end, unsigned x, unsigned y, unsigned z) {
  return reinterpret_cast<Word*>(end.address + z * end.slice_pitch + y * end.row_pitch + x);
}

template <class Word>
__device__ Word pattern_of(const CopyEnd& end) {
  Word word;
  memcpy(&word, end.words, sizeof word);
  return word;
}

template <class Word>
__device__ Word load(const CopyEnd& end, unsigned x, unsigned y, unsigned z) {
  switch (end.layout) {
    case CopyEnd::flat: return surf2Dread<Word>(end.address, end.x + x, end.y + y);
    case CopyEnd::layered: return surf2DLayeredread<Word>(end.address, end.x + x, end.y + y, end.z + z);
    case CopyEnd::volume: return surf3Dread<Word>(end.address, end.x + x, end.y + y, end.z + z);
    case CopyEnd::pattern: return pattern_of<Word>(end);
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

/// How far past a multiple of 4 bytes a row starts.
__device__ unsigned skew(const CopyEnd& end, unsigned y, unsigned z) {
  if (end.layout != CopyEnd::linear) return end.x % 4;
  return static_cast<unsigned>(end.address + z * end.slice_pitch + y * end.row_pitch) % 4;
}

/// For rows that are aligned only to a `Unit` of 1 or 2 bytes. The body of each goes as the destination's
/// 4-byte words, each cut from two of the source's. What is left at its two edges goes in units.
template <class Unit>
__device__ void copy_ragged(const CopyJob& job) {
  constexpr unsigned count = CopyJob::bytes_per_thread / 4;
  const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
  const unsigned z = blockIdx.z * blockDim.z + threadIdx.z;
  if (y >= job.height || z >= job.depth) return;

  // No word of the source may reach outside the row.
  unsigned head = (4 - skew(job.to, y, z)) % 4;
  const unsigned shift = (skew(job.from, y, z) + head) % 4;
  if (head < shift) head += 4;
  const unsigned outside = head + (4 - shift) % 4;
  const unsigned body = job.width > outside ? (job.width - outside) / 4 * 4 : 0;

  const unsigned x = (blockIdx.x * blockDim.x * count + threadIdx.x) * 4;
  const unsigned step = blockDim.x * 4;
  unsigned low[count] = {};
  unsigned high[count] = {};
  for (unsigned i = 0; i < count; ++i) {
    if (x + i * step >= body) continue;
    low[i] = load<unsigned>(job.from, head - shift + x + i * step, y, z);
    if (shift != 0) high[i] = load<unsigned>(job.from, head - shift + x + i * step + 4, y, z);
  }
  const unsigned edges = blockIdx.x == 0 ? job.width - body : 0;
  for (unsigned edge = threadIdx.x * sizeof(Unit); edge < edges; edge += blockDim.x * sizeof(Unit)) {
    const unsigned at = edge < head ? edge : edge + body;
    store(load<Unit>(job.from, at, y, z), job.to, at, y, z);
  }
  for (unsigned i = 0; i < count; ++i) {
    const unsigned long long both = static_cast<unsigned long long>(high[i]) << 32 | low[i];
    if (x + i * step < body)
      store(static_cast<unsigned>(both >> 8 * shift), job.to, head + x + i * step, y, z);
  }
}

extern "C" __global__ void gangway_copy_1(CopyJob job) { copy_ragged<unsigned char>(job); }
extern "C" __global__ void gangway_copy_2(CopyJob job) { copy_ragged<unsigned short>(job); }
extern "C" __global__ void gangway_copy_4(CopyJob job) { copy<unsigned>(job); }
extern "C" __global__ void gangway_copy_8(CopyJob job) { copy<uint2>(job); }
extern "C" __global__ void gangway_copy_16(CopyJob job) { copy<uint4>(job); }

extern "C" __global__ void gangway_copy_runs(RunsJob job) {
  const unsigned x = (blockIdx.x * blockDim.x + threadIdx.x) * RunsJob::word_bytes;
  const unsigned long long at = job.offsets[blockIdx.y] + x;
  if (x >= job.lengths[blockIdx.y]) return;
  *reinterpret_cast<uint4*>(job.to + at) = *reinterpret_cast<const uint4*>(job.from + at);
}
