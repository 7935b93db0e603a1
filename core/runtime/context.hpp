#pragma once

#include "runtime/captures.hpp"
#include "runtime/fence.hpp"
#include "runtime/peers.hpp"
#include "runtime/pool.hpp"
#include "runtime/release_queue.hpp"
#include "runtime/spared.hpp"

namespace gw {

class Stream;

/// A device, with what core keeps for it. It lasts as long as the process.
class Context : public Object {
 public:
  explicit Context(std::unique_ptr<Device> opened);

  Device& device;
  MarkEvents mark_events{device};
  Fence fence{device};
  /// All work that Gangway has queued on the device.
  Usage activity;
  /// Users' callbacks that have not returned. They may write any host memory, and stamp none of it.
  std::atomic<uint64_t> pending_callbacks = 0;
  ReleaseQueue releases{*this};
  Surplus surplus;
  Spared spared;
  Peers peers{*this};
  Captures captures{*this};

  int32_t ordinal() const { return device.identity.ordinal; }
  /// An attribute, asked for once.
  uint64_t limit(gw_attribute attribute) {
    auto& known = limits_.at(static_cast<size_t>(attribute));
    if (known == 0) known = device.attribute(attribute);
    return static_cast<uint64_t>(known.load());
  }
  uint64_t option(gw_device_option option);
  void set_option(gw_device_option option, uint64_t value);
  /// Refuses an `argument` of another device.
  void require_same(const Context& other, const char* argument) const;

  const std::shared_ptr<Stream>& default_stream() const { return default_stream_; }
  Stream& or_default(Stream* chosen) const { return chosen ? *chosen : *default_stream_; }
  /// For Gangway's own work that writes `side`, which waits for no other. There are only two, since with
  /// many busy streams a GPU queues one behind a user's stalled stream. A device that is too full to
  /// make a stream gives the default one.
  Stream& private_stream(gw_side side);

  Pool& pool(gw_memory memory) { return pools_.at(static_cast<size_t>(memory)); }
  /// For the temporaries of queued copies, device or pinned. Its limit is their budget.
  Pool& scratch_pool(gw_memory memory) { return pools_.at(memory == GW_MEMORY_DEVICE ? 3 : 4); }
  void set_pool_cap(gw_memory memory, uint64_t bytes);

  /// Waits for every stream.
  void wait();
  /// Releases what is ready, and if the device seems idle gives back what the pools have no room for.
  /// It waits for no work and leaves a graph capture whole, so any call may end with it.
  void collect(size_t patience = 2) noexcept;
  /// The same before an allocation, which alone may record the fence that exposed resources wait for.
  void prepare_allocation(size_t patience = 2) noexcept;
  /// Waits for pending resources, and empties the pools.
  void trim();

 private:
  void shed_surplus() noexcept;

  std::unique_ptr<Device> owned_;
  std::array<std::atomic<int32_t>, GW_ATTRIBUTE_BLOCKS_PER_MULTIPROCESSOR + 1> limits_{};
  std::array<Pool, 5> pools_;
  std::shared_ptr<Stream> default_stream_;
  std::mutex private_mutex_;
  std::array<std::shared_ptr<Stream>, 2> private_streams_;
};

}  // namespace gw
