using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using ManagedCuda.VectorTypes;

namespace GangwayTests;

public class LayoutTests
{
    private const BindingFlags Instance =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    private static readonly Dictionary<string, string> CudaNames = new()
    {
        ["alignedindex"] = "int",
        [nameof(SizeT)] = "size_t",
        [nameof(bfloat16)] = "__nv_bfloat16",
        [nameof(bfloat162)] = "__nv_bfloat162",
        [nameof(CudaKernel.Occupancy)] = "int[2]",
        [nameof(cuFloatReal)] = "float",
        [nameof(cuDoubleReal)] = "double",
        [nameof(CUDAArrayDescriptor)] = "CUDA_ARRAY_DESCRIPTOR",
        [nameof(CUDAArray3DDescriptor)] = "CUDA_ARRAY3D_DESCRIPTOR",
        [nameof(CUDAMemCpy2D)] = "CUDA_MEMCPY2D",
        [nameof(CUDAMemCpy3D)] = "CUDA_MEMCPY3D",
        [nameof(CUDAMemCpy3DPeer)] = "CUDA_MEMCPY3D_PEER",
        [nameof(CudaKernelNodeParams)] = "CUDA_KERNEL_NODE_PARAMS",
        [nameof(CudaMemsetNodeParams)] = "CUDA_MEMSET_NODE_PARAMS",
        [nameof(CudaResourceViewDesc)] = "CUDA_RESOURCE_VIEW_DESC",
        [nameof(CudaResourceDesc)] = "CUDA_RESOURCE_DESC",
        [nameof(CudaResourceDescUnion)] = "decltype(CUDA_RESOURCE_DESC().res)",
        [nameof(CudaResourceDescLinear)] = "decltype(CUDA_RESOURCE_DESC().res.linear)",
        [nameof(CudaResourceDescPitch2D)] = "decltype(CUDA_RESOURCE_DESC().res.pitch2D)",
        [nameof(CudaTextureDescriptor)] = "CUDA_TEXTURE_DESC",
    };

    /// <summary>Has the C compiler check what .NET made of SWIG's output.</summary>
    [Fact]
    [Trait("Needs", "toolchain")]
    public void DescriptorsAndEnumsMatchTheHeaders()
    {
        var types = typeof(Library).Assembly.GetTypes().Where(
            type => type.Name.StartsWith("gw_", StringComparison.Ordinal));
        var facts = types.SelectMany(Facts).ToList();
        Assert.Contains("offsetof(gw_endpoint, value) == 16", facts);
        using var folder = new TemporaryFolder();
        File.WriteAllLines(folder["layout.c"],
        [
            "#include <gangway/gangway.h>",
            "#include <stddef.h>",
            .. facts.Select(fact => $"_Static_assert({fact}, \"{fact}\");"),
        ]);
        Run("cc", ["-fsyntax-only", "-I", Given("HEADERS"), folder["layout.c"]]).Succeeded();
    }

    /// <summary>Has nvcc check every struct in upstream's namespaces against the type it mirrors.</summary>
    [Fact]
    [Trait("Needs", "toolchain")]
    public void MirroredStructsHaveCudasSizeAndAlignment()
    {
        var facts = (
            from type in typeof(Library).Assembly.ExportedTypes
            where type is { IsValueType: true, IsEnum: false, Namespace: not "Gangway" }
                && !type.Name.StartsWith("alignedstorage", StringComparison.Ordinal) // It marshals itself.
                && type != typeof(CUlaunchConfig) // It never reaches the driver.
            let name = CudaNames.GetValueOrDefault(type.Name, type.Name)
            from layout in Layouts(type)
            select $"sizeof({name}) == {layout.Size} && alignof({name}) == {layout.Alignment}").ToList();
        Assert.Contains("sizeof(cuDoubleComplex) == 16 && alignof(cuDoubleComplex) == 16", facts);
        using var folder = new TemporaryFolder();
        File.WriteAllLines(folder["layout.cu"],
        [
            "#include <cuComplex.h>",
            "#include <cuda.h>",
            "#include <cuda_bf16.h>",
            "#include <cuda_fp16.h>",
            "#include <nvrtc.h>",
            .. facts.Select(fact => $"static_assert({fact}, \"{fact}\");"),
        ]);
        Run("nvcc", ["--ptx", "-o", folder["layout.ptx"], folder["layout.cu"]]).Succeeded();
    }

    [Fact]
    public void DriverStructsHaveTheDriversLayout()
    {
        Assert.Equal(
            (24, 40), (Marshal.SizeOf<CUDAArrayDescriptor>(), Marshal.SizeOf<CUDAArray3DDescriptor>()));
        Assert.Equal((128, 200), (Marshal.SizeOf<CUDAMemCpy2D>(), Marshal.SizeOf<CUDAMemCpy3D>()));
        Assert.Equal(
            (144, 104), (Marshal.SizeOf<CudaResourceDesc>(), Marshal.SizeOf<CudaTextureDescriptor>()));
        Assert.Equal(88, Marshal.OffsetOf<CUDAMemCpy3D>(nameof(CUDAMemCpy3D.dstXInBytes)));
        Assert.Equal(136, Marshal.OffsetOf<CudaResourceDesc>(nameof(CudaResourceDesc.flags)));
    }

    [Fact]
    public void VectorsHaveCudasSizeAndAlignment()
    {
        Assert.Equal([(2, 2), (3, 1), (4, 4), (8, 8)],
            [Layout<char2>(), Layout<uchar3>(), Layout<uchar4>(), Layout<short4>()]);
        Assert.Equal([(8, 8), (12, 4), (16, 16), (12, 4)],
            [Layout<float2>(), Layout<float3>(), Layout<float4>(), Layout<dim3>()]);
        Assert.Equal([(16, 16), (24, 8), (32, 16)], [Layout<double2>(), Layout<long3>(), Layout<double4>()]);
        using var nested = new CudaDeviceVariable<Padded<float4>>(1);
        Assert.Equal(32, (int)nested.TypeSize);
    }

    [Fact]
    public void ValueTypesCompute()
    {
        Assert.Equal(new float2(4, 7), (2 * new float2(1, 2)) + float2.Max(new(2, 0), new(0, 3)));
        Assert.Equal(new dim3(4, 1, 1), (dim3)4);
        Assert.Equal("(1; 2; 1)", new dim3(1, 2).ToString());
        Assert.Equal((uint.MaxValue, "12"), ((ulong)new SizeT(-1), ((SizeT)5 * 2 + 2u).ToString()));
        Assert.Throws<OverflowException>(() => (int)new SizeT(1L << 32));
        Assert.Equal(24ul, new CUdeviceptr(16) + 8);
    }

    private static IEnumerable<string> Facts(Type type)
    {
        if (type.IsEnum)
        {
            return Enum.GetNames(type).Select(name => $"{name} == {Enum.Parse(type, name):D}");
        }
        var offsets =
            from member in type.GetProperties(Instance)
            let offset = Marshal.OffsetOf(type, $"<{member.Name}>k__BackingField")
            select $"offsetof({type.Name}, {member.Name}) == {offset}";
        return offsets.Append($"sizeof({type.Name}) == {Marshal.SizeOf(type)}");
    }

    /// <summary>The layout inside a struct: marshalled, and in memory unless it holds arrays.</summary>
    private static IEnumerable<(int Size, int Alignment)> Layouts(Type type)
    {
        var padded = typeof(Padded<>).MakeGenericType(type);
        var size = Marshal.SizeOf(type);
        yield return (size, Marshal.SizeOf(Activator.CreateInstance(padded)!) - size);
        if (type != typeof(CudaTextureDescriptor) && type != typeof(CUuuid))
        {
            size = RuntimeHelpers.SizeOf(type.TypeHandle);
            yield return (size, RuntimeHelpers.SizeOf(padded.TypeHandle) - size);
        }
    }

    private static (int Size, int Alignment) Layout<T>() where T : struct =>
        (Unsafe.SizeOf<T>(), Unsafe.SizeOf<Padded<T>>() - Unsafe.SizeOf<T>());

    private record struct Padded<T>(byte First, T Second);
}
