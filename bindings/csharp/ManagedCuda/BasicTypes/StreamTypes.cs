namespace ManagedCuda.BasicTypes;

/// <summary>Runs in a stream's turn, and must not use a device.</summary>
/// <param name="hStream">The stream.</param>
/// <param name="status">Success, or the error with which the device was lost.</param>
/// <param name="userData">What was given with the callback.</param>
public delegate void CUstreamCallback(CUstream hStream, CUResult status, IntPtr userData);

/// <summary>The flags of a stream's callback.</summary>
[Flags]
public enum CUStreamAddCallbackFlags
{
    /// <summary>There are none.</summary>
    None = 0,
}

/// <summary>How a word must compare with the value that a stream waits for.</summary>
[Flags]
public enum CUstreamWaitValue_flags
{
    /// <summary>It has reached the value, as a counter that wraps around.</summary>
    GEQ = gw_comparison.GW_WAIT_AT_LEAST,
    /// <summary>They are equal.</summary>
    EQ = gw_comparison.GW_WAIT_EQUAL,
    /// <summary>They share a set bit.</summary>
    And = gw_comparison.GW_WAIT_AND,
    /// <summary>They share a clear bit.</summary>
    NOr = gw_comparison.GW_WAIT_NOR,
    /// <summary>Also flush other devices' writes, which Gangway refuses.</summary>
    Flush = 1 << 30,
}

/// <summary>Hints for a stream's write. Gangway's always follows earlier writes.</summary>
[Flags]
public enum CUstreamWriteValue_flags
{
    /// <summary>It follows them.</summary>
    Default = 0,
    /// <summary>It need not.</summary>
    NoMemoryBarrier = 1,
}
