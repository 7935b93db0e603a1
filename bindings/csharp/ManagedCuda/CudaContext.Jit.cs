namespace ManagedCuda;

// Loading code with options for the driver's compiler.
public unsafe partial class CudaContext
{
    /// <summary>Loads a module with options, whose logs can be read afterwards even if it fails.</summary>
    public CUmodule LoadModulePTX(string modulePath, CudaJitOptionCollection? options) =>
        LoadWith(options, linker => Load(linker, modulePath));

    /// <summary>Loads a module with options, and writes their results into the values.</summary>
    public CUmodule LoadModulePTX(string modulePath, CUJITOption[]? options, object?[]? values) =>
        LoadWith(JitArrays.Of(options, values), linker => Load(linker, modulePath));

    /// <summary>Loads a module with options, and finds a kernel in it.</summary>
    public CudaKernel LoadKernelPTX(
        string modulePath, string kernelName, CudaJitOptionCollection? options) =>
        Find(LoadModulePTX(modulePath, options), kernelName);

    /// <summary>Loads a module with options, and finds a kernel in it.</summary>
    public CudaKernel LoadKernelPTX(
        string modulePath, string kernelName, CUJITOption[]? options, object?[]? values) =>
        Find(LoadModulePTX(modulePath, options, values), kernelName);

    /// <summary>Loads a module with options, whose logs can be read afterwards even if it fails.</summary>
    public CUmodule LoadModulePTX(byte[] moduleImage, CudaJitOptionCollection? options) =>
        LoadWith(options, linker => Load(linker, moduleImage));

    /// <summary>Loads a module with options, and writes their results into the values.</summary>
    public CUmodule LoadModulePTX(byte[] moduleImage, CUJITOption[]? options, object?[]? values) =>
        LoadWith(JitArrays.Of(options, values), linker => Load(linker, moduleImage));

    /// <summary>Loads a module with options, and finds a kernel in it.</summary>
    public CudaKernel LoadKernelPTX(
        byte[] moduleImage, string kernelName, CudaJitOptionCollection? options) =>
        Find(LoadModulePTX(moduleImage, options), kernelName);

    /// <summary>Loads a module with options, and finds a kernel in it.</summary>
    public CudaKernel LoadKernelPTX(
        byte[] moduleImage, string kernelName, CUJITOption[]? options, object?[]? values) =>
        Find(LoadModulePTX(moduleImage, options, values), kernelName);

    /// <summary>Loads a module with options, whose logs can be read afterwards even if it fails.</summary>
    public CUmodule LoadModulePTX(Stream moduleImage, CudaJitOptionCollection? options) =>
        LoadWith(options, linker => Load(linker, Jit.ReadAll(moduleImage)));

    /// <summary>Loads a module with options, and writes their results into the values.</summary>
    public CUmodule LoadModulePTX(Stream moduleImage, CUJITOption[]? options, object?[]? values) =>
        LoadWith(JitArrays.Of(options, values), linker => Load(linker, Jit.ReadAll(moduleImage)));

    /// <summary>Loads a module with options, and finds a kernel in it.</summary>
    public CudaKernel LoadKernelPTX(
        Stream moduleImage, string kernelName, CudaJitOptionCollection? options) =>
        Find(LoadModulePTX(moduleImage, options), kernelName);

    /// <summary>Loads a module with options, and finds a kernel in it.</summary>
    public CudaKernel LoadKernelPTX(
        Stream moduleImage, string kernelName, CUJITOption[]? options, object?[]? values) =>
        Find(LoadModulePTX(moduleImage, options, values), kernelName);

    private static ModuleHandle Load(LinkerHandle linker, byte[] moduleImage)
    {
        fixed (byte* image = NotNull(moduleImage))
        {
            return gw_linker_load(linker, image, (ulong)moduleImage.Length);
        }
    }

    // Source is compiled to machine code, and so is all that the host device loads: no option applies.
    private ModuleHandle Load(LinkerHandle linker, string modulePath) =>
        Target.IsHost || Path.GetExtension(NotNull(modulePath)) == ".cu" || !File.Exists(modulePath)
            ? gw_module_load_file(this, modulePath)
            : Load(linker, File.ReadAllBytes(modulePath));

    private CUmodule LoadWith(IJitOptions? options, Func<LinkerHandle, ModuleHandle> load)
    {
        using var linker = gw_linker_create(this);
        options?.Apply(linker);
        return Spare(Jit.Run(linker, [options], load));
    }
}
