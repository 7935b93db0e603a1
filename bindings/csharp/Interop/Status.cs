using ManagedCuda;
using ManagedCuda.NVRTC;

namespace Gangway;

/// <summary>Turns the C API's statuses into exceptions.</summary>
internal static class Status
{
    /// <summary>False on success, true if memory ran out and some may be back; throws otherwise.</summary>
    public static bool ShouldRetry(gw_status status, int attempt) =>
        status != gw_status.GW_OK && Recover(status, attempt);

    /// <summary>The exception for this thread's last failure.</summary>
    public static Exception ToException(gw_status status) =>
        ToException(status, gw_error_get_cuda_result(), gw_error_get_message());

    private static bool Recover(gw_status status, int attempt)
    {
        var failure = ToException(status);
        var mayRetry = status == gw_status.GW_ERROR_OUT_OF_MEMORY && Collector.Reclaim(attempt);
        return mayRetry ? true : throw failure;
    }

    private static Exception ToException(gw_status status, int result, string message) => status switch
    {
        gw_status.GW_ERROR_COMPILATION => new NVRTCException((nvrtcResult)result, message, null),
        gw_status.GW_ERROR_DEVICE_LOST => new DeviceLostException((CUResult)result, message),
        _ when result != 0 => Cuda((CUResult)result, message),
        gw_status.GW_ERROR_INVALID_ARGUMENT => new ArgumentException(message),
        gw_status.GW_ERROR_OUT_OF_RANGE => new ArgumentOutOfRangeException(null, message),
        gw_status.GW_ERROR_INVALID_HANDLE => new ObjectDisposedException(null, message),
        gw_status.GW_ERROR_OUT_OF_MEMORY => Cuda(CUResult.ErrorOutOfMemory, message),
        gw_status.GW_ERROR_NO_DEVICE => Cuda(CUResult.ErrorNoDevice, message),
        gw_status.GW_ERROR_NOT_SUPPORTED => new NotSupportedException(message),
        gw_status.GW_ERROR_NOT_FOUND => new KeyNotFoundException(message),
        gw_status.GW_ERROR_IO => new IOException(message),
        gw_status.GW_ERROR_BAD_FILE => new InvalidDataException(message),
        _ => Cuda(CUResult.ErrorUnknown, message),
    };

    public static CudaException Cuda(CUResult result, string message) =>
        new(result, $"{result}: {message}", null);
}
