namespace Gangway;

/// <summary>A position in a <see cref="CudaDynArray{T}"/>, which knows its device.</summary>
/// <param name="Pointer">The address.</param>
/// <param name="Device">The GPU's number, or -1 for an empty array or the host device.</param>
public readonly partial record struct CudaPtr<T>(CUdeviceptr Pointer, int Device) : IKernelArgumentSource
    where T : struct
{
    /// <summary>The position that many elements on.</summary>
    public static CudaPtr<T> operator +(CudaPtr<T> position, long elements) =>
        position with { Pointer = new((long)position.Pointer.Pointer + (elements * Unsafe.SizeOf<T>())) };

    /// <summary>The position that many elements back.</summary>
    public static CudaPtr<T> operator -(CudaPtr<T> position, long elements) => position + -elements;

    /// <summary>The elements between two positions.</summary>
    public static long operator -(CudaPtr<T> end, CudaPtr<T> begin) =>
        ((long)end.Pointer.Pointer - (long)begin.Pointer.Pointer) / Unsafe.SizeOf<T>();

    /// <summary>The address.</summary>
    public static implicit operator CUdeviceptr(CudaPtr<T> position) => position.Pointer;

    KernelArgument IKernelArgumentSource.ToArgument() => Pointer;
}

/// <summary>An array in device memory that copies as a value does, and saves as NumPy's .npy.</summary>
public partial class CudaDynArray<T> : BufferObject where T : struct
{
    /// <summary>The version of the C++ class's Boost archives. A .npy file has NumPy's own.</summary>
    public const int Version = 2;

    /// <summary>An empty array.</summary>
    public CudaDynArray() : this(0) { }

    /// <summary>Allocates uninitialised elements on a device; -1 is the current one.</summary>
    public CudaDynArray(long length, int deviceHint = -1) => Reset(Unsigned(length), Hinted(deviceHint));

    /// <summary>Uploads a host array to a device; -1 is the current one.</summary>
    public CudaDynArray(ReadOnlySpan<T> host, int deviceHint = -1) : this(host.Length, deviceHint) =>
        Transfer.Copy(this, Endpoint.Host(host), Transfer.WholeSource);

    /// <summary>A deep copy on the same device.</summary>
    public CudaDynArray(CudaDynArray<T> other) => Assign(other);

    /// <summary>Shares the buffer of a handle from C code.</summary>
    public CudaDynArray(NativeHandle handle) => Adopt<T>(handle, gw_role.GW_ROLE_FLAT_BUFFER);

    /// <summary>The number of elements.</summary>
    public long Size => (long)(Bytes / Element<T>.Size);

    /// <summary>The bytes that the elements take.</summary>
    public long AllocSize => (long)Bytes;

    /// <summary>The first element. Once it is read, the finalizer spares the array.</summary>
    public CudaPtr<T> Begin => new(RawDevicePointer, GetDevice());

    /// <summary>One past the last element.</summary>
    public CudaPtr<T> End => Begin + Size;

    internal override Element Element => Element<T>.Names;

    private protected override string Outline => $"[{Size}]";

    /// <summary>Downloads the elements.</summary>
    public static explicit operator T[](CudaDynArray<T> array) => NotNull(array).ToArray();

    /// <summary>Loads a .npy file of any shape and byte order, flattened in C order.</summary>
    public static CudaDynArray<T> Load(string path, int deviceHint = -1)
    {
        var buffer = gw_buffer_load_npy(Hinted(deviceHint), Element<T>.Names.Scalar, path);
        var loaded = new CudaDynArray<T>(0, deviceHint);
        loaded.Adopt(buffer, allocated: true);
        return loaded;
    }

    /// <summary>Saves a .npy file. A failed save leaves the old file whole.</summary>
    public void Save(string path) => gw_buffer_save_npy(this, Element.Scalar, path);

    /// <summary>The GPU's number, or -1 for an empty array or the host device.</summary>
    public int GetDevice() =>
        Bytes != 0 && new Device(DeviceHandle) is { IsHost: false } gpu ? gpu.Ordinal : -1;

    /// <summary>A deep copy on another device.</summary>
    public CudaDynArray<T> CopyToDevice(int device)
    {
        var copy = new CudaDynArray<T>(Size, device);
        Transfer.Copy(copy, this, Transfer.WholeSource);
        return copy;
    }

    /// <summary>Becomes a deep copy of another array, on that one's device.</summary>
    public void CopyFrom(CudaDynArray<T> other)
    {
        using var copy = new CudaDynArray<T>(other);
        MoveFrom(copy);
    }

    /// <summary>Takes another array's memory, with no copy, and leaves that one empty.</summary>
    public void MoveFrom(CudaDynArray<T> other)
    {
        ArgumentNullException.ThrowIfNull(other);
        ObjectDisposedException.ThrowIf(IsDisposed, this);
        if (other != this)
        {
            Adopt(new(gw_handle_duplicate(other).Value), allocated: true);
            other.Reset(0, other.DeviceHandle);
        }
    }

    /// <summary>Downloads the elements into a span that is long enough.</summary>
    public void CopyTo(Span<T> destination) =>
        Transfer.Copy(Endpoint.Host(destination), this, Transfer.WholeSource);

    /// <summary>Downloads the elements.</summary>
    public T[] ToArray()
    {
        var elements = new T[Size];
        CopyTo(elements);
        return elements;
    }

    private static DeviceHandle Hinted(int deviceHint) =>
        deviceHint == -1 ? default : gw_device_get(deviceHint);

    private void Reset(ulong length, DeviceHandle device) =>
        Allocate(new() { device = device, count = length, element_size = Element<T>.Size });

    private void Assign(CudaDynArray<T> other)
    {
        ArgumentNullException.ThrowIfNull(other);
        Reset((ulong)other.Size, other.DeviceHandle);
        Transfer.Copy(this, other, Transfer.WholeSource);
    }
}
