using System.Runtime.InteropServices;
using ManagedCuda.NVRTC;
using ManagedCuda.VectorTypes;

namespace GangwayTests;

/// <summary>What only the netstandard2.0 assembly does.</summary>
public class FrameworkTests
{
    [Fact]
    public void AStructThatCudaAlignsOtherwiseIsRefusedWithItsField()
    {
        using var kernel = Kernel("nothing");
        string Refusal(Func<object> use) => Assert.Throws<ArgumentException>(use).Message;
        Assert.Contains("Early.Vector at byte 8", Refusal(() => new CudaDeviceVariable<Early>(1)));
        Assert.Contains("Early.Vector at byte 8", Refusal(() => new ResidentArray<Pair<Early, long>>(1)));
        Assert.Contains("Early.Vector at byte 8", Refusal(() => kernel.Run(new Early())));
        Assert.Contains("Second at byte 8", Refusal(() => KernelArgument.Struct(new Pair<int, double2>())));
        Assert.Contains("24 bytes", Refusal(() => new CudaDeviceVariable<Pair<cuDoubleComplex, int>>(1)));
    }

    [Fact]
    public void APaddedStructReachesAKernelAsCudaLaysItOut()
    {
        using var program = new CudaRuntimeCompiler(
            """
            struct Mixed { float number; float4 vector; };
            extern "C" __global__ void add(Mixed* all, Mixed one) { all[1].vector.w += one.vector.x; }
            """, "mixed.cu");
        program.Compile();
        using var add = program.LoadKernel("add");
        using CudaDeviceVariable<Padded> all = new Padded[] { default, new() { Vector = new(1, 2, 3, 4) } };
        add.BlockDimensions = 1;
        add.Run(all, new Padded { Vector = new(10) });
        Assert.Equal(new(1, 2, 3, 14), all[1].Vector);
    }

    [Fact]
    public void StructsThatLieAsInCudaAreTaken()
    {
        static int Size<T>() where T : struct
        {
            using var variable = new CudaDeviceVariable<T>(1);
            return variable.TypeSize;
        }
        Assert.Equal([16, 32, 16, 8, 4], [
            Size<float4>(), Size<Pair<double2, int4>>(), Size<Pair<byte, float2>>(),
            Size<Pair<byte, uchar4>>(), Size<DayOfWeek>()]);
    }

    public struct Early
    {
        public float Number;
        public float4 Vector;
    }

    [StructLayout(LayoutKind.Explicit)]
    public struct Padded
    {
        [FieldOffset(0)] public float Number;
        [FieldOffset(16)] public float4 Vector;
    }

    public struct Pair<TFirst, TSecond>
    {
        public TFirst First;
        public TSecond Second;
    }
}
