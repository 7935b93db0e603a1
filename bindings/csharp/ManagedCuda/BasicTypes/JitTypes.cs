namespace ManagedCuda.BasicTypes;

/// <summary>The options of the driver's compiler.</summary>
public enum CUJITOption
{
    /// <summary>The most registers for a thread.</summary>
    MaxRegisters = 0,
    /// <summary>The threads that a block must be able to have; gives back what was achieved.</summary>
    ThreadsPerBlock = 1,
    /// <summary>Gives back the milliseconds taken.</summary>
    WallTime = 2,
    /// <summary>A byte array for messages.</summary>
    InfoLogBuffer = 3,
    /// <summary>Its capacity; gives back the bytes written.</summary>
    InfoLogBufferSizeBytes = 4,
    /// <summary>A byte array for errors.</summary>
    ErrorLogBuffer = 5,
    /// <summary>Its capacity; gives back the bytes written.</summary>
    ErrorLogBufferSizeBytes = 6,
    /// <summary>From 0 to 4, the default.</summary>
    OptimizationLevel = 7,
    /// <summary>Compile for the current device, as is the default.</summary>
    TargetFromContext = 8,
    /// <summary>A <see cref="CUJITTarget"/>.</summary>
    Target = 9,
    /// <summary>A <see cref="CUJITFallback"/>.</summary>
    FallbackStrategy = 10,
    /// <summary>Whether to keep information for debuggers.</summary>
    GenerateDebugInfo = 11,
    /// <summary>Whether to log more.</summary>
    LogVerbose = 12,
    /// <summary>Whether to keep line numbers.</summary>
    GenerateLineInfo = 13,
    /// <summary>A <see cref="CUJITCacheMode"/>.</summary>
    JITCacheMode = 14,
    /// <summary>No longer used.</summary>
    NewSM3XOpt = 15,
    /// <summary>For the driver's own use.</summary>
    FastCompile = 16,
    /// <summary>A string array of undefined variables.</summary>
    GlobalSymbolNames = 17,
    /// <summary>An IntPtr array of their addresses.</summary>
    GlobalSymbolAddresses = 18,
    /// <summary>Their number, which the arrays also tell.</summary>
    GlobalSymbolCount = 19,
    /// <summary>Whether to optimise at link time.</summary>
    Lto = 20,
    /// <summary>Whether that flushes denormals to zero.</summary>
    Ftz = 21,
    /// <summary>Whether that divides exactly.</summary>
    PrecDiv = 22,
    /// <summary>Whether that takes exact roots.</summary>
    PrecSqrt = 23,
    /// <summary>Whether that fuses multiplications and additions.</summary>
    Fma = 24,
    /// <summary>The kernels to keep. Gangway keeps all.</summary>
    ReferencedKernelNames = 25,
    /// <summary>Their number.</summary>
    ReferencedKernelCount = 26,
    /// <summary>The variables to keep. Gangway keeps all.</summary>
    ReferencedVariableNames = 27,
    /// <summary>Their number.</summary>
    ReferencedVariableCount = 28,
    /// <summary>Whether to drop unused variables.</summary>
    OptimizeUnusedDeviceVariables = 29,
    /// <summary>Whether the code can lie anywhere.</summary>
    PositionIndependentCode = 30,
    /// <summary>The blocks that a multiprocessor must be able to run.</summary>
    MinCTAPerSM = 31,
    /// <summary>The most threads in a block.</summary>
    MaxThreadsPerBlock = 32,
    /// <summary>Whether these options overrule the PTX's directives.</summary>
    OverrideDirectiveValues = 33,
}

/// <summary>What a linker's input is.</summary>
public enum CUJITInputType
{
    /// <summary>Machine code.</summary>
    Cubin = gw_linker_input.GW_INPUT_CUBIN,
    /// <summary>PTX.</summary>
    PTX = gw_linker_input.GW_INPUT_PTX,
    /// <summary>A bundle of both.</summary>
    FatBinary = gw_linker_input.GW_INPUT_FATBIN,
    /// <summary>An object file with device code.</summary>
    Object = gw_linker_input.GW_INPUT_OBJECT,
    /// <summary>An archive of those.</summary>
    Library = gw_linker_input.GW_INPUT_LIBRARY,
    /// <summary>Code for link-time optimisation, which CUDA 12's driver no longer takes.</summary>
    NVVM = 5,
}

/// <summary>The architecture to compile for.</summary>
public enum CUJITTarget
{
    /// <summary>sm_30.</summary>
    Compute_30 = 30,
    /// <summary>sm_32.</summary>
    Compute_32 = 32,
    /// <summary>sm_35.</summary>
    Compute_35 = 35,
    /// <summary>sm_37.</summary>
    Compute_37 = 37,
    /// <summary>sm_50.</summary>
    Compute_50 = 50,
    /// <summary>sm_52.</summary>
    Compute_52 = 52,
    /// <summary>sm_53.</summary>
    Compute_53 = 53,
    /// <summary>sm_60.</summary>
    Compute_60 = 60,
    /// <summary>sm_61.</summary>
    Compute_61 = 61,
    /// <summary>sm_62.</summary>
    Compute_62 = 62,
    /// <summary>sm_70.</summary>
    Compute_70 = 70,
    /// <summary>sm_72.</summary>
    Compute_72 = 72,
    /// <summary>sm_75.</summary>
    Compute_75 = 75,
    /// <summary>sm_80.</summary>
    Compute_80 = 80,
    /// <summary>sm_86.</summary>
    Compute_86 = 86,
    /// <summary>sm_87.</summary>
    Compute_87 = 87,
    /// <summary>sm_89.</summary>
    Compute_89 = 89,
    /// <summary>sm_90.</summary>
    Compute_90 = 90,
    /// <summary>sm_100.</summary>
    Compute_100 = 100,
    /// <summary>sm_101.</summary>
    Compute_101 = 101,
    /// <summary>sm_120.</summary>
    Compute_120 = 120,
    /// <summary>sm_90a.</summary>
    Compute_90A = 0x10000 + 90,
    /// <summary>sm_100a.</summary>
    Compute_100A = 0x10000 + 100,
    /// <summary>sm_101a.</summary>
    Compute_101A = 0x10000 + 101,
    /// <summary>sm_120a.</summary>
    Compute_120A = 0x10000 + 120,
}

/// <summary>What to use when no machine code matches exactly.</summary>
public enum CUJITFallback
{
    /// <summary>The PTX.</summary>
    PTX = 0,
    /// <summary>Compatible machine code.</summary>
    Binary = 1,
}

/// <summary>Where global loads are cached.</summary>
public enum CUJITCacheMode
{
    /// <summary>As the driver likes.</summary>
    None = 0,
    /// <summary>In L2.</summary>
    Cg = 1,
    /// <summary>In L1 and L2.</summary>
    Ca = 2,
}
