#pragma once

#include <array>
#include <memory>
#include <span>

namespace gw {

/// A list that never grows past the capacity that it is made with. Up to `local` items it allocates nothing,
/// and its items never move.
template <class T, size_t local>
class SmallList {
 public:
  explicit SmallList(size_t capacity)
      : capacity_(capacity),
        begin_(capacity <= local ? reinterpret_cast<T*>(storage_.data())
                                 : std::allocator<T>().allocate(capacity)) {}
  SmallList(const SmallList&) = delete;
  ~SmallList() {
    std::destroy(begin_, end_);
    if (capacity_ > local) std::allocator<T>().deallocate(begin_, capacity_);
  }

  template <class... Args>
  T& add(Args&&... arguments) {
    std::construct_at(end_, std::forward<Args>(arguments)...);
    return *end_++;
  }
  std::span<T> items() { return {begin_, end_}; }

 private:
  alignas(T) std::array<std::byte, local * sizeof(T)> storage_;
  const size_t capacity_;
  T* const begin_;
  T* end_ = begin_;
};

}  // namespace gw
