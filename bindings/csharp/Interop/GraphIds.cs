namespace Gangway;

/// <summary>
/// The graphs whose raw value or nodes are out, which upstream's programs may keep without the object. Each
/// has a short id, since a <c>CUgraphNode</c> has no room for a handle beside its number.
/// </summary>
internal static class GraphIds
{
    private static readonly Dictionary<ulong, uint> Ids = [];
    private static readonly Dictionary<uint, ulong> Handles = [];
    private static uint last;

    public static uint Of(GraphHandle graph)
    {
        lock (Ids)
        {
            if (!Ids.TryGetValue(graph.Value, out var id))
            {
                Ids[graph.Value] = id = ++last;
                Handles[id] = graph.Value;
            }
            return id;
        }
    }

    /// <summary>No handle, once the graph is disposed.</summary>
    public static GraphHandle Find(uint id)
    {
        lock (Ids)
        {
            return new(Handles.GetValueOrDefault(id));
        }
    }

    public static bool Contains(ulong handle)
    {
        lock (Ids)
        {
            return Ids.ContainsKey(handle);
        }
    }

    public static void Remove(ulong handle)
    {
        lock (Ids)
        {
            Handles.Remove(Ids.GetValueOrDefault(handle));
            Ids.Remove(handle);
        }
    }
}
