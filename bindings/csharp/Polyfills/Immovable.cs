namespace Gangway;

/// <summary>Bytes that keep their address until their owner is collected.</summary>
internal static class Immovable
{
#if NET
    public static (ulong Address, object Owner) Copy(ReadOnlySpan<byte> bytes)
    {
        var copy = GC.AllocateUninitializedArray<byte>(bytes.Length, pinned: true);
        bytes.CopyTo(copy);
        return ((ulong)Marshal.UnsafeAddrOfPinnedArrayElement(copy, 0), copy);
    }
#else
    public static (ulong Address, object Owner) Copy(ReadOnlySpan<byte> bytes)
    {
        var pin = GCHandle.Alloc(bytes.ToArray(), GCHandleType.Pinned);
        return ((ulong)pin.AddrOfPinnedObject(), new Owner(pin));
    }

    private sealed class Owner(GCHandle pin)
    {
        ~Owner() => pin.Free();
    }
#endif
}
