using System.Text;

namespace Gangway;

/// <summary>Text and byte strings on their way to and from the C API.</summary>
internal static unsafe class Text
{
    /// <summary>One of the calls that fill a caller's bytes, as gw_program_get_log does.</summary>
    public delegate void Source(void* bytes, ulong capacity, out ulong length);

    public static string Read(nint text) => Marshal.PtrToStringUTF8(text) ?? "";

    /// <summary>Refuses text that C would cut short. Core decides where null is allowed.</summary>
    public static string? Checked(string? text, string name) => text?.IndexOf('\0') is int position and >= 0
        ? throw new ArgumentException($"The text holds a NUL character at position {position}.", name)
        : text;

    /// <summary>The text as C takes it: in UTF-8, with a NUL at its end.</summary>
    public static byte[]? Encode(string? text, string name) =>
        Checked(text, name) is null ? null : Encoding.UTF8.GetBytes(text + '\0');

    public static byte[] Fetch(Source source)
    {
        source(null, 0, out var length);
        var bytes = new byte[length];
        fixed (byte* first = bytes)
        {
            source(first, length, out _);
        }
        return bytes;
    }

    public static string Decode(byte[] bytes) => Encoding.UTF8.GetString(bytes).TrimEnd('\0');
}
