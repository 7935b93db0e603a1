#include "runtime/pool.hpp"

#include "runtime/context.hpp"
#include "support/arithmetic.hpp"

namespace gw {

std::shared_ptr<Allocation> Pool::acquire(Request request, Need need, const Make& make) {
  context_.device.check_alive();
  if (need == Need::asked_for) worth_a_fence() ? context_.prepare_allocation() : context_.collect();
  // What the pool will not keep gains nothing from a size class.
  if (request.capacity > cap_) request.capacity = request.least;
  Allocation* found = reuse(request);
  const auto retry = [&] {
    found = reuse(request);
    if (!found) found = create(request, need, make);
  };
  if (!found) {
    // Worth a longer look than usual: the driver's allocation costs far more.
    context_.releases.collect(64);
    retry();
  }
  if (!found && need == Need::optional) return nullptr;
  if (!found && request.bytes <= ledger().limit) {
    context_.releases.drain();
    retry();
    if (!found) context_.trim();
    if (!found) retry();
    if (!found && std::exchange(request.capacity, request.least) != request.least) retry();
  }
  if (!found) fail_for_memory(request);
  // Until now, these told a kernel's fault what a stale pointer had led to.
  found->disposed_at.store(UINT64_MAX, std::memory_order_relaxed);
  found->clear_label();
  return adopt(found);
}

Ledger Pool::ledger() {
  const std::lock_guard lock(mutex_);
  ledger_.pool_cap = cap_;
  return ledger_;
}

void Pool::set_limit(uint64_t bytes) {
  const std::lock_guard lock(mutex_);
  ledger_.limit = bytes;
}

void Pool::set_cap(uint64_t bytes) {
  cap_ = bytes;
  shrink_to(bytes);
}

void Pool::shrink_to(uint64_t bytes) noexcept {
  std::unique_lock lock(mutex_);
  while (ledger_.pooled_bytes > bytes) {
    Allocation* oldest = by_age_.pooled.back();
    take_off_shelf(*oldest);
    // Under the lock, so that a thread that is short of memory finds it here or there.
    context_.surplus.add(oldest);
  }
  check_cap();
}

// A fence costs as much as a launch, so small blocks wait until a few can share one.
bool Pool::worth_a_fence() {
  const size_t pending = context_.releases.size();
  return pending >= 4 || (pending > 0 && ledger().pending_bytes >= 16 * mib);
}

bool Pool::admits(const Request& request) const {
  // The limit counts bytes as asked for. The second test stops many tiny allocations from holding far more.
  const uint64_t limit = ledger_.limit;
  return ledger_.live_bytes + ledger_.pending_bytes + promised_bytes_ + request.bytes <= limit &&
         used_capacity_ + request.capacity <= capped_sum(limit, limit / 8 + 64 * kib);
}

void Pool::count_live(const Request& request, Allocation& allocation) {
  allocation.bytes_ = request.bytes;
  used_capacity_ += allocation.capacity_;
  ++ledger_.live_count;
  ledger_.live_bytes += request.bytes;
  ledger_.peak_bytes = std::max(ledger_.peak_bytes, ledger_.live_bytes);
}

void Pool::take_off_shelf(Allocation& allocation) {
  Shelf& shelf = allocation.shelf_->second;
  shelf.others.splice(shelf.others.end(), shelf.pooled, allocation.on_shelf_);
  by_age_.others.splice(by_age_.others.end(), by_age_.pooled, allocation.by_age_);
  ledger_.pooled_bytes -= allocation.capacity_;
  check_cap();
}

void Pool::check_cap() {
  over_cap_.store(ledger_.pooled_bytes + ledger_.pending_bytes > cap_, std::memory_order_relaxed);
}

Allocation* Pool::reuse(const Request& request) {
  const std::lock_guard lock(mutex_);
  const auto found = shelves_.find({request.capacity, request.shape});
  if (found == shelves_.end() || found->second.pooled.empty() || !admits(request)) return nullptr;
  Allocation* newest = found->second.pooled.front();
  take_off_shelf(*newest);
  newest->reused_ = true;
  count_live(request, *newest);
  return newest;
}

Allocation* Pool::create(const Request& request, Need need, const Make& make) {
  std::unique_lock lock(mutex_);
  if (!admits(request)) return nullptr;
  // Pooled memory gives way, so that the limit bounds what is really held. Freeing it waits for the device.
  const uint64_t room =
      ledger_.limit - (ledger_.live_bytes + ledger_.pending_bytes + promised_bytes_ + request.bytes);
  const bool crowded = ledger_.reserved_bytes - used_capacity_ > room;
  if (crowded && need == Need::optional) return nullptr;
  promised_bytes_ += request.bytes;
  lock.unlock();

  std::unique_ptr<Allocation> made;
  const auto withdraw_promise = [&] {
    if (!lock) lock.lock();
    promised_bytes_ -= request.bytes;
  };
  try {
    if (crowded) {
      shrink_to(room);
      context_.surplus.free_now();
    }
    made.reset(make(request.capacity));
    std::list<Allocation*> on_shelf{made.get()};
    std::list<Allocation*> by_age{made.get()};
    lock.lock();
    made->shelf_ = shelves_.try_emplace({request.capacity, request.shape}).first;
    made->on_shelf_ = on_shelf.begin();
    made->by_age_ = by_age.begin();
    made->shelf_->second.others.splice(made->shelf_->second.others.end(), on_shelf);
    by_age_.others.splice(by_age_.others.end(), by_age);
  } catch (const std::exception& failure) {
    withdraw_promise();
    lock.unlock();
    const auto* error = dynamic_cast<const Error*>(&failure);
    if (error && error->status() == GW_ERROR_OUT_OF_MEMORY) return nullptr;
    throw;
  }
  withdraw_promise();
  made->pool_ = this;
  made->capacity_ = request.capacity;
  ledger_.reserved_bytes += request.capacity;
  ++ledger_.driver_allocations;
  count_live(request, *made);
  return made.release();
}

void Pool::fail_for_memory(const Request& request) {
  constexpr std::array names{"device", "pinned", "array"};
  std::unique_lock lock(mutex_);
  const Ledger now = ledger_;
  const bool limited = !admits(request);
  lock.unlock();
  fail(GW_ERROR_OUT_OF_MEMORY, CudaResult::out_of_memory,
       "out of {} memory on device {}: {} bytes requested, {} bytes live in {} allocations, {} bytes spared, "
       "{}",
       names.at(static_cast<size_t>(memory_)), context_.ordinal(), request.bytes, now.live_bytes,
       now.live_count, context_.spared.bytes(memory_),
       limited ? std::format("and the limit is {} bytes", now.limit)
               : std::string("and no more is to be had"));
}

void Pool::on_pending(Allocation& allocation) noexcept {
  const std::lock_guard lock(mutex_);
  --ledger_.live_count;
  ledger_.live_bytes -= allocation.bytes_;
  ledger_.pending_bytes += allocation.bytes_;
  check_cap();
}

void Pool::on_pooled(Allocation& allocation) noexcept {
  const std::lock_guard lock(mutex_);
  Shelf& shelf = allocation.shelf_->second;
  shelf.pooled.splice(shelf.pooled.begin(), shelf.others, allocation.on_shelf_);
  // One that is larger than the cap must go first, rather than push out all the rest.
  const auto position = allocation.capacity_ > cap_ ? by_age_.pooled.end() : by_age_.pooled.begin();
  by_age_.pooled.splice(position, by_age_.others, allocation.by_age_);
  ledger_.pending_bytes -= std::exchange(allocation.bytes_, 0);
  used_capacity_ -= allocation.capacity_;
  ledger_.pooled_bytes += allocation.capacity_;
  check_cap();
}

void Pool::on_surplus(Allocation& allocation) noexcept {
  const std::lock_guard lock(mutex_);
  ledger_.pending_bytes -= std::exchange(allocation.bytes_, 0);
  used_capacity_ -= allocation.capacity_;
  check_cap();
}

void Pool::on_freed(Allocation& allocation) noexcept {
  const std::lock_guard lock(mutex_);
  Shelf& shelf = allocation.shelf_->second;
  shelf.others.erase(allocation.on_shelf_);
  if (shelf.others.empty() && shelf.pooled.empty()) shelves_.erase(allocation.shelf_);
  by_age_.others.erase(allocation.by_age_);
  ledger_.reserved_bytes -= allocation.capacity_;
  ++ledger_.driver_frees;
}

Allocation::~Allocation() {
  if (pool_) pool_->on_freed(*this);
}

void Allocation::on_pending() noexcept {
  if (pool_) pool_->on_pending(*this);
}

void Allocation::on_surplus() noexcept {
  // One that comes off the shelf is counted already.
  if (pool_ && bytes_ > 0) pool_->on_surplus(*this);
}

void Allocation::pool() noexcept {
  reset_for_reuse();
  pool_->on_pooled(*this);
}

}  // namespace gw
