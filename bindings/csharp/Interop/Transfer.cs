namespace Gangway;

/// <summary>The one copy and the one fill behind every overload.</summary>
internal static unsafe class Transfer
{
    public static gw_box WholeSource => new() { extent = gw_extent.GW_EXTENT_SOURCE };

    public static gw_box WholeDestination => new() { extent = gw_extent.GW_EXTENT_DESTINATION };

    public static gw_box Shorter => new() { extent = gw_extent.GW_EXTENT_SHORTER };

    public static gw_box Bytes(ulong width, ulong height = 1, ulong depth = 1) =>
        new() { width = width, height = height, depth = depth };

    public static void Copy(Endpoint destination, Endpoint source, in gw_box box, AnyStream stream = default)
    {
        using var queue = stream.Open((destination.Owner ?? source.Owner)?.DeviceHandle ?? default);
        fixed (byte* written = destination.Managed, read = source.Managed)
        {
            // An endpoint has a managed address or a value, never both.
            destination.Raw.value |= (ulong)written;
            source.Raw.value |= (ulong)read;
            gw_copy(destination.Raw, source.Raw, box, queue);
        }
        GC.KeepAlive(destination.Owner);
        GC.KeepAlive(source.Owner);
    }

    /// <summary>With <paramref name="numbers"/>, core converts the pattern to an array's format.</summary>
    public static void Fill<T>(
        Endpoint destination, in gw_box box, T pattern, AnyStream stream, gw_element numbers = 0)
    {
        using var queue = stream.Open(destination.Owner?.DeviceHandle ?? default);
        var bytes = Unsafe.AsPointer(ref pattern);
        if (numbers == 0)
        {
            gw_fill(destination.Raw, box, bytes, Element<T>.Size, queue);
        }
        else
        {
            gw_fill_numbers(destination.Raw, box, numbers, bytes, Element<T>.Size, queue);
        }
        GC.KeepAlive(destination.Owner);
    }

    /// <summary>Fills as many whole patterns as each row's bytes hold, as upstream's memsets do.</summary>
    public static void Memset<T>(
        Endpoint destination, ulong bytes, ulong rows, T pattern, AnyStream stream) =>
        Fill(destination, Bytes(bytes - (bytes % Element<T>.Size), rows), pattern, stream);
}
