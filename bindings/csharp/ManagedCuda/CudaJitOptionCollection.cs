namespace ManagedCuda;

/// <summary>An option of the driver's compiler. On the host device, only the results apply.</summary>
public abstract class CudaJitOption : IDisposable
{
    /// <summary>The option's number.</summary>
    protected IntPtr _ptrValue;
    /// <summary>Which option this is.</summary>
    protected CUJITOption _option;
    /// <summary>Whether the option has been disposed.</summary>
    protected bool disposed;

    /// <summary>For a subclass that sets the two fields to an option whose value is a number.</summary>
    protected CudaJitOption() { }

    private protected CudaJitOption(CUJITOption option, uint value) =>
        (_option, _ptrValue) = (option, new(value));

    private protected CudaJitOption(CUJITOption option, bool value) : this(option, value ? 1u : 0u) { }

    /// <summary>Ends the option. It holds no native memory.</summary>
    public void Dispose()
    {
        Dispose(true);
        GC.SuppressFinalize(this);
    }

    internal virtual void Apply(LinkerHandle linker) => Set(linker, (long)_ptrValue);

    internal void Withdraw(LinkerHandle linker) => Set(linker, Jit.Unset);

    internal virtual void Update(JitReport report) { }

    /// <summary>Ends the option.</summary>
    protected virtual void Dispose(bool fDisposing) => disposed = true;

    private void Set(LinkerHandle linker, long value)
    {
        if (Jit.IsNumber(_option))
        {
            gw_linker_set_option(linker, (int)_option, value);
        }
    }
}

/// <summary>The options of a load or a link. It can serve any number of them, one at a time.</summary>
public class CudaJitOptionCollection : IDisposable, IJitOptions
{
    /// <summary>Whether the collection has been disposed.</summary>
    protected bool disposed;

    private readonly List<CudaJitOption> options = [];
    private JitReport? last;

    private List<CudaJitOption> Options
    {
        get
        {
            ObjectDisposedException.ThrowIf(disposed, this);
            return options;
        }
    }

    /// <summary>Adds an option, which the collection will dispose.</summary>
    public void Add(CudaJitOption opt) => Options.Add(NotNull(opt));

    /// <summary>Adds several.</summary>
    public void Add(IList<CudaJitOption> options) =>
        Options.AddRange([.. NotNull(options).Select(option => NotNull(option))]);

    /// <summary>Gives the wall time and the threads their results. The logs have theirs already.</summary>
    public void UpdateValues()
    {
        foreach (var option in Options.Where(option => last is not null && option is not CudaJitLog))
        {
            option.Update(last!);
        }
    }

    /// <summary>Empties the logs.</summary>
    public void ResetValues()
    {
        foreach (var log in Options.OfType<CudaJitLog>())
        {
            log.Text = "";
        }
    }

    /// <summary>Disposes the options.</summary>
    public void Dispose()
    {
        Dispose(true);
        GC.SuppressFinalize(this);
    }

    void IJitOptions.Apply(LinkerHandle linker) => Options.ForEach(option => option.Apply(linker));

    void IJitOptions.Receive(JitReport report)
    {
        last = report;
        foreach (var log in options.OfType<CudaJitLog>())
        {
            log.Update(report);
        }
    }

    internal void Withdraw(LinkerHandle linker) => options.ForEach(option => option.Withdraw(linker));

    /// <summary>Disposes the options.</summary>
    protected virtual void Dispose(bool fDisposing)
    {
        options.ForEach(option => option.Dispose());
        disposed = true;
    }
}
