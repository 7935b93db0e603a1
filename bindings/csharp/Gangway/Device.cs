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
public readonly struct MemoryStats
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
public sealed record Device
{
    private readonly gw_device_info info;

    /// <summary>The device of a handle from C code.</summary>
    public Device(NativeHandle handle)
    {
        gw_device_get_info(handle.Value, out info);
        Handle = handle;
    }

    /// <summary>How many devices there are.</summary>
    public static int Count
    {
        get
        {
            gw_device_get_count(out var count);
            return count;
        }
    }

    /// <summary>The device on which this thread makes new objects.</summary>
    public static Device Current
    {
        get
        {
            gw_device_get_current(out var device);
            return new(new NativeHandle(device));
        }
        set
        {
            ArgumentNullException.ThrowIfNull(value);
            gw_device_set_current(value.Handle.Value);
        }
    }

    /// <summary>The handle, for C code. It lasts as long as the process.</summary>
    public NativeHandle Handle { get; }

    /// <summary>The device's number.</summary>
    public int Ordinal => info.ordinal;

    /// <summary>Whether this is the host device, which runs kernels on the CPU.</summary>
    public bool IsHost => info.type == gw_device_type.GW_DEVICE_HOST;

    /// <summary>The device's name.</summary>
    public string Name
    {
        get
        {
            gw_device_get_name(Handle.Value, out var name);
            return Text.Read(name);
        }
    }

    /// <summary>The device's memory, in bytes.</summary>
    public long TotalMemory => (long)info.total_memory;

    /// <summary>The bytes that could still be allocated, pooled ones included.</summary>
    public long FreeMemory
    {
        get
        {
            gw_device_get_free_memory(Handle.Value, out var bytes);
            return (long)bytes;
        }
    }

    internal Version DriverVersion => CudaVersion(info.driver_version);

    /// <summary>The device with this number.</summary>
    public static Device Get(int ordinal)
    {
        gw_device_get(ordinal, out var device);
        return new(new NativeHandle(device));
    }

    /// <summary>Reads the counters of one kind of memory.</summary>
    public MemoryStats GetMemoryStats(MemoryKind kind = MemoryKind.Device)
    {
        gw_memory_get_stats(Handle.Value, (gw_memory)kind, out var stats);
        return new(stats);
    }

    /// <summary>Refuses allocations that take live and pending bytes past a limit. Null is none.</summary>
    public void SetMemoryLimit(MemoryKind kind, long? bytes) =>
        gw_memory_set_limit(
            Handle.Value, (gw_memory)kind, bytes is { } limit ? Unsigned(limit) : ulong.MaxValue);

    /// <summary>Keeps at most this much idle memory for reuse.</summary>
    public void SetPoolCap(MemoryKind kind, long bytes) =>
        gw_memory_set_pool_cap(Handle.Value, (gw_memory)kind, Unsigned(bytes));

    /// <summary>Waits for the work on disposed objects, and gives all idle memory back.</summary>
    public void Trim() => gw_memory_trim(Handle.Value);

    /// <summary>Waits for all work on all of the device's streams.</summary>
    public void Synchronize() => gw_device_wait(Handle.Value);

    /// <summary>The device's name.</summary>
    public override string ToString() => Name;

    internal static Version CudaVersion(int packed) => new(packed / 1000, packed % 1000 / 10);
}
