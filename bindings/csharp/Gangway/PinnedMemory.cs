using System.Collections;
using ManagedCuda;

namespace Gangway;

/// <summary>
/// What allocated and registered pinned memory share. Host access waits for the memory's queued
/// work. Offsets and sizes in copies count bytes.
/// </summary>
public abstract unsafe partial class PinnedMemory<T> : BufferObject, IEnumerable<T> where T : struct
{
    private HostView view;

    private protected PinnedMemory() { }

    /// <summary>The number of elements.</summary>
    public SizeT Size { get; private protected set; }

    /// <summary>The bytes of all elements.</summary>
    public SizeT SizeInBytes => (ulong)Size * Element<T>.Size;

    /// <summary>The host address. Once it is read, the finalizer spares the memory.</summary>
    public IntPtr PinnedHostPointer =>
        Unregistered ?? (IntPtr)gw_buffer_get_pointer(this, gw_side.GW_SIDE_HOST);

    internal override Element Element => Element<T>.Names;

    private protected override string Outline => $"[{Size}]";

    /// <summary>The address of memory that is not pinned at present, and so not behind the handle.</summary>
    private protected IntPtr? Unregistered { get; set; }

    private Endpoint Self =>
        Unregistered is { } address && !IsDisposed ? Endpoint.Host(address, SizeInBytes) : this;

    /// <summary>
    /// An element. Unlike ManagedCuda's, it first waits for queued copies and kernels that were given this
    /// memory. To set a flag that a running kernel polls, set <see cref="HostWaits"/> to false first.
    /// </summary>
    /// <exception cref="IndexOutOfRangeException">There is no such element.</exception>
    public T this[SizeT index]
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get
        {
            var value = Reach(index, gw_access.GW_ACCESS_READ);
            GC.KeepAlive(this);
            return value;
        }
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        set
        {
            Reach(index, gw_access.GW_ACCESS_WRITE) = value;
            GC.KeepAlive(this);
        }
    }

    /// <summary>The address by which kernels use the memory, with no copy.</summary>
    public CUdeviceptr GetDevicePointer() => Unregistered is null
        ? RawDevicePointer
        : throw Status.Cuda(CUResult.ErrorInvalidValue, "the memory is not pinned");

    /// <summary>The elements, once queued work is done with them; valid until Dispose.</summary>
    public Span<T> AsSpan(long first = 0, int? length = null)
    {
        var count = Window(Size, first, length);
        var address = Access(Unsigned(first), (ulong)count, gw_access.GW_ACCESS_WRITE | HostView.ForSpan);
        return new(address, count);
    }

    /// <summary>Enumerates the elements.</summary>
    public IEnumerator<T> GetEnumerator()
    {
        for (long i = 0; i < (long)Size; i++)
        {
            yield return this[i];
        }
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>Copies all elements to a 1D array.</summary>
    public void SynchronCopyToArray1D(CUarray deviceArray, SizeT offset = default) =>
        Send(deviceArray, 0, offset, SizeInBytes);

    /// <summary>Copies all elements to a 1D array, on a stream.</summary>
    public void AsyncCopyToArray1D(CUarray deviceArray, CUstream stream, SizeT offset = default) =>
        Send(deviceArray, 0, offset, SizeInBytes, stream);

    /// <summary>Fills all elements from a 1D array.</summary>
    public void SynchronCopyFromArray1D(CUarray deviceArray, SizeT offset = default) =>
        Receive(deviceArray, offset, 0, SizeInBytes);

    /// <summary>Fills all elements from a 1D array, on a stream.</summary>
    public void AsyncCopyFromArray1D(CUarray deviceArray, CUstream stream, SizeT offset = default) =>
        Receive(deviceArray, offset, 0, SizeInBytes, stream);

    /// <summary>Copies all elements to a 1D array.</summary>
    public void SynchronCopyToArray1D(CudaArray1D array, SizeT offset = default) =>
        Send(array, 0, offset, SizeInBytes);

    /// <summary>Copies all elements to a 1D array, on a stream.</summary>
    public void AsyncCopyToArray1D(CudaArray1D array, CUstream stream, SizeT offset = default) =>
        Send(array, 0, offset, SizeInBytes, stream);

    /// <summary>Fills all elements from a 1D array.</summary>
    public void SynchronCopyFromArray1D(CudaArray1D array, SizeT offset = default) =>
        Receive(array, offset, 0, SizeInBytes);

    /// <summary>Fills all elements from a 1D array, on a stream.</summary>
    public void AsyncCopyFromArray1D(CudaArray1D array, CUstream stream, SizeT offset = default) =>
        Receive(array, offset, 0, SizeInBytes, stream);

    /// <summary>Copies all elements to device memory.</summary>
    public void SynchronCopyToDevice(CUdeviceptr devicePtr) => Send(devicePtr, 0, 0, SizeInBytes);

    /// <summary>Copies a range to device memory.</summary>
    public void SynchronCopyToDevice(
        CUdeviceptr devicePtr, SizeT offsetSrc, SizeT offsetDest, SizeT aSizeInBytes) =>
        Send(devicePtr, offsetSrc, offsetDest, aSizeInBytes);

    /// <summary>Fills all elements from device memory.</summary>
    public void SynchronCopyToHost(CUdeviceptr devicePtr) => Receive(devicePtr, 0, 0, SizeInBytes);

    /// <summary>Copies a range from device memory.</summary>
    public void SynchronCopyToHost(
        CUdeviceptr devicePtr, SizeT offsetSrc, SizeT offsetDest, SizeT aSizeInBytes) =>
        Receive(devicePtr, offsetSrc, offsetDest, aSizeInBytes);

    /// <summary>Copies all elements to device memory, on a stream.</summary>
    public void AsyncCopyToDevice(CUdeviceptr devicePtr, CUstream stream) =>
        Send(devicePtr, 0, 0, SizeInBytes, stream);

    /// <summary>Copies a range to device memory, on a stream.</summary>
    public void AsyncCopyToDevice(
        CUdeviceptr devicePtr, SizeT offsetSrc, SizeT offsetDest, SizeT aSizeInBytes, CUstream stream) =>
        Send(devicePtr, offsetSrc, offsetDest, aSizeInBytes, stream);

    /// <summary>Fills all elements from device memory, on a stream.</summary>
    public void AsyncCopyFromDevice(CUdeviceptr devicePtr, CUstream stream) =>
        Receive(devicePtr, 0, 0, SizeInBytes, stream);

    /// <summary>Copies a range from device memory, on a stream.</summary>
    public void AsyncCopyFromDevice(
        CUdeviceptr devicePtr, SizeT offsetSrc, SizeT offsetDest, SizeT aSizeInBytes, CUstream stream) =>
        Receive(devicePtr, offsetSrc, offsetDest, aSizeInBytes, stream);

    /// <summary>Copies all elements to a variable.</summary>
    public void SynchronCopyToDevice(CudaDeviceVariable<T> devicePtr) => Send(devicePtr, 0, 0, SizeInBytes);

    /// <summary>Copies a range to a variable.</summary>
    public void SynchronCopyToDevice(
        CudaDeviceVariable<T> devicePtr, SizeT offsetSrc, SizeT offsetDest, SizeT aSizeInBytes) =>
        Send(devicePtr, offsetSrc, offsetDest, aSizeInBytes);

    /// <summary>Fills all elements from a variable.</summary>
    public void SynchronCopyToHost(CudaDeviceVariable<T> devicePtr) => Receive(devicePtr, 0, 0, SizeInBytes);

    /// <summary>Copies a range from a variable.</summary>
    public void SynchronCopyToHost(
        CudaDeviceVariable<T> devicePtr, SizeT offsetSrc, SizeT offsetDest, SizeT aSizeInBytes) =>
        Receive(devicePtr, offsetSrc, offsetDest, aSizeInBytes);

    /// <summary>Copies all elements to a variable, on a stream.</summary>
    public void AsyncCopyToDevice(CudaDeviceVariable<T> deviceVar, CUstream stream) =>
        Send(deviceVar, 0, 0, SizeInBytes, stream);

    /// <summary>Copies a range to a variable, on a stream.</summary>
    public void AsyncCopyToDevice(
        CudaDeviceVariable<T> deviceVar, SizeT offsetSrc, SizeT offsetDest, SizeT aSizeInBytes,
        CUstream stream) =>
        Send(deviceVar, offsetSrc, offsetDest, aSizeInBytes, stream);

    /// <summary>Fills all elements from a variable, on a stream.</summary>
    public void AsyncCopyFromDevice(CudaDeviceVariable<T> deviceVar, CUstream stream) =>
        Receive(deviceVar, 0, 0, SizeInBytes, stream);

    /// <summary>Copies a range from a variable, on a stream.</summary>
    public void AsyncCopyFromDevice(
        CudaDeviceVariable<T> deviceVar, SizeT offsetSrc, SizeT offsetDest, SizeT aSizeInBytes,
        CUstream stream) =>
        Receive(deviceVar, offsetSrc, offsetDest, aSizeInBytes, stream);

    private protected static gw_buffer_desc Describe(ulong count) =>
        new() { memory = gw_memory.GW_MEMORY_PINNED, count = count, element_size = Element<T>.Size };

    /// <summary>Points the indexer at the present handle.</summary>
    private protected void OpenView() => view = new(gw_buffer_get_view(this));

    /// <summary>Takes memory that is not pinned. An empty buffer then stands behind the handle.</summary>
    private protected void LetGo(IntPtr address)
    {
        Detaching();
        Allocate(Describe(0));
        Unregistered = address;
    }

    private protected override void Detaching() => view.Close();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private ref T Reach(long index, gw_access access) =>
        ref (ulong)index < view.Count && HostView.Allows(view.State, (uint)access)
            ? ref HostView.At<T>(view.Data, index)
            : ref ReachSlowly(index, access);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private ref T ReachSlowly(long index, gw_access access)
    {
        ObjectDisposedException.ThrowIf(IsDisposed, this);
        return ref Unsafe.AsRef<T>(Access(CheckedIndex(index, Size), 1, access));
    }

    private void* Access(ulong first, ulong count, gw_access access)
    {
        if (Unregistered is { } host && !IsDisposed)
        {
            ArgumentOutOfRangeException.ThrowIfGreaterThan(first + count, (ulong)Size, nameof(first));
            return (byte*)host + (first * Element<T>.Size);
        }
        return (void*)gw_buffer_access(this, first, count, (uint)access);
    }

    private void Send(Endpoint destination, ulong from, ulong to, ulong bytes, AnyStream stream = default) =>
        Transfer.Copy(destination.At(to), Self.At(from), Transfer.Bytes(bytes), stream);

    private void Receive(Endpoint source, ulong from, ulong to, ulong bytes, AnyStream stream = default) =>
        Transfer.Copy(Self.At(to), source.At(from), Transfer.Bytes(bytes), stream);
}
