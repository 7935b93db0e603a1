package dev.gangway;

import java.util.function.Consumer;

/**
 * Work that is recorded once and launched many times, with one call. It keeps alive all that its
 * nodes use. Make one with {@link CudaStream#capture}, or node by node. Nodes are numbered from 0.
 */
public class CudaGraph extends GraphHandle {
  /** Makes a graph with no nodes. */
  public CudaGraph() {
    this(Api.gw_graph_create(CURRENT_DEVICE));
  }

  CudaGraph(long handle) {
    super(handle);
  }

  /** Shares the graph of a gw_graph, which stays the caller's. */
  public static CudaGraph fromHandle(long handle) {
    return new CudaGraph(share(handle));
  }

  /**
   * Adds what {@code work} queues on the stream that it is given: a launch, a copy, a fill or
   * another graph's launch. Several calls make one child node, and none an empty node.
   *
   * @param after the nodes that must be done before this one runs
   * @return the node's number
   * @throws CudaException if the work cannot be replayed, or there is no such node
   */
  public long addNode(Consumer<CudaStream> work, long... after) {
    for (long earlier : after) {
      getNodeKind(earlier); // Refuses a wrong number while nothing has changed.
    }
    try (CudaStream recorder = beginNode()) {
      work.accept(recorder);
      long node = addNode(recorder);
      java.util.Arrays.stream(after).distinct().forEach(earlier -> addDependency(earlier, node));
      return node;
    }
  }

  /** Gives a node other work in later launches, such as the same kernel with other arguments. */
  public void setNode(long node, Consumer<CudaStream> work) {
    try (CudaStream recorder = beginNode()) {
      work.accept(recorder);
      setNode(node, recorder);
    }
  }

  @Override
  String shape() {
    return isClosed() ? "" : getNodeCount() + " nodes";
  }
}
