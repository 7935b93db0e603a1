#pragma once

#include <utility>

#include "runtime/resource.hpp"

namespace gw {

/// A first-in, first-out list that is linked through its resources, so that it works with no memory left.
class ResourceList {
 public:
  size_t size() const { return size_; }
  Resource* front() const { return first_; }
  Resource* back() const { return first_ ? last_ : nullptr; }

  void push(Resource* resource) noexcept {
    resource->next_ = nullptr;
    (first_ ? last_->next_ : first_) = resource;
    last_ = resource;
    ++size_;
  }

  /// Null if it is empty.
  Resource* pop() noexcept {
    if (!first_) return nullptr;
    --size_;
    return std::exchange(first_, first_->next_);
  }

  /// Offers each resource to `take`, and keeps, in their order, those for which it gives false.
  template <class Take>
  void offer_each(Take&& take) {
    for (size_t left = size_; left > 0; --left) {
      Resource* resource = pop();
      if (!take(resource)) push(resource);
    }
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (Resource* resource = first_; resource; resource = resource->next_) visit(*resource);
  }

 private:
  Resource* first_ = nullptr;
  Resource* last_ = nullptr;
  size_t size_ = 0;
};

}  // namespace gw
