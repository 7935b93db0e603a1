namespace Gangway;

/// <summary>The kinds of memory that Gangway accounts for.</summary>
public enum MemoryKind
{
    /// <summary>Linear memory on the device.</summary>
    Device = gw_memory.GW_MEMORY_DEVICE,
    /// <summary>Page-locked host memory, the host side of resident arrays included.</summary>
    Pinned = gw_memory.GW_MEMORY_PINNED,
    /// <summary>CUDA arrays.</summary>
    Array = gw_memory.GW_MEMORY_ARRAY,
}

/// <summary>The counters of one kind of memory on one device.</summary>
public readonly partial struct MemoryStats
{
    private readonly gw_memory_stats stats;

    internal MemoryStats(in gw_memory_stats stats) => this.stats = stats;

    /// <summary>The allocations in use.</summary>
    public long LiveCount => (long)stats.live_count;
    /// <summary>Their size, as asked for.</summary>
    public long LiveBytes => (long)stats.live_bytes;
    /// <summary>The highest <see cref="LiveBytes"/> so far.</summary>
    public long PeakBytes => (long)stats.peak_bytes;
    /// <summary>Live bytes that were forgotten, but kept for a raw pointer or a span.</summary>
    public long SparedBytes => (long)stats.spared_bytes;
    /// <summary>Disposed bytes that queued work may still touch.</summary>
    public long PendingBytes => (long)stats.pending_bytes;
    /// <summary>Idle bytes kept for reuse.</summary>
    public long PooledBytes => (long)stats.pooled_bytes;
    /// <summary>All that Gangway holds from the driver, staging aside.</summary>
    public long ReservedBytes => (long)stats.reserved_bytes;
    /// <summary>How often the pool could not serve.</summary>
    public long DriverAllocations => (long)stats.driver_allocations;
    /// <summary>How often memory went back to the driver.</summary>
    public long DriverFrees => (long)stats.driver_frees;
    /// <summary>The limit on live and pending bytes, or null for none.</summary>
    public long? Limit => stats.limit == ulong.MaxValue ? null : (long)stats.limit;
    /// <summary>The most idle bytes that the pool keeps.</summary>
    public long PoolCap => long.CreateSaturating(stats.pool_cap);
}

/// <summary>A GPU or the host device. GANGWAY_DEVICE picks the set and the default.</summary>
public sealed partial record Device
{
    private readonly gw_device_info info;

    /// <summary>The device of a handle from C code.</summary>
    public Device(NativeHandle handle)
        : this(new DeviceHandle(NativeObject.Share(handle, gw_role.GW_ROLE_DEVICE))) { }

    internal Device(DeviceHandle device) => (info, Handle) = (gw_device_get_info(device), new(device.Value));

    /// <summary>How many devices there are.</summary>
    public static int Count => gw_device_get_count();

    /// <summary>
    /// The device on which new objects are made. It follows the code across <c>await</c>, and into the tasks
    /// and threads that it starts, as an <see cref="AsyncLocal{T}"/> does.
    /// </summary>
    public static Device Current
    {
        get => new(gw_device_get_current());
        set => CurrentDevice.Set(NotNull(value));
    }

    /// <summary>The handle, for C code. It lasts as long as the process.</summary>
    public NativeHandle Handle { get; }

    /// <summary>The device's number.</summary>
    public int Ordinal => info.ordinal;

    /// <summary>Whether this is the host device, which runs kernels on the CPU.</summary>
    public bool IsHost => info.type == gw_device_type.GW_DEVICE_HOST;

    /// <summary>The device's memory, in bytes.</summary>
    public long TotalMemory => (long)info.total_memory;

    internal Version DriverVersion => CudaVersion(info.driver_version);

    /// <summary>The device with this number.</summary>
    public static Device Get(int ordinal) => new(gw_device_get(ordinal));

    /// <summary>Reads the counters of one kind of memory.</summary>
    public MemoryStats GetMemoryStats(MemoryKind kind = MemoryKind.Device) =>
        new(gw_memory_get_stats(this, (gw_memory)kind));

    /// <summary>Refuses allocations that take live and pending bytes past a limit. Null is none.</summary>
    public void SetMemoryLimit(MemoryKind kind, long? bytes) =>
        gw_memory_set_limit(this, (gw_memory)kind, bytes is { } limit ? Unsigned(limit) : ulong.MaxValue);

    /// <summary>The device's name.</summary>
    public override string ToString() => Name;

    internal static Version CudaVersion(int packed) => new(packed / 1000, packed % 1000 / 10);
}
