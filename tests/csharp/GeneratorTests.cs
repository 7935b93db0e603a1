namespace GangwayTests;

/// <summary>Adds functions to a copy of the headers, and looks at the C# that they become.</summary>
[Trait("Needs", "toolchain")]
public sealed class GeneratorTests : IDisposable
{
    private readonly TemporaryFolder folder = new();

    public void Dispose() => folder.Dispose();

    [Fact]
    public void ANewFunctionIsADocumentedMemberThatCallsIt()
    {
        Generate("""
            /** How far the stream is, if `scale` < 3. */
            GW_API gw_status gw_stream_measure(gw_stream stream, double scale, uint32_t* step, double* part);
            /** The stream's weight. */
            GW_API gw_status gw_stream_get_weight(gw_stream stream, uint64_t* weight);
            /** Changes it. */
            GW_API gw_status gw_stream_set_weight(gw_stream stream, uint64_t weight);
            """).Succeeded();
        File.WriteAllText(folder["added.c"], """
            #include <gangway/gangway.h>
            static uint64_t kept;
            gw_status gw_stream_measure(gw_stream stream, double scale, uint32_t* step, double* part) {
              *step = 7, *part = scale / 4;
              return gw_stream_wait(stream);
            }
            gw_status gw_stream_get_weight(gw_stream s, uint64_t* weight) { return *weight = kept, GW_OK; }
            gw_status gw_stream_set_weight(gw_stream s, uint64_t weight) { return kept = weight, GW_OK; }
            """);
        var (library, sources, build) = (Given("GANGWAY_LIBRARY"), Given("BINDING"), Given("BINDING_BUILD"));
        Run("cc", [
            "-shared", "-fPIC", "-I", folder[""], "-o", folder["added.so"], folder["added.c"], library,
            $"-Wl,-rpath,{Path.GetDirectoryName(library)}"]).Succeeded();
        foreach (var file in Directory.GetFiles(build, "*.g.cs").Where(file => !file.EndsWith("Native.g.cs")))
        {
            File.Copy(file, folder[Path.GetFileName(file)]);
        }
        // The binding's own project, made a program by this one further source.
        File.WriteAllText(folder["Main.g.cs"], """
            using var stream = new ManagedCuda.CudaStream { Weight = 1L << 40 };
            var measured = stream.Measure(scale: 2);
            Console.Write($"{stream.Weight} {measured.Step} {measured.Part}");
            """);
        Dotnet([
            "build", Path.Combine(sources, "Gangway.csproj"), "--output", folder["out"], "--artifacts-path",
            folder["work"], "--disable-build-servers", "-warnaserror", $"-property:GangwayBuild={folder[""]}",
            "-property:OutputType=Exe", "-property:UseAppHost=false"]).Succeeded();

        var outcome = Dotnet([folder["out/Gangway.dll"]], ("GANGWAY_LIBRARY", folder["added.so"]));
        Assert.Equal("1099511627776 7 0.5", outcome.Succeeded().Output);
        var documentation = File.ReadAllText(folder["out/Gangway.xml"]);
        Assert.Contains("<summary>How far the stream is, if <c>scale</c> &lt; 3.</summary>", documentation);
        Assert.Contains("<summary>The stream's weight.</summary>", documentation);
    }

    [Theory]
    [InlineData("long count")]
    [InlineData("bool wanted")]
    [InlineData("uint16_t count")]
    [InlineData("short* count")]
    [InlineData("const double* values")]
    [InlineData("const gw_event* events")]
    [InlineData("char* text")]
    [InlineData("float corners[4]")]
    [InlineData("void (*callback)(void)")]
    public void ATypeWithNoMappingFailsTheBuildByName(string parameter)
    {
        var outcome = Generate($"/** Odd. */ GW_API gw_status gw_stream_odd(gw_stream stream, {parameter});");
        Assert.NotEqual(0, outcome.ExitCode);
        Assert.Matches("does not map.*gw_stream_odd", outcome.Errors);
        Assert.False(File.Exists(folder["Native.g.cs"]));
    }

    private Outcome Generate(string declarations)
    {
        Directory.CreateDirectory(folder["gangway"]);
        foreach (var header in Directory.GetFiles(Path.Combine(Given("HEADERS"), "gangway")))
        {
            File.Copy(header, folder[$"gangway/{Path.GetFileName(header)}"]);
        }
        File.AppendAllText(folder["gangway/stream.h"], declarations);
        var script = Path.Combine(Given("BINDING"), "../swig/csharp.py");
        return Run("python3", [script, Given("SWIG"), folder[""], folder["Native.g.cs"]]);
    }
}
