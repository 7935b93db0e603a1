namespace ManagedCuda.NVRTC;

/// <summary>NVRTC's result codes.</summary>
public enum nvrtcResult
{
    /// <summary>No error.</summary>
    Success = 0,
    /// <summary>Memory ran out.</summary>
    ErrorOutOfMemory = 1,
    /// <summary>The program could not be made.</summary>
    ErrorProgramCreationFailure = 2,
    /// <summary>An argument is wrong.</summary>
    ErrorInvalidInput = 3,
    /// <summary>The program is not valid.</summary>
    ErrorInvalidProgram = 4,
    /// <summary>An option is unknown or wrong.</summary>
    ErrorInvalidOption = 5,
    /// <summary>The source does not compile.</summary>
    ErrorCompilation = 6,
    /// <summary>The compiler's built-ins did not load.</summary>
    ErrorBuiltinOperationFailure = 7,
    /// <summary>A name expression came too late.</summary>
    NoNameExpressionsAfterCompilation = 8,
    /// <summary>A lowered name was asked for too early.</summary>
    NoLoweredNamesBeforeCompilation = 9,
    /// <summary>The name expression is unknown.</summary>
    ExpressionNotValid = 10,
    /// <summary>The compiler failed.</summary>
    InternalError = 11,
    /// <summary>The timing file could not be written.</summary>
    TimeFileWriteFailed = 12,
    /// <summary>No header was precompiled.</summary>
    NoPCHCreateAttempted = 13,
    /// <summary>The heap for precompiled headers ran out.</summary>
    PCHCreateHeapExhausted = 14,
    /// <summary>Precompiling a header failed.</summary>
    PCHCreate = 15,
    /// <summary>Compiling was cancelled.</summary>
    Cancelled = 16,
}
