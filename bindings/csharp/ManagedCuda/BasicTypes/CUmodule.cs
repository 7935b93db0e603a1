namespace ManagedCuda.BasicTypes;

/// <summary>The driver's module.</summary>
public partial struct CUmodule
{
    /// <summary>The raw value.</summary>
    public IntPtr Pointer;

    /// <summary>When the driver loads a module's kernels.</summary>
    public static CUmoduleLoadingMode GetLoadingMode =>
        (CUmoduleLoadingMode)gw_device_get_option(Device.Current, gw_device_option.GW_OPTION_LAZY_LOADING);

    /// <summary>How many kernels the module has.</summary>
    public readonly uint FunctionCount => (uint)KernelNames().Length;

    /// <summary>The module's kernels, in the order of their names.</summary>
    public readonly CUfunction[] EnumerateFunctions()
    {
        using var module = Borrow();
        return Array.ConvertAll(KernelNames(), name =>
        {
            using var kernel = gw_kernel_create(module, name);
            return new CUfunction { Pointer = (IntPtr)gw_kernel_get_raw(kernel) };
        });
    }

    /// <summary>Fills an array with the first of them.</summary>
    public readonly void EnumerateFunctions(CUfunction[] functions, uint numFunctions)
    {
        var all = EnumerateFunctions();
        Array.Copy(all, NotNull(functions), Math.Min(all.Length, numFunctions));
    }

    internal readonly ModuleHandle Borrow() =>
        gw_module_wrap(default, (ulong)Pointer, gw_ownership.GW_BORROW);

    private readonly string[] KernelNames()
    {
        using var module = Borrow();
        return Text.Decode(gw_module_get_kernel_names(module))
            .Split(['\n'], StringSplitOptions.RemoveEmptyEntries);
    }
}

/// <summary>The driver's kernel. Its members need one that Gangway gave out.</summary>
public partial struct CUfunction
{
    /// <summary>The raw value.</summary>
    public IntPtr Pointer;

    /// <summary>Always Loaded: Gangway loads a kernel when it finds it.</summary>
    public readonly CUfunctionLoadingState IsLoaded
    {
        get
        {
            Load();
            return CUfunctionLoadingState.Loaded;
        }
    }

    /// <summary>Checks that this is a live kernel, which is loaded already.</summary>
    public readonly void Load() => Borrow().Dispose();

    /// <summary>The kernel's lowered name.</summary>
    public readonly string GetName()
    {
        using var kernel = Borrow();
        return Text.Decode(gw_kernel_get_name(kernel));
    }

    /// <summary>The kernel's module.</summary>
    public readonly CUmodule GetModule()
    {
        using var kernel = Borrow();
        using var module = gw_kernel_get_module(kernel);
        return new() { Pointer = (IntPtr)gw_module_get_raw(module) };
    }

    internal readonly KernelHandle Borrow() => gw_kernel_wrap(default, (ulong)Pointer);
}
