using ManagedCuda;

namespace Gangway;

public abstract partial class ArrayObject
{
    /// <summary>The box of <paramref name="count"/> whole slices, from <paramref name="first"/>.</summary>
    public Box Slices(long first, long count = 1) =>
        new(0, 0, first, (long)info.width, (long)Math.Max(info.height, 1), count);

    /// <summary>Uploads one array a slice (in 2D, a row) into a box, or into the whole array.</summary>
    public void CopyFromHostToThis<T>(T[][] slices, Box? box = null, CudaStream? stream = null)
        where T : struct
    {
        using var stack = new PinnedStack<T>(slices);
        Write(stack.Endpoint, box, stream);
    }

    /// <summary>Downloads a box, or the whole array, into one array a slice.</summary>
    public void CopyFromThisToHost<T>(T[][] slices, Box? box = null, CudaStream? stream = null)
        where T : struct
    {
        using var stack = new PinnedStack<T>(slices);
        Read(stack.Endpoint, box, stream);
    }

    /// <summary>Copies a resident array's latest values into a box, or into the whole array.</summary>
    public void CopyFromResidentToThis(ResidentObject source, Box? box = null, CudaStream? stream = null) =>
        Write(source, box, stream);

    /// <summary>Copies a box, or the whole array, into a resident array, which then shows it.</summary>
    public void CopyFromThisToResident(
        ResidentObject destination, Box? box = null, CudaStream? stream = null) =>
        Read(destination, box, stream);
}
