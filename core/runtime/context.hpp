#pragma once

#include "memory/pool.hpp"
#include "runtime/reaper.hpp"
#include "runtime/spared.hpp"

namespace gw {

class Stream;

/// A device, with what core keeps for it. It lasts as long as the process.
class Context : public Object {
 public:
  explicit Context(std::unique_ptr<Device> opened);

  Device& device;
  Timeline fence{*this, std::nullopt};
  Reaper reaper;
  Spared spared;

  int32_t ordinal() const { return device.identity.ordinal; }
  bool is_host() const { return device.identity.type == GW_DEVICE_HOST; }
  /// An attribute, asked for once.
  uint64_t limit(gw_attribute attribute);
  /// Refuses an `argument` of another device.
  void require_same(const Context& other, const char* argument) const;

  Tick now() const { return clock_; }
  Tick tick() noexcept { return ++clock_; }

  const std::shared_ptr<Stream>& default_stream() const { return default_stream_; }
  Stream& or_default(Stream* chosen) const { return chosen ? *chosen : *default_stream_; }
  /// For Gangway's own short work, which no user's stream may hold up.
  Stream& side_stream();
  Pool& pool(gw_memory memory) { return pools_.at(static_cast<size_t>(memory)); }

  /// Waits for every stream.
  void wait();
  /// Releases what is ready, and brings the pools under their caps. It waits for no work, and looks
  /// past `patience` resources that are still in use.
  void collect(size_t patience = 2) noexcept;
  /// Waits for disposed resources, and empties the pools.
  void trim();

 private:
  std::unique_ptr<Device> owned_;
  std::atomic<Tick> clock_ = 0;
  std::array<std::atomic<int32_t>, GW_ATTRIBUTE_BLOCKS_PER_MULTIPROCESSOR + 1> limits_{};
  std::array<Pool, 3> pools_;
  std::shared_ptr<Stream> default_stream_;
  std::mutex side_mutex_;
  std::shared_ptr<Stream> side_stream_;
};

}  // namespace gw
