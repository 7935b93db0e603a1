namespace ManagedCuda;

public partial class CudaPitchedDeviceVariable<T>
{
    /// <summary>Copies rows of this variable's pitch from any device. The memory tells its device.</summary>
    public void PeerCopyToDevice(CudaContext destCtx, CUdeviceptr source, CudaContext sourceCtx) =>
        CopyRowsOfSamePitch(source, default);

    /// <inheritdoc cref="PeerCopyToDevice(CudaContext, CUdeviceptr, CudaContext)"/>
    public void PeerCopyToDevice(CudaContext destCtx, CudaDeviceVariable<T> source, CudaContext sourceCtx) =>
        CopyRowsOfSamePitch(source, default);

    /// <summary>Queues a copy of rows of this variable's pitch from any device.</summary>
    public void PeerCopyToDevice(
        CudaContext destCtx, CUdeviceptr source, CudaContext sourceCtx, CUstream stream) =>
        CopyRowsOfSamePitch(source, stream);

    /// <inheritdoc cref="PeerCopyToDevice(CudaContext, CUdeviceptr, CudaContext, CUstream)"/>
    public void PeerCopyToDevice(
        CudaContext destCtx, CudaDeviceVariable<T> source, CudaContext sourceCtx, CUstream stream) =>
        CopyRowsOfSamePitch(source, stream);

    private void CopyRowsOfSamePitch(Endpoint source, AnyStream stream) =>
        Transfer.Copy(this, source.Pitched(Pitch), Transfer.WholeDestination, stream);
}
