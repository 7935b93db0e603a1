// cuBLAS works on Gangway's memory, and Gangway on the CUDA runtime's, through plain P/Invoke.
// It needs a GPU and CUDA 13; for CUDA 12, change the two library names.
using System.Runtime.InteropServices;
using ManagedCuda;
using ManagedCuda.BasicTypes;

using var context = new CudaContext();
using var stream = new CudaStream();

// x is Gangway's. y is the runtime's, and Gangway borrows it.
using CudaDeviceVariable<float> x = new float[] { 1, 2, 3 };
Check(Cuda.Malloc(out var memory, x.SizeInBytes));
using (var y = new CudaDeviceVariable<float>(memory, x.SizeInBytes))
{
    y.CopyToDevice(new float[] { 10, 20, 30 });

    Check(Blas.Create(out var blas));
    Check(Blas.SetStream(blas, stream.Stream));
    Check(Blas.Saxpy(blas, x.Size, 2, x.DevicePointer, 1, y.DevicePointer, 1));
    await stream;
    Check(Blas.Destroy(blas));

    Console.WriteLine($"2 x + y = {string.Join(", ", y.ToArray())}");
}
Check(Cuda.Free(memory));

static void Check(int status)
{
    if (status != 0)
    {
        throw new InvalidOperationException($"A CUDA library gave status {status}.");
    }
}

internal static class Cuda
{
    private const string Library = "libcudart.so.13";

    [DllImport(Library, EntryPoint = "cudaMalloc")]
    public static extern int Malloc(out CUdeviceptr memory, SizeT bytes);

    [DllImport(Library, EntryPoint = "cudaFree")]
    public static extern int Free(CUdeviceptr memory);
}

internal static class Blas
{
    private const string Library = "libcublas.so.13";

    [DllImport(Library, EntryPoint = "cublasCreate_v2")]
    public static extern int Create(out IntPtr handle);

    [DllImport(Library, EntryPoint = "cublasSetStream_v2")]
    public static extern int SetStream(IntPtr handle, CUstream stream);

    [DllImport(Library, EntryPoint = "cublasSaxpy_v2")]
    public static extern int Saxpy(
        IntPtr handle, int count, in float alpha, CUdeviceptr x, int xStride, CUdeviceptr y, int yStride);

    [DllImport(Library, EntryPoint = "cublasDestroy_v2")]
    public static extern int Destroy(IntPtr handle);
}
