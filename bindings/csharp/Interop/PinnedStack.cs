namespace Gangway;

/// <summary>The slices of a jagged array, pinned for one copy.</summary>
internal sealed unsafe class PinnedStack<T> : IDisposable where T : struct
{
    private readonly GCHandle[] pins;
    private readonly nint[] addresses;
    private readonly gw_stack[] stack = [new()];
    private readonly ulong sliceBytes;

    public PinnedStack(T[][] slices)
    {
        var size = Element<T>.Size;
        // A copy, so that no other thread can swap a slice for a shorter one once they are checked.
        var own = (T[][])NotNull(slices).Clone();
        if (Array.FindIndex(own, slice => slice is null || slice.Length != own[0].Length) is >= 0 and var z)
        {
            throw new ArgumentException($"Slice {z} is null, or not as long as the first.", nameof(slices));
        }
        sliceBytes = own.Length == 0 ? 0 : (ulong)own[0].Length * size;
        (pins, addresses) = (new GCHandle[own.Length + 2], new nint[own.Length]);
        for (var i = 0; i < own.Length; i++)
        {
            addresses[i] = Pin(i, own[i]);
        }
        stack[0].count = (ulong)own.Length;
        stack[0].slices = (nint*)Pin(own.Length, addresses);
        Pin(own.Length + 1, stack);
    }

    public Endpoint Endpoint => new()
    {
        Raw = new()
        {
            kind = gw_endpoint_kind.GW_ENDPOINT_STACK,
            value = (ulong)Unsafe.AsPointer(ref stack[0]),
            length = sliceBytes,
            element_size = Element<T>.Size,
        },
    };

    public void Dispose() => Array.ForEach(pins, pin => pin.Free());

    private nint Pin(int index, Array array)
    {
        pins[index] = PlainData.Pin(array);
        return pins[index].AddrOfPinnedObject();
    }
}
