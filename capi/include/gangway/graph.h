/*
 * Graphs: work that is recorded once and launched many times, with one call.
 *
 * A node is what was queued on a stream during a capture, so the ordinary calls make every kind:
 * gw_kernel_launch, gw_copy, gw_fill, and gw_graph_launch for a child. Nodes are numbered from 0.
 */
#ifndef GANGWAY_GRAPH_H
#define GANGWAY_GRAPH_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/**
 * From now on, records the stream's work instead of running it, and so too that of streams which follow its
 * events. What cannot be replayed, such as a copy of ordinary memory, is refused and the capture goes on.
 * A wait for the stream or for its device fails, and invalidates the capture.
 */
GW_API gw_status gw_stream_begin_capture(gw_stream stream);

/**
 * Ends the capture, even if this fails, and gives a graph with a node for each call. If another library
 * queued work too, the whole capture is one node.
 */
GW_API gw_status gw_stream_end_capture(gw_stream stream, gw_graph* graph);

/** Whether the stream's work is being captured, by Gangway or by another library. */
GW_API gw_status gw_stream_get_capture_status(gw_stream stream, gw_capture_status* status);

/** Makes a graph with no nodes. */
GW_API gw_status gw_graph_create(gw_device device, gw_graph* graph);

/** Makes a graph with the same nodes, which changes apart from this one. */
GW_API gw_status gw_graph_clone(gw_graph graph, gw_graph* clone);

/** The device on which the graph runs. */
GW_API gw_status gw_graph_get_device(gw_graph graph, gw_device* device);

/**
 * Makes a stream on which to queue one node's work, for gw_graph_add_node or gw_graph_set_node. Its capture
 * disturbs nothing else in the process, but records only Gangway's calls. Dispose it afterwards.
 */
GW_API gw_status gw_graph_begin_node(gw_graph graph, gw_stream* stream);

/**
 * Ends the capture on `stream`, and adds its work as one node that follows no other: an empty node for no
 * call, and a child for several. Gives the node's number.
 */
GW_API gw_status gw_graph_add_node(gw_graph graph, gw_stream stream, uint64_t* node);

/** Ends the capture on `stream`, and makes its work that of `node` in later launches. */
GW_API gw_status gw_graph_set_node(gw_graph graph, uint64_t node, gw_stream stream);

/** Makes the node `after` run only once the node `before` is done. */
GW_API gw_status gw_graph_add_dependency(gw_graph graph, uint64_t before, uint64_t after);

/** Lets the node `after` run without waiting for the node `before`. */
GW_API gw_status gw_graph_remove_dependency(gw_graph graph, uint64_t before, uint64_t after);

/** Makes later launches skip a node's work. Its dependencies still hold. */
GW_API gw_status gw_graph_disable_node(gw_graph graph, uint64_t node);

/** Makes later launches run a disabled node's work again. */
GW_API gw_status gw_graph_enable_node(gw_graph graph, uint64_t node);

/** Gives each node the work that it has in `source`, which must have the same kinds and dependencies. */
GW_API gw_status gw_graph_update(gw_graph graph, gw_graph source);

/** The number of nodes. */
GW_API gw_status gw_graph_get_node_count(gw_graph graph, uint64_t* count);

/** What a node does. */
GW_API gw_status gw_graph_get_node_kind(gw_graph graph, uint64_t node, gw_node_kind* kind);

/** 1 if launches run the node's work, else 0. */
GW_API gw_status gw_graph_is_node_enabled(gw_graph graph, uint64_t node, int32_t* enabled);

/** The number of nodes that a node follows directly. */
GW_API gw_status gw_graph_get_dependency_count(gw_graph graph, uint64_t node, uint64_t* count);

/** One of the nodes that a node follows directly. They come in rising order. */
GW_API gw_status gw_graph_get_dependency(gw_graph graph, uint64_t node, uint64_t index, uint64_t* before);

/** Readies the graph now, as its first launch, and the first after a change of its shape, otherwise does. */
GW_API gw_status gw_graph_instantiate(gw_graph graph);

/**
 * Queues all of the graph's work, as a kernel's launch is queued: resident arrays are first uploaded if the
 * host changed them, and host access then waits for it. With no stream, it goes on the default one.
 */
GW_API gw_status gw_graph_launch(gw_graph graph, gw_stream stream);

/** Gives up the handle. Until then the graph keeps alive all that its nodes use. */
GW_API gw_status gw_graph_dispose(gw_graph graph);

GW_END_DECLS

#endif
