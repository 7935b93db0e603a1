using System.Runtime.InteropServices;

namespace GangwayTests;

// The memory of a scene. Each piece starts with bytes that no other piece has, so that every write shows.
internal sealed unsafe partial class Scene
{
    // Raw pointers lie this far into their allocations.
    private const int Inset = 16;
    private const int Page = 4096;

    private readonly List<(string Name, byte[] Before, Action<IntPtr> Read)> watched = [];

    public static byte[] BytesOf(Array array) => Span(array).ToArray();

    private static Span<byte> Span(Array array) => MemoryMarshal.CreateSpan(
        ref MemoryMarshal.GetArrayDataReference(array),
        array.Length * Overload.SizeOf(array.GetType().GetElementType()!));

    // No float or double of these bytes is a NaN.
    private static byte[] Pattern(int piece, int bytes) =>
        [.. Enumerable.Range(0, bytes).Select(i => (byte)((piece % 4 * 64) + 1 + (i % 61)))];

    private static object Element(Type type)
    {
        var one = Array.CreateInstance(type, 1);
        Pattern(3, Overload.SizeOf(type)).CopyTo(Span(one));
        return one.GetValue(0)!;
    }

    /// <summary>Each piece that was written: its runs, as offset+length, and a hash of their bytes.</summary>
    private IEnumerable<string> Changes() =>
        from piece in watched
        let now = Snapshot(piece.Before.Length, piece.Read)
        let changed = Enumerable.Range(0, now.Length).Where(i => now[i] != piece.Before[i]).ToList()
        where changed.Count > 0
        let runs = changed.Index().GroupBy(at => at.Item - at.Index, at => at.Item)
        let text = string.Join(' ', runs.Select(run => $"{run.First()}+{run.Count()}"))
        select $"{piece.Name} {text} {Describer.Hash(changed.Select(i => now[i]))}";

    private static byte[] Snapshot(int bytes, Action<IntPtr> read)
    {
        var now = new byte[bytes];
        fixed (byte* address = now)
        {
            read((IntPtr)address);
        }
        return now;
    }

    private void Watch(string name, int bytes, Action<IntPtr> write, Action<IntPtr> read)
    {
        var before = Pattern(watched.Count % 3, bytes);
        fixed (byte* address = before)
        {
            write((IntPtr)address);
        }
        // Upstream's uploads may return before they arrive.
        context.Synchronize();
        watched.Add((name, before, read));
    }

    private void Watch(string name, CUdeviceptr memory, int bytes)
    {
        Describer.Name(name, memory, bytes);
        Watch(name, bytes, host => context.CopyToDevice(memory, host, bytes),
            host => context.CopyToHost(host, memory, (uint)bytes));
    }

    private void Watch(string name, IntPtr memory, int bytes)
    {
        Describer.Name(name, (ulong)memory, bytes);
        Watch(name, bytes, host => NativeMemory.Copy((void*)host, (void*)memory, (nuint)bytes),
            host => NativeMemory.Copy((void*)memory, (void*)host, (nuint)bytes));
    }

    /// <summary>The receiver, and the source of a copy between two arguments, are always plain.</summary>
    private Variant VariantOf(string name) =>
        name is Receiver or "srcArray" || (name == "source" && overload.Theirs.IsStatic)
            ? Variant.Plain
            : Variant;

    private T Pick<T>(string name, T plain, T smaller, T larger) =>
        VariantOf(name) switch { Variant.Smaller => smaller, Variant.Larger => larger, _ => plain };

    // Every element type's size divides these.
    private int Length(string name) => Pick(name, 192, 96, 2304);

    private (int RowBytes, int Rows) Rectangle(string name) => Pick(name, (48, 4), (32, 3), (64, 6));

    private (CUArrayFormat Format, int Bytes) Texel(string name) =>
        VariantOf(name) == Variant.Bytes ? (CUArrayFormat.UnsignedInt8, 1) : (CUArrayFormat.Float, 4);

    private IntPtr HostMemory(string name)
    {
        var memory = (IntPtr)NativeMemory.AlignedAlloc(Page, Page);
        Watch(name, memory, Page);
        return memory + Inset;
    }

    private CUdeviceptr DeviceMemory(string name)
    {
        var whole = Frees(overload) || overload.Parameters.Any(parameter => parameter.Name == "isOwner");
        var bytes = Inset + Pick(name, Page, 96, Page);
        var memory = context.AllocateMemory(bytes);
        Watch(name, memory, bytes);
        return whole ? memory : memory + Inset;
    }

    private Array HostArray(Type type, string name)
    {
        // These take the count from the device's side, so upstream would overrun a short array.
        var overruns = overload.Owner.Name is "CudaPitchedDeviceVariable`1" or nameof(CudaArray2D)
            or nameof(CudaArray3D) or nameof(CudaKernel) || type == typeof(Array);
        var bytes = Math.Max(Length(name), overruns ? 192 : 0);
        var element = type.GetElementType() ?? (Variant == Variant.Bytes ? typeof(byte) : typeof(int));
        var count = bytes / Overload.SizeOf(element);
        var array = type.IsSZArray
            ? Array.CreateInstance(element, count)
            : Array.CreateInstance(element, 4, count / 4);
        Watch(name, bytes, host => new Span<byte>((void*)host, bytes).CopyTo(Span(array)),
            host => Span(array).CopyTo(new((void*)host, bytes)));
        return array;
    }

    private object Variable(Type type, string name)
    {
        var bytes = Length(name);
        if (Variant == Variant.Part)
        {
            return Activator.CreateInstance(type, DeviceMemory(name), false, (SizeT)bytes)!;
        }
        var variable = Activator.CreateInstance(type, (SizeT)(bytes / ElementSize(type)))!;
        Watch(name, Property<CUdeviceptr>(variable, "DevicePointer"), bytes);
        return variable;
    }

    private object Pitched(Type type, string name)
    {
        var (rowBytes, rows) = Rectangle(name);
        var size = ElementSize(type);
        var pack = Math.Max(4 / size, 1);
        var variable = Activator.CreateInstance(type, (SizeT)(rowBytes / size), (SizeT)rows, (SizeT)pack)!;
        var bytes = Property<SizeT>(variable, "TotalSizeInBytes");
        Watch(name, Property<CUdeviceptr>(variable, "DevicePointer"), bytes);
        return variable;
    }

    private static int ElementSize(Type type) => Overload.SizeOf(type.GenericTypeArguments[0]);

    private static T Property<T>(object owner, string name) =>
        (T)owner.GetType().GetProperty(name)!.GetValue(owner)!;

    private CudaPageLockedHostMemory<int> Pinned(string name)
    {
        var memory = new CudaPageLockedHostMemory<int>(Length(name) / 4);
        Watch(name, memory.PinnedHostPointer, memory.SizeInBytes);
        return memory;
    }

    private CudaRegisteredHostMemory<int> Registered(string name)
    {
        var memory = new CudaRegisteredHostMemory<int>(HostMemory(name), Length(name) / 4);
        // Upstream registers a byte for each element, and the driver refuses a copy that runs past those.
        if (overload.Theirs.Name != nameof(memory.Register) && !Calls("Copy"))
        {
            memory.Register(CUMemHostRegisterFlags.DeviceMap);
        }
        return memory;
    }

    private string Constant(string name)
    {
        var variable = new CudaDeviceVariable<byte>(module, name);
        Watch(name, variable.DevicePointer, variable.SizeInBytes);
        return name;
    }

    private CUarray RawArray(string name) =>
        Calls("3D") ? Volume(name).CUArray : Calls("2D") ? Plane(name).CUArray : Row(name).CUArray;

    private CudaArray1D Row(string name)
    {
        var ((format, texel), bytes) = (Texel(name), Length(name));
        var array = new CudaArray1D(format, bytes / texel, CudaArray1DNumChannels.One);
        Watch(name, bytes, host => array.CopyFromHostToArray1D(host, bytes, 0),
            host => array.CopyFromArray1DToHost(host, (uint)bytes, 0));
        return Named(name, array, array.CUArray);
    }

    private CudaArray2D Plane(string name)
    {
        var ((format, texel), (rowBytes, rows)) = (Texel(name), Rectangle(name));
        var array = new CudaArray2D(format, rowBytes / texel, rows, CudaArray2DNumChannels.One);
        Watch(name, rowBytes * rows, host => array.CopyFromHostToThis(host, texel),
            host => array.CopyFromThisToHost(host, texel));
        return Named(name, array, array.CUArray);
    }

    private CudaArray3D Volume(string name)
    {
        var (format, texel) = Texel(name);
        var (width, rows, slices) = Pick(name, (16, 4, 3), (8, 3, 2), (36, 5, 4));
        // A descriptor's box starts some way into its rows.
        width = name is "srcArray" or "dstArray" ? 36 : width;
        var array = new CudaArray3D(
            format, width / texel, rows, slices, CudaArray3DNumChannels.One, CUDAArray3DFlags.SurfaceLDST);
        Watch(name, width * rows * slices, host => array.CopyFromHostToThis(host, texel),
            host => array.CopyFromThisToHost(host, texel));
        return Named(name, array, array.CUArray);
    }

    private T Named<T>(string name, T array, CUarray raw)
    {
        Kept.Add(array);
        Describer.Name(name, (ulong)raw.Pointer);
        return array;
    }
}
