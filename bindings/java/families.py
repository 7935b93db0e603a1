"""Writes the element families: what Java's generics cannot say, the same members for each primitive type.

Each file in families/ is ordinary Java for `float`, and the model for the other types. One with Float in its
name is repeated whole; in any other, the members after the line MARKER are repeated.

usage: families.py OUTPUT_FOLDER
"""

import re
import sys
from pathlib import Path

MARKER = "  // families.py repeats what follows for each primitive type.\n"
ELEMENTS = {
    "byte": "INT8",
    "short": "INT16",
    "int": "INT32",
    "long": "INT64",
    "float": "FLOAT32",
    "double": "FLOAT64",
}
ALIGNED_STORAGE_TYPES = ["int", "float", "double"]


def retype(text: str, primitive: str) -> str:
    words = {"float": primitive, "Float": primitive.capitalize(), "FLOAT32": ELEMENTS[primitive]}
    return re.sub("|".join(words), lambda word: words[word[0]], text)


def expand(model: Path) -> dict[str, str]:
    """The files that a model stands for, by name."""
    text = f"// Generated from bindings/java/families/{model.name}.\n"
    source = model.read_text()
    if "Float" in model.name:
        primitives = ALIGNED_STORAGE_TYPES if model.name.startswith("AlignedStorage") else list(ELEMENTS)
        return {retype(model.name, each): text + retype(source, each) for each in primitives}
    head, members = source.removesuffix("}\n").split(MARKER)
    return {model.name: text + head + "".join(retype(members, each) for each in ELEMENTS) + "}\n"}


def main() -> None:
    for model in Path(__file__).with_name("families").glob("*.java"):
        for name, source in expand(model).items():
            Path(sys.argv[1], name).write_text(source)


if __name__ == "__main__":
    main()
