namespace ManagedCuda;

/// <summary>A graph that is ready to launch. Its members take the nodes of the graph it came from.</summary>
public partial class CudaGraphExec : GraphObject
{
    internal CudaGraphExec(GraphHandle owned, CUgraphInstantiate_flags flags)
    {
        Attach(owned);
        Flags = flags;
    }

    /// <summary>The graph for raw calls. Once it is read, only Dispose frees the graph.</summary>
    public CUgraphExec Graph => new() { Pointer = Expose() };

    /// <summary>The flags that it was made with.</summary>
    public CUgraphInstantiate_flags Flags { get; }

    /// <summary>Readies the graph now, after a change that the next launch would have to.</summary>
    public void Upload(CudaStream? stream) => gw_graph_instantiate(this);

    /// <summary>Changes a kernel node in later launches.</summary>
    public void SetParams(CUgraphNode hNode, ref CudaKernelNodeParams nodeParams) =>
        SetNode(hNode, nodeParams.Queue);

    /// <summary>Changes a copy node in later launches.</summary>
    public void SetParams(CUgraphNode hNode, ref CUDAMemCpy3D copyParams, CUcontext ctx)
    {
        var copy = copyParams;
        SetNode(hNode, stream => copy.Run(stream));
    }

    /// <summary>Changes a memset node in later launches.</summary>
    public void SetParams(CUgraphNode hNode, ref CudaMemsetNodeParams memsetParams, CUcontext ctx) =>
        SetNode(hNode, memsetParams.Queue);

    /// <summary>Changes a child node in later launches.</summary>
    public void SetParams(CUgraphNode hNode, CudaGraph childGraph) =>
        SetNode(hNode, NotNull(childGraph).Launch);

    /// <summary>Takes the work of every node from a graph with the same types and dependencies.</summary>
    /// <exception cref="CudaException">They differ; <paramref name="resultInfo"/> says how.</exception>
    public void Update(CUgraph hGraph, ref CUgraphExecUpdateResultInfo resultInfo) =>
        Nodes.Update(this, hGraph.Handle, ref resultInfo);

    /// <summary>Makes later launches run or skip a node's work.</summary>
    public void NodeSetEnabled(CUgraphNode hNode, bool isEnabled)
    {
        Action<GraphHandle, ulong> change = isEnabled ? gw_graph_enable_node : gw_graph_disable_node;
        change(this, hNode.Number);
    }

    /// <summary>Whether launches run a node's work.</summary>
    public bool NodeGetEnabled(CUgraphNode hNode) => gw_graph_is_node_enabled(this, hNode.Number) != 0;
}
