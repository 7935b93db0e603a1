using Devices = System.Collections.Immutable.ImmutableStack<Gangway.DeviceHandle>;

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

    public static void Set(DeviceHandle device)
    {
        gw_device_set_current(device);
        Remember(!Applied.IsEmpty && Applied.Peek() == device ? Applied : BelowTop().Push(device));
    }

    public static void Push(DeviceHandle device)
    {
        gw_device_push_current(device);
        Remember(Applied.Push(device));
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
        foreach (var device in wanted.Reverse())
        {
            Imports.gw_device_push_current(device.Value);
        }
        applied = wanted;
    }
}
