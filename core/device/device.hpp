#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <string_view>

#include "device/code.hpp"
#include "device/shape.hpp"

namespace gw {

/// A device's own name for an array, stream, event, surface, texture, module or function.
using Raw = uint64_t;

inline constexpr Raw default_stream = 0;

/// Where a box lies.
struct Place {
  enum Kind { ordinary, pinned, device, array };

  Kind kind = ordinary;
  uint64_t address = 0;  ///< Of the box's first byte, or the raw array.
  uint64_t mapped = 0;   ///< Of pinned memory: that byte as kernels see it.
  uint64_t pitch = 0;    ///< Of linear memory: bytes from row to row.
  uint64_t rows = 0;     ///< Of linear memory: rows from slice to slice.
  Offset origin;         ///< Of an array.

  bool on_host() const { return kind == ordinary || kind == pinned; }
  uint64_t device_address() const { return kind == pinned ? mapped : address; }
  uint64_t distance(const Offset& to) const { return (to.z * rows + to.y) * pitch + to.x; }

  Place moved(const Offset& by) const {
    Place place = *this;
    if (kind == array) {
      place.origin = {origin.x + by.x, origin.y + by.y, origin.z + by.z};
    } else {
      place.address += distance(by);
      place.mapped += distance(by);
    }
    return place;
  }

  /// The same memory, holding `extent` with no padding.
  Place packed(const Extent& extent) const {
    return {kind, address, mapped, extent.width, extent.height, origin};
  }
};

/// An allocation that the driver knows.
struct KnownMemory {
  gw_memory memory{};
  Range range;           ///< In host addresses, if pinned.
  uint64_t mapped = 0;   ///< The range's start as kernels see it.
  bool managed = false;  ///< Device memory that the host can use too.

  uint64_t offset_of(uint64_t address) const {
    return address - (range.contains(address) ? range.address : mapped);
  }
};

/// An array, or else linear memory, whose shape has a height of 0 unless it is pitched.
struct TextureSource {
  Raw array = 0;
  uint64_t address = 0;
  uint64_t pitch = 0;
  ArrayShape shape;
};

struct StreamTraits {
  uint32_t flags = 0;
  int32_t priority = 0;
};

/// What a GPU or the host offers, with the driver's semantics. Core has checked every argument.
/// Each call works from any thread, and leaves the thread's current context as it was.
class Device {
 public:
  struct Identity {
    gw_device_type type{};
    int32_t ordinal = 0;
    std::string name;
    uint64_t total_memory = 0;
    int32_t driver_version = 0;
  };

  explicit Device(Identity identity) : identity(std::move(identity)) {}
  virtual ~Device() = default;

  const Identity identity;

  bool lost() const { return lost_.load(std::memory_order_acquire); }
  /// Throws the first fatal error, if there was one.
  void check_alive() const;
  /// Keeps the first fatal error.
  void lose(CudaResult result, const char* cause) noexcept;

  virtual int32_t attribute(gw_attribute attribute) = 0;
  virtual uint64_t free_memory() = 0;
  virtual Raw context() = 0;
  virtual void set_current() = 0;
  virtual void push_current() = 0;
  virtual void pop_current() = 0;
  virtual void wait() = 0;

  virtual uint64_t allocate(uint64_t bytes) = 0;
  virtual void free(Range memory) noexcept = 0;
  /// Gives the address that kernels use.
  virtual uint64_t pin(Range memory) = 0;
  /// False if the driver may still hold the pages, whose addresses must then never be used again.
  virtual bool unpin(uint64_t address) noexcept = 0;
  /// Frees pinned memory that the driver itself allocated for someone else.
  virtual void free_pinned(uint64_t address) noexcept = 0;
  /// Refuses memory that this device cannot use.
  virtual std::optional<KnownMemory> find_memory(uint64_t address) = 0;
  /// Refuses a raw value from outside that is not this device's, as far as it can tell.
  virtual void check_foreign(gw_kind kind, Raw raw) = 0;

  virtual Raw create_array(const ArrayShape& shape) = 0;
  virtual ArrayShape describe_array(Raw array) = 0;
  virtual Raw create_surface(Raw array) = 0;
  virtual Raw create_texture(const TextureSource& source, const Sampler& sampler) = 0;
  /// Destroys an array, surface, texture, stream, event or module.
  virtual void destroy(gw_kind kind, Raw raw) noexcept = 0;

  virtual Raw create_stream(const StreamTraits& traits) = 0;
  virtual StreamTraits describe_stream(Raw stream) = 0;
  virtual void wait_stream(Raw stream) = 0;
  virtual bool query_stream(Raw stream) = 0;
  virtual void follow(Raw stream, Raw event) = 0;

  virtual Raw create_event(uint32_t flags) = 0;
  virtual void record(Raw event, Raw stream) = 0;
  /// Records the work so far on every stream, other libraries' too.
  virtual void record_all(Raw event) = 0;
  virtual void wait_event(Raw event) = 0;
  virtual bool query_event(Raw event) = 0;
  virtual float elapsed(Raw start, Raw end) = 0;

  /// Queues a copy of boxes that do not overlap. Ordinary memory is in use until the stream is done.
  virtual void copy(const Place& to, const Place& from, const Extent& extent, Raw stream) = 0;
  /// Queues a fill of linear memory. The pattern has 1, 2 or 4 bytes, to which each row is aligned.
  virtual void fill(const Place& to, const Extent& extent, std::span<const std::byte> pattern,
                    Raw stream) = 0;

  virtual int32_t compiler_version() = 0;
  /// The options name an architecture, as "--gpu-architecture=...", last.
  virtual Compilation compile(const Source& source, std::vector<std::string> options) = 0;
  virtual Raw load_module(std::string_view image) = 0;
  /// 0 if there is none.
  virtual Raw find_function(Raw module, const std::string& name) = 0;
  virtual std::optional<Range> find_variable(Raw module, const std::string& name) = 0;
  virtual FunctionInfo describe_function(Raw function) = 0;
  virtual void allow_dynamic_shared(Raw function, uint32_t bytes) = 0;
  /// Reads the arguments before it returns.
  virtual void launch(Raw function, const LaunchShape& shape, std::span<void*> arguments, Raw stream) = 0;

 private:
  std::once_flag losing_;
  std::atomic<bool> lost_ = false;
  CudaResult first_result_{};
  std::string first_cause_;
};

}  // namespace gw
