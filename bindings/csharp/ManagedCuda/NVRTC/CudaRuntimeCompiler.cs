namespace ManagedCuda.NVRTC;

/// <summary>Compiles CUDA C++ for the current device: by NVRTC, or by the system's C++ compiler.</summary>
public unsafe partial class CudaRuntimeCompiler : ProgramObject
{
    /// <summary>A program. <paramref name="name"/> is its file name in messages.</summary>
    public CudaRuntimeCompiler(string src, string? name) : this(src, name, null, null) { }

    /// <summary>A program, with the text and the name of each file that it includes.</summary>
    public CudaRuntimeCompiler(string src, string? name, string[]? headers, string[]? includeNames)
    {
        (headers, includeNames) = (headers ?? [], includeNames ?? []);
        if (headers.Length != includeNames.Length)
        {
            throw new ArgumentException(
                $"{includeNames.Length} names for {headers.Length} headers.", nameof(includeNames));
        }
        Attach(gw_program_create(default, src, name));
        foreach (var (includeName, header) in includeNames.Zip(headers))
        {
            AddHeader(includeName, header);
        }
    }

    /// <summary>Shares the program of a handle from C code.</summary>
    public CudaRuntimeCompiler(NativeHandle handle) => Attach(Share(handle, gw_role.GW_ROLE_PROGRAM));

    /// <summary>The version of the current device's compiler.</summary>
    public static Version GetVersion() => Device.CudaVersion(gw_device_get_compiler_version(Device.Current));

    /// <summary>The architectures that it knows, such as 90, ascending.</summary>
    public static int[] GetSupportedArchs() => Array.ConvertAll(
        Text.Decode(gw_device_get_compiler_architectures(Device.Current)).TrimEnd().Split('\n'), int.Parse);

    /// <summary>Compiles with NVRTC's options.</summary>
    /// <exception cref="NVRTCException">It does not compile. The message holds the log.</exception>
    public void Compile(params string[]? options)
    {
        var native = new nint[options?.Length ?? 0];
        try
        {
            for (var i = 0; i < native.Length; i++)
            {
                native[i] = Marshal.StringToCoTaskMemUTF8(Text.Checked(options![i], nameof(options)));
            }
            fixed (nint* first = native)
            {
                gw_program_compile(this, first, (ulong)native.Length);
            }
        }
        finally
        {
            Array.ForEach(native, Marshal.FreeCoTaskMem);
        }
    }

    /// <summary>The PTX. On the host device it is an image that the load calls accept.</summary>
    public byte[] GetPTX() => gw_program_get_image(this, gw_image_kind.GW_IMAGE_PTX);

    /// <summary>The PTX as text.</summary>
    public string GetPTXAsString() => Text.Decode(GetPTX());

    /// <summary>The cubin. On the host device it is an image that the load calls accept.</summary>
    public byte[] GetCubin() => gw_program_get_image(this, gw_image_kind.GW_IMAGE_CUBIN);

    /// <summary>The compiler's log, in UTF-8 with a NUL at the end.</summary>
    public byte[] GetLog() => gw_program_get_log(this);

    /// <summary>
    /// Loads the compiled program anew and finds a kernel. So each kernel has its own copy of the
    /// <c>__constant__</c> and <c>__device__</c> variables; those of <see cref="LoadKernels"/> share them.
    /// </summary>
    /// <exception cref="CudaException">The program has no kernel of this lowered name.</exception>
    public CudaKernel LoadKernel(string kernelName) => LoadKernels(kernelName)[0];

    /// <summary>Loads the compiled program once, and finds kernels that share its variables.</summary>
    /// <returns>The kernels, in order. The module is unloaded when all of them are disposed.</returns>
    /// <exception cref="CudaException">The program has no kernel of one of these lowered names.</exception>
    public CudaKernel[] LoadKernels(params ReadOnlySpan<string> kernelNames)
    {
        using var module = gw_module_load_program(this);
        List<CudaKernel> kernels = [];
        try
        {
            foreach (var name in kernelNames)
            {
                kernels.Add(new(name, module));
            }
            return [.. kernels];
        }
        catch
        {
            kernels.ForEach(kernel => kernel.Dispose());
            throw;
        }
    }
}
