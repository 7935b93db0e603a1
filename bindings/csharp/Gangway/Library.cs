using System.Diagnostics.CodeAnalysis;

namespace Gangway;

/// <summary>How much a log message matters.</summary>
public enum LogSeverity
{
    /// <summary>Good to know, such as that the host device stands in for a GPU.</summary>
    Notice = gw_log_level.GW_LOG_NOTICE,
    /// <summary>Gangway did something other than what was asked.</summary>
    Warning = gw_log_level.GW_LOG_WARNING,
}

/// <summary>The native library's version, log and process-wide settings.</summary>
public static unsafe partial class Library
{
    private static readonly LogCallback Forwarder = Forward;
    private static Action<LogSeverity, string>? log;

    // The leak report comes after the runtime has shut down, when a callback would crash.
    static Library()
    {
        static void Stop(object? sender, EventArgs e)
        {
            if (log is not null)
            {
                Log = null;
            }
        }
        AppDomain.CurrentDomain.ProcessExit += Stop;
        AppDomain.CurrentDomain.DomainUnload += Stop;
    }

    /// <summary>The version of the native library, which is also the package's.</summary>
    public static Version Version => new(gw_library_get_version());

    /// <summary>The threads of one staged copy: 1 to 16, or 0 to follow the CPUs.</summary>
    public static int CopyThreads
    {
        get => (int)gw_setting_get(gw_setting.GW_SETTING_COPY_THREADS);
        set => gw_setting_set(gw_setting.GW_SETTING_COPY_THREADS, Unsigned(value));
    }

    /// <summary>Whether Gangway's own kernels may do copies within a GPU.</summary>
    public static bool CopyKernels
    {
        get => gw_setting_get(gw_setting.GW_SETTING_COPY_KERNELS) != 0;
        set => gw_setting_set(gw_setting.GW_SETTING_COPY_KERNELS, value ? 1u : 0u);
    }

    /// <summary>
    /// Whether an allocation may record a fence over the whole context, to reuse memory whose raw value was
    /// read. Turn it off if another library captures CUDA graphs meanwhile, which such a fence ruins.
    /// </summary>
    public static bool ContextFence
    {
        get => gw_setting_get(gw_setting.GW_SETTING_CONTEXT_FENCE) != 0;
        set => gw_setting_set(gw_setting.GW_SETTING_CONTEXT_FENCE, value ? 1u : 0u);
    }

    /// <summary>
    /// Whether to list undisposed objects at exit, and where they were made (GANGWAY_LEAKS).
    /// </summary>
    public static bool ReportLeaks
    {
        get => gw_setting_get(gw_setting.GW_SETTING_REPORT_LEAKS) != 0;
        set => gw_setting_set(gw_setting.GW_SETTING_REPORT_LEAKS, value ? 1u : 0u);
    }

    /// <summary>Receives log lines on any thread, and must not call Gangway. Null is stderr.</summary>
    public static Action<LogSeverity, string>? Log
    {
        get => log;
        set
        {
            log = value;
            gw_log_set_callback(value is null ? null : Forwarder, null);
        }
    }

    [SuppressMessage("Design", "CA1031", Justification = "No exception may unwind through C.")]
    private static void Forward(gw_log_level level, byte* message, void* context)
    {
        try
        {
            log?.Invoke((LogSeverity)level, Text.Read((nint)message));
        }
        catch (Exception e)
        {
            Console.Error.WriteLine($"gangway: the log handler failed: {e}");
        }
    }
}
