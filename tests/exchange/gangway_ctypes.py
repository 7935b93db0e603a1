"""As much of the C API as the Python tests need, and both ends of Python's DLPack protocol."""

import ctypes
import os
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_int32, c_int64, c_uint32, c_uint64, c_void_p, py_object
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

library = ctypes.CDLL(os.environ["GANGWAY_LIBRARY"])
library.gw_error_get_message.restype = c_char_p

# In the order of gw_element.
ELEMENTS = [np.dtype(code) for code in ("?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8")]
ELEMENTS += [np.dtype(code) for code in ("f2", "f4", "f8", "c8", "c16")]
BFLOAT16 = 15
INVALID_ARGUMENT, IO, BAD_FILE = 1, 11, 12
DEVICE_MEMORY, PINNED_MEMORY = 0, 1
HOST_SIDE, DEVICE_SIDE = 0, 1
OBJECT_ENDPOINT, HOST_ENDPOINT = 0, 1
WHOLE_DESTINATION = 3
CUDA_DEVICE = 1
DL_CPU, DL_CUDA = 1, 2


class GangwayError(Exception):
    def __init__(self, status: int) -> None:
        super().__init__(library.gw_error_get_message().decode())
        self.status = status


def call(name: str, *arguments: Any) -> None:
    """Calls gw_NAME. Integers pass as 64 bits, which serves narrower parameters too."""
    status = getattr(library, f"gw_{name}")(*(c_uint64(a) if isinstance(a, int) else a for a in arguments))
    if status != 0:
        raise GangwayError(status)


def get(name: str, *arguments: Any, output: Any = c_uint64) -> Any:
    """Calls gw_NAME, and gives its last output."""
    result = output()
    call(name, *arguments, byref(result))
    return result if isinstance(result, ctypes.Structure) else result.value


def descriptor(**fields: Any) -> Any:
    class Descriptor(ctypes.Structure):
        _fields_ = (("struct_size", c_uint64), *fields.items())

        def __init__(self, **values: int) -> None:
            super().__init__(struct_size=ctypes.sizeof(self), **values)

    return Descriptor


def wide(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), c_uint64)


def narrow(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), c_int32)


DeviceInfo = descriptor(**narrow("type ordinal"), total_memory=c_uint64, driver_version=c_int32)
BufferDesc = descriptor(device=c_uint64, **narrow("memory flags"), **wide("count element_size rows pitch"))
BufferInfo = descriptor(
    device=c_uint64, **narrow("memory ownership"), **wide("count element_size rows pitch bytes")
)
StreamDesc = descriptor(device=c_uint64, **narrow("flags priority"))
Endpoint = descriptor(kind=c_int32, **wide("value length x y z pitch rows element_size"))
Box = descriptor(extent=c_int32, **wide("width height depth texel_size"))
DlpackDesc = descriptor(**narrow("element side"), offset=c_uint64, **narrow("rank read_only label_as_cpu"))
DlpackInfo = descriptor(
    **narrow("element side"),
    **wide("element_size count offset"),
    **narrow("rank read_only contiguous copied"),
)


def element_of(dtype: DTypeLike) -> int:
    return ELEMENTS.index(np.dtype(dtype)) + 1


def device_info() -> Any:
    return get("device_get_info", get("device_get_current"), output=DeviceInfo)


def on_gpu() -> bool:
    return bool(device_info().type == CUDA_DEVICE)


class Buffer:
    """Owns a gw_buffer."""

    def __init__(self, handle: int, dtype: DTypeLike) -> None:
        self.handle = handle
        self.dtype = np.dtype(dtype)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        call("buffer_dispose", self.handle)

    @staticmethod
    def of(values: NDArray[Any], memory: int = DEVICE_MEMORY) -> "Buffer":
        desc = BufferDesc(memory=memory, count=values.size, element_size=values.itemsize)
        buffer = Buffer(get("buffer_create", byref(desc)), values.dtype)
        buffer.write(values)
        return buffer

    @staticmethod
    def load(path: os.PathLike[str], dtype: DTypeLike) -> "Buffer":
        return Buffer(get("buffer_load_npy", 0, element_of(dtype), os.fsencode(path)), dtype)

    def save(self, path: os.PathLike[str]) -> None:
        call("buffer_save_npy", self.handle, element_of(self.dtype), os.fsencode(path))

    def write(self, values: NDArray[Any], stream: int = 0) -> None:
        self._copy(np.ascontiguousarray(values, self.dtype), upload=True, stream=stream)

    def fill(self, value: float, stream: int = 0) -> None:
        pattern = np.array(value, self.dtype).tobytes()
        own, box = Endpoint(kind=OBJECT_ENDPOINT, value=self.handle), Box(extent=WHOLE_DESTINATION)
        call("fill", byref(own), byref(box), pattern, len(pattern), stream)

    def read(self) -> NDArray[Any]:
        values = np.empty(get("buffer_get_info", self.handle, output=BufferInfo).count, self.dtype)
        self._copy(values, upload=False)
        return values

    def pointer(self, side: int = DEVICE_SIDE) -> int:
        return int(get("buffer_get_pointer", self.handle, side))

    def _copy(self, values: NDArray[Any], upload: bool, stream: int = 0) -> None:
        own = Endpoint(kind=OBJECT_ENDPOINT, value=self.handle)
        host = Endpoint(kind=HOST_ENDPOINT, value=values.ctypes.data, length=values.nbytes)
        destination, source = (own, host) if upload else (host, own)
        box = Box(width=values.nbytes, height=1, depth=1)
        call("copy", byref(destination), byref(source), byref(box), stream)


def python_api(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *parameters)((name, ctypes.pythonapi))


new_capsule = python_api("PyCapsule_New", py_object, c_void_p, c_char_p, c_void_p)
capsule_pointer = python_api("PyCapsule_GetPointer", c_void_p, py_object, c_char_p)
capsule_is = python_api("PyCapsule_IsValid", c_int32, py_object, c_char_p)
rename_capsule = python_api("PyCapsule_SetName", c_int32, py_object, c_char_p)

# A capsule keeps the address of its name, so these must outlive it.
FRESH, USED = b"dltensor_versioned", b"used_dltensor_versioned"
OLD_FRESH, OLD_USED = b"dltensor", b"used_dltensor"


class Export:
    """A buffer, as numpy.from_dlpack, torch.from_dlpack and cupy.from_dlpack take it.

    A consumer that names no version gets an unversioned tensor, and so does any with `versioned` off.
    """

    def __init__(
        self,
        buffer: Buffer,
        shape: Sequence[int] = (),
        strides: Sequence[int] = (),
        side: int = DEVICE_SIDE,
        versioned: bool = True,
        **options: int,
    ) -> None:
        self.versioned = versioned
        options.setdefault("element", element_of(buffer.dtype))
        self.buffer = buffer
        self.desc = DlpackDesc(side=side, rank=len(shape), **options)
        self.shape = (c_int64 * len(shape))(*shape)
        self.strides = (c_int64 * len(strides))(*strides) if strides else None

    def __dlpack_device__(self) -> tuple[int, int]:
        return (DL_CUDA, device_info().ordinal) if on_gpu() and self.desc.side == DEVICE_SIDE else (DL_CPU, 0)

    def __dlpack__(self, stream: int | None = None, max_version: object = None, **_: object) -> object:
        consumer = get("stream_wrap", 0, stream, 0) if stream is not None and stream > 0 else 0
        tensor = get(
            "buffer_export_dlpack", self.buffer.handle, byref(self.desc), self.shape, self.strides, consumer
        )
        if consumer:
            call("stream_dispose", consumer)
        if self.versioned and max_version is not None:
            return new_capsule(tensor, FRESH, None)
        try:
            return new_capsule(get("dlpack_to_unversioned", tensor), OLD_FRESH, None)
        except GangwayError:
            call("dlpack_dispose", tensor)
            raise


class Import(Buffer):
    """A buffer over the memory of any object that has __dlpack__."""

    def __init__(self, producer: Any, stream: int = 0, versioned: bool = True) -> None:
        raw = get("stream_get_raw", stream) if stream else None
        capsule = producer.__dlpack__(stream=raw, **({"max_version": (1, 0)} if versioned else {}))
        self.versioned = bool(capsule_is(capsule, FRESH))
        if self.versioned:
            tensor = capsule_pointer(capsule, FRESH)
        else:
            tensor = get("dlpack_from_unversioned", capsule_pointer(capsule, OLD_FRESH))
        self.info = get("dlpack_get_info", tensor, output=DlpackInfo)
        axes = [c_uint32(axis) for axis in range(self.info.rank)]
        self.shape = tuple(get("dlpack_get_extent", tensor, axis, output=c_int64) for axis in axes)
        self.strides = tuple(get("dlpack_get_stride", tensor, axis, output=c_int64) for axis in axes)
        dtype = (
            ELEMENTS[self.info.element - 1]
            if 0 < self.info.element < BFLOAT16
            else f"V{self.info.element_size}"
        )
        super().__init__(get("buffer_import_dlpack", 0, tensor, stream), dtype)
        rename_capsule(capsule, USED if self.versioned else OLD_USED)

    def view(self) -> NDArray[Any]:
        """The tensor's elements, picked from a download by the layout that Gangway reported."""
        strides = [stride * self.dtype.itemsize for stride in self.strides]
        return np.lib.stride_tricks.as_strided(self.read()[self.info.offset :], self.shape, strides)
