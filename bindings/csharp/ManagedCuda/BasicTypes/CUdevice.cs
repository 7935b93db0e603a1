using System.Globalization;
using static Gangway.gw_device_option;

namespace ManagedCuda.BasicTypes;

/// <summary>The driver's device.</summary>
public partial struct CUdevice : IEquatable<CUdevice>
{
    /// <summary>The device's number.</summary>
    public int Pointer;

    /// <summary>The device with this number.</summary>
    /// <exception cref="CudaException">There is no such device.</exception>
    public CUdevice(int deviceId) => Pointer = Device.Get(deviceId).Ordinal;

    /// <summary>The driver's name for the CPU, which is not the host device.</summary>
    public static CUdevice CPU => new() { Pointer = -1 };

    /// <summary>No device.</summary>
    public static CUdevice Invalid => new() { Pointer = -2 };

    /// <summary>The device's identity.</summary>
    public readonly CUuuid Uuid =>
        new() { bytes = [.. Bytes(GW_OPTION_UUID_LOW), .. Bytes(GW_OPTION_UUID_HIGH)] };

    /// <summary>Whether the devices are the same.</summary>
    public static bool operator ==(CUdevice src, CUdevice value) => src.Equals(value);
    /// <summary>Whether the devices differ.</summary>
    public static bool operator !=(CUdevice src, CUdevice value) => !src.Equals(value);

    /// <summary>The device's pool.</summary>
    public readonly CudaMemoryPool GetMemoryPool() => new(this, isDefault: false);

    /// <inheritdoc cref="GetMemoryPool"/>
    public readonly CudaMemoryPool GetDefaultMemoryPool() => new(this, isDefault: true);

    /// <summary>Checks that the pool is this device's, which has only one.</summary>
    public readonly void SetMemoryPool(CudaMemoryPool memPool)
    {
        if (NotNull(memPool).Pool.Device.Ordinal is var owner && owner != Pointer)
        {
            throw Status.Cuda(CUResult.ErrorInvalidValue, $"memPool is device {owner}'s, not {this}'s");
        }
    }

    /// <inheritdoc/>
    public readonly bool Equals(CUdevice other) => Pointer == other.Pointer;
    /// <inheritdoc/>
    public override readonly bool Equals(object? obj) => obj is CUdevice other && Equals(other);
    /// <inheritdoc/>
    public override readonly int GetHashCode() => Pointer;
    /// <summary>The device's number.</summary>
    public override readonly string ToString() => Pointer.ToString(CultureInfo.InvariantCulture);

    private readonly byte[] Bytes(gw_device_option option) =>
        BitConverter.GetBytes(gw_device_get_option(Device.Get(Pointer), option));
}
