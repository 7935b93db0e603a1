#if !NET
using System.Collections.Concurrent;
using System.Reflection;
#endif

namespace Gangway;

/// <summary>Prepares a callback from a static field to be called on a native thread.</summary>
internal static unsafe class NativeThreads
{
#if NET
    public static T Pass<T>(T callback) => callback;
#else
    // At exit Mono waits for every thread that has ever called into it, unless the thread has this flag.
    // Core's threads and the driver's never end.
    private const long DoNotManage = 1;

    private static readonly ConcurrentDictionary<Delegate, Delegate> Wrappers = new();

    [ThreadStatic] private static bool seen;

    public static LogCallback? Pass(LogCallback? callback) => callback is null
        ? null
        : (LogCallback)Wrappers.GetOrAdd(callback, new LogCallback((level, message, context) =>
        {
            Exempt();
            callback(level, message, context);
        }));

    public static DoneCallback Pass(DoneCallback callback) =>
        (DoneCallback)Wrappers.GetOrAdd(callback, new DoneCallback((status, context) =>
        {
            Exempt();
            callback(status, context);
        }));

    private static void Exempt()
    {
        if (seen)
        {
            return;
        }
        seen = true;
        // Only Mono has these fields. A thread that it did not start has no delegate.
        var thread = Thread.CurrentThread;
        if (thread is { IsBackground: true, IsThreadPoolThread: false }
            && Field(thread, "internal_thread")?.GetValue(thread) is { } inner
            && Field(thread, "m_Delegate")?.GetValue(thread) is null
            && Field(inner, "flags") is { } flags && flags.GetValue(inner) is IntPtr bits)
        {
            flags.SetValue(inner, (IntPtr)((long)bits | DoNotManage));
        }
    }

    private static FieldInfo? Field(object owner, string name) =>
        owner.GetType().GetField(name, BindingFlags.Instance | BindingFlags.NonPublic);
#endif
}
