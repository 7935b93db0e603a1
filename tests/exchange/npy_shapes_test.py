"""Volumes keep their shapes between NumPy's files and Gangway's arrays and buffers."""

import os
import resource
import tempfile
import unittest
from ctypes import byref, c_int64
from pathlib import Path

import numpy as np
from gangway_ctypes import (
    Buffer,
    BufferDesc,
    GangwayError,
    call,
    descriptor,
    element_of,
    get,
    narrow,
    wide,
)

ALL = 2**64 - 1
ArrayDesc = descriptor(**wide("device width height depth"), **narrow("format channels flags"))
NpyInfo = descriptor(**narrow("element rank"), **wide("element_size count"))


class ShapesTest(unittest.TestCase):
    def setUp(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.source, self.saved = os.fsencode(folder / "source.npy"), os.fsencode(folder / "saved.npy")

    def write(self, values):
        with open(self.source, "wb") as file:
            np.save(file, values)

    def new_array(self, first=0, count=ALL, channels=0):
        desc = get("npy_get_array_desc", self.source, first, count, channels, output=ArrayDesc)
        array = get("array_create", byref(desc))
        self.addCleanup(call, "array_dispose", array)
        return array, desc

    def through_array(self, first=0, count=ALL, channels=0):
        array, _ = self.new_array(first, count, channels)
        call("npy_load", self.source, first, count, 0, array)
        call("array_save_npy", array, self.saved)
        return np.load(self.saved)

    def test_any_slices_of_any_order_come_back_with_their_shape(self):
        random = np.random.default_rng(1)
        for dtype in ("u1", "i1", ">u2", "i2", "u4", ">i4", "f2", "f4"):
            for shape, channels in (
                ((7,), 0),
                ((5, 3), 0),
                ((4, 3, 2), 0),
                ((4, 3, 2), 2),
                ((5, 2, 3, 4), 0),
            ):
                values = random.integers(100, size=shape).astype(dtype)
                for order in "CF":
                    first = int(random.integers(shape[0]))
                    count = int(random.integers(1, shape[0] - first + 1))
                    with self.subTest(dtype=dtype, shape=shape, order=order, first=first, count=count):
                        self.write(values.copy(order))
                        expected = values.astype(values.dtype.newbyteorder("="))
                        np.testing.assert_array_equal(
                            self.through_array(channels=channels), expected, strict=True
                        )
                        found = self.through_array(first, count, channels)
                        np.testing.assert_array_equal(found, expected[first : first + count], strict=True)

    def test_the_last_index_is_x(self):
        self.write(np.zeros((2, 3, 5), np.complex64, order="F"))
        _, desc = self.new_array()
        self.assertEqual((desc.width, desc.height, desc.depth, desc.channels), (5, 3, 2, 2))
        info = get("npy_get_info", self.source, output=NpyInfo)
        self.assertEqual((info.element, info.rank, info.count), (element_of(np.complex64), 3, 30))
        self.assertEqual(get("npy_get_extent", self.source, 2), 5)

    def test_a_volume_of_several_chunks(self):
        values = np.random.default_rng(1).integers(256, size=(181, 217, 512), dtype=np.uint8)
        self.write(values)
        self.assertTrue(np.array_equal(self.through_array(), values))
        self.write(np.asfortranarray(values))
        self.assertTrue(np.array_equal(self.through_array(170, 3), values[170:173]))

    def test_slices_of_a_huge_file_take_little_memory(self):
        huge = np.lib.format.open_memmap(os.fsdecode(self.source), "w+", np.uint8, (20_000, 1024, 1024))
        huge[-1, -1, -1] = 7
        del huge
        self.new_array(0, 1)
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        self.assertEqual(self.through_array(19_999)[0, -1, -1], 7)
        self.assertLess(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before, 200 * 1024)

    def test_what_does_not_fit_is_refused_with_both_shapes(self):
        self.write(np.zeros((2, 3, 5), np.uint8))
        array, _ = self.new_array()
        pitched = get("buffer_create", byref(BufferDesc(count=3, element_size=1, rows=10)))
        self.addCleanup(call, "buffer_dispose", pitched)
        uint8 = element_of(np.uint8)
        for values, target, words in (
            (np.zeros((5, 3, 2), np.uint8, order="F"), array, r"\(5, 3, 2\).* \(2, 3, 5\)"),
            (np.zeros(30, np.uint8), array, r"\(30,\).* \(2, 3, 5\)"),
            (np.zeros((3, 10), np.uint8), pitched, r"\(3, 10\).* \(10, 3\)"),
            (np.zeros((2, 3, 5), np.int8), array, "int8, not uint8"),
        ):
            self.write(values)
            with self.subTest(words), self.assertRaisesRegex(GangwayError, words):
                call("npy_load", self.source, 0, ALL, uint8, target)
        with self.assertRaisesRegex(GangwayError, "int8, not the array's uint8"):
            call("npy_load", self.source, 0, ALL, 0, array)
        for values, words in ((np.zeros((2, 2)), "float64"), (np.zeros((2, 2, 2, 3), np.uint8), "channels")):
            self.write(values)
            with self.subTest(words), self.assertRaisesRegex(GangwayError, words):
                self.new_array()

        values = np.arange(30, dtype=np.uint8).reshape(2, 5, 3)
        self.write(values)
        call("npy_load", self.source, 0, ALL, uint8, pitched)
        call("npy_save", self.saved, pitched, uint8, None, 0)
        np.testing.assert_array_equal(np.load(self.saved), values.reshape(10, 3), strict=True)

    def test_a_buffer_or_a_header_alone_saves_with_a_shape(self):
        values = np.arange(6, dtype=np.int64)
        shape = (c_int64 * 64)(3, *[1] * 62, 2)
        with Buffer.of(values) as buffer:
            call("npy_save", self.saved, buffer.handle, element_of(np.int64), shape, 64)
        call("npy_save_header", self.source, element_of(np.int64), shape, 64)
        self.assertEqual(
            Path(os.fsdecode(self.source)).read_bytes() + values.tobytes(),
            Path(os.fsdecode(self.saved)).read_bytes(),
        )
        np.testing.assert_array_equal(np.load(self.saved), values.reshape(tuple(shape)), strict=True)

    def test_every_spelling_that_numpy_has_for_a_type(self):
        spellings = {*np.sctypeDict, *np.typecodes["All"], *(f"<{code}" for code in np.typecodes["AllFloat"])}
        known = 0
        for name in spellings - {"a"}:
            dtype = np.dtype(name)
            if dtype.kind not in "biufc" or dtype.char in "gG":
                continue
            header = repr({"descr": name, "fortran_order": False, "shape": (0,)}).encode()
            Path(os.fsdecode(self.source)).write_bytes(b"\x93NUMPY\1\0" + bytes([len(header), 0]) + header)
            with self.subTest(name):
                self.assertEqual(get("npy_get_info", self.source, output=NpyInfo).element, element_of(dtype))
            known += 1
        self.assertGreater(known, 50)


unittest.main()
