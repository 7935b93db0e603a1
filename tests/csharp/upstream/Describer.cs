using System.Globalization;
using System.Reflection;

namespace GangwayTests;

/// <summary>Writes results as text that is alike in each run: an address is a name and an offset.</summary>
internal sealed class Describer
{
    // What tells one object from another of its class.
    private static readonly string[] Properties =
    [
        "Size", "Width", "WidthInBytes", "Height", "Depth", "Pitch", "DevicePointer", "CUArray", "IsOwner",
        "IsRegisterd", "KernelName", "BlockDimensions", "GridDimensions", "DynamicSharedMemory", "DeviceId",
        "IsContextOwner", "Stream", "Event", "CudaError",
    ];

    private readonly List<(string Name, ulong First, ulong Bytes)> places = [];

    public void Name(string name, ulong address, int bytes = 1) => places.Add((name, address, (ulong)bytes));

    public string Describe(object? value) => value switch
    {
        null => "done",
        string text => text.TrimEnd('\0'),
        SizeT size => Describe((ulong)size),
        ulong number => Place(number) ?? $"{number}",
        IntPtr address => Address((ulong)address),
        Enum member => $"{member:D}",
        IFormattable number => number.ToString(null, CultureInfo.InvariantCulture),
        bool => $"{value}",
        Array { Length: > 8 } array => $"{array.Length} elements {Hash(Scene.BytesOf(array))}",
        Array array => $"[{string.Join(' ', array.Cast<object>().Select(Describe))}]",
        CudaResourceDesc desc => $"{desc.resType} " + Describe(desc.resType switch
        {
            CUResourceType.Linear => desc.res.linear,
            CUResourceType.Pitch2D => desc.res.pitch2D,
            _ => desc.res.hArray,
        }),
        ValueType => Fields(value),
        _ => Braces(
            from name in Properties
            let property = value.GetType().GetProperty(name)
            where property is not null
            select $"{name} {Describe(property.GetValue(value))}"),
    };

    public static string Hash(IEnumerable<byte> bytes) =>
        $"#{bytes.Aggregate(2166136261u, (hash, next) => (hash ^ next) * 16777619u) >> 8:x6}";

    private static string Braces(IEnumerable<string> parts) => $"{{{string.Join(", ", parts)}}}";

    private string Fields(object value) =>
        value.GetType().GetFields(BindingFlags.Public | BindingFlags.Instance) switch
        {
            [{ Name: "Pointer" } raw] => raw.GetValue(value) switch
            {
                SizeT address => Address(address),
                ulong handle => handle == 0 ? "0" : "new",
                var other => Describe(other),
            },
            var fields => Braces(fields.Select(field => Describe(field.GetValue(value)))),
        };

    private string Address(ulong address) => Place(address) ?? (address < 1000 ? $"{address}" : "new");

    private string? Place(ulong address) => places.Where(place => address - place.First < place.Bytes)
        .Select(place => address == place.First ? place.Name : $"{place.Name}+{address - place.First}")
        .FirstOrDefault();
}
