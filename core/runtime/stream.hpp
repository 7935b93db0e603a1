#pragma once

#include "runtime/raw_resource.hpp"

namespace gw {

/// Work goes on a stream only through a Submission.
class Stream : public RawResource<GW_KIND_STREAM> {
 public:
  Stream(Context& context, const StreamTraits& traits);
  /// Of a raw value that exists.
  Stream(Context& context, Raw raw, gw_ownership ownership);
  ~Stream() override;

  static std::shared_ptr<Stream> wrap(Context& context, Raw raw, gw_ownership ownership);

  bool is_default() const { return raw() == default_stream; }
  bool per_thread() const { return raw() == per_thread_stream; }
  StreamTraits traits() const;

  Capture capture() const;
  /// Whether it is Gangway that captures the stream, and so replays its work.
  bool recorded() const { return context.captures.status(raw()) != GW_CAPTURE_NONE; }
  /// Refuses a call that would ruin a graph capture, and so leaves that whole.
  void require_no_capture(Capture capture, const char* call) const;
  /// The same for a wait or a query, which invalidates a capture of Gangway's as it would the driver's.
  void require_waitable(const char* call) const;

  void wait();
  bool query();

 private:
  friend class Submission;

  bool needs_fence() const override { return false; }

  /// Empty where the driver must be asked each time: for the per-thread stream, and for one that was
  /// wrapped during a capture.
  std::optional<StreamTraits> traits_;
  /// Of the per-thread stream, which is another one on each thread: the work queued through this object.
  /// Later work and waits follow it, so that one handle acts as one stream.
  Usage history_;
};

}  // namespace gw
