#include "runtime/context.hpp"

#include "platform/system.hpp"
#include "runtime/stream.hpp"
#include "support/arithmetic.hpp"

namespace gw {
namespace {

Pool make_pool(Context& context, gw_memory memory) {
  const bool pinned = memory == GW_MEMORY_PINNED;
  // Locked pages cannot be swapped out, so the rest of the system is left half of the RAM.
  const uint64_t size = pinned ? usable_memory() / 2 : context.device.identity.total_memory;
  return {context, memory, pinned || context.is_host() ? size : UINT64_MAX, std::min(size / 8, 4 * gib)};
}

}  // namespace

Context::Context(std::unique_ptr<Device> opened)
    : device(*opened),
      owned_(std::move(opened)),
      pools_{make_pool(*this, GW_MEMORY_DEVICE), make_pool(*this, GW_MEMORY_PINNED),
             make_pool(*this, GW_MEMORY_ARRAY)},
      default_stream_(std::make_shared<Stream>(*this, gw::default_stream, GW_BORROW)) {}

uint64_t Context::limit(gw_attribute attribute) {
  auto& known = limits_.at(static_cast<size_t>(attribute));
  if (known == 0) known = device.attribute(attribute);
  return static_cast<uint64_t>(known.load());
}

void Context::require_same(const Context& other, const char* argument) const {
  if (&other == this) return;
  fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_handle, "{} is of device {}, not of device {}",
       argument, other.ordinal(), ordinal());
}

Stream& Context::side_stream() {
  const std::lock_guard lock(side_mutex_);
  if (!side_stream_) side_stream_ = make_resource<Stream>(*this, StreamTraits{GW_STREAM_NON_BLOCKING});
  return *side_stream_;
}

void Context::wait() {
  const Tick before = now();
  device.wait();
  fence.advance(before);
  collect();
}

void Context::collect(size_t patience) noexcept {
  reaper.collect(patience);
  for (Pool& pool : pools_) pool.shrink_to_cap();
}

void Context::trim() {
  reaper.drain();
  for (Pool& pool : pools_) pool.shrink_to(0);
}

}  // namespace gw
