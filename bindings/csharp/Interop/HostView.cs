namespace Gangway;

/// <summary>The indexer's half of a gw_view: what it can do with no call.</summary>
internal unsafe struct HostView(in gw_view view)
{
    private static readonly uint* Closed = (uint*)NativeMemory.AllocZeroed(sizeof(uint));

    private readonly void* data = (void*)view.data;
    private readonly byte* dirty = (byte*)view.dirty;
    private readonly int shift = (int)view.dirty_shift;
    private ulong count = view.count;
    private uint* state = (uint*)view.state;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly bool Allows(long index, gw_access access) =>
        (ulong)index < count && (Volatile.Read(ref *state) & (uint)access) != 0;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly ref T At<T>(long index) => ref Unsafe.Add(ref Unsafe.AsRef<T>(data), (nint)index);

    /// <summary>Reads before it writes, so that threads in one block share its cache line.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly void MarkDirty(long index)
    {
        var mark = dirty + ((ulong)index >> shift);
        if (*mark == 0)
        {
            *mark = 1;
        }
    }

    /// <summary>Lets go of the addresses, which die with the handle.</summary>
    public void Close()
    {
        count = 0;
        state = Closed;
    }
}
