using ManagedCuda;

namespace Gangway;

/// <summary>
/// A kernel faulted. The message names the first error; only disposal works on that device now.
/// </summary>
public sealed partial class DeviceLostException : CudaException
{
    internal DeviceLostException(CUResult error, string message)
        : base(error, $"{error}: {message}", null) { }
}
