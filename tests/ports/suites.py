"""usage: suites.py BUILD_DIR CROSS_BUILD_DIR [SUITE...]

Runs the C API, C# and Java suites on a port, with the commands and variables that Meson has for them.
`./dev wine` and `./dev qemu` name the port's programs in PORT_RUN, PORT_JAVA and PORT_DOTNET.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD, CROSS = (Path(argument).resolve() for argument in sys.argv[1:3])
WINDOWS = (CROSS / "packaging/native/platform").read_text().startswith("win")
RUN = os.environ["PORT_RUN"]

# The fake driver runs no kernels, so it gets the tests that move data.
FAKE_CAPI = ["--filenames-as-tags", "[#copies]~[stalls]~[large],[#staging]~[stalls]~[large]"]
FAKE_CSHARP = [
    "ArrayTests.EveryFormatRoundTrips",
    "ArrayTests.CopiesThroughHostAddresses",
    "ArrayTests.CopiesThroughDeviceMemory",
    "ArrayTests.CopyDataLeavesPaddingAlone",
    "ArrayTests.TwoDimensions",
    "ArrayTests.ALargeUploadKeepsEveryByte",
    "VariableTests.ConvertsAndIndexes",
    "VariableTests.PartialCopiesCountBytes",
    "VariableTests.CopiesArraysOfAnyRank",
    "VariableTests.SetsBytesWordsAndElements",
    "VariableTests.WrapsPointers",
    "VariableTests.PitchedCopiesLeavePaddingAlone",
    "ResidentTests.ARefreshMovesOnlyWhatTheIndexerWrote",
    "ResidentTests.RangesAndStreams",
    "ResidentTests.ManyThreadsIndexAtOnce",
    "ExchangeTests.UnversionedTensorsGoBothWays",
]
FAKE_JAVA = [
    "SharedCasesTest#.*",
    "ArrayTest#everyFormat.*",
    "ArrayTest#copiesThrough.*",
    "ArrayTest#aLargeArray.*",
    "BufferTest#wholeCopies.*",
    "BufferTest#partialCopies.*",
    "BufferTest#pitchedRows.*",
    "NioTest#everyView.*",
    "NioTest#aMapped.*",
]


@dataclass(frozen=True)
class Suite:
    name: str
    command: list[str]
    variables: dict[str, str]


def meson_suites(build: Path) -> dict[str, Suite]:
    tests = json.loads((build / "meson-info/intro-tests.json").read_text())
    return {test["name"]: Suite(test["name"], test["cmd"], test["env"]) for test in tests}


def jar_for_port() -> str:
    jar = CROSS / "gangway.jar"
    shutil.copy(BUILD / "bindings/java/gangway.jar", jar)
    with tempfile.TemporaryDirectory() as content:
        subprocess.run([ROOT / "bindings/java/carry.sh", content, CROSS], check=True)
        subprocess.run(["jar", "--update", "--no-compress", "--file", jar, "-C", content, "."], check=True)
    return str(jar)


def port_suites() -> dict[str, Suite]:
    ordinary = meson_suites(BUILD)
    suites = []
    for name, arguments in {"capi": [], "kernels": ["~[shell]~[.]"]}.items():
        native = meson_suites(CROSS)[name]
        if WINDOWS:
            for library in ("capi/gangway_native.dll", "tests/ports/relay/client.dll"):
                shutil.copy(CROSS / library, Path(native.command[0]).parent)
        suites.append(Suite(name, [RUN, *native.command, *arguments], native.variables))

    jar = jar_for_port()
    java = [RUN] * WINDOWS + [os.environ["PORT_JAVA"]]
    for name in ("java", "java-lifetime", "java-process"):
        _, *arguments = ordinary[name].command
        arguments = [
            jar if word.endswith("/gangway.jar") else str(BUILD / word) if word.endswith(".jar") else word
            for word in arguments
        ]
        suites.append(Suite(name, java + arguments, ordinary[name].variables | {"GANGWAY_JAR": jar}))

    if WINDOWS:
        _, assembly, *arguments = ordinary["csharp"].command
        libraries = {
            "GANGWAY_LIBRARY": f"Z:{CROSS}/capi/gangway_native.dll",
            "OTHER_VERSION": f"Z:{CROSS}/tests/ports/relay/other_version.dll",
        }
        command = [RUN, os.environ["PORT_DOTNET"], str(BUILD / assembly), *arguments]
        suites.append(Suite("csharp", command, ordinary["csharp"].variables | libraries))
    return {suite.name: suite for suite in suites}


def on_fake_driver(suites: dict[str, Suite]) -> list[Suite]:
    capi, java, csharp = suites["capi"], suites["java"], suites.get("csharp")
    chosen = [
        replace(capi, command=capi.command[:2] + FAKE_CAPI),
        replace(java, variables=java.variables | {"GANGWAY_JAVA_TESTS": "|".join(FAKE_JAVA)}),
    ]
    if csharp:
        methods = [word for name in FAKE_CSHARP for word in ("-method", f"GangwayTests.{name}")]
        chosen.append(replace(csharp, command=csharp.command + methods))
    fake = {
        "GANGWAY_DEVICE": "cuda",
        "LD_LIBRARY_PATH": str((BUILD if WINDOWS else CROSS) / "tests/driver/fake"),
    }
    return [Suite(f"{suite.name}-fake", suite.command, suite.variables | fake) for suite in chosen]


def install_driver_relays() -> None:
    for pattern in ("linux_bridge.dll", "nv*.dll"):
        for relay in (CROSS / "tests/ports/relay").glob(pattern):
            shutil.copy(relay, Path(os.environ["WINEPREFIX"]) / "drive_c/windows/system32")


def passes(suite: Suite) -> bool:
    log = CROSS / f"meson-logs/{suite.name}.log"
    variables = {"GANGWAY_DEVICE": "host"} | dict(os.environ) | suite.variables
    start = time.monotonic()
    # Wine's server keeps a pipe open long after the test has ended.
    with log.open("wb") as output:
        command = ["timeout", "900", *suite.command]
        status = subprocess.call(
            command, cwd=BUILD, env=variables, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    if status:
        print(log.read_text(errors="replace"))
    print(
        f"{suite.name:16} {'FAIL' if status else 'OK':4} {time.monotonic() - start:4.0f} s  {log}", flush=True
    )
    return status == 0


def main() -> int:
    suites = port_suites()
    known = {suite.name: suite for suite in [*suites.values(), *on_fake_driver(suites)]}
    # Under qemu, these two take minutes.
    names = sys.argv[3:] or [name for name in known if WINDOWS or name not in ("java-process", "kernels")]
    if unknown := set(names) - set(known):
        sys.exit(f"no suite is called {', '.join(unknown)}: there are {', '.join(known)}")
    if WINDOWS:
        install_driver_relays()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, (known[name] for name in names)))
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
