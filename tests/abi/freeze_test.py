"""usage: freeze_test.py INCLUDE_DIR LIBRARY CC...

Checks that the C ABI has only grown since the headers in frozen/ were copied. After a release,
tests/abi/refreeze.sh copies them again.
"""

import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

FROZEN = Path(__file__).parent / "frozen"
INCLUDE, LIBRARY, CC = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]

Facts = dict[str, str]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def without_names(declaration: str) -> str:
    """A parameter's name is no part of the ABI."""
    return re.sub(r"(?<=[\w*]) \w+(?=[,)])", "", declaration.strip())


def describe(include: Path) -> Facts:
    """Everything in the headers that a compiled client relies on, by name."""
    source = " ".join(output_of(*CC, "-E", "-P", f"-I{include}", include / "gangway/gangway.h").split())
    facts: Facts = {}
    measured = {"GW_ALL": "GW_ALL"}
    for result, name, parameters in re.findall(r"([\w *]+) (gw_\w+)(\([^;]*\));", source):
        facts[f"function {name}"] = without_names(result + parameters)
    for declaration, name in re.findall(r"typedef ([^;{]*\b(gw_\w+)(?:\)\([^;]*)?);", source):
        facts[f"type {name}"] = without_names(declaration)
    for body in re.findall(r"enum gw_\w+ \{(.*?)\}", source):
        measured |= {name: name for name in re.findall(r"GW_\w+", body)}
    for struct, body in re.findall(r"typedef struct (gw_\w+) \{(.*?)\}", source):
        measured[f"size of {struct}"] = f"sizeof({struct})"
        for member in body.split(";")[:-1]:
            name = re.findall(r"(\w+)(?:\)\(|$)", member)[0]
            facts[f"member {struct}.{name}"] = without_names(member)
            measured[f"offset of {struct}.{name}"] = f"offsetof({struct}, {name})"
            measured[f"width of {struct}.{name}"] = f"sizeof((({struct}*)0)->{name})"
    return facts | dict(zip(measured, evaluate(include, list(measured.values())), strict=True))


def evaluate(include: Path, expressions: list[str]) -> list[str]:
    lines = [f"#include <{header}>" for header in ("gangway/gangway.h", "stddef.h", "stdio.h")]
    lines += ["int main(void) {", *(f'printf("%lld\\n", (long long){e});' for e in expressions), "}"]
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe")
        subprocess.run(
            [*CC, f"-I{include}", "-xc", "-", "-o", probe], input="\n".join(lines).encode(), check=True
        )
        return output_of(probe).split()


def descriptors(facts: Facts) -> list[str]:
    """The structs that state their size, and so may grow at their end."""
    return [match[1] for name in facts if (match := re.fullmatch(r"member (\w+)\.struct_size", name))]


def bad_growth(struct: str, old: Facts, new: Facts) -> list[str]:
    """Released programs may leave garbage in padding, so it can never hold a member. Nor may more be added."""
    released = int(old.get(f"size of {struct}", 0))
    members = [name.split()[1] for name in new if name.startswith(f"member {struct}.")]
    added = [member for member in members if f"member {member}" not in old]
    if early := [member for member in added if int(new[f"offset of {member}"]) < released]:
        return [f"padding of {struct}: {early[0]} lies within the {released} bytes that were released"]
    if released + sum(int(new[f"width of {member}"]) for member in added) != int(new[f"size of {struct}"]):
        return [f"growth of {struct}: the added members leave padding; widen one, or add a reserved one"]
    return []


def breaks(old: Facts, new: Facts) -> list[str]:
    may_change = {f"size of {struct}" for struct in descriptors(old)}
    changed = [
        f"{name}: was {was}, is {new.get(name, 'gone')}"
        for name, was in old.items()
        if new.get(name) != was and name not in may_change
    ]
    return changed or [fault for struct in descriptors(new) for fault in bad_growth(struct, old, new)]


class FreezeTest(unittest.TestCase):
    def test_nothing_frozen_has_changed_or_gone(self) -> None:
        if found := breaks(describe(FROZEN), describe(INCLUDE)):
            self.fail("\n".join(["the ABI is broken", *found]))

    def test_the_library_exports_the_declared_functions_and_nothing_else(self) -> None:
        declared = {name.split()[1] for name in describe(INCLUDE) if name.startswith("function ")}
        symbols = output_of("nm", "--dynamic", "--defined-only", "--format=posix", LIBRARY)
        self.assertEqual({line.split()[0] for line in symbols.splitlines()}, declared)

    def test_the_frozen_client_uses_every_descriptor(self) -> None:
        used = re.findall(r"NEW\((gw_\w+)", (FROZEN.parent / "frozen_client.c").read_text())
        self.assertEqual(set(used), set(descriptors(describe(FROZEN))))

    def test_each_kind_of_break_is_noticed_and_growth_is_not(self) -> None:
        frozen = describe(FROZEN)
        edits = [
            ("values.h", "GW_FILTER_LINEAR = 1", "GW_FILTER_LINEAR = 2", "GW_FILTER_LINEAR"),
            ("base.h", "typedef uint64_t gw_handle", "typedef int64_t gw_handle", "type gw_handle"),
            ("event.h", "gw_event_wait", "gw_event_sync", "function gw_event_wait"),
            ("event.h", "float* milliseconds", "double* milliseconds", "function gw_event_get_elapsed"),
            ("stream.h", "int32_t priority;", "float priority;", "member gw_stream_desc.priority"),
            (
                "stream.h",
                "int32_t priority;",
                "int32_t a; int32_t priority;",
                "offset of gw_stream_desc.priority",
            ),
            ("kernel.h", "} gw_argument;", "int32_t added; } gw_argument;", "size of gw_argument"),
            ("stream.h", "} gw_stream_desc;", "int64_t added; } gw_stream_desc;", None),
            ("array.h", "} gw_array_desc;", "uint32_t added; } gw_array_desc;", "padding of gw_array_desc"),
            ("copy.h", "gw_extent extent;", "gw_extent extent; int32_t added;", "padding of gw_box"),
            ("stream.h", "} gw_stream_desc;", "int32_t added; } gw_stream_desc;", "growth of gw_stream_desc"),
            ("array.h", "} gw_array_desc;", "uint64_t a; uint32_t b; uint32_t c; } gw_array_desc;", None),
            ("event.h", "float* milliseconds", "float* elapsed", None),
        ]
        for header, old, new, broken in edits:
            with self.subTest(new), tempfile.TemporaryDirectory() as folder:
                path = shutil.copytree(FROZEN / "gangway", Path(folder, "gangway")) / header
                self.assertIn(old, path.read_text())
                path.write_text(path.read_text().replace(old, new))
                names = [line.split(":")[0] for line in breaks(frozen, describe(Path(folder)))]
                self.assertEqual(names, [broken] if broken else [])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
