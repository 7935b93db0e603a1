using ManagedCuda;

namespace Gangway;

/// <summary>How to present memory as a tensor. Offsets and strides count elements.</summary>
public sealed partial record TensorOptions
{
    /// <summary>The extents. Null is one axis, or a pitched variable's rows.</summary>
    public IReadOnlyList<long>? Shape { get; init; }
    /// <summary>One stride for each extent. Null is C order.</summary>
    public IReadOnlyList<long>? Strides { get; init; }
    /// <summary>Where the element with all indices 0 lies.</summary>
    public long Offset { get; init; }
    /// <summary>Tells the consumer not to write.</summary>
    public bool ReadOnly { get; init; }
    /// <summary>Presents the host side of pinned memory or of a resident array.</summary>
    public bool HostSide { get; init; }
    /// <summary>Calls the host side kDLCPU, for consumers that refuse kDLCUDAHost.</summary>
    public bool LabelAsCpu { get; init; }
    /// <summary>Presents <c>ushort</c> elements as the bits of bfloat16, which .NET lacks.</summary>
    public bool AsBFloat16 { get; init; }
    /// <summary>
    /// Gives the older DLManagedTensor, which JAX, TensorFlow, PyTorch before 2.9 and NumPy before 2.1 take.
    /// It cannot be read-only.
    /// </summary>
    public bool Unversioned { get; init; }
    /// <summary>
    /// The consumer's stream, which follows the memory's queued work. Null waits for that work.
    /// </summary>
    public CudaStream? Stream { get; init; }
}

/// <summary>
/// Shares memory through DLPack 1.x, with no copy. A tensor is the address of a
/// DLManagedTensorVersioned, which its holder passes on once: to a consumer, Import or Release.
/// </summary>
public static unsafe partial class DLPack
{
    private delegate ulong Exporter<THandle>(
        THandle memory, in gw_dlpack_desc desc, long* shape, long* strides, StreamHandle stream);

    /// <summary>A tensor that keeps device or pinned memory alive.</summary>
    public static IntPtr Export(BufferObject buffer, TensorOptions? options = null) =>
        Export<BufferHandle>(gw_buffer_export_dlpack, buffer, NotNull(buffer).Element, options ?? new());

    /// <summary>A tensor over one side of a resident array, which is refreshed first.</summary>
    public static IntPtr Export(ResidentObject array, TensorOptions? options = null) =>
        Export<ResidentHandle>(gw_resident_export_dlpack, array, NotNull(array).Element, options ?? new());

    /// <summary>
    /// Takes a tensor over; a refused one stays the caller's. <paramref name="stream"/> is the one
    /// that the producer was told of. Import bfloat16 as <c>ushort</c>, or as a struct of two bytes.
    /// </summary>
    /// <exception cref="ArgumentException">The tensor's elements are of another type.</exception>
    public static ImportedTensor<T> Import<T>(IntPtr tensor, CudaStream? stream = null) where T : struct
    {
        var info = gw_dlpack_get_info((ulong)tensor);
        gw_dlpack_check_element((ulong)tensor, Element<T>.Names.Name, Element<T>.Size);
        var (shape, strides) = (new long[info.rank], new long[info.rank]);
        for (var axis = 0u; axis < info.rank; axis++)
        {
            gw_dlpack_get_extent((ulong)tensor, axis, out shape[axis]);
            gw_dlpack_get_stride((ulong)tensor, axis, out strides[axis]);
        }
        using var buffer = gw_buffer_import_dlpack(default, (ulong)tensor, stream);
        return new(new(buffer.Value), info, shape, strides);
    }

    /// <summary>As <see cref="Import"/>, for the older DLManagedTensor.</summary>
    public static ImportedTensor<T> ImportUnversioned<T>(IntPtr tensor, CudaStream? stream = null)
        where T : struct
    {
        var versioned = gw_dlpack_from_unversioned((ulong)tensor);
        try
        {
            return Import<T>((IntPtr)versioned, stream);
        }
        catch
        {
            gw_dlpack_to_unversioned(versioned);
            throw;
        }
    }

    /// <summary>Calls the deleter of a tensor that nothing consumed.</summary>
    public static void Release(IntPtr tensor) => gw_dlpack_dispose((ulong)tensor);

    /// <summary>Calls the deleter of a DLManagedTensor that nothing consumed.</summary>
    public static void ReleaseUnversioned(IntPtr tensor) =>
        gw_dlpack_dispose(gw_dlpack_from_unversioned((ulong)tensor));

    private static IntPtr Export<THandle>(
        Exporter<THandle> export, THandle memory, Element element, TensorOptions options)
    {
        var (shape, strides) = (options.Shape?.ToArray() ?? [], options.Strides?.ToArray());
        if (strides is not null && strides.Length != shape.Length)
        {
            throw new ArgumentException(
                $"{strides.Length} strides for {shape.Length} extents.", nameof(options));
        }
        if (options.AsBFloat16 && element.Name != gw_element.GW_ELEMENT_UINT16)
        {
            throw new ArgumentException("AsBFloat16 needs elements of ushort.", nameof(options));
        }
        var desc = new gw_dlpack_desc
        {
            element = options.AsBFloat16 ? gw_element.GW_ELEMENT_BFLOAT16 : element.Scalar,
            side = options.HostSide ? gw_side.GW_SIDE_HOST : gw_side.GW_SIDE_DEVICE,
            offset = Unsigned(options.Offset),
            rank = (uint)shape.Length,
            read_only = options.ReadOnly ? 1 : 0,
            label_as_cpu = options.LabelAsCpu ? 1 : 0,
        };
        fixed (long* extents = shape, steps = strides)
        {
            var tensor = export(memory, desc, extents, steps, options.Stream);
            return (IntPtr)(options.Unversioned ? Unversioned(tensor) : tensor);
        }
    }

    private static ulong Unversioned(ulong tensor)
    {
        try
        {
            return gw_dlpack_to_unversioned(tensor);
        }
        catch
        {
            gw_dlpack_dispose(tensor);
            throw;
        }
    }
}

/// <summary>A variable that spans another library's tensor, from its lowest element to its highest.</summary>
public sealed partial class ImportedTensor<T> : CudaDeviceVariable<T> where T : struct
{
    private readonly gw_dlpack_info info;

    internal ImportedTensor(NativeHandle handle, in gw_dlpack_info info, long[] shape, long[] strides)
        : base(handle) => (this.info, Shape, Strides) = (info, shape, strides);

    /// <summary>The extents.</summary>
    public IReadOnlyList<long> Shape { get; }
    /// <summary>The strides, in elements.</summary>
    public IReadOnlyList<long> Strides { get; }
    /// <summary>Where the element with all indices 0 lies: 0 unless a stride is negative.</summary>
    public long Offset => (long)info.offset;
    /// <summary>Whether the elements lie in C order with no gaps.</summary>
    public bool IsContiguous => info.contiguous != 0;
    /// <summary>Whether the producer forbids writes.</summary>
    public bool IsReadOnly => info.read_only != 0;
    /// <summary>Whether the elements lie in host memory.</summary>
    public bool IsOnHost => info.side == gw_side.GW_SIDE_HOST;
    /// <summary>Whether the producer made a copy, so that writes do not reach its array.</summary>
    public bool IsCopy => info.copied != 0;

    private protected override string Outline => $"[{string.Join(", ", Shape)}]";
}
