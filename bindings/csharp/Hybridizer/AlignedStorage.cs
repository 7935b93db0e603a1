namespace Hybridizer.Runtime.CUDAImports;

/// <summary>
/// All that the alignedstorage structs do. Their copies share one array, so all see destroy.
/// </summary>
internal readonly struct AlignedStorage<T>(ResidentArray<T>? array) where T : struct
{
    public int Size => (int)(array?.Count ?? 0);

    public ResidentArray<T> Array => array ?? NeverMade();

    public void CopyFrom(AlignedStorage<T> source, int size)
    {
        if (size > 0)
        {
            source.Array.CopyTo(Array, size);
        }
    }

    public void Destroy() => array?.Dispose();

    public override string ToString() =>
        array is null ? "" : string.Concat(array.ToArray().Select(x => $"{x} "));

    private static ResidentArray<T> NeverMade() =>
        throw new ObjectDisposedException("alignedstorage", "A default alignedstorage has no elements.");
}

/// <summary>Aligned doubles that host and device both use. Copies of the struct share them.</summary>
[IntrinsicType("hybridizer::alignedstorage<double>")]
[ICustomMarshalledSize(8)]
public struct alignedstorage_double_zerocopy : ICustomMarshalled, IKernelArgumentSource
{
    internal AlignedStorage<double> storage;

    /// <summary>Allocates zeroed elements. <paramref name="source"/> is a label for messages.</summary>
    public alignedstorage_double_zerocopy(int size, object? source = null) =>
        storage = new(new ZeroCopyResidentArray<double>(size, source));

    /// <summary>The number of elements.</summary>
    public readonly int Size => storage.Size;
    /// <summary>The bytes of all elements.</summary>
    public readonly long SizeInBytes => (long)Size * sizeof(double);
    /// <summary>The host side, not refreshed.</summary>
    public readonly IntPtr HostPointer => Array.HostPointer;
    /// <summary>The resident array that holds the elements.</summary>
    public readonly ResidentArray<double> Array => storage.Array;

    /// <summary>An element.</summary>
    public readonly double this[alignedindex idx] { get => this[idx.Inner]; set => this[idx.Inner] = value; }
    /// <summary>An element.</summary>
    public readonly double this[int idx] { get => Array[idx]; set => Array[idx] = value; }

    /// <summary>Copies the first <paramref name="size"/> elements.</summary>
    public readonly void CopyFrom(alignedstorage_double src, int size) => storage.CopyFrom(src.storage, size);
    /// <summary>Frees the elements. Every copy of the struct then throws on access.</summary>
    public readonly void destroy() => storage.Destroy();
    /// <summary>
    /// Writes eight bytes: the refreshed device pointer for CUDA and KEPLER, else the host's.
    /// </summary>
    public readonly void MarshalTo(BinaryWriter bw, HybridizerFlavor flavor) => Array.MarshalTo(bw, flavor);
    /// <summary>Reads nothing: the next host access brings the results back.</summary>
    public readonly void UnmarshalFrom(BinaryReader br, HybridizerFlavor flavor) { }
    /// <summary>Every element, each followed by a space.</summary>
    public override readonly string ToString() => storage.ToString();

    readonly KernelArgument IKernelArgumentSource.ToArgument() => Array;
}

/// <summary>Aligned doubles with a host side and a device side. Copies of the struct share them.</summary>
[IntrinsicType("hybridizer::alignedstorage<double>")]
[ICustomMarshalledSize(8)]
public struct alignedstorage_double : ICustomMarshalled, IKernelArgumentSource
{
    internal AlignedStorage<double> storage;

    /// <summary>Allocates zeroed elements. <paramref name="source"/> is a label for messages.</summary>
    public alignedstorage_double(int size, object? source = null) =>
        storage = new(new ResidentArray<double>(size, source));

    /// <summary>The number of elements.</summary>
    public readonly int Size => storage.Size;
    /// <summary>The bytes of all elements.</summary>
    public readonly long SizeInBytes => (long)Size * sizeof(double);
    /// <summary>The host side, not refreshed.</summary>
    public readonly IntPtr HostPointer => Array.HostPointer;
    /// <summary>The resident array that holds the elements.</summary>
    public readonly ResidentArray<double> Array => storage.Array;

    /// <summary>An element.</summary>
    public readonly double this[alignedindex idx] { get => this[idx.Inner]; set => this[idx.Inner] = value; }
    /// <summary>An element.</summary>
    public readonly double this[int idx] { get => Array[idx]; set => Array[idx] = value; }

    /// <summary>Copies the first <paramref name="size"/> elements.</summary>
    public readonly void CopyFrom(alignedstorage_double src, int size) => storage.CopyFrom(src.storage, size);
    /// <summary>Frees the elements. Every copy of the struct then throws on access.</summary>
    public readonly void destroy() => storage.Destroy();
    /// <summary>
    /// Writes eight bytes: the refreshed device pointer for CUDA and KEPLER, else the host's.
    /// </summary>
    public readonly void MarshalTo(BinaryWriter bw, HybridizerFlavor flavor) => Array.MarshalTo(bw, flavor);
    /// <summary>Reads nothing: the next host access brings the results back.</summary>
    public readonly void UnmarshalFrom(BinaryReader br, HybridizerFlavor flavor) { }
    /// <summary>Every element, each followed by a space.</summary>
    public override readonly string ToString() => storage.ToString();

    readonly KernelArgument IKernelArgumentSource.ToArgument() => Array;
}

/// <summary>Aligned floats with a host side and a device side. Copies of the struct share them.</summary>
[IntrinsicType("hybridizer::alignedstorage<float>")]
[ICustomMarshalledSize(8)]
public struct alignedstorage_float : ICustomMarshalled, IKernelArgumentSource
{
    internal AlignedStorage<float> storage;

    /// <summary>Allocates zeroed elements.</summary>
    public alignedstorage_float(int size) =>
        storage = new(new ResidentArray<float>(size));

    /// <summary>The number of elements.</summary>
    public readonly int Size => storage.Size;
    /// <summary>The bytes of all elements.</summary>
    public readonly long SizeInBytes => (long)Size * sizeof(float);
    /// <summary>The host side, not refreshed.</summary>
    public readonly IntPtr HostPointer => Array.HostPointer;
    /// <summary>The resident array that holds the elements.</summary>
    public readonly ResidentArray<float> Array => storage.Array;

    /// <summary>An element.</summary>
    public readonly float this[alignedindex idx] { get => this[idx.Inner]; set => this[idx.Inner] = value; }
    /// <summary>An element.</summary>
    public readonly float this[int idx] { get => Array[idx]; set => Array[idx] = value; }

    /// <summary>Copies the first <paramref name="size"/> elements.</summary>
    public readonly void CopyFrom(alignedstorage_float src, int size) => storage.CopyFrom(src.storage, size);
    /// <summary>Frees the elements. Every copy of the struct then throws on access.</summary>
    public readonly void destroy() => storage.Destroy();
    /// <summary>
    /// Writes eight bytes: the refreshed device pointer for CUDA and KEPLER, else the host's.
    /// </summary>
    public readonly void MarshalTo(BinaryWriter bw, HybridizerFlavor flavor) => Array.MarshalTo(bw, flavor);
    /// <summary>Reads nothing: the next host access brings the results back.</summary>
    public readonly void UnmarshalFrom(BinaryReader br, HybridizerFlavor flavor) { }
    /// <summary>Every element, each followed by a space.</summary>
    public override readonly string ToString() => storage.ToString();

    readonly KernelArgument IKernelArgumentSource.ToArgument() => Array;
}

/// <summary>Aligned ints with a host side and a device side. Copies of the struct share them.</summary>
[IntrinsicType("hybridizer::alignedstorage<int>")]
[ICustomMarshalledSize(8)]
public struct alignedstorage_int : ICustomMarshalled, IKernelArgumentSource
{
    internal AlignedStorage<int> storage;

    /// <summary>Allocates zeroed elements.</summary>
    public alignedstorage_int(int size) =>
        storage = new(new ResidentArray<int>(size));

    /// <summary>The number of elements.</summary>
    public readonly int Size => storage.Size;
    /// <summary>The bytes of all elements.</summary>
    public readonly long SizeInBytes => (long)Size * sizeof(int);
    /// <summary>The host side, not refreshed.</summary>
    public readonly IntPtr HostPointer => Array.HostPointer;
    /// <summary>The resident array that holds the elements.</summary>
    public readonly ResidentArray<int> Array => storage.Array;

    /// <summary>An element.</summary>
    public readonly int this[alignedindex idx] { get => this[idx.Inner]; set => this[idx.Inner] = value; }
    /// <summary>An element.</summary>
    public readonly int this[int idx] { get => Array[idx]; set => Array[idx] = value; }

    /// <summary>Copies the first <paramref name="size"/> elements.</summary>
    public readonly void CopyFrom(alignedstorage_int src, int size) => storage.CopyFrom(src.storage, size);
    /// <summary>Frees the elements. Every copy of the struct then throws on access.</summary>
    public readonly void destroy() => storage.Destroy();
    /// <summary>
    /// Writes eight bytes: the refreshed device pointer for CUDA and KEPLER, else the host's.
    /// </summary>
    public readonly void MarshalTo(BinaryWriter bw, HybridizerFlavor flavor) => Array.MarshalTo(bw, flavor);
    /// <summary>Reads nothing: the next host access brings the results back.</summary>
    public readonly void UnmarshalFrom(BinaryReader br, HybridizerFlavor flavor) { }
    /// <summary>Every element, each followed by a space.</summary>
    public override readonly string ToString() => storage.ToString();

    readonly KernelArgument IKernelArgumentSource.ToArgument() => Array;
}
