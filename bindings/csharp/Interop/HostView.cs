namespace Gangway;

/// <summary>
/// The indexer's half of a gw_view: what it can do with no call. The fields are open because the JIT
/// adds a null check and an address to each element's cost when an indexer goes through methods.
/// </summary>
internal unsafe struct HostView(in gw_view view)
{
    public const uint Readable = (uint)gw_access.GW_ACCESS_READ;
    public const uint Writable = (uint)gw_access.GW_ACCESS_WRITE;

    /// <summary>A span keeps its address, and keeps nothing alive.</summary>
    public const gw_access ForSpan = gw_access.GW_ACCESS_KEEP | gw_access.GW_ACCESS_UNCOUNTED;

    public readonly void* Data = (void*)view.data;
    public readonly byte* Dirty = (byte*)view.dirty;
    public readonly int Shift = (int)view.dirty_shift;
    public ulong Count = view.count;
    public uint* State = (uint*)view.state;

    private static readonly uint* Closed = (uint*)NativeMemory.AllocZeroed(sizeof(uint));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Allows(uint* state, uint access) => (Volatile.Read(ref *state) & access) != 0;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ref T At<T>(void* data, long index) =>
        ref Unsafe.Add(ref Unsafe.AsRef<T>(data), (nint)index);

    /// <summary>Lets go of the addresses, which die with the handle.</summary>
    public void Close()
    {
        Count = 0;
        State = Closed;
    }
}
