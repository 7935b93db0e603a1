using System.Globalization;
using System.Linq.Expressions;
using System.Reflection;
using System.Text.RegularExpressions;
using ManagedCuda.VectorTypes;

namespace GangwayTests;

/// <summary>How a call's arguments compare with its receiver.</summary>
internal enum Variant
{
    /// <summary>The same shape and format.</summary>
    Plain,
    Smaller,
    Larger,
    /// <summary>The same bytes, in texels or elements of one byte.</summary>
    Bytes,
    /// <summary>Offsets and counts that split a texel.</summary>
    Odd,
    /// <summary>A variable is a part of a larger allocation.</summary>
    Part,
}

/// <summary>A receiver and arguments for one call, chosen by its parameters' types and names.</summary>
internal sealed partial class Scene(
    Overload overload, Variant variant, CudaContext context, CUmodule module, string ptx)
{
    private const string Receiver = "this";

    // No offset is zero, and no two of a call are equal. The second number is for Variant.Odd.
    private static readonly (Regex Name, int Plain, int Odd)[] Numbers =
    [
        .. new (string Name, int Plain, int Odd)[]
        {
            ("lod|deviceId|flags", 0, 0), ("^numChannels|^level|srcY|Z$(?<=(src|dst)Z)", 1, 1),
            ("elementSize", 4, 4), ("srcPitch|pitchSrc", 52, 52), ("pitch", 48, 48), ("srcHeight", 4, 4),
            ("dstHeight", 5, 5), ("srcX|offsetSrc|(src|source)Offset", 4, 5), ("de?stX|offset", 8, 10),
            ("byte", 12, 13), ("width", 8, 8), ("height|depth|de?stY|pack|levels|^y$", 2, 2),
            ("^size$", 24, 24), ("priority", -1, -1), ("computeSize", 100, 100), ("shared|blockSize", 64, 64),
        }.Select(number => (new Regex(number.Name, RegexOptions.IgnoreCase), number.Plain, number.Odd)),
    ];

    // Nothing is freed, since the call under test may have freed it or taken it over.
    private static readonly List<object?> Kept = [];

    private int otherNumbers = 2;

    public Describer Describer { get; } = new();

    /// <summary>Whether another variant would have made other arguments.</summary>
    public bool Varies { get; private set; }

    private Variant Variant
    {
        get
        {
            Varies = true;
            return variant;
        }
    }

    public static bool Frees(Overload call) => Regex.IsMatch(call.Name, "Dispose|Free(?!Dev)|Destroy|Unload");

    public static void Keep(object? made)
    {
        Kept.Add(made);
        // Upstream's contexts are too large to keep.
        (made as CudaContext)?.Dispose();
    }

    /// <summary>Gives what <paramref name="call"/> gives, and then the bytes that it changed.</summary>
    public string Play(Func<object?, object?[], string> call)
    {
        try
        {
            var receiver = overload.HasReceiver ? Make(overload.Owner, Receiver) : null;
            var outcome = call(receiver, Arguments(overload));
            context.SetCurrent();
            context.Synchronize();
            return Frees(overload) ? outcome : string.Join(", ", Changes().Prepend(outcome));
        }
        catch (Exception e)
        {
            return $"{Sweep.NotCalled}: {Sweep.Failure(e)} {e.Message.ReplaceLineEndings(" ")}";
        }
    }

    private bool Calls(string part) => overload.Name.Contains(part, StringComparison.Ordinal);

    private object?[] Arguments(Overload call) =>
        [.. call.Parameters.Select(parameter => Make(parameter.ParameterType, parameter.Name!))];

    private object? Make(Type theirs, string name)
    {
        theirs = theirs.IsByRef ? theirs.GetElementType()! : theirs;
        var type = Overload.Local(theirs)!;
        var made = Overload.IsData(type, name) && !type.IsArray && !Calls("CudaJ")
            ? Element(type)
            : Create(theirs, type, name);
        Kept.Add(made);
        return made;
    }

    private object? Create(Type theirs, Type type, string name) => type.Name switch
    {
        nameof(SizeT) => (SizeT)(Calls("SetLimit") ? 1 << 22 : Number(name)),
        nameof(Boolean) => true,
        nameof(IntPtr) => name.StartsWith("reserved", StringComparison.Ordinal) ? 0 : HostMemory(name),
        nameof(dim3) => new dim3(Number(name), Number(name), Number(name)),
        nameof(String) => Text(name),
        nameof(Object) => Make(overload.Owner, name),
        nameof(Stream) => new MemoryStream(File.ReadAllBytes(ptx)),
        nameof(CUdeviceptr) => DeviceMemory(name),
        nameof(CUarray) => RawArray(name),
        nameof(CUcontext) => context.Context,
        nameof(CUdevice) => context.Device,
        nameof(CUmodule) => Module(),
        nameof(CUfunction) => Kernel().CUFunction,
        nameof(CUstream) => Queue(name).Stream,
        nameof(CUevent) => Event(name).Event,
        nameof(CUMemoryType) => MemoryType(name),
        nameof(CudaContext) => Calls("CudaContext.Dispose") ? new CudaContext(0) : context,
        nameof(CudaDeviceProperties) => context.GetDeviceInfo(),
        nameof(CudaException) => new CudaException(CUResult.ErrorInvalidValue),
        nameof(CudaKernel) => Kernel(),
        nameof(CudaStream) => Queue(name),
        nameof(CudaEvent) => Event(name),
        nameof(CudaStopWatch) => Stopwatch(),
        nameof(CudaArray1D) => Row(name),
        nameof(CudaArray2D) => Plane(name),
        nameof(CudaArray3D) => Volume(name),
        nameof(CudaResourceDesc) => new CudaResourceDesc((CudaArray3D)Make(typeof(CudaArray3D), name)!),
        nameof(CudaTextureDescriptor) => new CudaTextureDescriptor(CUAddressMode.Clamp, 0, 0),
        "CudaDeviceVariable`1" => Variable(type, name),
        "CudaPitchedDeviceVariable`1" => Pitched(type, name),
        "CudaPageLockedHostMemory`1" => Pinned(name),
        "CudaRegisteredHostMemory`1" => Registered(name),
        "CUmipmappedArray" => Property<object>(
            Make(theirs.Assembly.GetType("ManagedCuda.CudaMipmappedArray")!, name)!, "CUMipmappedArray"),
        "CudaJitOption" => Construct(theirs.Assembly.GetType("ManagedCuda.CudaJOMaxRegisters")!),
        "IList`1" => One(theirs.GenericTypeArguments[0]),
        "CUJITOption[]" => Array.CreateInstance(type.GetElementType()!, 1), // MaxRegisters
        _ when name == "values" => new object[] { 32u },
        _ when name == "moduleImage" => File.ReadAllBytes(ptx),
        _ when name == "parameters" => new object[] { DeviceMemory(name), new float2(0, 2), 3 },
        _ when type.IsArray || type == typeof(Array) => HostArray(type, name),
        _ when type.IsEnum => Enum.ToObject(type, Enum.GetValues(theirs).Cast<IConvertible>()
            .Select(member => member.ToInt64(null)).FirstOrDefault(member => member != 0)),
        _ when type.IsPrimitive => Convert.ChangeType(Number(name), type, CultureInfo.InvariantCulture),
        _ when type.IsValueType => Fields(theirs, type),
        _ when type.IsSubclassOf(typeof(Delegate)) => Nothing(type),
        _ => Construct(theirs),
    };

    private int Number(string name)
    {
        var (rule, plain, odd) = Array.Find(Numbers, number => number.Name.IsMatch(name));
        // A raw copy of one value takes its size from the caller.
        return name == "ByteCount" && Datum() is { IsByRef: true } one ? Overload.SizeOf(Overload.Bare(one))
            : rule is null ? ++otherNumbers
            : plain != odd && Variant == Variant.Odd ? odd
            : plain;
    }

    private Type? Datum() =>
        Array.Find(overload.Parameters, p => Overload.IsData(p.ParameterType, p.Name!))?.ParameterType;

    private string Text(string name) => name switch
    {
        "modulePath" => ptx,
        "kernelName" => "scale",
        // Upstream reads the variable's size, however small the value.
        "name" when Datum() is { IsArray: false } one => Constant(Overload.SizeOf(one) < 4 ? "tiny" : "word"),
        "name" => Constant("table"),
        _ => name,
    };

    // A descriptor's copy goes another way in each variant.
    private CUMemoryType MemoryType(string name) => (Variant, name.StartsWith('s')) switch
    {
        (Variant.Plain or Variant.Odd, true) or (Variant.Larger, false) => CUMemoryType.Device,
        (Variant.Larger, true) or (Variant.Smaller, false) => CUMemoryType.Host,
        _ => CUMemoryType.Array,
    };

    private CUmodule Module() => Frees(overload) ? context.LoadModulePTX(ptx) : module;

    private CudaKernel Kernel() => new("scale", Module(), context) { BlockDimensions = new(4, 1, 1) };

    private CudaStream Queue(string name)
    {
        var stream = new CudaStream();
        Kept.Add(stream);
        Describer.Name(name, (ulong)stream.Stream.Pointer);
        return stream;
    }

    private CudaEvent Event(string name)
    {
        var reached = new CudaEvent();
        Kept.Add(reached);
        reached.Record();
        reached.Synchronize();
        Describer.Name(name, (ulong)reached.Event.Pointer);
        return reached;
    }

    private static CudaStopWatch Stopwatch()
    {
        var watch = new CudaStopWatch();
        watch.Start();
        watch.Stop();
        watch.StopEvent.Synchronize();
        return watch;
    }

    private static Delegate Nothing(Type type)
    {
        var call = type.GetMethod("Invoke")!;
        var parameters = call.GetParameters().Select(given => Expression.Parameter(given.ParameterType));
        return Expression.Lambda(type, Expression.Default(call.ReturnType), parameters).Compile();
    }

    private Array One(Type theirs)
    {
        var array = Array.CreateInstance(Overload.Local(theirs)!, 1);
        array.SetValue(Make(theirs, ""), 0);
        return array;
    }

    private object Fields(Type theirs, Type type)
    {
        var value = Activator.CreateInstance(type)!;
        foreach (var field in theirs.GetFields(BindingFlags.Public | BindingFlags.Instance))
        {
            type.GetField(field.Name)?.SetValue(value, Make(field.FieldType, field.Name));
        }
        return value;
    }

    private object? Construct(Type theirs)
    {
        var constructor = new Overload(theirs.GetConstructors().MinBy(c => c.GetParameters().Length)!);
        return constructor.Invoke(null, Arguments(constructor));
    }
}
