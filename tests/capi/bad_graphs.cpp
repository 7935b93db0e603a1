#include "every_function.hpp"

using namespace support;

void EveryFunction::graphs() {
  const Handle graph = make(gw_graph_create, 0);
  const Parameter the_graph = handle("graph", graph);
  const Parameter node = count("node", 1);
  SWEEP(gw_graph_create, optional("device"), new_handle("graph"));
  SWEEP(gw_graph_begin_node, the_graph, new_handle("stream"));
  for (int added = 0; added < 2; ++added) {
    const Handle recorder = make(gw_graph_begin_node, graph);
    SWEEP(gw_graph_add_node, the_graph, handle("stream", recorder), output("node"));
  }
  const Handle recorder = make(gw_graph_begin_node, graph);
  SWEEP(gw_graph_set_node, the_graph, node, handle("stream", recorder));
  SWEEP(gw_graph_add_dependency, the_graph, count("before", 0), count("after", 1));
  SWEEP(gw_graph_get_dependency_count, the_graph, node, output("count"));
  SWEEP(gw_graph_get_dependency, the_graph, node, count("index", 0), output("before"));
  SWEEP(gw_graph_remove_dependency, the_graph, count("before", 0), count("after", 1));
  SWEEP(gw_graph_disable_node, the_graph, node);
  SWEEP(gw_graph_enable_node, the_graph, node);
  SWEEP(gw_graph_is_node_enabled, the_graph, node, output("enabled"));
  SWEEP(gw_graph_get_node_kind, the_graph, node, output("kind"));
  SWEEP(gw_graph_get_node_count, the_graph, output("count"));
  SWEEP(gw_graph_get_device, the_graph, output("device"));
  SWEEP(gw_graph_clone, the_graph, new_handle("clone"));
  SWEEP(gw_graph_update, the_graph, handle("source", graph));
  SWEEP(gw_graph_instantiate, the_graph);
  SWEEP(gw_graph_launch, the_graph, any_stream);
  SWEEP(gw_graph_dispose, doomed("graph", graph));

  SWEEP(gw_stream_begin_capture, handle("stream", stream));
  SWEEP(gw_stream_get_capture_status, handle("stream", stream), output("status"));
  SWEEP(gw_stream_end_capture, handle("stream", stream), new_handle("graph"));
}
