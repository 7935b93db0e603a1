// Work that has been recorded, so that a graph can replay it.
#pragma once

#include "runtime/resource.hpp"

namespace gw {

class Resident;

/// One of a device's graphs, or one of its executables.
class RawGraph : public Resource {
 public:
  enum Form { plain, executable };

  /// It owns `raw` even if this fails.
  static std::shared_ptr<RawGraph> take(Context& context, Raw raw, Form form = plain);
  ~RawGraph() override;

  const Raw raw;

 private:
  RawGraph(Context& context, Raw raw, Form form) : Resource(context), raw(raw), form_(form) {}

  const Form form_;
};

/// A Use that keeps what it names alive.
struct KeptUse {
  std::shared_ptr<Resource> resource;
  Access access = Access::write;
  bool ordered = false;
  std::shared_ptr<Resident> resident;
};

/// What one node does. It never changes, so graphs share it.
struct Step {
  gw_node_kind kind{};
  std::shared_ptr<RawGraph> work;
  std::vector<KeptUse> uses;
};

struct Node {
  std::shared_ptr<const Step> step;
  std::vector<uint32_t> after;  ///< The nodes that it follows, in rising order.
  bool enabled = true;
};

}  // namespace gw
