namespace ManagedCuda;

// Loading code. Core tells PTX, cubins and fatbins apart, so upstream's names for them are alike.
public unsafe partial class CudaContext
{
    /// <summary>Loads PTX, a cubin or a fatbin from a file. A *.cu file is compiled first.</summary>
    public CUmodule LoadModule(string modulePath) => Spare(gw_module_load_file(this, modulePath));

    /// <inheritdoc cref="LoadModule"/>
    public CUmodule LoadModulePTX(string modulePath) => LoadModule(modulePath);

    /// <summary>
    /// Loads PTX, a cubin or a fatbin, until UnloadModule or the device's last context goes.
    /// </summary>
    public CUmodule LoadModulePTX(byte[] moduleImage)
    {
        ArgumentNullException.ThrowIfNull(moduleImage);
        fixed (byte* image = moduleImage)
        {
            return Spare(gw_module_load(this, image, (ulong)moduleImage.Length));
        }
    }

    /// <summary>Loads all of a stream: from its start, if it can seek.</summary>
    public CUmodule LoadModulePTX(Stream moduleImage) => LoadModulePTX(Jit.ReadAll(moduleImage));

    /// <inheritdoc cref="LoadModulePTX(byte[])"/>
    public CUmodule LoadModuleFatBin(byte[] moduleImage) => LoadModulePTX(moduleImage);

    /// <inheritdoc cref="LoadModulePTX(Stream)"/>
    public CUmodule LoadModuleFatBin(Stream moduleImage) => LoadModulePTX(moduleImage);

    /// <summary>Loads a module and finds a kernel in it.</summary>
    public CudaKernel LoadKernel(string modulePath, string kernelName) =>
        Find(LoadModule(modulePath), kernelName);

    /// <inheritdoc cref="LoadKernel"/>
    public CudaKernel LoadKernelPTX(string modulePath, string kernelName) =>
        LoadKernel(modulePath, kernelName);

    /// <inheritdoc cref="LoadKernel"/>
    public CudaKernel LoadKernelPTX(byte[] moduleImage, string kernelName) =>
        Find(LoadModulePTX(moduleImage), kernelName);

    /// <inheritdoc cref="LoadKernel"/>
    public CudaKernel LoadKernelPTX(Stream moduleImage, string kernelName) =>
        Find(LoadModulePTX(moduleImage), kernelName);

    /// <inheritdoc cref="LoadKernel"/>
    public CudaKernel LoadKernelFatBin(byte[] moduleImage, string kernelName) =>
        LoadKernelPTX(moduleImage, kernelName);

    /// <inheritdoc cref="LoadKernel"/>
    public CudaKernel LoadKernelFatBin(Stream moduleImage, string kernelName) =>
        LoadKernelPTX(moduleImage, kernelName);

    /// <summary>Unloads a module, once its kernels, variables and queued work have let go of it.</summary>
    public void UnloadModule(CUmodule aModule) =>
        gw_module_wrap(this, (ulong)aModule.Pointer, gw_ownership.GW_OWN).Dispose();

    /// <summary>Unloads a kernel's module, and disposes the kernel.</summary>
    public void UnloadKernel(CudaKernel aKernel)
    {
        ArgumentNullException.ThrowIfNull(aKernel);
        UnloadModule(aKernel.CUModule);
        aKernel.Dispose();
    }

    /// <summary>The image with a NUL at its end, which Gangway's own loads do not need.</summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Performance", "CA1822", Justification = "Upstream's")]
    protected byte[] AddZeroToArray(byte[] image) => NotNull(image) is [.., 0] ? image : [.. image, 0];

    private static CUmodule Spare(ModuleHandle module)
    {
        var raw = gw_module_get_raw(module);
        LeaveToRawValue(module);
        return new() { Pointer = (IntPtr)raw };
    }

    private CudaKernel Find(CUmodule module, string kernelName)
    {
        try
        {
            return new(kernelName, module, this);
        }
        catch
        {
            UnloadModule(module);
            throw;
        }
    }
}
