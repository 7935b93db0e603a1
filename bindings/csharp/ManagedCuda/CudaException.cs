using System.Text.RegularExpressions;

namespace ManagedCuda;

/// <summary>
/// A call that the driver refuses, on either device. It is an ApplicationException because
/// Hybridizer's programs catch that.
/// </summary>
public partial class CudaException : ApplicationException
{
    /// <summary>A failure with no result code.</summary>
    public CudaException() { }

    /// <summary>A failure with a result code.</summary>
    public CudaException(CUResult error) : this(error, Raw.Explain(error), null) { }

    /// <summary>A failure with a message.</summary>
    public CudaException(string? message) : base(message) { }

    /// <summary>A failure with a message and a cause.</summary>
    public CudaException(string? message, Exception? exception) : base(message, exception) { }

    /// <summary>A failure with a result code, a message and a cause.</summary>
    public CudaException(CUResult error, string? message, Exception? exception) : base(message, exception) =>
        CudaError = error;

    /// <summary>The driver's result code.</summary>
    public CUResult CudaError { get; set; }

    /// <summary>CUDA's name for <see cref="CudaError"/>, such as CUDA_ERROR_INVALID_VALUE.</summary>
    public string CudaInternalErrorName => CudaError switch
    {
        CUResult.Success => "CUDA_SUCCESS",
        CUResult.NVLinkUncorrectable => "CUDA_ERROR_NVLINK_UNCORRECTABLE",
        CUResult.UnsupportedDeviceSync => "CUDA_ERROR_UNSUPPORTED_DEVSIDE_SYNC",
        CUResult.ErrorPrimaryContextActive => "CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE",
        CUResult.ErrorMPSClinetTerminated => "CUDA_ERROR_MPS_CLIENT_TERMINATED",
        CUResult.ErrorTimeOut => "CUDA_ERROR_TIMEOUT",
        // The others have the same words as the enum's members.
        _ => "CUDA_ERROR_" + Regex.Replace(
            Regex.Replace($"{CudaError}", "^Error", ""), "(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_")
            .ToUpperInvariant(),
    };

    /// <summary>The message.</summary>
    public string CudaInternalErrorDescription => Message;
}
