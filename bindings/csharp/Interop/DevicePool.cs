using System.Collections.Concurrent;
using static ManagedCuda.BasicTypes.CUmemPool_attribute;

namespace Gangway;

/// <summary>Core's pool of one device's linear memory, in the terms of the driver's pools.</summary>
internal sealed class DevicePool
{
    private static readonly ConcurrentDictionary<int, DevicePool> Pools = new();

    // The attributes that core does not keep. It is also their lock.
    private readonly Dictionary<CUmemPool_attribute, ulong> kept = new()
    {
        [ReuseFollowEventDependencies] = 1,
        [ReuseAllowOpportunistic] = 1,
        [ReuseAllowInternalDependencies] = 1,
        [ReservedMemHigh] = 0,
        [UsedMemHigh] = 0,
    };

    private DevicePool(int ordinal) => Device = Device.Get(ordinal);

    public Device Device { get; }

    public CUmemoryPool Raw => new() { Pointer = (IntPtr)(Device.Ordinal + 1) };

    public static DevicePool Of(int ordinal) => Pools.GetOrAdd(ordinal, static number => new(number));

    public static DevicePool Of(CUmemoryPool raw) =>
        Pools.Values.FirstOrDefault(pool => pool.Raw.Pointer == raw.Pointer)
            ?? throw Status.Cuda(CUResult.ErrorInvalidValue, $"pool {raw.Pointer} is not one of Gangway's");

    /// <summary>The memory is ready at once, so the stream is only checked.</summary>
    public CUdeviceptr Allocate(ulong bytes, AnyStream stream)
    {
        stream.Open(Device).Dispose();
        var pointer = RawMemory.Allocate(Device, bytes);
        Sample();
        return pointer;
    }

    public void TrimTo(ulong reservedBytes)
    {
        lock (kept)
        {
            var stats = Sample();
            var busy = stats.reserved_bytes - stats.pooled_bytes;
            SetCap(Math.Min(stats.pool_cap, reservedBytes - Math.Min(reservedBytes, busy)));
            SetCap(stats.pool_cap);
        }
    }

    public ulong Get(CUmemPool_attribute attribute)
    {
        lock (kept)
        {
            var stats = Sample();
            return attribute switch
            {
                ReleaseThreshold => stats.pool_cap,
                ReservedMemCurrent => stats.reserved_bytes,
                UsedMemCurrent => stats.live_bytes,
                _ when kept.TryGetValue(attribute, out var value) => value,
                _ => throw Status.Cuda(CUResult.ErrorInvalidValue, $"attr {attribute} is unknown"),
            };
        }
    }

    public void Set(CUmemPool_attribute attribute, ulong value)
    {
        lock (kept)
        {
            if (attribute == ReleaseThreshold)
            {
                SetCap(value);
                return;
            }
            var isHighMark = attribute is ReservedMemHigh or UsedMemHigh;
            kept[attribute] = kept.ContainsKey(attribute) && (!isHighMark || value == 0)
                ? Math.Min(value, 1)
                : throw Status.Cuda(CUResult.ErrorInvalidValue, $"attr {attribute} cannot be set to {value}");
        }
    }

    private void SetCap(ulong bytes) => gw_memory_set_pool_cap(Device, gw_memory.GW_MEMORY_DEVICE, bytes);

    private gw_memory_stats Sample()
    {
        var stats = gw_memory_get_stats(Device, gw_memory.GW_MEMORY_DEVICE);
        lock (kept)
        {
            kept[ReservedMemHigh] = Math.Max(kept[ReservedMemHigh], stats.reserved_bytes);
            kept[UsedMemHigh] = Math.Max(kept[UsedMemHigh], stats.live_bytes);
        }
        return stats;
    }
}
