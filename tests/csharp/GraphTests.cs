using Hybridizer.Runtime.CUDAImports;
using static ManagedCuda.DriverAPINativeMethods;

namespace GangwayTests;

public class GraphTests
{
    private static void Ok(CUResult result) => Assert.Equal(CUResult.Success, result);

    [Fact]
    public void AReplayKeepsAResidentArrayCoherent()
    {
        using var stream = new CudaStream();
        using var values = new FloatResidentArray(2);
        using var addOne = Kernel("add_one", 2);
        using var graph = stream.Capture(() => addOne.Launch(stream, values));
        values[1] = 40;       // a resident array
        graph.Launch(stream); // uploads that change, then replays the kernel
        graph.Launch(stream);
        Assert.Equal([2, 42], [values[0], values[1]]);
    }

    [Fact]
    public void RawCallsCaptureUpdateAndReplay()
    {
        using var stream = new CudaStream();
        using var values = new CudaDeviceVariable<float>(2);
        using var addOne = Kernel("add_one", 2);
        CUgraph Captured(int launches, float start)
        {
            var graph = new CUgraph();
            var status = CUstreamCaptureStatus.None;
            Ok(Streams.cuStreamBeginCapture(stream.Stream, CUstreamCaptureMode.Global));
            values.Fill(start, stream);
            for (var i = 0; i < launches; i++)
            {
                addOne.RunAsync(stream.Stream, values.DevicePointer);
            }
            Ok(Streams.cuStreamIsCapturing(stream.Stream, ref status));
            Assert.Equal(CUstreamCaptureStatus.Active, status);
            Ok(Streams.cuStreamEndCapture(stream.Stream, ref graph));
            return graph;
        }

        CUgraph first = Captured(2, 10), second = Captured(2, 20), longer = Captured(3, 0);
        SizeT count = 0;
        Ok(GraphManagment.cuGraphGetNodes(first, null, ref count));
        var nodes = new CUgraphNode[(int)count];
        Ok(GraphManagment.cuGraphGetNodes(first, nodes, ref count));
        Assert.Equal(
            [CUgraphNodeType.Memset, CUgraphNodeType.Kernel, CUgraphNodeType.Kernel],
            nodes.Select(n => n.Type));

        var ready = new CUgraphExec();
        var info = new CUgraphExecUpdateResultInfo();
        Ok(GraphManagment.cuGraphInstantiate(ref ready, first, CUgraphInstantiate_flags.None));
        Ok(GraphManagment.cuGraphDestroy(first));
        Ok(GraphManagment.cuGraphLaunch(ready, stream.Stream));
        Assert.Equal(12, values[1]);
        Ok(GraphManagment.cuGraphExecUpdate(ready, second, ref info));
        Ok(GraphManagment.cuGraphLaunch(ready, CUstream.NullStream));
        Assert.Equal(22, values[1]);
        Assert.Equal(
            CUResult.ErrorGraphExecUpdateFailure, GraphManagment.cuGraphExecUpdate(ready, longer, ref info));
        Assert.Equal(CUgraphExecUpdateResult.ErrorTopologyChanged, info.result);

        using var parent = new CudaGraph();
        var child = new CUgraphNode();
        Ok(GraphManagment.cuGraphAddChildGraphNode(ref child, parent.Graph, null, 0, longer));
        using var outer = parent.Instantiate(CUgraphInstantiate_flags.None);
        outer.Launch(stream);
        Assert.Equal(3, values[0]);
        Ok(GraphManagment.cuGraphExecChildGraphNodeSetParams(outer.Graph, child, second));
        outer.Launch(stream);
        Assert.Equal(22, values[0]);
        Ok(GraphManagment.cuGraphExecDestroy(ready));
        Ok(GraphManagment.cuGraphDestroy(second));
        Ok(GraphManagment.cuGraphDestroy(longer));
        Assert.Equal(CUResult.ErrorInvalidHandle, GraphManagment.cuGraphLaunch(ready, stream.Stream));
    }

    [Fact]
    public unsafe void NodesAreAddedChangedAndKeepTheirMemory()
    {
        using var context = new PrimaryContext();
        using var stream = new CudaStream();
        using var result = new CudaPageLockedHostMemory<float>(4);
        using var addOne = Kernel("add_one", 4);
        var graph = new CudaGraph();
        var work = new CudaDeviceVariable<float>(4);
        var pointer = work.DevicePointer;
        var arguments = stackalloc void*[] { &pointer };
        var copy = new CUDAMemCpy3D { srcMemoryType = CUMemoryType.Device, srcDevice = pointer };
        (copy.dstMemoryType, copy.dstHost) = (CUMemoryType.Host, result.PinnedHostPointer);
        (copy.WidthInBytes, copy.Height, copy.Depth) = (16, 1, 1);
        const uint Ten = 0x41200000;

        var fill = graph.AddMemsetNode(null, work, Ten, context);
        var launch = graph.AddKernelNode([fill], addOne, (IntPtr)arguments, IntPtr.Zero);
        var download = graph.AddMemcpyNode(null, copy, context);
        graph.AddDependencies([launch], [download]);
        graph.GetEdges(out var from, out var to);
        Assert.Equal([fill, launch], from);
        Assert.Equal([launch, download], to);
        Assert.Equal([fill], graph.GetRootNodes());
        Assert.Equal([download], launch.GetDependentNodes());
        Assert.Null(fill.GetDependencies());

        using var clone = graph.Clone();
        using var ready = graph.Instantiate(CUgraphInstantiate_flags.None);
        clone.NodeFindInClone(fill).SetParameters(CudaMemsetNodeParams.init(work, 0));
        Refused(CUResult.ErrorInvalidValue, () => clone.AddEmptyNode([fill]));
        graph.Dispose();
        work.Dispose();
        float[] After(GraphObject launched)
        {
            launched.Launch(stream);
            return [result[0], result[3]];
        }
        Assert.Equal([11, 11], After(ready));
        Assert.Equal([1, 1], After(clone));

        var narrow = new CudaKernelNodeParams { func = addOne.CUFunction, kernelParams = (IntPtr)arguments };
        narrow.gridDimX = narrow.gridDimY = narrow.gridDimZ = 1;
        narrow.blockDimX = narrow.blockDimY = narrow.blockDimZ = 1;
        ready.SetParams(launch, ref narrow);
        Assert.Equal([11, 10], After(ready));
        ready.NodeSetEnabled(fill, false);
        Assert.False(ready.NodeGetEnabled(fill));
        Assert.Equal([12, 10], After(ready));
    }

    [Fact]
    public void AWaitGivesTheDriversErrorsAndTheStreamWorks()
    {
        using var stream = new CudaStream();
        using var values = new CudaDeviceVariable<float>(1);
        var graph = new CUgraph();
        Assert.Equal(CUResult.ErrorIllegalState, Streams.cuStreamEndCapture(stream.Stream, ref graph));
        stream.BeginCapture();
        Refused(CUResult.ErrorStreamCaptureUnsupported, stream.Synchronize);
        Assert.Equal(
            CUResult.ErrorStreamCaptureInvalidated, Streams.cuStreamEndCapture(stream.Stream, ref graph));
        Refused(CUResult.ErrorStreamCaptureUnsupported, () => stream.Capture(stream.Synchronize));
        values.Fill(3, stream);
        Assert.Equal(3, values[0]);
    }
}
