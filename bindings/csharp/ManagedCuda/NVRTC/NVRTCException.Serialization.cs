using System.Runtime.Serialization;

namespace ManagedCuda.NVRTC;

// Obsolete in .NET 8, but .NET Framework serializes an exception that leaves its application domain.
#pragma warning disable SYSLIB0051, CS0672
[Serializable]
public partial class NVRTCException
{
    /// <summary>Reads what <see cref="GetObjectData"/> wrote.</summary>
    protected NVRTCException(SerializationInfo serInfo, StreamingContext streamingContext)
        : base(serInfo, streamingContext) => NVRTCError = (nvrtcResult)serInfo.GetInt32(nameof(NVRTCError));

    /// <inheritdoc/>
    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue(nameof(NVRTCError), (int)NVRTCError);
    }
}
