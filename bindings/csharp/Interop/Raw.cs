using ManagedCuda;

namespace Gangway;

/// <summary>What upstream's raw calls share. They give a result code where a class throws.</summary>
internal static class Raw
{
    [ThreadStatic] private static CudaException? lastRefusal;

    /// <summary>Whether the exception is one of those that <see cref="Status"/> makes of a refusal.</summary>
    public static bool Refuses(Exception e) =>
        e is CudaException or ArgumentException or ObjectDisposedException or NotSupportedException
            or OverflowException;

    public static CUResult Result(Exception e)
    {
        lastRefusal = e as CudaException ?? Status.Cuda(e switch
        {
            ObjectDisposedException => CUResult.ErrorInvalidHandle,
            NotSupportedException => CUResult.ErrorNotSupported,
            _ => CUResult.ErrorInvalidValue,
        }, e.Message);
        return lastRefusal.CudaError;
    }

    public static CUResult Call(Action call)
    {
        try
        {
            call();
            return CUResult.Success;
        }
        catch (Exception e) when (Refuses(e))
        {
            return Result(e);
        }
    }

    /// <summary>
    /// The message for a result code. Programs throw a raw call's result at once, so this gives the cause of
    /// the thread's last refusal if the code is the same.
    /// </summary>
    public static string Explain(CUResult result)
    {
        (var refusal, lastRefusal) = (lastRefusal, null);
        return refusal?.CudaError == result ? refusal.Message : $"{result}: CUDA result {(int)result}";
    }

    public static ref byte FirstByte<T>(ref T value)
    {
        _ = Element<T>.Size; // Refuses a type whose bytes mean nothing to a device.
        return ref Unsafe.As<T, byte>(ref value);
    }

    /// <summary>Sets <paramref name="width"/> words, not bytes, of each row.</summary>
    public static void Memset<T>(
        Endpoint memory, ulong pitch, T word, ulong width, ulong rows, AnyStream stream)
    {
        var size = Element<T>.Size;
        if (memory.Raw.value % size != 0 || (rows > 1 && (pitch == 0 || pitch % size != 0)))
        {
            throw Status.Cuda(
                CUResult.ErrorInvalidValue,
                $"dstDevice {memory.Raw.value} and dstPitch {pitch} must count whole words of {size} bytes");
        }
        Transfer.Memset(memory.Pitched(pitch), checked(width * size), rows, word, stream);
    }
}
