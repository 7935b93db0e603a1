using System.Buffers;
using ManagedCuda.VectorTypes;

namespace ManagedCuda;

/// <summary>A kernel with its launch dimensions. It keeps its module loaded.</summary>
[SkipLocalsInit]
public unsafe partial class CudaKernel : KernelObject
{
    /// <summary>The driver's module.</summary>
    protected CUmodule _module;
    /// <summary>The driver's kernel.</summary>
    protected CUfunction _function;
    /// <summary>The dynamic shared bytes of a launch.</summary>
    protected uint _sharedMemSize;
    /// <summary>The threads in a block.</summary>
    protected dim3 _blockDim = DefaultBlock;
    /// <summary>The blocks in the grid.</summary>
    protected dim3 _gridDim = 1;
    /// <summary>The kernel's name.</summary>
    protected string _kernelName = "";
    /// <summary>For a subclass's own results. Gangway neither reads nor writes it.</summary>
    protected CUResult res;
    /// <summary>The most threads in a block.</summary>
    protected int _maxThreadsPerBlock;
    /// <summary>The static shared bytes.</summary>
    protected int _sharedSizeBytes;
    /// <summary>The constant bytes.</summary>
    protected int _constSizeBytes;
    /// <summary>The local bytes of a thread.</summary>
    protected int _localSizeBytes;
    /// <summary>The registers of a thread.</summary>
    protected int _numRegs;
    /// <summary>The architecture of the PTX.</summary>
    protected Version _ptxVersion = new();
    /// <summary>The architecture of the machine code.</summary>
    protected Version _binaryVersion = new();
    /// <summary>Whether it was compiled to cache global loads in L1.</summary>
    protected bool _cacheModeCA;

    private const int StackArguments = 32;

    /// <summary>Finds a kernel by its lowered name.</summary>
    public CudaKernel(string kernelName, CUmodule module)
    {
        using var borrowed = module.Borrow();
        Adopt(gw_kernel_create(borrowed, kernelName));
    }

    /// <summary>Shares the kernel of a handle from C code.</summary>
    public CudaKernel(NativeHandle handle) => Adopt(new(Share(handle, gw_role.GW_ROLE_KERNEL)));

    internal CudaKernel(string kernelName, ModuleHandle module) =>
        Adopt(gw_kernel_create(module, kernelName));

    /// <summary>The threads in a block.</summary>
    public dim3 BlockDimensions { get => _blockDim; set => _blockDim = value; }
    /// <summary>The blocks in the grid.</summary>
    public dim3 GridDimensions { get => _gridDim; set => _gridDim = value; }
    /// <summary>The dynamic shared bytes of a launch.</summary>
    public uint DynamicSharedMemory { get => _sharedMemSize; set => _sharedMemSize = value; }
    /// <summary>The kernel's name.</summary>
    public string KernelName => _kernelName;
    /// <summary>The most threads in a block.</summary>
    public int MaxThreadsPerBlock => _maxThreadsPerBlock;
    /// <summary>The static shared bytes.</summary>
    public int SharedMemory => _sharedSizeBytes;
    /// <summary>The constant bytes.</summary>
    public int ConstMemory => _constSizeBytes;
    /// <summary>The local bytes of a thread.</summary>
    public int LocalMemory => _localSizeBytes;
    /// <summary>The registers of a thread.</summary>
    public int Registers => _numRegs;
    /// <summary>The architecture of the PTX.</summary>
    public Version PtxVersion => _ptxVersion;
    /// <summary>The architecture of the machine code.</summary>
    public Version BinaryVersion => _binaryVersion;

    /// <summary>The most dynamic shared bytes that a launch may ask for.</summary>
    public int MaxDynamicSharedSizeBytes
    {
        get => gw_kernel_get_info(this).max_dynamic_shared_bytes;
        set => gw_kernel_set_max_dynamic_shared(this, (uint)value);
    }

    /// <summary>The driver's kernel. Once it is read, the finalizer spares the kernel.</summary>
    public CUfunction CUFunction => new() { Pointer = (IntPtr)gw_kernel_get_raw(this) };

    /// <summary>The driver's module.</summary>
    public CUmodule CUModule
    {
        get
        {
            using var module = gw_kernel_get_module(this);
            return new() { Pointer = (IntPtr)gw_module_get_raw(module) };
        }
    }

    private static dim3 DefaultBlock => new(16, 16);

    private gw_launch_desc OwnShape => Shape(_gridDim, _blockDim, _sharedMemSize);

    private protected override string Outline => $" {KernelName}<<<{GridDimensions}, {BlockDimensions}>>>";

    /// <summary>Sets the grid to cover this many threads with the present blocks.</summary>
    public void SetComputeSize(dim3 computeSize) => _gridDim = new(
        Blocks(computeSize.x, _blockDim.x), Blocks(computeSize.y, _blockDim.y),
        Blocks(computeSize.z, _blockDim.z));

    /// <inheritdoc cref="SetComputeSize(dim3)"/>
    public void SetComputeSize(uint computeSizeX, uint computeSizeY, uint computeSizeZ) =>
        SetComputeSize(new dim3(computeSizeX, computeSizeY, computeSizeZ));

    /// <inheritdoc cref="SetComputeSize(dim3)"/>
    public void SetComputeSize(uint computeSizeX, uint computeSizeY) =>
        SetComputeSize(computeSizeX, computeSizeY, 1);

    /// <inheritdoc cref="SetComputeSize(dim3)"/>
    public void SetComputeSize(uint computeSizeX) => SetComputeSize(computeSizeX, 1, 1);

    /// <summary>Writes a __constant__ or __device__ variable with as many bytes as fit.</summary>
    public void SetConstantVariable<T>(string name, T value) where T : struct =>
        SetVariable(name, Endpoint.Local(ref value), whole: value is double);

    /// <inheritdoc cref="SetConstantVariable{T}(string, T)"/>
    public void SetConstantVariable<T>(string name, T[] value) where T : struct =>
        SetVariable(name, Endpoint.Host(value));

    /// <summary>Waits for all streams, launches the kernel, and waits for it.</summary>
    /// <param name="parameters">
    /// Numbers, structs, raw values, or Gangway's memory, surfaces and textures themselves. A number is
    /// converted to its parameter's type if that keeps its value.
    /// </param>
    /// <returns>The kernel's time in milliseconds.</returns>
    /// <exception cref="ArgumentException">
    /// The count is wrong, or an argument does not fit its parameter.
    /// </exception>
    /// <exception cref="CudaException">The device refuses the block, grid or shared memory.</exception>
    /// <exception cref="DeviceLostException">This or an earlier kernel faulted.</exception>
    public virtual float Run(params object[] parameters) => SubmitBoxed(OwnShape, parameters, null);

    /// <summary>
    /// Queues the kernel. <see cref="Launch(CUstream, ReadOnlySpan{KernelArgument})"/> boxes nothing.
    /// </summary>
    public virtual void RunAsync(CUstream stream, params object[] parameters) =>
        SubmitBoxed(OwnShape, parameters, AnyStream.OrNone(stream));

    /// <summary>Queues the kernel, with no managed allocation.</summary>
    public void Launch(CUstream stream, params ReadOnlySpan<KernelArgument> arguments) =>
        Submit(OwnShape, arguments, AnyStream.OrNone(stream));

    /// <summary>Queues the kernel, with no managed allocation. A fault shows at the next wait.</summary>
    /// <param name="stream">The stream; null is the default one.</param>
    /// <param name="arguments">
    /// As for Run. The queued work keeps their memory alive, even if they are disposed.
    /// </param>
    /// <exception cref="ArgumentException">
    /// The count is wrong, or an argument does not fit its parameter.
    /// </exception>
    public void Launch(CudaStream? stream, params ReadOnlySpan<KernelArgument> arguments) =>
        Submit(OwnShape, arguments, (AnyStream)stream);

    private static gw_launch_desc Shape(dim3 grid, dim3 block, uint sharedBytes) => new()
    {
        grid_x = grid.x,
        grid_y = grid.y,
        grid_z = grid.z,
        block_x = block.x,
        block_y = block.y,
        block_z = block.z,
        shared_bytes = sharedBytes,
    };

    private static uint Blocks(ulong threads, ulong block) => (uint)((threads + block - 1) / block);

    private static Version Architecture(int packed) => new(packed / 10, packed % 10);

    private void Adopt(KernelHandle kernel)
    {
        Attach(kernel);
        var info = gw_kernel_get_info(this);
        DeviceHandle = info.device;
        _kernelName = Text.Decode(gw_kernel_get_name(this));
        (_maxThreadsPerBlock, _numRegs) = (info.max_threads_per_block, info.registers);
        (_sharedSizeBytes, _constSizeBytes) = (info.static_shared_bytes, info.constant_bytes);
        _localSizeBytes = info.local_bytes;
        (_ptxVersion, _binaryVersion) = (Architecture(info.ptx_version), Architecture(info.binary_version));
        _cacheModeCA = gw_kernel_get_attribute(this, gw_kernel_attribute.GW_KERNEL_CACHE_MODE_CA) != 0;
        // Reading raw values makes the finalizer spare the kernel, so only a subclass pays for these.
        if (GetType() != typeof(CudaKernel))
        {
            (_module, _function) = (CUModule, CUFunction);
        }
    }

    private void SetVariable(string name, Endpoint host, bool whole = false)
    {
        using var variable = new CudaDeviceVariable<byte>(this, name);
        // The first bytes of a wider integer keep its value if that fits, but those of a double are noise.
        Transfer.Copy(variable, host, whole ? Transfer.WholeSource : Transfer.Shorter);
    }

    private float SubmitBoxed(in gw_launch_desc launch, object?[]? parameters, AnyStream? stream)
    {
        parameters ??= [];
        var rented = ArrayPool<KernelArgument>.Shared.Rent(parameters.Length);
        var arguments = rented.AsSpan(0, parameters.Length);
        try
        {
            for (var i = 0; i < arguments.Length; i++)
            {
                arguments[i] = KernelArgument.Unbox(parameters[i], i);
            }
            return Submit(launch, arguments, stream);
        }
        catch (ArgumentException e) when (Array.FindIndex(parameters, p => p is Array) is >= 0 and var at)
        {
            throw new ArgumentException(
                $"{e.Message} (Kernel argument {at} is {parameters[at]!.GetType()}, and an array goes by " +
                "value. For a pointer, copy it to a device variable.)", e);
        }
        finally
        {
            arguments.Clear();
            ArrayPool<KernelArgument>.Shared.Return(rented);
        }
    }

    /// <summary>Queues the kernel; with no <paramref name="stream"/> at all, runs and times it.</summary>
    private float Submit(in gw_launch_desc launch, ReadOnlySpan<KernelArgument> arguments, AnyStream? stream)
    {
        var count = arguments.Length;
        var raw = count <= StackArguments ? stackalloc gw_argument[StackArguments] : new gw_argument[count];
        var milliseconds = 0f;
        fixed (byte* pinned = &Unsafe.As<KernelArgument, byte>(ref MemoryMarshal.GetReference(arguments)))
        fixed (gw_argument* first = raw)
        {
            for (var i = 0; i < count; i++)
            {
                first[i] = arguments[i].ToNative(i);
            }
            if (stream is { } given)
            {
                using var queue = given.Open(DeviceHandle);
                gw_kernel_launch(this, launch, first, (ulong)count, queue);
            }
            else
            {
                gw_kernel_run(this, launch, first, (ulong)count, out milliseconds);
            }
        }
        foreach (ref readonly var argument in arguments)
        {
            GC.KeepAlive(argument.Owner);
        }
        return milliseconds;
    }
}
