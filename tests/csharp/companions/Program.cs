// A program that uses ManagedCuda's wrappers for cuBLAS and cuRAND. With "bind" it does what needs no GPU.
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.InteropServices;
using ManagedCuda;
using ManagedCuda.BasicTypes;
using ManagedCuda.CudaBlas;
using ManagedCuda.CudaRand;
using ManagedCuda.VectorTypes;

foreach (var companion in (Assembly[])[typeof(CudaBlas).Assembly, typeof(CudaRandDevice).Assembly])
{
    Bind(companion);
    NativeLibrary.SetDllImportResolver(companion, (name, _, _) => name switch
    {
        "cublas64_80" => NativeLibrary.Load("libcublas.so.13"),
        "curand64_80" => NativeLibrary.Load("libcurand.so.10"),
        _ => 0,
    });
}
string[] forwarded =
    ["ManagedCuda.DriverAPINativeMethods+Memset, ManagedCuda", "ManagedCuda.NVRTC.nvrtcResult, NVRTC"];
Print("forwarded", forwarded.Select(name => Type.GetType(name, throwOnError: true)!.Assembly.GetName().Name));
if (args is ["bind"])
{
    return;
}

using var context = new CudaContext();
using var stream = new CudaStream();
var blas = new CudaBlas(stream.Stream);
const Operation plain = Operation.NonTranspose;

// Matrices are column-major: 2 x 3 times 3 x 1.
using CudaDeviceVariable<float> a = (float[])[1, 2, 3, 4, 5, 6], b = (float[])[1, 10, 100], c = new(2);
blas.Gemm(plain, plain, 2, 1, 3, 1f, a, 2, b, 3, 0f, c, 2);
Print("gemm", c.ToArray());

using CudaDeviceVariable<half> row = (half[])[new(1.5f), new(2f)], product = new(1);
blas.Gemm(plain, plain, 1, 1, 2, new half(2f), row, 1, row, 2, new half(0f), product, 1);
Print("half gemm", [(float)product[0]]);

using CudaDeviceVariable<cuFloatComplex> x = new cuFloatComplex(1, 2), y = new cuFloatComplex(3, 4);
blas.Axpy(new cuFloatComplex(0, 1), x, 1, y, 1);
Print("complex", [y[0], blas.DotConj(x, 1, y, 1)]);

// These scalars stay on the device: see docs/companions.md.
using CudaDeviceVariable<cuDoubleComplex> z = new cuDoubleComplex(1, 2), sum = new cuDoubleComplex(3, 4);
blas.PointerMode = PointerMode.Device;
blas.Axpy(z, z, 1, sum, 1);
Print("double complex", [sum[0]]);

using CudaDeviceVariable<float> sides = (float[])[3, 4];
const cudaDataType real = cudaDataType.CUDA_R_32F;
var status = CudaBlasNativeMethods.cublasNrm2Ex(
    blas.CublasHandle, 2, sides.DevicePointer, real, 1, c.DevicePointer, real, real);
Print<object>("norm", [status, c[0]]);
blas.Dispose();

using var random = new CudaRandDevice(GeneratorType.PseudoDefault);
using var samples = new CudaDeviceVariable<double>(1 << 20);
random.SetPseudoRandomGeneratorSeed(1);
random.GenerateNormal(samples, 5, 2);
var drawn = samples.ToArray();
Print("normal", [Math.Round(drawn.Average(), 1), Math.Round(drawn.Average(v => (v - 5) * (v - 5)), 1)]);

static void Print<T>(string what, IEnumerable<T> values) =>
    Console.WriteLine($"{what}: {string.Join(", ", values)}");

// Throws if a type or member that the companion's code refers to is not there.
static void Bind(Assembly companion)
{
    using var file = new PEReader(File.OpenRead(companion.Location));
    var (metadata, module) = (file.GetMetadataReader(), companion.ManifestModule);
    Type[] any = [typeof(int), typeof(int)];
    var found = metadata.TypeReferences.Select(type => module.ResolveType(MetadataTokens.GetToken(type)))
        .Concat(metadata.MemberReferences.Select(
            member => module.ResolveMember(MetadataTokens.GetToken(member), any, any)!));
    var homes = found.Select(used => used.Module.Assembly.GetName().Name)
        .Where(name => name is "Gangway" or "ManagedCuda");
    Print($"{companion.GetName().Name} uses", homes.Distinct());
}
