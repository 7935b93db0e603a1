// An array in device memory, with value semantics.
#pragma once

#if __cplusplus <= 201703L
#error "Gangway's C++ classes need C++20: compile with -std=c++20"
#else

#include <gangway/gangway.h>

#include <algorithm>
#include <filesystem>
#include <gangway/cuda_ptr.hpp>
#include <gangway/element.hpp>
#include <gangway/npy.hpp>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

// Declared and not included, so that only those who archive need Boost. Every archive header defines them.
namespace boost::serialization {
template <class T>
class array_wrapper;
template <class T>
class nvp;
template <class T>
struct version;
}  // namespace boost::serialization

namespace gangway {

/// A fixed number of elements on one device. A copy is deep and lies on its source's device.
template <class T>
class CudaDynArray {
  static_assert(std::is_trivially_copyable_v<T>, "elements move between memories as bytes");

 public:
  /// The element type.
  using value_type = T;

  /// The Boost.Serialization class version.
  static constexpr unsigned int version = 2;

  /// An empty array, which touches no device.
  CudaDynArray() = default;

  /// Uninitialised elements on the device with this ordinal; -1 is the thread's current one.
  explicit CudaDynArray(std::size_t length, int device_hint = -1)
      : CudaDynArray(find(device_hint), length, {}) {}

  /// Uploads a vector to the current device.
  CudaDynArray(const std::vector<T>& host) : CudaDynArray(host, -1) {}

  /// Uploads any contiguous range of T.
  template <std::ranges::contiguous_range Range>
    requires std::same_as<std::ranges::range_value_t<Range>, T>
  explicit CudaDynArray(const Range& host, int device_hint = -1)
      : CudaDynArray(find(device_hint), std::span<const T>(host)) {}

  /// Copies the elements.
  CudaDynArray(const CudaDynArray& other) {
    if (other.buffer_ != 0) *this = other.copy_to(other.device());
  }

  /// Takes the memory, and leaves `other` empty.
  CudaDynArray(CudaDynArray&& other) noexcept { swap(other); }

  /// Copies the elements. If that fails, this array is as it was.
  CudaDynArray& operator=(const CudaDynArray& other) {
    if (this != &other) CudaDynArray(other).swap(*this);
    return *this;
  }

  /// Frees this array's memory, takes that of `other`, and leaves it empty.
  CudaDynArray& operator=(CudaDynArray&& other) noexcept {
    CudaDynArray(std::move(other)).swap(*this);
    return *this;
  }

  /// Frees the memory once queued work is done with it.
  ~CudaDynArray() {
    if (buffer_ != 0) gw_buffer_dispose(buffer_);
  }

  /// An array that shares the memory of a buffer with no gaps. The handle stays the caller's.
  static CudaDynArray from_handle(gw_buffer buffer) {
    describe(buffer);  // A handle of another kind is an Error, as a stale one is.
    CudaDynArray array;
    check(gw_handle_share(buffer, GW_ROLE_FLAT_BUFFER, sizeof(T), &array.buffer_));
    array.length_ = describe(array.buffer_).count;
    return array;
  }

  /// The C handle, which this array keeps and disposes; 0 after default construction or a move.
  gw_buffer handle() const noexcept { return buffer_; }

  /// The number of elements.
  std::size_t size() const noexcept { return length_; }

  /// Whether there are none.
  bool empty() const noexcept { return length_ == 0; }

  /// The bytes that the elements take.
  std::size_t allocSize() const noexcept { return length_ * sizeof(T); }

  /// The device's ordinal; -1 if the array is empty, or on the only host device.
  int get_device() const {
    if (empty()) return -1;
    gw_device_info info{};
    info.struct_size = sizeof info;
    check(gw_device_get_info(device(), &info));
    int32_t devices = 0;
    check(gw_device_get_count(&devices));
    return info.type == GW_DEVICE_CUDA || devices > 1 ? info.ordinal : -1;
  }

  /// @name The first element and the place after the last; both null if the array is empty.
  /// @{
  CudaPtr<T> begin() { return at(0); }
  CudaPtr<T> end() { return at(length_); }
  CudaPtr<const T> begin() const { return at(0); }
  CudaPtr<const T> end() const { return at(length_); }
  CudaPtr<const T> cbegin() const { return at(0); }
  CudaPtr<const T> cend() const { return at(length_); }
  /// @}

  /// A copy on the device with this ordinal; -1 is the current one.
  CudaDynArray copy_to_device(int device) const { return copy_to(find(device)); }

  /// Downloads the elements to the start of `host`.
  void copy_to_host(std::span<T> host) const {
    detail::copy(detail::endpoint(host), endpoint(), allocSize());
  }

  /// Downloads the elements.
  operator std::vector<T>() const {
    std::vector<T> host(length_);
    copy_to_host(host);
    return host;
  }

  /// Exchanges two arrays' memory.
  void swap(CudaDynArray& other) noexcept {
    std::swap(buffer_, other.buffer_);
    std::swap(length_, other.length_);
  }

  /// Writes a NumPy file of one dimension. If that fails, the old file stays whole.
  void save_npy(const std::filesystem::path& path) const
    requires Element<T>
  {
    if (buffer_ == 0) return CudaDynArray(0).save_npy(path);
    check(gw_buffer_save_npy(buffer_, element_of<T>, detail::c_path(path).c_str()));
  }

  /// Reads a NumPy file of T, of any shape, flattened in C order.
  static CudaDynArray load_npy(const std::filesystem::path& path, int device_hint = -1)
    requires Element<T>
  {
    CudaDynArray array;
    check(gw_buffer_load_npy(find(device_hint), element_of<T>, detail::c_path(path).c_str(), &array.buffer_));
    array.length_ = describe(array.buffer_).count;
    return array;
  }

  /// Writes a NumPy file with a shape, whose last index is x.
  void save_npy(const std::filesystem::path& path, const std::vector<int64_t>& shape) const
    requires Element<T>
  {
    if (buffer_ == 0) return CudaDynArray(0).save_npy(path, shape);
    const int64_t scalar = 0;  // A null shape would stand for the array's own.
    check(gw_npy_save(detail::c_path(path).c_str(), buffer_, element_of<T>,
                      shape.empty() ? &scalar : shape.data(), static_cast<uint32_t>(shape.size())));
  }

  /// Reads `count` slices of a file, along its first index, flattened in C order.
  static CudaDynArray load_npy_slices(const std::filesystem::path& path, std::size_t first, std::size_t count,
                                      int device_hint = -1)
    requires Element<T>
  {
    const std::vector<int64_t> shape = npy_info(path).shape;
    // A range that reaches past the file is refused below, by name.
    std::size_t length =
        std::min<std::size_t>(count, shape.empty() ? 1 : shape[0] - std::min<std::size_t>(first, shape[0]));
    for (std::size_t axis = 1; axis < shape.size(); ++axis) length *= static_cast<std::size_t>(shape[axis]);
    CudaDynArray array(length, device_hint);
    array.fill_from_npy(path, first, count);
    return array;
  }

  /// The same into this array, which must have the slices' size.
  void fill_from_npy(const std::filesystem::path& path, std::size_t first = 0, std::size_t count = GW_ALL)
    requires Element<T>
  {
    if (buffer_ == 0) *this = CudaDynArray(0);
    check(gw_npy_load(detail::c_path(path).c_str(), first, count, element_of<T>, buffer_));
  }

  /// Boost.Serialization: writes the count as a uint64_t, then the elements.
  template <class Archive>
  void save(Archive& archive, const unsigned int /*version*/) const {
    std::vector<T> host = *this;
    uint64_t count = length_;
    field(archive, "count", count);
    elements(archive, host);
  }

  /// Boost.Serialization: reads onto this array's device. If that fails, the array is as it was.
  template <class Archive>
  void load(Archive& archive, const unsigned int in_version) {
    if (in_version != version) {
      throw std::invalid_argument("the archive holds a CudaDynArray of version " +
                                  std::to_string(in_version) + ", not " + std::to_string(version));
    }
    uint64_t count = 0;
    field(archive, "count", count);
    // Growing as elements arrive lets a damaged count fail at the archive's end, not in a huge allocation.
    std::vector<T> host;
    while (host.size() < count) {
      const std::size_t done = host.size();
      host.resize(std::min<uint64_t>(count, 2 * done + 4096));
      elements(archive, std::span(host).subspan(done));
    }
    *this = CudaDynArray(device(), std::span<const T>(host));
  }

  /// Boost.Serialization's entry, which calls save or load.
  template <class Archive>
  void serialize(Archive& archive, const unsigned int in_version) {
    if constexpr (Archive::is_saving::value) {
      save(archive, in_version);
    } else {
      load(archive, in_version);
    }
  }

 private:
  struct Uninitialized {};

  CudaDynArray(gw_device device, std::size_t length, Uninitialized) : length_(length) {
    const gw_buffer_desc desc{sizeof desc, device, GW_MEMORY_DEVICE, 0, length, sizeof(T), 0, 0};
    check(gw_buffer_create(&desc, &buffer_));
  }

  CudaDynArray(gw_device device, std::span<const T> host) : CudaDynArray(device, host.size(), {}) {
    detail::copy(endpoint(), detail::endpoint(host), allocSize());
  }

  static gw_device find(int ordinal) {
    gw_device device = 0;
    if (ordinal != -1) check(gw_device_get(ordinal, &device));
    return device;
  }

  static gw_buffer_info describe(gw_buffer buffer) {
    gw_buffer_info info{};
    info.struct_size = sizeof info;
    check(gw_buffer_get_info(buffer, &info));
    return info;
  }

  template <class Archive, class Value>
  static void field(Archive& archive, const char* name, Value& value) {
    const boost::serialization::nvp<Value> named(name, value);
    archive & named;
  }

  template <class Archive>
  static void elements(Archive& archive, std::span<T> host) {
    const boost::serialization::array_wrapper<T> array(host.data(), host.size());
    if (!host.empty()) archive & array;
  }

  gw_device device() const { return buffer_ == 0 ? 0 : describe(buffer_).device; }

  gw_endpoint endpoint() const { return detail::endpoint(GW_ENDPOINT_OBJECT, buffer_); }

  CudaDynArray copy_to(gw_device device) const {
    CudaDynArray copy(device, length_, {});
    detail::copy(copy.endpoint(), endpoint(), allocSize());
    return copy;
  }

  // Asked for on demand: memory whose address was never read is reused with no fence.
  CudaPtr<T> at(std::size_t index) const {
    if (empty()) return nullptr;
    uint64_t address = 0;
    check(gw_buffer_get_pointer(buffer_, GW_SIDE_DEVICE, &address));
    return {reinterpret_cast<T*>(address) + index, get_device()};
  }

  gw_buffer buffer_ = 0;
  std::size_t length_ = 0;
};

/// Takes the element type from a range.
template <std::ranges::contiguous_range Range>
CudaDynArray(const Range&, int = -1) -> CudaDynArray<std::ranges::range_value_t<Range> >;

}  // namespace gangway

/// Tells Boost the class version.
template <class T>
struct boost::serialization::version<gangway::CudaDynArray<T> > {
  static constexpr int value = gangway::CudaDynArray<T>::version;
};

#endif
