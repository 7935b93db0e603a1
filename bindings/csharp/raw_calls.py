"""Writes DriverAPINativeMethods, to the file that its argument names.

Each call is one statement on Gangway's core. Interop/Raw.cs turns its refusal into upstream's result code.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Call:
    signature: str
    summary: str
    statement: str

    def code(self) -> str:
        constraint = " where T : struct" * ("<T>" in self.signature)
        success = " return CUResult.Success;" * (not self.statement.startswith("return "))
        return (
            f"        /// <summary>{self.summary}</summary>\n"
            f"        public static CUResult {self.signature}{constraint}\n        {{\n"
            f"            try {{ {self.statement};{success} }}\n"
            "            catch (Exception e) when (Raw.Refuses(e)) { return Raw.Result(e); }\n        }\n"
        )


@dataclass(frozen=True)
class Side:
    """One end of a copy. An @ stands for src or dst."""

    noun: str
    parameters: str
    endpoint: str
    pin: str = ""


ARRAY = Side("a 1D array", "CUarray @Array, SizeT @Offset", "((Endpoint)@Array).At(@Offset)")
DEVICE = Side("device memory", "CUdeviceptr @Device", "@Device")
PEER = Side("any device's memory", "CUdeviceptr @Device, CUcontext @Context", "@Device")
ANY = Side("host or device memory", "CUdeviceptr @", "RawMemory.Unified(@)")
HOST = Side("a host address", "IntPtr @Host", "Endpoint.Host(@Host)")
ELEMENTS = Side("an array", "T[] @Host", "Endpoint.Host(@Host).Untyped()")
# The value may be the first of many, so its length is unknown.
VALUE = Side(
    "a value and what follows it",
    "ref T @Host",
    "Endpoint.Host((IntPtr)first)",
    "fixed (byte* first = &Raw.FirstByte(ref @Host)) ",
)

# A copy's name, source and destination, and whether it has a twin that takes a stream.
COPIES = [
    ("", ANY, ANY, True),
    ("Peer", PEER, PEER, True),
    ("HtoD_v2", HOST, DEVICE, True),
    ("HtoD_v2<T>", ELEMENTS, DEVICE, False),
    ("HtoD_v2<T>", VALUE, DEVICE, False),
    ("DtoH_v2", DEVICE, HOST, True),
    ("DtoH_v2<T>", DEVICE, ELEMENTS, False),
    ("DtoH_v2<T>", DEVICE, VALUE, False),
    ("DtoD_v2", DEVICE, DEVICE, True),
    ("DtoA_v2", DEVICE, ARRAY, False),
    ("AtoD_v2", ARRAY, DEVICE, False),
    ("HtoA_v2", HOST, ARRAY, True),
    ("HtoA_v2<T>", ELEMENTS, ARRAY, False),
    ("AtoH_v2", ARRAY, HOST, True),
    ("AtoH_v2<T>", ARRAY, ELEMENTS, False),
    ("AtoA_v2", ARRAY, ARRAY, False),
]
# The same for the copies of a box, with their descriptors.
BOXES = [
    ("2D_v2", "CUDAMemCpy2D", True),
    ("2DUnaligned_v2", "CUDAMemCpy2D", False),
    ("3D_v2", "CUDAMemCpy3D", True),
    ("3DPeer", "CUDAMemCpy3DPeer", True),
]


def ordered(name: str, parameters: str, summary: str, statement: str, queued: bool) -> Call:
    """A call that returns when done, or its twin that takes a stream. A $ stands for that stream."""
    if not queued:
        return Call(f"{name}({parameters})", f"{summary}.", statement.replace("$", "default"))
    stem, version, _ = name.partition("_v2")
    return Call(
        f"{stem}Async{version}({parameters}, CUstream hStream)",
        f"{summary}, on a stream.",
        statement.replace("$", "hStream"),
    )


def copies(queued: bool) -> Iterator[Call]:
    for name, source, target, has_twin in COPIES:
        if has_twin or not queued:
            parameters = f"{target.parameters.replace('@', 'dst')}, {source.parameters.replace('@', 'src')}"
            endpoints = f"{target.endpoint.replace('@', 'dst')}, {source.endpoint.replace('@', 'src')}"
            pin = target.pin.replace("@", "dst") + source.pin.replace("@", "src")
            yield ordered(
                f"cuMemcpy{name}",
                f"{parameters}, SizeT ByteCount",
                f"Copies bytes from {source.noun} to {target.noun}",
                f"{pin}Transfer.Copy({endpoints}, Transfer.Bytes(ByteCount), $)",
                queued,
            )
    for name, descriptor, has_twin in BOXES:
        if has_twin or not queued:
            yield ordered(
                f"cuMemcpy{name}", f"ref {descriptor} pCopy", "Copies a box", "pCopy.Run($)", queued
            )


def memsets(queued: bool) -> Iterator[Call]:
    version = "_v2" * (not queued)
    for bits, word, value in ((8, "byte", "b"), (16, "ushort", "us"), (32, "uint", "ui")):
        yield ordered(
            f"cuMemsetD{bits}{version}",
            f"CUdeviceptr dstDevice, {word} {value}, SizeT N",
            f"Sets N words of {bits} bits",
            f"Raw.Memset(dstDevice, 0, {value}, N, 1, $)",
            queued,
        )
        yield ordered(
            f"cuMemsetD2D{bits}{version}",
            f"CUdeviceptr dstDevice, SizeT dstPitch, {word} {value}, SizeT Width, SizeT Height",
            f"Sets the first Width words of {bits} bits in each row",
            f"Raw.Memset(dstDevice, dstPitch, {value}, Width, Height, $)",
            queued,
        )


def memory() -> Iterator[Call]:
    yield Call(
        "cuMemGetInfo_v2(ref SizeT free, ref SizeT total)",
        "The current device's free and total bytes.",
        "(free, total) = (Device.Current.FreeMemory, Device.Current.TotalMemory)",
    )
    yield Call(
        "cuMemAlloc_v2(ref CUdeviceptr dptr, SizeT bytesize)",
        "Allocates until cuMemFree_v2, or until the device's last context goes.",
        "dptr = RawMemory.Allocate(default, RawMemory.NotZero(bytesize))",
    )
    yield Call(
        "cuMemAllocAsync(ref CUdeviceptr dptr, SizeT bytesize, CUstream hStream)",
        "Allocates on a stream's device. The memory is ready for any stream.",
        "dptr = RawMemory.Allocate(hStream.Desc.device, bytesize)",
    )
    yield Call(
        "cuMemAllocFromPoolAsync(ref CUdeviceptr dptr, SizeT bytesize, CUmemoryPool pool, CUstream hStream)",
        "Allocates from a pool. The memory is ready for any stream.",
        "dptr = DevicePool.Of(pool).Allocate(bytesize, hStream)",
    )
    yield Call(
        "cuMemAllocPitch_v2(ref CUdeviceptr dptr, ref SizeT pPitch, SizeT WidthInBytes, SizeT Height, "
        "uint ElementSizeBytes)",
        "Allocates rows, with a pitch that textures accept.",
        "(dptr, pPitch) = RawMemory.AllocateRows(WidthInBytes, Height, ElementSizeBytes)",
    )
    frees = "Frees device memory, which is not reused before queued work is done with it."
    yield Call("cuMemFree_v2(CUdeviceptr dptr)", frees, "RawMemory.Free(dptr)")
    yield Call("cuMemFreeAsync(CUdeviceptr dptr, CUstream hStream)", frees, "RawMemory.Free(dptr)")
    yield Call(
        "cuMemGetAddressRange_v2(ref CUdeviceptr pbase, ref SizeT psize, CUdeviceptr dptr)",
        "The allocation that an address lies in.",
        "(pbase, psize) = RawMemory.Range(dptr)",
    )
    for name, flags in (("cuMemAllocHost_v2", ""), ("cuMemHostAlloc", ", CUMemHostAllocFlags Flags")):
        yield Call(
            f"{name}(ref IntPtr pp, SizeT bytesize{flags})",
            "Allocates pinned memory, which is always portable and mapped.",
            "pp = RawMemory.AllocatePinned(bytesize)",
        )
    yield Call("cuMemFreeHost(IntPtr p)", "Frees pinned memory.", "RawMemory.FreePinned(p)")
    yield Call(
        "cuMemHostGetDevicePointer_v2(ref CUdeviceptr pdptr, IntPtr p, int Flags)",
        "The address by which kernels reach pinned memory.",
        "pdptr = RawMemory.Mapped(p)",
    )
    yield Call(
        "cuMemHostGetFlags(ref CUMemHostAllocFlags pFlags, IntPtr p)",
        "The flags of pinned memory, which is always portable and mapped.",
        "RawMemory.Mapped(p); pFlags = CUMemHostAllocFlags.Portable | CUMemHostAllocFlags.DeviceMap",
    )
    yield Call(
        "cuMemHostRegister(IntPtr p, SizeT byteSize, CUMemHostRegisterFlags Flags)",
        "Pins the caller's memory.",
        "RawMemory.Register(p, byteSize)",
    )
    yield Call(
        "cuMemHostUnregister(IntPtr p)",
        "Waits for the memory's queued work, and unpins it.",
        "RawMemory.Unregister(p)",
    )


def on(kind: str, signature: str, summary: str, statement: str) -> Call:
    """A call whose statement has a handle, `it`, to the raw stream or event."""
    return Call(signature, summary, f"using var it = h{kind}.Borrow(); {statement}")


def lifetime(kind: str) -> Iterator[Call]:
    """What streams and events share."""
    noun, parameter = kind.lower(), f"CU{kind.lower()} h{kind}"
    yield Call(
        f"cu{kind}Create(ref CU{noun} ph{kind}, CU{kind}Flags Flags)",
        f"Makes one, until cu{kind}Destroy_v2 or until the device's last context goes.",
        f"ph{kind} = CU{noun}.Create(Flags)",
    )
    for version in ("", "_v2"):
        signature = f"cu{kind}Destroy{version}({parameter})"
        yield Call(signature, "Destroys it. Queued work still runs.", f"h{kind}.Destroy()")
    yield Call(
        f"cu{kind}Query({parameter})",
        "Success if its work is done, else ErrorNotReady.",
        f"return h{kind}.IsDone() ? CUResult.Success : CUResult.ErrorNotReady",
    )
    yield on(kind, f"cu{kind}Synchronize({parameter})", "Waits for its work.", f"gw_{noun}_wait(it)")


def streams() -> Iterator[Call]:
    yield from lifetime("Stream")
    yield Call(
        "cuStreamCreateWithPriority(ref CUstream phStream, CUStreamFlags flags, int priority)",
        "Makes a stream with a priority; lower runs first.",
        "phStream = CUstream.Create(flags, priority)",
    )
    yield Call(
        "cuStreamGetPriority(CUstream hStream, ref int priority)",
        "The stream's priority.",
        "priority = hStream.Desc.priority",
    )
    yield Call(
        "cuStreamGetFlags(CUstream hStream, ref CUStreamFlags flags)",
        "The stream's flags.",
        "flags = (CUStreamFlags)hStream.Desc.flags",
    )
    yield Call(
        "cuStreamGetId(CUstream hStream, ref ulong streamId)", "The stream's number.", "streamId = hStream.ID"
    )
    yield on(
        "Stream",
        "cuStreamAddCallback(CUstream hStream, CUstreamCallback callback, IntPtr userData, "
        "CUStreamAddCallbackFlags flags)",
        "Calls back in the stream's turn. Later work waits for that.",
        "StreamCallback.Add(it, hStream, callback, userData, flags)",
    )
    yield on(
        "Stream",
        "cuStreamWaitEvent(CUstream hStream, CUevent hEvent, uint Flags)",
        "Makes later work follow the event's latest record.",
        "using var point = hEvent.Borrow(); gw_stream_follow(it, point)",
    )


def events() -> Iterator[Call]:
    yield from lifetime("Event")
    for name, parameter, flags in (("", "", "default"), ("WithFlags", ", CUEventRecordFlags flags", "flags")):
        yield on(
            "Event",
            f"cuEventRecord{name}(CUevent hEvent, CUstream hStream{parameter})",
            "Marks the work queued so far on a stream.",
            f"CudaEvent.Record(it, hStream, {flags})",
        )
    for version in ("", "_v2"):
        yield on(
            "Start",
            f"cuEventElapsedTime{version}(ref float pMilliseconds, CUevent hStart, CUevent hEnd)",
            "The milliseconds between two completed events.",
            "using var end = hEnd.Borrow(); pMilliseconds = gw_event_get_elapsed(it, end)",
        )


def main() -> None:
    classes = {
        "SynchronousMemcpy_v2": ("Copies that return when done.", copies(queued=False)),
        "AsynchronousMemcpy_v2": ("Copies on a stream.", copies(queued=True)),
        "Memset": ("Fills that return when done.", memsets(queued=False)),
        "MemsetAsync": ("Fills on a stream.", memsets(queued=True)),
        "MemoryManagement": ("Memory behind raw pointers.", memory()),
        "Streams": ("Raw streams.", streams()),
        "Events": ("Raw events.", events()),
    }
    parts = [
        "// <auto-generated />\n#nullable enable\nnamespace ManagedCuda;\n\npublic static unsafe partial class DriverAPINativeMethods\n{\n"
    ]
    for name, (summary, calls) in classes.items():
        parts.append(
            f"    /// <summary>{summary}</summary>\n    public static partial class {name}\n    {{\n"
        )
        parts += [*(call.code() for call in calls), "    }\n"]
    Path(sys.argv[1]).write_text("".join([*parts, "}\n"]), encoding="utf-8")


if __name__ == "__main__":
    main()
