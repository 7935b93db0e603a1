namespace Gangway;

/// <summary>
/// Locks an ordinary array for the bus. Until Dispose, every copy of the array, or of a span of it, runs at
/// the rate of pinned memory and keeps no CPU busy copying. Locking takes longer than one copy does, so it
/// pays for an array that is copied many times.
/// </summary>
public sealed class PinnedArray<T> : IDisposable where T : struct
{
    private Lock? held;

    /// <summary>Makes and locks an array of zeros.</summary>
    /// <param name="length">The number of elements.</param>
    public PinnedArray(int length) : this(Allocate(length)) { }

    /// <summary>Locks an array that exists. The collector does not move it meanwhile.</summary>
    /// <exception cref="ManagedCuda.CudaException">
    /// It is locked already, or the system locks no more memory.
    /// </exception>
    public PinnedArray(T[] array)
    {
        ArgumentNullException.ThrowIfNull(array);
        Array = array;
        held = new(array);
    }

    /// <summary>Has another thread unlock a forgotten array, since that may wait for the device.</summary>
    ~PinnedArray()
    {
        if (held is { } forgotten)
        {
            ThreadPool.QueueUserWorkItem(_ => forgotten.Release());
        }
    }

    /// <summary>The array, which stays an ordinary one after Dispose.</summary>
    public T[] Array { get; }

    /// <summary>Unlocks the array. As with the driver, that waits for the device's queued work.</summary>
    public void Dispose()
    {
        Interlocked.Exchange(ref held, null)?.Release();
        GC.SuppressFinalize(this);
    }

#if NET
    // On the heap that is never compacted, a pinned array gets in the way of no other.
    private static T[] Allocate(int length) => GC.AllocateArray<T>(length, pinned: true);
#else
    private static T[] Allocate(int length) => new T[length];
#endif

    private sealed class Lock
    {
        private readonly ulong buffer;
        private GCHandle pin;

        public Lock(T[] array)
        {
            var desc = new gw_buffer_desc
            {
                memory = gw_memory.GW_MEMORY_PINNED,
                flags = (uint)gw_buffer_flags.GW_BUFFER_REGISTER,
                count = (ulong)array.Length,
                element_size = Element<T>.Size,
            };
            pin = PlainData.Pin(array);
            try
            {
                buffer = gw_buffer_wrap(desc, (ulong)pin.AddrOfPinnedObject(), gw_ownership.GW_BORROW).Value;
            }
            catch
            {
                pin.Free();
                throw;
            }
        }

        // The pages are unlocked first, or the driver would copy another object's from where this one was.
        public void Release()
        {
            Imports.gw_buffer_dispose(buffer);
            pin.Free();
        }
    }
}
