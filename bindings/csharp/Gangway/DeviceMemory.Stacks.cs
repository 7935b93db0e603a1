using ManagedCuda;

namespace Gangway;

public abstract partial class DeviceMemory<T>
{
    /// <summary>Fills all of this memory from a resident array's latest values.</summary>
    public void CopyFromResident(ResidentArray<T> source, CudaStream? stream = null) =>
        Transfer.Copy(this, source, Transfer.WholeDestination, stream);

    /// <summary>Copies all of it into a resident array, which then shows it.</summary>
    public void CopyToResident(ResidentArray<T> destination, CudaStream? stream = null) =>
        Transfer.Copy(destination, this, Transfer.WholeSource, stream);

    private protected void WriteStack(T[][] slices)
    {
        using var stack = new PinnedStack<T>(slices);
        Transfer.Copy(this, stack.Endpoint, Transfer.WholeDestination);
    }

    private protected void ReadStack(T[][] slices)
    {
        using var stack = new PinnedStack<T>(slices);
        Transfer.Copy(stack.Endpoint, this, Transfer.WholeSource);
    }
}
