using ManagedCuda;

namespace Gangway;

public abstract partial class GraphObject
{
    /// <summary>Gives a node other work in later launches, such as a kernel with other arguments.</summary>
    /// <param name="node">A node of this graph, or of the one that it was made from.</param>
    /// <param name="work">Queues the work on the stream that it is given.</param>
    public void SetNode(CUgraphNode node, Action<CudaStream> work) => Nodes.Set(this, node, work);

    /// <inheritdoc/>
    protected override void Dispose(bool fDisposing)
    {
        if (fDisposing && !IsDisposed)
        {
            GraphIds.Remove(Handle.Value);
        }
        base.Dispose(fDisposing);
    }

    private protected IntPtr Expose()
    {
        GraphIds.Of(this);
        return (IntPtr)Handle.Value;
    }

    private protected override void Abandon(ulong handle)
    {
        if (!GraphIds.Contains(handle))
        {
            base.Abandon(handle);
        }
    }
}
