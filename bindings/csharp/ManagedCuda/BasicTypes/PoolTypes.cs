namespace ManagedCuda.BasicTypes;

/// <summary>Names a device's pool in Gangway's raw calls. It is not a value of the driver's.</summary>
public struct CUmemoryPool
{
    /// <summary>The raw value.</summary>
    public IntPtr Pointer;
}

/// <summary>What a new pool is for.</summary>
[StructLayout(LayoutKind.Sequential, Size = 88)]
public struct CUmemPoolProps
{
    /// <summary>Must be Pinned.</summary>
    public CUmemAllocationType allocType;
    /// <summary>Must be None: Gangway shares no memory between processes.</summary>
    public CUmemAllocationHandleType handleTypes;
    /// <summary>The device.</summary>
    public CUmemLocation location;
    /// <summary>Not read.</summary>
    public IntPtr win32SecurityAttributes;
    /// <summary>Must be 0: <see cref="Device.SetMemoryLimit"/> limits a device's memory.</summary>
    public SizeT maxSize;
    /// <summary>Not read.</summary>
    public ushort usage;
}

/// <summary>Where memory lies, or is used from.</summary>
public struct CUmemLocation
{
    /// <summary>What <see cref="id"/> counts.</summary>
    public CUmemLocationType type;
    /// <summary>The number of the device or node.</summary>
    public int id;
}

/// <summary>Who may touch a pool's memory, and how.</summary>
public struct CUmemAccessDesc
{
    /// <summary>Who.</summary>
    public CUmemLocation location;
    /// <summary>How.</summary>
    public CUmemAccess_flags flags;
}

/// <summary>The kinds of location. Pools lie on devices.</summary>
public enum CUmemLocationType
{
    /// <summary>None.</summary>
    Invalid = 0,
    /// <summary>A device.</summary>
    Device = 1,
    /// <summary>The host.</summary>
    Host = 2,
    /// <summary>A NUMA node of the host.</summary>
    HostNUMA = 3,
    /// <summary>The calling thread's NUMA node.</summary>
    HostNUMACurrent = 4,
}

/// <summary>The kinds of allocation.</summary>
public enum CUmemAllocationType
{
    /// <summary>None.</summary>
    Invalid = 0,
    /// <summary>Memory that stays where it is.</summary>
    Pinned = 1,
}

/// <summary>Ways to share memory between processes.</summary>
[Flags]
public enum CUmemAllocationHandleType
{
    /// <summary>None.</summary>
    None = 0,
    /// <summary>A file descriptor.</summary>
    PosixFileDescriptor = 1,
    /// <summary>An NT handle.</summary>
    Win32 = 2,
    /// <summary>A global handle of Windows.</summary>
    Win32KMT = 4,
    /// <summary>A fabric handle. The number is CUDA's, which upstream's is not.</summary>
    Fabric = 8,
}

/// <summary>Ways to touch memory.</summary>
[Flags]
public enum CUmemAccess_flags
{
    /// <summary>Not at all.</summary>
    ProtNone = 1,
    /// <summary>To read.</summary>
    ProtRead = 2,
    /// <summary>To read and write.</summary>
    ProtReadWrite = 3,
}

/// <summary>A pool's settings and counters. The first three are ints, and the rest ulongs in bytes.</summary>
public enum CUmemPool_attribute
{
    /// <summary>A hint. Gangway reuses memory once all work on it is done.</summary>
    ReuseFollowEventDependencies = 1,
    /// <inheritdoc cref="ReuseFollowEventDependencies"/>
    ReuseAllowOpportunistic = 2,
    /// <inheritdoc cref="ReuseFollowEventDependencies"/>
    ReuseAllowInternalDependencies = 3,
    /// <summary>The most idle bytes that the pool keeps: <see cref="MemoryStats.PoolCap"/>.</summary>
    ReleaseThreshold = 4,
    /// <summary><see cref="MemoryStats.ReservedBytes"/>.</summary>
    ReservedMemCurrent = 5,
    /// <summary>Its highest value at an allocation from the pool, since this was set to 0.</summary>
    ReservedMemHigh = 6,
    /// <summary><see cref="MemoryStats.LiveBytes"/>.</summary>
    UsedMemCurrent = 7,
    /// <inheritdoc cref="ReservedMemHigh"/>
    UsedMemHigh = 8,
}
