#if !NET
using System.ComponentModel;
using System.Reflection;

namespace Gangway;

/// <summary>What <see cref="Loader"/> needs of .NET's class of this name.</summary>
internal static class NativeLibrary
{
    private const int ResolveNow = 2;

    public static nint Load(string path)
    {
        if (OperatingSystem.IsWindows())
        {
            return LoadLibraryW(path) is var module and not 0
                ? module
                : throw Failure(path, new Win32Exception().Message);
        }
        // Binding dlerror clears the error, so it is bound first.
        dlerror();
        return dlopen(Text.Encode(path, nameof(path)), ResolveNow) is var library and not 0
            ? library
            : throw Failure(path, Text.Read(dlerror()));
    }

    /// <summary>Looks where the package's targets put the file, then where the system looks.</summary>
    public static nint Load(string file, Assembly assembly, DllImportSearchPath? _)
    {
        var domain = AppDomain.CurrentDomain;
        // A plug-in lies apart from its host, ASP.NET runs a copy of its bin, and .NET Core has a list.
        string?[] folders =
        [
            assembly.Location is "" ? null : Path.GetDirectoryName(assembly.Location),
            domain.BaseDirectory,
            .. $"{domain.RelativeSearchPath}".Split(';'),
            .. $"{domain.GetData("NATIVE_DLL_SEARCH_DIRECTORIES")}".Split(Path.PathSeparator),
        ];
        var paths =
            from folder in folders
            where !string.IsNullOrEmpty(folder)
            from subfolder in new[] { Path.Combine("runtimes", Loader.Platform, "native"), "" }
            select Path.Combine(domain.BaseDirectory, folder, subfolder, file);
        return Load(paths.FirstOrDefault(File.Exists) ?? file);
    }

    public static nint GetExport(nint library, string name) =>
        (OperatingSystem.IsWindows() ? GetProcAddress(library, name) : dlsym(library, name)) is var address
            and not 0
            ? address
            : throw new EntryPointNotFoundException($"Gangway's native library has no function {name}.");

    private static DllNotFoundException Failure(string path, string cause) =>
        new($"Gangway cannot load its native library '{path}' for {Loader.Platform}: {cause}");

    [DllImport("kernel32", CharSet = CharSet.Unicode, ExactSpelling = true, SetLastError = true)]
    private static extern nint LoadLibraryW(string path);

    [DllImport("kernel32", CharSet = CharSet.Ansi, ExactSpelling = true, BestFitMapping = false)]
    private static extern nint GetProcAddress(nint module, string name);

    [DllImport("libdl.so.2")]
    private static extern nint dlopen(byte[]? path, int flags);

    [DllImport("libdl.so.2", CharSet = CharSet.Ansi, BestFitMapping = false)]
    private static extern nint dlsym(nint library, string name);

    [DllImport("libdl.so.2")]
    private static extern nint dlerror();
}
#endif
