using ManagedCuda;

namespace Gangway;

/// <summary>What the graph classes and the raw calls on graphs share.</summary>
internal static class Nodes
{
    public static IEnumerable<CUgraphNode> Of(GraphHandle graph) =>
        Numbers(gw_graph_get_node_count(graph)).Select(number => new CUgraphNode(graph, number));

    public static IEnumerable<CUgraphNode> Before(CUgraphNode node) =>
        Numbers(gw_graph_get_dependency_count(node.Graph, node.Number)).Select(
            index => new CUgraphNode(node.Graph, gw_graph_get_dependency(node.Graph, node.Number, index)));

    /// <summary>Upstream gives null in place of an empty array.</summary>
    public static CUgraphNode[]? OrNull(IEnumerable<CUgraphNode> nodes) =>
        nodes.ToArray() is { Length: > 0 } all ? all : null;

    public static CUgraphNode Add(GraphHandle graph, IEnumerable<CUgraphNode>? after, Action<CudaStream> work)
    {
        var earlier = (after ?? []).Select(node => Own(graph, node)).Distinct().ToArray();
        using var recorder = new CudaStream(gw_graph_begin_node(graph));
        NotNull(work)(recorder);
        var added = gw_graph_add_node(graph, recorder);
        foreach (var number in earlier)
        {
            gw_graph_add_dependency(graph, number, added);
        }
        return new(graph, added);
    }

    public static void Set(GraphHandle graph, CUgraphNode node, Action<CudaStream> work)
    {
        using var recorder = new CudaStream(gw_graph_begin_node(graph));
        NotNull(work)(recorder);
        gw_graph_set_node(graph, node.Number, recorder);
    }

    /// <summary>The number of a node that must be of this very graph.</summary>
    public static ulong Own(GraphHandle graph, CUgraphNode node) => node.Graph.Value == graph.Value
        ? node.Number
        : throw Status.Cuda(CUResult.ErrorInvalidValue, "The node is not one of this graph's.");

    /// <summary>A clone that is ready to launch, which is all that an executable graph is.</summary>
    public static GraphHandle Instantiate(GraphHandle graph)
    {
        using var clone = gw_graph_clone(graph);
        gw_graph_instantiate(clone);
        return new(gw_handle_duplicate(clone).Value);
    }

    public static void Update(GraphHandle graph, GraphHandle source, ref CUgraphExecUpdateResultInfo info)
    {
        info = default;
        try
        {
            gw_graph_update(graph, source);
        }
        catch (CudaException e) when (e.CudaError == CUResult.ErrorGraphExecUpdateFailure)
        {
            if (gw_graph_get_node_count(graph) == gw_graph_get_node_count(source))
            {
                info.errorNode =
                    Of(source).FirstOrDefault(node => node.Type != new CUgraphNode(graph, node.Number).Type);
            }
            info.result = info.errorNode.Pointer == IntPtr.Zero
                ? CUgraphExecUpdateResult.ErrorTopologyChanged
                : CUgraphExecUpdateResult.ErrorNodeTypeChanged;
            throw;
        }
    }

    private static IEnumerable<ulong> Numbers(ulong count) =>
        Enumerable.Range(0, (int)count).Select(number => (ulong)number);
}
