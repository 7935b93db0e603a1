// What the demo and the suite use of .NET that .NET Framework lacks.
using System.Runtime.InteropServices;

internal static class Polyfills
{
    extension(Directory)
    {
        public static DirectoryInfo CreateTempSubdirectory(string prefix) =>
            Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), prefix + Path.GetRandomFileName()));
    }

    extension(float)
    {
        public static bool IsFinite(float value) => Math.Abs(value) <= float.MaxValue;
    }

    extension(Task task)
    {
        public bool IsCompletedSuccessfully => task.Status == TaskStatus.RanToCompletion;

        public static void WaitAll(IEnumerable<Task> tasks) => Task.WaitAll([.. tasks]);
    }

    public static Task CancelAsync(this CancellationTokenSource source) => Task.Run(source.Cancel);

    public static Task DisposeAsync(this Timer timer)
    {
        using var done = new ManualResetEvent(false);
        return Task.FromResult(timer.Dispose(done) && done.WaitOne());
    }

    public static Task AsTask(this Task task) => task;

    public static void NextBytes(this Random random, Span<byte> bytes)
    {
        var made = new byte[bytes.Length];
        random.NextBytes(made);
        made.CopyTo(bytes);
    }

    public static void Write(this BinaryWriter writer, ReadOnlySpan<byte> bytes) =>
        writer.Write(bytes.ToArray());
}

internal static unsafe class NativeMemory
{
    public static void* AlignedAlloc(nuint bytes, nuint alignment) => aligned_alloc(alignment, bytes);

    [DllImport("libc.so.6", EntryPoint = "free")]
    public static extern void AlignedFree(void* memory);

    [DllImport("libc.so.6")]
    private static extern void* aligned_alloc(nuint alignment, nuint bytes);
}

namespace System.Runtime.CompilerServices
{
    // The compiler looks for both members in one class, so this hides the framework's.
    internal static class RuntimeHelpers
    {
        public static void InitializeArray(Array array, RuntimeFieldHandle data) =>
            typeof(object).Assembly.GetType("System.Runtime.CompilerServices.RuntimeHelpers")
                .GetMethod(nameof(InitializeArray), [typeof(Array), typeof(RuntimeFieldHandle)])
                .Invoke(null, [array, data]);

        public static T[] GetSubArray<T>(T[] array, Range range)
        {
            var (first, length) = range.GetOffsetAndLength(array.Length);
            return array.AsSpan(first, length).ToArray();
        }
    }
}
