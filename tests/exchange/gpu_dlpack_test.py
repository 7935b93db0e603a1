"""Gangway shares GPU memory with PyTorch, CuPy or JAX, as the first argument says, both ways."""

import gc
import importlib
import importlib.util
import os
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref
from typing import Any

import numpy as np
from gangway_ctypes import (
    BFLOAT16,
    PINNED_MEMORY,
    Buffer,
    Export,
    GangwayError,
    Import,
    StreamDesc,
    call,
    device_info,
    get,
    on_gpu,
)
from numpy.typing import NDArray

SKIPPED = 77
NON_BLOCKING = 1
STALL_CYCLES = 400_000_000
BFLOAT16_ONE_AND_TWO = np.array([0x3F80, 0x4000], np.uint16)


class Torch:
    def __init__(self) -> None:
        self.module: Any = importlib.import_module("torch")
        self.module.cuda.set_device(device_info().ordinal)

    def upload(self, values: NDArray[Any]) -> Any:
        return self.module.from_numpy(values).cuda()

    def download(self, tensor: Any) -> Any:
        return tensor.cpu().numpy()

    def address(self, tensor: Any) -> int:
        return int(tensor.data_ptr())

    def live_bytes(self) -> int:
        return int(self.module.cuda.memory_allocated())

    def new_stream(self) -> tuple[Any, int]:
        """A non-blocking stream: what makes it current, and its CUstream."""
        stream = self.module.cuda.Stream()
        return self.module.cuda.stream(stream), stream.cuda_stream

    def stall(self) -> None:
        self.module.cuda._sleep(STALL_CYCLES)


class CuPy:
    def __init__(self) -> None:
        self.module: Any = importlib.import_module("cupy")
        self.module.cuda.Device(device_info().ordinal).use()
        body = f"for (long long start = clock64(); clock64() - start < {STALL_CYCLES}LL;) {{}}"
        self.spin = self.module.RawKernel(f'extern "C" __global__ void spin() {{ {body} }}', "spin")

    def upload(self, values: NDArray[Any]) -> Any:
        return self.module.asarray(values)

    def download(self, tensor: Any) -> Any:
        return tensor.get()

    def address(self, tensor: Any) -> int:
        return int(tensor.data.ptr)

    def live_bytes(self) -> int:
        return int(self.module.get_default_memory_pool().used_bytes())

    def new_stream(self) -> tuple[Any, int]:
        stream = self.module.cuda.Stream(non_blocking=True)
        return stream, stream.ptr

    def stall(self) -> None:
        self.spin((1,), (1,), ())


class SharingTest(unittest.TestCase):
    peer: Torch | CuPy

    def setUp(self) -> None:
        # Loading a kernel waits for all streams, which would hide a missing wait.
        warm = self.peer.upload(np.zeros(1000, np.float32))
        warm += 1
        self.peer.stall()
        self.peer.download(warm)

    def test_the_peer_works_on_an_exported_buffer(self) -> None:
        with Buffer.of(np.arange(6, dtype=np.float32)) as buffer:
            tensor = self.peer.module.from_dlpack(Export(buffer, (2, 3)))
            self.assertEqual(self.peer.address(tensor), buffer.pointer())
            tensor *= 2
            self.assertEqual(buffer.read().tolist(), [0, 2, 4, 6, 8, 10])
        with Buffer.of(np.zeros(6, np.float32)):
            self.assertEqual(self.peer.download(tensor).tolist(), [[0, 2, 4], [6, 8, 10]])

    def test_an_export_keeps_its_offset_and_strides(self) -> None:
        with Buffer.of(np.arange(10, dtype=np.int32)) as buffer:
            tensor = self.peer.module.from_dlpack(Export(buffer, (2, 3), (1, 3), offset=1))
        self.assertEqual(self.peer.download(tensor).tolist(), [[1, 4, 7], [2, 5, 8]])

    def test_gangway_works_on_an_imported_tensor(self) -> None:
        tensor = self.peer.upload(np.arange(10, dtype=np.float32))
        with Import(tensor[3:7]) as buffer:
            self.assertEqual(buffer.pointer(), self.peer.address(tensor) + 12)
            self.assertEqual(buffer.read().tolist(), [3, 4, 5, 6])
            buffer.write(np.array([-3, -4, -5, -6]))
            again = self.peer.module.from_dlpack(Export(buffer))
        self.assertEqual(self.peer.download(again).tolist(), [-3, -4, -5, -6])
        self.assertEqual(self.peer.download(tensor).tolist(), [0, 1, 2, -3, -4, -5, -6, 7, 8, 9])

    def test_unversioned_tensors_pass_both_ways(self) -> None:
        tensor = self.peer.upload(np.arange(6, dtype=np.float32))
        with Import(tensor[2:], versioned=False) as buffer:
            self.assertFalse(buffer.versioned)
            self.assertEqual(buffer.read().tolist(), [2, 3, 4, 5])
            again = self.peer.module.from_dlpack(Export(buffer, (2, 2), versioned=False))
        self.assertEqual(self.peer.address(again), self.peer.address(tensor) + 8)
        self.assertEqual(self.peer.download(again).tolist(), [[2, 3], [4, 5]])

    def test_bfloat16_passes_both_ways(self) -> None:
        if not isinstance(self.peer, Torch):
            self.skipTest("CuPy has bfloat16 only with another package")
        with Buffer.of(BFLOAT16_ONE_AND_TWO) as buffer:
            tensor = self.peer.module.from_dlpack(Export(buffer, element=BFLOAT16))
        self.assertEqual((tensor.dtype, tensor.tolist()), (self.peer.module.bfloat16, [1, 2]))
        with Import(tensor.clone()) as buffer:
            self.assertEqual(buffer.info.element, BFLOAT16)
            self.assertEqual(buffer.read().tobytes(), BFLOAT16_ONE_AND_TWO.tobytes())

    def test_an_import_keeps_its_layout(self) -> None:
        values = np.arange(20, dtype=np.float16).reshape(4, 5)
        with Import(self.peer.upload(values).T[1:, ::2]) as buffer:
            np.testing.assert_array_equal(buffer.view(), values.T[1:, ::2], strict=True)

    def test_an_import_keeps_the_tensor_until_disposal(self) -> None:
        gc.collect()
        before = self.peer.live_bytes()
        with Import(self.peer.upload(np.zeros(1 << 20, np.uint8))):
            gc.collect()
            self.assertEqual(self.peer.live_bytes(), before + (1 << 20))
        gc.collect()
        self.assertEqual(self.peer.live_bytes(), before)

    def test_gangway_follows_the_producers_stream(self) -> None:
        own = get("stream_create", byref(StreamDesc(flags=NON_BLOCKING)))
        self.addCleanup(call, "stream_dispose", own)
        with self.peer.new_stream()[0]:
            tensor = self.peer.upload(np.zeros(1000, np.float32))
            self.peer.stall()
            tensor += 1
            with Import(tensor, own) as buffer:
                self.assertEqual(buffer.read().tolist(), [1] * 1000)

    def test_the_consumer_follows_work_on_a_borrowed_stream(self) -> None:
        (producing, raw), (consuming, _) = self.peer.new_stream(), self.peer.new_stream()
        borrowed = get("stream_wrap", 0, raw, 0)
        with Buffer.of(np.zeros(1000, np.float32)) as buffer:
            buffer.fill(1)
            with producing:
                self.peer.stall()
                buffer.fill(7, borrowed)
            with consuming:
                tensor = self.peer.module.from_dlpack(Export(buffer))
                self.assertEqual(self.peer.download(tensor).tolist(), [7] * 1000)
        call("stream_dispose", borrowed)


class TorchNeighbourTest(unittest.TestCase):
    """What Gangway must leave whole for another library in the process."""

    def setUp(self) -> None:
        self.torch: Any = Torch().module

    def test_importing_part_of_a_host_tensor_leaves_its_upload_working(self) -> None:
        tensor = self.torch.arange(100_000, dtype=self.torch.float32)
        with Import(tensor[:100]) as buffer:
            self.assertEqual(buffer.read().tolist(), list(range(100)))
            self.assertTrue(self.torch.equal(tensor.cuda().cpu(), tensor))

    def test_a_capture_survives_work_beside_it_and_records_work_within_it(self) -> None:
        own = get("stream_create", byref(StreamDesc(flags=NON_BLOCKING)))
        self.addCleanup(call, "stream_dispose", own)
        values = np.arange(1 << 20, dtype=np.float32)

        def work_beside(kept: Buffer, doomed: Buffer) -> list[float]:
            call("buffer_dispose", doomed.handle)
            kept.write(values)
            kept.fill(3, own)
            call("stream_wait", own)
            return list(np.unique(kept.read()))

        for mode in ("global", "thread_local", "relaxed"):
            with self.subTest(mode), Buffer.of(values) as kept, Buffer.of(values[:4]) as shared:
                doomed = [Buffer.of(values), Buffer.of(values, PINNED_MEMORY)]
                for buffer in doomed:
                    buffer.pointer()
                tensor = self.torch.from_dlpack(Export(shared))
                tensor += 1
                graph = self.torch.cuda.CUDAGraph()
                with self.torch.cuda.graph(graph, capture_error_mode=mode), ThreadPoolExecutor() as pool:
                    captured = get("stream_wrap", 0, self.torch.cuda.current_stream().cuda_stream, 0)
                    shared.fill(7, captured)
                    self.assertEqual(work_beside(kept, doomed[0]), [3])
                    self.assertEqual(pool.submit(work_beside, kept, doomed[1]).result(), [3])
                    with self.assertRaisesRegex(GangwayError, "ordinary memory"):
                        shared.write(values[:4], captured)
                    tensor += 1
                    call("stream_dispose", captured)
                self.assertEqual(tensor.tolist(), [1, 2, 3, 4])
                graph.replay()
                self.assertEqual(tensor.tolist(), [8] * 4)


class JaxTest(unittest.TestCase):
    """JAX's arrays are immutable and it shows no streams, so it has tests of its own."""

    def setUp(self) -> None:
        os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
        self.jax: Any = importlib.import_module("jax")
        if self.jax.default_backend() != "gpu":
            self.skipTest("this JAX has no GPU backend")

    def test_jax_reads_an_export(self) -> None:
        with Buffer.of(np.arange(6, dtype=np.float32)) as buffer:
            array = self.jax.numpy.from_dlpack(Export(buffer, (2, 3), versioned=False))
        self.assertEqual((array * 2).tolist(), [[0, 2, 4], [6, 8, 10]])

    def test_gangway_reads_an_import(self) -> None:
        array = self.jax.numpy.array([1, 2], self.jax.numpy.bfloat16).block_until_ready()
        with Import(array, versioned=False) as buffer:
            self.assertEqual(
                (buffer.info.element, buffer.pointer()), (BFLOAT16, array.unsafe_buffer_pointer())
            )
            self.assertEqual(buffer.read().tobytes(), BFLOAT16_ONE_AND_TWO.tobytes())


if __name__ == "__main__":
    name = sys.argv.pop(1)
    if not on_gpu() or importlib.util.find_spec(name) is None:
        print(f"skipped: this needs a GPU and {name}")
        sys.exit(SKIPPED)
    if name != "jax":
        SharingTest.peer = Torch() if name == "torch" else CuPy()
    cases = {"torch": ["SharingTest", "TorchNeighbourTest"], "cupy": ["SharingTest"], "jax": ["JaxTest"]}
    unittest.main(defaultTest=cases[name])
