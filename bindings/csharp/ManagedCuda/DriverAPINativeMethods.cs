namespace ManagedCuda;

/// <summary>
/// The driver's everyday calls. They go through Gangway, so they are checked and need no GPU. After a
/// refusal, <c>new CudaException(result)</c> names its cause. raw_calls.py writes the nested classes.
/// </summary>
public static partial class DriverAPINativeMethods
{
    /// <summary>The CUDA version whose calls these mirror.</summary>
    public static Version Version => new(12, 8);

    /// <summary>Opens the devices. Every other call does that by itself.</summary>
    public static CUResult cuInit(CUInitializationFlags Flags) => Flags == CUInitializationFlags.None
        ? Raw.Call(() => gw_device_get_count())
        : CUResult.ErrorInvalidValue;

    /// <summary>The CUDA version that the driver serves, as 1000 * major + 10 * minor.</summary>
    public static CUResult cuDriverGetVersion(ref int driverVersion)
    {
        var version = driverVersion;
        var result = Raw.Call(() => version = gw_device_get_info(Device.Current).driver_version);
        driverVersion = version;
        return result;
    }
}
