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
