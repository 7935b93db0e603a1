#if !NET
using System.Text;

namespace Gangway;

/// <summary>Members for numbers, memory and the system.</summary>
internal static unsafe class RuntimePolyfills
{
    extension(long)
    {
        public static long CreateSaturating(ulong value) => (long)Math.Min(value, long.MaxValue);
    }

    extension(Math)
    {
        public static (ulong Quotient, ulong Remainder) DivRem(ulong left, ulong right) =>
            (left / right, left % right);
    }

    extension(BitConverter)
    {
        public static uint SingleToUInt32Bits(float value) => *(uint*)&value;

        public static float UInt32BitsToSingle(uint value) => *(float*)&value;

        public static ulong DoubleToUInt64Bits(double value) => *(ulong*)&value;
    }

    extension(Interlocked)
    {
        public static ulong Exchange(ref ulong location, ulong value) =>
            (ulong)Interlocked.Exchange(ref Unsafe.As<ulong, long>(ref location), (long)value);
    }

    extension(GC)
    {
        public static T[] AllocateUninitializedArray<T>(int length) => new T[length];
    }

    extension(RuntimeHelpers)
    {
        public static bool IsReferenceOrContainsReferences<T>() => HoldsReferences(typeof(T));
    }

    extension(Marshal)
    {
        public static string? PtrToStringUTF8(nint text)
        {
            if (text == 0)
            {
                return null;
            }
            var length = 0;
            while (((byte*)text)[length] != 0)
            {
                length++;
            }
            return Encoding.UTF8.GetString((byte*)text, length);
        }

        public static nint StringToCoTaskMemUTF8(string? text)
        {
            if (Text.Encode(text, nameof(text)) is not { } bytes)
            {
                return 0;
            }
            var copy = Marshal.AllocCoTaskMem(bytes.Length);
            Marshal.Copy(bytes, 0, copy, bytes.Length);
            return copy;
        }
    }

    extension(OperatingSystem)
    {
        public static bool IsWindows() => RuntimeInformation.IsOSPlatform(OSPlatform.Windows);

        public static bool IsLinux() => RuntimeInformation.IsOSPlatform(OSPlatform.Linux);

        public static bool IsMacOS() => RuntimeInformation.IsOSPlatform(OSPlatform.OSX);
    }

    public static bool HoldsReferences(Type type) => !type.IsPointer
        && (!type.IsValueType || Alignment.Fields(type).Any(field => HoldsReferences(field.FieldType)));
}

internal static unsafe class NativeMemory
{
    public static void* AllocZeroed(int bytes)
    {
        var memory = (void*)Marshal.AllocHGlobal(bytes);
        new Span<byte>(memory, bytes).Clear();
        return memory;
    }
}
#endif
