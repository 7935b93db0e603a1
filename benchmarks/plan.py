"""What is measured, by whom, and the targets that it is held to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

KIB, MIB = 1 << 10, 1 << 20
MICROSECOND = 1e-6
LANGUAGES = ("C", "C#", "Java")
PEERS = ("ManagedCuda", "ILGPU")
WAYS = ("up", "down")

SIZES = (4, 4 * KIB, 64 * KIB, 256 * KIB, MIB, 4 * MIB, 16 * MIB, 64 * MIB, 256 * MIB)
RUNS = [f"device:{size}" for size in SIZES]
VOLUME = "array:512x512x512"
BOXES = [
    *(f"array:{shape}" for shape in ("17x17x17", "32x32x32", "64x64x64", "301x203x37", "256x128x128")),
    *(f"pitched:{shape}" for shape in ("100x100x1", "4x65536x1", "1001x300x1", "4000x1000x8")),
]
COLUMNS = [f"pitched:1x{MIB}x1", "bytes:1x2048x512"]
EIGHT_THREADS, LOCKED, STACK = f"eight-threads:{256 * MIB}", f"locked:{256 * MIB}", "stack:512x512x512"
# Each is the first copy of a process. The second is the demo's.
FIRST = [f"first:{8 * MIB}", "first:181x217x181"]
FILL_ARRAY, FILL_SLICES = "fill:257x257x257", "fill-slices:8x2x20000"
THREADS = [f"threads:{size}" for size in (4 * KIB, MIB, 16 * MIB)]
PINNED, RESIDENT, MEMCPY = f"pinned:{256 * MIB}", f"resident:{512 * MIB}", f"memcpy:{256 * MIB}"
# Width, height, depth and the bytes of a texel.
CUBES = ["within:256x256x256x4", "within:512x512x512x4"]
ODD_SHAPES = ["within:181x217x181x1", "within:257x257x257x1"]
SHAPES = [
    f"within:{shape}"
    for shape in (
        *("16x16x16x4", "64x32x32x4", "128x128x128x4", "301x301x303x4", "302x301x303x4", "16x2048x2048x4"),
        *("512x512x512x1", "512x512x256x2", "256x256x128x16", "4096x4096x1x4"),
    )
]
ZERO_COPY, INDEX, SMOOTH = f"zero-copy:{1024 * MIB}", f"index:{4 * MIB}", "smooth:181x217x181"
FEW_BLOCKS, MANY_BLOCKS = "blocks:500", "blocks:50000"
FRAMES = ["frame:1920x1080", "frame:3840x2160"]
PIPELINE, FOREIGN_LAUNCH = "pipeline:150000", "foreign-launch"

EVERYWHERE = [*RUNS, "create", "launch"]
BINDINGS = [*EVERYWHERE, VOLUME, BOXES[4], PINNED, RESIDENT, INDEX, "graph"]
# The C program measures the plain driver calls too.
WORKS = {
    "C": [*EVERYWHERE, VOLUME, *BOXES, *THREADS, PINNED, RESIDENT, *CUBES, *SHAPES]
    + [*ODD_SHAPES, *COLUMNS, EIGHT_THREADS, STACK, FILL_ARRAY, FILL_SLICES]
    + [PIPELINE, FOREIGN_LAUNCH, "graph", ZERO_COPY, FEW_BLOCKS, MANY_BLOCKS, SMOOTH, *FRAMES],
    "C#": [*BINDINGS, LOCKED],
    "Java": BINDINGS,
    "ManagedCuda": [*EVERYWHERE, VOLUME],
    "ILGPU": EVERYWHERE,
}
# A shared CPU's speed drifts by more than these differ from their baselines, so they get more rounds.
BRIEF = [*RUNS[:3], THREADS[0], "launch", INDEX, FEW_BLOCKS, MANY_BLOCKS]
EXTRA_ROUNDS = 2
FIRST_ROUNDS = 3
CONFINED_CPUS = (1, 2)
CONFINED_RUNS = [f"device:{size}" for size in (MIB, 16 * MIB, 256 * MIB)]
CONFINED_WORKS = {"C": [*CONFINED_RUNS, BOXES[3], MEMCPY], "C#": CONFINED_RUNS, "Java": CONFINED_RUNS[-1:]}


class Key(NamedTuple):
    work: str
    part: str
    who: str
    cpus: int = 0  # 0 is all of them.


@dataclass(frozen=True)
class Target:
    text: str
    # Both take the measured seconds and the baseline's.
    figure: Callable[[float, float], float]
    holds: Callable[[float, float], bool]
    unit: str = "x"


def as_fast(ratio: float, slack: float = 0) -> Target:
    text = f"{ratio}x the rate" + (f", or within {slack} us" if slack else "")
    return Target(text, lambda t, b: b / t, lambda t, b: b / t >= ratio or 0 < t - b <= slack * MICROSECOND)


def as_long(ratio: float) -> Target:
    return Target(f"at most {ratio}x the time", lambda t, b: t / b, lambda t, b: t / b <= ratio)


def within(limit: float) -> Target:
    return Target(
        f"at most {limit} us more",
        lambda t, b: (t - b) / MICROSECOND,
        lambda t, b: t - b <= limit * MICROSECOND,
        " us",
    )


def at_most(limit: float, unit: str = " us", scale: float = MICROSECOND) -> Target:
    return Target(f"at most {limit}{unit}", lambda t, _: t / scale, lambda t, _: t / scale <= limit, unit)


NO_SLOWER = as_fast(0.95, slack=2)
LARGE_RATE = {"up": 0.85, "down": 0.9}


@dataclass(frozen=True)
class Goal:
    title: str
    target: Target
    measured: Key
    baseline: Key


def versus(title: str, target: Target, key: Key, who: str = "driver") -> Goal:
    return Goal(title, target, key, key._replace(who=who))


def transfer_goals() -> Iterator[Goal]:
    for who, way in product(LANGUAGES, WAYS):
        pinned = Key(PINNED, way, "driver")
        for work in (RUNS[-1], VOLUME):
            title = f"ordinary array, 256 MiB and up, {way} / pinned"
            yield Goal(title, as_fast(LARGE_RATE[way]), Key(work, way, who), pinned)
        yield Goal("the same on 8 threads / pinned", as_fast(0.8), Key(EIGHT_THREADS, way, who), pinned)
        yield Goal("a locked float[] / pinned", as_fast(0.97), Key(LOCKED, way, who), pinned)
        yield Goal(
            "a stack of slices / a flat array", as_fast(0.8), Key(STACK, way, who), Key(VOLUME, way, who)
        )
        yield versus("512 MiB into and out of a 3D array / cuMemcpy3D", as_fast(2.5), Key(VOLUME, way, who))
        for work in (f"device:{16 * MIB}", BOXES[4]):
            yield versus("ordinary array, 16 MiB / driver", as_fast(2), Key(work, way, who))
        for work in RUNS:
            target = as_fast(1, slack=1 if who == "Java" else 0.5)
            yield versus("any size from 4 bytes / driver", target, Key(work, way, who))
        for work in BOXES:
            yield versus("boxes and pitches / driver", NO_SLOWER, Key(work, way, who))
        for work in THREADS:
            yield versus("from 8 threads / driver", NO_SLOWER, Key(work, way, who))
        for work, cpus in product(CONFINED_WORKS[who], CONFINED_CPUS):
            key = Key(work, way, who, cpus)
            if who == "Java":
                yield Goal("on 1 or 2 CPUs / memcpy", as_fast(0.8), key, Key(MEMCPY, "copy", "memcpy", cpus))
            else:
                yield versus("on 1 or 2 CPUs / driver", NO_SLOWER, key)
        yield versus("pinned copy / pinned", as_fast(0.95), Key(PINNED, way, who))
        yield Goal("whole refresh / pinned", as_fast(0.9), Key(RESIDENT, way, who), pinned)
    for part, work in product(("to array", "from array", "array to array"), CUBES):
        yield versus("within the GPU, 256^3 floats and up / cuMemcpy3D", as_fast(1.7), Key(work, part, "C"))
    for part, work in product(("to array", "from array", "array to array"), SHAPES):
        yield versus("within the GPU, other shapes / cuMemcpy3D", NO_SLOWER, Key(work, part, "C"))
    for part, work in product(("to array", "from array"), ODD_SHAPES):
        yield versus("within the GPU, bytes with odd sides / cuMemcpy3D", as_fast(1.7), Key(work, part, "C"))
    for work in COLUMNS:
        yield Goal(
            "a column's upload / its download", as_long(2), Key(work, "up", "C"), Key(work, "down", "C")
        )
    yield versus("a process's first upload / driver", as_long(1.5), Key(FIRST[0], "up", "C"))
    yield versus("the demo's upload", at_most(3000), Key(FIRST[1], "up", "C"), "C")
    copy_in = Key(ODD_SHAPES[1], "to array", "C")
    yield Goal("filling an array / a copy into it", as_long(1), Key(FILL_ARRAY, "fill", "C"), copy_in)
    yield versus("filling 20,000 slices", at_most(200), Key(FILL_SLICES, "fill", "C"), "C")


def call_goals() -> Iterator[Goal]:
    for who in LANGUAGES:
        for part, limit in (("device", 1.5), ("pinned", 1.5), ("array", 5)):
            title = "create and dispose: " + ("3D array" if part == "array" else "device or pinned memory")
            yield versus(title, at_most(limit + (who != "C")), Key("create", part, who), who)
        yield versus("create, launch, dispose / driver", as_fast(5), Key("create", "with a launch", who))
        yield versus("refresh after 100 scattered writes", at_most(50), Key(RESIDENT, "scattered", who), who)
        yield versus("a kernel in a graph of 100", at_most(0.8), Key("graph", "replay", who), who)
        yield versus("launch / driver", within(1 if who == "Java" else 0.5), Key("launch", "queue", who))
    yield versus("launch on a foreign stream / driver", within(2), Key(FOREIGN_LAUNCH, "queue", "C"))
    yield versus("double-buffered frame / one stage", as_long(1.05), Key(PIPELINE, "frame", "C"), "one stage")
    yield versus("a 3-float resident array", at_most(2), Key("create", "3-float resident array", "C"), "C")
    yield versus(
        "create and dispose / the driver's pool", as_fast(1), Key("create", "device", "C"), "driver's pool"
    )
    yield versus("launch: managed memory", at_most(0, " B", 1), Key("launch", "managed bytes", "C#"), "C#")
    yield versus("1 GiB of zero-copy memory / cuMemHostAlloc", as_fast(3), Key(ZERO_COPY, "allocate", "C"))
    for part in ("replace", "replace, raw value read"):
        many, few = (Key(work, part, "C") for work in (MANY_BLOCKS, FEW_BLOCKS))
        yield Goal(f"{part}: one of 50,000 live blocks / of 500", as_long(3), many, few)
    for part, ratio in (("read", 2), ("write", 2), ("write from 16 threads", 2)):
        yield versus(f"indexer: {part} / float[]", as_long(ratio), Key(INDEX, part, "C#"), "float[]")
    for part in ("Span read", "Span write"):
        yield versus("Span views / float[]", as_long(1.05), Key(INDEX, part, "C#"), "float[]")
    yield versus("a scoped range / float[]", as_long(1.1), Key(INDEX, "scoped write", "C#"), "float[]")
    yield versus("a scoped range / asBuffer", as_long(1.05), Key(INDEX, "scoped", "Java"), "asBuffer")
    yield versus("get and set / float[]", as_long(8), Key(INDEX, "read-modify-write", "Java"), "float[]")
    for work in FRAMES:
        yield versus("mapped OpenGL frame / uploaded one", as_fast(1), Key(work, "show", "C"), "upload")
    yield versus("smoothing kernel / threaded loop", as_long(3), Key(SMOOTH, "run", "C"), "loop")


def peer_goals() -> Iterator[Goal]:
    for peer in PEERS:
        for work, way in product([*RUNS, VOLUME], WAYS):
            yield versus(f"transfers / {peer}", NO_SLOWER, Key(work, way, "C#"), peer)
        for part in ("device", "pinned", "array", "with a launch"):
            yield versus(f"create and dispose / {peer}", as_fast(1), Key("create", part, "C#"), peer)
        yield versus(f"launch / {peer}", as_fast(0.95), Key("launch", "queue", "C#"), peer)
    yield versus("RunAsync / ManagedCuda", as_fast(1), Key("launch", "queue", "C# RunAsync"), "ManagedCuda")


GOALS = [*transfer_goals(), *call_goals(), *peer_goals()]
