using ManagedCuda;

namespace Gangway;

/// <summary>
/// A NumPy file's type and shape. The last index is x, in either order, and the slices are the first index.
/// A load throws an <see cref="InvalidDataException"/> that names both shapes or types if they do not fit.
/// </summary>
public sealed unsafe class NpyFile
{
    /// <summary>Reads the header. The file does not stay open.</summary>
    public NpyFile(string path)
    {
        var info = gw_npy_get_info(path);
        var axes = Enumerable.Range(0, (int)info.rank);
        Path = path;
        Shape = [.. axes.Select(axis => long.CreateSaturating(gw_npy_get_extent(path, (uint)axis)))];
        ElementType = info.element.ToString().Substring("GW_ELEMENT_".Length).ToLowerInvariant();
    }

    /// <summary>The file.</summary>
    public string Path { get; }

    /// <summary>The extents, x last.</summary>
    public IReadOnlyList<long> Shape { get; }

    /// <summary>NumPy's name for the elements' type, such as "uint8" or "float32".</summary>
    public string ElementType { get; }

    /// <summary>Saves an array as (depth, height, width, channels), less what it lacks.</summary>
    public static void Save(string path, ArrayObject array) => gw_array_save_npy(NotNull(array), path);

    /// <summary>Saves memory with a shape, or with none as its own. A failure keeps the old file.</summary>
    public static void Save(string path, BufferObject buffer, params long[] shape) =>
        Save(path, buffer, NotNull(buffer).Element, shape);

    /// <summary>The same for a resident array.</summary>
    public static void Save<T>(string path, ResidentArray<T> array, params long[] shape) where T : struct =>
        Save(path, NotNull(array), Element<T>.Names, shape);

    /// <summary>Loads slices as a new CUDA array.</summary>
    /// <param name="first">The first slice.</param>
    /// <param name="count">The slices; null is the rest.</param>
    /// <param name="flags">The array's flags.</param>
    /// <param name="channels">2 or 4 if the last axis is the channels; with 0, only a fourth axis is.</param>
    public CudaArray3D LoadArray(
        long first = 0, long? count = null, CUDAArray3DFlags flags = default, int channels = 0)
    {
        var desc = gw_npy_get_array_desc(Path, Unsigned(first), Slices(count), (uint)channels);
        var array = new CudaArray3D(
            (CUArrayFormat)desc.format, desc.width, desc.height, desc.depth,
            (CudaArray3DNumChannels)desc.channels, flags);
        return Filled(array, 0, first, count);
    }

    /// <summary>Loads slices as new device memory, flattened. The type must be the file's.</summary>
    public CudaDynArray<T> Load<T>(long first = 0, long? count = null) where T : struct
    {
        var rest = Math.Max((Shape.Count == 0 ? 1 : Shape[0]) - first, 0);
        var length = Shape.Skip(1).Aggregate(Math.Min(count ?? rest, rest), (all, side) => all * side);
        return Filled(new CudaDynArray<T>(length), Element<T>.Names.Scalar, first, count);
    }

    /// <summary>Loads slices into all of an array of their shape and type.</summary>
    public void LoadInto(ArrayObject array, long first = 0, long? count = null) =>
        Load(NotNull(array), 0, first, count);

    /// <summary>The same for memory of their size, and if it is pitched, of their rows.</summary>
    public void LoadInto(BufferObject buffer, long first = 0, long? count = null) =>
        Load(buffer, Numbers(NotNull(buffer).Element), first, count);

    /// <summary>The same for a resident array.</summary>
    public void LoadInto<T>(ResidentArray<T> array, long first = 0, long? count = null) where T : struct =>
        Load(NotNull(array), Numbers(Element<T>.Names), first, count);

    /// <summary>The path, shape and type.</summary>
    public override string ToString() => $"{Path} ({string.Join(", ", Shape)}) of {ElementType}";

    private static ulong Slices(long? count) => count is { } given ? Unsigned(given) : ulong.MaxValue;

    /// <summary>A vector stands in a file as its components.</summary>
    private static gw_element Numbers(Element element) =>
        element.Component != 0 ? element.Component : element.Scalar;

    private static void Save(string path, NativeObject memory, Element element, long[] shape)
    {
        fixed (long* extents = NotNull(shape))
        {
            gw_npy_save(path, memory, Numbers(element), extents, (uint)shape.Length);
        }
    }

    private void Load(NativeObject memory, gw_element element, long first, long? count) =>
        gw_npy_load(Path, Unsigned(first), Slices(count), element, memory);

    private T Filled<T>(T memory, gw_element element, long first, long? count) where T : NativeObject
    {
        try
        {
            Load(memory, element, first, count);
            return memory;
        }
        catch
        {
            memory.Dispose();
            throw;
        }
    }
}
