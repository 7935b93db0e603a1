namespace ManagedCuda;

/// <summary>Links PTX, cubins and libraries into one cubin, for the current device. It needs a GPU.</summary>
public unsafe class CudaLinker : LinkerObject
{
    private readonly CudaJitOptionCollection? ownOptions;
    private readonly List<IJitOptions?> listeners;

    /// <summary>A linker with no options.</summary>
    public CudaLinker() : this(null) { }

    /// <summary>A linker with options, which must outlive it.</summary>
    public CudaLinker(CudaJitOptionCollection? options)
    {
        (ownOptions, listeners) = (options, [options]);
        Attach(gw_linker_create(default));
        Apply(options);
    }

    /// <summary>Adds a copy of an input. <see cref="Complete"/> reports the faults in its code.</summary>
    /// <param name="data">The code.</param>
    /// <param name="type">What it is.</param>
    /// <param name="name">Its name in the logs, or null.</param>
    /// <param name="options">Options for this input alone, or null.</param>
    public void AddData(byte[] data, CUJITInputType type, string? name, CudaJitOptionCollection? options)
    {
        lock (listeners)
        {
            try
            {
                Apply(options);
                fixed (byte* image = NotNull(data))
                {
                    gw_linker_add(this, (gw_linker_input)type, image, (ulong)data.Length, name);
                }
                listeners.Add(options);
            }
            finally
            {
                options?.Withdraw(this);
                Apply(ownOptions);
            }
        }
    }

    /// <summary>Adds all of a stream: from its start, if it can seek.</summary>
    public void AddData(Stream data, CUJITInputType type, string? name, CudaJitOptionCollection? options) =>
        AddData(Jit.ReadAll(data), type, name, options);

    /// <summary>Adds a file.</summary>
    public void AddFile(string filename, CUJITInputType type, CudaJitOptionCollection? options) => AddData(
        File.Exists(NotNull(filename))
            ? File.ReadAllBytes(filename)
            : throw Status.Cuda(CUResult.ErrorFileNotFound, $"there is no file {filename}"),
        type, filename, options);

    /// <summary>Links the inputs, and gives a cubin for LoadModulePTX.</summary>
    /// <exception cref="CudaException">They do not compile or link; the logs say more.</exception>
    public byte[] Complete()
    {
        lock (listeners)
        {
            return Jit.Run(this, listeners, linker =>
            {
                gw_linker_link(linker);
                return gw_linker_get_image(linker);
            });
        }
    }

    private void Apply(IJitOptions? options) => options?.Apply(this);
}
