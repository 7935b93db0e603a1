"""Gangway and NumPy share memory through DLPack, both ways."""

import unittest
import weakref

import numpy as np
from gangway_ctypes import (
    DEVICE_MEMORY,
    DEVICE_SIDE,
    ELEMENTS,
    HOST_SIDE,
    PINNED_MEMORY,
    Buffer,
    Export,
    GangwayError,
    Import,
    on_gpu,
)

# NumPy can read a GPU's pinned memory, and all of the host device's.
MEMORY, SIDE = (PINNED_MEMORY, HOST_SIDE) if on_gpu() else (DEVICE_MEMORY, DEVICE_SIDE)


class ExportTest(unittest.TestCase):
    def test_numpy_shares_memory_of_every_type(self) -> None:
        for dtype in ELEMENTS:
            with self.subTest(dtype), Buffer.of(np.array([1, 0, 1], dtype), MEMORY) as buffer:
                array = np.from_dlpack(Export(buffer, side=SIDE))
                self.assertEqual((array.dtype, array.tolist()), (dtype, [1, 0, 1]))
                array[0] = 0
                self.assertEqual(buffer.read().tolist(), [0, 0, 1])

    def test_the_array_outlives_the_handle(self) -> None:
        with Buffer.of(np.arange(6.0), MEMORY) as buffer:
            array = np.from_dlpack(Export(buffer, (2, 3), side=SIDE))
        with Buffer.of(np.zeros(6), MEMORY):
            self.assertEqual(array.tolist(), [[0, 1, 2], [3, 4, 5]])

    def test_offset_strides_and_read_only(self) -> None:
        with Buffer.of(np.arange(10), MEMORY) as buffer:
            array = np.from_dlpack(Export(buffer, (2, 3), (1, -3), SIDE, offset=7, read_only=1))
        self.assertEqual(array.tolist(), [[7, 4, 1], [8, 5, 2]])
        self.assertFalse(array.flags.writeable)

    def test_an_unversioned_tensor_outlives_the_handle_and_cannot_be_read_only(self) -> None:
        with Buffer.of(np.arange(6.0), MEMORY) as buffer:
            array = np.from_dlpack(Export(buffer, (2, 2), (1, 3), SIDE, versioned=False, offset=1))
            self.assertEqual(array.ctypes.data, buffer.pointer(SIDE) + 8)
            with self.assertRaisesRegex(GangwayError, "read-only"):
                np.from_dlpack(Export(buffer, side=SIDE, versioned=False, read_only=1))
        with Buffer.of(np.zeros(6), MEMORY):
            self.assertEqual(array.tolist(), [[1, 4], [2, 5]])

    def test_an_empty_buffer(self) -> None:
        with Buffer.of(np.zeros(0), MEMORY) as buffer:
            self.assertEqual(np.from_dlpack(Export(buffer, side=SIDE)).shape, (0,))


class ImportTest(unittest.TestCase):
    def test_gangway_shares_memory_of_every_type(self) -> None:
        for dtype in ELEMENTS:
            array = np.array([1, 0, 1], dtype)
            with self.subTest(dtype), Import(array) as buffer:
                self.assertEqual((buffer.dtype, buffer.read().tolist()), (dtype, [1, 0, 1]))
                buffer.write(np.array([0, 1, 0]))
                self.assertEqual(array.tolist(), [0, 1, 0])

    def test_any_view_keeps_its_layout(self) -> None:
        base = np.arange(60, dtype=np.float32).reshape(3, 4, 5)
        broadcast = np.broadcast_to(base[1, 1], (2, 5))
        for view in (
            base,
            base.T,
            base[1],
            base[::-1, 1:3, ::-2],
            base[1, 2, 3, ...],
            base[:, :0],
            broadcast,
        ):
            with self.subTest(shape=view.shape), Import(view) as buffer:
                np.testing.assert_array_equal(buffer.view(), view, strict=True)
                self.assertEqual(buffer.info.count, view.size)
                self.assertEqual(bool(buffer.info.contiguous), view.flags.c_contiguous)

    def test_an_unversioned_tensor_is_shared_and_then_released(self) -> None:
        array = np.arange(6, dtype=np.int16)
        alive = weakref.ref(array)
        with Import(array[::-2], versioned=False) as buffer:
            self.assertFalse(buffer.versioned)
            self.assertEqual(buffer.view().tolist(), [5, 3, 1])
            buffer.fill(9)
            self.assertEqual(array.tolist(), [0, 9, 9, 9, 9, 9])
            del array
            self.assertIsNotNone(alive())
        self.assertIsNone(alive())

    def test_two_views_of_one_array_live_together(self) -> None:
        array = np.arange(10)
        with Import(array[2:8]) as outer:
            with Import(array[4:6]) as inner:
                inner.write(np.array([-1, -2]))
            self.assertEqual(outer.read().tolist(), [2, 3, -1, -2, 6, 7])

    def test_a_read_only_array_stays_unwritten(self) -> None:
        array = np.arange(3)
        array.flags.writeable = False
        with Import(array) as buffer:
            with self.assertRaisesRegex(GangwayError, "read-only"):
                buffer.fill(0)
            again = np.from_dlpack(Export(buffer, side=HOST_SIDE))
        self.assertFalse(again.flags.writeable)
        self.assertEqual(again.tolist(), [0, 1, 2])

    def test_the_array_lives_as_long_as_any_user(self) -> None:
        array = np.arange(10, dtype=np.float32)
        alive = weakref.ref(array)
        with Import(array[3:7]) as buffer:
            del array
            again = np.from_dlpack(Export(buffer, side=HOST_SIDE))
        self.assertIsNotNone(alive())
        self.assertEqual(again.tolist(), [3, 4, 5, 6])
        del again
        self.assertIsNone(alive())


if __name__ == "__main__":
    unittest.main()
