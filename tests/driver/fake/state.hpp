// The fake driver's memory and queues. Queued work runs as late as the driver's contract allows,
// so a missing wait gives wrong data, and what the contract forbids ends the process.
#pragma once

#include <cuda.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace fake {

inline void require(bool condition, const char* rule) {
  if (condition) return;
  std::fprintf(stderr, "fake driver: broken rule: %s\n", rule);
  std::abort();
}

struct Work {
  std::vector<std::shared_ptr<Work>> earlier;
  std::function<void()> run;
  bool done = false;
};
using WorkPointer = std::shared_ptr<Work>;

inline void finish(const WorkPointer& last) {
  for (std::vector<WorkPointer> stack{last}; !stack.empty();) {
    const WorkPointer work = stack.back();
    if (work && !work->earlier.empty()) {
      stack.push_back(work->earlier.back());
      work->earlier.pop_back();
      continue;
    }
    stack.pop_back();
    if (work && !std::exchange(work->done, true) && work->run) std::exchange(work->run, {})();
  }
}

/// Work is never done when first asked about, and always the next time.
inline CUresult query(const WorkPointer& work) {
  const bool done = !work || work->done;
  finish(work);
  return done ? CUDA_SUCCESS : CUDA_ERROR_NOT_READY;
}

struct Memory {
  size_t bytes;
  CUmemorytype type;
  CUcontext context;
  bool managed = false;
  bool remapped = false;  ///< Kernels see it at its address plus `remap_offset`.
};

inline constexpr CUdeviceptr remap_offset = CUdeviceptr{1} << 56U;

/// Thrown to end a call with this result.
struct Refusal {
  CUresult result;
};

/// A graph capture under way.
struct Capture {
  CUstreamCaptureMode mode;
  std::thread::id thread = std::this_thread::get_id();
  bool ruined = false;
  std::vector<std::function<void()>> steps = {};
};

}  // namespace fake

struct CUstream_st {
  CUcontext context = nullptr;
  unsigned flags = 0;
  int priority = 0;
  fake::WorkPointer last;
  unsigned long long id = 0;
  std::optional<fake::Capture> capture = {};
};

struct CUgraph_st {
  std::vector<std::function<void()>> steps;
};

struct CUgraphExec_st {
  CUgraph_st graph;
};

struct CUctx_st {
  CUstream_st legacy{this};
  std::set<CUstream> streams;
  std::vector<fake::WorkPointer> orphans;  ///< Of destroyed streams.
  std::map<CUlimit, size_t> limits;
  std::set<CUcontext> peers;
  std::atomic<int> link_calls = 0;  ///< Those under way that link or unlink graphs.

  /// Queues work after its stream's, and after what the legacy stream orders it with.
  fake::WorkPointer queue(CUstream stream, std::function<void()> run, const fake::WorkPointer& also = {}) {
    auto work = std::make_shared<fake::Work>(fake::Work{{stream->last, also}, std::move(run)});
    if (stream == &legacy) {
      for (CUstream other : streams) {
        if (other->flags == CU_STREAM_DEFAULT) work->earlier.push_back(other->last);
      }
    } else if (stream->flags == CU_STREAM_DEFAULT) {
      work->earlier.push_back(legacy.last);
    }
    return stream->last = work;
  }

  fake::WorkPointer everything() {
    std::erase_if(orphans, [](const auto& work) { return !work || work->done; });
    auto all = std::make_shared<fake::Work>(fake::Work{orphans});
    all->earlier.push_back(legacy.last);
    for (CUstream stream : streams) all->earlier.push_back(stream->last);
    return all;
  }
};

struct CUevent_st {
  CUcontext context;
  unsigned flags;
  fake::WorkPointer work;
  bool captured = false;
};

struct CUarray_st {
  CUDA_ARRAY3D_DESCRIPTOR shape;
  size_t texel;
  std::vector<char> texels;
  CUcontext context;
};

struct CUmipmappedArray_st {
  std::vector<CUarray> levels;
};

struct CUmod_st {};

struct CUgraphicsResource_st {
  CUdeviceptr address;
  bool mapped = false;
  std::thread::id thread = std::this_thread::get_id();
};

struct CUlinkState_st {
  char* error_log;
  std::string image;
};

namespace fake {

inline constexpr size_t max_pitch = INT32_MAX;

struct State {
  std::mutex mutex;
  std::array<CUctx_st, 3> contexts;  // Two primary ones and a private one.
  std::map<CUdeviceptr, Memory> memory;
  std::map<const void*, std::shared_ptr<void>> objects;
  std::set<CUevent> fences;
  size_t used = 0;
  size_t pinned = 0;
  unsigned long long streams_made = 0;
  int stacked = 0;
  bool started = false;
  bool ended = false;
};

inline State& state = *new State;

template <class T>
T* live(T* handle) {
  require(state.objects.contains(handle), "a handle is live");
  return handle;
}

inline const std::pair<const CUdeviceptr, Memory>* find_memory(CUdeviceptr address) {
  auto after = state.memory.upper_bound(address);
  if (after == state.memory.begin()) return nullptr;
  --after;
  return address - after->first < after->second.bytes ? &*after : nullptr;
}

inline char* live_bytes(CUdeviceptr address, size_t bytes) {
  const auto* found = find_memory(address);
  require(found != nullptr && address - found->first + bytes <= found->second.bytes,
          "work stays in live memory");
  return reinterpret_cast<char*>(address);
}

inline char* device_bytes(CUdeviceptr address, size_t bytes) {
  const CUdeviceptr own = address & ~remap_offset;
  char* start = live_bytes(own, bytes);
  require(find_memory(own)->second.remapped == (address != own), "the device gets the device's address");
  return start;
}

/// One side of a copy.
struct Side {
  size_t x, y, z;
  CUmemorytype type;
  const void* host;
  CUdeviceptr device;
  CUarray array;
  size_t pitch, rows;
  bool was_pinned = type == CU_MEMORYTYPE_HOST && find_memory(reinterpret_cast<CUdeviceptr>(host)) != nullptr;

  bool holds(const CUDA_MEMCPY3D& box) {
    if (type != CU_MEMORYTYPE_ARRAY) {
      return x + box.WidthInBytes <= pitch && pitch <= max_pitch &&
             (box.Depth == 1 || y + box.Height <= rows);
    }
    const CUDA_ARRAY3D_DESCRIPTOR& shape = live(array)->shape;
    pitch = shape.Width * array->texel;
    rows = std::max<size_t>(shape.Height, 1);
    return x + box.WidthInBytes <= pitch && y + box.Height <= rows &&
           z + box.Depth <= std::max<size_t>(shape.Depth, 1);
  }

  char* row(size_t slice, size_t line, size_t bytes) const {
    const size_t offset = ((z + slice) * rows + y + line) * pitch + x;
    if (type == CU_MEMORYTYPE_ARRAY) return &live(array)->texels[offset];
    const CUdeviceptr start = type == CU_MEMORYTYPE_HOST ? reinterpret_cast<CUdeviceptr>(host) : device;
    if (type == CU_MEMORYTYPE_DEVICE) return device_bytes(start + offset, bytes);
    return was_pinned ? live_bytes(start + offset, bytes) : reinterpret_cast<char*>(start + offset);
  }

  /// Whether the box starts in pinned memory and runs past its end.
  bool leaves_pinned(size_t width, size_t height, size_t slices) const {
    if (!was_pinned) return false;
    const auto start = reinterpret_cast<CUdeviceptr>(host);
    const size_t end = ((z + slices - 1) * rows + y + height - 1) * pitch + x + width;
    return find_memory(start) != find_memory(start + end - 1);
  }
};

}  // namespace fake
