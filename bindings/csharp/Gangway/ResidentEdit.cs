using Hybridizer.Runtime.CUDAImports;

namespace Gangway;

/// <summary>
/// A range of a resident array that is open for writing until Dispose; see
/// <see cref="ResidentArray{T}.Edit"/>.
/// </summary>
public readonly unsafe ref struct ResidentEdit<T> where T : struct
{
    private readonly ResidentArray<T> array;
    private readonly long first;

    internal ResidentEdit(ResidentArray<T> array, long first, int length)
    {
        (this.array, this.first) = (array, first);
        Span = new(array.OpenForWriting(first, length), length);
    }

    /// <summary>The elements. Writes through it after Dispose may never reach the device.</summary>
    public Span<T> Span { get; }

    /// <summary>Marks the range as changed once more, in case the array was uploaded meanwhile.</summary>
    public void Dispose()
    {
        if (array is { IsDisposed: false, Status: not ResidentArrayStatus.HostNeedsRefresh })
        {
            array.OpenForWriting(first, Span.Length);
        }
    }
}
