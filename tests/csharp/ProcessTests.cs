using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace GangwayTests;

public class ProcessTests
{
    [Theory]
    [InlineData(nameof(Scenarios.Return))]
    [InlineData(nameof(Scenarios.Exit))]
    public void ExitIsCleanAndListsEachLeakOnce(string how)
    {
        var report = Scenario(how, ("GANGWAY_LEAKS", "1")).Errors;
        string[] kinds = ["stream", "pinned", "variable", "array", "event", "surface", "resident"];
        foreach (var kind in kinds)
        {
            Assert.True(Regex.Count(report, $"open-{kind}") == 1, $"open-{kind} in:\n{report}");
        }
        var forgotten = Assert.Single(report.Split('\n'), line => line.Contains("forgotten-variable"));
        Assert.Contains("12345", forgotten);
        Assert.Contains("Scenarios.cs", forgotten);
        Assert.Matches("54321 bytes.*Scenarios.cs", report);
        Assert.DoesNotMatch("closed-variable|98765 bytes", report);
    }

    [Fact]
    public void ALostDeviceFailsWorkAndAllowsDisposal() => Scenario(nameof(Scenarios.Fault));

    [Fact]
    public void TheLastContextFreesOnlyWhatWasSpared() => Scenario(nameof(Scenarios.LastContext));

    [Theory]
    [InlineData(nameof(Scenarios.TwoDevices))]
    [InlineData(nameof(Scenarios.FlowOfDevices))]
    [InlineData(nameof(Scenarios.NestedContexts))]
    [InlineData(nameof(Scenarios.AThreadOfOnesOwn))]
    public void ObjectsKeepToTheirDevices(string scenario) =>
        Scenario(scenario, ("GANGWAY_DEVICE", "host"), ("GANGWAY_HOST_DEVICES", "2"));

    [Fact]
    public void AskingForCudaNeverFallsBack()
    {
        var outcome =
            Scenario(nameof(Scenarios.NoDevice), ("GANGWAY_DEVICE", "cuda"), ("CUDA_VISIBLE_DEVICES", "-1"));
        Assert.Matches("(?i)cuda", outcome.Output);
    }

    [Fact]
    public void AMissingLibraryIsNamed() =>
        Assert.Contains(
            "absent.so", Scenario(nameof(Scenarios.NoLibrary), ("GANGWAY_LIBRARY", "absent.so")).Output);

    [Fact]
    public void ALibraryOfAnotherVersionIsRefused()
    {
        var outcome = Scenario(nameof(Scenarios.NoLibrary), ("GANGWAY_LIBRARY", Given("OTHER_VERSION")));
        Assert.Contains($"Gangway {Library.Version} found libgangway 0.0.0", outcome.Output);
    }

    [Fact]
    public void TheDemoSmoothsAndProjects()
    {
        const int W = 35, H = 6, D = 3;
        using var folder = new TemporaryFolder();
        var voxels = new byte[W * H * D];
        new Random(1).NextBytes(voxels);
        File.WriteAllBytes(folder["in.raw"], voxels);
        Dotnet([Given("DEMO"), folder["in.raw"], $"{W}x{H}x{D}", "--out", folder["out"]]).Succeeded();

        int Voxel(int x, int y, int z) =>
            voxels[(((Math.Clamp(z, 0, D - 1) * H) + Math.Clamp(y, 0, H - 1)) * W) + Math.Clamp(x, 0, W - 1)];
        int Sum(int x, int y, int z) =>
            Enumerable.Range(0, 27).Sum(n => Voxel(x + (n % 3) - 1, y + (n / 3 % 3) - 1, z + (n / 9) - 1));
        var smoothed =
            voxels.Select((_, i) => (byte)((Sum(i % W, i / W % H, i / W / H) + 13) / 27)).ToArray();
        Assert.Equal(smoothed, File.ReadAllBytes(folder["out/smoothed.raw"]));
        var picture = File.ReadAllBytes(folder["out/projection.bmp"]);
        Assert.Equal(picture.Length, BitConverter.ToInt32(picture, 2));
        Assert.Equal(Enumerable.Range(0, D).Max(z => smoothed[(z * W * H) + W + 2]), picture[54 + 108 + 6]);
    }

    [Fact]
    public void CublasSharesMemoryBothWays()
    {
        NeedGpu();
        Assert.SkipUnless(NativeLibrary.TryLoad("libcublas.so.13", out _), "needs CUDA 13's cuBLAS");
        Assert.Contains("12, 24, 36", Dotnet([Given("CUBLAS_EXAMPLE")]).Succeeded().Output);
    }

    private static Outcome Scenario(string name, params (string, string?)[] environment) =>
        Dotnet([typeof(Scenarios).Assembly.Location, "--scenario", name], environment).Succeeded();
}
