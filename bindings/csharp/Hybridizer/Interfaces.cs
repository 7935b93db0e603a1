namespace Hybridizer.Runtime.CUDAImports;

/// <summary>An array with a host side and a device side.</summary>
public interface IResidentArray
{
    /// <summary>Which side is behind. Setting it counts every element as changed.</summary>
    ResidentArrayStatus Status { get; set; }

    /// <summary>The device side, not refreshed.</summary>
    IntPtr DevicePointer { get; }

    /// <summary>The host side, not refreshed. After writing through it, set <see cref="Status"/>.</summary>
    IntPtr HostPointer { get; }

    /// <summary>Waits for earlier work, and brings the host side up to date from the device.</summary>
    void RefreshHost();

    /// <summary>Brings the device side up to date from the host.</summary>
    void RefreshDevice();
}

/// <summary>A resident array that knows its size.</summary>
public interface IResidentData : IResidentArray
{
    /// <summary>The bytes of all elements.</summary>
    long Size { get; }
}

/// <summary>A type that writes its own image for a kernel.</summary>
public interface ICustomMarshalled
{
    /// <summary>Writes what a kernel of this flavor takes.</summary>
    void MarshalTo(BinaryWriter bw, HybridizerFlavor flavor);

    /// <summary>Reads back what a kernel of this flavor changed.</summary>
    void UnmarshalFrom(BinaryReader br, HybridizerFlavor flavor);
}
