using ManagedCuda.VectorTypes;

namespace GangwayTests;

/// <summary>A ManagedCuda program. The tests build it against Gangway and against ManagedCuda.</summary>
internal sealed unsafe class Client(TextWriter output)
{
    public const string Source = """
        __constant__ float offset;
        extern "C" __global__ void scale(float* values, float2 factor, int count) {
          const int i = blockIdx.x * blockDim.x + threadIdx.x;
          if (i < count) values[i] = values[i] * factor.y + offset;
        }
        extern "C" __global__ void sample(cudaTextureObject_t texture, cudaSurfaceObject_t surface) {
          surf3Dwrite(tex3D<float>(texture, 2, 1.5f, 1.5f), surface, 0, 0, 0);
        }
        """;

    public void Run(string ptx)
    {
        using var context = new CudaContext(0);
        var module = context.LoadModulePTX(ptx);
        Values();
        Variables();
        Pitched();
        RawMemory(context);
        Kernels(context, module);
        Arrays(context, module);
        var info = context.GetDeviceInfo();
        Print("device", info.DeviceName.TrimEnd('\0'), info.MultiProcessorCount, info.MaxGridDim,
            info.TotalGlobalMemory);
        context.UnloadModule(module);
    }

    private void Values()
    {
        Print("sizes", (SizeT)7 * 3 / 2, new SizeT(-1), new CUdeviceptr(16) + 8);
        Print(
            "vectors", new float2(1.5f, 2) * 2, new int4(3), new dim3(5), new dim3(2, 3) + 1u, float3.SizeOf);
    }

    private void Variables()
    {
        using CudaDeviceVariable<int> variable = (int[])[1, 2, 3, 4];
        using var other = new CudaDeviceVariable<int>(4);
        other.Memset(0x01020304u);
        other.CopyToDevice(variable, 4, 8, 8);
        other.CopyToDevice(9, 4);
        Print<int>("partial", other);
        var host = new[] { 5, 6, 7, 8 };
        fixed (int* address = host)
        {
            variable.CopyToDevice((IntPtr)address, 0);
            other.CopyToHost((IntPtr)address, 0);
        }
        Print<int>("from an address", variable);
        Print("to an address", host);
        using var part = new CudaDeviceVariable<int>(variable.DevicePointer + 4, 8);
        Print("wrapped", part.Size, part.SizeInBytes, part.IsOwner, part[1]);

        using var stream = new CudaStream();
        using var pinned = new CudaPageLockedHostMemory<int>(4);
        other.AsyncCopyToDevice(variable, stream);
        pinned.AsyncCopyFromDevice(other, stream.Stream);
        stream.Synchronize();
        Print("pinned", pinned[0], pinned[1], pinned[2], pinned[3]);
    }

    private void Pitched()
    {
        using var pitched = new CudaPitchedDeviceVariable<int>(3, 2);
        using var packed = new CudaDeviceVariable<int>(6);
        pitched.CopyToDevice((int[])[1, 2, 3, 4, 5, 6]);
        pitched.CopyToDevice((int[])[7, 8], 1, 2);
        packed.CopyToDevice(pitched);
        Print<int>("pitched", packed);
        Print("pitched shape", pitched.Width, pitched.WidthInBytes, pitched.Height, pitched[2, 1]);
    }

    private void RawMemory(CudaContext context)
    {
        var memory = context.AllocateMemory(16);
        context.ClearMemory(memory, (byte)0, 16);
        context.ClearMemory(memory, 7u, 8);
        context.CopyToDevice(memory + 12, 9);
        var host = new int[4];
        context.CopyToHost(host, memory);
        Print("raw", host);
        context.FreeMemory(memory);
    }

    private void Kernels(CudaContext context, CUmodule module)
    {
        var kernel = new CudaKernel("scale", module, context);
        Print("defaults", kernel.KernelName, kernel.BlockDimensions, kernel.GridDimensions,
            kernel.MaxThreadsPerBlock);
        using CudaDeviceVariable<float> values = (float[])[1, 2, 3, 4];
        kernel.BlockDimensions = 3;
        kernel.SetComputeSize(4);
        kernel.SetConstantVariable("offset", 1f);
        kernel.Run(values.DevicePointer, new float2(0, 3), values.Size);
        Print("grid", kernel.GridDimensions);
        Print<float>("kernel", values);
        Refusal("no such kernel", () => _ = new CudaKernel("absent", module, context));
    }

    private void Arrays(CudaContext context, CUmodule module)
    {
        using var volume = NewVolume(5, 3, 2);
        using var small = NewVolume(2, 2, 1);
        volume.CopyFromHostToThis(
            Enumerable.Range(0, 30).Select(i => (i % 5) + (i / 5 % 3 * 10f) + (i / 15 * 100)).ToArray());
        Print("shape", volume.Width, volume.WidthInBytes, volume.Height, volume.Depth,
            volume.Array3DDescriptor.Flags);
        volume.CopyData(new CUDAMemCpy3D
        {
            srcMemoryType = CUMemoryType.Array,
            srcArray = volume.CUArray,
            srcXInBytes = 4,
            srcY = 1,
            srcZ = 1,
            dstMemoryType = CUMemoryType.Array,
            dstArray = small.CUArray,
            WidthInBytes = 8,
            Height = 2,
            Depth = 1,
        });
        var host = new float[4];
        small.CopyFromThisToHost(host);
        Print("box", host);

        var linear =
            new CudaTextureDescriptor(CUAddressMode.Clamp, CUFilterMode.Linear, CUTexRefSetFlags.None);
        using var texture = new CudaTexObject(new CudaResourceDesc(volume), linear);
        using var surface = new CudaSurfObject(new CudaResourceDesc(small));
        var sample = new CudaKernel("sample", module, context) { BlockDimensions = 1 };
        sample.Run(texture.TexObject, surface.SurfObject);
        small.CopyFromThisToHost(host);
        Print("sampled", host);
        Refusal("larger source", () => small.CopyFromArrayToThis(volume));
        Refusal("no width", () => NewVolume(0, 1, 1));

        using var row = new CudaArray1D(CUArrayFormat.Float, 4, CudaArray1DNumChannels.One);
        row.CopyFromHostToArray1D(host, 0);
        row.CopyFromHostToArray1D(5f, 8);
        row.CopyFromArray1DToHost(host, 0);
        Print("row", host);
        Print("row shape", row.Width, row.ArrayDescriptor.Height);
    }

    private static CudaArray3D NewVolume(int width, int height, int depth) =>
        new(CUArrayFormat.Float, width, height, depth, CudaArray3DNumChannels.One,
            CUDAArray3DFlags.SurfaceLDST);

    private void Refusal(string what, Action call)
    {
        try
        {
            call();
            Print(what, "accepted");
        }
        catch (CudaException e)
        {
            Print(what, e.CudaError);
        }
    }

    private void Print(string what, params object[] values) => Print<object>(what, values);

    private void Print<T>(string what, T[] values) => output.WriteLine($"{what}: {string.Join(' ', values)}");
}
