using System.Diagnostics;

namespace Gangway;

/// <summary>A <c>gw_handle</c> of the C API. It can stand in a P/Invoke signature.</summary>
/// <param name="Value">The handle's 64 bits.</param>
public readonly partial record struct NativeHandle(ulong Value);

/// <summary>An object that holds one handle of the C API. Any thread may use and dispose it.</summary>
public abstract partial class NativeObject : IDisposable
{
    private const int OriginFrames = 3;

    private ulong handle;
    private long pressure;
    private string? label;

    private protected NativeObject() { }

    /// <summary>Gives up the handle of a forgotten object, without waiting.</summary>
    ~NativeObject() => Dispose(false);

    /// <summary>
    /// The handle, for C code. It stays this object's, so keep the object alive while C uses it. A
    /// constructor that takes a handle shares the native object and leaves the handle the caller's.
    /// </summary>
    public NativeHandle Handle
    {
        get
        {
            var value = handle;
            ObjectDisposedException.ThrowIf(value == 0, this);
            return new(value);
        }
    }

    /// <summary>Whether the object has been disposed.</summary>
    public bool IsDisposed => handle == 0;

    /// <summary>The object's name in messages, in the leak report and in profilers.</summary>
    public string? Label
    {
        get => label;
        set
        {
            gw_handle_set_label(this, value ?? "");
            label = value;
        }
    }

    /// <summary>The device whose default stream orders this object's work.</summary>
    internal DeviceHandle DeviceHandle { get; private protected set; }

    /// <summary>The extents and format for <see cref="ToString"/>, from what is known with no call.</summary>
    private protected virtual string Outline => "";

    /// <summary>The type, shape and label: <c>CudaDeviceVariable&lt;Single&gt;[100] "sums"</c>.</summary>
    public override string ToString()
    {
        var elements = GetType().GenericTypeArguments is [var element] ? $"<{element.Name}>" : "";
        var name = label is null ? "" : $" \"{label}\"";
        return $"{GetType().Name.Split('`')[0]}{elements}{Outline}{name}{(IsDisposed ? " (disposed)" : "")}";
    }

    /// <summary>
    /// Frees what this object owns, once queued work and dependent objects are done with it. It waits only
    /// for work on borrowed memory, and may be called twice.
    /// </summary>
    public void Dispose()
    {
        Dispose(true);
        GC.SuppressFinalize(this);
    }

    /// <summary>Gives up the handle; <paramref name="fDisposing"/> is false in the finalizer.</summary>
    protected virtual void Dispose(bool fDisposing)
    {
        Detaching();
        Let(Interlocked.Exchange(ref handle, 0), fDisposing);
    }

    private protected static gw_ownership Ownership(bool isOwner) =>
        isOwner ? gw_ownership.GW_OWN : gw_ownership.GW_BORROW;

    /// <summary>A handle of our own to a caller's object. Core refuses one that does not fit.</summary>
    internal static ulong Share(NativeHandle handle, gw_role role, ulong elementSize = 0) =>
        gw_handle_share(new(handle.Value), role, elementSize).Value;

    /// <summary>Tells the leak report, if it is on, where the user's code made a handle.</summary>
    private protected static void NoteOrigin(AnyHandle handle)
    {
        if (gw_setting_get(gw_setting.GW_SETTING_REPORT_LEAKS) != 0)
        {
            gw_handle_set_origin(handle, Origin());
        }
    }

    /// <summary>Takes a handle over in place of the last one, which is disposed or else abandoned.</summary>
    private protected void Attach(ulong newHandle, bool disposeLast = true)
    {
        Let(Interlocked.Exchange(ref handle, newHandle), disposeLast);
        if (this is not DeviceObject)
        {
            NoteOrigin(this);
        }
    }

    /// <summary>Counts memory that finalizing this object would free.</summary>
    private protected void AddPressure(ulong bytes)
    {
        pressure = (long)bytes;
        Collector.Allocated(pressure);
    }

    /// <summary>Drops whatever points into the handle's object.</summary>
    private protected virtual void Detaching() { }

    private protected abstract void Release(ulong handle);

    private protected virtual void Abandon(ulong handle) =>
        Imports.gw_handle_abandon(handle, gw_abandon_mode.GW_ABANDON_FORGOTTEN);

    private static string Origin()
    {
        string[] ours = ["at Gangway.", "at ManagedCuda.", "at Hybridizer."];
        var frames = new StackTrace(true).ToString().Split('\n').Select(frame => frame.Trim());
        var users = frames.Where(frame => frame != "" && !ours.Any(frame.StartsWith));
        return string.Join(" ", users.Take(OriginFrames));
    }

    private void Let(ulong old, bool dispose)
    {
        if (old == 0)
        {
            return;
        }
        if (dispose)
        {
            Release(old);
        }
        else
        {
            Abandon(old);
        }
        Collector.Released(Interlocked.Exchange(ref pressure, 0), byFinalizer: !dispose);
    }
}

public abstract partial class DeviceObject
{
    private protected override void Release(ulong handle) => Imports.gw_device_release(handle);

    // A forgotten context stays open, as upstream's does: raw pointers may still rely on it.
    private protected override void Abandon(ulong handle) { }

    /// <summary>
    /// Leaves an object whose raw value was read to core, until a wrap that owns claims it.
    /// </summary>
    internal static void LeaveToRawValue(AnyHandle handle)
    {
        NoteOrigin(handle);
        gw_handle_abandon(handle, gw_abandon_mode.GW_ABANDON_SPARE_IF_EXPOSED);
    }
}
