"""Measures Gangway from C, C# and Java against the plain driver calls and its .NET peers.

Each program takes the folder of the CUDA sources and a list of works, such as array:512x512x512. It checks
its results, and prints a line for each measurement: the work, its part, who did it, and the samples in
seconds, separated by tabs.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import plan
import report


def programs(build: Path) -> dict[str, list[str | Path]]:
    """Those that were built."""
    folder = build / "benchmarks"
    native, csharp, peers = folder / "native", folder / "csharp/Benchmark.dll", folder / "peers/Peers.dll"
    jar = folder / "benchmark.jar"
    commands: dict[str, tuple[Path, list[str | Path]]] = {
        "C": (native, [native]),
        "driver": (native, [native, "driver"]),
        "C#": (csharp, ["dotnet", csharp]),
        "Java": (jar, ["java", "-Xmx4g", "-cp", f"{jar}:{build / 'bindings/java/gangway.jar'}", "Benchmark"]),
        **{peer: (peers, ["dotnet", peers, peer]) for peer in plan.PEERS},
    }
    return {who: [*command, folder] for who, (file, command) in commands.items() if file.exists()}


def turns(on_gpu: bool) -> Iterator[tuple[str, int, list[str]]]:
    """Who does which works, confined to how many CPUs."""
    for who, works in plan.WORKS.items():
        if on_gpu or who not in plan.PEERS:
            again = [work for work in works if work in plan.BRIEF] * plan.EXTRA_ROUNDS
            left_out = plan.SMOOTH if on_gpu else plan.FOREIGN_LAUNCH
            yield who, 0, [work for work in works + again if work != left_out]
    for work in plan.FIRST * plan.FIRST_ROUNDS if on_gpu else ():
        yield "C", 0, [work]
        yield "driver", 0, [work]
    for cpus in plan.CONFINED_CPUS if on_gpu else ():
        for who, works in plan.CONFINED_WORKS.items():
            yield who, cpus, works


def run(command: list[str | Path], cpus: int, samples: dict[plan.Key, list[float]]) -> bool:
    chosen = sorted(os.sched_getaffinity(0))[-cpus:]
    done = subprocess.run(
        command,
        stdout=subprocess.PIPE,
        text=True,
        check=False,
        preexec_fn=lambda: os.sched_setaffinity(0, chosen),
    )
    # A program that failed may have printed the times of a wrong result.
    for line in done.stdout.splitlines() if done.returncode == 0 else ():
        work, part, who, *values = line.split("\t")
        samples.setdefault(plan.Key(work, part, who, cpus), []).extend(map(float, values))
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("build", type=Path, help="Meson's build folder")
    parser.add_argument("--rows", type=re.compile, default="", help="only the works that match this pattern")
    parser.add_argument(
        "--only", nargs="+", choices=plan.WORKS, default=plan.WORKS, help="only these programs"
    )
    parser.add_argument("--out", type=Path, default="out", help="for benchmark.json and transfers.svg (out)")
    options = parser.parse_args()
    os.environ.setdefault("GANGWAY_CHECKS", "0")
    build = options.build.resolve()
    os.environ["GANGWAY_LIBRARY"] = str(build / "capi/libgangway.so.0")
    commands = programs(build)
    if "C" not in commands:
        parser.error(f"{build} holds no benchmarks: build the target of that name")
    options.out.mkdir(parents=True, exist_ok=True)

    described = subprocess.run([*commands["C"], "describe"], stdout=subprocess.PIPE, text=True, check=False)
    if described.returncode != 0:
        return 1
    kind, name = described.stdout.strip().split("\t")
    device = f"{name}, {len(os.sched_getaffinity(0))} CPUs"
    samples: dict[plan.Key, list[float]] = {}
    failed = []
    for who, cpus, works in turns(kind == "cuda"):
        wanted = [work for work in works if options.rows.search(work)]
        if wanted and ("C" if who == "driver" else who) in options.only:
            start, turn = time.monotonic(), who + (f" on {cpus} CPU" if cpus else "")
            if who in commands and not run([*commands[who], *wanted], cpus, samples):
                failed.append(turn)
            note = f"{time.monotonic() - start:.0f} s" if who in commands else "not built"
            print(f"{turn}: {note}", file=sys.stderr)
    if not samples and not failed:
        parser.error("no work matches --rows and --only")

    results = {key: report.Result.of(values) for key, values in samples.items()}
    verdicts = report.judge(results)
    record = {"device": device, "failed": failed} | report.as_json(results, verdicts)
    (options.out / "benchmark.json").write_text(json.dumps(record, indent=1))
    (options.out / "transfers.svg").write_text(report.chart(results, device))
    print(device, report.measurements(results), report.targets(verdicts), sep="\n\n")
    for turn in failed:
        print(f"failed: {turn}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
