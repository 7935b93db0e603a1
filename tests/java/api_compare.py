"""Compares a jar's API, as api_test.sh lists it on standard input, with api.txt.

A frozen line holds if its class still offers that member: declared or inherited, and final only if it was.
With --record, new lines are added. No line is ever removed.

usage: api_compare.py API_TXT [--record]
"""

import re
import sys
from pathlib import Path


def parse(text):
    """Each class's name, with its own line and then its members' lines."""
    blocks = [block.splitlines() for block in re.split(r"\n(?=\S)", text.strip())]
    return {re.search(r"(?:class|interface) (\w+)", lines[0])[1]: lines for lines in blocks}


def forms(line):
    """The lines that are as good as this one for a compiled program."""
    return {line, re.sub(r"^  final (?=.*\()", "  ", line)}


def offered(name, classes):
    if name not in classes:
        return set()
    head, *members = classes[name]
    base = re.search(r" extends (\w+)", head)
    # The generated base classes are not public, so gaining one changes nothing.
    own = {head, re.sub(r" extends \w+Handle\b", "", head), *members}
    return own | (offered(base[1], classes) if base else set())


def main():
    path = Path(sys.argv[1])
    frozen, built = parse(path.read_text()), parse(sys.stdin.read())
    lost = [
        f"{name}: {line.strip()}"
        for name, lines in frozen.items()
        for line in lines
        if not forms(line) & offered(name, built)
    ]
    if lost:
        sys.exit("\n".join(["The Java API lost:", *lost]))

    gained = []
    for name, (head, *members) in built.items():
        lines = frozen.setdefault(name, [])
        known = {form for line in lines for form in forms(line)}
        new = ([] if lines else [head]) + [line for line in members if line not in known]
        lines += new
        gained += [f"{name}: {line.strip()}" for line in new]
    if "--record" in sys.argv:
        path.write_text("".join(f"{line}\n" for name in sorted(frozen) for line in frozen[name]))
    elif gained:
        sys.exit("\n".join(["The Java API grew. Run api_test.sh JAR --record, to add:", *gained]))


if __name__ == "__main__":
    main()
