using System.Runtime.InteropServices;
using static ManagedCuda.CudaOpenGLImageInteropResource;

namespace GangwayTests;

public class OpenGLTests
{
    private static readonly string? HelperPath = Environment.GetEnvironmentVariable("OPENGL_HELPER");

    public OpenGLTests()
    {
        var opened = HelperPath is null ? 0 : Gl("open", 1);
        Assert.SkipWhen(opened == 0, "needs OpenGL, which tests/opengl provides");
        Assert.Equal(1, opened);
    }

    private delegate int Helper(IntPtr unused, IntPtr unusedToo, int value);

    [Fact]
    public void ABufferIsAVariableUntilItIsUnmapped()
    {
        var name = Gl("newBuffer", 41);
        using var resource = new CudaOpenGLBufferInteropResource((uint)name, CUGraphicsRegisterFlags.None);
        using var stream = new CudaStream();
        resource.Map(stream.Stream);
        using var values = resource.GetMappedPointer<int>();
        using var wrapped = new CudaDeviceVariable<int>(resource.GetMappedPointer());
        wrapped[0] = values[0] + 1;
        Assert.Equal((true, !Device.Current.IsHost), (resource.IsMapped, resource.IsShared));
        Refused(CUResult.ErrorAlreadyMapped, resource.Map);
        resource.UnMap(stream);
        Assert.Equal(42, Gl("readBuffer", name));
        Refused(CUResult.ErrorNotMapped, () => values.ToArray());
        Refused(CUResult.ErrorNotMapped, () => wrapped.ToArray());
        resource.Unregister();
        Assert.False(resource.IsRegistered);
    }

    [Fact]
    public void ACollectionMapsAndDisposesItsTextures()
    {
        var name = Gl("newTexture", 0x01020304);
        var texture = new CudaOpenGLImageInteropResource(
            (uint)name, CUGraphicsRegisterFlags.SurfaceLDST, OpenGLImageTarget.GL_TEXTURE_2D);
        using (var all = new CudaGraphicsInteropResourceCollection { texture, texture })
        {
            all.MapAllResources();
            using var array = Assert.Single(all).GetMappedArray2D(0, 0);
            Assert.Equal([4, 3, 2, 1], Download<byte>(array, 4));
            using var levels = texture.GetMappedMipmappedArray(default, default);
            using var raw = new CudaArray2D(levels.GetLevelAsCUArray(0));
            raw.Fill((byte)7);
        }
        Assert.True(texture.IsDisposed);
        Assert.Equal(0x07070707, Gl("readTexture", name));
    }

    [Fact]
    public void AForgottenResourceLeavesOpenGLAlone()
    {
        var name = Gl("newBuffer", 1);
        var forgotten = Forgetting(() =>
        {
            var resource = new CudaOpenGLBufferInteropResource((uint)name, CUGraphicsRegisterFlags.None);
            resource.Map();
            return new WeakReference(resource, trackResurrection: true);
        });
        Collect();
        Collect();
        Assert.False(forgotten.IsAlive);
        using var again = new CudaOpenGLBufferInteropResource((uint)name, CUGraphicsRegisterFlags.None);
        again.Map();
        using var values = again.GetMappedPointer<int>();
        Assert.Equal(1, values[0]);
    }

    private static int Gl(string function, int value) => Marshal.GetDelegateForFunctionPointer<Helper>(
        NativeLibrary.GetExport(
            NativeLibrary.Load(HelperPath!), $"Java_dev_gangway_tests_OpenGlTest_{function}"))(0, 0, value);
}
