"""Turns samples into tables, JSON and a chart."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from xml.sax.saxutils import escape

from plan import COLUMNS, FIRST, GOALS, MIB, PINNED, RUNS, SIZES, WAYS, Goal, Key

COLOURS = {
    "C": "#0072b2",
    "C#": "#009e73",
    "Java": "#d55e00",
    "driver": "#333333",
    "ManagedCuda": "#999999",
    "ILGPU": "#cc79a7",
}


@dataclass(frozen=True)
class Result:
    median: float
    low: float  # The quartiles.
    high: float
    samples: int

    @staticmethod
    def of(samples: Sequence[float]) -> "Result":
        low, median, high = statistics.quantiles([*samples] * 2, method="inclusive")
        return Result(median, low, high, len(samples))


Results = dict[Key, Result]


def bytes_moved(key: Key) -> int | None:
    kind, _, numbers = key.work.partition(":")
    if key.part not in (*WAYS, "copy") and kind not in ("within", "fill"):
        return None
    return math.prod(map(int, numbers.split("x"))) * {"array": 4, "stack": 4, "threads": 8}.get(kind, 1)


@dataclass(frozen=True)
class Verdict:
    goal: Goal
    figure: float
    met: bool


def judge(results: Results) -> list[Verdict]:
    """Two copies of different sizes are compared by their rates."""
    verdicts = []
    for goal in GOALS:
        if goal.measured in results and goal.baseline in results:
            scale = (bytes_moved(goal.measured) or 1) / (bytes_moved(goal.baseline) or 1)
            times = results[goal.measured].median, results[goal.baseline].median * scale
            verdicts.append(Verdict(goal, goal.target.figure(*times), goal.target.holds(*times)))
    return verdicts


def table(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def size_text(size: int) -> str:
    power = min((size.bit_length() - 1) // 10, 3)
    return f"{size >> 10 * power} {('B', 'KiB', 'MiB', 'GiB')[power]}"


def name_of(key: Key) -> str:
    return f"{key.work} {key.part}" + (f" on {key.cpus} CPU" if key.cpus else "")


def value_text(key: Key, result: Result) -> str:
    if key.part == "managed bytes":
        return f"{result.median:g} B"
    if key.part.endswith(", CPU"):
        copied = bytes_moved(key._replace(part=key.part.removesuffix(", CPU"))) or 1
        return f"{result.median / copied * 1e9:.2f} s/GB"
    spread = f" ±{(result.high - result.low) / 2 / result.median:.0%}"
    if (moved := bytes_moved(key)) and moved >= MIB and key.work not in (*FIRST, *COLUMNS):
        return f"{moved / result.median / 1e9:.1f} GB/s{spread}"
    unit, scale = next(pair for pair in (("ms", 1e-3), ("us", 1e-6), ("ns", 0)) if result.median >= pair[1])
    return f"{result.median / (scale or 1e-9):.3g} {unit}{spread}"


def measurements(results: Results) -> str:
    lines = defaultdict(list)
    for key, result in results.items():
        lines[name_of(key)].append(f"{key.who} {value_text(key, result)}")
    return "\n".join(f"{name:42}{', '.join(cells)}" for name, cells in lines.items())


def span_text(figures: Iterable[float], unit: str) -> str:
    texts = [f"{figure:.2f}" if figure < 10 else f"{figure:.0f}" for figure in sorted(figures)]
    return (texts[0] if texts[0] == texts[-1] else f"{texts[0]} to {texts[-1]}") + unit


def targets(verdicts: Sequence[Verdict]) -> str:
    groups = defaultdict(list)
    for verdict in verdicts:
        groups[verdict.goal.title, verdict.goal.measured.who].append(verdict)
    titles = [goal.title for goal in GOALS]
    rows = [["Work / baseline", "From", "Target", "Measured", "Result"]]
    for (title, who), group in sorted(groups.items(), key=lambda item: titles.index(item[0][0])):
        target, missed = group[0].goal.target, sum(not verdict.met for verdict in group)
        outcome = f"missed {missed} of {len(group)}" if missed else "met"
        rows.append([title, who, target.text, span_text((v.figure for v in group), target.unit), outcome])
    misses = [
        f"missed: {v.goal.title}: {v.goal.measured.who}, {name_of(v.goal.measured)}: "
        + span_text([v.figure], v.goal.target.unit)
        for v in verdicts
        if not v.met
    ]
    return "\n".join([table(rows), "", *misses])


def as_json(results: Results, verdicts: Sequence[Verdict]) -> dict[str, object]:
    return {
        "results": [key._asdict() | vars(result) for key, result in results.items()],
        "targets": [
            {
                "title": verdict.goal.title,
                "measured": verdict.goal.measured._asdict(),
                "baseline": verdict.goal.baseline._asdict(),
                "target": verdict.goal.target.text,
                "figure": verdict.figure,
                "met": verdict.met,
            }
            for verdict in verdicts
        ],
    }


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = "#333333") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def line(points: Iterable[tuple[float, float]], colour: str, style: str = 'stroke-width="2"') -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" {style}/>'


def panel(rates: dict[Key, float], way: str, left: int, top_rate: int) -> list[str]:
    """Rate against the logarithm of size, from 4 KiB on."""
    width, bottom, height = 370, 310, 250
    first, last = math.log2(SIZES[1]), math.log2(SIZES[-1])
    xs = {size: left + width * (math.log2(size) - first) / (last - first) for size in SIZES[1:]}

    def y(rate: float) -> float:
        return bottom - height * rate / top_rate

    def level(rate: float, colour: str, style: str) -> str:
        return line([(left, y(rate)), (left + width, y(rate))], colour, style)

    parts = [text(left + width / 2, 46, f"{'to' if way == 'up' else 'from'} device memory, GB/s")]
    for rate in range(0, top_rate + 1, 10):
        parts += [level(rate, "#e4e4e4", ""), text(left - 6, y(rate) + 4, str(rate), "end")]
    parts += [text(xs[size], bottom + 18, size_text(size)) for size in (SIZES[1], *SIZES[2::2])]
    if pinned := rates.get(Key(PINNED, way, "driver")):
        parts.append(level(pinned, "#333333", 'stroke-dasharray="5 4"'))
        parts.append(text(left + 4, y(pinned) + 14, "pinned memory, 256 MiB", "start"))
    for who, colour in COLOURS.items():
        keys = {size: Key(work, way, who) for size, work in zip(SIZES[1:], RUNS[1:], strict=True)}
        parts.append(line([(xs[size], y(rates[key])) for size, key in keys.items() if key in rates], colour))
    return parts


def chart(results: Results, device: str) -> str:
    shown = {key: result for key, result in results.items() if key.work in (*RUNS, PINNED) and not key.cpus}
    rates = {key: (bytes_moved(key) or 0) / result.median / 1e9 for key, result in shown.items()}
    top_rate = 10 * math.ceil(max(rates.values(), default=1) / 10)
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 375" style="font:13px sans-serif">',
        '<rect width="880" height="375" fill="white"/>',
        text(440, 22, f"Copying an ordinary array: {device}"),
        *panel(rates, "up", 40, top_rate),
        *panel(rates, "down", 475, top_rate),
    ]
    for index, (who, colour) in enumerate(COLOURS.items()):
        left = 30 + 143 * index
        parts.append(line([(left, 354), (left + 20, 354)], colour))
        parts.append(text(left + 26, 358, f"Gangway, {who}" if index < 3 else who, "start"))
    return "\n".join([*parts, "</svg>\n"])
