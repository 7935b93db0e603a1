#pragma once

#include <functional>
#include <list>
#include <map>

#include "runtime/resource.hpp"

namespace gw {

/// The counters of gw_memory_stats that a pool keeps.
struct Ledger {
  uint64_t live_count = 0;
  uint64_t live_bytes = 0;
  uint64_t peak_bytes = 0;
  uint64_t pending_bytes = 0;
  uint64_t pooled_bytes = 0;
  uint64_t reserved_bytes = 0;
  uint64_t driver_allocations = 0;
  uint64_t driver_frees = 0;
  uint64_t limit = 0;
  uint64_t pool_cap = 0;
};

/// The one allocation path for one kind of one device's memory: accounting, the limit, reuse, and
/// what happens when memory runs out.
class Pool {
 public:
  /// Allocations with the same key can stand in for each other. Linear memory uses the width alone.
  using Key = ArrayShape;

  struct Request {
    Key key;
    uint64_t bytes;     ///< As asked for.
    uint64_t capacity;  ///< As held.
  };

  Pool(Context& context, gw_memory memory, uint64_t limit, uint64_t cap)
      : context_(context), memory_(memory), ledger_{.limit = limit, .pool_cap = cap} {}

  /// Reuses an idle allocation, or calls `make` for a new one.
  std::shared_ptr<Allocation> acquire(const Request& request, const std::function<Allocation*()>& make);

  Ledger ledger();
  void set_limit(uint64_t bytes);
  void set_cap(uint64_t bytes);
  /// Frees idle allocations, the longest idle first.
  void shrink_to(uint64_t bytes) noexcept;
  void shrink_to_cap() noexcept;

 private:
  friend class Allocation;

  /// An allocation's list nodes are made once and then only spliced, so giving it back cannot fail.
  struct Shelf {
    std::list<Allocation*> idle;
    std::list<Allocation*> in_use;
  };
  using Shelves = std::map<Key, Shelf>;

  bool admits(const Request& request) const;
  void count_live(const Request& request, Allocation& allocation);
  Allocation* reuse(const Request& request);
  Allocation* create(const Request& request, const std::function<Allocation*()>& make);
  [[noreturn]] void fail_for_memory(const Request& request);

  void on_retired(Allocation& allocation) noexcept;
  bool recycle(Allocation& allocation) noexcept;
  void on_destroyed(Allocation& allocation) noexcept;

  Context& context_;
  const gw_memory memory_;
  std::mutex mutex_;
  Ledger ledger_;
  uint64_t promised_bytes_ = 0;  // Being allocated now, outside the lock.
  std::atomic<bool> over_cap_ = false;
  Shelves shelves_;
  Shelf by_age_;
};

/// A resource that holds memory. One that came from a pool is accounted there.
class Allocation : public Resource {
 public:
  ~Allocation() override;

  Allocation* allocation() override { return pool_ ? this : Resource::allocation(); }
  uint64_t accounted_bytes(gw_memory memory) const { return pool_ && pool_->memory_ == memory ? bytes_ : 0; }

 protected:
  using Resource::Resource;
  bool reused() const { return reused_; }

 private:
  friend class Pool;

  void on_retired() noexcept override;
  bool recycle() noexcept override;

  Pool* pool_ = nullptr;
  uint64_t bytes_ = 0;  // What the ledger counts as live or pending; 0 while idle.
  uint64_t capacity_ = 0;
  bool reused_ = false;
  Pool::Shelves::iterator shelf_;
  std::list<Allocation*>::iterator on_shelf_;
  std::list<Allocation*>::iterator by_age_;
};

}  // namespace gw
