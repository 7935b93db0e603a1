#pragma once

#include <list>
#include <map>
#include <set>

#include "runtime/step.hpp"

namespace gw {

class Stream;

/// The captures that were begun through Gangway on one device. Work on their streams becomes nodes, with
/// CUDA's rules for events and waits. With none open, each question costs one load.
class Captures {
 public:
  explicit Captures(Context& context) : context_(context) {}

  /// With `in_driver`, other libraries' work on the stream is captured too, but no thread may wait for
  /// the device meanwhile.
  void begin(const Stream& stream, bool in_driver);
  /// Ends the capture even if it fails.
  std::vector<Node> end(const Stream& stream);
  /// Ends the capture that a stream began, if any, since the stream is being destroyed.
  void abandon(const Stream& stream) noexcept;

  gw_capture_status status(Raw stream);
  /// Whether any use of the default stream would order itself with a captured stream.
  bool block_default_stream();

  void add(Raw stream, std::shared_ptr<const Step> step);
  /// Notes an event's record. False if the device must not see it.
  bool record(Raw event, Raw stream);
  /// Notes that a stream follows an event, which may join it to a capture. False as above.
  bool follow(const Stream& stream, Raw event);

  // Each of these fails if the wait concerns a capture, and that capture is then invalid, as in CUDA.

  void check_stream_wait(Raw stream);
  void check_event_wait(Raw event);
  void check_device_wait();

 private:
  using Tails = std::set<uint32_t>;  ///< The nodes that the next one follows.

  struct Member {
    Tails tails;
    bool blocking = false;
  };

  struct Session {
    Raw origin = 0;
    bool in_driver = false;
    bool invalidated = false;
    std::map<Raw, Member> streams = {};
    std::map<Raw, Tails> events = {};
    std::vector<Node> nodes = {};

    void require_valid() const;
    /// Whether all work comes before the end of the stream that began the capture.
    bool joined() const;
  };

  Session* of_stream(Raw stream);
  Session* of_event(Raw event);
  [[noreturn]] static void invalidate(Session& session, CudaResult result, const char* why);

  Context& context_;
  std::atomic<size_t> open_ = 0;
  std::mutex mutex_;
  std::list<Session> sessions_;
};

}  // namespace gw
