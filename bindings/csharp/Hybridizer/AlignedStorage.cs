namespace Hybridizer.Runtime.CUDAImports;

// What sets the alignedstorage structs apart. AlignedStorage.cs.in has the rest.

/// <summary>Aligned doubles that host and device both use. Copies of the struct share them.</summary>
public partial struct alignedstorage_double_zerocopy
{
    /// <summary>Allocates zeroed elements. <paramref name="source"/> is a label for messages.</summary>
    public alignedstorage_double_zerocopy(int size, object? source = null) =>
        array = AlignedStorage.AllocateZeroCopy<double>(size, source);
}

/// <summary>Aligned doubles with a host side and a device side. Copies of the struct share them.</summary>
public partial struct alignedstorage_double
{
    /// <summary>Allocates zeroed elements. <paramref name="source"/> is a label for messages.</summary>
    public alignedstorage_double(int size, object? source = null) =>
        array = AlignedStorage.Allocate<double>(size, source);
}

/// <summary>Aligned floats with a host side and a device side. Copies of the struct share them.</summary>
public partial struct alignedstorage_float
{
    /// <summary>Allocates zeroed elements.</summary>
    public alignedstorage_float(int size) => array = AlignedStorage.Allocate<float>(size, null);
}

/// <summary>Aligned ints with a host side and a device side. Copies of the struct share them.</summary>
public partial struct alignedstorage_int
{
    /// <summary>Allocates zeroed elements.</summary>
    public alignedstorage_int(int size) => array = AlignedStorage.Allocate<int>(size, null);
}

internal static class AlignedStorage
{
    public static ResidentArray<T> Allocate<T>(int size, object? source) where T : struct =>
        new(size, source, zeroed: true, gw_resident_flags.GW_RESIDENT_ALIGNED_STORAGE);

    public static ZeroCopyResidentArray<T> AllocateZeroCopy<T>(int size, object? source) where T : struct =>
        new(size, source);

    public static ResidentArray<T> NeverMade<T>() where T : struct =>
        throw new ObjectDisposedException("alignedstorage", "A default alignedstorage has no elements.");
}
