using System.Globalization;
using System.Text;
using ManagedCuda;
using static ManagedCuda.BasicTypes.CUJITOption;

namespace Gangway;

/// <summary>What a load or a link gives back besides code.</summary>
internal sealed record JitReport(string InfoLog, string ErrorLog, float Milliseconds, int? ThreadsPerBlock);

/// <summary>Options in either of upstream's forms.</summary>
internal interface IJitOptions
{
    void Apply(LinkerHandle linker);

    void Receive(JitReport report);
}

/// <summary>What loads with options and the linker share.</summary>
internal static class Jit
{
    public const long Unset = -1;

    /// <summary>Whether core takes the option as a number. The rest are results or addresses.</summary>
    public static bool IsNumber(CUJITOption option) => option is not (
        (>= WallTime and <= ErrorLogBufferSizeBytes)
        or (>= GlobalSymbolNames and <= GlobalSymbolCount)
        or (>= ReferencedKernelNames and <= ReferencedVariableCount));

    /// <summary>Runs a load or a link, and reports to the options whether or not it succeeds.</summary>
    public static T Run<T>(LinkerHandle linker, IEnumerable<IJitOptions?> options, Func<LinkerHandle, T> step)
    {
        var failure = "";
        try
        {
            return step(linker);
        }
        catch (Exception e)
        {
            failure = e.Message;
            throw;
        }
        finally
        {
            var report = new JitReport(
                Text.Decode(gw_linker_get_info_log(linker)),
                Text.Decode(gw_linker_get_error_log(linker)) is { Length: > 0 } errors ? errors : failure,
                gw_linker_get_wall_time(linker),
                gw_linker_get_option(linker, (int)ThreadsPerBlock) is var threads and not Unset
                    ? (int)threads
                    : null);
            foreach (var each in options)
            {
                each?.Receive(report);
            }
        }
    }

    /// <summary>All of a stream: from its start, if it can seek.</summary>
    public static byte[] ReadAll(
        Stream stream, [CallerArgumentExpression(nameof(stream))] string? name = null)
    {
        if (NotNull(stream, name).CanSeek)
        {
            stream.Position = 0;
        }
        using var image = new MemoryStream();
        stream.CopyTo(image);
        return image.ToArray();
    }
}

/// <summary>Options as two arrays, in which results replace the values.</summary>
internal sealed class JitArrays(CUJITOption[] options, object?[] values) : IJitOptions
{
    public static JitArrays? Of(CUJITOption[]? options, object?[]? values) =>
        options is null || values is null ? null
        : options.Length == values.Length ? new(options, values)
        : throw new ArgumentException(
            $"{values.Length} values for {options.Length} options.", nameof(values));

    public void Apply(LinkerHandle linker)
    {
        foreach (var option in options)
        {
            if (Jit.IsNumber(option))
            {
                gw_linker_set_option(linker, (int)option, Number(option));
            }
            else if (option is InfoLogBuffer or ErrorLogBuffer)
            {
                Capacity(option); // Refuses a wrong one before anything is loaded.
            }
            else if (option == GlobalSymbolNames)
            {
                using var symbols = new CudaJOGlobalSymbolNames(
                    Value<string[]>(GlobalSymbolNames), Value<IntPtr[]>(GlobalSymbolAddresses));
                symbols.Apply(linker);
            }
        }
    }

    public void Receive(JitReport report)
    {
        Write(InfoLogBuffer, report.InfoLog);
        Write(ErrorLogBuffer, report.ErrorLog);
        Replace(WallTime, report.Milliseconds);
        Replace(ThreadsPerBlock, (uint?)report.ThreadsPerBlock);
    }

    // Each log's size is the option after it.
    private static CUJITOption SizeOf(CUJITOption log) => log + 1;

    private object? Find(CUJITOption option) =>
        Array.IndexOf(options, option) is var index and >= 0 ? values[index] : null;

    private T Value<T>(CUJITOption option) =>
        Find(option) is T value ? value : throw Wrong(option, typeof(T).Name);

    private long Number(CUJITOption option) => Find(option) switch
    {
        null => 0,
        SizeT size => size,
        IntPtr word => (long)word,
        IConvertible number and not (string or char or DateTime) =>
            number.ToInt64(CultureInfo.InvariantCulture),
        _ => throw Wrong(option, "number"),
    };

    private ArgumentException Wrong(CUJITOption option, string wanted) =>
        new($"The value of {option} is {Find(option)?.GetType().Name ?? "missing"}, not a {wanted}.");

    private int Capacity(CUJITOption log) =>
        (int)Math.Min(Value<byte[]>(log).Length, Math.Max(Number(SizeOf(log)), 0));

    private void Write(CUJITOption log, string text)
    {
        if (Find(log) is byte[] buffer)
        {
            var bytes = Encoding.UTF8.GetBytes(text);
            var length = Math.Min(bytes.Length, Math.Max(Capacity(log) - 1, 0));
            Array.Clear(buffer, 0, Capacity(log));
            Array.Copy(bytes, buffer, length);
            Replace(SizeOf(log), (uint)length);
        }
    }

    private void Replace(CUJITOption option, object? result)
    {
        if (Array.IndexOf(options, option) is var index and >= 0)
        {
            values[index] = result;
        }
    }
}
