using Hybridizer.Runtime.CUDAImports;

namespace GangwayTests;

/// <summary>The ways to be fast that a program must ask for.</summary>
public class HotPathTests
{
    [Fact]
    public void AnEditUploadsOnlyItsRange()
    {
        using var array = new FloatResidentArray(1 << 20);
        for (var round = 1; round <= 2; round++)
        {
            using (var edit = array.Edit(5000, 100))
            {
                edit.Span.Fill(round);
            }
            array.RefreshDevice();
            Assert.InRange(array.Transfers.BytesUploaded, round * 400, round * 64 * 1024);
        }
        Assert.Equal([0, .. Repeat(2f, 100), 0], OnDevice(array, 4999, 102));
    }

    [Fact]
    public void AnEditSeesAKernelsResultAndKeepsWritesThatFollowAnUpload()
    {
        using var array = new FloatResidentArray(3);
        Kernel("add_one", 3).Run(array);
        using (var edit = array.Edit())
        {
            edit.Span[0] += 1;
            array.RefreshDevice();
            edit.Span[2] += 5;
        }
        array.RefreshDevice();
        Assert.Equal([2, 1, 6], OnDevice(array, 0, 3));
        Assert.ThrowsAny<ArgumentException>(() => array.Edit(2, 2).Dispose());
    }

    [Fact]
    public void APinnedArrayIsCopiedByTheOrdinaryOverloadsBeforeAndAfterDisposal()
    {
        var values = Enumerable.Range(0, 1 << 20).ToArray();
        using var variable = new CudaDeviceVariable<int>(values.Length);
        var source = new PinnedArray<int>(values); // or a length, for a new array
        variable.CopyToDevice(values);
        using var result = new PinnedArray<int>(values.Length);
        Assert.Throws<CudaException>(() => new PinnedArray<int>(values));
        Collect();
        variable.CopyToDevice(source.Array);
        variable.CopyToHost(result.Array);
        Assert.True(values.SequenceEqual(result.Array));

        source.Dispose();
        source.Dispose();
        values[7] = -1;
        variable.CopyToDevice(values);
        Assert.Equal(-1, variable[7]);
        new PinnedArray<int>(values).Dispose();
        new PinnedArray<int>(0).Dispose();
    }

    [Fact]
    public void AForgottenPinnedArrayIsUnlocked()
    {
        var values = Forgetting(() => new PinnedArray<float>(100_000).Array);
        Collect();
        Assert.True(SpinWait.SpinUntil(
            () => Record.Exception(() => new PinnedArray<float>(values).Dispose()) is null, 30_000));
    }

    private static float[] OnDevice(FloatResidentArray array, int first, int count)
    {
        using var variable =
            new CudaDeviceVariable<float>(new CUdeviceptr(array.DevicePointer + (4 * first)), 4 * count);
        return variable;
    }
}
