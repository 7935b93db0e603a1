// Typed device pointers, and copies through them.
#pragma once

#if __cplusplus <= 201703L
#error "Gangway's C++ classes need C++20: compile with -std=c++20"
#else

#include <gangway/copy.h>

#include <compare>
#include <cstddef>
#include <gangway/check.hpp>
#include <iterator>
#include <span>
#include <type_traits>

namespace gangway {

/// A position in device memory. It owns nothing, and the host reaches its elements through gangway::copy.
template <class T>
class CudaPtr {
 public:
  /// The type pointed to.
  using element_type = T;
  /// The same without const.
  using value_type = std::remove_cv_t<T>;
  /// A distance in elements.
  using difference_type = std::ptrdiff_t;
  /// @name For std::distance, std::next and their kin. The host cannot dereference it.
  /// @{
  using iterator_category = std::random_access_iterator_tag;
  using pointer = T*;
  using reference = void;
  /// @}

  /// A null pointer.
  constexpr CudaPtr(std::nullptr_t = nullptr) noexcept {}

  /// A pointer to memory of the GPU with this ordinal.
  constexpr CudaPtr(T* address, int device) noexcept : pointer_(address), device_(device) {}

  /// Adds const.
  template <class U>
    requires std::is_same_v<const U, T>
  constexpr CudaPtr(CudaPtr<U> other) noexcept : CudaPtr(other.get(), other.get_device()) {}

  /// The address, for a kernel or a CUDA library.
  constexpr T* get() const noexcept { return pointer_; }

  /// The device's ordinal; -1 if null, or on the only host device.
  constexpr int get_device() const noexcept { return device_; }

  /// Whether it is not null.
  constexpr explicit operator bool() const noexcept { return pointer_ != nullptr; }

  /// @name Arithmetic and comparison, as for T*.
  /// @{
  constexpr CudaPtr& operator+=(difference_type n) noexcept { return *this = *this + n; }
  constexpr CudaPtr& operator-=(difference_type n) noexcept { return *this = *this - n; }
  constexpr CudaPtr& operator++() noexcept { return *this += 1; }
  constexpr CudaPtr& operator--() noexcept { return *this -= 1; }
  constexpr CudaPtr operator++(int) noexcept { return ++*this - 1; }
  constexpr CudaPtr operator--(int) noexcept { return --*this + 1; }
  friend constexpr CudaPtr operator+(CudaPtr p, difference_type n) noexcept {
    return {p.pointer_ + n, p.device_};
  }
  friend constexpr CudaPtr operator+(difference_type n, CudaPtr p) noexcept { return p + n; }
  friend constexpr CudaPtr operator-(CudaPtr p, difference_type n) noexcept { return p + -n; }
  friend constexpr difference_type operator-(CudaPtr a, CudaPtr b) noexcept {
    return a.pointer_ - b.pointer_;
  }
  friend constexpr bool operator==(CudaPtr a, CudaPtr b) noexcept { return a.pointer_ == b.pointer_; }
  friend constexpr std::strong_ordering operator<=>(CudaPtr a, CudaPtr b) noexcept {
    return std::compare_three_way{}(a.pointer_, b.pointer_);
  }
  /// @}

 private:
  T* pointer_ = nullptr;
  int device_ = -1;
};

namespace detail {

inline gw_endpoint endpoint(gw_endpoint_kind kind, uint64_t value, uint64_t length = 0) {
  gw_endpoint endpoint{};
  endpoint.struct_size = sizeof endpoint;
  endpoint.kind = kind;
  endpoint.value = value;
  endpoint.length = length;
  return endpoint;
}

template <class T>
gw_endpoint endpoint(CudaPtr<T> pointer) {
  return endpoint(GW_ENDPOINT_POINTER, reinterpret_cast<uintptr_t>(pointer.get()));
}

template <class T>
gw_endpoint endpoint(std::span<T> host) {
  return endpoint(GW_ENDPOINT_HOST, reinterpret_cast<uintptr_t>(host.data()), host.size_bytes());
}

inline void copy(const gw_endpoint& destination, const gw_endpoint& source, uint64_t bytes) {
  const gw_box box{sizeof box, GW_EXTENT_BYTES, bytes, 1, 1, 0};
  if (bytes != 0) check(gw_copy(&destination, &source, &box, 0));
}

template <class T>
uint64_t bytes_between(CudaPtr<T> first, CudaPtr<T> last) {
  if (last < first) throw std::invalid_argument("last lies before first");
  return static_cast<uint64_t>(last - first) * sizeof(T);
}

}  // namespace detail

/// Uploads host elements. Like the two below, it is checked against the allocation and returns when done.
template <class T>
void copy(std::type_identity_t<std::span<const T> > source, CudaPtr<T> destination) {
  static_assert(!std::is_const_v<T>, "the destination is const");
  detail::copy(detail::endpoint(destination), detail::endpoint(source), source.size_bytes());
}

/// Downloads [first, last) to the start of `destination`.
template <class T>
void copy(CudaPtr<T> first, CudaPtr<T> last, std::span<std::remove_const_t<T> > destination) {
  detail::copy(detail::endpoint(destination), detail::endpoint(first), detail::bytes_between(first, last));
}

/// Uploads [first, last) of a vector or the like, and gives the end of what it wrote, as std::copy does.
template <std::contiguous_iterator Host, class T>
  requires std::same_as<std::iter_value_t<Host>, T>
CudaPtr<T> copy(Host first, Host last, CudaPtr<T> destination) {
  if (last < first) throw std::invalid_argument("last lies before first");
  gangway::copy(std::span<const T>(first, last), destination);
  return destination + (last - first);
}

/// Downloads likewise. The room at an iterator cannot be checked; a C array still goes as a span.
template <class T, class Host>
  requires std::contiguous_iterator<std::remove_cvref_t<Host> > &&
           std::same_as<std::iter_reference_t<Host>, std::remove_const_t<T>&>
auto copy(CudaPtr<T> first, CudaPtr<T> last, Host&& given) {
  const std::remove_cvref_t<Host> destination = given;
  const std::span<std::remove_const_t<T> > room(destination, detail::bytes_between(first, last) / sizeof(T));
  gangway::copy(first, last, room);
  return destination + (last - first);
}

/// Copies [first, last) within or between devices.
template <class T>
void copy(CudaPtr<T> first, CudaPtr<T> last, CudaPtr<std::remove_const_t<T> > destination) {
  detail::copy(detail::endpoint(destination), detail::endpoint(first), detail::bytes_between(first, last));
}

}  // namespace gangway

#endif
