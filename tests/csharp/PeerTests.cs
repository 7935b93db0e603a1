namespace GangwayTests;

public class PeerTests
{
    [Fact]
    public void TwoHostDevicesArePeers() => Assert.Contains(
        "Total: 1, Errors: 0, Failed: 0, Skipped: 0",
        Dotnet(
            [typeof(PeerTests).Assembly.Location, "-method", $"*.{nameof(KernelsAndCopiesReachAPeer)}"],
            ("GANGWAY_DEVICE", "host"), ("GANGWAY_HOST_DEVICES", "2")).Succeeded().Output);

    [Fact]
    public void KernelsAndCopiesReachAPeer()
    {
        Assert.SkipWhen(Device.Count < 2 || !Device.Get(0).CanAccessPeer(1), "needs two peers");
        using var one = new CudaContext(1);
        using var rows = new CudaPitchedDeviceVariable<float>(1, 2);
        using CudaDeviceVariable<float> far = new float[] { 1, 2 };
        using var zero = new CudaContext(0);
        using var near = new CudaDeviceVariable<float>(rows.Pitch / 2);
        using var stream = new CudaStream();
        near.Fill(5f);
        near[rows.Pitch / 4] = 6;
        rows.PeerCopyToDevice(one, near, zero, stream.Stream);
        var copied = new float[2];
        rows.CopyToHost(copied);
        Assert.Equal([5, 6], copied);

        using var array = Volume(2, 1, 1);
        array.Fill(7f);
        using var texture = new CudaTexObject(new CudaResourceDesc(array), default);
        Assert.True(zero.DeviceCanAccessPeer(one));
        Assert.Throws<ArgumentException>(() => Kernel("sample_floats", 2).Run(texture, far));
        CudaContext.EnablePeerAccess(one);
        Refused(CUResult.ErrorPeerAccessAlreadyEnabled, () => CudaContext.EnablePeerAccess(one));
        Kernel("sample_floats", 2).Run(texture, far);
        Assert.Equal([7, 7], far.ToArray());
        CudaContext.DisablePeerAccess(one);
    }
}
