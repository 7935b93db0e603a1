namespace ManagedCuda;

/// <inheritdoc cref="CUJITOption.MaxRegisters"/>
public class CudaJOMaxRegisters(uint value) : CudaJitOption(CUJITOption.MaxRegisters, value);

/// <inheritdoc cref="CUJITOption.OptimizationLevel"/>
public class CudaJOOptimizationLevel(uint value) : CudaJitOption(CUJITOption.OptimizationLevel, value);

/// <inheritdoc cref="CUJITOption.Target"/>
public class CudaJOTarget(CUJITTarget value) : CudaJitOption(CUJITOption.Target, (uint)value);

/// <inheritdoc cref="CUJITOption.FallbackStrategy"/>
public class CudaJOFallbackStrategy(CUJITFallback value)
    : CudaJitOption(CUJITOption.FallbackStrategy, (uint)value);

/// <inheritdoc cref="CUJITOption.GenerateDebugInfo"/>
public class CudaJOGenerateDebugInfo(bool value) : CudaJitOption(CUJITOption.GenerateDebugInfo, value);

/// <inheritdoc cref="CUJITOption.LogVerbose"/>
public class CudaJOLogVerbose(bool value) : CudaJitOption(CUJITOption.LogVerbose, value);

/// <inheritdoc cref="CUJITOption.GenerateLineInfo"/>
public class CudaJOGenerateLineInfo(bool value) : CudaJitOption(CUJITOption.GenerateLineInfo, value);

/// <inheritdoc cref="CUJITOption.JITCacheMode"/>
public class CudaJOJITCacheMode(CUJITCacheMode value) : CudaJitOption(CUJITOption.JITCacheMode, (uint)value);

/// <inheritdoc cref="CUJITOption.Lto"/>
public class CudaJOJITLto(bool value) : CudaJitOption(CUJITOption.Lto, value);

/// <inheritdoc cref="CUJITOption.Ftz"/>
public class CudaJOJITFtz(bool value) : CudaJitOption(CUJITOption.Ftz, value);

/// <inheritdoc cref="CUJITOption.PrecDiv"/>
public class CudaJOJITPrecDiv(bool value) : CudaJitOption(CUJITOption.PrecDiv, value);

/// <inheritdoc cref="CUJITOption.PrecSqrt"/>
public class CudaJOJITPrecSqrt(bool value) : CudaJitOption(CUJITOption.PrecSqrt, value);

/// <inheritdoc cref="CUJITOption.Fma"/>
public class CudaJOJITFma(bool value) : CudaJitOption(CUJITOption.Fma, value);

/// <inheritdoc cref="CUJITOption.OptimizeUnusedDeviceVariables"/>
public class CudaJOOptimizeUnusedDeviceVariables(bool value)
    : CudaJitOption(CUJITOption.OptimizeUnusedDeviceVariables, value);

/// <inheritdoc cref="CUJITOption.PositionIndependentCode"/>
public class CudaJOPositionIndependentCode(bool value)
    : CudaJitOption(CUJITOption.PositionIndependentCode, value);

/// <inheritdoc cref="CUJITOption.TargetFromContext"/>
public class CudaJOTargetFromContext() : CudaJitOption(CUJITOption.TargetFromContext, 0);

/// <inheritdoc cref="CUJITOption.ThreadsPerBlock"/>
public class CudaJOThreadsPerBlock(int value) : CudaJitOption(CUJITOption.ThreadsPerBlock, (uint)value)
{
    /// <summary>What was asked for, and after UpdateValues what was achieved.</summary>
    public int Value { get; private set; } = value;

    internal override void Update(JitReport report) => Value = report.ThreadsPerBlock ?? Value;
}

/// <inheritdoc cref="CUJITOption.WallTime"/>
public class CudaJOWallTime() : CudaJitOption(CUJITOption.WallTime, 0)
{
    /// <summary>The milliseconds, after UpdateValues.</summary>
    public float Value { get; private set; }

    internal override void Update(JitReport report) => Value = report.Milliseconds;
}

/// <summary>One of the compiler's two logs. It is never cut short.</summary>
public abstract class CudaJitLog : CudaJitOption
{
    private bool freed;

    private protected CudaJitLog(CUJITOption option, int size) : base(option, (uint)Unsigned(size)) { }

    /// <summary>The log of the last load or link, even if that failed.</summary>
    public string Value
    {
        get
        {
            ObjectDisposedException.ThrowIf(disposed, this);
            return freed ? "" : Text;
        }
    }

    internal string Text { private get; set; } = "";

    /// <summary>Empties the log for good.</summary>
    public void FreeHandle() => freed = true;

    internal override void Update(JitReport report) =>
        Text = _option == CUJITOption.InfoLogBuffer ? report.InfoLog : report.ErrorLog;
}

/// <summary>The compiler's messages.</summary>
public class CudaJOInfoLogBuffer(int size) : CudaJitLog(CUJITOption.InfoLogBuffer, size);

/// <summary>The compiler's errors.</summary>
public class CudaJOErrorLogBuffer(int size) : CudaJitLog(CUJITOption.ErrorLogBuffer, size);

/// <summary>An option that holds names.</summary>
public abstract class CudaJitNames : CudaJitOption
{
    private protected CudaJitNames(CUJITOption option, string[] names) : base(option, 0) =>
        Names = [.. NotNull(names)];

    private protected string[] Names { get; private set; }

    /// <summary>Forgets the names.</summary>
    public void FreeHandle() => Names = [];
}

/// <summary>Gives the code's undefined variables their addresses.</summary>
public class CudaJOGlobalSymbolNames(string[] globalSymbolNames, IntPtr[] globalSymbolAddresses)
    : CudaJitNames(CUJITOption.GlobalSymbolNames, globalSymbolNames)
{
    private readonly IntPtr[] addresses = NotNull(globalSymbolAddresses).Length == globalSymbolNames.Length
        ? [.. globalSymbolAddresses]
        : throw new ArgumentException(
            $"{globalSymbolAddresses.Length} addresses for {globalSymbolNames.Length} names.",
            nameof(globalSymbolAddresses));

    internal override void Apply(LinkerHandle linker)
    {
        foreach (var (name, address) in Names.Zip(addresses))
        {
            gw_linker_define_symbol(linker, name, (ulong)address);
        }
    }
}

/// <inheritdoc cref="CUJITOption.ReferencedKernelNames"/>
public class CudaJOReferencedKernelNames(string[] value)
    : CudaJitNames(CUJITOption.ReferencedKernelNames, value);

/// <inheritdoc cref="CUJITOption.ReferencedVariableNames"/>
public class CudaJOReferencedVariableNames(string[] value)
    : CudaJitNames(CUJITOption.ReferencedVariableNames, value);
