#pragma once

#include <functional>
#include <span>
#include <vector>

#include "device/place.hpp"

namespace gw {

/// A graph as one node of a larger one.
struct GraphPart {
  Raw graph = 0;
  std::vector<uint32_t> after;  ///< The positions of the earlier parts that it follows.
};

struct GraphSize {
  size_t nodes = 0;
  size_t edges = 0;

  bool operator==(const GraphSize&) const = default;
};

/// The part of a Device that replays work. Its graphs never change: core keeps the nodes that users edit.
class DeviceGraphs {
 public:
  /// A graph of the launches, copies and fills that `work` makes on this thread, none of which runs.
  virtual Raw record_graph(const std::function<void()>& work) = 0;
  /// The new graph does not need its parts afterwards.
  virtual Raw join_graphs(std::span<const GraphPart> parts) = 0;
  virtual void destroy_graph(Raw graph) noexcept = 0;

  /// Makes an executable, which can be launched.
  virtual Raw instantiate(Raw graph) = 0;
  /// Changes later launches of an executable of `joined`. False if the new part is too unlike the old.
  virtual bool replace_part(Raw executable, Raw joined, size_t position, Raw part) = 0;
  virtual void launch_graph(Raw executable, Raw stream) = 0;
  virtual void destroy_executable(Raw executable) noexcept = 0;

  // The driver's own capture, which catches what other libraries queue. They cannot use a device that has
  // no driver, so it keeps the defaults.

  virtual void begin_capture(Raw /*stream*/) {}
  /// Adds one node.
  virtual void add_to_capture(Raw /*graph*/, Raw /*stream*/) {}
  /// Ends the capture even if it fails. Gives its graph, or 0 if that holds no more than `own`.
  virtual Raw end_capture(Raw /*stream*/, GraphSize /*own*/) { return 0; }

 protected:
  ~DeviceGraphs() = default;
};

}  // namespace gw
