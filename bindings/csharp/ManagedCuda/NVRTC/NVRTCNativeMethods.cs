using System.Collections.Concurrent;
using System.Text;

namespace ManagedCuda.NVRTC;

/// <summary>Names a program in <see cref="NVRTCNativeMethods"/>. It is not a value of NVRTC's.</summary>
public struct nvrtcProgram
{
    /// <summary>The raw value.</summary>
    public IntPtr Pointer;
}

/// <summary>NVRTC's everyday calls, on a <see cref="CudaRuntimeCompiler"/>. They need no GPU.</summary>
public static class NVRTCNativeMethods
{
    private static readonly ConcurrentDictionary<IntPtr, Program> Programs = new();

    // NVRTC's names for its results, in the order of their numbers.
    private static readonly string[] ErrorNames =
    [
        "OUT_OF_MEMORY", "PROGRAM_CREATION_FAILURE", "INVALID_INPUT", "INVALID_PROGRAM", "INVALID_OPTION",
        "COMPILATION", "BUILTIN_OPERATION_FAILURE", "NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
        "NO_LOWERED_NAMES_BEFORE_COMPILATION", "NAME_EXPRESSION_NOT_VALID", "INTERNAL_ERROR",
        "TIME_FILE_WRITE_FAILED", "NO_PCH_CREATE_ATTEMPTED", "PCH_CREATE_HEAP_EXHAUSTED", "PCH_CREATE",
        "CANCELLED",
    ];

    /// <summary>NVRTC's name for a result.</summary>
    public static string nvrtcGetErrorString(nvrtcResult result) => result == nvrtcResult.Success
        ? "NVRTC_SUCCESS"
        : ErrorNames.ElementAtOrDefault((int)result - 1) is { } name
            ? $"NVRTC_ERROR_{name}"
            : "NVRTC_ERROR unknown";

    /// <summary>The version of the current device's compiler.</summary>
    public static nvrtcResult nvrtcVersion(ref int major, ref int minor)
    {
        var version = new Version(0, 0);
        var result = Give(ref version, CudaRuntimeCompiler.GetVersion);
        (major, minor) = (version.Major, version.Minor);
        return result;
    }

    /// <summary>How many architectures it knows.</summary>
    public static nvrtcResult nvrtcGetNumSupportedArchs(ref int numArchs) =>
        Give(ref numArchs, () => CudaRuntimeCompiler.GetSupportedArchs().Length);

    /// <summary>Fills an array of that size with them, ascending.</summary>
    public static nvrtcResult nvrtcGetSupportedArchs(int[] supportedArchs) =>
        Call(() => CudaRuntimeCompiler.GetSupportedArchs().CopyTo(supportedArchs, 0));

    /// <summary>Makes a program. The headers and their names are the caller's C strings.</summary>
    public static nvrtcResult nvrtcCreateProgram(
        ref nvrtcProgram prog, string src, string? name, int numHeaders, IntPtr[]? headers,
        IntPtr[]? includeNames) => Give(ref prog.Pointer, () =>
        {
            var program = new Program(src, name, Read(headers, numHeaders), Read(includeNames, numHeaders));
            var key = (IntPtr)program.Handle.Value;
            Programs[key] = program;
            return key;
        });

    /// <summary>Destroys a program, and with it the lowered names.</summary>
    public static nvrtcResult nvrtcDestroyProgram(ref nvrtcProgram prog)
    {
        if (!Programs.TryRemove(prog.Pointer, out var program))
        {
            return nvrtcResult.ErrorInvalidProgram;
        }
        program.Dispose();
        prog = default;
        return nvrtcResult.Success;
    }

    /// <summary>Asks, before compiling, for a lowered name.</summary>
    public static nvrtcResult nvrtcAddNameExpression(nvrtcProgram prog, string name_expression) =>
        Call(() => Find(prog).AddNameExpression(name_expression));

    /// <summary>Compiles. The options are the caller's C strings.</summary>
    public static nvrtcResult nvrtcCompileProgram(nvrtcProgram prog, int numOptions, IntPtr[]? options) =>
        Call(() => Find(prog).Compile(Read(options, numOptions)));

    /// <summary>A lowered name, as a C string that lasts as long as the program.</summary>
    public static nvrtcResult nvrtcGetLoweredName(
        nvrtcProgram prog, string name_expression, ref IntPtr lowered_name) =>
        Give(ref lowered_name, () => Find(prog).KeepLoweredName(name_expression));

    /// <summary>The bytes of the PTX, with its NUL.</summary>
    public static nvrtcResult nvrtcGetPTXSize(nvrtcProgram prog, ref SizeT ptxSizeRet) =>
        Give(ref ptxSizeRet, () => new(Find(prog).GetPTX().Length));

    /// <summary>Fills an array of that size.</summary>
    public static nvrtcResult nvrtcGetPTX(nvrtcProgram prog, byte[] ptx) =>
        Call(() => Find(prog).GetPTX().CopyTo(ptx, 0));

    /// <summary>The bytes of the cubin.</summary>
    public static nvrtcResult nvrtcGetCUBINSize(nvrtcProgram prog, ref SizeT cubinSizeRet) =>
        Give(ref cubinSizeRet, () => new(Find(prog).GetCubin().Length));

    /// <summary>Fills an array of that size.</summary>
    public static nvrtcResult nvrtcGetCUBIN(nvrtcProgram prog, byte[] cubin) =>
        Call(() => Find(prog).GetCubin().CopyTo(cubin, 0));

    /// <summary>The bytes of the log, with its NUL.</summary>
    public static nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram prog, ref SizeT logSizeRet) =>
        Give(ref logSizeRet, () => new(Find(prog).GetLog().Length));

    /// <summary>Fills an array of that size.</summary>
    public static nvrtcResult nvrtcGetProgramLog(nvrtcProgram prog, byte[] log) =>
        Call(() => Find(prog).GetLog().CopyTo(log, 0));

    private static Program Find(nvrtcProgram prog) => Programs.TryGetValue(prog.Pointer, out var program)
        ? program
        : throw new NVRTCException(nvrtcResult.ErrorInvalidProgram);

    private static string[] Read(IntPtr[]? texts, int count) =>
        (texts ?? []).Take(count).TakeWhile(text => text != IntPtr.Zero).Select(text => Text.Read(text))
            .ToArray() is var read && read.Length == count
            ? read
            : throw new NVRTCException(nvrtcResult.ErrorInvalidInput);

    private static nvrtcResult Give<T>(ref T output, Func<T> make)
    {
        var value = output;
        var result = Call(() => value = make());
        output = value;
        return result;
    }

    private static nvrtcResult Call(Action call)
    {
        try
        {
            call();
            return nvrtcResult.Success;
        }
        catch (Exception e) when (e is NVRTCException || Raw.Refuses(e))
        {
            return e switch
            {
                NVRTCException refusal => refusal.NVRTCError,
                ArgumentException or CudaException { CudaError: CUResult.ErrorInvalidValue } =>
                    nvrtcResult.ErrorInvalidInput,
                _ => nvrtcResult.InternalError,
            };
        }
    }

    private sealed class Program(string src, string? name, string[] headers, string[] includeNames)
        : CudaRuntimeCompiler(src, name, headers, includeNames)
    {
        private readonly ConcurrentBag<GCHandle> loweredNames = [];

        public IntPtr KeepLoweredName(string expression)
        {
            var text = Encoding.UTF8.GetBytes(GetLoweredName(expression) + '\0');
            var pin = GCHandle.Alloc(text, GCHandleType.Pinned);
            loweredNames.Add(pin);
            return pin.AddrOfPinnedObject();
        }

        protected override void Dispose(bool fDisposing)
        {
            while (fDisposing && loweredNames.TryTake(out var pin))
            {
                pin.Free();
            }
            base.Dispose(fDisposing);
        }
    }
}
