using ManagedCuda;

namespace Gangway;

/// <summary>What plain and pitched device variables share. Fills leave a row's padding alone.</summary>
public abstract partial class DeviceMemory<T> : BufferObject where T : struct
{
    private protected DeviceMemory() { }

    /// <summary>
    /// The address, valid until Dispose. Once it is read, the finalizer no longer frees the memory. A kernel
    /// can take the variable itself instead.
    /// </summary>
    /// <exception cref="ObjectDisposedException">The variable has been disposed.</exception>
    public CUdeviceptr DevicePointer => RawDevicePointer;

    /// <summary>The bytes of one element.</summary>
    public SizeT TypeSize => Element<T>.Size;

    internal override Element Element => Element<T>.Names;

    /// <summary>Sets every element, at once or on a stream.</summary>
    public void Fill(T value, CudaStream? stream = null) => Memset(value, stream);

    /// <summary>Sets every byte.</summary>
    public void Memset(byte aValue) => Memset(aValue, default);

    /// <summary>Sets every byte, on a stream.</summary>
    public void MemsetAsync(byte aValue, CUstream stream) => Memset(aValue, stream);

    /// <summary>Sets every 16-bit word.</summary>
    public void Memset(ushort aValue) => Memset(aValue, default);

    /// <summary>Sets every 16-bit word, on a stream.</summary>
    public void MemsetAsync(ushort aValue, CUstream stream) => Memset(aValue, stream);

    /// <summary>Sets every 32-bit word.</summary>
    public void Memset(uint aValue) => Memset(aValue, default);

    /// <summary>Sets every 32-bit word, on a stream.</summary>
    public void MemsetAsync(uint aValue, CUstream stream) => Memset(aValue, stream);

    private protected abstract void Memset<TPattern>(TPattern pattern, AnyStream stream);
}
