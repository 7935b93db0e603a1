namespace ManagedCuda;

// Memory behind raw pointers.
public partial class CudaContext
{
    /// <summary>
    /// Allocates memory that lives until FreeMemory, or until the device's last context goes.
    /// </summary>
    public CUdeviceptr AllocateMemory(SizeT aSizeInBytes)
    {
        var buffer = gw_buffer_create(new() { device = this, count = aSizeInBytes });
        var pointer = gw_buffer_get_pointer(buffer, gw_side.GW_SIDE_DEVICE);
        LeaveToRawValue(buffer);
        return new(pointer);
    }

    /// <summary>Frees what <see cref="AllocateMemory"/> gave. A null pointer does nothing.</summary>
    public void FreeMemory(CUdeviceptr dBuffer)
    {
        if (dBuffer != default(CUdeviceptr))
        {
            var whole = new gw_buffer_desc { device = this, count = ulong.MaxValue };
            gw_buffer_wrap(whole, dBuffer, gw_ownership.GW_OWN).Dispose();
        }
    }

    /// <summary>The same: the memory is not reused before queued work is done with it.</summary>
    public void FreeMemoryAsync(CUdeviceptr dBuffer, CUstream stream) => FreeMemory(dBuffer);

    /// <summary>Uploads from a host address.</summary>
    public void CopyToDevice(CUdeviceptr aDest, IntPtr aSource, SizeT aSizeInBytes) =>
        Upload(aDest, Endpoint.Host(aSource, aSizeInBytes));

    /// <summary>Uploads all of an array.</summary>
    public void CopyToDevice<T>(CUdeviceptr aDest, T[] aSource) where T : struct =>
        Upload(aDest, Endpoint.Host(aSource));

    /// <summary>Uploads one value.</summary>
    public void CopyToDevice<T>(CUdeviceptr aDest, T aSource) where T : struct =>
        Upload(aDest, Endpoint.Local(ref aSource));

    /// <summary>Downloads to a host address.</summary>
    public void CopyToHost(IntPtr aDest, CUdeviceptr aSource, uint aSizeInBytes) =>
        Download(Endpoint.Host(aDest, aSizeInBytes), aSource);

    /// <summary>Fills all of an array.</summary>
    public void CopyToHost<T>(T[] aDest, CUdeviceptr aSource) where T : struct =>
        Download(Endpoint.Host(aDest), aSource);

    /// <summary>Downloads one value.</summary>
    public void CopyToHost<T>(out T aDest, CUdeviceptr aSource) where T : struct
    {
        T value = default;
        Download(Endpoint.Local(ref value), aSource);
        aDest = value;
    }

    /// <summary>Sets each byte of a range.</summary>
    public void ClearMemory(CUdeviceptr aPtr, byte aValue, SizeT aSizeInBytes) =>
        Clear(aPtr, aValue, aSizeInBytes);

    /// <summary>Sets the first <paramref name="aWidth"/> bytes of each row.</summary>
    public void ClearMemory(CUdeviceptr aPtr, byte aValue, SizeT aPitch, SizeT aWidth, SizeT aHeight) =>
        Clear(aPtr, aValue, aPitch, aWidth, aHeight);

    /// <summary>Sets each byte of a range, on a stream.</summary>
    public void ClearMemoryAsync(CUdeviceptr aPtr, byte aValue, SizeT aSizeInBytes, CUstream stream) =>
        Clear(aPtr, aValue, aSizeInBytes, stream);

    /// <summary>Sets the first <paramref name="aWidth"/> bytes of each row, on a stream.</summary>
    public void ClearMemoryAsync(
        CUdeviceptr aPtr, byte aValue, SizeT aPitch, SizeT aWidth, SizeT aHeight, CUstream stream) =>
        Clear(aPtr, aValue, aPitch, aWidth, aHeight, stream);

    /// <summary>Sets each 16-bit word of a range.</summary>
    public void ClearMemory(CUdeviceptr aPtr, ushort aValue, SizeT aSizeInBytes) =>
        Clear(aPtr, aValue, aSizeInBytes);

    /// <summary>Sets the first <paramref name="aWidth"/> 16-bit words of each row.</summary>
    public void ClearMemory(CUdeviceptr aPtr, ushort aValue, SizeT aPitch, SizeT aWidth, SizeT aHeight) =>
        Clear(aPtr, aValue, aPitch, aWidth, aHeight);

    /// <summary>Sets each 16-bit word of a range, on a stream.</summary>
    public void ClearMemoryAsync(CUdeviceptr aPtr, ushort aValue, SizeT aSizeInBytes, CUstream stream) =>
        Clear(aPtr, aValue, aSizeInBytes, stream);

    /// <summary>Sets the first <paramref name="aWidth"/> 16-bit words of each row, on a stream.</summary>
    public void ClearMemoryAsync(
        CUdeviceptr aPtr, ushort aValue, SizeT aPitch, SizeT aWidth, SizeT aHeight, CUstream stream) =>
        Clear(aPtr, aValue, aPitch, aWidth, aHeight, stream);

    /// <summary>Sets each 32-bit word of a range.</summary>
    public void ClearMemory(CUdeviceptr aPtr, uint aValue, SizeT aSizeInBytes) =>
        Clear(aPtr, aValue, aSizeInBytes);

    /// <summary>Sets the first <paramref name="aWidth"/> 32-bit words of each row.</summary>
    public void ClearMemory(CUdeviceptr aPtr, uint aValue, SizeT aPitch, SizeT aWidth, SizeT aHeight) =>
        Clear(aPtr, aValue, aPitch, aWidth, aHeight);

    /// <summary>Sets each 32-bit word of a range, on a stream.</summary>
    public void ClearMemoryAsync(CUdeviceptr aPtr, uint aValue, SizeT aSizeInBytes, CUstream stream) =>
        Clear(aPtr, aValue, aSizeInBytes, stream);

    /// <summary>Sets the first <paramref name="aWidth"/> 32-bit words of each row, on a stream.</summary>
    public void ClearMemoryAsync(
        CUdeviceptr aPtr, uint aValue, SizeT aPitch, SizeT aWidth, SizeT aHeight, CUstream stream) =>
        Clear(aPtr, aValue, aPitch, aWidth, aHeight, stream);

    private void Upload(Endpoint destination, Endpoint host) =>
        Transfer.Copy(Live(destination), host, Transfer.Bytes(host.Raw.length));

    private void Download(Endpoint host, Endpoint source) =>
        Transfer.Copy(host, Live(source), Transfer.Bytes(host.Raw.length));

    private void Clear<T>(Endpoint memory, T value, ulong bytes, AnyStream stream = default) =>
        Transfer.Memset(Live(memory), bytes, 1, value, stream);

    private void Clear<T>(
        Endpoint memory, T value, ulong pitch, ulong width, ulong rows, AnyStream stream = default) =>
        Transfer.Memset(Live(memory).Pitched(pitch), checked(width * Element<T>.Size), rows, value, stream);

    private Endpoint Live(Endpoint memory)
    {
        ObjectDisposedException.ThrowIf(IsDisposed, this);
        return memory with { Owner = this };
    }
}
