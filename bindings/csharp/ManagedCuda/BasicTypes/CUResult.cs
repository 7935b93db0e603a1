namespace ManagedCuda.BasicTypes;

/// <summary>The driver's result codes.</summary>
public enum CUResult
{
    /// <summary>No error.</summary>
    Success = 0,
    /// <summary>An argument is out of range.</summary>
    ErrorInvalidValue = 1,
    /// <summary>Memory ran out.</summary>
    ErrorOutOfMemory = 2,
    /// <summary>The driver has not been started.</summary>
    ErrorNotInitialized = 3,
    /// <summary>The driver is shutting down.</summary>
    ErrorDeinitialized = 4,
    /// <summary>Profiling is off.</summary>
    ErrorProfilerDisabled = 5,
    /// <summary>The profiler has not been set up.</summary>
    ErrorProfilerNotInitialized = 6,
    /// <summary>The profiler is running.</summary>
    ErrorProfilerAlreadyStarted = 7,
    /// <summary>The profiler is not running.</summary>
    ErrorProfilerAlreadyStopped = 8,
    /// <summary>The driver is a link-time stub.</summary>
    ErrorStubLibrary = 34,
    /// <summary>The device is busy or reserved.</summary>
    ErrorDeviceUnavailable = 46,
    /// <summary>There is no device.</summary>
    ErrorNoDevice = 100,
    /// <summary>No device has this number.</summary>
    ErrorInvalidDevice = 101,
    /// <summary>The device lacks a licence.</summary>
    DeviceNotLicensed = 102,
    /// <summary>The code cannot be loaded.</summary>
    ErrorInvalidImage = 200,
    /// <summary>The context is missing or wrong.</summary>
    ErrorInvalidContext = 201,
    /// <summary>The context is current already.</summary>
    ErrorContextAlreadyCurrent = 202,
    /// <summary>Mapping failed.</summary>
    ErrorMapFailed = 205,
    /// <summary>Unmapping failed.</summary>
    ErrorUnmapFailed = 206,
    /// <summary>The array is still mapped.</summary>
    ErrorArrayIsMapped = 207,
    /// <summary>The resource is mapped already.</summary>
    ErrorAlreadyMapped = 208,
    /// <summary>The image has no code for this GPU.</summary>
    ErrorNoBinaryForGPU = 209,
    /// <summary>The resource is held already.</summary>
    ErrorAlreadyAcquired = 210,
    /// <summary>The resource is not mapped.</summary>
    ErrorNotMapped = 211,
    /// <summary>It is not mapped as an array.</summary>
    ErrorNotMappedAsArray = 212,
    /// <summary>It is not mapped as a pointer.</summary>
    ErrorNotMappedAsPointer = 213,
    /// <summary>Memory is corrupt beyond repair.</summary>
    ErrorECCUncorrectable = 214,
    /// <summary>The device has no such limit.</summary>
    ErrorUnsupportedLimit = 215,
    /// <summary>Another thread holds the context.</summary>
    ErrorContextAlreadyInUse = 216,
    /// <summary>The devices cannot reach each other.</summary>
    ErrorPeerAccessUnsupported = 217,
    /// <summary>The PTX does not compile.</summary>
    ErrorInvalidPtx = 218,
    /// <summary>The graphics context is wrong.</summary>
    ErrorInvalidGraphicsContext = 219,
    /// <summary>An NVLink failed.</summary>
    NVLinkUncorrectable = 220,
    /// <summary>The PTX compiler is missing.</summary>
    JITCompilerNotFound = 221,
    /// <summary>The PTX is newer than the driver.</summary>
    UnsupportedPTXVersion = 222,
    /// <summary>Compiling PTX is turned off.</summary>
    JITCompilationDisabled = 223,
    /// <summary>The device lacks this affinity.</summary>
    UnsupportedExecAffinity = 224,
    /// <summary>A kernel may not synchronise the device.</summary>
    UnsupportedDeviceSync = 225,
    /// <summary>A fault was confined to this process.</summary>
    Contained = 226,
    /// <summary>The source is not valid.</summary>
    ErrorInvalidSource = 300,
    /// <summary>There is no such file.</summary>
    ErrorFileNotFound = 301,
    /// <summary>A shared object lacks a symbol.</summary>
    ErrorSharedObjectSymbolNotFound = 302,
    /// <summary>A shared object failed to start.</summary>
    ErrorSharedObjectInitFailed = 303,
    /// <summary>A system call failed.</summary>
    ErrorOperatingSystem = 304,
    /// <summary>The handle is not valid.</summary>
    ErrorInvalidHandle = 400,
    /// <summary>The resource is in the wrong state.</summary>
    ErrorIllegalState = 401,
    /// <summary>The answer would lose information.</summary>
    LossyQuery = 402,
    /// <summary>Nothing has this name.</summary>
    ErrorNotFound = 500,
    /// <summary>The work is not done yet.</summary>
    ErrorNotReady = 600,
    /// <summary>A kernel touched a bad address.</summary>
    ErrorIllegalAddress = 700,
    /// <summary>The launch needs more than the device has.</summary>
    ErrorLaunchOutOfResources = 701,
    /// <summary>A kernel ran too long.</summary>
    ErrorLaunchTimeout = 702,
    /// <summary>The launch mixes texturing modes.</summary>
    ErrorLaunchIncompatibleTexturing = 703,
    /// <summary>Peer access is on already.</summary>
    ErrorPeerAccessAlreadyEnabled = 704,
    /// <summary>Peer access is off.</summary>
    ErrorPeerAccessNotEnabled = 705,
    /// <summary>The primary context is in use.</summary>
    ErrorPrimaryContextActive = 708,
    /// <summary>The context is gone.</summary>
    ErrorContextIsDestroyed = 709,
    /// <summary>An assert in a kernel failed.</summary>
    ErrorAssert = 710,
    /// <summary>Peer resources ran out.</summary>
    ErrorTooManyPeers = 711,
    /// <summary>The memory is registered already.</summary>
    ErrorHostMemoryAlreadyRegistered = 712,
    /// <summary>The memory is not registered.</summary>
    ErrorHostMemoryNotRegistered = 713,
    /// <summary>A kernel overran its stack.</summary>
    ErrorHardwareStackError = 714,
    /// <summary>A kernel ran a bad instruction.</summary>
    ErrorIllegalInstruction = 715,
    /// <summary>A kernel used a misaligned address.</summary>
    ErrorMisalignedAddress = 716,
    /// <summary>A kernel used the wrong address space.</summary>
    ErrorInvalidAddressSpace = 717,
    /// <summary>A kernel jumped to a bad address.</summary>
    ErrorInvalidPC = 718,
    /// <summary>A kernel faulted.</summary>
    ErrorLaunchFailed = 719,
    /// <summary>The cooperative grid is too large.</summary>
    ErrorCooperativeLaunchTooLarge = 720,
    /// <summary>A kernel kept tensor memory.</summary>
    TensorMemoryLeak = 721,
    /// <summary>The call is not allowed.</summary>
    ErrorNotPermitted = 800,
    /// <summary>The device cannot do this.</summary>
    ErrorNotSupported = 801,
    /// <summary>The system is not ready.</summary>
    ErrorSystemNotReady = 802,
    /// <summary>The driver's parts differ in version.</summary>
    ErrorSystemDriverMismatch = 803,
    /// <summary>The GPU lacks forward compatibility.</summary>
    ErrorCompatNotSupportedOnDevice = 804,
    /// <summary>MPS cannot be reached.</summary>
    MpsConnectionFailed = 805,
    /// <summary>A call to MPS failed.</summary>
    MpsRpcFailure = 806,
    /// <summary>MPS is not ready.</summary>
    MpsServerNotReady = 807,
    /// <summary>MPS has too many clients.</summary>
    MpsMaxClientsReached = 808,
    /// <summary>MPS has too many connections.</summary>
    MpsMaxConnectionsReached = 809,
    /// <summary>MPS ended this client.</summary>
    ErrorMPSClinetTerminated = 810,
    /// <summary>Kernels cannot launch kernels here.</summary>
    ErrorCDPNotSupported = 811,
    /// <summary>Versions of dynamic parallelism are mixed.</summary>
    ErrorCDPVersionMismatch = 812,
    /// <summary>A capture cannot hold this call.</summary>
    ErrorStreamCaptureUnsupported = 900,
    /// <summary>An earlier error spoiled the capture.</summary>
    ErrorStreamCaptureInvalidated = 901,
    /// <summary>Two captures would merge.</summary>
    ErrorStreamCaptureMerge = 902,
    /// <summary>The capture began on another stream.</summary>
    ErrorStreamCaptureUnmatched = 903,
    /// <summary>A fork of the capture was not joined.</summary>
    ErrorStreamCaptureUnjoined = 904,
    /// <summary>A dependency would leave the capture.</summary>
    ErrorStreamCaptureIsolation = 905,
    /// <summary>The default stream would join the capture.</summary>
    ErrorStreamCaptureImplicit = 906,
    /// <summary>The event belongs to a capture.</summary>
    ErrorCapturedEvent = 907,
    /// <summary>The capture began on another thread.</summary>
    ErrorStreamCaptureWrongThread = 908,
    /// <summary>The wait timed out.</summary>
    ErrorTimeOut = 909,
    /// <summary>The graph cannot be updated so.</summary>
    ErrorGraphExecUpdateFailure = 910,
    /// <summary>A device outside CUDA failed.</summary>
    ErrorExternalDevice = 911,
    /// <summary>The cluster size is wrong.</summary>
    ErrorInvalidClusterSize = 912,
    /// <summary>The function is not loaded.</summary>
    ErrorFunctionNotLoaded = 913,
    /// <summary>The resource is of the wrong type.</summary>
    ErrorInvalidResourceType = 914,
    /// <summary>The resources do not suit the call.</summary>
    ErrorInvalidResourceConfiguration = 915,
    /// <summary>Rotating a key failed.</summary>
    KeyRotation = 916,
    /// <summary>Any other failure.</summary>
    ErrorUnknown = 999,
}
