"""usage: install_test.py SOURCE_DIR BUILD_DIR

Uses the native package as a newcomer would: outside the checkout, with a clean environment.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

SOURCE, BUILD = (Path(argument).resolve() for argument in sys.argv[1:3])
VERSION = (SOURCE / "VERSION").read_text().strip()
CONSUMER = SOURCE / "tests/install/consumer"
GLIBC_FLOOR = (2, 28)


class InstallTest(unittest.TestCase):
    home: Path
    prefix: Path
    library: Path
    info: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run([SOURCE / "packaging/native/package.sh", BUILD, cls.home], check=True)
        cls.prefix = cls.home / f"gangway-{VERSION}-linux-x64"
        cls.shell("tar", "-xf", f"{cls.prefix}.tar.gz")
        (cls.library,) = cls.prefix.rglob(f"libgangway.so.{VERSION}")
        cls.info = cls.prefix / "bin/gangway-info"

    @classmethod
    def shell(cls, *command: str | Path, status: int = 0, **variables: str) -> str:
        environment = {"PATH": os.environ["PATH"], "HOME": str(cls.home), **variables}
        result = subprocess.run(
            command, cwd=cls.home, env=environment, capture_output=True, text=True, check=False
        )
        if result.returncode != status:
            raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout}{result.stderr}")
        return result.stdout + result.stderr if status else result.stdout

    def test_the_demo_builds_with_pkg_config_and_does_its_job(self) -> None:
        search = str(self.library.parent / "pkgconfig")
        flags = self.shell("pkg-config", "--cflags", "--libs", f"gangway = {VERSION}", PKG_CONFIG_PATH=search)
        demo = shutil.copytree(SOURCE / "examples/c", self.home / "demo")
        shutil.copy(SOURCE / "examples/kernels/volume.cu", demo)
        link = [*shlex.split(flags), "-lm", f"-Wl,-rpath,{self.library.parent}"]
        self.shell("cc", demo / "demo.c", demo / "volumes.c", "-o", demo / "demo", *link)

        volume = np.random.default_rng(1).integers(256, size=(5, 6, 7), dtype=np.uint8)
        volume.tofile(self.home / "volume.raw")
        self.shell(demo / "demo", "volume.raw", "7x6x5", "--out", "out")
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(volume, 1, "edge"), (3, 3, 3))
        expected = (windows.sum(axis=(3, 4, 5)) + 13) // 27
        self.assertEqual(list((self.home / "out/smoothed.raw").read_bytes()), expected.ravel().tolist())

    def test_before_cpp20_each_cpp_header_compiles_or_gives_one_error_that_says_so(self) -> None:
        for header in (self.prefix / "include/gangway").glob("*.hpp"):
            with self.subTest(header.name):
                source = self.home / "old.cpp"
                source.write_text(f"#include <gangway/{header.name}>\n")
                status = 0 if header.name == "check.hpp" else 1
                command = ["c++", "-std=c++17", "-fsyntax-only", f"-I{self.prefix}/include", str(source)]
                errors = re.findall("error: .*", self.shell(*command, status=status))
                self.assertEqual(["-std=c++20" in error for error in errors], [True] * status)

    @unittest.skipUnless(shutil.which("cmake"), "needs CMake")
    def test_a_cmake_project_finds_the_package(self) -> None:
        project = shutil.copytree(CONSUMER, self.home / "cmake-project")
        self.shell(
            "cmake", "-GNinja", "-S", project, "-B", project / "build", f"-DCMAKE_PREFIX_PATH={self.prefix}"
        )
        self.shell("cmake", "--build", project / "build")
        self.assertEqual(self.shell(project / "build/consumer"), f"{VERSION}: 1 2 3\n")

    @unittest.skipUnless((SOURCE / ".git").exists(), "needs a git checkout")
    def test_a_meson_project_takes_the_last_commit_as_a_subproject(self) -> None:
        project = shutil.copytree(CONSUMER, self.home / "meson-project")
        (project / "subprojects").mkdir()
        wrap = (
            f"[wrap-git]\nurl = {SOURCE.as_uri()}\nrevision = HEAD\n[provide]\ndependency_names = gangway\n"
        )
        (project / "subprojects/gangway.wrap").write_text(wrap)
        build = project / "build"
        self.shell("meson", "setup", "--force-fallback-for=gangway", build, project)
        # Compiling the library a second time would take minutes, so this stops before the link.
        self.shell("ninja", "-C", build, "consumer.p/main.cpp.o")
        link = self.shell("ninja", "-C", build, "-t", "commands", "consumer").splitlines()[-1]
        self.assertIn(f"subprojects/gangway/capi/libgangway.so.{VERSION}", link)

    def test_gangway_info_lists_the_devices(self) -> None:
        output = self.shell(self.info, GANGWAY_DEVICE="host", GANGWAY_HOST_DEVICES="2")
        self.assertRegex(output, rf"(?s)^Gangway {VERSION}\n.*device 0 \(default\).*host device.*device 1:")

    def test_gangway_info_says_why_no_gpu_is_in_use(self) -> None:
        self.assertRegex(self.shell(self.info, CUDA_VISIBLE_DEVICES=""), "notice: .*host device")
        refusal = self.shell(self.info, status=1, CUDA_VISIBLE_DEVICES="", GANGWAY_DEVICE="cuda")
        self.assertRegex(refusal, "(?i)gangway-info: .*(cuda|gpu)")

    def test_no_file_holds_a_path_of_this_machine(self) -> None:
        tools = Path(shutil.which("cc") or "").parents[1]
        paths = {SOURCE, BUILD, Path.home(), tools} - {Path("/"), Path("/usr")}
        for file in filter(Path.is_file, self.prefix.rglob("*")):
            found = [path for path in paths if os.fsencode(path) + b"/" in file.read_bytes()]
            self.assertEqual(found, [], file)

    def test_the_binaries_need_only_an_old_glibc(self) -> None:
        if "CI" not in os.environ and not self.shell("cc", "-print-sysroot").strip():
            self.skipTest("the system's compiler links against the system's glibc")
        for binary in (self.library, self.info):
            listing = self.shell("readelf", "--dynamic", "--version-info", "--wide", binary)
            for needed in re.findall(r"Shared library: \[(.*)\]", listing):
                self.assertRegex(needed, r"^(lib(c|m|dl|rt|pthread|gangway)|ld-linux-x86-64)\.so")
            newest = max(tuple(map(int, pair)) for pair in re.findall(r"GLIBC_(\d+)\.(\d+)", listing))
            self.assertLessEqual(newest, GLIBC_FLOOR, binary)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1], verbosity=2)
