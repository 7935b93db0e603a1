"""Checks that the manual's code is quoted from programs that the tests run, and that its links lead somewhere."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LANGUAGES = "c|cpp|cuda|csharp|java|python"
SUFFIXES = {".c", ".cpp", ".cu", ".cs", ".java", ".py"}


def squeezed(text):
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())


programs = [
    squeezed(path.read_text())
    for folder in ("examples", "tests")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in SUFFIXES
]
faults = []
quotes = 0
for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
    text = page.read_text()
    for code in re.findall(rf"^ *```(?:{LANGUAGES})\n(.*?)^ *```", text, re.MULTILINE | re.DOTALL):
        quotes += 1
        if not any(squeezed(code) in program for program in programs):
            faults.append(f"{page.name}: no example or test holds this code:\n{code}")
    for link in re.findall(r"\]\(([^)#:]+)[)#]", re.sub(r"```.*?```|`[^`]*`", "", text, flags=re.DOTALL)):
        if not (page.parent / link).exists():
            faults.append(f"{page.name}: {link} does not exist")
if quotes == 0:
    faults.append("found no code in the manual")
sys.exit("\n".join(faults) or 0)
