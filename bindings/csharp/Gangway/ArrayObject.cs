using ManagedCuda;

namespace Gangway;

// What arrays of every rank share. Where a copy takes a box, null is the whole array and the other
// side is tightly packed. Where it takes a stream, null waits for the copy.
public abstract partial class ArrayObject
{
    private gw_array_info info;

    /// <summary>The driver's array. Once it is read, the finalizer spares the array.</summary>
    public CUarray CUArray => new() { Pointer = (IntPtr)gw_array_get_raw(this) };

    /// <summary>The texels in a row.</summary>
    public SizeT Width => info.width;

    /// <summary>The bytes in a row, all channels included.</summary>
    public SizeT WidthInBytes => info.width * info.texel_size;

    /// <summary>Whether disposing this object destroys the array.</summary>
    public bool IsOwner { get; private set; }

    private protected override string Outline =>
        $"[{string.Join(" x ", new[] { info.width, info.height, info.depth }.Where(n => n != 0))}] " +
        $"of {info.channels} x {(CUArrayFormat)info.format}";

    private protected CUDAArray3DDescriptor Descriptor => new()
    {
        Width = info.width,
        Height = info.height,
        Depth = info.depth,
        Format = (CUArrayFormat)info.format,
        NumChannels = info.channels,
        Flags = (CUDAArray3DFlags)info.flags,
    };

    private protected CUDAArrayDescriptor FlatDescriptor => new()
    {
        Width = info.width,
        Height = info.height,
        Format = (CUArrayFormat)info.format,
        NumChannels = info.channels,
    };

    /// <summary>Uploads packed texels into a box, or into the whole array.</summary>
    public void CopyFromHostToThis<T>(ReadOnlySpan<T> source, Box? box = null, CudaStream? stream = null)
        where T : struct => Write(Endpoint.Host(source), box, stream);

    /// <summary>Uploads packed texels into a box, or with null into the whole array.</summary>
    public void CopyFromHostToThis<T>(T[] source, Box? box, CudaStream? stream = null)
        where T : struct => Write(Endpoint.Host(source), box, stream);

    /// <summary>Uploads an array of the same shape, indexed [y, x].</summary>
    public void CopyFromHostToThis<T>(T[,] source) where T : struct => Write(Shaped<T>(source), null, null);

    /// <summary>Uploads an array of the same shape, indexed [z, y, x].</summary>
    public void CopyFromHostToThis<T>(T[,,] source) where T : struct => Write(Shaped<T>(source), null, null);

    /// <summary>Downloads a box, or the whole array, as packed texels.</summary>
    public void CopyFromThisToHost<T>(Span<T> destination, Box? box = null, CudaStream? stream = null)
        where T : struct => Read(Endpoint.Host(destination), box, stream);

    /// <summary>Downloads a box, or with null the whole array, as packed texels.</summary>
    public void CopyFromThisToHost<T>(T[] destination, Box? box, CudaStream? stream = null)
        where T : struct => Read(Endpoint.Host(destination), box, stream);

    /// <summary>Downloads into an array of the same shape, indexed [y, x].</summary>
    public void CopyFromThisToHost<T>(T[,] destination) where T : struct =>
        Read(Shaped<T>(destination), null, null);

    /// <summary>Downloads into an array of the same shape, indexed [z, y, x].</summary>
    public void CopyFromThisToHost<T>(T[,,] destination) where T : struct =>
        Read(Shaped<T>(destination), null, null);

    /// <summary>Copies device, pitched or pinned memory into a box, or into the whole array.</summary>
    public void CopyFromBufferToThis(BufferObject source, Box? box = null, CudaStream? stream = null) =>
        Write(source, box, stream);

    /// <summary>Copies a box, or the whole array, into device, pitched or pinned memory.</summary>
    public void CopyFromThisToBuffer(BufferObject destination, Box? box = null, CudaStream? stream = null) =>
        Read(destination, box, stream);

    /// <summary>Copies a box of another array into this one, with its corner at (x, y, z).</summary>
    public void CopyFromArrayToThis(
        ArrayObject source, Box box, long x = 0, long y = 0, long z = 0, CudaStream? stream = null) =>
        Write(box.Of(source), box with { X = x, Y = y, Z = z }, stream);

    /// <summary>Sets a box, or the whole array, to one value.</summary>
    /// <param name="value">
    /// A number for all channels, or a vector. It is converted to the array's format, so 7 fills a float
    /// array with 7f. Bits are taken as they are from an integer as wide as an integer or half channel, from
    /// one as wide as a texel of integers (a packed pixel), and from a struct of your own.
    /// </param>
    /// <param name="box">The texels to set; null is all.</param>
    /// <param name="stream">The stream to queue it on; null returns when done.</param>
    /// <exception cref="ArgumentException">The format cannot hold the value.</exception>
    public void Fill<T>(T value, Box? box = null, CudaStream? stream = null) where T : struct =>
        Transfer.Fill(
            Part(box), box?.Extent ?? Transfer.WholeDestination, value, stream, Element<T>.Names.Component);

    private protected void Allocate(
        CUArrayFormat format, SizeT width, SizeT height, SizeT depth, int channels, CUDAArray3DFlags flags)
    {
        var desc = new gw_array_desc
        {
            width = width,
            height = height,
            depth = depth,
            format = (gw_format)format,
            channels = (uint)channels,
            flags = (uint)flags,
        };
        Adopt(gw_array_create(desc), true);
        AddPressure(info.bytes);
    }

    private protected void Wrap(CUarray raw, bool isOwner) =>
        Adopt(gw_array_wrap(default, (ulong)raw.Pointer, Ownership(isOwner)), isOwner);

    private protected void Adopt(NativeHandle handle, gw_role role) => Adopt(new(Share(handle, role)), false);

    /// <summary>Writes the whole array; a stated texel size must be the array's.</summary>
    private protected void WriteAll(Endpoint source, ulong texelSize = 0) =>
        Transfer.Copy(this, source, Transfer.WholeDestination with { texel_size = texelSize });

    private protected void ReadAll(Endpoint destination, ulong texelSize = 0) =>
        Transfer.Copy(destination, this, Transfer.WholeSource with { texel_size = texelSize });

    private void Write(Endpoint source, Box? box, CudaStream? stream) =>
        Transfer.Copy(Part(box), source, box?.Extent ?? Transfer.WholeDestination, stream);

    private void Read(Endpoint destination, Box? box, CudaStream? stream) =>
        Transfer.Copy(destination, Part(box), box?.Extent ?? Transfer.WholeSource, stream);

    private Endpoint Part(Box? box) => box is { } part ? part.Of(this) : this;

    // Core sees only the total length, which a transposed array would pass.
    private Endpoint Shaped<T>(Array array, [CallerArgumentExpression(nameof(array))] string? name = null)
    {
        var endpoint = Endpoint.Flat<T>(array, name);
        var (depth, height) = (Math.Max(info.depth, 1), Math.Max(info.height, 1));
        var width = (ulong)WidthInBytes / Element<T>.Size;
        ulong Length(int fromEnd) => fromEnd > array.Rank ? 1 : (ulong)array.GetLength(array.Rank - fromEnd);
        return (Length(3), Length(2), Length(1)) == (depth, height, width)
            ? endpoint
            : throw new ArgumentException(
                $"The array is [{Length(3)}, {Length(2)}, {Length(1)}], not [{depth}, {height}, {width}]. " +
                "The last index is x.", name);
    }

    private void Adopt(ArrayHandle array, bool isOwner)
    {
        Attach(array);
        info = gw_array_get_info(this);
        (DeviceHandle, IsOwner) = (info.device, isOwner);
    }
}
