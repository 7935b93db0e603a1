namespace Gangway;

/// <summary>
/// Checks that only C# needs: its counts are signed, and its indexers have their own exception.
/// </summary>
internal static class Guard
{
    /// <summary>A count or position for the C API, where a negative one could pass for GW_ALL.</summary>
    public static ulong Unsigned(long value, [CallerArgumentExpression(nameof(value))] string? name = null)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(value, name);
        return (ulong)value;
    }

    public static T NotNull<T>(T? value, [CallerArgumentExpression(nameof(value))] string? name = null)
        where T : class => value ?? throw new ArgumentNullException(name);

    /// <summary>Fails as an array's indexer does.</summary>
    public static ulong CheckedIndex(long index, ulong count) => (ulong)index < count
        ? (ulong)index
        : throw new IndexOutOfRangeException($"Index {index} is outside the {count} elements.");

    /// <summary>
    /// The stated count, or else all from <paramref name="first"/> on. Core checks the range.
    /// </summary>
    public static ulong Rest(long total, long first, long? count) =>
        count is { } stated ? Unsigned(stated, nameof(count)) : (ulong)Math.Max(total - first, 0);

    /// <summary>The same for a span, whose length is an int.</summary>
    public static int Window(long total, long first, int? length) =>
        Rest(total, first, length) is var window and <= int.MaxValue
            ? (int)window
            : throw new InvalidOperationException($"{total} elements do not fit one view: take a window.");
}
