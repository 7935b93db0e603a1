using ManagedCuda.VectorTypes;

namespace ManagedCuda;

// Launches that bring their own shape, or ask more of the device.
public partial class CudaKernel
{
    /// <summary>
    /// Queues the kernel with a grid and a block of its own, so that threads and streams can share it.
    /// </summary>
    /// <param name="stream">The stream; null is the default one.</param>
    /// <param name="grid">The blocks.</param>
    /// <param name="block">The threads in each.</param>
    /// <param name="arguments">As for Run, in brackets, or else grid and block are arguments too.</param>
    /// <param name="sharedBytes">The dynamic shared bytes; null is <see cref="DynamicSharedMemory"/>.</param>
    public void Launch(
        CudaStream? stream, dim3 grid, dim3 block, ReadOnlySpan<KernelArgument> arguments,
        uint? sharedBytes = null) =>
        Submit(Shape(grid, block, sharedBytes ?? _sharedMemSize), arguments, (AnyStream)stream);

    /// <inheritdoc cref="Launch(CudaStream, dim3, dim3, ReadOnlySpan{KernelArgument}, uint?)"/>
    public void Launch(
        CUstream stream, dim3 grid, dim3 block, ReadOnlySpan<KernelArgument> arguments,
        uint? sharedBytes = null) =>
        Submit(Shape(grid, block, sharedBytes ?? _sharedMemSize), arguments, AnyStream.OrNone(stream));

    /// <summary>Queues the kernel as <paramref name="config"/> says. It does not wait.</summary>
    public virtual void Run(CUlaunchConfig config, params object[] parameters) =>
        SubmitBoxed(Shape(config), parameters, AnyStream.OrNone(config.hStream));

    /// <summary>Queues the kernel so that all blocks run at once. The host device takes one block.</summary>
    public virtual void RunCooperative(CUstream stream, params object[] parameters) => SubmitBoxed(
        OwnShape with { flags = (ulong)gw_launch_flags.GW_LAUNCH_COOPERATIVE }, parameters,
        AnyStream.OrNone(stream));

    private static gw_launch_desc Shape(in CUlaunchConfig config) => Shape(
        new(config.gridDimX, config.gridDimY, config.gridDimZ),
        new(config.blockDimX, config.blockDimY, config.blockDimZ), config.sharedMemBytes);
}
