namespace ManagedCuda;

// Before C# 13 only an array can be `params`. Later versions prefer the overloads that take a span.
public partial class CudaKernel
{
    /// <inheritdoc cref="Launch(CUstream, ReadOnlySpan{KernelArgument})"/>
    public void Launch(CUstream stream, params KernelArgument[] arguments) =>
        Launch(stream, new ReadOnlySpan<KernelArgument>(arguments));

    /// <inheritdoc cref="Launch(CudaStream, ReadOnlySpan{KernelArgument})"/>
    public void Launch(CudaStream? stream, params KernelArgument[] arguments) =>
        Launch(stream, new ReadOnlySpan<KernelArgument>(arguments));
}
