using System.Globalization;
using System.Runtime.InteropServices;
using ManagedCuda.VectorTypes;

namespace GangwayTests;

/// <summary>Runs tests/cases.txt, which every language runs, and which explains its columns.</summary>
public class CaseTests
{
    // C# has no bfloat16, and its bool cannot go to a device.
    private static readonly Dictionary<string, Func<IntPtr, IDisposable>> Importers = new()
    {
        ["float16 2"] = Import<Half>,
        ["float32 4"] = Import<float>,
        ["float64 8"] = Import<double>,
        ["int16 2"] = Import<short>,
        ["uint16 2"] = Import<ushort>,
        ["int32 4"] = Import<int>,
        ["uint32 4"] = Import<uint>,
        ["int64 8"] = Import<long>,
        ["complex64 8"] = Import<cuFloatComplex>,
        ["struct 2"] = Import<uchar2>,
        ["struct 4"] = Import<uchar4>,
        ["struct 8"] = Import<float2>,
    };

    public static TheoryData<string> Handles => [.. Cases("handle")];

    public static TheoryData<string> Tensors =>
        [.. Cases("tensor").Where(line => line.Split(' ')[4] is not ("bfloat16" or "bool"))];

    [Theory]
    [MemberData(nameof(Handles))]
    public void AClassTakesAHandle(string line)
    {
        var columns = line.Split(' ');
        var (extent, expected) = (columns[3].Split('x').Select(Number).ToArray(), columns[6]);
        using var made = Classes.Of(columns[2]).Make(columns[1], extent);
        var result = Result(() =>
        {
            var (shared, reported) = Classes.Of(columns[5]).Share(columns[4], made.Handle);
            shared.Dispose();
            return expected == "accepted" ? expected : reported;
        });
        Assert.Equal(expected, result);
    }

    [Theory]
    [MemberData(nameof(Tensors))]
    public void AClassTakesATensor(string line)
    {
        const int DataType = 52; // Its offset in DLManagedTensorVersioned.
        var columns = line.Split(' ');
        using var memory = new CudaDeviceVariable<long>(2);
        var tensor = DLPack.Export(memory);
        var (code, bits, lanes) = (Number(columns[1]), Number(columns[2]), Number(columns[3]));
        Marshal.WriteInt32(tensor, DataType, code | (bits << 8) | (lanes << 16));
        var result = Result(() =>
        {
            Importers[$"{columns[4]} {columns[5]}"](tensor).Dispose();
            return "accepted";
        });
        if (result != "accepted")
        {
            DLPack.Release(tensor);
        }
        Assert.Equal(columns[6], result);
    }

    private static IEnumerable<string> Cases(string kind) =>
        from line in File.ReadLines(Given("TEST_CASES"))
        where line.StartsWith(kind, StringComparison.Ordinal)
        select string.Join(' ', line.Split(' ', StringSplitOptions.RemoveEmptyEntries));

    private static int Number(string text) => int.Parse(text, CultureInfo.InvariantCulture);

    private static ImportedTensor<T> Import<T>(IntPtr tensor) where T : struct => DLPack.Import<T>(tensor);

    private static string Result(Func<string> attempt)
    {
        try
        {
            return attempt();
        }
        catch (Exception e) when (e is ArgumentException or NotSupportedException)
        {
            return e is ArgumentException ? "refused" : "unsupported";
        }
    }

    /// <summary>The classes, with elements of one size.</summary>
    private abstract class Classes
    {
        public static Classes Of(string size) => size switch
        {
            "1" => new Classes<byte>(),
            "2" => new Classes<short>(),
            "8" => new Classes<long>(),
            _ => new Classes<int>(),
        };

        public abstract NativeObject Make(string kind, int[] extent);

        public abstract (NativeObject Shared, string Extent) Share(string role, NativeHandle handle);
    }

    private sealed class Classes<T> : Classes where T : struct
    {
        public override NativeObject Make(string kind, int[] extent) => kind switch
        {
            "device" => new CudaDeviceVariable<T>(size: extent[0]),
            "pinned" => new CudaPageLockedHostMemory<T>(extent[0]),
            "pitched" => new CudaPitchedDeviceVariable<T>(extent[0], extent[1]),
            "resident" => new ResidentArray<T>(extent[0]),
            "zero_copy" => new ZeroCopyResidentArray<T>(extent[0]),
            "array" => Volume(extent[0], extent.ElementAtOrDefault(1), extent.ElementAtOrDefault(2)),
            "stream" => new CudaStream(),
            "event" => new CudaEvent(),
            _ => throw new InvalidDataException(kind),
        };

        public override (NativeObject Shared, string Extent) Share(string role, NativeHandle h) => role switch
        {
            "buffer" => With(new CudaDeviceVariable<T>(h), o => $"{o.Size}"),
            "flat_buffer" => With(new CudaDynArray<T>(h), o => $"{o.Size}"),
            "pinned_buffer" => With(new CudaPageLockedHostMemory<T>(h), o => $"{o.Size}"),
            "pitched_buffer" => With(new CudaPitchedDeviceVariable<T>(h), o => $"{o.Width}x{o.Height}"),
            "resident" => With(new ResidentArray<T>(h), o => $"{o.Count}"),
            "zero_copy_resident" => With(new ZeroCopyResidentArray<T>(h), o => $"{o.Count}"),
            "array" => With(new CudaArray3D(h), o => $"{o.Width}x{o.Height}x{o.Depth}"),
            "array_1d" => With(new CudaArray1D(h), o => $"{o.Width}"),
            "array_2d" => With(new CudaArray2D(h), o => $"{o.Width}x{o.Height}"),
            "stream" => (new CudaStream(h), ""),
            "event" => (new CudaEvent(h), ""),
            _ => throw new InvalidDataException(role),
        };

        private static (NativeObject, string) With<TClass>(TClass shared, Func<TClass, string> extent)
            where TClass : NativeObject => (shared, extent(shared));
    }
}
