using System.Reflection;

namespace GangwayTests;

public class PlatformTests
{
    [Theory]
    [InlineData("win-x86", false, "64-bit process, and this one is 32-bit (win-x86)")]
    [InlineData("linux-arm", false, "64-bit process, and this one is 32-bit (linux-arm)")]
    [InlineData("osx-arm64", true, "no native library for osx-arm64")]
    [InlineData("win-arm64", true, "no native library for win-arm64")]
    public void AProcessWithNoLibraryIsToldWhy(string platform, bool is64Bit, string expected) =>
        Assert.Contains(expected, Ask("FindRefusal", platform, is64Bit));

    [Fact]
    public void ThisProcessHasALibrary() => Assert.Null(Ask("FindRefusal", Ask("get_Platform")!, true));

    private static string? Ask(string method, params object[] arguments) =>
        (string?)typeof(Library).Assembly.GetType("Gangway.Loader")!
            .GetMethod(method, BindingFlags.Static | BindingFlags.Public)!.Invoke(null, arguments);
}
