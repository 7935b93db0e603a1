namespace ManagedCuda;

public partial class CudaPitchedDeviceVariable<T>
{
    /// <summary>Copies <see cref="TotalSizeInBytes"/> bytes, padding included, from any device.</summary>
    public void PeerCopyToDevice(CudaContext destCtx, CUdeviceptr source, CudaContext sourceCtx) =>
        WriteWithPadding(source, default);

    /// <inheritdoc cref="PeerCopyToDevice(CudaContext, CUdeviceptr, CudaContext)"/>
    public void PeerCopyToDevice(CudaContext destCtx, CudaDeviceVariable<T> source, CudaContext sourceCtx) =>
        WriteWithPadding(source, default);

    /// <summary>The same, on a stream.</summary>
    public void PeerCopyToDevice(
        CudaContext destCtx, CUdeviceptr source, CudaContext sourceCtx, CUstream stream) =>
        WriteWithPadding(source, stream);

    /// <inheritdoc cref="PeerCopyToDevice(CudaContext, CUdeviceptr, CudaContext, CUstream)"/>
    public void PeerCopyToDevice(
        CudaContext destCtx, CudaDeviceVariable<T> source, CudaContext sourceCtx, CUstream stream) =>
        WriteWithPadding(source, stream);
}
