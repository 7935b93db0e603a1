namespace ManagedCuda;

/// <summary>
/// One user of a device's primary context. Other objects need none, and outlive it; disposing a
/// device's last one frees what was left behind raw pointers and modules.
/// </summary>
public partial class CudaContext : DeviceObject
{
    /// <summary>The driver's context.</summary>
    protected CUcontext _context;
    /// <summary>The driver's device.</summary>
    protected CUdevice _device;
    /// <summary>The device's number.</summary>
    protected int _deviceID;
    /// <summary>Whether the context has been disposed.</summary>
    protected bool disposed;

    // This context, if its constructor made the device current: then Dispose undoes that, as upstream's does.
    private readonly CudaContext? entered;

    /// <summary>Makes the current device, at first the default one, current for the driver too.</summary>
    public CudaContext() : this(true) { }

    /// <inheritdoc cref="CudaContext()"/>
    public CudaContext(bool createNew) : this(Gangway.Device.Current.Ordinal, createNew) { }

    /// <summary>Makes a device current until Dispose, which brings the one before back.</summary>
    /// <exception cref="CudaException">There is no such device, or its driver does not work.</exception>
    public CudaContext(int deviceId) : this(deviceId, true) { }

    /// <inheritdoc cref="CudaContext(int)"/>
    public CudaContext(int deviceId, bool createNew) : this(deviceId, CUCtxFlags.SchedAuto, createNew) { }

    /// <inheritdoc cref="CudaContext(int)"/>
    public CudaContext(int deviceId, CUCtxFlags flags) : this(deviceId, flags, true) { }

    /// <inheritdoc cref="CudaContext(int)"/>
    public CudaContext(int deviceId, CUCtxFlags flags, bool createNew)
        : this(Gangway.Device.Get(deviceId).Handle)
    {
        IsContextOwner = createNew;
        if (createNew || !CurrentDevice.IsChosen(this))
        {
            entered = this;
            PushContext();
        }
    }

    /// <summary>The context of a stream. The current device stays as it is.</summary>
    public CudaContext(CudaStream stream) : this(new NativeHandle(NotNull(stream).Desc.device.Value)) { }

    /// <summary>The context of a device's handle. The current device stays as it is.</summary>
    public CudaContext(NativeHandle handle)
    {
        DeviceHandle = new(handle.Value);
        _device.Pointer = _deviceID = new Device(handle).Ordinal;
        _context.Pointer = (IntPtr)gw_device_get_raw(DeviceHandle);
        gw_device_retain(DeviceHandle);
        Attach(handle.Value);
    }

    /// <summary>The driver's primary context.</summary>
    public CUcontext Context => _context;

    /// <summary>The driver's device.</summary>
    public CUdevice Device => _device;

    /// <summary>The device's number.</summary>
    public int DeviceId => _deviceID;

    /// <summary>Whether a new context was asked for. The primary one serves either way.</summary>
    public bool IsContextOwner { get; private protected set; }

    private Device Target => new(Handle);

    private protected override string Outline => $" of device {DeviceId}";

    /// <summary>How many devices there are.</summary>
    public static int GetDeviceCount() => Gangway.Device.Count;

    /// <summary>The device with the most multiprocessors times clock rate.</summary>
    public static int GetMaxGflopsDeviceId() => Enumerable.Range(0, GetDeviceCount())
        .MaxBy(id => (long)GetDeviceInfo(id).MultiProcessorCount * GetDeviceInfo(id).ClockRate);

    /// <summary>The driver's device with this number.</summary>
    public static CUdevice GetCUdevice(int deviceId) =>
        new() { Pointer = Gangway.Device.Get(deviceId).Ordinal };

    /// <summary>The CUDA version that the driver serves.</summary>
    public static Version GetDriverVersion() => Gangway.Device.Current.DriverVersion;

    /// <summary>A device's name.</summary>
    public static string GetDeviceName(int deviceID) => GetDeviceInfo(deviceID).DeviceName;

    /// <summary>A device's architecture.</summary>
    public static Version GetDeviceComputeCapability(int deviceID) =>
        GetDeviceInfo(deviceID).ComputeCapability;

    /// <summary>A device's name, versions and limits.</summary>
    public static CudaDeviceProperties GetDeviceInfo(int deviceId) => new(Gangway.Device.Get(deviceId));

    /// <summary>The device's name.</summary>
    public string GetDeviceName() => Target.Name;

    /// <summary>The device's architecture.</summary>
    public Version GetDeviceComputeCapability() => GetDeviceInfo().ComputeCapability;

    /// <summary>The device's name, versions and limits.</summary>
    public CudaDeviceProperties GetDeviceInfo() => new(Target);

    /// <summary>The device's memory, in bytes.</summary>
    public SizeT GetTotalDeviceMemorySize() => Target.TotalMemory;

    /// <summary>The bytes that could still be allocated.</summary>
    public SizeT GetFreeDeviceMemorySize() => Target.FreeMemory;

    /// <summary>Makes the device current: here, after each <c>await</c>, and in tasks started here.</summary>
    public void SetCurrent() => CurrentDevice.Set(this, entered);

    /// <summary>Makes the device current, remembering the one before.</summary>
    public void PushContext() => CurrentDevice.Push(this, entered);

    /// <summary>Undoes the last <see cref="PushContext"/> or <see cref="SetCurrent"/>.</summary>
    public void PopContext()
    {
        ObjectDisposedException.ThrowIf(IsDisposed, this);
        CurrentDevice.Pop();
    }

    /// <summary>Waits for all work on all of the device's streams.</summary>
    public void Synchronize() => gw_device_wait(this);

    /// <summary>A device's name, versions and limits.</summary>
    protected static CudaDeviceProperties GetDeviceInfo(CUdevice device) => GetDeviceInfo(device.Pointer);

    private protected override void Release(ulong handle)
    {
        CurrentDevice.DropDisposed();
        base.Release(handle);
    }

    private protected override void Detaching() => disposed = true;
}

/// <summary>A <see cref="CudaContext"/> that does not make its device current: call SetCurrent.</summary>
public partial class PrimaryContext : CudaContext
{
    /// <summary>The context of the current device, at first the default one.</summary>
    public PrimaryContext() : this(Gangway.Device.Current.Ordinal) { }

    /// <summary>The context of a device.</summary>
    public PrimaryContext(CUdevice device) : this(device.Pointer) { }

    /// <summary>The context of a device.</summary>
    public PrimaryContext(int deviceId) : base(Gangway.Device.Get(deviceId).Handle) => IsContextOwner = true;
}
