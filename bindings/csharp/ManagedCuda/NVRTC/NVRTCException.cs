namespace ManagedCuda.NVRTC;

/// <summary>A failure of the compiler. After a compile error, the message holds its log.</summary>
public partial class NVRTCException : Exception
{
    /// <summary>A failure with no result code.</summary>
    public NVRTCException() { }

    /// <summary>A failure with a result code.</summary>
    public NVRTCException(nvrtcResult error) : this(error, error.ToString(), null) { }

    /// <summary>A failure with a message.</summary>
    public NVRTCException(string? message) : base(message) { }

    /// <summary>A failure with a message and a cause.</summary>
    public NVRTCException(string? message, Exception? exception) : base(message, exception) { }

    /// <summary>A failure with a result code, a message and a cause.</summary>
    public NVRTCException(nvrtcResult error, string? message, Exception? exception)
        : base(message, exception) =>
        NVRTCError = error;

    /// <summary>NVRTC's result code.</summary>
    public nvrtcResult NVRTCError { get; set; }
}
