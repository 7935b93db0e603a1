#pragma once

#include "runtime/object.hpp"
#include "runtime/usage.hpp"

namespace gw {

class Allocation;
class Resource;

/// Makes a resource that is only another name for some of its whole, as a level is of a mipmap. It frees
/// nothing and so never becomes pending: make it with `std::make_shared`.
struct PartOf {
  std::shared_ptr<Resource> whole;
};

/// Something of a device's that queued work can touch. When its last reference goes it becomes pending,
/// and only once that work is over is it pooled or freed; README.md has the states. So destructors may
/// call the device, and references may be dropped anywhere. Make one with `make_resource`.
class Resource : public Object, public std::enable_shared_from_this<Resource> {
 public:
  Context& context;
  /// When its last reference went.
  std::atomic<Tick> disposed_at = UINT64_MAX;
  /// A part has its whole's, so that work on either follows work on the other.
  Usage& usage;

  Resources resources() override { return {shared_from_this()}; }

  /// Notes queued work, here and on what this stands on.
  void stamp(const MarkPointer& mark, Access access);

  /// Refuses one that has ended though references to it remain, as what OpenGL lent does at an unmap.
  virtual void require_usable() const {
    if (parent_) parent_->require_usable();
  }

  /// Call before the raw value leaves Gangway: work that Gangway never saw may then use it.
  void expose();
  bool exposed() const { return exposed_; }
  bool borrowed() const { return ownership_ == GW_BORROW; }
  /// Borrowed from outside Gangway, rather than part of another resource.
  bool lent() const { return borrowed() && !parent_; }
  bool is_part() const { return &usage != &own_usage_; }
  gw_ownership ownership() const { return ownership_; }
  /// The accounted memory that this is or stands on, if any.
  virtual Allocation* allocation() { return parent_ ? parent_->allocation() : nullptr; }

  /// The deleter of the last reference.
  void become_pending() noexcept;

 protected:
  explicit Resource(Context& context, gw_ownership ownership = GW_OWN, std::shared_ptr<Resource> parent = {})
      : context(context), usage(own_usage_), ownership_(ownership), parent_(std::move(parent)) {}
  explicit Resource(PartOf part)
      : context(part.whole->context),
        usage(part.whole->usage),
        ownership_(GW_BORROW),
        parent_(std::move(part.whole)) {}

  const std::shared_ptr<Resource>& parent() const { return parent_; }

  /// Makes the raw value one that Gangway can look up.
  virtual void publish() {}
  /// Whether anything waits for the work on it alone.
  virtual bool needs_stamps() const { return !is_part(); }
  /// Whether work that Gangway never saw could be harmed by its release.
  virtual bool needs_fence() const { return exposed_ && !borrowed(); }
  /// Whether the work of other devices can touch it too.
  virtual bool shared_by_devices() const { return stamped_by_peer_; }
  /// Whether its destructor waits for all work on its device.
  virtual bool freeing_waits() const { return false; }

  virtual void on_pending() noexcept {}
  virtual void on_surplus() noexcept {}
  virtual bool poolable() const { return false; }
  /// Keeps a poolable one for reuse, with no call to the device.
  virtual void pool() noexcept {}
  /// Whether its pool would keep it.
  virtual bool wanted_by_pool() const { return false; }
  void reset_for_reuse() noexcept;

 private:
  friend class ReleaseQueue;
  friend class ResourceList;
  friend class Spared;
  friend class Surplus;

  Usage own_usage_;
  const gw_ownership ownership_;
  const std::shared_ptr<Resource> parent_;
  std::atomic<bool> exposed_ = false;
  std::atomic<bool> owner_disposed_ = false;
  std::atomic<bool> stamped_by_peer_ = false;  // As the far end of a copy between devices is.
  Tick pending_since_ = 0;
  Resource* next_ = nullptr;  // In a ResourceList.
};

template <class T>
std::shared_ptr<T> adopt(T* resource) {
  return std::shared_ptr<T>(resource, [](Resource* last) { last->become_pending(); });
}

template <class T, class... Args>
std::shared_ptr<T> make_resource(Args&&... arguments) {
  return adopt(new T(std::forward<Args>(arguments)...));
}

}  // namespace gw
