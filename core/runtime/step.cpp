#include "runtime/step.hpp"

#include "runtime/context.hpp"
#include "support/scope.hpp"

namespace gw {
namespace {

void destroy_raw_graph(Device& device, Raw raw, RawGraph::Form form) noexcept {
  form == RawGraph::plain ? device.destroy_graph(raw) : device.destroy_executable(raw);
}

}  // namespace

std::shared_ptr<RawGraph> RawGraph::take(Context& context, Raw raw, Form form) {
  RawGraph* owner = nullptr;
  const OnFailure undo([&] {
    if (!owner) destroy_raw_graph(context.device, raw, form);
  });
  owner = new RawGraph(context, raw, form);
  return adopt(owner);
}

RawGraph::~RawGraph() { destroy_raw_graph(context.device, raw, form_); }

}  // namespace gw
