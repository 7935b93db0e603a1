#include "memory/pool.hpp"

#include "runtime/context.hpp"
#include "support/process.hpp"

namespace gw {

std::shared_ptr<Allocation> Pool::acquire(const Request& request, const std::function<Allocation*()>& make) {
  context_.device.check_alive();
  Allocation* found = reuse(request);
  const auto retry = [&] {
    found = reuse(request);
    if (!found) found = create(request, make);
  };
  if (!found) {
    // Worth a longer look than usual: the driver's allocation costs far more.
    context_.collect(64);
    retry();
  }
  if (!found && request.bytes <= ledger().limit) {
    context_.reaper.drain();
    retry();
    if (!found) context_.trim();
    if (!found) retry();
  }
  if (!found) fail_for_memory(request);
  return adopt(found);
}

Ledger Pool::ledger() {
  const std::lock_guard lock(mutex_);
  return ledger_;
}

void Pool::set_limit(uint64_t bytes) {
  const std::lock_guard lock(mutex_);
  ledger_.limit = bytes;
}

void Pool::set_cap(uint64_t bytes) {
  {
    const std::lock_guard lock(mutex_);
    ledger_.pool_cap = bytes;
  }
  shrink_to(bytes);
}

void Pool::shrink_to(uint64_t bytes) noexcept {
  while (!exiting) {
    std::unique_lock lock(mutex_);
    over_cap_ = ledger_.pooled_bytes > ledger_.pool_cap;
    if (ledger_.pooled_bytes <= bytes) return;
    Allocation* oldest = by_age_.idle.back();
    Shelf& shelf = oldest->shelf_->second;
    shelf.in_use.splice(shelf.in_use.end(), shelf.idle, oldest->on_shelf_);
    by_age_.in_use.splice(by_age_.in_use.end(), by_age_.idle, oldest->by_age_);
    ledger_.pooled_bytes -= oldest->capacity_;
    lock.unlock();
    delete oldest;
  }
}

void Pool::shrink_to_cap() noexcept {
  if (over_cap_) shrink_to(ledger().pool_cap);
}

bool Pool::admits(const Request& request) const {
  return ledger_.live_bytes + ledger_.pending_bytes + promised_bytes_ + request.bytes <= ledger_.limit;
}

void Pool::count_live(const Request& request, Allocation& allocation) {
  allocation.bytes_ = request.bytes;
  ++ledger_.live_count;
  ledger_.live_bytes += request.bytes;
  ledger_.peak_bytes = std::max(ledger_.peak_bytes, ledger_.live_bytes);
}

Allocation* Pool::reuse(const Request& request) {
  const std::lock_guard lock(mutex_);
  const auto found = shelves_.find(request.key);
  if (found == shelves_.end() || found->second.idle.empty() || !admits(request)) return nullptr;
  Shelf& shelf = found->second;
  Allocation* newest = shelf.idle.front();
  shelf.in_use.splice(shelf.in_use.end(), shelf.idle, newest->on_shelf_);
  by_age_.in_use.splice(by_age_.in_use.end(), by_age_.idle, newest->by_age_);
  ledger_.pooled_bytes -= newest->capacity_;
  newest->reused_ = true;
  count_live(request, *newest);
  return newest;
}

Allocation* Pool::create(const Request& request, const std::function<Allocation*()>& make) {
  std::unique_lock lock(mutex_);
  if (!admits(request)) return nullptr;
  promised_bytes_ += request.bytes;
  const uint64_t room = ledger_.limit - (ledger_.live_bytes + ledger_.pending_bytes + promised_bytes_);
  lock.unlock();

  std::unique_ptr<Allocation> made;
  const auto settle = [&] {
    if (!lock) lock.lock();
    promised_bytes_ -= request.bytes;
  };
  try {
    shrink_to(room);  // Idle memory gives way, so that the limit bounds what is really held.
    made.reset(make());
    std::list<Allocation*> on_shelf{made.get()};
    std::list<Allocation*> by_age{made.get()};
    lock.lock();
    made->shelf_ = shelves_.try_emplace(request.key).first;
    made->on_shelf_ = on_shelf.begin();
    made->by_age_ = by_age.begin();
    made->shelf_->second.in_use.splice(made->shelf_->second.in_use.end(), on_shelf);
    by_age_.in_use.splice(by_age_.in_use.end(), by_age);
  } catch (const std::exception& failure) {
    settle();
    lock.unlock();
    const auto* error = dynamic_cast<const Error*>(&failure);
    if (error && error->status() == GW_ERROR_OUT_OF_MEMORY) return nullptr;
    throw;
  }
  settle();
  made->pool_ = this;
  made->capacity_ = request.capacity;
  ledger_.reserved_bytes += request.capacity;
  ++ledger_.driver_allocations;
  count_live(request, *made);
  return made.release();
}

void Pool::fail_for_memory(const Request& request) {
  constexpr std::array names{"device", "pinned", "array"};
  const Ledger now = ledger();
  const bool limited = now.live_bytes + now.pending_bytes + request.bytes > now.limit;
  fail(GW_ERROR_OUT_OF_MEMORY, CudaResult::out_of_memory,
       "out of {} memory on device {}: {} bytes requested, {} bytes live in {} allocations, {} bytes spared, "
       "{}",
       names.at(static_cast<size_t>(memory_)), context_.ordinal(), request.bytes, now.live_bytes,
       now.live_count, context_.spared.bytes(memory_),
       limited ? std::format("and the limit is {} bytes", now.limit)
               : std::string("and no more is to be had"));
}

void Pool::on_retired(Allocation& allocation) noexcept {
  const std::lock_guard lock(mutex_);
  --ledger_.live_count;
  ledger_.live_bytes -= allocation.bytes_;
  ledger_.pending_bytes += allocation.bytes_;
}

bool Pool::recycle(Allocation& allocation) noexcept {
  const std::lock_guard lock(mutex_);
  if (allocation.capacity_ > ledger_.pool_cap) return false;
  Shelf& shelf = allocation.shelf_->second;
  shelf.idle.splice(shelf.idle.begin(), shelf.in_use, allocation.on_shelf_);
  by_age_.idle.splice(by_age_.idle.begin(), by_age_.in_use, allocation.by_age_);
  ledger_.pending_bytes -= std::exchange(allocation.bytes_, 0);
  ledger_.pooled_bytes += allocation.capacity_;
  if (ledger_.pooled_bytes > ledger_.pool_cap) over_cap_ = true;
  return true;
}

void Pool::on_destroyed(Allocation& allocation) noexcept {
  const std::lock_guard lock(mutex_);
  Shelf& shelf = allocation.shelf_->second;
  shelf.in_use.erase(allocation.on_shelf_);
  if (shelf.in_use.empty() && shelf.idle.empty()) shelves_.erase(allocation.shelf_);
  by_age_.in_use.erase(allocation.by_age_);
  ledger_.pending_bytes -= allocation.bytes_;
  ledger_.reserved_bytes -= allocation.capacity_;
  ++ledger_.driver_frees;
}

Allocation::~Allocation() {
  if (pool_) pool_->on_destroyed(*this);
}

void Allocation::on_retired() noexcept {
  if (pool_) pool_->on_retired(*this);
}

bool Allocation::recycle() noexcept {
  if (!pool_) return false;
  reset_for_reuse();
  return pool_->recycle(*this);
}

}  // namespace gw
