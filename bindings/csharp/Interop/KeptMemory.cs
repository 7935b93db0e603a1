using System.Buffers;

namespace Gangway;

/// <summary>A Memory over native memory, which <paramref name="source"/> keeps alive.</summary>
internal sealed unsafe class KeptMemory<T>(int length, KeptMemory<T>.Source source) : MemoryManager<T>
{
    public delegate Span<T> Source();

    public Memory<T> View => CreateMemory(length);

    public override Span<T> GetSpan() => source();

    public override MemoryHandle Pin(int elementIndex = 0) =>
        new(Unsafe.AsPointer(ref MemoryMarshal.GetReference(source()[elementIndex..])), default, this);

    public override void Unpin() { }

    protected override void Dispose(bool disposing) { }
}
