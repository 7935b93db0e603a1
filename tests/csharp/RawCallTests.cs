using System.Runtime.InteropServices;
using System.Text;
using ManagedCuda.NVRTC;
using ManagedCuda.VectorTypes;
using static ManagedCuda.BasicTypes.CUResult;
using static ManagedCuda.DriverAPINativeMethods;
using static ManagedCuda.DriverAPINativeMethods.AsynchronousMemcpy_v2;
using static ManagedCuda.DriverAPINativeMethods.Events;
using static ManagedCuda.DriverAPINativeMethods.MemoryManagement;
using static ManagedCuda.DriverAPINativeMethods.Memset;
using static ManagedCuda.DriverAPINativeMethods.MemsetAsync;
using static ManagedCuda.DriverAPINativeMethods.Streams;
using static ManagedCuda.DriverAPINativeMethods.SynchronousMemcpy_v2;
using static ManagedCuda.NVRTC.NVRTCNativeMethods;

namespace GangwayTests;

public unsafe class RawCallTests
{
    [Fact]
    public void MemoryLivesFromAllocationToFree()
    {
        var (version, free, total) = (0, default(SizeT), default(SizeT));
        Ok(cuInit(CUInitializationFlags.None), cuDriverGetVersion(ref version));
        Ok(cuMemGetInfo_v2(ref free, ref total));
        Assert.Equal(CudaContext.GetDriverVersion().Major, version / 1000);
        Assert.InRange((long)free, 1, Device.Current.TotalMemory);
        Assert.Equal(Device.Current.TotalMemory, (long)total);

        CUdeviceptr memory = default;
        Ok(cuMemAlloc_v2(ref memory, 24));
        Collect();
        float2[] pairs = [new(1, 2), new(3, 4), new(5, 6)];
        var (floats, one) = (new float[4], 9f);
        Ok(cuMemcpyHtoD_v2(memory, pairs, 24), cuMemcpyHtoD_v2(memory + 8, ref one, 4));
        Ok(cuMemcpyDtoD_v2(memory, memory + 20, 4), cuMemcpyDtoH_v2(ref floats[1], memory, 12));
        Assert.Equal([0, 6, 2, 9], floats);
        Ok(cuMemFree_v2(memory), cuMemFree_v2(default));
        Assert.Equal(ErrorInvalidValue, cuMemFree_v2(memory));
        Assert.Equal(ErrorInvalidValue, cuMemcpyDtoH_v2(floats, memory, 4));
    }

    [Fact]
    public void ARefusalIsACodeThatChangesNothing()
    {
        using CudaDeviceVariable<int> variable = new[] { 1, 2 };
        var (memory, host, pitch) = (variable.DevicePointer, new[] { 7 }, default(SizeT));
        Assert.All(
            [
                cuMemcpyDtoH_v2(host, memory, 8),
                cuMemcpyHtoD_v2(memory, host, 8),
                cuMemcpyHtoD_v2(memory, (int[])null!, 4),
                cuMemcpyHtoD_v2(memory, new bool[8], 8),
                cuMemcpyHtoD_v2(memory + 6, host, 4),
                cuMemsetD32_v2(memory, 0, 3),
                cuMemsetD32_v2(memory + 2, 0, 1),
                cuMemsetD32_v2(memory, 0, ulong.MaxValue),
                cuMemsetD2D8_v2(memory, 0, 0, 2, 2),
                cuMemAlloc_v2(ref memory, 0),
                cuMemAllocPitch_v2(ref memory, ref pitch, 8, 8, 2),
                cuMemFree_v2(memory + 4),
            ],
            result => Assert.Equal(ErrorInvalidValue, result));
        Assert.Contains("needs 8 bytes", new CudaException(cuMemcpyDtoH_v2(host, memory, 8)).Message);
        Assert.Equal(ErrorOutOfMemory, cuMemAlloc_v2(ref memory, 1L << 50));
        Assert.Equal(ErrorInvalidHandle, cuStreamDestroy_v2(CUstream.NullStream));
        Assert.Equal(ErrorInvalidHandle, cuEventQuery(default));
        Assert.Equal((variable.DevicePointer, 7), (memory, host[0]));
        Assert.Equal([1, 2], variable.ToArray());
    }

    [Fact]
    public void MemsetsCountWordsAndTheirPitchBytes()
    {
        using CudaDeviceVariable<byte> bytes = new byte[24];
        using var stream = new CudaStream();
        var (at, on) = (bytes.DevicePointer, stream.Stream);
        byte[] runs = [0, 1, 1, 0, 2, 3, 2, 3, 0, 0, 0, 0, 4, 5, 6, 7, 4, 5, 6, 7, 0, 0, 0, 0];
        byte[] rows = [1, 0, 2, 3, 4, 5, 6, 7, 0, 0, 0, 0, 1, 0, 2, 3, 4, 5, 6, 7, 0, 0, 0, 0];
        void Expect(byte[] expected, params CUResult[] results)
        {
            Ok(results);
            Assert.Equal(expected, bytes.ToArray());
            bytes.Fill(0);
        }
        Expect(runs, cuMemsetD8_v2(at + 1, 1, 2), cuMemsetD16_v2(at + 4, 0x302, 2),
            cuMemsetD32_v2(at + 12, 0x7060504, 2));
        Expect(runs, cuMemsetD8Async(at + 1, 1, 2, on), cuMemsetD16Async(at + 4, 0x302, 2, on),
            cuMemsetD32Async(at + 12, 0x7060504, 2, on));
        Expect(rows, cuMemsetD2D8_v2(at, 12, 1, 1, 2), cuMemsetD2D16_v2(at + 2, 12, 0x302, 1, 2),
            cuMemsetD2D32_v2(at + 4, 12, 0x7060504, 1, 2));
        Expect(rows, cuMemsetD2D8Async(at, 12, 1, 1, 2, on), cuMemsetD2D16Async(at + 2, 12, 0x302, 1, 2, on),
            cuMemsetD2D32Async(at + 4, 12, 0x7060504, 1, 2, on));
    }

    [Fact]
    public void ArrayCopiesCountBytes()
    {
        using var first = new CudaArray1D(CUArrayFormat.SignedInt32, 4, CudaArray1DNumChannels.One);
        using var second = new CudaArray1D(CUArrayFormat.SignedInt32, 4, CudaArray1DNumChannels.One);
        using var variable = new CudaDeviceVariable<int>(2);
        int[] source = [1, 2, 3], result = new int[4];
        second.Fill(0);
        Ok(
            cuMemcpyHtoA_v2(first.CUArray, 4, source, 12),
            cuMemcpyAtoA_v2(second.CUArray, 0, first.CUArray, 12, 4),
            cuMemcpyAtoD_v2(variable.DevicePointer, first.CUArray, 4, 8),
            cuMemcpyDtoA_v2(second.CUArray, 8, variable.DevicePointer, 8),
            cuMemcpyAtoH_v2(result, second.CUArray, 0, 16));
        Assert.Equal([3, 0, 1, 2], result);
    }

    [Fact]
    public void BoxesGoToPitchedMemoryAndBack()
    {
        var (rows, pitch) = (default(CUdeviceptr), default(SizeT));
        Ok(cuMemAllocPitch_v2(ref rows, ref pitch, 12, 2, 4));
        using var stream = new CudaStream();
        var source = stackalloc int[] { 1, 2, 3, 4, 5, 6 };
        var result = new int[2];
        var up = new CUDAMemCpy2D
        {
            srcMemoryType = CUMemoryType.Host,
            srcHost = (IntPtr)source,
            srcPitch = 12,
            dstMemoryType = CUMemoryType.Device,
            dstDevice = rows,
            dstPitch = pitch,
            WidthInBytes = 12,
            Height = 2,
        };
        Ok(cuMemcpy2DAsync_v2(ref up, stream.Stream));
        fixed (int* column = result)
        {
            var down = new CUDAMemCpy3DPeer
            {
                srcMemoryType = CUMemoryType.Device,
                srcDevice = rows,
                srcXInBytes = 8,
                srcPitch = pitch,
                dstMemoryType = CUMemoryType.Unified,
                dstDevice = new((IntPtr)column),
                WidthInBytes = 4,
                Height = 2,
                Depth = 1,
            };
            Ok(cuMemcpy3DPeer(ref down));
        }
        Assert.Equal([3, 6], result);
        Ok(cuMemFree_v2(rows));
    }

    [Fact]
    public void APipelineRunsOnRawStreamsEventsAndPinnedMemory()
    {
        var (upload, compute, host) = (default(CUstream), default(CUstream), IntPtr.Zero);
        var (start, copied, memory) = (default(CUevent), default(CUevent), default(CUdeviceptr));
        var (flags, priority, milliseconds) = (CUStreamFlags.None, 0, -1f);
        Ok(cuStreamCreate(ref upload, CUStreamFlags.NonBlocking), cuStreamGetFlags(upload, ref flags));
        Ok(cuStreamCreateWithPriority(ref compute, flags, -1), cuStreamGetPriority(compute, ref priority));
        Assert.Equal((CUStreamFlags.NonBlocking, -1), (flags, priority));
        Ok(cuEventCreate(ref start, CUEventFlags.Default), cuEventCreate(ref copied, CUEventFlags.Default));
        Ok(cuMemAllocHost_v2(ref host, 8), cuMemAllocAsync(ref memory, 8, upload));
        var values = new Span<float>((void*)host, 2) { [0] = 1, [1] = 2 };
        using var addOne = Kernel("add_one", 2);
        addOne.Run(memory); // A kernel's first launch may wait for the device.
        Collect();
        using (var borrowed = new CudaStream(upload))
        using (new Gate(borrowed))
        {
            Ok(cuEventRecord(start, upload), cuMemcpyHtoDAsync_v2(memory, host, 8, upload));
            Ok(cuEventRecordWithFlags(copied, upload, CUEventRecordFlags.Default));
            Ok(cuStreamWaitEvent(compute, copied, 0));
            addOne.RunAsync(compute, memory);
            Ok(cuMemcpyDtoHAsync_v2(host, memory, 8, compute));
            Assert.Equal((ErrorNotReady, ErrorNotReady), (cuStreamQuery(compute), cuEventQuery(copied)));
            Assert.Equal(ErrorNotReady, cuEventElapsedTime(ref milliseconds, start, copied));
        }
        Ok(cuMemFreeAsync(memory, compute), cuStreamSynchronize(compute), cuStreamQuery(compute));
        Ok(cuEventSynchronize(copied), cuEventElapsedTime_v2(ref milliseconds, start, copied));
        Assert.Equal([2, 3], values.ToArray());
        Assert.True(milliseconds >= 0);
        Ok(cuEventDestroy_v2(start), cuEventDestroy_v2(copied), cuMemFreeHost(host));
        Ok(cuStreamDestroy_v2(upload), cuStreamDestroy_v2(compute));
    }

    [Fact]
    public void KernelsReachRegisteredMemory()
    {
        var (host, mapped) = ((IntPtr)NativeMemory.AlignedAlloc(4096, 4096), default(CUdeviceptr));
        *(float*)host = 4;
        Assert.Equal(ErrorInvalidValue, cuMemHostGetDevicePointer_v2(ref mapped, host, 0));
        Ok(cuMemHostRegister(host, 4096, CUMemHostRegisterFlags.DeviceMap));
        Assert.Equal(ErrorHostMemoryAlreadyRegistered, cuMemHostRegister(host, 4096, 0));
        Ok(cuMemHostGetDevicePointer_v2(ref mapped, host, 0));
        using var addOne = Kernel("add_one");
        addOne.RunAsync(CUstream.StreamPerThread, mapped);
        Ok(cuStreamSynchronize(CUstream.StreamPerThread), cuMemHostUnregister(host));
        Assert.Equal(ErrorHostMemoryNotRegistered, cuMemHostUnregister(host));
        Assert.Equal(5, *(float*)host);
        NativeMemory.AlignedFree((void*)host);
    }

    [Fact]
    public void RawNvrtcCompilesATemplateWithAHeaderAndAnOption()
    {
        const string Source =
            "#include \"a.h\"\ntemplate <class T> __global__ void set(T* out) { *out = A * B; }";
        var (program, size, name) = (default(nvrtcProgram), default(SizeT), IntPtr.Zero);
        fixed (byte* header = "#define A 6"u8, include = "a.h"u8, option = "-DB=7"u8)
        {
            Ok(nvrtcCreateProgram(ref program, Source, "set.cu", 1, [(IntPtr)header], [(IntPtr)include]));
            Ok(nvrtcAddNameExpression(program, "set<int>"));
            Assert.Equal(nvrtcResult.ErrorInvalidInput, nvrtcCompileProgram(program, 2, [(IntPtr)option]));
            Ok(nvrtcCompileProgram(program, 1, [(IntPtr)option]));
        }
        Assert.Equal(nvrtcResult.ExpressionNotValid, nvrtcGetLoweredName(program, "set<float>", ref name));
        Ok(nvrtcGetLoweredName(program, "set<int>", ref name), nvrtcGetPTXSize(program, ref size));
        var ptx = new byte[size];
        Assert.Equal(nvrtcResult.ErrorInvalidInput, nvrtcGetPTX(program, new byte[ptx.Length - 1]));
        Ok(nvrtcGetPTX(program, ptx));
        Collect();
        using var context = new PrimaryContext();
        using var kernel = context.LoadKernelPTX(ptx, Marshal.PtrToStringUTF8(name)!);
        using CudaDeviceVariable<int> result = 0;
        kernel.BlockDimensions = 1;
        kernel.Run(result.DevicePointer);
        Assert.Equal(42, result[0]);
        var stale = program;
        Ok(nvrtcDestroyProgram(ref program));
        Assert.Equal(nvrtcResult.ErrorInvalidProgram, nvrtcGetPTXSize(stale, ref size));
    }

    [Fact]
    public void RawNvrtcKnowsItsVersionAndTheDevicesArchitecture()
    {
        var (major, minor, count) = (0, 0, 0);
        Ok(nvrtcVersion(ref major, ref minor), nvrtcGetNumSupportedArchs(ref count));
        var (known, device) = (new int[count], new CudaDeviceProperties().ComputeCapability);
        Ok(nvrtcGetSupportedArchs(known));
        Assert.Equal(CudaRuntimeCompiler.GetVersion(), new(major, minor));
        Assert.Equal(known.Order(), known);
        Assert.InRange(known[0], 50, (10 * device.Major) + device.Minor);
    }

    [Fact]
    public void RawNvrtcGivesTheLogOfAFailure()
    {
        var (program, size) = (default(nvrtcProgram), default(SizeT));
        Ok(nvrtcCreateProgram(ref program, "__global__ void k() { undeclared(); }", null, 0, null, null));
        Assert.Equal("NVRTC_ERROR_COMPILATION", nvrtcGetErrorString(nvrtcCompileProgram(program, 0, null)));
        Ok(nvrtcGetProgramLogSize(program, ref size));
        var log = new byte[size];
        Ok(nvrtcGetProgramLog(program, log), nvrtcDestroyProgram(ref program));
        Assert.Contains("undeclared", Encoding.UTF8.GetString(log));
        Assert.Equal(0, log[^1]);
    }

    private static void Ok(params CUResult[] results) =>
        Assert.Equal(Repeat(Success, results.Length), results);

    private static void Ok(params nvrtcResult[] results) =>
        Assert.Equal(Repeat(nvrtcResult.Success, results.Length), results);
}
