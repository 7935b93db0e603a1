#pragma once

#include "runtime/resource_list.hpp"
#include "runtime/surplus.hpp"
#include "services/spin_lock.hpp"

namespace gw {

/// One device's pending resources, each waiting for the work that may touch it.
class ReleaseQueue {
 public:
  /// While one lives, resources that this thread lets go of are freed at once if nothing uses them.
  /// Elsewhere they are only pooled or queued: the thread may be a finalizer, or hold a lock.
  class Scope {
   public:
    Scope() noexcept;
    Scope(const Scope&) = delete;
    ~Scope();
  };

  /// What to do about the fences that exposed resources wait for.
  enum class Fences {
    poll,     ///< Only ask after those that have been recorded.
    request,  ///< Record new ones too, unless GW_SETTING_CONTEXT_FENCE forbids it.
  };

  explicit ReleaseQueue(Context& context) : context_(context) {}

  size_t size() const { return count_; }
  /// Outside a Scope this never calls the device.
  void take(Resource* pending) noexcept;
  /// Releases what is ready, without waiting. It looks past at most `patience` resources that are not.
  void collect(size_t patience, Fences fences = Fences::poll) noexcept;
  /// Gives up exposed memory that its pool has no room for, or with `all` any. Freeing waits for the
  /// device by itself, so they need no fence.
  void give_up_exposed(bool all) noexcept;
  /// Waits for the work on all that is pending now, and releases it.
  void drain();

 private:
  /// Exposed resources in the order of their disposal, and so of the fences that release them.
  struct Exposed {
    bool on_every_device;
    ResourceList list = {};
    std::atomic<Tick> newest = 0;  ///< When the last one became pending; 0 if there is none.
  };

  /// Calls `visit` with each live device whose fence the list waits for, if it has anything in it.
  template <class Visit>
  void for_each_fence(Exposed& exposed, Visit&& visit);
  bool fenced(const Exposed& exposed, Tick tick) const;
  bool freeing_fences(const Resource& resource) const;
  bool release(Resource* idle) noexcept;
  void push(ResourceList& list, Resource* pending) noexcept;
  void recount() noexcept;

  Context& context_;
  SpinLock mutex_;
  ResourceList stamped_;  // These wait only for work that Gangway queued.
  std::array<Exposed, 2> exposed_{{{false}, {true}}};
  std::atomic<size_t> count_ = 0;  // Of all three lists, so that an empty queue costs no lock.
};

}  // namespace gw
