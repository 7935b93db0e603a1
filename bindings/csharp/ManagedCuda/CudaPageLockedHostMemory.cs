namespace ManagedCuda;

/// <summary>Pinned host memory, which copies at the speed of the bus and which kernels can use.</summary>
public partial class CudaPageLockedHostMemory<T> : PinnedMemory<T> where T : struct
{
    private readonly CUMemHostAllocFlags allocFlags;

    /// <summary>Allocates uninitialised pinned memory, which Dispose frees.</summary>
    /// <param name="size">The number of elements, not of bytes.</param>
    /// <exception cref="CudaException">Memory ran out, even after a collection.</exception>
    public CudaPageLockedHostMemory(SizeT size) : this(size, CUMemHostAllocFlags.None) { }

    /// <summary>The same: the memory is always portable and mapped.</summary>
    public CudaPageLockedHostMemory(SizeT size, CUMemHostAllocFlags allocFlags)
    {
        Open(Allocate(Describe(size)));
        (this.allocFlags, IsOwner) = (allocFlags, true);
    }

    /// <summary>
    /// Borrows <paramref name="size"/> elements. It does not pin ordinary memory, which serves for copies but
    /// not for kernels.
    /// </summary>
    public CudaPageLockedHostMemory(IntPtr hostPointer, SizeT size)
    {
        try
        {
            Open(Wrap(Describe(size), (ulong)hostPointer, false));
        }
        catch (CudaException) when (IsOrdinary(hostPointer))
        {
            Size = size;
            LetGo(hostPointer);
        }
    }

    /// <summary>Shares the pinned buffer of a handle from C code.</summary>
    public CudaPageLockedHostMemory(NativeHandle handle) =>
        Open(Adopt<T>(handle, gw_role.GW_ROLE_PINNED_BUFFER));

    /// <summary>Whether disposing this object frees the memory.</summary>
    public bool IsOwner { get; }

    /// <summary>The flags that were asked for.</summary>
    public CUMemHostAllocFlags GetAllocFlags() => allocFlags;

    // Core wraps a byte of any memory that the device knows.
    private static bool IsOrdinary(IntPtr address) => address != IntPtr.Zero && CUResult.Success !=
        Raw.Call(() => gw_buffer_wrap(new() { count = 1 }, (ulong)address, gw_ownership.GW_BORROW).Dispose());

    private void Open(in gw_buffer_info info)
    {
        Size = info.count;
        OpenView();
    }
}

/// <summary>The caller's own memory, pinned between Register and Unregister or Dispose.</summary>
public partial class CudaRegisteredHostMemory<T> : PinnedMemory<T> where T : struct
{
    /// <summary>Takes <paramref name="size"/> elements, which must stay in place until disposal.</summary>
    public CudaRegisteredHostMemory(IntPtr hostPointer, SizeT size)
    {
        if (hostPointer == IntPtr.Zero)
        {
            throw new ArgumentNullException(nameof(hostPointer));
        }
        Size = size;
        LetGo(hostPointer);
    }

    /// <summary>Whether the memory is pinned.</summary>
    public bool IsRegisterd => Unregistered is null && !IsDisposed;

    /// <summary>Pins the memory. It is always portable and mapped.</summary>
    public void Register(CUMemHostRegisterFlags flags)
    {
        ObjectDisposedException.ThrowIf(IsDisposed, this);
        var address = Unregistered
            ?? throw Status.Cuda(CUResult.ErrorHostMemoryAlreadyRegistered, "Register was called already");
        Wrap(Describe(Size) with { flags = (uint)gw_buffer_flags.GW_BUFFER_REGISTER }, (ulong)address, false);
        Unregistered = null;
        OpenView();
    }

    /// <summary>Waits for the memory's queued work, and unpins it.</summary>
    public void Unregister() => LetGo(Unregistered is null
        ? PinnedHostPointer
        : throw Status.Cuda(CUResult.ErrorHostMemoryNotRegistered, "Register was not called"));
}
