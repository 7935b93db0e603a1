#include "graph/graph.hpp"

#include "capi/support/handles.hpp"

using namespace gw;
using namespace gw::capi;

gw_status gw_stream_begin_capture(gw_stream stream) {
  return guard([&] {
    const auto found = find<Stream>(stream);
    found->context.captures.begin(*found, true);
  });
}

gw_status gw_stream_end_capture(gw_stream stream, gw_graph* graph) {
  return give_handle(graph, "graph", GW_OWN, [&] {
    const auto found = find<Stream>(stream);
    return std::make_shared<Graph>(found->context, found->context.captures.end(*found));
  });
}

gw_status gw_stream_get_capture_status(gw_stream stream, gw_capture_status* status) {
  return give(status, "status", [&] {
    const auto found = find<Stream>(stream);
    const gw_capture_status own = found->context.captures.status(found->raw());
    return own == GW_CAPTURE_NONE && found->capture() == Capture::active ? GW_CAPTURE_ACTIVE : own;
  });
}

gw_status gw_graph_create(gw_device device, gw_graph* graph) {
  return give_handle(graph, "graph", GW_OWN,
                     [&] { return std::make_shared<Graph>(placing_context(device)); });
}

gw_status gw_graph_clone(gw_graph graph, gw_graph* clone) {
  return give_handle(clone, "clone", GW_OWN, [&] {
    const auto found = find<Graph>(graph);
    return std::make_shared<Graph>(found->context, found->nodes());
  });
}

gw_status gw_graph_get_device(gw_graph graph, gw_device* device) {
  return give(device, "device", [&] { return handle_of(find<Graph>(graph)->context); });
}

gw_status gw_graph_begin_node(gw_graph graph, gw_stream* stream) {
  return give_handle(stream, "stream", GW_OWN, [&] {
    Context& context = find<Graph>(graph)->context;
    auto recorder = make_resource<Stream>(context, StreamTraits{GW_STREAM_NON_BLOCKING});
    context.captures.begin(*recorder, false);
    return recorder;
  });
}

gw_status gw_graph_add_node(gw_graph graph, gw_stream stream, uint64_t* node) {
  return give(node, "node", [&] {
    const auto found = find<Graph>(graph);
    return found->add(*find<Stream>(stream));
  });
}

gw_status gw_graph_set_node(gw_graph graph, uint64_t node, gw_stream stream) {
  return guard([&] {
    const auto found = find<Graph>(graph);
    found->node(node);  // A wrong number must leave the capture open.
    found->set(node, *find<Stream>(stream));
  });
}

gw_status gw_graph_add_dependency(gw_graph graph, uint64_t before, uint64_t after) {
  return guard([&] { find<Graph>(graph)->link(before, after, true); });
}

gw_status gw_graph_remove_dependency(gw_graph graph, uint64_t before, uint64_t after) {
  return guard([&] { find<Graph>(graph)->link(before, after, false); });
}

gw_status gw_graph_disable_node(gw_graph graph, uint64_t node) {
  return guard([&] { find<Graph>(graph)->enable(node, false); });
}

gw_status gw_graph_enable_node(gw_graph graph, uint64_t node) {
  return guard([&] { find<Graph>(graph)->enable(node, true); });
}

gw_status gw_graph_update(gw_graph graph, gw_graph source) {
  return guard([&] {
    const auto found = find<Graph>(graph);
    found->update(*find<Graph>(source, "source"));
  });
}

gw_status gw_graph_get_node_count(gw_graph graph, uint64_t* count) {
  return give(count, "count", [&] { return find<Graph>(graph)->count(); });
}

gw_status gw_graph_get_node_kind(gw_graph graph, uint64_t node, gw_node_kind* kind) {
  return give(kind, "kind", [&] { return find<Graph>(graph)->node(node).step->kind; });
}

gw_status gw_graph_is_node_enabled(gw_graph graph, uint64_t node, int32_t* enabled) {
  return give(enabled, "enabled", [&] { return find<Graph>(graph)->node(node).enabled ? 1 : 0; });
}

gw_status gw_graph_get_dependency_count(gw_graph graph, uint64_t node, uint64_t* count) {
  return give(count, "count", [&] { return uint64_t{find<Graph>(graph)->node(node).after.size()}; });
}

gw_status gw_graph_get_dependency(gw_graph graph, uint64_t node, uint64_t index, uint64_t* before) {
  return give(before, "before", [&] {
    const std::vector<uint32_t> earlier = find<Graph>(graph)->node(node).after;
    if (index < earlier.size()) return uint64_t{earlier[index]};
    fail(GW_ERROR_OUT_OF_RANGE, "index is {}, but node {} follows {} nodes", index, node, earlier.size());
  });
}

gw_status gw_graph_instantiate(gw_graph graph) {
  return guard([&] { find<Graph>(graph)->instantiate(); });
}

gw_status gw_graph_launch(gw_graph graph, gw_stream stream) {
  return guard([&] {
    const auto found = find<Graph>(graph);
    found->launch(optional_stream(stream).get());
  });
}

gw_status gw_graph_dispose(gw_graph graph) { return dispose(graph, GW_KIND_GRAPH); }
