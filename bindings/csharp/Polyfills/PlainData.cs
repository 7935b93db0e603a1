namespace Gangway;

/// <summary>An array or a boxed struct whose bytes native code may read and write.</summary>
internal static class PlainData
{
    /// <exception cref="ArgumentException">It holds references.</exception>
    public static GCHandle Pin(object value)
    {
#if !NET
        // Mono pins anything.
        var type = value.GetType();
        if (RuntimePolyfills.HoldsReferences(type.GetElementType() ?? type))
        {
            throw new ArgumentException($"{type} holds references.");
        }
#endif
        return GCHandle.Alloc(value, GCHandleType.Pinned);
    }
}
