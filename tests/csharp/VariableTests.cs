using System.Runtime.InteropServices;
using ManagedCuda.VectorTypes;

namespace GangwayTests;

public unsafe class VariableTests
{
    private static int[] Five => [1, 2, 3, 4, 5];

    [Fact]
    public void ConvertsAndIndexes()
    {
        using CudaDeviceVariable<int> variable = Five;
        variable[1] = 9;
        int[] all = variable;
        int first = variable;
        Assert.Equal([1, 9, 3, 4, 5, 1, 5], [.. all, first, variable[4]]);
        Assert.Equal((5, 20, 4), ((int)variable.Size, (int)variable.SizeInBytes, (int)variable.TypeSize));
        Assert.Throws<IndexOutOfRangeException>(() => variable[5]);
        Assert.Throws<IndexOutOfRangeException>(() => variable[-1] = 0);
    }

    [Fact]
    public void WholeCopiesMoveTheShorterLength()
    {
        using CudaDeviceVariable<int> variable = Five;
        using var shorter = new CudaDeviceVariable<int>(2);
        variable.CopyToDevice([7]);
        shorter.CopyToDevice(variable);
        var longer = new int[3];
        shorter.CopyToHost(longer);
        Assert.Equal([7, 2, 0], longer);
    }

    [Fact]
    public void PartialCopiesCountBytes()
    {
        using CudaDeviceVariable<int> variable = new int[6];
        using CudaDeviceVariable<int> other = Five;
        variable.CopyToDevice(Five, 4, 0, 8);
        variable.CopyToDevice(other, 16, 8, 4);
        variable.CopyToDevice(other.DevicePointer + 4, 8, 12, 4);
        variable.CopyToDevice(8, 16);
        variable.CopyFrom([9], 5);
        var (all, one) = (new int[7], 0);
        variable.CopyToHost(all, 0, 4, 24);
        variable.CopyToHost(ref one, 8);
        Assert.Equal([0, 2, 3, 5, 4, 8, 9, 5], [.. all, one]);
        Assert.Throws<ArgumentOutOfRangeException>(() => variable.CopyToDevice(Five, 4, 0, 20));
        Refused(CUResult.ErrorInvalidValue, () => variable.CopyToDevice(Five, 0, 8, 20));
        Refused(CUResult.ErrorInvalidValue, () => variable.CopyToDevice(other.DevicePointer + 4, 0, 0, 20));
    }

    [Fact]
    public void AnAddressWithAnOffsetCopiesTheVariablesSize()
    {
        using CudaDeviceVariable<int> whole = new int[4];
        using var part = new CudaDeviceVariable<int>(whole.DevicePointer, 8);
        var host = Five;
        fixed (int* first = host)
        {
            var address = (IntPtr)first;
            part.CopyToDevice(address, 4);
            part.CopyToHost(address + 8, 4);
            Refused(CUResult.ErrorInvalidValue, () => whole.CopyToDevice(address, 4));
            Refused(CUResult.ErrorInvalidValue, () => whole.CopyToHost(address, 512));
        }
        Assert.Equal([0, 1, 2, 0, 1, 2, 1, 2, 5], [.. whole.ToArray(), .. host]);
    }

    [Fact]
    public void BorrowedPinnedMemoryIsNeverDeviceMemoryOrTooShort()
    {
        using var device = new CudaDeviceVariable<int>(4);
        using var pinned = new CudaPageLockedHostMemory<int>(4);
        foreach (var address in (IntPtr[])[device.DevicePointer.Pointer, pinned.PinnedHostPointer, default])
        {
            Refused(CUResult.ErrorInvalidValue, () => _ = new CudaPageLockedHostMemory<int>(address, 5));
        }
    }

    [Fact]
    public void CopiesArraysOfAnyRank()
    {
        using var variable = new CudaDeviceVariable<int>(4);
        variable.CopyToDevice(new[,] { { 1, 2 }, { 3, 4 } });
        var back = new int[1, 2, 2];
        variable.CopyToHost(back);
        Assert.Equal(3, back[0, 1, 0]);
        Assert.Throws<ArgumentException>(() => variable.CopyToHost(new string[4, 1]));
    }

    [Fact]
    public void SetsBytesWordsAndElements()
    {
        using var variable = new CudaDeviceVariable<uint>(1);
        using var stream = new CudaStream();
        variable.Memset(1);
        Assert.Equal(0x01010101u, variable[0]);
        variable.Memset((ushort)2);
        Assert.Equal(0x00020002u, variable[0]);
        variable.MemsetAsync(3u, stream.Stream);
        Assert.Equal(3u, variable[0]);
        using var vectors = new CudaDeviceVariable<float3>(2);
        vectors.Fill(new(1, 2, 3), stream);
        Assert.Equal(new(1, 2, 3), vectors[1]);
    }

    [Fact]
    public void WrapsPointers()
    {
        using CudaDeviceVariable<int> owner = Five;
        using var rest = new CudaDeviceVariable<int>(owner.DevicePointer + 8);
        using var part = new CudaDeviceVariable<int>(owner.DevicePointer + 4, 8);
        Assert.Equal([3, 4, 5, 2, 3], [.. rest.ToArray(), .. part.ToArray()]);
        Assert.Equal((true, false), (owner.IsOwner, part.IsOwner));
        Assert.Throws<CudaException>(() => new CudaDeviceVariable<int>(owner.DevicePointer, 6));
    }

    [Fact]
    public void EmptyVariablesWork()
    {
        using var empty = CudaDeviceVariable<int>.Null;
        using var result = new CudaDeviceVariable<int>(1);
        empty.CopyToDevice(Array.Empty<int>());
        empty.CopyFrom([]);
        Assert.Empty(empty.ToArray());
        Kernel("is_null").Run(empty, result);
        Assert.Equal(1, result[0]);
    }

    [Fact]
    public void SizesPast32Bits()
    {
        var overflow = Assert.ThrowsAny<Exception>(() => new CudaDeviceVariable<double>(1L << 62));
        Assert.Contains((1L << 62).ToString(null, null), overflow.Message);
        using (var floats = new CudaDeviceVariable<float>(600_000_000))
        {
            Assert.Equal(2_400_000_000, (long)floats.SizeInBytes);
        }
        Device.Current.Trim();
        using var bytes = new CudaDeviceVariable<byte>(65_536L * 32_769);
        long[] places = [int.MaxValue, 1L << 31, (long)bytes.Size - 1];
        for (byte i = 0; i < places.Length; i++)
        {
            bytes[places[i]] = i;
        }
        Assert.Equal([0, 1, 2], places.Select(place => (int)bytes[place]));
    }

    [Fact]
    public void PitchedVariablesOfAnyElementSize()
    {
        using var pitched = new CudaPitchedDeviceVariable<uchar3>(3, 2);
        var sent = Enumerable.Range(0, 6).Select(i => new uchar3((byte)i)).ToArray();
        pitched.CopyToDevice(sent);
        pitched[2, 1] = sent[5] = new(9, 8, 7);
        Assert.Equal(sent, (uchar3[])pitched);
        Assert.Equal((3, 9, 2), ((int)pitched.Width, (int)pitched.WidthInBytes, (int)pitched.Height));
        Assert.Equal(pitched.Pitch * 2, pitched.TotalSizeInBytes);
        Assert.Throws<IndexOutOfRangeException>(() => pitched[3, 0]);
        Assert.Throws<ArgumentOutOfRangeException>(() => pitched.CopyToDevice(sent[1..]));
    }

    [Fact]
    public void PitchedCopiesLeavePaddingAlone()
    {
        using CudaDeviceVariable<int> memory = Repeat(-1, 6);
        using var pitched = new CudaPitchedDeviceVariable<int>(memory.DevicePointer, 2, 2, 12);
        using CudaDeviceVariable<int> packed = Five;
        pitched.Memset(0u);
        Assert.Equal([0, 0, -1, 0, 0, -1], memory.ToArray());
        pitched.CopyToDevice(packed);
        pitched.CopyToDevice(Five, 16, 0, 4, 1, 4, 1, 20, 12);
        Assert.Equal([1, 2, -1, 3, 5, -1], memory.ToArray());
        var column = new int[2];
        pitched.CopyToHost(column, 1, 2);
        Assert.Equal([1, 3], column);
        packed.CopyToDevice(pitched, 4, 12, 4, 2);
        Assert.Equal([1, 2, 3, 2, 5], packed.ToArray());
        packed.CopyToDevice(pitched);
        Assert.Equal([1, 2, 3, 5, 5], packed.ToArray());
    }

    [Fact]
    public void PinnedMemoryCopiesAndIsMapped()
    {
        using var pinned = new CudaPageLockedHostMemory<float>(3, CUMemHostAllocFlags.DeviceMap);
        using var device = new CudaDeviceVariable<float>(3);
        using var row = new CudaArray1D(CUArrayFormat.Float, 4, CudaArray1DNumChannels.One);
        using var stream = new CudaStream();
        using var addOne = Kernel("add_one", 3);
        (pinned[0], pinned[1], pinned[2]) = (1, 2, 3);
        pinned.AsyncCopyToDevice(device, stream.Stream);
        addOne.RunAsync(stream.Stream, device.DevicePointer);
        pinned.AsyncCopyFromDevice(device.DevicePointer, stream.Stream);
        Assert.Equal([2, 3, 4], pinned);
        addOne.Run(pinned.GetDevicePointer());
        pinned.SynchronCopyToArray1D(row, 4);
        pinned.AsSpan().Clear();
        pinned.SynchronCopyFromArray1D(row.CUArray, 4);
        pinned.SynchronCopyToHost(device, 0, 8, 4);
        using var borrowed = new CudaPageLockedHostMemory<float>(pinned.PinnedHostPointer + 4, 2);
        Assert.Equal([4, 2], borrowed);
        Assert.Throws<IndexOutOfRangeException>(() => pinned[3]);
        pinned.Dispose();
        Assert.Throws<ObjectDisposedException>(() => pinned[0]);
    }

    [Fact]
    public void RegisteredMemoryWorksPinnedOrNot()
    {
        var memory = (float*)NativeMemory.AlignedAlloc(4096, 4096);
        using var device = new CudaDeviceVariable<float>(2);
        using (var registered = new CudaRegisteredHostMemory<float>((IntPtr)memory, 2) { [0] = 1, [1] = 2 })
        {
            Refused(CUResult.ErrorHostMemoryNotRegistered, registered.Unregister);
            registered.Register(CUMemHostRegisterFlags.DeviceMap);
            Refused(CUResult.ErrorHostMemoryAlreadyRegistered, () => registered.Register(0));
            Assert.True(registered.IsRegisterd);
            Kernel("add_one", 2).RunAsync(CUstream.NullStream, registered.GetDevicePointer());
            registered.Unregister();
            Assert.False(registered.IsRegisterd);
            registered.SynchronCopyToDevice(device);
            registered.Register(CUMemHostRegisterFlags.None);
            Assert.Equal(3, registered[1]);
        }
        NativeMemory.AlignedFree(memory);
        Assert.Equal([2, 3], device.ToArray());
    }
}
