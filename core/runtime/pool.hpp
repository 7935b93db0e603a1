#pragma once

#include <functional>
#include <list>
#include <map>

#include "runtime/resource.hpp"
#include "services/spin_lock.hpp"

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

/// Why memory is allocated, which says what the allocation may do to get it.
enum class Need {
  asked_for,  ///< The caller is allocating. It may record a fence, and waits rather than fail.
  implied,    ///< A launch or a refresh needs it. It records no fence unless memory has run out.
  optional,   ///< A copy has a slower way without it. It never waits, and gives null instead.
};

/// The one allocation path for one kind of one device's memory: accounting, the limit, reuse, and
/// what happens when memory runs out.
class Pool {
 public:
  struct Request {
    ArrayShape shape;   ///< Linear memory has none, but for flags that keep its kinds apart.
    uint64_t bytes;     ///< As asked for.
    uint64_t capacity;  ///< The size class, which makes reuse likely.
    uint64_t least;     ///< The smallest capacity that serves.
  };
  using Make = std::function<Allocation*(uint64_t capacity)>;

  Pool(Context& context, gw_memory memory, uint64_t limit, uint64_t cap)
      : context_(context), memory_(memory), ledger_{.limit = limit}, cap_(cap) {}

  /// Reuses a pooled allocation, or calls `make` for a new one.
  std::shared_ptr<Allocation> acquire(Request request, Need need, const Make& make);

  Ledger ledger();
  void set_limit(uint64_t bytes);
  void set_cap(uint64_t bytes);
  uint64_t cap() const { return cap_; }
  /// Whether it holds, pooled and pending, more than its cap.
  bool over_cap() const { return over_cap_; }
  /// Makes pooled allocations surplus, the longest pooled first, until at most `bytes` are left.
  void shrink_to(uint64_t bytes) noexcept;

 private:
  friend class Allocation;

  /// An allocation's list nodes are made once and then only spliced, so giving it back cannot fail.
  struct Shelf {
    std::list<Allocation*> pooled;
    std::list<Allocation*> others;
  };
  /// Allocations of the same shape and capacity can stand in for each other.
  using Shelves = std::map<std::pair<uint64_t, ArrayShape>, Shelf>;

  bool worth_a_fence();
  bool admits(const Request& request) const;
  void count_live(const Request& request, Allocation& allocation);
  void take_off_shelf(Allocation& allocation);
  void check_cap();
  Allocation* reuse(const Request& request);
  Allocation* create(const Request& request, Need need, const Make& make);
  [[noreturn]] void fail_for_memory(const Request& request);

  void on_pending(Allocation& allocation) noexcept;
  void on_pooled(Allocation& allocation) noexcept;
  void on_surplus(Allocation& allocation) noexcept;
  void on_freed(Allocation& allocation) noexcept;

  Context& context_;
  const gw_memory memory_;
  SpinLock mutex_;
  Ledger ledger_;
  uint64_t promised_bytes_ = 0;  // Being allocated now, outside the lock.
  uint64_t used_capacity_ = 0;   // Of live and pending allocations.
  std::atomic<uint64_t> cap_;
  std::atomic<bool> over_cap_ = false;
  Shelves shelves_;
  Shelf by_age_;
};

/// A resource that holds memory. One that came from a pool is accounted there.
class Allocation : public Resource {
 public:
  ~Allocation() override;

  Allocation* allocation() override { return pool_ ? this : Resource::allocation(); }
  /// These two describe one that `allocation` gave.
  gw_memory accounted_memory() const { return pool_->memory_; }
  uint64_t accounted_bytes() const { return bytes_; }

 protected:
  using Resource::Resource;
  bool reused() const { return reused_; }

 private:
  friend class Pool;

  void on_pending() noexcept override;
  void on_surplus() noexcept override;
  bool poolable() const override { return pool_ != nullptr; }
  void pool() noexcept override;
  bool wanted_by_pool() const override { return pool_ && !pool_->over_cap(); }

  Pool* pool_ = nullptr;
  uint64_t bytes_ = 0;  // What the ledger counts as live or pending; 0 in any other state.
  uint64_t capacity_ = 0;
  bool reused_ = false;
  Pool::Shelves::iterator shelf_;
  std::list<Allocation*>::iterator on_shelf_;
  std::list<Allocation*>::iterator by_age_;
};

}  // namespace gw
