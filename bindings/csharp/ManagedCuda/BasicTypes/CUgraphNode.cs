namespace ManagedCuda.BasicTypes;

/// <summary>A node of a graph. It also names the same node in that graph's clones and executables.</summary>
public struct CUgraphNode
{
    /// <summary>Its graph's id and its number there, which only Gangway's calls take.</summary>
    public IntPtr Pointer;

    internal CUgraphNode(GraphHandle graph, ulong number) =>
        Pointer = (IntPtr)(((ulong)GraphIds.Of(graph) << 32) | number);

    /// <summary>What the node does.</summary>
    public readonly CUgraphNodeType Type => (CUgraphNodeType)gw_graph_get_node_kind(Graph, Number);

    internal readonly GraphHandle Graph => GraphIds.Find((uint)((ulong)Pointer >> 32));

    internal readonly ulong Number => Pointer != IntPtr.Zero
        ? (ulong)Pointer & uint.MaxValue
        : throw Status.Cuda(CUResult.ErrorInvalidValue, "The node is null.");

    /// <summary>Changes a kernel node in its graph, but not in executables made before.</summary>
    public readonly void SetParameters(CudaKernelNodeParams nodeParams) =>
        Nodes.Set(Graph, this, nodeParams.Queue);

    /// <summary>The same for a copy node.</summary>
    public readonly void SetParameters(CUDAMemCpy3D nodeParams) =>
        Nodes.Set(Graph, this, stream => nodeParams.Run(stream));

    /// <summary>The same for a memset node.</summary>
    public readonly void SetParameters(CudaMemsetNodeParams nodeParams) =>
        Nodes.Set(Graph, this, nodeParams.Queue);

    /// <summary>The nodes that this one follows directly, or null for none.</summary>
    public readonly CUgraphNode[]? GetDependencies() => Nodes.OrNull(Nodes.Before(this));

    /// <summary>The nodes that follow this one directly, or null for none.</summary>
    public readonly CUgraphNode[]? GetDependentNodes()
    {
        var own = Pointer;
        var followers = Nodes.Of(Graph).Where(node => Nodes.Before(node).Any(other => other.Pointer == own));
        return Nodes.OrNull(followers);
    }
}
