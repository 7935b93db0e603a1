#pragma once

#include "runtime/submission.hpp"

namespace gw {

/// Nodes that users edit, and the executable that the device makes of them when that is first needed.
class Graph : public Object {
 public:
  static constexpr gw_kind kind = GW_KIND_GRAPH;

  explicit Graph(Context& context, std::vector<Node> nodes = {})
      : context(context), nodes_(std::move(nodes)) {}

  Context& context;

  std::vector<Node> nodes();
  uint64_t count();
  /// `name` is the argument's, for the message if there is no such node.
  Node node(uint64_t index, const char* name = "node");

  /// These two end the capture on `stream`, and make one node of its work.
  uint64_t add(const Stream& stream);
  void set(uint64_t index, const Stream& stream);
  void enable(uint64_t index, bool enabled);
  void link(uint64_t before, uint64_t after, bool linked);
  /// Gives each node the work of the same node of a graph of the same shape.
  void update(Graph& source);

  void instantiate();
  void launch(Stream* chosen);

 private:
  /// The nodes as one graph of the device.
  struct Joined {
    std::shared_ptr<RawGraph> graph;
    std::vector<uint32_t> positions;  ///< Of each node's part. Empty if `graph` is the only node's own.
  };

  Node& at(uint64_t index, const char* name);
  std::shared_ptr<const Step> end_capture(const Stream& stream);
  std::shared_ptr<RawGraph> no_work() const;
  Joined join() const;
  /// Each resource once, with the strongest access that a node has to it.
  const std::vector<KeptUse>& uses();
  void make_executable();
  void replace(uint64_t index, std::shared_ptr<const Step> step);

  std::mutex mutex_;
  std::vector<Node> nodes_;
  // All three follow from the nodes, and are empty when those have changed.
  std::optional<std::vector<KeptUse>> uses_;
  Joined joined_;
  std::shared_ptr<RawGraph> executable_;
};

}  // namespace gw
