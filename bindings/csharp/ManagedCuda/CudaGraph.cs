namespace ManagedCuda;

/// <summary>
/// Work that is recorded once and launched many times. It keeps alive all that its nodes use. Make one with
/// <see cref="CudaStream.Capture"/>, or node by node. Dependencies may be null.
/// </summary>
public partial class CudaGraph : GraphObject
{
    /// <summary>A graph with no nodes.</summary>
    public CudaGraph() => Attach(gw_graph_create(default));

    /// <summary>Shares the graph of a handle from C code.</summary>
    public CudaGraph(NativeHandle handle) => Attach(Share(handle, gw_role.GW_ROLE_GRAPH));

    internal CudaGraph(GraphHandle owned) => Attach(owned);

    /// <summary>The graph for raw calls. Once it or a node is out, only Dispose frees it.</summary>
    public CUgraph Graph => new() { Pointer = Expose() };

    /// <summary>
    /// Adds what <paramref name="work"/> queues on the stream that it is given: a launch, a copy, a fill or
    /// another graph's launch. Several calls make one child node.
    /// </summary>
    /// <exception cref="CudaException">The work cannot be replayed.</exception>
    public CUgraphNode AddNode(Action<CudaStream> work, params CUgraphNode[]? dependencies) =>
        Nodes.Add(this, dependencies, work);

    /// <summary>Adds a node that only orders others.</summary>
    public CUgraphNode AddEmptyNode(CUgraphNode[]? dependencies) => AddNode(_ => { }, dependencies);

    /// <summary>Adds a fill.</summary>
    public CUgraphNode AddMemsetNode(
        CUgraphNode[]? dependencies, CudaMemsetNodeParams memsetParams, CudaContext ctx) =>
        AddNode(memsetParams.Queue, dependencies);

    /// <summary>Adds a fill of a variable whose elements have 1, 2 or 4 bytes.</summary>
    public CUgraphNode AddMemsetNode<T>(
        CUgraphNode[]? dependencies, CudaDeviceVariable<T> deviceVariable, uint value, CudaContext ctx)
        where T : struct =>
        AddMemsetNode(dependencies, CudaMemsetNodeParams.init(deviceVariable, value), ctx);

    /// <summary>The same for a pitched variable.</summary>
    public CUgraphNode AddMemsetNode<T>(
        CUgraphNode[]? dependencies, CudaPitchedDeviceVariable<T> deviceVariable, uint value, CudaContext ctx)
        where T : struct =>
        AddMemsetNode(dependencies, CudaMemsetNodeParams.init(deviceVariable, value), ctx);

    /// <summary>Adds a copy of device memory, arrays or pinned memory.</summary>
    public CUgraphNode AddMemcpyNode(CUgraphNode[]? dependencies, CUDAMemCpy3D copyParams, CudaContext ctx) =>
        AddNode(stream => copyParams.Run(stream), dependencies);

    /// <summary>Adds a launch.</summary>
    public CUgraphNode AddKernelNode(CUgraphNode[]? dependencies, CudaKernelNodeParams nodeParams) =>
        AddNode(nodeParams.Queue, dependencies);

    /// <summary>Adds a launch with the grid, block and shared memory that the kernel has now.</summary>
    public CUgraphNode AddKernelNode(
        CUgraphNode[]? dependencies, CudaKernel kernel, IntPtr parameters, IntPtr extras)
    {
        var launch = new CudaKernelNodeParams { kernelParams = parameters, extra = extras };
        (launch.func, launch.sharedMemBytes) = (NotNull(kernel).CUFunction, kernel.DynamicSharedMemory);
        var (grid, block) = (kernel.GridDimensions, kernel.BlockDimensions);
        (launch.gridDimX, launch.gridDimY, launch.gridDimZ) = (grid.x, grid.y, grid.z);
        (launch.blockDimX, launch.blockDimY, launch.blockDimZ) = (block.x, block.y, block.z);
        var node = AddKernelNode(dependencies, launch);
        GC.KeepAlive(kernel);
        return node;
    }

    /// <summary>Adds the work that another graph has now.</summary>
    public CUgraphNode AddChildGraphNode(CUgraphNode[]? dependencies, CudaGraph childGraph) =>
        AddNode(NotNull(childGraph).Launch, dependencies);

    /// <summary>A graph with the same nodes, which changes apart from this one.</summary>
    public CudaGraph Clone() => new(gw_graph_clone(this));

    /// <summary>This clone's node for one of the original's.</summary>
    public CUgraphNode NodeFindInClone(CUgraphNode originalNode)
    {
        gw_graph_get_node_kind(this, originalNode.Number);
        return new(this, originalNode.Number);
    }

    /// <summary>The nodes in the order of their adding, or null for none.</summary>
    public CUgraphNode[]? GetNodes() => Nodes.OrNull(Nodes.Of(this));

    /// <summary>The nodes that follow no other, or null for none.</summary>
    public CUgraphNode[]? GetRootNodes() =>
        Nodes.OrNull(Nodes.Of(this).Where(node => !Nodes.Before(node).Any()));

    /// <summary>The two ends of each dependency, or null for none.</summary>
    public void GetEdges(out CUgraphNode[]? from, out CUgraphNode[]? to)
    {
        from = Nodes.OrNull(Nodes.Of(this).SelectMany(Nodes.Before));
        to = Nodes.OrNull(Nodes.Of(this).SelectMany(node => Nodes.Before(node).Select(_ => node)));
    }

    /// <summary>Makes each node of <paramref name="to"/> follow the one at its position.</summary>
    public void AddDependencies(CUgraphNode[] from, CUgraphNode[] to) =>
        ForEachEdge(from, to, gw_graph_add_dependency);

    /// <summary>Undoes that.</summary>
    public void RemoveDependencies(CUgraphNode[] from, CUgraphNode[] to) =>
        ForEachEdge(from, to, gw_graph_remove_dependency);

    /// <summary>A copy of the graph as it is now, ready to launch, which may outlive it.</summary>
    public CudaGraphExec Instantiate(CUgraphInstantiate_flags flags = default) =>
        new(Nodes.Instantiate(this), flags);

    private void ForEachEdge(CUgraphNode[] from, CUgraphNode[] to, Action<GraphHandle, ulong, ulong> change)
    {
        if (NotNull(from).Length != NotNull(to).Length)
        {
            throw new ArgumentException($"from has {from.Length} nodes, but to has {to.Length}.", nameof(to));
        }
        var edges = from.Zip(to, (before, after) => (Nodes.Own(this, before), Nodes.Own(this, after)));
        foreach (var (before, after) in edges.ToArray())
        {
            change(this, before, after);
        }
    }
}
