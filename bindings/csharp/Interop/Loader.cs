using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Gangway;

/// <summary>Finds libgangway for the imports, and refuses one of another version.</summary>
internal static unsafe class Loader
{
    public const string Name = "gangway";

    [ModuleInitializer]
    [SuppressMessage("Usage", "CA2255", Justification = "Only registers; nothing loads before a call.")]
    internal static void Register() => NativeLibrary.SetDllImportResolver(typeof(Loader).Assembly, Load);

    private static nint Load(string name, Assembly assembly, DllImportSearchPath? searchPath)
    {
        var library = Environment.GetEnvironmentVariable("GANGWAY_LIBRARY") is { Length: > 0 } path
            ? NativeLibrary.Load(path)
            : NativeLibrary.Load(name, assembly, searchPath);
        var getVersion = NativeLibrary.GetExport(library, nameof(Imports.gw_library_get_version));
        var version = Text.Read(((delegate* unmanaged<nint>)getVersion)());
        return version == Build.Version
            ? library
            : throw new DllNotFoundException($"Gangway {Build.Version} found libgangway {version}.");
    }
}
