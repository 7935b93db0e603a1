namespace ManagedCuda;

/// <summary>
/// The pool of a device's linear memory. Gangway has one for each device, which all of these objects and all
/// device variables share.
/// </summary>
public class CudaMemoryPool : IDisposable
{
    private readonly DevicePool pool;
    private bool disposed;

    /// <summary>A device's pool, which is both its default and its current one.</summary>
    public CudaMemoryPool(CUdevice device, bool isDefault) => pool = DevicePool.Of(device.Pointer);

    /// <summary>The pool of the device that <paramref name="props"/> names.</summary>
    public CudaMemoryPool(CUmemPoolProps props)
    {
        if (props.allocType != CUmemAllocationType.Pinned)
        {
            throw Status.Cuda(CUResult.ErrorInvalidValue, $"allocType {props.allocType} is not Pinned");
        }
        if (props.handleTypes != CUmemAllocationHandleType.None || (ulong)props.maxSize != 0)
        {
            throw Status.Cuda(
                CUResult.ErrorNotSupported,
                $"handleTypes {props.handleTypes} must be None, and maxSize {props.maxSize} must be 0. " +
                "Device.SetMemoryLimit limits a device's memory.");
        }
        (pool, IsOwner) = (DevicePool.Of(Ordinal(props.location)), true);
    }

    /// <summary>The pool, for raw calls.</summary>
    public CUmemoryPool MemoryPool => Pool.Raw;

    /// <summary>Whether a new pool was asked for. The device's serves either way.</summary>
    public bool IsOwner { get; }

    internal DevicePool Pool
    {
        get
        {
            ObjectDisposedException.ThrowIf(disposed, this);
            return pool;
        }
    }

    /// <summary>Allocates bytes, until FreeMemoryAsync or until the device's last context goes.</summary>
    public CUdeviceptr MemAllocFromPoolAsync(SizeT bytesize, CudaStream hStream) =>
        Pool.Allocate(bytesize, hStream);

    /// <inheritdoc cref="MemAllocFromPoolAsync(SizeT, CudaStream)"/>
    public CUdeviceptr MemAllocFromPoolAsync(SizeT bytesize, CUstream hStream) =>
        Pool.Allocate(bytesize, hStream);

    /// <summary>
    /// Allocates bytes, not elements. As upstream's, the variable does not own them: <c>Dispose(stream)</c>
    /// or FreeMemoryAsync frees them, and <c>Dispose()</c> does not.
    /// </summary>
    public CudaDeviceVariable<T> MemAllocFromPoolAsync<T>(SizeT bytesize, CudaStream hStream)
        where T : struct => CudaDeviceVariable<T>.From(Pool, bytesize, hStream);

    /// <inheritdoc cref="MemAllocFromPoolAsync{T}(SizeT, CudaStream)"/>
    public CudaDeviceVariable<T> MemAllocFromPoolAsync<T>(SizeT bytesize, CUstream hStream)
        where T : struct => CudaDeviceVariable<T>.From(Pool, bytesize, hStream);

    /// <summary>Gives idle memory back until the pool holds about this much. It does not wait.</summary>
    public void TrimTo(SizeT minBytesToKeep) => Pool.TrimTo(minBytesToKeep);

    /// <summary>Reads one of the hints.</summary>
    public void GetAttribute(CUmemPool_attribute attr, ref int value) =>
        value = (int)Math.Min(Pool.Get(attr), int.MaxValue);

    /// <summary>Reads a size.</summary>
    public void GetAttribute(CUmemPool_attribute attr, ref ulong value) => value = Pool.Get(attr);

    /// <summary>Sets one of the hints.</summary>
    public void SetAttribute(CUmemPool_attribute attr, int value) => Pool.Set(attr, Unsigned(value));

    /// <summary>Sets the release threshold, or with 0 resets a high mark.</summary>
    public void SetAttribute(CUmemPool_attribute attr, ulong value) => Pool.Set(attr, value);

    /// <summary>All access for the pool's own device, and none for another.</summary>
    public CUmemAccess_flags GetAccess(CUmemLocation location) => Ordinal(location) == Pool.Device.Ordinal
        ? CUmemAccess_flags.ProtReadWrite
        : CUmemAccess_flags.ProtNone;

    /// <summary>Takes only what <see cref="GetAccess"/> gives. Peer access opens all of a device.</summary>
    public void SetAccess(CUmemAccessDesc[] accessDescs)
    {
        foreach (var wanted in NotNull(accessDescs).Where(desc => desc.flags != GetAccess(desc.location)))
        {
            throw Status.Cuda(
                CUResult.ErrorNotSupported,
                $"a pool cannot give device {wanted.location.id} {wanted.flags}: use EnablePeerAccess");
        }
    }

    /// <summary>Ends this object. The pool and its allocations live on.</summary>
    public void Dispose()
    {
        Dispose(true);
        GC.SuppressFinalize(this);
    }

    /// <summary>Ends this object.</summary>
    protected virtual void Dispose(bool fDisposing) => disposed = true;

    private static int Ordinal(CUmemLocation location) => location.type == CUmemLocationType.Device
        ? Device.Get(location.id).Ordinal
        : throw Status.Cuda(CUResult.ErrorInvalidValue, $"location's type {location.type} is not Device");
}

public partial class CudaDeviceVariable<T>
{
    private bool fromPool;

    internal static CudaDeviceVariable<T> From(DevicePool pool, ulong bytes, AnyStream stream)
    {
        Elements(bytes); // Refuses a remainder before there is anything to leak.
        return new(pool.Allocate(bytes, stream), false, bytes) { fromPool = true };
    }

    partial void ReturnToPool()
    {
        if (fromPool && !IsDisposed)
        {
            RawMemory.Free(DevicePointer);
        }
    }
}
