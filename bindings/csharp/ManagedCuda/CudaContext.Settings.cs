using static Gangway.gw_device_option;

namespace ManagedCuda;

// Limits, caches and the profiler. They hold for every library that shares the primary context.
public partial class CudaContext
{
    /// <summary>A number for the context, which is the same for all that share a device.</summary>
    public ulong ID => (ulong)DeviceId + 1;

    /// <summary>The device with the most multiprocessors times clock rate.</summary>
    public static CUdevice GetMaxGflopsDevice() => new(GetMaxGflopsDeviceId());

    /// <summary>The flags of the current device's context.</summary>
    public static CUCtxFlags GetFlags() =>
        (CUCtxFlags)gw_device_get_option(Gangway.Device.Current, GW_OPTION_FLAGS);

    /// <summary>Sets them.</summary>
    public static void SetFlags(CUCtxFlags flags) => SetOnCurrent(GW_OPTION_FLAGS, (uint)flags);

    /// <summary>Starts a profiler's collection, if one is attached.</summary>
    public static void ProfilerStart() => SetOnCurrent(GW_OPTION_PROFILING, 1);

    /// <summary>Stops it.</summary>
    public static void ProfilerStop() => SetOnCurrent(GW_OPTION_PROFILING, 0);

    /// <summary>Makes the current device's persisting cache lines normal ones.</summary>
    public static void CtxResetPersistingL2Cache() => SetOnCurrent(GW_OPTION_RESET_L2, 0);

    /// <summary>One of the context's limits.</summary>
    public SizeT GetLimit(CULimit limit) => gw_device_get_option(this, Option(limit));

    /// <summary>Sets a limit. The host device only remembers it.</summary>
    public void SetLimit(CULimit limit, SizeT value) => gw_device_set_option(this, Option(limit), value);

    /// <summary>How on-chip memory is split for kernels that do not say.</summary>
    public CUFuncCache GetCacheConfig() => (CUFuncCache)gw_device_get_option(this, GW_OPTION_CACHE_CONFIG);

    /// <summary>Sets that. The host device only remembers it.</summary>
    public void SetCacheConfig(CUFuncCache cacheConfig) =>
        gw_device_set_option(this, GW_OPTION_CACHE_CONFIG, (uint)cacheConfig);

    /// <summary>The width of shared memory's banks, which is four bytes on every GPU of CUDA 12.</summary>
    public CUsharedconfig GetSharedMemConfig() => CheckBanks(this, CUsharedconfig.FourByteBankSize);

    /// <summary>Has no effect, as in the driver: no GPU of CUDA 12 can change its banks.</summary>
    public void SetSharedMemConfig(CUsharedconfig config) => CheckBanks(this, config);

    /// <summary>The version of the driver's context API: 3020, in upstream's spelling.</summary>
    public Version GetAPIVersionOfCurrentContext()
    {
        ObjectDisposedException.ThrowIf(IsDisposed, this);
        return new(3, 20);
    }

    /// <summary>The priorities that streams can have. Lower runs first.</summary>
    public void GetStreamPriorityRange(ref int leastPriority, ref int greatestPriority) =>
        (leastPriority, greatestPriority) = (Clamped(short.MaxValue), Clamped(short.MinValue));

    /// <summary>The most texels of a linear texture, which Gangway allows of every format.</summary>
    public SizeT GetTexture1DLinearMaxWidth(CUArrayFormat format, uint numChannels) =>
        GetDeviceInfo().MaximumTexture1DLinearWidth;

    /// <summary>Makes an event follow the work on all streams, by waiting for that work.</summary>
    public void RecordEvent(CudaEvent hEvent)
    {
        ArgumentNullException.ThrowIfNull(hEvent);
        Synchronize();
        hEvent.Record();
    }

    /// <summary>Makes later work on all streams follow an event, by waiting for the event.</summary>
    public void WaitEvent(CudaEvent hEvent)
    {
        ObjectDisposedException.ThrowIf(IsDisposed, this);
        NotNull(hEvent).Synchronize();
    }

    internal static CUsharedconfig CheckBanks(NativeObject owner, CUsharedconfig config)
    {
        ObjectDisposedException.ThrowIf(owner.IsDisposed, owner);
        return config is >= CUsharedconfig.DefaultBankSize and <= CUsharedconfig.EightByteBankSize
            ? config
            : throw Status.Cuda(CUResult.ErrorInvalidValue, $"config {config} is no width of a bank");
    }

    private static void SetOnCurrent(gw_device_option option, ulong value) =>
        gw_device_set_option(Gangway.Device.Current, option, value);

    // Core's other options are no limits.
    private static gw_device_option Option(CULimit limit) => (uint)limit < (uint)GW_OPTION_CACHE_CONFIG
        ? (gw_device_option)limit
        : throw Status.Cuda(CUResult.ErrorInvalidValue, $"limit {limit} is unknown");

    private int Clamped(int priority)
    {
        using var stream = gw_stream_create(new() { device = this, priority = priority });
        return gw_stream_get_desc(stream).priority;
    }
}

public partial class PrimaryContext
{
    /// <summary>The context of a device, which has only that one.</summary>
    public PrimaryContext(CUcontext ctx, CUdevice device, int deviceID) : this(device) { }

    /// <summary>Sets the flags of a device's context.</summary>
    public static void SetFlags(int deviceID, CUCtxFlags flags) =>
        gw_device_set_option(Gangway.Device.Get(deviceID), GW_OPTION_FLAGS, (uint)flags);

    /// <inheritdoc cref="SetFlags(int, CUCtxFlags)"/>
    public static void SetFlags(CUdevice device, CUCtxFlags flags) => SetFlags(device.Pointer, flags);

    /// <summary>The flags of a device's context, which is active once Gangway has been asked of it.</summary>
    public static void GetState(int deviceID, out CUCtxFlags flags, out bool active) => (flags, active) =
        ((CUCtxFlags)gw_device_get_option(Gangway.Device.Get(deviceID), GW_OPTION_FLAGS), true);

    /// <inheritdoc cref="GetState(int, out CUCtxFlags, out bool)"/>
    public static void GetState(CUdevice device, out CUCtxFlags flags, out bool active) =>
        GetState(device.Pointer, out flags, out active);

    /// <summary>
    /// Waits for the device and gives its idle memory back. Live objects stay. A lost host device recovers,
    /// but a lost GPU stays lost: other libraries share its context, so Gangway never resets that.
    /// </summary>
    public static void Reset(int deviceID)
    {
        var device = Gangway.Device.Get(deviceID);
        gw_device_reset(device);
        device.Trim();
    }

    /// <inheritdoc cref="Reset(int)"/>
    public static void Reset(CUdevice device) => Reset(device.Pointer);
}
