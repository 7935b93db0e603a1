// The fake driver's copies and fills, with the real one's known faults.
#pragma once

#include <bit>
#include <cstring>

#include "calls.hpp"

namespace fake {

inline CUresult copy(const Side& to, const Side& from, size_t width, size_t height, size_t slices,
                     CUstream stream) {
  if (to.leaves_pinned(width, height, slices) || from.leaves_pinned(width, height, slices))
    return CUDA_ERROR_INVALID_VALUE;
  return queue(stream, [=] {
    for (size_t z = 0; z < slices; ++z) {
      for (size_t y = 0; y < height; ++y) {
        char* target = to.row(z, y, width);
        const char* source = from.row(z, y, width);
        require(target >= source + width || source >= target + width, "a copy does not overlap");
        std::memcpy(target, source, width);
      }
    }
  });
}

inline Side on_host(const void* address) { return {.type = CU_MEMORYTYPE_HOST, .host = address}; }
inline Side on_device(CUdeviceptr address) { return {.type = CU_MEMORYTYPE_DEVICE, .device = address}; }

inline CUresult MemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream stream) {
  // The real driver may read a small source at once: an ordinary one ahead of any work, and a pinned one
  // ahead of the work that the legacy stream only implies.
  const Side source = on_host(from);
  const CUstream_st& own = *resolve(stream);
  const bool early = bytes <= 64 * 1024 && !source.leaves_pinned(bytes, 1, 1) && !own.capture &&
                     (!source.was_pinned || !own.last || own.last->done);
  if (!early) return copy(on_device(to), source, bytes, 1, 1, stream);
  return queue(stream, [to, read = std::string(static_cast<const char*>(from), bytes)] {
    std::ranges::copy(read, device_bytes(to, read.size()));
  });
}
inline CUresult MemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy(on_host(to), on_device(from), bytes, 1, 1, stream);
}
inline CUresult MemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy(on_device(to), on_device(from), bytes, 1, 1, stream);
}

inline CUresult Memcpy3DAsync(const CUDA_MEMCPY3D* box, CUstream stream) {
  const CUDA_MEMCPY3D& b = *box;
  Side to{b.dstXInBytes, b.dstY,     b.dstZ,     b.dstMemoryType, b.dstHost,
          b.dstDevice,   b.dstArray, b.dstPitch, b.dstHeight};
  Side from{b.srcXInBytes, b.srcY,     b.srcZ,     b.srcMemoryType, b.srcHost,
            b.srcDevice,   b.srcArray, b.srcPitch, b.srcHeight};
  require(b.Height > 0 && b.Depth > 0 && b.srcLOD == 0 && b.dstLOD == 0, "unused extents are 1 and levels 0");
  require(to.holds(b) && from.holds(b), "a box fits its pitch, rows and texels");
  // The real driver reports success for these, with wrong bytes.
  for (const auto& [array, linear] : {std::pair(&to, &from), std::pair(&from, &to)}) {
    if (array->type != CU_MEMORYTYPE_ARRAY || linear->type != CU_MEMORYTYPE_DEVICE) continue;
    const bool skewed = (linear->device + linear->x - array->x) % 16 != 0;
    require(b.WidthInBytes <= 32 * 1024 || !skewed,
            "long rows of an array and of device memory are aligned alike");
    require(array->array->shape.Height > 0 || b.Depth == 1 || linear->rows == 1,
            "a 1D layered array meets one row a slice");
  }
  return copy(to, from, b.WidthInBytes, b.Height, b.Depth, stream);
}

template <class Word>
CUresult set_rows(CUdeviceptr start, size_t pitch, Word word, size_t count, size_t rows, CUstream stream) {
  require((start | pitch) % sizeof word == 0 && pitch >= count * sizeof word,
          "a memset is aligned and fits its pitch");
  return queue(stream, [=] {
    for (size_t y = 0; y < rows; ++y) {
      std::fill_n(reinterpret_cast<Word*>(device_bytes(start + y * pitch, count * sizeof word)), count, word);
    }
  });
}

template <class Word>
CUresult set_run(CUdeviceptr start, Word word, size_t count, CUstream stream) {
  return set_rows(start, count * sizeof word, word, count, 1, stream);
}

inline void require_owner(CUmemorytype type, CUdeviceptr address, CUarray array, CUcontext context) {
  require(
      (type == CU_MEMORYTYPE_ARRAY ? live(array)->context : find_memory(address)->second.context) == context,
      "a peer copy names each side's context");
}

inline CUresult MemcpyPeerAsync(CUdeviceptr to, CUcontext target, CUdeviceptr from, CUcontext source,
                                size_t bytes, CUstream stream) {
  require_owner(CU_MEMORYTYPE_DEVICE, to, nullptr, target);
  require_owner(CU_MEMORYTYPE_DEVICE, from, nullptr, source);
  ++control.peer_copies;
  return MemcpyDtoDAsync(to, from, bytes, stream);
}

inline CUresult Memcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER* box, CUstream stream) {
  require_owner(box->dstMemoryType, box->dstDevice, box->dstArray, box->dstContext);
  require_owner(box->srcMemoryType, box->srcDevice, box->srcArray, box->srcContext);
  ++control.peer_copies;
  // The two differ only in that the contexts stand where the other has reserved members.
  const auto plain = std::bit_cast<CUDA_MEMCPY3D>(*box);
  return Memcpy3DAsync(&plain, stream);
}

}  // namespace fake
