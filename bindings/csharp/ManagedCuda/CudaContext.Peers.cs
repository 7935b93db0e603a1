namespace ManagedCuda;

public partial class CudaContext
{
    /// <summary>Lets the current device's kernels take the memory of another device.</summary>
    public static void EnablePeerAccess(CudaContext peerContext) =>
        Gangway.Device.Current.EnablePeerAccess(NotNull(peerContext).DeviceId);

    /// <summary>Ends that access, once the current device's queued work is done.</summary>
    public static void DisablePeerAccess(CudaContext peerContext) =>
        Gangway.Device.Current.DisablePeerAccess(NotNull(peerContext).DeviceId);

    /// <summary>Whether this device's kernels can be given the memory of another.</summary>
    public bool DeviceCanAccessPeer(CudaContext peerContext) =>
        Target.CanAccessPeer(NotNull(peerContext).DeviceId);
}
