namespace ManagedCuda.BasicTypes;

/// <summary>The type of one channel of a texel.</summary>
public enum CUArrayFormat
{
    /// <summary>A byte.</summary>
    UnsignedInt8 = gw_format.GW_FORMAT_UINT8,
    /// <summary>A ushort.</summary>
    UnsignedInt16 = gw_format.GW_FORMAT_UINT16,
    /// <summary>A uint.</summary>
    UnsignedInt32 = gw_format.GW_FORMAT_UINT32,
    /// <summary>An sbyte.</summary>
    SignedInt8 = gw_format.GW_FORMAT_INT8,
    /// <summary>A short.</summary>
    SignedInt16 = gw_format.GW_FORMAT_INT16,
    /// <summary>An int.</summary>
    SignedInt32 = gw_format.GW_FORMAT_INT32,
    /// <summary>A 16-bit float.</summary>
    Half = gw_format.GW_FORMAT_HALF,
    /// <summary>A 32-bit float.</summary>
    Float = gw_format.GW_FORMAT_FLOAT,
}

/// <summary>What a CUDA array is for.</summary>
[Flags]
public enum CUDAArray3DFlags
{
    /// <summary>A plain array.</summary>
    None = 0,
    /// <summary>The depth counts layers.</summary>
    Layered = gw_array_flags.GW_ARRAY_LAYERED,
    /// <summary>The old name of <see cref="Layered"/>.</summary>
    Array2D = Layered,
    /// <summary>Applies the surface limits. Surfaces work without it too.</summary>
    SurfaceLDST = gw_array_flags.GW_ARRAY_SURFACE,
    /// <summary>Six square faces for each layer.</summary>
    Cubemap = gw_array_flags.GW_ARRAY_CUBEMAP,
    /// <summary>A 2D array for gather reads.</summary>
    TextureGather = gw_array_flags.GW_ARRAY_GATHER,
}

/// <summary>Where one side of a copy lies.</summary>
public enum CUMemoryType : uint
{
    /// <summary>At a host address.</summary>
    Host = 1,
    /// <summary>At a device address.</summary>
    Device = 2,
    /// <summary>In a CUDA array.</summary>
    Array = 3,
    /// <summary>At an address of either kind, given as a device address.</summary>
    Unified = 4,
}

/// <summary>What a texture or surface reads.</summary>
public enum CUResourceType
{
    /// <summary>A CUDA array.</summary>
    Array = 0,
    /// <summary>A mipmapped array, which Gangway refuses.</summary>
    MipmappedArray = 1,
    /// <summary>Linear memory, by index.</summary>
    Linear = 2,
    /// <summary>Pitched memory, as 2D.</summary>
    Pitch2D = 3,
}

/// <summary>What a texture gives outside its bounds.</summary>
public enum CUAddressMode
{
    /// <summary>It repeats. Needs normalised coordinates.</summary>
    Wrap = gw_address_mode.GW_ADDRESS_WRAP,
    /// <summary>The nearest edge.</summary>
    Clamp = gw_address_mode.GW_ADDRESS_CLAMP,
    /// <summary>It repeats, reflected. Needs normalised coordinates.</summary>
    Mirror = gw_address_mode.GW_ADDRESS_MIRROR,
    /// <summary>The border colour.</summary>
    Border = gw_address_mode.GW_ADDRESS_BORDER,
}

/// <summary>What a texture gives between texels.</summary>
public enum CUFilterMode
{
    /// <summary>The nearest texel.</summary>
    Point = gw_filter.GW_FILTER_POINT,
    /// <summary>A blend of the neighbours.</summary>
    Linear = gw_filter.GW_FILTER_LINEAR,
}

/// <summary>How a texture is read.</summary>
[Flags]
public enum CUTexRefSetFlags
{
    /// <summary>Coordinates count texels, and small integers are read as floats.</summary>
    None = 0,
    /// <summary>Integers stay integers.</summary>
    ReadAsInteger = gw_texture_flags.GW_TEXTURE_READ_AS_INTEGER,
    /// <summary>Coordinates run from 0 to 1.</summary>
    NormalizedCoordinates = gw_texture_flags.GW_TEXTURE_NORMALIZED_COORDINATES,
    /// <summary>Converts sRGB to linear.</summary>
    sRGB = gw_texture_flags.GW_TEXTURE_SRGB,
    /// <summary>Filters in full.</summary>
    DisableTrilinearOptimization = gw_texture_flags.GW_TEXTURE_NO_TRILINEAR_OPTIMIZATION,
    /// <summary>Filters across a cubemap's faces.</summary>
    SeamlessCubeMap = gw_texture_flags.GW_TEXTURE_SEAMLESS_CUBEMAP,
}

/// <summary>How a stream relates to the default stream.</summary>
[Flags]
public enum CUStreamFlags : uint
{
    /// <summary>Ordered with it.</summary>
    None = 0,
    /// <summary>The same as <see cref="None"/>.</summary>
    Default = None,
    /// <summary>Not ordered with it.</summary>
    NonBlocking = (uint)gw_stream_flags.GW_STREAM_NON_BLOCKING,
}

/// <summary>How an event behaves.</summary>
[Flags]
public enum CUEventFlags
{
    /// <summary>It keeps time, and a waiting thread spins.</summary>
    Default = 0,
    /// <summary>A waiting thread sleeps.</summary>
    BlockingSync = gw_event_flags.GW_EVENT_BLOCKING,
    /// <summary>It keeps no time.</summary>
    DisableTiming = gw_event_flags.GW_EVENT_NO_TIMING,
}

/// <summary>How an event is recorded.</summary>
[Flags]
public enum CUEventRecordFlags : uint
{
    /// <summary>As a point in the stream.</summary>
    Default = 0,
    /// <summary>As a node of a captured graph, which Gangway refuses.</summary>
    External = 1,
}

/// <summary>The flags of cuInit.</summary>
[Flags]
public enum CUInitializationFlags : uint
{
    /// <summary>There are none.</summary>
    None = 0,
}

/// <summary>
/// Hints for a context. A constructor leaves the shared primary context's alone; SetFlags changes them.
/// </summary>
[Flags]
public enum CUCtxFlags
{
    /// <summary>The driver picks how to wait.</summary>
    SchedAuto = 0,
    /// <summary>Wait by spinning.</summary>
    SchedSpin = 1,
    /// <summary>Wait by yielding.</summary>
    SchedYield = 2,
    /// <summary>Wait by sleeping.</summary>
    BlockingSync = 4,
    /// <summary>The bits that pick how to wait.</summary>
    SchedMask = 7,
    /// <summary>Allow mapped host memory, which is always so.</summary>
    MapHost = 8,
    /// <summary>Keep local memory after a launch.</summary>
    LMemResizeToMax = 16,
    /// <summary>Dump core on a fault.</summary>
    CoreDumpEnable = 32,
    /// <summary>Dump core on request.</summary>
    UserCoreDumpEnable = 64,
    /// <summary>Make memory operations synchronous.</summary>
    SyncMemOps = 128,
    /// <summary>All of the bits.</summary>
    FlagsMask = 255,
}

/// <summary>Hints for pinned memory. Gangway's is always portable and mapped.</summary>
[Flags]
public enum CUMemHostAllocFlags
{
    /// <summary>No hint.</summary>
    None = 0,
    /// <summary>Usable from every context.</summary>
    Portable = 1,
    /// <summary>Usable by kernels.</summary>
    DeviceMap = 2,
    /// <summary>Uncached, which Gangway leaves out.</summary>
    WriteCombined = 4,
}

/// <summary>Hints for registered memory. Gangway's is always portable and mapped.</summary>
[Flags]
public enum CUMemHostRegisterFlags
{
    /// <summary>No hint.</summary>
    None = 0,
    /// <summary>Usable from every context.</summary>
    Portable = 1,
    /// <summary>Usable by kernels.</summary>
    DeviceMap = 2,
    /// <summary>Kernels only read it. Gangway still needs pages that can be written.</summary>
    ReadOnly = 8,
}
