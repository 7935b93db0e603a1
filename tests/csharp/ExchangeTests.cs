using System.Numerics;
using System.Runtime.InteropServices;
using Hybridizer.Runtime.CUDAImports;

namespace GangwayTests;

public unsafe class ExchangeTests
{
    [Fact]
    public void DynArrayCopiesAsAValue()
    {
        using var first = new CudaDynArray<float>([1, 2, 3]);
        using var copy = new CudaDynArray<float>(first);
        using var moved = new CudaDynArray<float>();
        Assert.Equal((0L, -1), (moved.Size, moved.GetDevice()));
        Kernel("add_one", 2).Run(first.Begin + 1);
        moved.MoveFrom(first);
        Assert.Equal([1, 3, 4], (float[])moved);
        Assert.Equal([1, 2, 3], copy.ToArray());
        Assert.Empty(first.ToArray());
        first.CopyFrom(copy);
        first.CopyFrom(first);
        Assert.Equal([1, 2, 3], first.ToArray());
        Assert.Equal((3L, 12L, 3L), (first.Size, first.AllocSize, first.End - first.Begin));
        Assert.Equal(Device.Current.IsHost ? -1 : Device.Current.Ordinal, first.Begin.Device);
        Assert.Throws<ArgumentOutOfRangeException>(() => first.CopyTo(new float[2]));
        Refused(CUResult.ErrorInvalidDevice, () => first.CopyToDevice(Device.Count));
    }

    [Fact]
    public void DynArraySavesAndLoads()
    {
        using var folder = new TemporaryFolder();
        var path = folder["数 🙂.npy"];
        using var array = new CudaDynArray<Complex>([new(1, 2), new(3, 4)]);
        array.Save(path);
        using var loaded = CudaDynArray<Complex>.Load(path);
        Assert.Equal(array.ToArray(), loaded.ToArray());
        Assert.Contains("'<c16'", File.ReadAllText(path));
        Assert.Throws<InvalidDataException>(() => CudaDynArray<float>.Load(path));
        Assert.Throws<NotSupportedException>(() => CudaDynArray<int2>.Load(path));
        Assert.Throws<IOException>(() => array.Save(folder["absent/file.npy"]));
        File.WriteAllBytes(path, File.ReadAllBytes(path)[..^1]);
        Assert.Throws<InvalidDataException>(() => CudaDynArray<Complex>.Load(path));
    }

    [Fact]
    public void ATensorKeepsItsMemoryThroughTwoExports()
    {
        Collect();
        var before = LiveBytes();
        CudaDeviceVariable<float> owner = new float[] { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 };
        var tensor = DLPack.Export(owner, new() { Offset = 3, Shape = [2, 2], ReadOnly = true });
        owner.Dispose();
        Assert.Throws<ArgumentException>(() => DLPack.Import<int>(tensor));
        using (var imported = DLPack.Import<float>(tensor))
        using (var again = DLPack.Import<float>(DLPack.Export(imported)))
        {
            Assert.Equal([2, 2, 2, 1], [.. imported.Shape, .. imported.Strides]);
            Assert.True(imported.IsContiguous && again.IsReadOnly);
            Assert.Equal([3, 4, 5, 6], again.ToArray());
            Assert.Equal(before + 40, LiveBytes());
        }
        Device.Current.Trim();
        Assert.Equal(before, LiveBytes());
    }

    [Fact]
    public void AResidentArrayExportsItsHostSide()
    {
        using var array = new FloatResidentArray(4);
        Kernel("add_one", 3).Run(array);
        var options = new TensorOptions { HostSide = true, Offset = 3, Shape = [2], Strides = [-2] };
        using var imported = DLPack.Import<float>(DLPack.Export(array, options));
        Assert.Equal([1, 1, 0], imported.ToArray());
        Assert.Equal((2L, true, false), (imported.Offset, imported.IsOnHost, imported.IsContiguous));
        Assert.Throws<ArgumentException>(() => DLPack.Export(array, options with { Strides = [1, 1] }));
        Assert.Throws<ArgumentOutOfRangeException>(() => DLPack.Export(array, options with { Shape = [3] }));
        DLPack.Release(DLPack.Export(array));
    }

    [Fact]
    public void UnversionedTensorsGoBothWays()
    {
        const int Rank = 16; // Its offset in DLManagedTensor.
        Collect();
        var before = LiveBytes();
        using (CudaDeviceVariable<float> owner = new float[] { 1, 2, 3, 4 })
        {
            var options = new TensorOptions { Unversioned = true, Shape = [2, 1, 2] };
            var tensor = DLPack.Export(owner, options);
            Assert.Equal(3, Marshal.ReadInt32(tensor, Rank));
            Assert.Throws<ArgumentException>(() => DLPack.ImportUnversioned<int>(tensor));
            using var imported = DLPack.ImportUnversioned<float>(tensor);
            Assert.Equal([1, 2, 3, 4], imported.ToArray());
            Assert.Equal("ImportedTensor<Single>[2, 1, 2]", imported.ToString());
            Assert.Throws<NotSupportedException>(
                () => DLPack.Export(owner, options with { ReadOnly = true }));
            DLPack.ReleaseUnversioned(DLPack.Export(owner, options));
        }
        Device.Current.Trim();
        Assert.Equal(before, LiveBytes());
    }

    [Fact]
    public void BFloat16TravelsAsItsBits()
    {
        const int TypeCode = 52; // Its offset in DLManagedTensorVersioned.
        var options = new TensorOptions { AsBFloat16 = true };
        using CudaDeviceVariable<ushort> one = new ushort[] { 0x3f80 };
        var tensor = DLPack.Export(one, options);
        Assert.Equal(4, Marshal.ReadByte(tensor, TypeCode));
#if NET
        Assert.Throws<ArgumentException>(() => DLPack.Import<Half>(tensor));
#endif
        using var imported = DLPack.Import<ushort>(tensor);
        Assert.Equal(0x3f80, imported[0]);
        using var signed = new CudaDeviceVariable<short>(1);
        Assert.Throws<ArgumentException>(() => DLPack.Export(signed, options));
    }

#if NET
    [Fact]
    public void HandlesPassToCAndBack()
    {
        var library = NativeLibrary.Load(Given("GANGWAY_LIBRARY"));
        var duplicate = (delegate* unmanaged<NativeHandle, NativeHandle*, int>)NativeLibrary.GetExport(
            library, "gw_handle_duplicate");
        var dispose =
            (delegate* unmanaged<NativeHandle, int>)NativeLibrary.GetExport(library, "gw_buffer_dispose");
        NativeHandle output;
        using (CudaDeviceVariable<int> original = (int[])[1, 2])
        {
            Assert.Equal(0, duplicate(original.Handle, &output));
        }
        var held = output;
        using var back = new CudaDynArray<int>(held);
        Assert.Contains(
            "BUFFER", Assert.Throws<ArgumentException>(() => new CudaArray3D(back.Handle)).Message);
        Assert.Equal(0, dispose(held));
        Assert.NotEqual(0, dispose(held));
        Assert.Throws<ObjectDisposedException>(() => new CudaDynArray<int>(held));
        Assert.Equal([1, 2], back.ToArray());
    }
#endif

    [Fact]
    public void EveryKindCanBeMadeFromItsHandle()
    {
        using var array = Volume();
        using var sameArray = new CudaArray3D(array.Handle);
        using var surface = new CudaSurfObject(array);
        using var sameSurface = new CudaSurfObject(surface.Handle);
        using var stream = new CudaStream();
        using var sameStream = new CudaStream(stream.Handle);
        using var kernel = Kernel("mark_floats");
        using var sameKernel = new CudaKernel(kernel.Handle) { BlockDimensions = new(5, 3, 2) };
        using var marker = new CudaEvent();
        using var sameMarker = new CudaEvent(marker.Handle);
        using var context = new CudaContext(Device.Current.Handle);
        using var resident = new FloatResidentArray(1) { [0] = 1 };
        using var sameResident = new FloatResidentArray(resident.Handle);
        sameKernel.Launch(sameStream, sameSurface);
        Assert.Equal(Positions, Download<float>(sameArray, 30));
        Assert.Equal(
            (stream.Stream, marker.Event, 1f), (sameStream.Stream, sameMarker.Event, sameResident[0]));
        Assert.Equal((Device.Current, "mark_floats"), (new Device(context.Handle), sameKernel.KernelName));
    }
}
