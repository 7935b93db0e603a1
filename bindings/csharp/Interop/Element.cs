using System.Numerics;
using ManagedCuda.VectorTypes;

namespace Gangway;

/// <summary>A struct that mirrors one of CUDA's vectors.</summary>
internal interface IVector
{
    Type Component { get; }
}

/// <summary>What files, tensors, fills and textures call an element type.</summary>
internal sealed class Element(Type type, object? sample)
{
    private static readonly Dictionary<Type, (gw_element Element, CUArrayFormat Format)> Scalars = new()
    {
        [typeof(sbyte)] = (gw_element.GW_ELEMENT_INT8, CUArrayFormat.SignedInt8),
        [typeof(byte)] = (gw_element.GW_ELEMENT_UINT8, CUArrayFormat.UnsignedInt8),
        [typeof(short)] = (gw_element.GW_ELEMENT_INT16, CUArrayFormat.SignedInt16),
        [typeof(ushort)] = (gw_element.GW_ELEMENT_UINT16, CUArrayFormat.UnsignedInt16),
        [typeof(int)] = (gw_element.GW_ELEMENT_INT32, CUArrayFormat.SignedInt32),
        [typeof(uint)] = (gw_element.GW_ELEMENT_UINT32, CUArrayFormat.UnsignedInt32),
        [typeof(long)] = (gw_element.GW_ELEMENT_INT64, 0),
        [typeof(ulong)] = (gw_element.GW_ELEMENT_UINT64, 0),
#if NET
        [typeof(Half)] = (gw_element.GW_ELEMENT_FLOAT16, CUArrayFormat.Half),
#endif
        [typeof(half)] = (gw_element.GW_ELEMENT_FLOAT16, CUArrayFormat.Half),
        [typeof(bfloat16)] = (gw_element.GW_ELEMENT_BFLOAT16, 0),
        [typeof(float)] = (gw_element.GW_ELEMENT_FLOAT32, CUArrayFormat.Float),
        [typeof(double)] = (gw_element.GW_ELEMENT_FLOAT64, 0),
        [typeof(cuFloatComplex)] = (gw_element.GW_ELEMENT_COMPLEX64, 0),
        [typeof(cuDoubleComplex)] = (gw_element.GW_ELEMENT_COMPLEX128, 0),
        [typeof(Complex)] = (gw_element.GW_ELEMENT_COMPLEX128, 0),
    };

    /// <summary>The type's name in core, or 0 if it has none.</summary>
    public gw_element Name { get; } = Scalars.GetValueOrDefault(type).Element;

    /// <summary>The type of the numbers in a scalar or a vector, or 0 for any other struct.</summary>
    public gw_element Component { get; } = Scalars.GetValueOrDefault(sample switch
    {
        IVector vector => vector.Component,
        Vector2 or Vector4 => typeof(float),
        _ => type,
    }).Element;

    public gw_element Scalar =>
        Name != 0 ? Name : throw new NotSupportedException($"Files and tensors have no name for {type}.");

    public (CUArrayFormat Format, uint Channels) Texel
    {
        get
        {
            var vector = sample as ICudaVectorTypeForArray;
            var format = vector?.GetCUArrayFormat() ?? Scalars.GetValueOrDefault(type).Format;
            var channels = vector?.GetChannelNumber() ?? 1;
            return format != 0 ? (format, channels) : throw new ArgumentException($"{type} is not a texel.");
        }
    }
}

/// <summary>Checks once that a type's bytes mean the same to C# and to a kernel.</summary>
internal static class Element<T>
{
    private static readonly string? Refusal = FindRefusal();

    public static Element Names { get; } = new(typeof(T), default(T));

    public static ulong Size => Refusal is null ? (ulong)Unsafe.SizeOf<T>() : Refuse();

    private static ulong Refuse() =>
        throw new ArgumentException($"{typeof(T)} cannot go to a device: {Refusal}.");

    private static string? FindRefusal()
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>())
        {
            return "it holds references";
        }
        try
        {
            var real = Unsafe.SizeOf<T>();
            var marshalled = typeof(T).IsEnum ? real : Marshal.SizeOf(default(T));
            return marshalled == real
                ? Alignment.FindFault(typeof(T))
                : $"its size is {real} in memory but {marshalled} marshalled";
        }
        catch (Exception e) when (e is ArgumentException or NotSupportedException)
        {
            return "it has no fixed layout";
        }
    }
}
