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
    public CudaException(CUResult error) : this(error, $"{error}: CUDA result {(int)error}", null) { }

    /// <summary>A failure with a message.</summary>
    public CudaException(string? message) : base(message) { }

    /// <summary>A failure with a message and a cause.</summary>
    public CudaException(string? message, Exception? exception) : base(message, exception) { }

    /// <summary>A failure with a result code, a message and a cause.</summary>
    public CudaException(CUResult error, string? message, Exception? exception) : base(message, exception) =>
        CudaError = error;

    /// <summary>The driver's result code.</summary>
    public CUResult CudaError { get; set; }

    /// <summary>The name of <see cref="CudaError"/>.</summary>
    public string CudaInternalErrorName => CudaError.ToString();

    /// <summary>The message.</summary>
    public string CudaInternalErrorDescription => Message;
}
