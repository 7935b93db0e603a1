namespace ManagedCuda.BasicTypes;

/// <summary>A graph.</summary>
public struct CUgraph
{
    /// <summary>Its <c>gw_graph</c>, which only Gangway's calls take.</summary>
    public IntPtr Pointer;

    internal readonly GraphHandle Handle => new((ulong)Pointer);
}

/// <summary>A graph that is ready to launch.</summary>
public struct CUgraphExec
{
    /// <summary>Its <c>gw_graph</c>, which only Gangway's calls take.</summary>
    public IntPtr Pointer;

    internal readonly GraphHandle Handle => new((ulong)Pointer);
}

/// <summary>A kernel node's launch.</summary>
public struct CudaKernelNodeParams
{
    /// <summary>The <see cref="CudaKernel.CUFunction"/> of a kernel.</summary>
    public CUfunction func;

    /// <summary>The blocks along one axis.</summary>
    public uint gridDimX, gridDimY, gridDimZ;

    /// <summary>A block's threads along one axis.</summary>
    public uint blockDimX, blockDimY, blockDimZ;

    /// <summary>The bytes of dynamic shared memory for each block.</summary>
    public uint sharedMemBytes;

    /// <summary>The address of an array of the arguments' addresses. The call copies their values.</summary>
    public IntPtr kernelParams;

    /// <summary>Must be zero: arguments packed in one buffer are not taken.</summary>
    public IntPtr extra;

#pragma warning disable CS0169, IDE0051 // The driver's struct ends in a kernel and a context.
    private readonly IntPtr kern, ctx;
#pragma warning restore CS0169, IDE0051

    internal readonly unsafe void Queue(CudaStream stream)
    {
        if (extra != IntPtr.Zero)
        {
            throw Status.Cuda(CUResult.ErrorNotSupported, "extra is not supported: use kernelParams");
        }
        using var kernel = gw_kernel_wrap(stream.Desc.device, (ulong)func.Pointer);
        var launch = new gw_launch_desc { shared_bytes = sharedMemBytes };
        (launch.grid_x, launch.grid_y, launch.grid_z) = (gridDimX, gridDimY, gridDimZ);
        (launch.block_x, launch.block_y, launch.block_z) = (blockDimX, blockDimY, blockDimZ);
        var all = new gw_argument { kind = gw_argument_kind.GW_ARGUMENT_ADDRESSES };
        all.value = (ulong)kernelParams;
        gw_kernel_launch(kernel, launch, &all, 1, stream);
    }
}

/// <summary>A memset node's fill.</summary>
public struct CudaMemsetNodeParams
{
    /// <summary>The first element.</summary>
    public CUdeviceptr dst;

    /// <summary>The bytes from row to row, if there are several.</summary>
    public SizeT pitch;

    /// <summary>The value, of which each element gets the low bytes.</summary>
    public uint value;

    /// <summary>The bytes of an element: 1, 2 or 4.</summary>
    public uint elementSize;

    /// <summary>The elements of a row.</summary>
    public SizeT width;

    /// <summary>The rows.</summary>
    public SizeT height;

    /// <summary>Sets every element of a variable.</summary>
    public static CudaMemsetNodeParams init<T>(CudaDeviceVariable<T> deviceVariable, uint value)
        where T : struct =>
        Of<T>(NotNull(deviceVariable).DevicePointer, 0, deviceVariable.Size, 1, value);

    /// <summary>Sets every element of a pitched variable.</summary>
    public static CudaMemsetNodeParams init<T>(CudaPitchedDeviceVariable<T> deviceVariable, uint value)
        where T : struct =>
        Of<T>(
            NotNull(deviceVariable).DevicePointer, deviceVariable.Pitch, deviceVariable.Width,
            deviceVariable.Height, value);

    internal readonly void Queue(CudaStream stream)
    {
        switch (elementSize)
        {
            case 1: Raw.Memset(dst, pitch, (byte)value, width, height, stream); break;
            case 2: Raw.Memset(dst, pitch, (ushort)value, width, height, stream); break;
            case 4: Raw.Memset(dst, pitch, value, width, height, stream); break;
            default:
                throw Status.Cuda(CUResult.ErrorInvalidValue, $"elementSize is {elementSize}, not 1, 2 or 4");
        }
    }

    private static CudaMemsetNodeParams Of<T>(
        CUdeviceptr dst, SizeT pitch, SizeT width, SizeT height, uint value) => new()
        {
            dst = dst,
            pitch = pitch,
            value = value,
            elementSize = (uint)Element<T>.Size,
            width = width,
            height = height,
        };
}

/// <summary>How an update of an executable graph ended.</summary>
public struct CUgraphExecUpdateResultInfo
{
    /// <summary>Success, or what differs.</summary>
    public CUgraphExecUpdateResult result;

    /// <summary>The first node whose type differs, if that was the cause.</summary>
    public CUgraphNode errorNode;

    /// <summary>Always null.</summary>
    public CUgraphNode errorFromNode;
}

#pragma warning disable CS1591 // The driver's names explain themselves.

/// <summary>What a node does. Gangway makes the kernel, copy, memset, graph and empty ones.</summary>
public enum CUgraphNodeType
{
    Kernel, Memcpy, Memset, Host, Graph, Empty, WaitEvent, EventRecord, ExtSemasSignal, ExtSemasWait,
    MemAlloc, MemFree, BatchMemOp, Conditional,
}

/// <summary>What the driver forbids during a capture. Gangway always captures as Relaxed.</summary>
public enum CUstreamCaptureMode { Global, Local, Relaxed }

/// <summary>Whether a stream's work is being recorded.</summary>
public enum CUstreamCaptureStatus { None, Active, Invalidated }

/// <summary>The driver's options for an executable graph. Gangway keeps them, and needs none.</summary>
[Flags]
public enum CUgraphInstantiate_flags : ulong
{
    None = 0, AutoFreeOnLaunch = 1, Upload = 2, DeviceLaunch = 4, UseNodePriority = 8,
}

/// <summary>Why an executable graph could not be updated.</summary>
public enum CUgraphExecUpdateResult
{
    Success, Error, ErrorTopologyChanged, ErrorNodeTypeChanged, ErrorFunctionChanged, ErrorParametersChanged,
    ErrorNotSupported, ErrorUnsupportedFunctionChange, ErrorAttributesChanged,
}
