using ManagedCuda.NVRTC;
using ManagedCuda.VectorTypes;

namespace GangwayTests;

public class KernelTests
{
    [Fact]
    public void BoolsAndIntegersOfAnyWidth()
    {
        using var kernel = Kernel("flags");
        using var result = new CudaDeviceVariable<int>(3);
        foreach (var seven in (object[])[7, 7L, (byte)7, (SizeT)7, (DayOfWeek)7, (char)7])
        {
            result.Fill(-1);
            kernel.Run(true, false, result, seven);
            Assert.Equal([1, 0, 7], result.ToArray());
        }
    }

    [Fact]
    public void NumbersConvertWhereTheirValueIsKept()
    {
        using var kernel = Kernel("numbers");
        using var result = new CudaDeviceVariable<double>(3);
        kernel.Run(result, 2, 2, 3f);
        Assert.Equal([2, 2, 3], result.ToArray());
#if NET
        kernel.Run(result, (Half)1.5, 0.25, -4.0);
        Assert.Equal([1.5, 0.25, -4], result.ToArray());
        kernel.Launch(null, result, 0.5f, (Half)7, 8.0);
        Assert.Equal([0.5, 7, 8], result.ToArray());
#endif

        string Refusal(Action launch) => Assert.Throws<ArgumentException>(launch).Message;
        Assert.Matches("argument 3.*float.*int", Refusal(() => kernel.Run(result, 1, 1, 3.5f)));
        Assert.Matches("argument 2.*int.*float", Refusal(() => kernel.Launch(null, result, 1, 16777217, 1)));
    }

    [Fact]
    public void AnObjectThatNoKernelTakesIsRefusedByName()
    {
        using var kernel = Kernel("nothing");
        using var memory = new CudaDeviceVariable<float>(1);
        using var array = Volume();
        using var stream = new CudaStream();
        using var marker = new CudaEvent();
        using var context = new PrimaryContext();
        string Refusal(Action launch) => Assert.Throws<ArgumentException>(launch).Message;
        foreach (var wrong in (NativeObject[])[array, stream, marker, context, kernel])
        {
            var expected = $"argument 1 is {wrong.GetType()}";
            Assert.Contains(expected, Refusal(() => kernel.Run(memory, wrong, 1, 1f)));
            Assert.Contains(
                expected, Refusal(() => kernel.Launch(null, memory, KernelArgument.ReadOnly(wrong), 1, 1f)));
        }
        Assert.Contains("a surface or a texture", Refusal(() => kernel.Launch(null, array, memory, 1, 1f)));
        Assert.Throws<ArgumentException>(() => new CudaContext(stream.Handle));
    }

    [Fact]
    public unsafe void StructsGoByValue()
    {
        using var kernel = Kernel("structs");
        using var result = new CudaDeviceVariable<double>(1);
        var (vector, pair, wide) = (new float4(0, 0, 0, 20), new Pair(3, 100), new Wide());
        wide.Values[19] = 4000;
        kernel.Run((sbyte)1, vector, pair, wide, result);
        Assert.Equal(4321, result[0]);
        kernel.Launch(
            null, (sbyte)2, KernelArgument.Struct(vector), KernelArgument.Struct(pair),
            KernelArgument.Struct(wide), result);
        Assert.Equal(4322, result[0]);
    }

    [Fact]
    public void WrongArgumentsAreRefusedWithTheirPosition()
    {
        using var kernel = Kernel("nothing");
        using var memory = new CudaDeviceVariable<float>(1);
        string Refusal(params object?[] arguments) =>
            Assert.ThrowsAny<Exception>(() => kernel.Run(arguments!)).Message;
        Assert.Matches("3.*4|4.*3", Refusal(memory, memory, 1));
        Assert.Matches(@"argument.? ?3", Refusal(memory, memory, 1, 0.1));
        Assert.Matches(@"argument.? ?2", Refusal(memory, memory, 1L << 40, 1f));
        Assert.Contains("argument 1 is null", Refusal(memory, null, 1, 1f));
        Assert.Contains("argument 0 is System.Single[]", Refusal(new float[1], memory, 1, 1f));
        Assert.Contains("argument 2", Refusal(memory, memory, new Switches(true, true, 1), 1f));
        Assert.Contains("argument 2", Refusal(memory, memory, new KeyValuePair<int, string>(), 1f));
        Assert.Throws<ArgumentException>(() => KernelArgument.Struct(new Switches()));
        memory.Dispose();
        Assert.Throws<ObjectDisposedException>(() => kernel.Run(memory, memory, 1, 1f));
    }

#if NET // Elsewhere the compiler puts the arguments in an array.
    [Fact]
    public void LaunchAllocatesNothing()
    {
        using var kernel = Kernel("nothing");
        using var memory = new CudaDeviceVariable<float>(1);
        using var stream = new CudaStream();
        var (raw, pointer) = (stream.Stream, memory.DevicePointer);
        long Allocated(int launches)
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var i = 0; i < launches; i++)
            {
                kernel.Launch(stream, memory, pointer, i, 1f);
                kernel.Launch(raw, memory, pointer, i, KernelArgument.Struct(1f));
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Allocated(1);
        Assert.Equal(0, Allocated(1000));
        stream.Synchronize();
    }
#endif

    [Fact]
    public void DimensionsAndSharedMemory()
    {
        using var kernel = Kernel("reverse", 3);
        kernel.SetComputeSize(7, 2);
        Assert.Equal(new dim3(3, 2, 1), kernel.GridDimensions);
        (kernel.GridDimensions, kernel.DynamicSharedMemory) = (1, 12);
        using CudaDeviceVariable<int> values = (int[])[1, 2, 3];
        kernel.Run(values);
        Assert.Equal([3, 2, 1], values.ToArray());
        Assert.Equal(("reverse", 1024), (kernel.KernelName, kernel.MaxThreadsPerBlock));
        kernel.BlockDimensions = 1025;
        Refused(CUResult.ErrorInvalidValue, () => kernel.Run(values));
    }

    [Fact]
    public void ModuleVariables()
    {
        using var kernel = Kernel("read_table", 4);
        using var result = new CudaDeviceVariable<int>(4);
        kernel.SetConstantVariable("table", [1, 2, 3, 4]);
        kernel.SetConstantVariable("table", 9);
        kernel.Run(result);
        using var counter = new CudaDeviceVariable<float>(kernel.CUModule, "counter");
        Assert.Equal([9, 2, 3, 4], result.ToArray());
        Assert.Equal([5], counter.ToArray());
        Refused(CUResult.ErrorInvalidValue, () => kernel.SetConstantVariable("counter", 1.0));
        Refused(CUResult.ErrorNotFound, () => kernel.SetConstantVariable("absent", 1));
    }

    [Fact]
    public void KernelsShareVariablesOnlyIfLoadedTogether()
    {
        using var program = new CudaRuntimeCompiler(
            """
            __constant__ int step;
            extern "C" __global__ void first(int* out) { *out = step; }
            extern "C" __global__ void second(int* out) { *out = step; }
            """, "steps.cu");
        program.Compile();
        var together = program.LoadKernels("first", "second");
        using CudaKernel first = together[0], second = together[1], alone = program.LoadKernel("second");
        using var result = new CudaDeviceVariable<int>(1);
        first.SetConstantVariable("step", 7);
        first.Dispose();
        second.Run(result);
        Assert.Equal(7, result[0]);
        alone.Run(result);
        Assert.Equal(0, result[0]);
        Refused(CUResult.ErrorNotFound, () => program.LoadKernels("first", "absent"));
    }

    [Fact]
    public void ASubclassUsesUpstreamsFields()
    {
        using var context = new CudaContext();
        using var kernel = new Sized(Kernel("add_one").CUModule, context);
        using CudaDeviceVariable<float> values = new float[2];
        kernel.Run(values);
        Assert.Equal([1, 1], values.ToArray());
    }

    private sealed class Sized(CUmodule module, CudaContext context) : CudaKernel("add_one", module, context)
    {
        public override float Run(params object[] parameters)
        {
            Assert.Equal((CUModule, CUFunction), (_module, _function));
            _blockDim = (uint)((CudaDeviceVariable<float>)parameters[0]).Size;
            return base.Run(parameters);
        }
    }

    private record struct Pair(int Count, double Scale);

    private record struct Switches(bool First, bool Second, int Count);

    private unsafe struct Wide
    {
        public fixed int Values[20];
    }
}
