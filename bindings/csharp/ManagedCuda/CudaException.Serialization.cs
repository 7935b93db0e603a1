using System.Runtime.Serialization;

namespace ManagedCuda;

// Obsolete in .NET 8, but .NET Framework serializes an exception that leaves its application domain.
#pragma warning disable SYSLIB0051, CS0672
[Serializable]
public partial class CudaException
{
    /// <summary>Reads what <see cref="GetObjectData"/> wrote.</summary>
    protected CudaException(SerializationInfo serInfo, StreamingContext streamingContext)
        : base(serInfo, streamingContext) => CudaError = (CUResult)serInfo.GetInt32(nameof(CudaError));

    /// <inheritdoc/>
    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue(nameof(CudaError), (int)CudaError);
    }
}
