"""Writes the members that only some of ManagedCuda.VectorTypes have, to the file that its argument names.

They are the complex and real types' arithmetic, the geometry of float3 and double3, and the conversions of
the vectors with one component. vector_types.py writes what all vectors share.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

# A member's summary and code.
Member = tuple[str, str]

OPERATORS = {"Add": "+", "Subtract": "-", "Multiply": "*", "Divide": "/"}
# CUDA's name for a component, and .NET's.
COMPONENTS = {
    "char": "SByte",
    "uchar": "Byte",
    "short": "Int16",
    "ushort": "UInt16",
    "int": "Int32",
    "uint": "UInt32",
    "long": "Int64",
    "ulong": "UInt64",
    "float": "Single",
    "double": "Double",
}


def operation(name: str, method: str, left: str, right: str, result: str) -> Iterator[Member]:
    parameters, symbol = f"({left} src, {right} value)", OPERATORS[method]
    yield f"Applies {symbol}.", f"public static {name} {method}{parameters} => {result};"
    yield f"Applies {symbol}.", f"public static {name} operator {symbol}{parameters} => {method}(src, value);"


def comparison(left: str, right: str, equal: str) -> Iterator[Member]:
    parameters = f"({left} src, {right} value)"
    yield "Whether the numbers are equal.", f"public static bool operator =={parameters} => {equal};"
    yield "Whether the numbers differ.", f"public static bool operator !={parameters} => !(src == value);"


def conversions(name: str, component: str, field: str, to_scalar: str) -> Iterator[Member]:
    scalar = COMPONENTS[component]
    yield "The number.", f"public static {scalar} To{scalar}({name} src) => src.{field};"
    yield "The number.", f"public static {to_scalar} operator {scalar}({name} src) => src.{field};"
    yield "The same number.", f"public static {name} From{scalar}({scalar} src) => new(src);"
    yield "The same number.", f"public static implicit operator {name}({scalar} src) => new(src);"


def number(name: str, scalar: str, parts: list[str]) -> Iterator[Member]:
    """What the complex and the real types share."""
    yield "The bytes of the type.", f"public static uint SizeOf => {len(parts)} * sizeof({scalar});"
    yield "The bytes of the type.", "public readonly uint Size => SizeOf;"
    yield from comparison(name, name, " && ".join(f"src.{part} == value.{part}" for part in parts))
    same = " && ".join(f"{part}.Equals(other.{part})" for part in parts)
    yield "Whether the parts are equal.", f"public readonly bool Equals({name} other) => {same};"
    yield (
        "Whether it is an equal number.",
        f"public override readonly bool Equals(object? obj) => obj is {name} other && Equals(other);",
    )
    yield (
        "A hash of the parts.",
        f"public override readonly int GetHashCode() => ({', '.join(parts)}).GetHashCode();",
    )
    if scalar == "float":
        yield "The channels in the texel.", f"public readonly uint GetChannelNumber() => {len(parts)};"
        yield (
            "The type of a channel.",
            "public readonly CUArrayFormat GetCUArrayFormat() => CUArrayFormat.Float;",
        )


def real_members(name: str, scalar: str) -> Iterator[Member]:
    yield "The number.", f"public {scalar} real;"
    yield "A real number.", f"public {name}({scalar} realValue) => real = realValue;"
    yield from number(name, scalar, ["real"])
    yield from conversions(name, scalar, "real", "implicit")
    for method, symbol in OPERATORS.items():
        for left, right in ((name, name), (name, scalar), (scalar, name)):
            yield from operation(name, method, left, right, f"new(({scalar})src {symbol} ({scalar})value)")
    yield "The number as 2 + 0i.", 'public override readonly string ToString() => $"{real} + 0i";'


def complex_members(name: str, real: str, scalar: str) -> Iterator[Member]:
    yield "A number with no imaginary part.", f"public {name}({scalar} realValue) : this(realValue, 0) {{ }}"
    yield from number(name, scalar, ["real", "imag"])
    # Each result with two complex operands, with a real one on the right, and with one on the left.
    results = {
        "Add": (
            "new(src.real + value.real, src.imag + value.imag)",
            "new(src.real + value, src.imag)",
            "new(src + value.real, value.imag)",
        ),
        "Subtract": (
            "new(src.real - value.real, src.imag - value.imag)",
            "new(src.real - value, src.imag)",
            "new(src - value.real, -value.imag)",
        ),
        "Multiply": (
            "new(src.real * value.real - src.imag * value.imag, src.real * value.imag + src.imag * value.real)",
            "new(src.real * value, src.imag * value)",
            "new(src * value.real, src * value.imag)",
        ),
        "Divide": (
            "Narrow(src.Wide / value.Wide)",
            "new(src.real / value, src.imag / value)",
            f"new {name}(src) / value",
        ),
    }
    for method, (both, on_right, on_left) in results.items():
        yield from operation(name, method, name, name, both)
        yield from operation(name, method, name, scalar, on_right)
        yield from operation(name, method, scalar, name, on_left)
        yield from operation(name, method, name, real, f"{method}(src, value.real)")
        yield from operation(name, method, real, name, f"{method}(src.real, value)")
    yield from comparison(name, real, "src.real == value.real && src.imag == 0")
    yield from comparison(real, name, "value == src")
    text = "{real} {(imag < 0 ? '-' : '+')} {Math.Abs(imag)}i"
    yield "The number as 3 + 4i or 3 - 4i.", f'public override readonly string ToString() => $"{text}";'
    wide = "System.Numerics.Complex"
    yield "As a type whose division does not overflow.", f"private readonly {wide} Wide => new(real, imag);"
    yield (
        "The nearest number.",
        f"private static {name} Narrow({wide} z) => new(({scalar})z.Real, ({scalar})z.Imaginary);",
    )


def geometry(name: str, scalar: str) -> Iterator[Member]:
    pair = f"({name} aValue, {name} bValue)"
    dot = " + ".join(f"aValue.{a} * bValue.{a}" for a in "xyz")
    cross = ", ".join(f"aValue.{a} * bValue.{b} - aValue.{b} * bValue.{a}" for a, b in ("yz", "zx", "xy"))
    for method, result, body in (("Dot", scalar, dot), ("Cross", name, f"new({cross})")):
        summary = f"The {method.lower()} product."
        yield summary, f"public static {result} {method}{pair} => {body};"
        yield summary, f"public readonly {result} {method}({name} value) => {method}(this, value);"
    yield "The length.", f"public readonly {scalar} Length => ({scalar})Math.Sqrt(Dot(this));"
    yield "The length.", f"public static {scalar} GetLength({name} value) => value.Length;"
    yield "The vector at length 1.", f"public static {name} Normalize({name} value) => value / value.Length;"
    yield "Scales this vector to length 1.", "public void Normalize() => this = Normalize(this);"
    for axis, a, b in ("Xyz", "Yzx", "Zxy"):
        first = f"({scalar})({a} * Math.Cos(angle) - {b} * Math.Sin(angle))"
        second = f"({scalar})({a} * Math.Sin(angle) + {b} * Math.Cos(angle))"
        yield (
            f"Turns this vector about {axis}, from {a} towards {b}, by radians.",
            f"public void Rotate{axis}(double angle) => ({a}, {b}) = ({first}, {second});",
        )


def struct(head: str, members: Iterable[Member]) -> str:
    lines = "".join(f"    /// <summary>{summary}</summary>\n    {code}\n" for summary, code in members)
    return f"public partial struct {head}\n{{\n{lines}}}\n"


def structs() -> Iterator[str]:
    for scalar in ("float", "double"):
        real, complex_ = f"cu{scalar.title()}Real", f"cu{scalar.title()}Complex"
        interfaces = "ICudaVectorType" + ", ICudaVectorTypeForArray" * (scalar == "float")
        yield f"/// <summary>A {scalar}, as the CUDA libraries' real operand.</summary>"
        yield struct(f"{real} : {interfaces}, IEquatable<{real}>", real_members(real, scalar))
        yield struct(
            f"{complex_} : {interfaces}, IEquatable<{complex_}>", complex_members(complex_, real, scalar)
        )
        yield struct(f"{scalar}3", geometry(f"{scalar}3", scalar))
    # Were both directions implicit, as upstream's are, `vector * 2` would be ambiguous.
    for component in COMPONENTS:
        yield struct(f"{component}1", conversions(f"{component}1", component, "x", "explicit"))


def main() -> None:
    header = "// <auto-generated />\n#nullable enable\nnamespace ManagedCuda.VectorTypes;\n"
    Path(sys.argv[1]).write_text("\n".join([header, *structs()]), encoding="utf-8")


if __name__ == "__main__":
    main()
