"""Writes one archive that runs the demos, tests and benchmarks on a host with no .NET or Java.

It holds the sources, every file that a Meson test or benchmark names, the libraries that those need,
and trimmed .NET and Java runtimes. Usage: bundle.py BUILD_DIR DIST_DIR CACHE_DIR
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Any

NAME = "gangway-bundle"
LIMIT = 55 << 20
ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST, CACHE = (Path(argument).resolve() for argument in sys.argv[1:4])
DOTNET = Path(os.environ["DOTNET_ROOT"]).resolve()
TOOLS = DOTNET.parent.parent
# The runner replaces @ROOT@ with the folder that the archive was unpacked to.
PROGRAMS = {"dotnet": "@ROOT@/dotnet/dotnet", "java": "@ROOT@/java/bin/java"}
JAVA_MODULES = "java.base,java.logging,java.management,java.xml,jdk.unsupported,jdk.zipfs"
INTERMEDIATE = shutil.ignore_patterns("*.p", "*.a", "*.o", "obj", "__pycache__")


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd=ROOT).stdout


def compress(folder: Path, target: Path, level: str, last: bool) -> None:
    """A part that is not the last has no end marker, so that the parts join into one archive."""
    tar = subprocess.run(["tar", "-c", "-b1", "-C", folder, NAME], check=True, stdout=subprocess.PIPE).stdout
    with target.open("wb") as file:
        subprocess.run(["xz", level, "-T0"], input=tar if last else tar[:-1024], stdout=file, check=True)


def runtimes() -> Path:
    """The slow part to compress, which changes only with the tools."""
    archive = CACHE / f"runtimes-{TOOLS.name}-{zlib.crc32(JAVA_MODULES.encode()):x}.xz"
    if archive.exists():
        return archive
    with tempfile.TemporaryDirectory(dir=CACHE) as work:
        top = Path(work) / NAME
        unused = shutil.ignore_patterns(
            "createdump", "libmscord*", "*traceptprovider*", "libclrgc*", "*VisualBasic*"
        )
        for part in ("host", "shared/Microsoft.NETCore.App"):
            shutil.copytree(DOTNET / part, top / "dotnet" / part, ignore=unused)
        shutil.copy(DOTNET / "dotnet", top / "dotnet")
        output(
            "jlink",
            "--add-modules",
            JAVA_MODULES,
            "--strip-debug",
            "--no-header-files",
            "--output",
            top / "java",
        )
        compress(Path(work), Path(work) / "part", "-9", last=False)
        shutil.move(Path(work) / "part", archive)
    return archive


class Payload:
    def __init__(self, top: Path) -> None:
        self.top = top

    def place(self, path: Path) -> Path:
        if path.is_relative_to(BUILD):
            return "build" / path.relative_to(BUILD)
        return path.relative_to(ROOT) if path.is_relative_to(ROOT) else "outside" / path.relative_to(CACHE)

    def add(self, path: Path) -> None:
        path = path.parent if path.suffix == ".dll" else path
        target = self.top / self.place(path)
        if path.is_dir() and path not in (ROOT, BUILD):
            shutil.copytree(path, target, ignore=INTERMEDIATE, dirs_exist_ok=True)
        elif path.is_file():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, target)

    def rewrite(self, text: str, pack: bool = True) -> str:
        """Packs the files that an argument or a variable names, and points it at the packed ones."""

        def replace(match: re.Match[str]) -> str:
            path = Path(os.path.normpath(BUILD / match[0]))
            if not os.path.exists(path) or ("/" not in match[0] and not path.is_file()):
                return match[0]
            if path.resolve().is_relative_to(TOOLS):
                return PROGRAMS.get(path.name, path.name)
            if not any(path.is_relative_to(top) for top in (ROOT, BUILD, CACHE)):
                return match[0]
            if pack:
                self.add(path)
            return f"@ROOT@/{self.place(path)}"

        return re.sub(r"[^:=]+", replace, text)

    def entry(self, test: dict[str, Any]) -> dict[str, Any]:
        variables = test["env"].items()
        return {
            "name": test["name"],
            "command": [self.rewrite(word) for word in test["cmd"]],
            "env": {name: self.rewrite(value, name != "LD_LIBRARY_PATH") for name, value in variables},
            "folder": self.rewrite(test["workdir"] or str(BUILD), pack=False),
            "timeout": test["timeout"],
            "parallel": test["is_parallel"],
        }

    def add_libraries(self) -> None:
        """Packs what the packed programs link to, but the system's own."""
        (self.top / "lib").mkdir()
        for packed in [path for path in (self.top / "build").rglob("*") if path.is_file()]:
            with packed.open("rb") as file:
                if file.read(4) != b"\x7fELF":
                    continue
            original = BUILD / packed.relative_to(self.top / "build")
            needs = subprocess.run(["ldd", original], capture_output=True, text=True, check=False).stdout
            for library in map(Path, re.findall(r"=> (/.+) \(", needs)):
                if library.resolve().is_relative_to(TOOLS):
                    shutil.copy(library, self.top / "lib")
                elif library.resolve().is_relative_to(BUILD):
                    self.add(Path(os.path.normpath(library)))
        output("strip", "--strip-unneeded", *(self.top / "lib").iterdir())


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        payload = Payload(Path(work) / NAME)
        for name in output("git", "ls-files", "-z").split("\0")[:-1]:
            payload.add(ROOT / name)
        for folder in [*BUILD.glob("examples/*/"), *BUILD.glob("benchmarks/"), *BUILD.glob("tools/")]:
            payload.add(folder)
        tests = json.loads(output("meson", "introspect", "--tests", BUILD))
        portable = [test for test in tests if not any(name.endswith(":toolchain") for name in test["suite"])]
        (payload.top / "tests.json").write_text(
            json.dumps([payload.entry(test) for test in portable], indent=1)
        )
        payload.add(BUILD / "capi/libgangway.so")
        payload.add_libraries()
        shutil.copy(ROOT / "packaging/bundle_run.py", payload.top / "run")
        compress(Path(work), Path(work) / "part", "-6", last=True)

        DIST.mkdir(exist_ok=True)
        archive = DIST / f"{NAME}.tar.xz"
        size = archive.write_bytes(runtimes().read_bytes() + (Path(work) / "part").read_bytes())
    if size > LIMIT:
        sys.exit(f"bundle: {archive} has {size >> 20} MiB, more than {LIMIT >> 20}")
    print(f"{archive}: {size / (1 << 20):.1f} MiB. On the GPU host: tar xf {archive.name} && {NAME}/run")


if __name__ == "__main__":
    main()
