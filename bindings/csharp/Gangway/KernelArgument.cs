using System.Globalization;
using static Gangway.gw_argument_kind;

namespace Gangway;

/// <summary>One argument of a launch. Numbers, raw values and Gangway's objects convert to it.</summary>
public readonly unsafe partial struct KernelArgument
{
    private readonly gw_argument raw;
    private readonly object? owner;
    private readonly Inline inline;

    private KernelArgument(gw_argument_kind kind, int size, ulong value, object? owner = null) =>
        (raw, this.owner) = (new() { kind = kind, size = (uint)size, value = value }, owner);

    private KernelArgument(ReadOnlySpan<byte> bytes)
    {
        raw = new() { kind = GW_ARGUMENT_BYTES, size = (uint)bytes.Length };
        if (bytes.Length <= sizeof(Inline))
        {
            fixed (Inline* first = &inline)
            {
                bytes.CopyTo(new(first, sizeof(Inline)));
            }
            return;
        }
        (raw.value, owner) = Immovable.Copy(bytes);
    }

    internal object? Owner => owner;

    /// <summary>A variable, resident array, surface or texture.</summary>
    public static implicit operator KernelArgument(NativeObject value) => Object(GW_ARGUMENT_OBJECT, value);
    /// <summary>A device address.</summary>
    public static implicit operator KernelArgument(CUdeviceptr value) => new(GW_ARGUMENT_POINTER, 8, value);
    /// <summary>A device address.</summary>
    public static implicit operator KernelArgument(IntPtr value) => new(GW_ARGUMENT_POINTER, 8, (ulong)value);
    /// <summary>A raw surface.</summary>
    public static implicit operator KernelArgument(CUsurfObject value) =>
        new(GW_ARGUMENT_BITS, 8, value.Pointer);
    /// <summary>A raw texture.</summary>
    public static implicit operator KernelArgument(CUtexObject value) =>
        new(GW_ARGUMENT_BITS, 8, value.Pointer);
    /// <summary>A number, for any numeric parameter that keeps its value.</summary>
    public static implicit operator KernelArgument(float value) =>
        new(GW_ARGUMENT_FLOAT, 4, BitConverter.SingleToUInt32Bits(value));
    /// <inheritdoc cref="op_Implicit(float)"/>
    public static implicit operator KernelArgument(double value) =>
        new(GW_ARGUMENT_FLOAT, 8, BitConverter.DoubleToUInt64Bits(value));
#if NET
    /// <inheritdoc cref="op_Implicit(float)"/>
    public static implicit operator KernelArgument(Half value) =>
        new(GW_ARGUMENT_FLOAT, 2, BitConverter.HalfToUInt16Bits(value));
#endif
    /// <summary>A bool.</summary>
    public static implicit operator KernelArgument(bool value) => (byte)(value ? 1 : 0);
    /// <inheritdoc cref="op_Implicit(float)"/>
    public static implicit operator KernelArgument(int value) => new(GW_ARGUMENT_SIGNED, 4, (ulong)value);
    /// <inheritdoc cref="op_Implicit(float)"/>
    public static implicit operator KernelArgument(sbyte value) => new(GW_ARGUMENT_SIGNED, 1, (ulong)value);
    /// <inheritdoc cref="op_Implicit(float)"/>
    public static implicit operator KernelArgument(short value) => new(GW_ARGUMENT_SIGNED, 2, (ulong)value);
    /// <inheritdoc cref="op_Implicit(float)"/>
    public static implicit operator KernelArgument(long value) => new(GW_ARGUMENT_SIGNED, 8, (ulong)value);
    /// <inheritdoc cref="op_Implicit(float)"/>
    public static implicit operator KernelArgument(byte value) => new(GW_ARGUMENT_UNSIGNED, 1, value);
    /// <inheritdoc cref="op_Implicit(float)"/>
    public static implicit operator KernelArgument(ushort value) => new(GW_ARGUMENT_UNSIGNED, 2, value);
    /// <inheritdoc cref="op_Implicit(float)"/>
    public static implicit operator KernelArgument(uint value) => new(GW_ARGUMENT_UNSIGNED, 4, value);
    /// <inheritdoc cref="op_Implicit(float)"/>
    public static implicit operator KernelArgument(ulong value) => new(GW_ARGUMENT_UNSIGNED, 8, value);
    /// <inheritdoc cref="op_Implicit(float)"/>
    public static implicit operator KernelArgument(SizeT value) => (ulong)value;

    /// <summary>Memory that the kernel does not write, so a resident array need not come back.</summary>
    public static KernelArgument ReadOnly(NativeObject value) => Object(GW_ARGUMENT_READ_ONLY_OBJECT, value);

    /// <summary>A struct, by value. Up to 64 bytes it allocates nothing.</summary>
    public static KernelArgument Struct<T>(in T value) where T : struct
    {
        fixed (byte* first = &Unsafe.As<T, byte>(ref Unsafe.AsRef(in value)))
        {
            return new(new ReadOnlySpan<byte>(first, (int)Element<T>.Size));
        }
    }

    /// <summary>The C form. A struct's bytes lie in this argument, which must not move meanwhile.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal gw_argument ToNative(int position)
    {
        // A pattern over `this` would copy the whole struct for each argument.
        if (raw.kind != GW_ARGUMENT_BYTES)
        {
            return owner is null ? raw : OfObject(position);
        }
        return raw.value == 0
            ? raw with { value = (ulong)Unsafe.AsPointer(ref Unsafe.AsRef(in inline)) }
            : raw;
    }

    /// <summary>An element of upstream's <c>params object[]</c>.</summary>
    internal static KernelArgument Unbox(object? boxed, int position) => boxed switch
    {
        CUdeviceptr value => value,
        int value => value,
        float value => value,
        NativeObject value => value,
        KernelArgument value => value,
        SizeT value => value,
        uint value => value,
        long value => value,
        ulong value => value,
        double value => value,
#if NET
        Half value => value,
#endif
        CUsurfObject value => value,
        CUtexObject value => value,
        IntPtr value => value,
        UIntPtr value => (ulong)value,
        bool value => value,
        byte value => value,
        sbyte value => value,
        short value => value,
        ushort value => value,
        char value => (ushort)value,
        Enum value =>
            Unbox(Convert.ChangeType(value, value.GetTypeCode(), CultureInfo.InvariantCulture), position),
        IKernelArgumentSource value => value.ToArgument(),
        ValueType => UnboxStruct(boxed, position),
        Array array when array.GetType().GetElementType()!.IsValueType => UnboxArray(array, position),
        _ => throw Refused(boxed, position, "pass a number, a struct or one of Gangway's objects"),
    };

    private gw_argument OfObject(int position) => owner switch
    {
        BufferObject or ResidentObject or SurfaceObject or TextureObject => raw,
        ArrayObject => throw Refused(owner, position, "pass a surface or a texture over it"),
        _ => throw Refused(owner, position, "of Gangway's objects, pass memory, a surface or a texture"),
    };

    private static KernelArgument Object(gw_argument_kind kind, NativeObject value)
    {
        ArgumentNullException.ThrowIfNull(value);
        return new(kind, 0, value.Handle.Value, value);
    }

    /// <summary>An array goes by value, for a parameter that is a struct of the same size.</summary>
    private static KernelArgument UnboxArray(Array array, int position)
    {
        const int largestParameter = 32764;
        var host = Endpoint.Bytes(array, $"argument {position}");
        fixed (byte* first = host.Managed)
        {
            return host.Raw.length <= largestParameter
                ? new(new ReadOnlySpan<byte>(first, (int)host.Raw.length))
                : throw Refused(array, position, $"no parameter has more than {largestParameter} bytes");
        }
    }

    private static KernelArgument UnboxStruct(object boxed, int position)
    {
        if (Alignment.FindFault(boxed.GetType()) is { } fault)
        {
            throw Refused(boxed, position, fault);
        }
        GCHandle pin = default;
        try
        {
            pin = PlainData.Pin(boxed);
            return new(new ReadOnlySpan<byte>((void*)pin.AddrOfPinnedObject(), SizeOf(boxed)));
        }
        catch (ArgumentException e)
        {
            throw Refused(
                boxed, position, "a struct must hold no references and marshal as it lies in memory", e);
        }
        finally
        {
            if (pin.IsAllocated)
            {
                pin.Free();
            }
        }
    }

    private static int SizeOf(object boxed)
    {
#if NET9_0_OR_GREATER
        var size = RuntimeHelpers.SizeOf(boxed.GetType().TypeHandle);
        // NativeAOT keeps no marshalled size for a struct that is only boxed. Core still checks the size.
        return !RuntimeFeature.IsDynamicCodeSupported || size == Marshal.SizeOf<object>(boxed)
            ? size
            : throw new ArgumentException("Its marshalled size is not its size in memory.");
#else
        // Older runtimes cannot tell the size in memory, so only core's check catches a mismatch.
        return Marshal.SizeOf<object>(boxed);
#endif
    }

    private static ArgumentException Refused(
        object? boxed, int position, string advice, Exception? cause = null) =>
        new($"Kernel argument {position} is {boxed?.GetType().ToString() ?? "null"}: {advice}.", cause);

    [StructLayout(LayoutKind.Sequential, Size = 64)]
    private struct Inline
    {
        private byte first;
    }
}

/// <summary>A struct that a kernel takes as something other than its own bytes.</summary>
internal interface IKernelArgumentSource
{
    KernelArgument ToArgument();
}
