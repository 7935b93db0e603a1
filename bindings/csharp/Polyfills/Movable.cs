namespace Gangway;

/// <summary>The start of memory that the collector may move. A <c>fixed</c> statement pins it.</summary>
internal readonly unsafe ref struct Movable
{
#if NET
    private readonly ref byte first;

    private Movable(ref byte first) => this.first = ref first;

    public static Movable Of(Array array) => new(ref MemoryMarshal.GetArrayDataReference(array));

    public static Movable Of<T>(ReadOnlySpan<T> span) where T : struct =>
        OfLocal(ref MemoryMarshal.GetReference(span));

    public static Movable OfLocal<T>(ref T variable) => new(ref Unsafe.As<T, byte>(ref variable));

    public ref byte GetPinnableReference() => ref first;
#else
    // With no ref fields, a span or the array itself has to carry the reference.
    private static readonly int BytesPerBound = MeasureBound();

    private readonly ReadOnlySpan<byte> span;
    private readonly Array? array;

    private Movable(ReadOnlySpan<byte> span, Array? array)
    {
        this.span = span;
        this.array = array;
    }

    public static Movable Of(Array array) => new(default, array.LongLength == 0 ? null : array);

    // One element is enough, and all of them may be more bytes than a span can count.
    public static Movable Of<T>(ReadOnlySpan<T> span) where T : struct =>
        new(MemoryMarshal.AsBytes(span[..Math.Min(span.Length, 1)]), null);

    public static Movable OfLocal<T>(ref T variable) => new(new(Unsafe.AsPointer(ref variable), 1), null);

    public ref byte GetPinnableReference()
    {
        if (array is null)
        {
            return ref MemoryMarshal.GetReference(span);
        }
        var bounds = array.Rank == 1 && array.GetLowerBound(0) == 0 ? 0 : array.Rank;
        return ref Unsafe.Add(ref Unsafe.As<byte[]>(array)[0], bounds * BytesPerBound);
    }

    // .NET Framework keeps an array's bounds before its elements, and Mono after them.
    private static int MeasureBound()
    {
        var sample = new byte[1, 1];
        return (int)Unsafe.ByteOffset(ref Unsafe.As<byte[]>(sample)[0], ref sample[0, 0]) / sample.Rank;
    }
#endif
}
