namespace Gangway;

/// <summary>One side of a copy, with what must stay alive or pinned during it.</summary>
internal ref struct Endpoint
{
    public gw_endpoint Raw;
    public NativeObject? Owner;
    public Movable Managed;

    private Endpoint(gw_endpoint_kind kind, ulong value, ulong length = ulong.MaxValue) =>
        Raw = new() { kind = kind, value = value, length = length };

    public static implicit operator Endpoint(NativeObject memory)
    {
        ArgumentNullException.ThrowIfNull(memory);
        return new(gw_endpoint_kind.GW_ENDPOINT_OBJECT, memory.Handle.Value) { Owner = memory };
    }

    public static implicit operator Endpoint(CUdeviceptr pointer) =>
        new(gw_endpoint_kind.GW_ENDPOINT_POINTER, pointer);

    public static implicit operator Endpoint(CUarray array) =>
        new(gw_endpoint_kind.GW_ENDPOINT_RAW_ARRAY, (ulong)array.Pointer);

    public static Endpoint Host(IntPtr address, ulong length = ulong.MaxValue) =>
        new(gw_endpoint_kind.GW_ENDPOINT_HOST, (ulong)address, length);

    public static Endpoint Host<T>(ReadOnlySpan<T> span) where T : struct =>
        Elements<T>(span.Length) with { Managed = Movable.Of(span) };

    public static Endpoint Host<T>(Span<T> span) where T : struct => Host((ReadOnlySpan<T>)span);

    public static Endpoint Host<T>(
        T[] array, [CallerArgumentExpression(nameof(array))] string? name = null) =>
        Flat<T>(array, name);

    /// <summary>
    /// An array of any rank, whose elements the caller knows to be <typeparamref name="T"/>.
    /// </summary>
    public static Endpoint Flat<T>(Array array, [CallerArgumentExpression(nameof(array))] string? name = null)
    {
        ArgumentNullException.ThrowIfNull(array, name);
        return Elements<T>(array.LongLength) with { Managed = Movable.Of(array) };
    }

    /// <summary>The bytes of an array of any rank, whose element type is known only at run time.</summary>
    public static Endpoint Bytes(Array array, [CallerArgumentExpression(nameof(array))] string? name = null)
    {
        ArgumentNullException.ThrowIfNull(array, name);
        GCHandle pin;
        try
        {
            pin = PlainData.Pin(array);
        }
        catch (ArgumentException e)
        {
            throw new ArgumentException(
                $"{array.GetType()} cannot go to a device: its elements are not plain data.", name, e);
        }
        var elementSize = (long)Marshal.UnsafeAddrOfPinnedArrayElement(array, 1)
            - (long)Marshal.UnsafeAddrOfPinnedArrayElement(array, 0);
        pin.Free();
        return Elements<byte>(array.LongLength * elementSize) with { Managed = Movable.Of(array) };
    }

    /// <summary>A variable on the stack. Never a caller's <c>ref</c>, which the collector may move.</summary>
    public static Endpoint Local<T>(ref T variable) =>
        Elements<T>(1) with { Managed = Movable.OfLocal(ref variable) };

    /// <summary>The side of a driver's copy descriptor that <paramref name="type"/> selects.</summary>
    public static Endpoint Select(CUMemoryType type, IntPtr host, CUdeviceptr device, CUarray array) =>
        type switch
        {
            CUMemoryType.Host => Host(host),
            CUMemoryType.Device => device,
            CUMemoryType.Unified => RawMemory.Unified(device),
            CUMemoryType.Array => array,
            _ => throw Status.Cuda(CUResult.ErrorInvalidValue, $"{type} is not a memory type"),
        };

    public readonly Endpoint At(ulong x, ulong y = 0, ulong z = 0) =>
        this with { Raw = Raw with { x = x, y = y, z = z } };

    public readonly Endpoint Pitched(ulong pitch, ulong rows = 0) =>
        this with { Raw = Raw with { pitch = pitch, rows = rows } };

    /// <summary>Leaves the element's size unchecked, for copies that upstream counts in bytes.</summary>
    public readonly Endpoint Untyped() => this with { Raw = Raw with { element_size = 0 } };

    /// <summary>Memory that is done with when the copy returns, even if it happens to be pinned.</summary>
    private static Endpoint Elements<T>(long count)
    {
        var endpoint = new Endpoint(gw_endpoint_kind.GW_ENDPOINT_SPAN, 0, (ulong)count * Element<T>.Size);
        endpoint.Raw.element_size = Element<T>.Size;
        return endpoint;
    }
}
