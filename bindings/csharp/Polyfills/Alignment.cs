#if !NET
using System.Collections.Concurrent;
using System.Reflection;
#endif

namespace Gangway;

/// <summary>Finds structs that this runtime lays out otherwise than CUDA does.</summary>
internal static class Alignment
{
#if NET
    public static string? FindFault(Type _) => null;
#else
    private const int Widest = 16;

    private static readonly ConcurrentDictionary<Type, string?> Faults = new();

    /// <summary>What is wrong with a struct that holds no references, and how to mend it; or null.</summary>
    public static string? FindFault(Type type) => Faults.GetOrAdd(type, Inspect);

    public static FieldInfo[] Fields(Type type) => type.IsPrimitive || type.IsPointer
        ? []
        : type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);

    private static string? Inspect(Type type)
    {
        // A packed struct is meant to lie as it does.
        if (type.StructLayoutAttribute is { Pack: > 0 and < 8 } || !IsWide(type) || type == typeof(Int128))
        {
            return null;
        }
        foreach (var field in Fields(type).Where(field => IsWide(field.FieldType)))
        {
            if ((long)Marshal.OffsetOf(type, field.Name) is var offset && offset % Widest != 0)
            {
                return $"this runtime puts {type.Name}.{field.Name} at byte {offset}, and CUDA at a " +
                    $"multiple of {Widest}; add padding before it, or give it a FieldOffset";
            }
            if (FindFault(field.FieldType) is { } fault)
            {
                return fault;
            }
        }
        return Marshal.SizeOf(Activator.CreateInstance(type)) is var size && size % Widest != 0
            ? $"this runtime gives {type.Name} {size} bytes, and CUDA a multiple of {Widest}; " +
                "add padding at its end, or give it a StructLayout with that Size"
            : null;
    }

    private static bool IsWide(Type type) =>
        type == typeof(Int128) || (type.IsValueType && Fields(type).Any(field => IsWide(field.FieldType)));
#endif
}

#if !NET
/// <summary>Stands where .NET has a type aligned to 16 bytes. This one gets 8: see Alignment.</summary>
internal readonly record struct Int128(long Low, long High);
#endif
