using System.Runtime.InteropServices;
using ManagedCuda.VectorTypes;

namespace GangwayTests;

/// <summary>ManagedCuda's own wrappers, unmodified, through the assemblies that forward to Gangway.</summary>
public class CompanionTests
{
    private static readonly string[] Bound =
        ["CudaBlas uses: Gangway", "CudaRand uses: Gangway", "forwarded: Gangway, Gangway"];

    [Fact]
    public void AllThatTheyReferToIsThere() => Assert.Equal(Bound, Client("bind"));

    [Fact]
    public void TheyGiveRightResults()
    {
        NeedGpu();
        Assert.SkipUnless(
            NativeLibrary.TryLoad("libcublas.so.13", out _)
                && NativeLibrary.TryLoad("libcurand.so.10", out _),
            "needs CUDA 13's cuBLAS and cuRAND");
        Assert.Equal(
            [
                .. Bound, "gemm: 531, 642", "half gemm: 12.5", "complex: 1 + 5i, 11 + 3i",
                "double complex: 0 + 8i", "norm: Success, 5", "normal: 5, 4",
            ],
            Client());
    }

    [Fact]
    public void EachDataTypeHasTheSizeThatItsNameSays()
    {
        foreach (var code in Enum.GetValues<cudaDataType>().Where(code => !$"{code}".Contains("_4")))
        {
            var bits = int.Parse($"{code}"[7..].TrimEnd('B', 'F', 'I', 'U'), provider: null);
            var type = CudaDataTypeTranslator.GetType(code);
            var size = bits / ($"{code}"[5] == 'C' ? 4 : 8);
            Assert.Equal(
                (code, size, size),
                (CudaDataTypeTranslator.GetType(type), CudaDataTypeTranslator.GetSize(code),
                    CudaDataTypeTranslator.GetSize(type)));
        }
        Assert.Equal(typeof(cuFloatComplex), CudaDataTypeTranslator.GetType(cudaDataType.CUDA_C_32F));
        Assert.Equal(cudaDataType.CUDA_C_8I, CudaDataTypeTranslator.GetType(typeof(char2)));
        Assert.Throws<ArgumentException>(() => CudaDataTypeTranslator.GetSize(cudaDataType.CUDA_R_4I));
        Assert.Throws<ArgumentException>(() => CudaDataTypeTranslator.GetType(typeof(float2)));
    }

    private static string[] Client(params string[] arguments) =>
        Dotnet([Given("COMPANIONS_CLIENT"), .. arguments]).Succeeded().Output
            .TrimEnd().Split(Environment.NewLine);
}
