"""Runs a demo as a user would, and compares what it writes with NumPy. Usage: demos.py DEMO"""

import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

DEMO = Path(sys.argv.pop(1)).resolve()


def smooth(volume):
    padded = np.pad(volume.astype(int), 1, mode="edge")
    sums = np.lib.stride_tricks.sliding_window_view(padded, (3, 3, 3)).sum(axis=(3, 4, 5))
    return ((sums + 13) // 27).astype(np.uint8)


class Demo(unittest.TestCase):
    def setUp(self):
        work = tempfile.TemporaryDirectory(prefix="a démo ")
        self.addCleanup(work.cleanup)
        self.folder = Path(work.name)

    def run_demo(self, *arguments):
        return subprocess.run(
            [DEMO, *arguments], cwd=self.folder, capture_output=True, text=True, check=False
        )

    def test_smooths_and_projects(self):
        depth, height, width = 9, 21, 37
        volume = np.random.default_rng(1).integers(0, 256, (depth, height, width), dtype=np.uint8)
        volume.tofile(self.folder / "a scan.raw")
        done = self.run_demo("a scan.raw", f"{width}x{height}X{depth}", "--out", "new/folder")
        self.assertEqual(done.returncode, 0, done.stderr)

        smoothed = smooth(volume)
        self.assertEqual((self.folder / "new/folder/smoothed.raw").read_bytes(), smoothed.tobytes())

        bmp = (self.folder / "new/folder/projection.bmp").read_bytes()
        start, _, across, rows, _, bits = struct.unpack_from("<IIiiHH", bmp, 10)
        self.assertEqual((across, rows), (width, height))
        pixels = np.frombuffer(bmp, np.uint8, offset=start).reshape(height, -1)[:, :: bits // 8][:, :width]
        np.testing.assert_array_equal(pixels, smoothed.max(axis=0))

        np.save(self.folder / "a scan.npy", np.asfortranarray(volume))
        self.assertEqual(self.run_demo("a scan.npy").returncode, 0)
        self.assertEqual((self.folder / "out/smoothed.raw").read_bytes(), smoothed.tobytes())

    def test_makes_the_same_phantom_in_every_language(self):
        z, y, x = np.ix_(*(2 * np.arange(side) / side - 1 for side in (96, 160, 128)))
        head = np.sqrt(x * x + y * y + z * z)
        spot = np.sqrt((abs(x) - 0.25) ** 2 + y * y / 4 + z * z)
        phantom = np.select([spot < 0.15, head < 0.8, head < 0.9], [250, 80, 150])
        self.assertEqual(self.run_demo().returncode, 0)
        written = np.fromfile(self.folder / "out/smoothed.raw", np.uint8)
        np.testing.assert_array_equal(written, smooth(phantom).ravel())

    def test_bad_input_gets_one_line(self):
        (self.folder / "short.raw").write_bytes(bytes(7))
        (self.folder / "deep.raw").write_bytes(bytes(16))
        np.save(self.folder / "deep.npy", np.zeros((2, 2, 2), np.int16))
        np.save(self.folder / "flat.npy", np.zeros((2, 2), np.uint8))
        for arguments, cause in [
            (["deep.raw", "2x2x2"], "may be 16-bit"),
            (["deep.npy"], "int16"),
            (["flat.npy"], "2 axes"),
            (["missing.raw", "2x2x2"], "missing.raw"),
            (["short.raw", "2x2x2"], "7 bytes"),
            (["short.raw", "2x2"], "2x2"),
            (["short.raw"], "usage"),
        ]:
            with self.subTest(arguments):
                done = self.run_demo(*arguments)
                self.assertNotEqual(done.returncode, 0)
                lines = [line for line in done.stderr.splitlines() if "using the host device" not in line]
                self.assertEqual(len(lines), 1, done.stderr)
                self.assertIn(cause, done.stderr)


unittest.main()
