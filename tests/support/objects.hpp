// Short ways to make and use Gangway's objects. Each throws if a call fails.
#pragma once

#include <bit>
#include <future>
#include <initializer_list>
#include <utility>
#include <vector>

#include "support/checks.hpp"

namespace support {

/// Disposes a live handle of any kind.
gw_status dispose(gw_handle handle);

/// Owns a handle of any kind.
class Handle {
 public:
  Handle() = default;
  explicit Handle(gw_handle handle) : handle_(handle) {}
  Handle(Handle&& other) noexcept : handle_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Handle() {
    if (handle_ != 0) dispose(handle_);
  }

  operator gw_handle() const { return handle_; }
  gw_handle release() { return std::exchange(handle_, 0); }

  /// Disposes now, and gives the stale handle.
  gw_handle reset(Where where = Where::current()) {
    ok(dispose(handle_), where);
    return release();
  }

 private:
  gw_handle handle_ = 0;
};

/// The last output of a call: `get(gw_array_get_info, array).width`.
template <class... Parameters, class... Inputs>
auto get(gw_status (*call)(Parameters...), const Inputs&... inputs) {
  std::remove_pointer_t<typename decltype((std::type_identity<Parameters>{}, ...))::type> output{};
  if constexpr (requires { output.struct_size; }) output.struct_size = sizeof output;
  ok(call(inputs..., &output));
  return output;
}

/// The same for a new handle: `make(gw_surface_create, array)`.
template <class... Parameters, class... Inputs>
Handle make(gw_status (*call)(Parameters...), const Inputs&... inputs) {
  return Handle(get(call, inputs...));
}

gw_device current_device();
gw_memory_stats stats(gw_memory memory, gw_device device = current_device());
/// Records the fence that an allocation would put off for one small block, so that a wrong one shows.
void hasten_reuse(gw_device device = current_device());

// These fill in struct_size.
Handle make_buffer(gw_buffer_desc desc);
Handle make_array(gw_array_desc desc);
Handle make_resident(gw_resident_desc desc);
Handle make_texture(gw_texture_desc desc);

Handle device_buffer(uint64_t bytes);
Handle pinned_buffer(uint64_t bytes);
Handle float_array(uint64_t width, uint64_t height = 0, uint64_t depth = 0);
Handle make_stream(uint32_t flags = GW_STREAM_NON_BLOCKING);

/// The elements of a pinned buffer, once its queued work is done.
template <class T>
T* host_data(gw_buffer pinned) {
  return reinterpret_cast<T*>(get(gw_buffer_access, pinned, 0, 0, GW_ACCESS_READ | GW_ACCESS_WRITE));
}

gw_endpoint endpoint(gw_endpoint_kind kind, uint64_t value, uint64_t length = 0);
gw_endpoint object(gw_handle handle);
gw_endpoint host(const void* data, uint64_t length);
template <class T>
gw_endpoint host(const std::vector<T>& values) {
  return host(values.data(), values.size() * sizeof(T));
}

/// The endpoint, starting elsewhere.
gw_endpoint at(gw_endpoint endpoint, uint64_t x, uint64_t y = 0, uint64_t z = 0);

/// The endpoint, with padding.
gw_endpoint pitched(gw_endpoint endpoint, uint64_t pitch, uint64_t rows = 0);

gw_box bytes(uint64_t width, uint64_t height = 1, uint64_t depth = 1);
gw_box texels(uint64_t width, uint64_t height = 1, uint64_t depth = 1);
gw_box whole(gw_extent extent);

/// gw_copy, for temporaries.
[[nodiscard]] gw_status copy(const gw_endpoint& destination, const gw_endpoint& source, const gw_box& box,
                             gw_stream stream = 0);

/// gw_fill, likewise.
template <class T>
[[nodiscard]] gw_status fill(const gw_endpoint& destination, const gw_box& box, const T& pattern,
                             gw_stream stream = 0) {
  return gw_fill(&destination, &box, &pattern, sizeof pattern, stream);
}

/// The bytes of a buffer or an array, less any padding.
uint64_t packed_size(gw_handle memory);

/// Writes all of a buffer or an array.
template <class T>
void upload(gw_handle memory, const std::vector<T>& values, Where where = Where::current()) {
  ok(copy(object(memory), host(values), whole(GW_EXTENT_DESTINATION)), where);
}

/// Reads all of a buffer or an array.
template <class T>
std::vector<T> download(gw_handle memory, Where where = Where::current()) {
  std::vector<T> values(packed_size(memory) / sizeof(T));
  ok(copy(host(values), object(memory), whole(GW_EXTENT_SOURCE)), where);
  return values;
}

/// A device buffer that holds `values`.
template <class T>
Handle buffer_of(const std::vector<T>& values) {
  Handle buffer = make_buffer({.count = values.size(), .element_size = sizeof(T)});
  upload(buffer, values);
  return buffer;
}

using Bytes = std::vector<uint8_t>;

/// The same bytes for the same seed.
Bytes random_bytes(uint64_t count, uint64_t seed = 1);

/// A kernel of `source`, which is compiled and loaded once for each device, until the process ends.
Handle kernel_of(const char* source, const char* name, gw_device device = current_device());

inline gw_argument arg(const Handle& handle) { return {GW_ARGUMENT_OBJECT, 0, handle}; }
inline gw_argument read_only(gw_handle handle) { return {GW_ARGUMENT_READ_ONLY_OBJECT, 0, handle}; }
inline gw_argument pointer(uint64_t address) { return {GW_ARGUMENT_POINTER, 0, address}; }
inline gw_argument arg(float value) { return {GW_ARGUMENT_BITS, 4, std::bit_cast<uint32_t>(value)}; }
inline gw_argument arg(double value) { return {GW_ARGUMENT_BITS, 8, std::bit_cast<uint64_t>(value)}; }
template <std::integral T>
gw_argument arg(T value) {
  return {std::is_signed_v<T> ? GW_ARGUMENT_SIGNED : GW_ARGUMENT_UNSIGNED, sizeof value,
          static_cast<uint64_t>(value)};
}

struct Dim3 {
  uint32_t x = 1;
  uint32_t y = 1;
  uint32_t z = 1;
};

gw_launch_desc shape(Dim3 grid = {}, Dim3 block = {}, uint32_t shared_bytes = 0);

/// gw_kernel_launch, for temporaries.
[[nodiscard]] gw_status launch(gw_kernel kernel, const gw_launch_desc& shape,
                               std::initializer_list<gw_argument> arguments, gw_stream stream = 0);

/// Holds up a stream with a kernel that spins on a pinned flag, for 10 seconds at most.
/// Get every other kernel first: on a GPU, loading code waits for all streams.
class Stall {
 public:
  explicit Stall(gw_stream stream);
  ~Stall();

  /// Lets the stream go on.
  void release();

  /// Whether the time ran out, which means that something waited for the stream.
  bool expired() const;

 private:
  Handle flag_;
  std::promise<void> released_;
  std::future<void> timer_;
};

}  // namespace support
