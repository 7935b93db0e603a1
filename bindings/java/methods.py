"""Declares each C function to SWIG as a method, since SWIG cannot see a class in a C header by itself.

    gw_status gw_stream_query(gw_stream stream, int32_t* done);

becomes `bool query()` in `%extend StreamHandle`. This script decides only the shape: the class, the name
and which parameter is the result. SWIG's typemaps, in bindings/swig/java_calls.i, decide the Java types.

usage: methods.py HEADERS... > java_methods.i
"""

import html
import re
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

INTERFACES = Path(__file__).parent.parent / "swig"
KINDS = re.findall(r"^%gw_handle\((\w+)", (INTERFACES / "api.i").read_text(), re.MULTILINE)
PUBLIC_ENUMS = re.findall(r"^%gw_public_enum\((\w+)", (INTERFACES / "java_enums.i").read_text(), re.MULTILINE)

# Java's classes for these need an element type, which a handle does not give.
UNTYPED_RESULTS = {"gw_buffer", "gw_resident"}
PUBLIC_TYPES = {
    *("void", "bool", "int32_t", "uint32_t", "int64_t", "uint64_t", "float", "double"),
    *("const char*", "const char* const*", "jbyteArray"),
    *(f"gw_{kind}" for kind in KINDS),
    *PUBLIC_ENUMS,
}
# C has these yes-or-no values as int32_t. So is any result whose comment begins "1 if".
BOOLEANS = {"done", "waits", "retry"}

DECLARATION = re.compile(
    r"(?:/\*\*(?P<comment>(?:(?!\*/).)*)\*/\s*)?"
    r"^(?:GW_API )?(?P<type>\w[\w *]*?)\s+(?P<name>(?:gw|java)_\w+)\((?P<parameters>[^)]*)\);",
    re.MULTILINE | re.DOTALL,
)


@dataclass
class Parameter:
    type: str
    name: str

    @property
    def java_type(self) -> str:
        return "bool" if self.type == "int32_t" and self.name in BOOLEANS else self.type


@dataclass
class Method:
    function: str
    returns: str
    comment: str
    parameters: list[Parameter]
    owner: str = "Api"
    words: list[str] = field(default_factory=list)
    # C++ expressions for the parameters that Java does not pass.
    fixed: dict[str, str] = field(default_factory=dict)


def camel_case(words: list[str]) -> str:
    return words[0] + "".join(word.capitalize() for word in words[1:])


def parse(header: str) -> list[Method]:
    methods = []
    for found in DECLARATION.finditer(header):
        pairs = re.findall(r"\s*([^,]*?)\s*(\w+)\s*(?:,|$)", " ".join(found["parameters"].split()))
        if "[" in found["parameters"]:
            sys.exit(f"Java cannot map the array parameter of {found['name']}")
        parameters = [Parameter(type, camel_case(name.split("_"))) for type, name in pairs if type]
        comment = " ".join(re.sub(r"^\s*\*", "", found["comment"] or "", flags=re.MULTILINE).split())
        methods.append(Method(found["name"], found["type"], comment, parameters))
    if missed := set(re.findall(r"^GW_API [^(]*?(\w+)\(", header, re.MULTILINE)) - {
        each.function for each in methods
    }:
        sys.exit(f"Java cannot map the declaration of {', '.join(missed)}")
    return methods


def place(method: Method) -> list[Method]:
    """Picks the class and the name. A function that takes a gw_side becomes one method for each side."""
    _, noun, *words = method.function.split("_")
    first = method.parameters[0].type.removeprefix("gw_") if method.parameters else ""
    if noun not in KINDS and noun != "library":
        words.insert(1, noun)  # gw_memory_set_limit is setMemoryLimit.
    if noun in ("library", "setting"):
        return [replace(method, owner="Gangway", words=words)]
    if first not in KINDS or (noun in KINDS and noun != first):
        return [replace(method, words=[method.function])]

    receiver = {method.parameters[0].name: "$self->handle"}
    method = replace(method, owner=f"{first.capitalize()}Handle", words=words, fixed=receiver)
    if Parameter("gw_side", "side") not in method.parameters:
        return [method]
    return [
        replace(
            method,
            words=[words[0], side, *words[1:]],
            fixed=receiver | {"side": f"GW_SIDE_{side.upper()}"},
            comment=method.comment.replace("`side`", f"the {side} side"),
        )
        for side in ("host", "device")
    ]


def javadoc(method: Method, passed: list[Parameter], result: str) -> str:
    """The header's comment in Javadoc's markup, without the sentences on an output that Java returns."""
    outputs = [f"`{each.name}`" for each in method.parameters if each not in passed]
    summary, *rest = re.split(r"(?<=\.) ", method.comment)
    text = " ".join([summary, *(each for each in rest if not any(name in each for name in outputs))])
    if result == "jbyteArray":  # The rest tells C how to size its buffer.
        text = re.sub(r", as gw_\w+ gives .*", ".", summary)
    text = re.sub(r"^1 if (.*), else 0", r"Whether \1", html.escape(text, quote=False))
    text = re.sub(r"`(\w+)`", lambda name: f"{{@code {camel_case(name[1].split('_'))}}}", text)
    text = text.replace("GW_ALL", "{@code Long.MAX_VALUE}")
    text = re.sub(r"\bGW_(?:[A-Z]+_(?=\w))?(\w+)", r"{@code \1}", text)
    tags = []
    if result.removeprefix("gw_") in KINDS and result != "gw_device":
        tags.append("@return a new object, for the caller to close")
    if method.owner.endswith("Handle"):
        tags.append("@throws IllegalStateException if this object is closed")
    return "\n   * ".join(["/**", text, *([""] + tags if tags else [])]) + "\n   */"


def declare(method: Method, descriptors: list[str]) -> str:
    """The method in SWIG's %extend syntax, with a body that calls the C function."""
    passed = [each for each in method.parameters if each.name not in method.fixed and each.type != "JNIEnv*"]
    last = passed[-1] if passed else Parameter("", "")
    target = last.type.removesuffix("*")
    arguments = {each.name: each.name for each in method.parameters} | method.fixed

    if method.returns != "gw_status":
        result, body = method.returns, "(void)jenv; return {call};"
    elif [each.name for each in passed[-3:]] == ["bytes", "capacity", "length"]:
        passed, result = passed[:-3], "jbyteArray"
        body = "return gangway::java::fetch(jenv, [&](void* bytes, uint64_t capacity, uint64_t* length) {{"
        body += " return {call}; }});"
    elif target != last.type and re.fullmatch(r"const char\*|(?!void|char)\w+", target):
        passed, result = passed[:-1], Parameter(target, last.name).java_type
        arguments[last.name] = "&output"
        body = f"{target} output{{{{}}}}; " + "output.struct_size = sizeof output; " * (target in descriptors)
        body += "gangway::java::check(jenv, {call}); return output;"
    else:
        result, body = "void", "gangway::java::check(jenv, {call});"
    if result == "int32_t" and method.comment.startswith("1 if"):
        result = "bool"
    if result in UNTYPED_RESULTS or (method.owner == "Api" and result.removeprefix("gw_") in KINDS):
        result = "gw_handle"

    name = camel_case(method.words)
    public = method.owner != "Api" and {result, *(each.type for each in passed)} <= PUBLIC_TYPES
    signature = ", ".join(["JNIEnv* jenv", *(f"{each.java_type} {each.name}" for each in passed)])
    if public and passed and passed[-1].type == "gw_stream":
        signature += " = 0"  # SWIG adds an overload without the stream.
    return f"""{"" if public else f"%gw_internal({method.owner}::{name})"}
%extend {method.owner} {{
  {javadoc(method, passed, result)}
  {"" if method.fixed else "static "}{result} {name}({signature}) {{
    {body.format(call=f"::{method.function}({', '.join(arguments.values())})")}
  }}
}}"""


def main() -> None:
    headers = "\n".join(Path(name).read_text() for name in sys.argv[1:])
    descriptors = re.findall(r"typedef struct (\w+) \{\s*uint64_t struct_size;", headers)
    for descriptor in descriptors:
        print(f"%gw_descriptor({descriptor})")
    for function in parse(headers):
        for method in place(function):
            print(declare(method, descriptors))


if __name__ == "__main__":
    main()
