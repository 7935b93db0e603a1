namespace ManagedCuda;

public static partial class DriverAPINativeMethods
{
    public static partial class Streams
    {
        /// <summary>Records the stream's work from now on, instead of running it.</summary>
        public static CUResult cuStreamBeginCapture(CUstream hStream, CUstreamCaptureMode mode) =>
            Raw.Call(() => OnStream(hStream, stream => { gw_stream_begin_capture(stream); return 0; }));

        /// <summary>Ends the capture, even if this fails, and gives its graph.</summary>
        public static CUResult cuStreamEndCapture(CUstream hStream, ref CUgraph phGraph)
        {
            phGraph = default;
            return Give(ref phGraph.Pointer, () => (IntPtr)OnStream(hStream, gw_stream_end_capture).Value);
        }

        /// <summary>Whether the stream's work is being recorded.</summary>
        public static CUResult cuStreamIsCapturing(
            CUstream hStream, ref CUstreamCaptureStatus captureStatus) => Give(
            ref captureStatus, () => (CUstreamCaptureStatus)OnStream(hStream, gw_stream_get_capture_status));
    }

    /// <summary>The everyday calls on graphs.</summary>
    public static partial class GraphManagment
    {
        /// <summary>Makes a graph with no nodes.</summary>
        public static CUResult cuGraphCreate(ref CUgraph phGraph, uint flags) => flags == 0
            ? Give(ref phGraph.Pointer, () => (IntPtr)gw_graph_create(default).Value)
            : CUResult.ErrorInvalidValue;

        /// <summary>Adds the work that another graph has now.</summary>
        public static CUResult cuGraphAddChildGraphNode(
            ref CUgraphNode phGraphNode, CUgraph hGraph, CUgraphNode[]? dependencies, SizeT numDependencies,
            CUgraph childGraph) => numDependencies > (dependencies?.Length ?? 0)
            ? CUResult.ErrorInvalidValue
            : Give(ref phGraphNode, () => Nodes.Add(
                hGraph.Handle, dependencies?.Take(numDependencies),
                stream => gw_graph_launch(childGraph.Handle, stream)));

        /// <summary>Gives up to <paramref name="numNodes"/> nodes, or for a null array their count.</summary>
        public static CUResult cuGraphGetNodes(CUgraph hGraph, CUgraphNode[]? nodes, ref SizeT numNodes)
        {
            var room = numNodes;
            return Give(ref numNodes, () =>
            {
                var found = Nodes.Of(hGraph.Handle).Take(nodes is null ? int.MaxValue : room).ToArray();
                found.CopyTo(nodes ?? found, 0);
                return found.Length;
            });
        }

        /// <summary>Makes a copy of the graph as it is now, ready to launch.</summary>
        public static CUResult cuGraphInstantiate(
            ref CUgraphExec phGraphExec, CUgraph hGraph, CUgraphInstantiate_flags flags) =>
            Give(ref phGraphExec.Pointer, () => (IntPtr)Nodes.Instantiate(hGraph.Handle).Value);

        /// <summary>Changes a child node in later launches.</summary>
        public static CUResult cuGraphExecChildGraphNodeSetParams(
            CUgraphExec hGraphExec, CUgraphNode hNode, CUgraph childGraph) => Raw.Call(
            () => Nodes.Set(hGraphExec.Handle, hNode, stream => gw_graph_launch(childGraph.Handle, stream)));

        /// <summary>Queues all of the graph's work.</summary>
        public static CUResult cuGraphLaunch(CUgraphExec hGraphExec, CUstream hStream) => Raw.Call(() =>
        {
            using var stream = AnyStream.OrNone(hStream).Open(gw_graph_get_device(hGraphExec.Handle));
            gw_graph_launch(hGraphExec.Handle, stream);
        });

        /// <summary>Takes the work of every node from a graph of the same shape.</summary>
        public static CUResult cuGraphExecUpdate(
            CUgraphExec hGraphExec, CUgraph hGraph, ref CUgraphExecUpdateResultInfo resultInfo)
        {
            CUgraphExecUpdateResultInfo info = default;
            var result = Raw.Call(() => Nodes.Update(hGraphExec.Handle, hGraph.Handle, ref info));
            resultInfo = info;
            return result;
        }

        /// <summary>Frees an executable graph, once its launches are done.</summary>
        public static CUResult cuGraphExecDestroy(CUgraphExec hGraphExec) => Destroy(hGraphExec.Handle);

        /// <summary>Frees a graph.</summary>
        public static CUResult cuGraphDestroy(CUgraph hGraph) => Destroy(hGraph.Handle);

        private static CUResult Destroy(GraphHandle graph)
        {
            GraphIds.Remove(graph.Value);
            return Raw.Call(() => gw_graph_dispose(graph));
        }
    }

    /// <summary>Sets the output only if the call succeeds.</summary>
    private static CUResult Give<T>(ref T output, Func<T> call)
    {
        var value = output;
        var result = Raw.Call(() => value = call());
        output = value;
        return result;
    }

    private static T OnStream<T>(CUstream raw, Func<StreamHandle, T> call)
    {
        using var stream = ((AnyStream)raw).Open(default);
        return call(stream);
    }
}
