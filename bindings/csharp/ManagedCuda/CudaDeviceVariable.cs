namespace ManagedCuda;

/// <summary>Elements in device memory. Offsets and sizes in its copies count bytes.</summary>
public partial class CudaDeviceVariable<T> : DeviceMemory<T> where T : struct
{
    /// <summary>Allocates uninitialised memory on the current device, which Dispose frees.</summary>
    /// <param name="size">The number of elements, not of bytes.</param>
    /// <exception cref="CudaException">Memory ran out, even after a collection.</exception>
    public CudaDeviceVariable(SizeT size)
    {
        Allocate(new() { count = size, element_size = Element<T>.Size });
        IsOwner = true;
    }

    /// <summary>Allocates on a stream's device. The memory is ready for any stream.</summary>
    public CudaDeviceVariable(SizeT size, CudaStream stream)
    {
        ArgumentNullException.ThrowIfNull(stream);
        Allocate(new() { device = stream.Desc.device, count = size, element_size = Element<T>.Size });
        IsOwner = true;
    }

    /// <summary>Borrows device memory, to the end of its allocation.</summary>
    public CudaDeviceVariable(CUdeviceptr devPtr) : this(devPtr, false) { }

    /// <summary>Wraps device memory, to the end of its allocation; an owner frees it on disposal.</summary>
    public CudaDeviceVariable(CUdeviceptr devPtr, bool isOwner)
    {
        Wrap(new() { count = ulong.MaxValue, element_size = Element<T>.Size }, devPtr, isOwner);
        IsOwner = isOwner;
    }

    /// <summary>Borrows <paramref name="size"/> bytes of device memory.</summary>
    public CudaDeviceVariable(CUdeviceptr devPtr, SizeT size) : this(devPtr, false, size) { }

    /// <summary>Wraps device memory that exists.</summary>
    /// <param name="devPtr">The first element.</param>
    /// <param name="isOwner">Whether Dispose frees it. If not, it must outlive this object.</param>
    /// <param name="size">The number of bytes, not of elements.</param>
    public CudaDeviceVariable(CUdeviceptr devPtr, bool isOwner, SizeT size)
    {
        Wrap(new() { count = Elements(size), element_size = Element<T>.Size }, devPtr, isOwner);
        IsOwner = isOwner;
    }

    /// <summary>A __device__ or __constant__ variable of a module.</summary>
    public CudaDeviceVariable(CUmodule module, string name) => Find(module.Borrow(), name);

    /// <summary>A __device__ or __constant__ variable of a kernel's module.</summary>
    public CudaDeviceVariable(CudaKernel kernel, string name) =>
        Find(gw_kernel_get_module(NotNull(kernel)), name);

    /// <summary>Shares the buffer of a handle from C code.</summary>
    public CudaDeviceVariable(NativeHandle handle) => Adopt<T>(handle, gw_role.GW_ROLE_BUFFER);

    /// <summary>An empty variable, which a kernel sees as a null pointer.</summary>
    public static CudaDeviceVariable<T> Null => new(default(CUdeviceptr), false, 0);

    /// <summary>The number of elements.</summary>
    public SizeT Size => Bytes / Element<T>.Size;

    /// <summary>The bytes of all elements.</summary>
    public SizeT SizeInBytes => Bytes;

    /// <summary>Whether disposing this object frees the memory.</summary>
    public bool IsOwner { get; }

    private protected override string Outline => $"[{Size}]";

    /// <summary>An element. Each access is a copy of its own, so use ToArray for many.</summary>
    /// <exception cref="IndexOutOfRangeException">There is no such element.</exception>
    public T this[SizeT index]
    {
        get
        {
            T value = default;
            CopyToHost(ref value, CheckedIndex(index, Size) * Element<T>.Size);
            return value;
        }
        set => CopyToDevice(value, CheckedIndex(index, Size) * Element<T>.Size);
    }

    /// <summary>Downloads all elements.</summary>
    public static implicit operator T[](CudaDeviceVariable<T> d) => NotNull(d).ToArray();

    /// <summary>Downloads the first element.</summary>
    public static implicit operator T(CudaDeviceVariable<T> d) => NotNull(d)[0];

    /// <summary>Allocates a variable and uploads an array.</summary>
    public static implicit operator CudaDeviceVariable<T>(T[] d)
    {
        ArgumentNullException.ThrowIfNull(d);
        var variable = new CudaDeviceVariable<T>(size: d.LongLength);
        variable.CopyToDevice(d);
        return variable;
    }

    /// <summary>Allocates a variable and uploads one value.</summary>
    public static implicit operator CudaDeviceVariable<T>(T d) => new[] { d };

    /// <summary>Downloads all elements.</summary>
    public T[] ToArray()
    {
        var elements = new T[(long)Size];
        CopyToHost(elements);
        return elements;
    }

    /// <summary>The same as Dispose: the memory is not reused before queued work is done with it.</summary>
    public void Dispose(CudaStream stream)
    {
        ReturnToPool();
        Dispose();
    }

    partial void ReturnToPool();

    private static ulong Elements(ulong bytes) => bytes % Element<T>.Size == 0
        ? bytes / Element<T>.Size
        : throw Status.Cuda(CUResult.ErrorInvalidValue, $"{bytes} bytes are no whole number of {typeof(T)}");

    private protected override void Memset<TPattern>(TPattern pattern, AnyStream stream) =>
        Transfer.Memset(this, Bytes, 1, pattern, stream);

    private void Find(ModuleHandle module, string name)
    {
        using (module)
        {
            Adopt(gw_module_get_variable(module, name));
        }
    }
}
