using ManagedCuda;

namespace Gangway;

public abstract partial class GraphObject
{
    private bool exposed;

    /// <summary>Gives a node other work in later launches, such as a kernel with other arguments.</summary>
    /// <param name="node">A node of this graph, or of the one that it was made from.</param>
    /// <param name="work">Queues the work on the stream that it is given.</param>
    public void SetNode(CUgraphNode node, Action<CudaStream> work) => Nodes.Set(this, node, work);

    /// <summary>The handle as a raw value, which upstream's programs may keep without the object.</summary>
    private protected IntPtr Expose()
    {
        exposed = true;
        return (IntPtr)Handle.Value;
    }

    private protected override void Abandon(ulong handle)
    {
        if (!exposed)
        {
            base.Abandon(handle);
        }
    }
}
