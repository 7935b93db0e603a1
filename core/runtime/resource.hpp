#pragma once

#include "runtime/object.hpp"
#include "runtime/usage.hpp"

namespace gw {

class Allocation;

/// Something of a device's that queued work can touch. When its last reference goes it is retired,
/// and only once that work is done is it pooled or destroyed. So destructors may call the device,
/// and references may be dropped anywhere. Make one with `make_resource`.
class Resource : public Object, public std::enable_shared_from_this<Resource> {
 public:
  Context& context;
  Usage usage;

  Resources resources() override { return {shared_from_this()}; }

  /// Notes queued work, here and on what this stands on.
  void stamp(const Stamp& stamp) noexcept;

  /// Call before the raw value leaves Gangway: work that Gangway never saw may then use it.
  void expose();
  bool exposed() const { return exposed_; }
  bool borrowed() const { return ownership_ == GW_BORROW; }
  /// Borrowed from outside Gangway, rather than part of another resource.
  bool lent() const { return borrowed() && !parent_; }
  gw_ownership ownership() const { return ownership_; }
  /// The accounted memory that this is or stands on, if any.
  virtual Allocation* allocation() { return parent_ ? parent_->allocation() : nullptr; }

  /// The deleter of the last reference.
  void retire() noexcept;

 protected:
  explicit Resource(Context& context, gw_ownership ownership = GW_OWN, std::shared_ptr<Resource> parent = {})
      : context(context), ownership_(ownership), parent_(std::move(parent)) {}

  const std::shared_ptr<Resource>& parent() const { return parent_; }

  /// Makes the raw value one that Gangway can look up.
  virtual void publish() {}
  /// Whether unseen work could be harmed by its release.
  virtual bool needs_fence() const { return exposed_ && !borrowed(); }
  virtual void on_retired() noexcept {}
  /// Keeps it for reuse, with no call to the device. False if it is to be destroyed.
  virtual bool recycle() noexcept { return false; }
  void reset_for_reuse() noexcept;

 private:
  friend class Reaper;
  friend class Spared;

  const gw_ownership ownership_;
  const std::shared_ptr<Resource> parent_;
  std::atomic<bool> exposed_ = false;
  std::atomic<bool> claimed_ = false;  // An owner has disposed it, so it is not to be spared.
  Tick fence_ = 0;
  Resource* next_retired_ = nullptr;
};

template <class T>
std::shared_ptr<T> adopt(T* resource) {
  return std::shared_ptr<T>(resource, [](Resource* last) { last->retire(); });
}

template <class T, class... Args>
std::shared_ptr<T> make_resource(Args&&... arguments) {
  return adopt(new T(std::forward<Args>(arguments)...));
}

}  // namespace gw
