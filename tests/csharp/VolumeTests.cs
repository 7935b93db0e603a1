using Hybridizer.Runtime.CUDAImports;
using float2 = ManagedCuda.VectorTypes.float2;

namespace GangwayTests;

public sealed class VolumeTests : IDisposable
{
    private readonly string path = Path.GetTempFileName();

    private static float[][] Stack => [[.. Positions.Take(15)], [.. Positions.Skip(15)]];

    public void Dispose() => File.Delete(path);

    [Fact]
    public void AFileKeepsAVolumesShape()
    {
        using var volume = Volume();
        volume.CopyFromHostToThis(Positions);
        NpyFile.Save(path, volume);
        var file = new NpyFile(path);              // file.Shape is [2, 3, 5]
        using var slab = file.LoadArray(first: 1); // 5 wide, 3 high, 1 deep
        Assert.Equal([2L, 3, 5], file.Shape);
        Assert.Equal("float32", file.ElementType);

        using var flat = file.Load<float>(1, 1);
        using var resident = new FloatResidentArray(30);
        file.LoadInto(resident);
        Assert.Equal((5, 3, 1), ((int)slab.Width, (int)slab.Height, (int)slab.Depth));
        Assert.Equal(Stack[1], Download<float>(slab, 15));
        Assert.Equal(Stack[1], flat.ToArray());
        Assert.Equal(124, resident[29]);

        using var transposed = Volume(2, 3, 5);
        var refusal = Assert.Throws<InvalidDataException>(() => file.LoadInto(transposed));
        Assert.Matches(@"\(2, 3, 5\).*\(5, 3, 2\)", refusal.Message);
        Assert.Throws<InvalidDataException>(() => file.Load<int>());
        Assert.Throws<ArgumentOutOfRangeException>(() => file.LoadArray(1, 2));

        using var pairs = new CudaDeviceVariable<float2>(15);
        file.LoadInto(pairs);
        NpyFile.Save(path, pairs, 15, 2);
        Assert.Equal([15L, 2], new NpyFile(path).Shape);
        resident[0] = 7;
        NpyFile.Save(path, resident, 6, 5);
        using var saved = new NpyFile(path).Load<float>(0, 1);
        Assert.Equal([7, 1, 2, 3, 4], saved.ToArray());
    }

    [Fact]
    public void AStackOfSlicesIsOneCopy()
    {
        using var volume = Volume();
        using var flat = new CudaDeviceVariable<float>(30);
        volume.CopyFromHostToThis(Stack);
        flat.CopyToDevice(Stack);
        Assert.Equal(Positions, Download<float>(volume, 30));
        Assert.Equal(Positions, (float[])flat);

        float[][] all = [new float[15], new float[15]], last = [new float[15]];
        flat.CopyToHost(all);
        volume.CopyFromThisToHost(last, volume.Slices(1));
        Assert.Equal(Stack, all);
        Assert.Equal(Stack[1], last[0]);

        Assert.Throws<ArgumentException>(() => volume.CopyFromHostToThis([all[0], new float[14]]));
        Assert.Throws<ArgumentOutOfRangeException>(() => volume.CopyFromThisToHost(last));
        float[][] askew = [new float[10], new float[10], new float[10]];
        Refused(CUResult.ErrorInvalidValue, () => volume.CopyFromHostToThis(askew));
    }

    [Fact]
    public void AResidentArrayIsAnEndOfACopy()
    {
        using var volume = Volume();
        using var flat = new CudaDeviceVariable<float>(30);
        using var first = new FloatResidentArray(30);
        using var second = new FloatResidentArray(30);
        first[29] = 7;
        volume.CopyFromResidentToThis(first);
        volume.CopyFromThisToResident(second);
        second[0] = 3;
        flat.CopyFromResident(second);
        flat.CopyToResident(first);
        Assert.Equal((3f, 7f), (first[0], first[29]));
    }
}
