using System.Reflection;
using System.Runtime.InteropServices;
using ManagedCuda.VectorTypes;

namespace GangwayTests;

/// <summary>A ManagedCuda program. The tests build it against Gangway and against ManagedCuda.</summary>
internal sealed unsafe class Client(TextWriter output)
{
    public const string Source = """
        __constant__ float offset;
        __constant__ char tiny;
        __constant__ int word, table[48];
        struct Triple { int values[3]; };
        extern "C" __global__ void unpack(Triple triple, int* out) {
          *out = triple.values[0] + 10 * triple.values[1] + 100 * triple.values[2] + tiny + word + table[1];
        }
        extern "C" __global__ void scale(float* values, float2 factor, int count) {
          const int i = blockIdx.x * blockDim.x + threadIdx.x;
          if (i < count) values[i] = values[i] * factor.y + offset;
        }
        extern "C" __global__ void sample(cudaTextureObject_t texture, cudaSurfaceObject_t surface) {
          surf3Dwrite(tex3D<float>(texture, 2, 1.5f, 1.5f), surface, 0, 0, 0);
        }
        """;

    /// <summary>Takes "values", or "device PTX"; and then a pattern, to pick the sweep's calls.</summary>
    public static int Run(Assembly upstream, string[] arguments)
    {
        switch (arguments)
        {
            case ["values", .. var filter]:
                new Sweep(upstream, string.Concat(filter), Console.Out).Values();
                return 0;
            case ["device", var ptx, .. var filter]:
                using (var context = new CudaContext(0))
                {
                    new Client(Console.Out).Run(context, ptx);
                    new Sweep(upstream, string.Concat(filter), Console.Out).Devices(context, ptx);
                }
                return 0;
            default:
                return 2;
        }
    }

    private void Run(CudaContext context, string ptx)
    {
        var module = context.LoadModulePTX(ptx);
        Values();
        Variables();
        Pitched();
        RawMemory(context);
        Kernels(context, module);
        Arrays(context, module);
        Refusal("bytes", () => Bytes(context, module));
        Refusal("texels", Texels);
        Refusal("not pinned", NotPinned);
        Refusal("error names", ErrorNames);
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

    // Upstream copies bytes, whatever the element types.
    private void Bytes(CudaContext context, CUmodule module)
    {
        using var pixels = new CudaDeviceVariable<uchar4>(2);
        pixels.CopyToDevice(new byte[] { 1, 2, 3, 4, 5, 6, 7, 8 });
        Print<uchar4>("bytes into uchar4", pixels);
        using CudaDeviceVariable<float2> pairs = (float2[])[new(1, 2), new(3, 4), new(5, 6)];
        var table = new float[3, 2];
        pairs.CopyToHost(table);
        Print("floats out of float2", [.. table.Cast<float>()]);

        var kernel = new CudaKernel("unpack", module, context) { BlockDimensions = 1 };
        using var result = new CudaDeviceVariable<int>(1);
        kernel.SetConstantVariable("word", 0x7_0000_1000L);
        kernel.SetConstantVariable("table", Enumerable.Range(20000, 100).ToArray());
        kernel.Run((int[])[1, 2, 3], result.DevicePointer);
        Print<int>("an array by value", result);
    }

    private void Texels()
    {
        using var row = new CudaArray1D(CUArrayFormat.Float, 2, CudaArray1DNumChannels.Four);
        var host = new float[8];
        row.CopyFromHostToArray1D(host, 0);
        row.CopyFromHostToArray1D((float[])[1, 2, 3], 8);
        row.CopyFromArray1DToHost(host, 0);
        Print("part of a texel", host);

        using var pairs = new CudaArray2D(CUArrayFormat.Float, 2, 2, CudaArray2DNumChannels.Two);
        using var singles = new CudaArray2D(CUArrayFormat.Float, 4, 2, CudaArray2DNumChannels.One);
        using var pitched = new CudaPitchedDeviceVariable<float>(4, 2);
        singles.CopyFromHostToThis((float[])[1, 2, 3, 4, 5, 6, 7, 8]);
        pairs.CopyFromArrayToThis(singles);
        pairs.CopyFromThisToDevice(pitched);
        Print<float>("through another format", pitched);
    }

    private void NotPinned()
    {
        var memory = (int*)NativeMemory.AllocZeroed(16);
        using (var host = new CudaPageLockedHostMemory<int>((IntPtr)memory, 4) { [1] = 7 })
        {
            using var variable = new CudaDeviceVariable<int>(4);
            using var stream = new CudaStream();
            host.SynchronCopyToDevice(variable);
            variable[2] = 9;
            host.AsyncCopyFromDevice(variable, stream.Stream);
            stream.Synchronize();
            Print("ordinary memory", host[1], host[2], memory[2], host.PinnedHostPointer == (IntPtr)memory);
        }
        NativeMemory.Free(memory);
    }

    private void ErrorNames()
    {
        // CUDA 12.8's codes, as runs.
        (int First, int Last)[] runs =
        [
            (0, 8), (34, 34), (46, 46), (100, 102), (200, 202), (205, 226), (300, 304), (400, 402),
            (500, 500), (600, 600), (700, 705), (708, 721), (800, 812), (900, 916), (999, 999),
        ];
        foreach (var (first, last) in runs)
        {
            Print($"errors from {first}", [.. Enumerable.Range(first, last - first + 1)
                .Select(code => new CudaException((CUResult)code).CudaInternalErrorName)]);
        }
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
        catch (Exception e)
        {
            Print(what, Sweep.Failure(e));
        }
    }

    private void Print(string what, params object[] values) => Print<object>(what, values);

    private void Print<T>(string what, T[] values) =>
        output.WriteLine(what + Sweep.Arrow + string.Join(' ', values));
}
