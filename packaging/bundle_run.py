#!/usr/bin/env python3
"""Runs a Gangway bundle on the device that GANGWAY_DEVICE names, the GPU by default.

run                   the demos, every test, then the benchmarks
run demo [ARGUMENTS]  the demo in each language
run test [PATTERN]    the tests whose names match
run bench [OPTIONS]
run exec COMMAND...   any command, with the bundle's runtimes on PATH
"""

import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
SKIPPED = 77


def demo(*arguments: str) -> int:
    languages = ("c", "csharp", "java")
    return sum(
        subprocess.call([ROOT / "build/examples" / name / "demo", *arguments]) != 0 for name in languages
    )


def run_one(case: dict[str, Any]) -> str:
    environment = os.environ | case["env"]
    if "LD_LIBRARY_PATH" in case["env"]:
        environment["LD_LIBRARY_PATH"] += ":" + os.environ["LD_LIBRARY_PATH"]
    os.makedirs(case["folder"], exist_ok=True)
    start = time.monotonic()
    done = subprocess.run(
        ["timeout", "--kill-after=5", str(max(case["timeout"], 0)), *case["command"]],
        env=environment,
        cwd=case["folder"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    result = {0: "passed", SKIPPED: "skipped"}.get(done.returncode, "failed")
    (ROOT / "logs" / (re.sub(r"\W+", "-", case["name"]) + ".log")).write_bytes(done.stdout)
    detail = done.stdout.decode(errors="replace")[-2000:] if result == "failed" else ""
    print(f"{result:8}{case['name']} ({time.monotonic() - start:.0f} s)\n{detail}", end="", flush=True)
    return result


def test(pattern: str = "") -> int:
    cases = json.loads((ROOT / "tests.json").read_text().replace("@ROOT@", json.dumps(str(ROOT))[1:-1]))
    (ROOT / "logs").mkdir(exist_ok=True)
    cases = [case for case in cases if re.search(pattern, case["name"])]
    with ThreadPoolExecutor(max(len(os.sched_getaffinity(0)) // 3, 1)) as pool:
        results = list(pool.map(run_one, [case for case in cases if case["parallel"]]))
    results += [run_one(case) for case in cases if not case["parallel"]]
    print(", ".join(f"{results.count(kind)} {kind}" for kind in ("passed", "failed", "skipped")))
    return results.count("failed") if results else 1


def bench(*options: str) -> int:
    return subprocess.call([sys.executable, ROOT / "benchmarks/run.py", ROOT / "build", *options])


def main() -> int:
    os.environ.setdefault("GANGWAY_DEVICE", "cuda")
    os.environ.update(
        DOTNET_ROOT=str(ROOT / "dotnet"),
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT="1",
        JAVA_HOME=str(ROOT / "java"),
        PATH=f"{ROOT / 'dotnet'}:{ROOT / 'java/bin'}:{os.environ['PATH']}",
        LD_LIBRARY_PATH=":".join(filter(None, [str(ROOT / "lib"), os.environ.get("LD_LIBRARY_PATH")])),
    )
    match sys.argv[1:]:
        case []:
            return demo() + test() + abs(bench())
        case ["demo", *arguments]:
            return demo(*arguments)
        case ["test", *pattern] if len(pattern) < 2:
            return test(*pattern)
        case ["bench", *options]:
            return bench(*options)
        case ["exec", *command] if command:
            return subprocess.call(command)
    print(__doc__, file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(min(abs(main()), 1))
