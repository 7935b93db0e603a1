#pragma once

#include <exception>
#include <functional>
#include <span>

#include "device/code.hpp"
#include "device/place.hpp"

namespace gw {

struct StreamTraits {
  uint32_t flags = 0;
  int32_t priority = 0;
  uint64_t id = 0;  ///< Unlike the raw value, never used for another stream. The default stream's is 0.

  bool blocking() const { return (flags & GW_STREAM_NON_BLOCKING) == 0; }
};

/// How a graph capture, which another library may have begun, affects a stream.
enum class Capture {
  none,
  active,   ///< Work is recorded rather than run. To wait for the stream or describe it ruins the capture.
  blocked,  ///< Of the default stream while a blocking stream is captured: any use ruins that capture.
};

/// Receives null, or why the work will never be done.
using DoneCallback = std::function<void(const std::exception_ptr& failure)>;

/// A word in memory that a stream waits for; see gw_stream_wait_value.
struct Awaited {
  uint64_t address = 0;  ///< As kernels see it.
  uint64_t value = 0;
  uint32_t size = 0;
  gw_comparison comparison{};
};

/// The part of a Device that queues and orders work.
class DeviceStreams {
 public:
  virtual Raw create_stream(const StreamTraits& traits) = 0;
  virtual StreamTraits describe_stream(Raw stream) = 0;
  virtual Capture capture_of(Raw stream) = 0;
  virtual void wait_stream(Raw stream) = 0;
  virtual bool query_stream(Raw stream) = 0;
  virtual void follow(Raw stream, Raw event) = 0;
  virtual void wait_value(Raw stream, const Awaited& word) = 0;
  /// Runs `callback` once in the stream's turn, even on a lost device.
  virtual void call_back(Raw stream, DoneCallback callback) = 0;

  virtual Raw create_event(uint32_t flags) = 0;
  virtual void record(Raw event, Raw stream) = 0;
  virtual void wait_event(Raw event) = 0;
  virtual bool query_event(Raw event) = 0;
  virtual float elapsed(Raw start, Raw end) = 0;

  /// These two cover the work so far on every stream, other libraries' too, and ruin any capture.
  virtual void record_all(Raw event) = 0;
  virtual void wait() = 0;

  /// Queues a copy of boxes that do not overlap. Ordinary memory is in use until the stream is done.
  virtual void copy(const Place& to, const Place& from, const Extent& extent, Raw stream) = 0;
  /// Queues a fill of linear memory. The pattern has 1, 2 or 4 bytes, to which each row is aligned.
  virtual void fill(const Place& to, const Extent& extent, std::span<const std::byte> pattern,
                    Raw stream) = 0;
  /// Whether `fill` also takes this array, with any pattern that divides its texel.
  virtual bool fills_array(Raw /*array*/) { return false; }
  /// Queues copies of the same runs of bytes between two linear memories. Their addresses are offsets.
  virtual void copy_runs(const Place& to, const Place& from, std::span<const Range> runs, Raw stream) {
    for (const auto& [offset, length] : runs)
      copy(to.moved({offset}).packed({length}), from.moved({offset}).packed({length}), {length}, stream);
  }

 protected:
  ~DeviceStreams() = default;
};

}  // namespace gw
