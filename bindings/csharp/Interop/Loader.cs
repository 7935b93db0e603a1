using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Gangway;

/// <summary>Finds the native library for the imports, and refuses one of another version.</summary>
internal static unsafe class Loader
{
    public const string Name = "gangway";

    private static readonly string[] Supported = ["linux-x64", "linux-arm64", "win-x64"];

    /// <summary>The process's platform, as NuGet names it.</summary>
    public static string Platform =>
        $"{SystemName}-{RuntimeInformation.ProcessArchitecture}".ToLowerInvariant();

    private static string SystemName =>
        OperatingSystem.IsWindows() ? "win"
#if NET
        : RuntimeInformation.RuntimeIdentifier.Contains("musl") ? "linux-musl"
#endif
        : OperatingSystem.IsLinux() ? "linux"
        : OperatingSystem.IsMacOS() ? "osx"
        : RuntimeInformation.OSDescription.Split(' ')[0];

    // Windows would take gangway.dll for this assembly.
    private static string FileName => OperatingSystem.IsWindows() ? "gangway_native.dll" : "libgangway.so";

#if NET
    [ModuleInitializer]
    [SuppressMessage("Usage", "CA2255", Justification = "Only registers; nothing loads before a call.")]
    internal static void Register() => NativeLibrary.SetDllImportResolver(
        typeof(Loader).Assembly, (_, assembly, searchPath) => Load(assembly, searchPath));
#else
    private static nint Loaded => field != 0 ? field : field = Load(typeof(Loader).Assembly, null);

    public static T Bind<T>(string function) =>
        Marshal.GetDelegateForFunctionPointer<T>(NativeLibrary.GetExport(Loaded, function));
#endif

    /// <summary>Why the package has no library for a process, or null if it has.</summary>
    public static string? FindRefusal(string platform, bool is64Bit) =>
        !is64Bit
            ? $"Gangway needs a 64-bit process, and this one is 32-bit ({platform}). " +
                "In the program's project, set PlatformTarget to x64 or turn Prefer32Bit off."
        : !Supported.Contains(platform)
            ? $"Gangway has no native library for {platform}, only for {string.Join(", ", Supported)}."
        : null;

    private static nint Load(Assembly assembly, DllImportSearchPath? searchPath)
    {
        // Someone who names a library may have built it for another platform.
        var path = Environment.GetEnvironmentVariable("GANGWAY_LIBRARY");
        var isNamed = Environment.Is64BitProcess && !string.IsNullOrEmpty(path);
        if (!isNamed && FindRefusal(Platform, Environment.Is64BitProcess) is { } refusal)
        {
            throw new PlatformNotSupportedException(refusal);
        }
        var library =
            isNamed ? NativeLibrary.Load(path!) : NativeLibrary.Load(FileName, assembly, searchPath);
        var getVersion = NativeLibrary.GetExport(library, nameof(Imports.gw_library_get_version));
        var version = Text.Read(((delegate* unmanaged[Cdecl]<nint>)getVersion)());
        return version == Build.Version
            ? library
            : throw new DllNotFoundException($"Gangway {Build.Version} found libgangway {version}.");
    }
}
