using Devices = System.Collections.Immutable.ImmutableStack<Gangway.CurrentDevice.Choice>;

namespace Gangway;

/// <summary>
/// Makes the current device follow the logical flow. Core and the driver keep a stack of devices for each
/// thread, so whenever a thread takes up another flow, its stack is changed to that flow's.
/// </summary>
internal static class CurrentDevice
{
    private static readonly AsyncLocal<Devices?> Flow = new(change =>
    {
        if (change.ThreadContextChanged)
        {
            Apply(change.CurrentValue ?? ownChoice ?? Devices.Empty);
        }
    });

    [ThreadStatic] private static Devices? applied;

    // A thread that is not the pool's keeps what was chosen on it, for flows that have chosen nothing.
    // Programs that post all their GPU work to one thread rely on that.
    [ThreadStatic] private static Devices? ownChoice;

    private static Devices Applied => applied ?? Devices.Empty;

    public static bool IsChosen(DeviceHandle device) => !Applied.IsEmpty && Applied.Peek().Device == device;

    public static void Set(DeviceHandle device, NativeObject? context = null)
    {
        gw_device_set_current(device);
        var choice = new Choice(device, context);
        Remember(!Applied.IsEmpty && Applied.Peek() == choice ? Applied : BelowTop().Push(choice));
    }

    public static void Push(DeviceHandle device, NativeObject? context)
    {
        // Contexts that are made here and disposed on other threads would pile up.
        DropDisposed();
        gw_device_push_current(device);
        Remember(Applied.Push(new(device, context)));
    }

    /// <summary>Takes back what disposed contexts chose, in whatever order they were disposed.</summary>
    public static void DropDisposed()
    {
        static bool Lasts(Choice choice) => choice.Context is not { IsDisposed: true };
        if (!Applied.All(Lasts))
        {
            Apply(Applied.Where(Lasts).Reverse().Aggregate(Devices.Empty, (stack, next) => stack.Push(next)));
            Remember(Applied);
        }
    }

    public static void Pop()
    {
        gw_device_pop_current();
        Remember(BelowTop());
    }

    private static Devices BelowTop() => Applied.IsEmpty ? Applied : Applied.Pop();

    private static void Remember(Devices devices)
    {
        Flow.Value = applied = devices;
        ownChoice = Thread.CurrentThread.IsThreadPoolThread ? null : devices;
    }

    // The statuses go unread, because an exception here would end the process.
    private static void Apply(Devices wanted)
    {
        if (wanted == Applied)
        {
            return;
        }
        foreach (var _ in Applied)
        {
            Imports.gw_device_pop_current();
        }
        foreach (var choice in wanted.Reverse())
        {
            Imports.gw_device_push_current(choice.Device.Value);
        }
        applied = wanted;
    }

    /// <summary>A device on the stack, with the context whose disposal takes it off, if any.</summary>
    internal readonly record struct Choice(DeviceHandle Device, NativeObject? Context);
}
