// A jagged array would otherwise bind to upstream's overloads, which hide those of the base classes.
namespace ManagedCuda;

public partial class CudaDeviceVariable<T>
{
    /// <summary>Fills all of the variable from slices that lie end to end.</summary>
    public void CopyToDevice(T[][] slices) => WriteStack(slices);

    /// <summary>Downloads all of it likewise.</summary>
    public void CopyToHost(T[][] slices) => ReadStack(slices);
}

public partial class CudaPitchedDeviceVariable<T>
{
    /// <summary>Fills all of the variable from one array a row.</summary>
    public void CopyToDevice(T[][] slices) => WriteStack(slices);

    /// <summary>Downloads all of it likewise.</summary>
    public void CopyToHost(T[][] slices) => ReadStack(slices);
}

public partial class CudaArray3D
{
    /// <summary>Uploads one array a slice.</summary>
    public void CopyFromHostToThis<T>(T[][] slices) where T : struct => CopyFromHostToThis(slices, box: null);

    /// <summary>Downloads into one array a slice.</summary>
    public void CopyFromThisToHost<T>(T[][] slices) where T : struct => CopyFromThisToHost(slices, box: null);
}
