using System.Globalization;
using System.Reflection;
using System.Text.RegularExpressions;

namespace GangwayTests;

/// <summary>
/// Calls each of ManagedCuda's public members of the mirrored types, in the library that this file is built
/// against, and prints a line for each: "call => what happened".
/// </summary>
internal sealed partial class Sweep(Assembly upstream, string filter, TextWriter output)
{
    public const string Arrow = " => ";

    /// <summary>What follows this in a line depends on the device.</summary>
    public const string OnThisDevice = " ~ ";

    public const string Absent = "absent", NotCalled = "not called";

    /// <summary>The types that need no device.</summary>
    [GeneratedRegex(@"VectorTypes\.|\.(SizeT|half2?|CudaTextureDescriptor)$")]
    public static partial Regex ValueTypes { get; }

    [GeneratedRegex(@"
        \.(CU(deviceptr|stream|device|module|function|array)|PrimaryContext|CudaJ(O|itOption)\w*
          |Cuda(Context|DeviceProperties|Exception|Kernel|Stream|Event|StopWatch|ResourceDesc|SurfObject
               |TexObject|Array[123]D|MipmappedArray|(Pitched)?DeviceVariable`1|\w+HostMemory`1))$
        |DriverAPINativeMethods(\+(\w+Memcpy_v2|Memset\w*|MemoryManagement|Streams|Events))?$",
        RegexOptions.IgnorePatternWhitespace)]
    public static partial Regex DeviceTypes { get; }

    // These need a window, use managed memory, take untyped memory, or wait for a value that never comes.
    [GeneratedRegex("Direct|OpenGL|GetObjectData|AllocManaged|AttachMem|Prefetch|Advise|MemRange|WaitValue" +
        "|BatchMemOp|cuPointer")]
    private static partial Regex Uncallable { get; }

    [GeneratedRegex(@"Properties\.|GetDevice(Name|Co)|Version|GetTotal|_Registers|(Const|Local)Memory" +
        "|Occupancy|GetLimit|PriorityRange|Gflops")]
    private static partial Regex DependsOnDevice { get; }

    // Times, free memory, hashes and addresses.
    [GeneratedRegex(@"\.Run\(|Elapsed|GetFree|MemGetInfo|GetHashCode|BufferID|P2P|CUdeviceptr\.ToString")]
    private static partial Regex DiffersEachTime { get; }

    public void Values() => Each(ValueTypes, families: false, (overload, signature) =>
    {
        var count = overload.Parameters.Length;
        var receiver = overload.HasReceiver ? Value(overload.Owner, count) : null;
        var arguments = overload.Parameters.Select(parameter => Value(
            parameter.ParameterType == typeof(object) ? overload.Owner : parameter.ParameterType,
            parameter.Position));
        return Call(overload, signature, receiver, [.. arguments], new Describer());
    });

    /// <summary>A line gives the plain variant's outcome, and then each other that differs from it.</summary>
    public void Devices(CudaContext context, string ptx)
    {
        var module = context.LoadModulePTX(ptx);
        Each(DeviceTypes, families: true, (overload, signature) =>
        {
            string Play(Scene scene) => scene.Play(
                (receiver, arguments) => Call(overload, signature, receiver, arguments, scene.Describer));
            var first = new Scene(overload, Variant.Plain, context, module, ptx);
            var plain = Play(first);
            return string.Join(" | ", [
                plain,
                .. from variant in Enum.GetValues<Variant>()[1..]
                   where first.Varies
                   let outcome = Play(new(overload, variant, context, module, ptx))
                   where outcome != plain
                   select $"{variant}: {outcome}",
            ]);
        });
    }

    public static string Failure(Exception e) =>
        e is CudaException refused ? $"{refused.CudaError}" : e.GetType().Name;

    private static string Call(
        Overload overload, string signature, object? receiver, object?[] arguments, Describer describer)
    {
        var names = overload.Parameters.Select(parameter => parameter.Name).Prepend("this");
        List<string> State() => Scene.Frees(overload) ? [] :
        [
            describer.Describe(receiver),
            .. overload.Parameters.Select(p => p.ParameterType.IsByRef ? arguments[p.Position] : null)
                .Select(describer.Describe),
        ];
        var before = State();
        object? result;
        try
        {
            result = overload.Invoke(receiver, arguments);
        }
        catch (Exception e)
        {
            return Failure(e);
        }
        var changes = names.Zip(before, State()).Where(state => state.Second != state.Third);
        var outcome = string.Join(", ",
            changes.Select(state => $"{state.First} is {state.Third}").Prepend(describer.Describe(result)));
        Scene.Keep(result);
        return DiffersEachTime.IsMatch(signature) ? "done"
            : DependsOnDevice.IsMatch(signature) ? $"done{OnThisDevice}{outcome}"
            : outcome;
    }

    // Each component differs, the second operand is negative where it can be, and bytes overflow.
    private static object Value(Type theirs, int position, int component = 0)
    {
        var type = Overload.Local(theirs)!;
        var signed = Type.GetTypeCode(type) is TypeCode.SByte or TypeCode.Int16 or TypeCode.Int32
            or TypeCode.Int64 or TypeCode.Single or TypeCode.Double;
        var number = (position == 0 ? 100 : 5 + (2 * position)) + (3 * component);
        if (type.IsEnum)
        {
            return Enum.ToObject(type, (position + 1) % 2);
        }
        if (type.IsPrimitive)
        {
            return type == typeof(nint) ? (nint)number
                : type == typeof(nuint) ? (object)(nuint)number
                : Convert.ChangeType(
                    signed && position == 1 ? -number : number, type, CultureInfo.InvariantCulture);
        }
        if (type == typeof(SizeT) || type.IsArray)
        {
            return type.IsArray ? new float[] { 1, 2, 3, 4 } : new SizeT(number);
        }
        var value = Activator.CreateInstance(type)!;
        foreach (var (index, field) in theirs.GetFields(BindingFlags.Public | BindingFlags.Instance).Index())
        {
            type.GetField(field.Name)!.SetValue(value, Value(field.FieldType, position, index));
        }
        return value;
    }

    private void Each(Regex types, bool families, Func<Overload, string, string> call)
    {
        var signatures =
            from type in upstream.ExportedTypes
            where types.IsMatch(type.FullName!) && !type.IsEnum && !type.IsInterface
            from overload in Overload.Of(type)
            group overload by overload.Signature(families) into family
            where Regex.IsMatch(family.Key, filter)
            select family;
        foreach (var family in signatures.OrderBy(family => family.Key, StringComparer.Ordinal))
        {
            // The call comes first, so that a crash shows where it was.
            output.Write(family.Key + Arrow);
            var outcomes = family.Select(overload => overload.Ours is null ? Absent
                : Uncallable.IsMatch(family.Key) ? NotCalled
                : call(overload, family.Key));
            output.WriteLine(string.Join(" / ", outcomes.Distinct()));
        }
    }
}
