// What Gangway's C API and the plain driver are both asked to do.
#pragma once

#include <functional>
#include <memory>

#include "measure.hpp"

namespace bench {

/// A box, whose width counts bytes.
struct Box {
  uint64_t width;
  uint64_t height = 1;
  uint64_t depth = 1;

  uint64_t bytes() const { return width * height * depth; }
};

struct Memory {
  enum Kind { ordinary, pinned, device, array };

  Kind kind;
  uint64_t value;  ///< An address, or the contender's name for it.
  std::shared_ptr<void> owner = {};
  void* host = nullptr;  ///< Of pinned memory.
  uint64_t pitch = 0;    ///< 0 is the box's width.

  static Memory of(const void* data, uint64_t pitch = 0) {
    return {.kind = ordinary, .value = reinterpret_cast<uint64_t>(data), .pitch = pitch};
  }
};

class Contender {
 public:
  explicit Contender(const char* name) : name(name) {}
  virtual ~Contender() = default;

  const std::string name;

  /// Call first on each thread.
  virtual void enter() = 0;
  virtual Memory allocate(Memory::Kind kind, uint64_t bytes) = 0;
  /// Texels of 1, 2, 4, 8 or 16 bytes. A depth of 1 makes a 2D array.
  virtual Memory allocate_array(const Box& box, uint64_t texel_size) = 0;
  /// Returns when the copy is complete.
  virtual void copy(const Memory& to, const Memory& from, const Box& box) = 0;
  virtual uint64_t pointer(const Memory& device) = 0;
  /// Queues kernels.cu's tally, which adds 1 to the float at `total`, on a raw stream.
  virtual void tally(gw_kernel kernel, uint64_t total, uint64_t stream) = 0;
  /// Captures what `work` queues on a stream, and gives a function that replays it and waits.
  virtual std::function<void()> capture(gw_stream stream, const std::function<void()>& work) = 0;
};

std::unique_ptr<Contender> open_gangway();
/// Null on the host device.
std::unique_ptr<Contender> open_driver();

/// These two need a GPU. The first gives a raw stream that Gangway did not make.
Memory foreign_stream();
/// Allocates from the driver's stream-ordered pool, and frees.
void cycle_driver_pool(uint64_t bytes);

inline gw_device current_device() {
  gw_device device = 0;
  ok(gw_device_get_current(&device));
  return device;
}

inline bool on_gpu() {
  gw_device_info info = GW_INIT(gw_device_info);
  ok(gw_device_get_info(current_device(), &info));
  return info.type == GW_DEVICE_CUDA;
}

/// Calls `dispose(value)` when the last copy goes.
template <class Dispose, class Value>
std::shared_ptr<void> owner_of(Dispose dispose, Value value) {
  return {nullptr, [=](void*) { dispose(value); }};
}

/// The format and channels of a texel of this size.
inline std::pair<gw_format, uint32_t> texel_of(uint64_t size) {
  if (size < 4) return {size == 1 ? GW_FORMAT_UINT8 : GW_FORMAT_HALF, 1};
  return {GW_FORMAT_FLOAT, static_cast<uint32_t>(size / 4)};
}

}  // namespace bench
