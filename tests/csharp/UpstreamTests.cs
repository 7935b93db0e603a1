using System.IO.Enumeration;
using System.Reflection;
using System.Text.RegularExpressions;
using ManagedCuda.NVRTC;

namespace GangwayTests;

/// <summary>
/// Holds each mirrored overload against ManagedCuda's. upstream/results.txt has what ManagedCuda gave on a
/// GPU, and upstream/differences.txt what Gangway gives instead on purpose.
/// </summary>
public partial class UpstreamTests
{
    // Each library runs in a process of its own, since the calls change limits and the current context.
    private static readonly Lazy<Dictionary<string, string>> OurValues = new(() => Run(Ours, "values"));
    private static readonly Lazy<Dictionary<string, string>> TheirValues = new(() => Run(Theirs, "values"));
    private static readonly Lazy<Dictionary<string, string>> OurCalls = new(() => RunOnDevice(Ours));

    internal static Assembly Assembly =>
        Assembly.LoadFrom(Path.Combine(Given("UPSTREAM_CLIENT"), "../ManagedCuda.dll"));

    private static string[] Ours => [typeof(UpstreamTests).Assembly.Location, "--client"];

    private static string[] Theirs => [Given("UPSTREAM_CLIENT")];

    // These need a window or a GPU's linker, and have tests of their own.
    [GeneratedRegex("OpenGL|Graphics|CudaLinker")]
    private static partial Regex TestedElsewhere { get; }

    // Upstream gives the limits of 2D textures for 3D ones, and each library has its own version.
    [GeneratedRegex(@"Texture3D(Width|Height|Depth)\(|NativeMethods.get_Version")]
    private static partial Regex NotComparable { get; }

    [Fact]
    public void EveryMirroredOverloadIsCalled()
    {
        var calls = OurCalls.Value.Concat(OurValues.Value).ToDictionary();
        var uncalled =
            from type in Assembly.ExportedTypes
            where !type.IsEnum && !type.IsInterface && !type.IsSubclassOf(typeof(Delegate))
            from overload in Overload.Of(type)
            where overload.Ours is not null
            let call = overload.Signature(families: !Sweep.ValueTypes.IsMatch(type.FullName!))
            where calls.GetValueOrDefault(call, Sweep.NotCalled).Contains(Sweep.NotCalled)
            select call;
        // .NET no longer serialises exceptions.
        Assert.Equal(
            ["CudaException.GetObjectData(SerializationInfo, StreamingContext)"],
            uncalled.Where(call => !TestedElsewhere.IsMatch(call)));
    }

    [Fact]
    public void EachCallGivesUpstreamsResultOrAListedOne()
    {
        var theirs = Recorded("results").Concat(TheirValues.Value).ToDictionary();
        var ours = OurCalls.Value.Concat(OurValues.Value)
            .ToDictionary(call => call.Key, call => Anywhere(call.Value));
        Assert.Equal(theirs.Keys.Order(), ours.Keys.Order());
        // A member that is missing in all its forms is GuideTests' business.
        var different = ours.GroupBy(call => call.Key.Split('(')[0])
            .Where(member => member.Any(call => call.Value != Sweep.Absent)).SelectMany(member => member)
            .Where(call => call.Value.Split(" / ").Except(theirs[call.Key].Split(" / ")).Any()).ToList();

        var listed = Recorded("differences");
        static bool Covers(KeyValuePair<string, string> line, KeyValuePair<string, string> call) =>
            line.Value == call.Value && FileSystemName.MatchesSimpleExpression(line.Key, call.Key, false);
        Empty(
        [
            .. from call in different
               where !listed.Any(line => Covers(line, call))
               select $"{call.Key}{Sweep.Arrow}{call.Value}\n    but upstream: {theirs[call.Key]}",
            .. from line in listed
               where !different.Any(call => Covers(line, call))
               select $"{line.Key} is listed, but is no such difference",
        ]);
    }

    [Fact]
    public void UpstreamStillGivesTheRecordedResults()
    {
        NeedGpu();
        var theirs = RunOnDevice(Theirs);
        var now = theirs.Select(call => call.Key + Sweep.Arrow + Anywhere(call.Value)).ToList();
        var recorded = Recorded("results").Select(call => call.Key + Sweep.Arrow + call.Value);
        var changed = now.Except(recorded).ToList();
        if (changed.Count > 0)
        {
            File.WriteAllLines("results.txt", now);
            changed.Add($"{Path.GetFullPath("results.txt")} holds the new record.");
        }
        Empty(
        [
            .. changed,
            .. from call in OurCalls.Value
               where call.Value.Contains(Sweep.OnThisDevice) && call.Value != theirs[call.Key]
               where !NotComparable.IsMatch(call.Key)
               select $"{call.Key}{Sweep.Arrow}{call.Value}\n    but upstream: {theirs[call.Key]}",
        ]);
    }

    private static void Empty(string[] faults) => Assert.True(faults is [], string.Join('\n', faults));

    private static string Anywhere(string outcome) => outcome.Split(Sweep.OnThisDevice)[0];

    private static Dictionary<string, string> Recorded(string name)
    {
        using var reader = new StreamReader(typeof(UpstreamTests).Assembly.GetManifestResourceStream(name)!);
        return Parse(reader.ReadToEnd());
    }

    private static Dictionary<string, string> RunOnDevice(string[] client)
    {
        using var folder = new TemporaryFolder();
        using var program = new CudaRuntimeCompiler(Client.Source, "client.cu");
        program.Compile();
        File.WriteAllBytes(folder["client.ptx"], program.GetPTX());
        return Run(client, "device", folder["client.ptx"]);
    }

    private static Dictionary<string, string> Run(string[] client, params string[] arguments) =>
        Parse(Dotnet([.. client, .. arguments]).Succeeded().Output);

    private static Dictionary<string, string> Parse(string text) => text.ReplaceLineEndings("\n").Split('\n')
        .Where(line => line is not ([] or ['#', ..])).Select(line => line.Split(Sweep.Arrow, 2))
        .ToDictionary(call => call[0], call => call[1]);
}
