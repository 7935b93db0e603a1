"""NumPy reads Gangway's .npy files, and Gangway reads NumPy's."""

import io
import os
import resource
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np
from gangway_ctypes import BAD_FILE, ELEMENTS, IO, PINNED_MEMORY, Buffer, GangwayError
from numpy.typing import DTypeLike, NDArray

DATA = Path(__file__).parent / "data"


def sample(dtype: np.dtype[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """Any bit pattern, NaN payloads included."""
    count = int(np.prod(shape)) * dtype.itemsize
    raw = np.random.default_rng(1).integers(2 if dtype.kind == "b" else 256, size=count, dtype=np.uint8)
    return raw.view(dtype).reshape(shape)


def encoded(array: NDArray[Any], version: tuple[int, int] | None = None) -> bytes:
    stream = io.BytesIO()
    np.lib.format.write_array(stream, array, version)
    return stream.getvalue()


def with_header(header: str, data: bytes = b"") -> bytes:
    text = header.encode("latin-1")
    return b"\x93NUMPY\x01\x00" + len(text).to_bytes(2, "little") + text + data


def with_shape(shape: str) -> bytes:
    return with_header(f"{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}}}", bytes(8))


class NpyTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.path = self.folder / "a größe 配列 🙂 $(x).npy"

    def load(self, content: bytes, dtype: DTypeLike) -> NDArray[Any]:
        self.path.write_bytes(content)
        with Buffer.load(self.path, dtype) as buffer:
            return buffer.read()

    def assert_refused(self, content: bytes, words: str) -> None:
        with self.subTest(words), self.assertRaisesRegex(GangwayError, words) as caught:
            self.load(content, np.float32)
        self.assertEqual(caught.exception.status, BAD_FILE)
        self.assertIn(self.path.name, str(caught.exception))

    def test_gangway_writes_the_bytes_that_numpy_would(self) -> None:
        for dtype in ELEMENTS:
            for count in (0, 1, 1000):
                array = sample(dtype, (count,))
                with self.subTest(dtype=dtype, count=count), Buffer.of(array) as buffer:
                    buffer.save(self.path)
                    self.assertEqual(self.path.read_bytes(), encoded(array))

    def test_every_type_byte_order_layout_and_version_loads(self) -> None:
        for dtype in ELEMENTS:
            for shape in ((), (0,), (3, 0, 2), (7,), (2, 3), (2, 1, 3, 4)):
                array = sample(dtype, shape)
                swapped = array.byteswap().view(dtype.newbyteorder())
                for stored in (array, swapped, array.copy("F"), swapped.copy("F")):
                    for version in ((1, 0), (2, 0), (3, 0)):
                        with self.subTest(dtype=stored.dtype, shape=shape, version=version):
                            self.assertEqual(
                                self.load(encoded(stored, version), dtype).tobytes(), array.tobytes()
                            )

    def test_a_file_of_several_chunks_goes_both_ways(self) -> None:
        array = np.arange(1501 * 1499, dtype=np.float64).reshape(1501, 1499)
        for stored in (array, np.asfortranarray(array.astype(">f8"))):
            np.testing.assert_array_equal(self.load(encoded(stored), np.float64), array.ravel())
        with Buffer.of(array, PINNED_MEMORY) as buffer:
            buffer.save(self.path)
        np.testing.assert_array_equal(np.load(self.path), array.ravel())

    def test_headers_of_other_writers_load(self) -> None:
        header = '{ "shape":(2L,1L), "fortran_order":False,"descr":"=u2"}\n'
        self.assertEqual(self.load(with_header(header, b"\1\0\2\0more"), np.uint16).tolist(), [1, 2])

    def test_the_stored_files_open(self) -> None:
        files = sorted(DATA.glob("*.npy"))
        self.assertEqual(len(files), 5)
        for file in files:
            with self.subTest(file.name), Buffer.load(file, np.float32) as buffer:
                self.assertEqual(buffer.read().tolist(), [0.5, 1.5, 2.5, 3.5, 4.5, 5.5])

    def test_a_bad_file_is_refused_by_its_cause(self) -> None:
        good = encoded(np.zeros(4, np.float32))
        self.assert_refused(encoded(np.zeros(4, np.int32)), "int32, not float32")
        self.assert_refused(encoded(np.array(["text"])), "'<U4', not float32")
        self.assert_refused(encoded(np.array([None])), r"'\|O', not float32")
        self.assert_refused(encoded(np.zeros(1, [("x", "f4")])), "structured")
        self.assert_refused(b"PK\3\4" + good, "npz")
        self.assert_refused(b"1.0, 2.0, 3.0\n", "not a .npy file")
        self.assert_refused(good[:6] + b"\4" + good[7:], "version 4.0")
        self.assert_refused(good[:6] + b"\2\0\xff\xff\xff\xff", "header of 4294967295 bytes")
        self.assert_refused(with_shape(f"({2**50},)"), f"truncated: {2**50} elements")
        self.assert_refused(with_shape(f"({2**32}, {2**32})"), "overflows")
        self.assert_refused(with_shape(f"({2**64},)"), "expected an extent")
        self.assert_refused(with_shape("(-1,)"), "expected an extent")
        self.assert_refused(with_shape(str((1,) * 65)), "more than 64 axes")
        self.assert_refused(with_header("{'descr': '<f4'}"), "lacks")
        self.assert_refused(with_header("{'\xff\x1b': 1}"), r"unknown key '\?\?'")
        for length in range(len(good)):
            self.assert_refused(good[:length], "truncated")

    def test_a_path_that_is_no_regular_file_is_refused(self) -> None:
        os.mkfifo(self.path)
        cases = {
            self.path: "not a regular",
            self.folder: "not a regular",
            self.folder / "no/a": "No such file",
        }
        for path, words in cases.items():
            with self.assertRaisesRegex(GangwayError, words) as caught:
                Buffer.load(path, np.uint8)
            self.assertEqual(caught.exception.status, IO)
            with Buffer.of(np.zeros(1)) as buffer, self.assertRaisesRegex(GangwayError, words):
                buffer.save(path)

    def test_a_save_keeps_a_link_and_the_permissions(self) -> None:
        target = self.folder / ("x" * 255)
        target.touch()
        target.chmod(0o662)
        self.path.symlink_to(target.name)
        with Buffer.of(np.arange(3)) as buffer:
            buffer.save(self.path)
        self.assertEqual(np.load(target).tolist(), [0, 1, 2])
        self.assertEqual(target.stat().st_mode & 0o777, 0o662)
        self.assertEqual(set(self.folder.iterdir()), {target, self.path})

    def interrupted_save(self, action: str) -> subprocess.CompletedProcess[str]:
        np.save(self.path, np.arange(3))
        command = [sys.executable, __file__, "--save-past-limit", action, str(self.path)]
        child = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(np.load(self.path).tolist(), [0, 1, 2])
        return child

    def test_a_failed_save_leaves_the_old_file_and_nothing_else(self) -> None:
        self.assertIn("File too large", self.interrupted_save("SIG_IGN").stderr)
        self.assertEqual(list(self.folder.iterdir()), [self.path])

    def test_a_killed_save_leaves_the_old_file(self) -> None:
        self.assertEqual(self.interrupted_save("SIG_DFL").returncode, -signal.SIGXFSZ)


def save_past_limit(action: str, path: str) -> None:
    """The file size limit stops this save midway: with an error, or by killing the process."""
    with Buffer.of(np.zeros(10_000)) as buffer:
        signal.signal(signal.SIGXFSZ, signal.Handlers[action])
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
        buffer.save(Path(path))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--save-past-limit"]:
        save_past_limit(*sys.argv[2:])
    else:
        unittest.main()
