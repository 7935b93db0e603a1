using System.Runtime.InteropServices;
using Hybridizer.Runtime.CUDAImports;
using static Hybridizer.Runtime.CUDAImports.ResidentArrayStatus;

namespace GangwayTests;

public unsafe class ResidentTests
{
    [Fact]
    public void ZeroCopyArrayHasEveryMemberOfItsPage()
    {
        using var array = new FloatZeroCopyResidentArray(3, "samples");
        Assert.Equal((3L, 12L, NoAction, "samples", 0f),
            (array.Count, array.Size, array.Status, array.Label, array[2]));
        array[1] = 5;
        Assert.Equal(DeviceNeedsRefresh, array.Status);
        array.RefreshDevice();
        Assert.Equal(NoAction, array.Status);
        Kernel("add_one", 3).RunAsync(CUstream.NullStream, array.DevicePointer);
        array.Status = HostNeedsRefresh;
        array.RefreshHost();
        Assert.Equal((NoAction, 6f), (array.Status, ((float*)array.HostPointer)[1]));
        Assert.Equal(0, (long)array.HostPointer % 32);
        Assert.Equal(default, array.Transfers);
    }

    [Fact]
    public void TheWholeFamilyIndexes()
    {
        using var doubles = new DoubleResidentArray(2) { [1] = 1.5 };
        using var mapped = new DoubleZeroCopyResidentArray(2) { [1] = 2.5 };
        using var ints = new IntResidentArray(2) { [1L] = 3 };
        using var pairs = new ResidentArrayGeneric<int2>(2);
        using var shorts = new ZeroCopyResidentArray<short>(2, zeroed: false) { [1] = 4 };
        pairs.Import([new(1, 2), new(3, 5)]);
        Kernel("twice", 2).Run(doubles);
        Kernel("twice", 2).Run(mapped);
        Assert.Equal((3.0, 5.0, 3, 5, (short)4), (doubles[1], mapped[1], ints[1], pairs[1].y, shorts[1]));
        Assert.Equal([16, 16, 8, 16, 4],
            ((IResidentData[])[doubles, mapped, ints, pairs, shorts]).Select(a => a.Size));
    }

    [Fact]
    public void TwoLaunchesCostOneUploadAndOneDownload()
    {
        using var array = new FloatResidentArray(3);
        using var addOne = Kernel("add_one", 3);
        array.CopyFrom([1, 2, 3]);
        addOne.Run(array);
        addOne.Run(array);
        Assert.Equal(new(1, 12, 0, 0), array.Transfers);
        Assert.Equal((3, 4, 5), (array[0], array[1], array[2]));
        Assert.Equal(new(1, 12, 1, 12), array.Transfers);
        array[0] = 10;
        addOne.Run(array);
        Assert.Equal([11, 5, 6], array.ToArray());
    }

    [Fact]
    public void ARefreshMovesOnlyWhatTheIndexerWrote()
    {
        using var array = new FloatResidentArray(4 * MiB);
        array.RefreshDevice();
        var before = array.Transfers.BytesUploaded;
        int[] places = [3 * MiB, 5, (4 * MiB) - 1];
        Array.ForEach(places, place => array[place] = place);
        array.RefreshDevice();
        Assert.InRange(array.Transfers.BytesUploaded - before, 12, MiB);
        using var device = new CudaDeviceVariable<float>(new CUdeviceptr(array.DevicePointer), array.Size);
        Assert.Equal(places, places.Select(place => (int)device[place]));
    }

    [Fact]
    public void RangesAndStreams()
    {
        using var array = new FloatResidentArray(4);
        using var stream = new CudaStream();
        using var device = new CudaDeviceVariable<float>(new CUdeviceptr(array.DevicePointer), array.Size);
        array.Fill(1);
        array.RefreshDevice(stream);
        array.Fill(2, first: 1);
        array.RefreshDevice(2, 1);
        Assert.Equal([1, 1, 2, 1], device.ToArray());
        Assert.Equal(DeviceNeedsRefresh, array.Status);
        device.Fill(7);
        array.RefreshHost(0, 1, stream);
        Assert.Equal([7, 2, 2, 2], array.ToArray());
        Assert.Throws<ArgumentOutOfRangeException>(() => array.RefreshHost(0, -1));
        Assert.Throws<ArgumentOutOfRangeException>(() => array.CopyFrom([1, 2], 3));
    }

    [Fact]
    public void TheDevicePointerSetterBorrows()
    {
        using CudaDeviceVariable<float> device = new float[] { 1, 2 };
        using (var array = new FloatResidentArray(2) { DevicePointer = device.DevicePointer.Pointer })
        {
            array.RefreshHost();
            array[0] += 10;
            array.RefreshDevice();
        }
        Assert.Equal([11, 2], device.ToArray());
    }

    [Fact]
    public void ViewsRefreshFirstAndMemoryOutlivesDispose() => Forgetting(() =>
    {
        var array = new FloatResidentArray(3);
        using var addOne = Kernel("add_one", 3);
        array.AsSpan(1).Fill(5);
        addOne.Run(array);
        Assert.Equal([6], array.AsReadOnlySpan(1, 1).ToArray());
        var (memory, readOnly) = (array.AsMemory(1), array.AsReadOnlyMemory());
        memory.Span[0] = 7;
        addOne.Run(array);
        array.Dispose();
        Collect();
        Assert.Equal([2, 8, 7], readOnly.ToArray());
        using var pin = memory[1..].Pin();
        Assert.Equal(7, *(float*)pin.Pointer);
    });

    [Fact]
    public void MistakesThrow()
    {
        var array = new IntResidentArray(2) { [0] = 1 };
        Assert.Throws<IndexOutOfRangeException>(() => array[2]);
        Assert.Throws<IndexOutOfRangeException>(() => array[-1] = 0);
        Assert.Throws<IndexOutOfRangeException>(() => array[1L << 32]);
        Assert.Throws<ArgumentOutOfRangeException>(() => array.AsMemory(1, 2));
        Assert.Throws<ArgumentOutOfRangeException>(() => new IntResidentArray(-1));
        Assert.ThrowsAny<ApplicationException>(() => new IntResidentArray(1L << 50));
        Assert.Throws<ArgumentException>(() => new ResidentArrayGeneric<char>(1));
        Assert.Throws<ArgumentException>(() => new DoubleResidentArray(array.Handle));
        array.Dispose();
        array.Dispose();
        Assert.Throws<ObjectDisposedException>(() => array[0]);
        Assert.Throws<ObjectDisposedException>(() => array[0] = 1);
        Assert.Throws<ObjectDisposedException>(array.RefreshHost);
        using var empty = new IntResidentArray(0);
        Assert.Empty(empty.ToArray());
    }

    [Fact]
    public void ManyThreadsIndexAtOnce()
    {
        const int Count = 1 << 18;
        using var array = new IntResidentArray(Count);
        for (var round = 1; round <= 2; round++)
        {
            OnThreads(8, thread =>
            {
                for (var i = thread; i < Count; i += 8)
                {
                    array[i] += i;
                }
            });
            array.RefreshDevice();
            array.Status = HostNeedsRefresh;
        }
        Assert.Equal(Enumerable.Range(0, Count).Select(i => 2 * i), array.ToArray());
    }

    [Fact]
    public void MoreElementsThanAnIntCounts()
    {
        const long Last = 1L << 31;
        using (var array = new ZeroCopyResidentArray<byte>(Last + 1, zeroed: false))
        {
            (array[Last - 1], array[Last]) = (1, 2);
            Assert.Equal([1, 2], array.AsReadOnlySpan(Last - 1).ToArray());
            Assert.Throws<InvalidOperationException>(() => array.AsMemory());
        }
        Device.Current.Trim();
    }

    [Fact]
    public void ASubclassWritesThroughTab()
    {
        var array = new Direct();
        array[0] = 1;
        array.RefreshDevice();
        array.Tab[MiB - 1] = 2;
        array.RefreshDevice();
        array.Tab[MiB - 1] = 0;
        array.RefreshHost();
        Assert.Equal(2, array[MiB - 1]);
        array.Dispose();
        Assert.True(array.Tab == null);
    }

    [Fact]
    public void AlignedStorageHasEveryMemberOfItsPage()
    {
        var source = new alignedstorage_double(3) { [0] = 1.5, [(alignedindex)1] = 2, [2] = 9 };
        var storage = new alignedstorage_double_zerocopy(3, "label");
        var copy = storage;
        storage.CopyFrom(source, 2);
        storage.CopyFrom(source, -1);
        Assert.Throws<ArgumentOutOfRangeException>(() => storage.CopyFrom(source, 4));
        Assert.Equal((3, 24L, "1.5 2 0 "), (copy.Size, copy.SizeInBytes, copy.ToString()));

        Assert.Equal(storage.HostPointer, Marshalled(storage, HybridizerFlavor.OMP));
        Kernel("twice", 3).RunAsync(CUstream.NullStream, Marshalled(storage, HybridizerFlavor.CUDA));
        using var reader = new BinaryReader(new MemoryStream(new byte[8]));
        storage.UnmarshalFrom(reader, HybridizerFlavor.CUDA);
        Assert.Equal(
            (0L, 3.0, 4.0), (reader.BaseStream.Position, storage[alignedindex.VectorUnitID], storage[1]));

        source.destroy();
        storage.destroy();
        storage.destroy();
        Assert.Equal(3, copy.Size);
        Assert.Throws<ObjectDisposedException>(() => copy[0]);
        Assert.Throws<ObjectDisposedException>(() => copy.HostPointer);
        Assert.Throws<ObjectDisposedException>(() => default(alignedstorage_int)[0]);
    }

    [Fact]
    public void AlignedStorageUploadsWhatItsHostPointerWrote()
    {
        var storage = new alignedstorage_float(1);
        using var addOne = Kernel("add_one");
        var host = (float*)storage.HostPointer;
        *host = 5;
        addOne.Run(Marshalled(storage, HybridizerFlavor.CUDA));
        Assert.Equal(6, storage[0]);
        *host = 10;
        addOne.Run(storage);
        addOne.Run(storage);
        Assert.Equal(12, storage[0]);
        storage.destroy();
    }

    [Fact]
    public void MarshallingTwiceKeepsTheKernelsResults()
    {
        var storage = new alignedstorage_float(1) { [0] = 1 };
        using var addOne = Kernel("add_one");
        addOne.Run(Marshalled(storage, HybridizerFlavor.CUDA));
        addOne.Run(Marshalled(storage, HybridizerFlavor.KEPLER));
        addOne.Run(storage);
        Assert.Equal(4, storage[0]);
        storage.destroy();
    }

    [Fact]
    public void TheCpuHalfOfAHybridizerProgramRuns()
    {
        var storage = new alignedstorage_int(4);
        Iota(storage, 4);
        Assert.Equal("0 1 2 3 ", storage.ToString());
        storage.destroy();
        alignedindex two = 2;
        Assert.True(two < 3 && two <= (alignedindex)2 && two > VectorUnit.ID && two >= 2
            && VectorUnit.ReduceAdd(2) == 2);
        Assert.False(new HybridizerIgnoreAttribute(HybridizerFlavor.OMP).IsIgnored("CUDA"));
        Assert.Equal(16, Marshal.SizeOf<float4>());
    }

    [EntryPoint]
    private static void Iota(alignedstorage_int storage, int count)
    {
        for (alignedindex i = threadIdx.x + (blockIdx.x * blockDim.x); i < count; i += blockDim.x * gridDim.x)
        {
            storage[i] = i;
        }
    }

    private static IntPtr Marshalled(ICustomMarshalled storage, HybridizerFlavor flavor)
    {
        using var bytes = new MemoryStream();
        using var writer = new BinaryWriter(bytes);
        storage.MarshalTo(writer, flavor);
        Assert.Equal(8, bytes.Length);
        return MemoryMarshal.Read<IntPtr>(bytes.ToArray());
    }

    private sealed class Direct() : FloatResidentArray(MiB)
    {
        public float* Tab => tab;
    }
}
