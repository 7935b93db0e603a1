#pragma once

#include "runtime/raw_resource.hpp"

namespace gw {

class Stream : public RawResource<GW_KIND_STREAM> {
 public:
  Stream(Context& context, const StreamTraits& traits);
  /// Of a raw value that exists.
  Stream(Context& context, Raw raw, gw_ownership ownership);

  static std::shared_ptr<Stream> wrap(Context& context, Raw raw, gw_ownership ownership);

  Timeline timeline;

  bool is_default() const { return raw() == default_stream; }
  bool blocking() const { return (flags_ & GW_STREAM_NON_BLOCKING) == 0; }
  /// Whether work on either follows earlier work on the other with no event.
  bool ordered_with(const Stream& other) const;

  /// Call just after queueing work, to stamp what it uses.
  Stamp submitted() noexcept;
  void wait();
  bool query();
  /// Waits for all that new work on this stream would follow, on other streams too.
  void wait_for_turn();
  /// Whether that would return at once. It may say no needlessly.
  bool has_turn();

 private:
  Stream(Context& context, Raw raw, gw_ownership ownership, uint32_t flags);
  bool needs_fence() const override { return false; }

  const uint32_t flags_;
};

/// Stamps up to two resources with the work that its scope queued, even if that ends in a failure.
class Submission {
 public:
  Submission(Stream& stream, std::array<Resource*, 2> used) : stream_(stream), used_(used) {}
  Submission(const Submission&) = delete;

  ~Submission() {
    const Stamp stamp = stream_.submitted();
    for (Resource* resource : used_) {
      if (resource) resource->stamp(stamp);
    }
  }

 private:
  Stream& stream_;
  std::array<Resource*, 2> used_;
};

}  // namespace gw
