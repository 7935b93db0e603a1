using Hybridizer.Runtime.CUDAImports;

namespace Gangway;

/// <summary>What a resident array has moved between host and device.</summary>
/// <param name="Uploads">The refreshes of the device that moved anything.</param>
/// <param name="BytesUploaded">What they moved.</param>
/// <param name="Downloads">The refreshes of the host that moved anything.</param>
/// <param name="BytesDownloaded">What they moved.</param>
public readonly partial record struct TransferCounts(
    long Uploads, long BytesUploaded, long Downloads, long BytesDownloaded);

public abstract partial class ResidentObject
{
    internal abstract Element Element { get; }
}

/// <summary>
/// An array with a host side and a device side. Passed to a kernel it uploads what changed, and the
/// next host read brings the result back. Many threads may index it at once.
/// </summary>
public unsafe partial class ResidentArray<T> : ResidentObject, IResidentData where T : struct
{
    private HostView view;

    /// <summary>Allocates the host side, pinned. The device side comes with its first use.</summary>
    /// <param name="count">The number of elements.</param>
    /// <param name="source">A label for messages.</param>
    /// <param name="zeroed">False leaves the elements uninitialised.</param>
    /// <exception cref="ManagedCuda.CudaException">Memory ran out, even after a collection.</exception>
    public ResidentArray(long count, object? source = null, bool zeroed = true)
        : this(count, source, zeroed, 0) { }

    /// <summary>Shares the resident array of a handle from C code.</summary>
    public ResidentArray(NativeHandle handle) : this(handle, gw_role.GW_ROLE_RESIDENT) { }

    private protected ResidentArray(NativeHandle handle, gw_role role) =>
        Adopt(new(Share(handle, role, Element<T>.Size)));

    internal ResidentArray(long count, object? source, bool zeroed, gw_resident_flags flags)
    {
        var desc = new gw_resident_desc
        {
            count = Unsigned(count),
            element_size = Element<T>.Size,
            flags = (uint)(flags | (zeroed ? 0 : gw_resident_flags.GW_RESIDENT_UNINITIALIZED)),
        };
        Adopt(gw_resident_create(desc));
        AddPressure((ulong)Size);
        if (source is not null)
        {
            Label = source.ToString();
        }
    }

    /// <summary>The number of elements.</summary>
    public long Count { get; private set; }

    /// <inheritdoc/>
    public long Size => Count * Unsafe.SizeOf<T>();

    /// <inheritdoc/>
    public ResidentArrayStatus Status
    {
        get => (ResidentArrayStatus)Info.status;
        set => gw_resident_set_status(this, (gw_resident_status)value);
    }

    /// <summary>The device side, not refreshed. Setting it borrows that memory; zero undoes that.</summary>
    public IntPtr DevicePointer
    {
        get => (IntPtr)gw_resident_get_pointer(this, gw_side.GW_SIDE_DEVICE);
        set => gw_resident_set_device_pointer(this, (ulong)value);
    }

    /// <inheritdoc/>
    public IntPtr HostPointer => (IntPtr)gw_resident_get_pointer(this, gw_side.GW_SIDE_HOST);

    /// <summary>What the array has moved so far.</summary>
    public TransferCounts Transfers
    {
        get
        {
            var info = Info;
            return new(
                (long)info.uploads, (long)info.bytes_uploaded, (long)info.downloads,
                (long)info.bytes_downloaded);
        }
    }

    internal override Element Element => Element<T>.Names;

    private protected override string Outline => $"[{Count}]";

    private gw_resident_info Info => gw_resident_get_info(this);

    /// <summary>An element. The host side is refreshed first if it is behind.</summary>
    /// <exception cref="IndexOutOfRangeException">There is no such element.</exception>
    /// <exception cref="ObjectDisposedException">The array has been disposed.</exception>
    public T this[int index]
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => this[(long)index];
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        set => this[(long)index] = value;
    }

    /// <summary>An element of an array of any length.</summary>
    public T this[long index]
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get
        {
            if ((ulong)index >= view.Count || !HostView.Allows(view.State, HostView.Readable))
            {
                Reach(index, gw_access.GW_ACCESS_READ);
            }
            var value = HostView.At<T>(view.Data, index);
            GC.KeepAlive(this);
            return value;
        }
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        set
        {
            // Only a block's first write marks it, so threads in one block share the mark's cache line.
            if ((ulong)index < view.Count && HostView.Allows(view.State, HostView.Writable)
                && view.Dirty[(ulong)index >> view.Shift] != 0)
            {
                HostView.At<T>(view.Data, index) = value;
            }
            else
            {
                SetAndMark(index, value);
            }
            GC.KeepAlive(this);
        }
    }

    /// <summary>Writes elements from position <paramref name="first"/> on.</summary>
    public void CopyFrom(ReadOnlySpan<T> source, long first = 0)
    {
        fixed (byte* elements = &Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(source)))
        {
            gw_resident_set(this, Unsigned(first), (ulong)source.Length, elements);
        }
    }

    /// <summary>Reads elements from position <paramref name="first"/> on.</summary>
    public void CopyTo(Span<T> destination, long first = 0)
    {
        fixed (byte* elements = &Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(destination)))
        {
            gw_resident_get(this, Unsigned(first), (ulong)destination.Length, elements);
        }
    }

    /// <summary>A copy of all elements.</summary>
    public T[] ToArray()
    {
        var elements = GC.AllocateUninitializedArray<T>(Window(Count, 0, null));
        CopyTo(elements);
        return elements;
    }

    /// <summary>Sets a range to one value. With no count it reaches to the end.</summary>
    public void Fill(T value, long first = 0, long? count = null) =>
        gw_resident_fill(this, Unsigned(first), Rest(Count, first, count), Unsafe.AsPointer(ref value));

    /// <summary>
    /// The host side, refreshed and marked as changed; valid until Dispose. Take it anew after each
    /// launch. From now on an upload moves the whole array, which <see cref="Edit"/> avoids.
    /// </summary>
    public Span<T> AsSpan(long first = 0, int? length = null) =>
        Expose(first, Window(Count, first, length), gw_access.GW_ACCESS_WRITE);

    /// <summary>
    /// Opens a range for a hot loop: <c>using var edit = array.Edit(first, length);</c> The host side is
    /// refreshed, and the next upload moves only this range and what else has changed. End the edit before
    /// a kernel writes the array.
    /// </summary>
    /// <param name="first">The position of the range's first element.</param>
    /// <param name="length">The number of elements. With none, the range reaches to the end.</param>
    public ResidentEdit<T> Edit(long first = 0, int? length = null) =>
        new(this, first, Window(Count, first, length));

    /// <summary>The host side, refreshed; valid until Dispose. Take it anew after each launch.</summary>
    public ReadOnlySpan<T> AsReadOnlySpan(long first = 0, int? length = null) =>
        Expose(first, Window(Count, first, length), gw_access.GW_ACCESS_READ);

    /// <summary>
    /// A view that outlives Dispose. Each span taken from it is as from <see cref="AsSpan"/>.
    /// </summary>
    public Memory<T> AsMemory(long first = 0, int? length = null) =>
        Keep(first, Window(Count, first, length), gw_access.GW_ACCESS_WRITE);

    /// <summary>A view that outlives Dispose, and refreshes whenever a span is taken from it.</summary>
    public ReadOnlyMemory<T> AsReadOnlyMemory(long first = 0, int? length = null) =>
        Keep(first, Window(Count, first, length), gw_access.GW_ACCESS_READ);

    /// <summary>
    /// Copies the first elements to another array, with no view that would outlast the call.
    /// </summary>
    internal void CopyTo(ResidentArray<T> destination, int count)
    {
        gw_resident_set(
            destination, 0, (ulong)count, (void*)Access(this, 0, count, gw_access.GW_ACCESS_READ));
        GC.KeepAlive(this);
    }

    internal void* OpenForWriting(long first, int length) =>
        (void*)Access(this, first, length, gw_access.GW_ACCESS_WRITE);

    /// <summary>Writes the pointer that a kernel of this flavor takes.</summary>
    internal void MarshalTo(BinaryWriter bw, HybridizerFlavor flavor)
    {
        ArgumentNullException.ThrowIfNull(bw);
        if (flavor is HybridizerFlavor.CUDA or HybridizerFlavor.KEPLER)
        {
            bw.Write(gw_resident_marshal(this));
        }
        else
        {
            bw.Write((long)HostPointer);
        }
    }

    /// <summary>For <c>tab</c>: a subclass may write through it, which ends write tracking.</summary>
    private protected void* TabUnless(Type exactly) => GetType() == exactly ? null : (void*)HostPointer;

    private protected virtual void ClearTab() { }

    private protected override void Detaching()
    {
        view.Close();
        ClearTab();
    }

    private static ulong Access(ResidentObject array, long first, int length, gw_access access) =>
        gw_resident_access(array, Unsigned(first), (ulong)length, (uint)access);

    private void Adopt(ResidentHandle resident)
    {
        Attach(resident);
        view = new(gw_resident_get_view(this));
        Count = (long)view.Count;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private ref T Reach(long index, gw_access access)
    {
        ObjectDisposedException.ThrowIf(IsDisposed, this);
        return ref Unsafe.AsRef<T>((void*)Access(this, (long)CheckedIndex(index, (ulong)Count), 1, access));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void SetAndMark(long index, T value)
    {
        if ((ulong)index < view.Count && HostView.Allows(view.State, HostView.Writable))
        {
            HostView.At<T>(view.Data, index) = value;
            view.Dirty[(ulong)index >> view.Shift] = 1;
        }
        else
        {
            Reach(index, gw_access.GW_ACCESS_WRITE) = value;
        }
    }

    private Span<T> Expose(long first, int length, gw_access access) =>
        new((void*)Access(this, first, length, access | HostView.ForSpan), length);

    private Memory<T> Keep(long first, int length, gw_access access)
    {
        // A span of the Memory may outlive it, so this array is spared if it is forgotten. The keeper is not:
        // after Dispose, the last Memory to go frees the elements.
        Expose(first, length, access);
        var keeper = new ResidentArray<T>(Handle);
        var kept = access | gw_access.GW_ACCESS_KEEP;
        return new KeptMemory<T>(length, () => new((void*)Access(keeper, first, length, kept), length)).View;
    }
}

/// <summary>A resident array with one copy, in pinned memory, that host and device both use.</summary>
public partial class ZeroCopyResidentArray<T> : ResidentArray<T> where T : struct
{
    /// <summary>Allocates the array. <paramref name="source"/> is a label for messages.</summary>
    public ZeroCopyResidentArray(long count, object? source = null, bool zeroed = true)
        : base(count, source, zeroed, gw_resident_flags.GW_RESIDENT_ZERO_COPY) { }

    /// <summary>Shares the resident array of a handle from C code.</summary>
    public ZeroCopyResidentArray(NativeHandle handle) : base(handle, gw_role.GW_ROLE_ZERO_COPY_RESIDENT) { }
}
