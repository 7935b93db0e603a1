using ManagedCuda.VectorTypes;

namespace ManagedCuda.BasicTypes;

/// <summary>The element types of CUDA's libraries: R is real, and C is a complex pair.</summary>
public enum cudaDataType
{
    /// <summary>One float.</summary>
    CUDA_R_32F = 0,
    /// <summary>A pair of them.</summary>
    CUDA_C_32F = 4,
    /// <summary>One double.</summary>
    CUDA_R_64F = 1,
    /// <summary>A pair of them.</summary>
    CUDA_C_64F = 5,
    /// <summary>One half.</summary>
    CUDA_R_16F = 2,
    /// <summary>A pair of them.</summary>
    CUDA_C_16F = 6,
    /// <summary>One sbyte.</summary>
    CUDA_R_8I = 3,
    /// <summary>A pair of them.</summary>
    CUDA_C_8I = 7,
    /// <summary>One byte.</summary>
    CUDA_R_8U = 8,
    /// <summary>A pair of them.</summary>
    CUDA_C_8U = 9,
    /// <summary>One int.</summary>
    CUDA_R_32I = 10,
    /// <summary>A pair of them.</summary>
    CUDA_C_32I = 11,
    /// <summary>One uint.</summary>
    CUDA_R_32U = 12,
    /// <summary>A pair of them.</summary>
    CUDA_C_32U = 13,
    /// <summary>One bfloat16.</summary>
    CUDA_R_16BF = 14,
    /// <summary>A pair of them.</summary>
    CUDA_C_16BF = 15,
    /// <summary>One signed nibble.</summary>
    CUDA_R_4I = 16,
    /// <summary>A pair of them.</summary>
    CUDA_C_4I = 17,
    /// <summary>One unsigned nibble.</summary>
    CUDA_R_4U = 18,
    /// <summary>A pair of them.</summary>
    CUDA_C_4U = 19,
    /// <summary>One short.</summary>
    CUDA_R_16I = 20,
    /// <summary>A pair of them.</summary>
    CUDA_C_16I = 21,
    /// <summary>One ushort.</summary>
    CUDA_R_16U = 22,
    /// <summary>A pair of them.</summary>
    CUDA_C_16U = 23,
    /// <summary>One long.</summary>
    CUDA_R_64I = 24,
    /// <summary>A pair of them.</summary>
    CUDA_C_64I = 25,
    /// <summary>One ulong.</summary>
    CUDA_R_64U = 26,
    /// <summary>A pair of them.</summary>
    CUDA_C_64U = 27,
}

/// <summary>The parts of a CUDA library's version.</summary>
public enum libraryPropertyType
{
    /// <summary>The first.</summary>
    MAJOR_VERSION = 0,
    /// <summary>The second.</summary>
    MINOR_VERSION = 1,
    /// <summary>The third.</summary>
    PATCH_LEVEL = 2,
}

/// <summary>Pairs each <see cref="cudaDataType"/> with its .NET type. Those of four bits have none.</summary>
public static class CudaDataTypeTranslator
{
    private static readonly Entry[] Entries =
    [
        Of<float>(cudaDataType.CUDA_R_32F), Of<cuFloatComplex>(cudaDataType.CUDA_C_32F),
        Of<double>(cudaDataType.CUDA_R_64F), Of<cuDoubleComplex>(cudaDataType.CUDA_C_64F),
        Of<half>(cudaDataType.CUDA_R_16F), Of<half2>(cudaDataType.CUDA_C_16F),
        Of<sbyte>(cudaDataType.CUDA_R_8I), Of<char2>(cudaDataType.CUDA_C_8I),
        Of<byte>(cudaDataType.CUDA_R_8U), Of<uchar2>(cudaDataType.CUDA_C_8U),
        Of<int>(cudaDataType.CUDA_R_32I), Of<int2>(cudaDataType.CUDA_C_32I),
        Of<uint>(cudaDataType.CUDA_R_32U), Of<uint2>(cudaDataType.CUDA_C_32U),
        Of<bfloat16>(cudaDataType.CUDA_R_16BF), Of<bfloat162>(cudaDataType.CUDA_C_16BF),
        Of<short>(cudaDataType.CUDA_R_16I), Of<short2>(cudaDataType.CUDA_C_16I),
        Of<ushort>(cudaDataType.CUDA_R_16U), Of<ushort2>(cudaDataType.CUDA_C_16U),
        Of<long>(cudaDataType.CUDA_R_64I), Of<long2>(cudaDataType.CUDA_C_64I),
        Of<ulong>(cudaDataType.CUDA_R_64U), Of<ulong2>(cudaDataType.CUDA_C_64U),
    ];

    /// <summary>The .NET type.</summary>
    /// <exception cref="ArgumentException">There is none.</exception>
    public static Type GetType(cudaDataType cudaType) => Find(cudaType).Type;

    /// <summary>The bytes of an element.</summary>
    /// <exception cref="ArgumentException">It has no .NET type.</exception>
    public static int GetSize(cudaDataType cudaType) => Find(cudaType).Size;

    /// <summary>CUDA's code for a type.</summary>
    /// <exception cref="ArgumentException">There is none.</exception>
    public static cudaDataType GetType(Type type) => Find(type).Code;

    /// <summary>The bytes of an element.</summary>
    /// <exception cref="ArgumentException">CUDA has no code for the type.</exception>
    public static int GetSize(Type type) => Find(type).Size;

    private static Entry Of<T>(cudaDataType code) => new(code, typeof(T), Unsafe.SizeOf<T>());

    private static Entry Find(cudaDataType cudaType) => Array.Find(Entries, entry => entry.Code == cudaType)
        ?? throw new ArgumentException($"{cudaType} has no .NET type.", nameof(cudaType));

    private static Entry Find(Type type) => Array.Find(Entries, entry => entry.Type == type)
        ?? throw new ArgumentException($"{type} has no cudaDataType.", nameof(type));

    private sealed record Entry(cudaDataType Code, Type Type, int Size);
}
