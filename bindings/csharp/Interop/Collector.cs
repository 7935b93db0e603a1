namespace Gangway;

/// <summary>Tells the collector of native memory, and gets forgotten memory back from it.</summary>
internal static class Collector
{
    // Disposal lowers the reported pressure only past this margin, so that a loop which creates and
    // disposes does not look like growth and start collections.
    private const long Slack = 256L << 20;

    private static readonly TimeSpan FinalizerWait = TimeSpan.FromSeconds(2);
    private static readonly object Gate = new();
    private static long live;
    private static long reported;
    private static long finalized;

    public static void Allocated(long bytes)
    {
        if (Interlocked.Add(ref live, bytes) > Volatile.Read(ref reported))
        {
            Report();
        }
    }

    public static void Released(long bytes, bool byFinalizer)
    {
        var remaining = Interlocked.Add(ref live, -bytes);
        if (byFinalizer)
        {
            Interlocked.Increment(ref finalized);
        }
        if (byFinalizer || Volatile.Read(ref reported) - remaining > Slack)
        {
            Report();
        }
    }

    /// <summary>Finalizes forgotten objects. True if the failed call deserves another attempt.</summary>
    public static bool Reclaim(int attempt)
    {
        var before = Volatile.Read(ref finalized);
        GC.Collect();
        // The wait is bounded because someone's finalizer may need a lock that this thread holds.
        var waiter = new Thread(GC.WaitForPendingFinalizers) { IsBackground = true };
        waiter.Start();
        waiter.Join(FinalizerWait);
        return gw_memory_should_retry((uint)attempt, (ulong)(Volatile.Read(ref finalized) - before)) != 0;
    }

    private static void Report()
    {
        long change;
        lock (Gate)
        {
            change = Volatile.Read(ref live) - reported;
            reported += change;
        }
        if (change > 0)
        {
            GC.AddMemoryPressure(change);
        }
        else if (change < 0)
        {
            GC.RemoveMemoryPressure(-change);
        }
    }
}
