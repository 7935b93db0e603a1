"""Writes ManagedCuda.VectorTypes, char1 to double4 and dim3, to the file that its argument names."""

import sys
from collections.abc import Iterator
from pathlib import Path

# CUDA's name: the C# type, its bytes, and its CUArrayFormat if it can be a channel.
SCALARS = {
    "char": ("sbyte", 1, "SignedInt8"),
    "uchar": ("byte", 1, "UnsignedInt8"),
    "short": ("short", 2, "SignedInt16"),
    "ushort": ("ushort", 2, "UnsignedInt16"),
    "int": ("int", 4, "SignedInt32"),
    "uint": ("uint", 4, "UnsignedInt32"),
    "long": ("long", 8, None),
    "ulong": ("ulong", 8, None),
    "float": ("float", 4, "Float"),
    "double": ("double", 8, None),
}
OPERATORS = {"Add": "+", "Subtract": "-", "Multiply": "*", "Divide": "/"}


def members(name: str, scalar: str, size: int, axes: str) -> Iterator[tuple[str, str]]:
    """Each member's summary and code."""

    def each(pattern: str, separator: str = ", ") -> str:
        return separator.join(pattern.replace("@", axis) for axis in axes)

    # Fields that overlap the first raise the alignment to CUDA's, as far as .NET has a type for it.
    alignment = size if len(axes) == 3 else min(size * len(axes), 16)
    for index, axis in enumerate(axes):
        yield f"The {axis} component.", f"[FieldOffset({index * size})] public {scalar} {axis};"
    yield (
        "A vector of these components.",
        f"public {name}({each(f'{scalar} @Value')}) {{ {each('@ = @Value;', ' ')} }}",
    )
    if len(axes) > 1 and name != "dim3":
        yield "One value in every component.", f"public {name}({scalar} val) : this({each('val')}) {{ }}"
    yield "The bytes of the type.", f"public static uint SizeOf => {size * len(axes)};"
    yield "The bytes of the type.", "public readonly uint Size => SizeOf;"
    for method, symbol in OPERATORS.items():
        for left, right in ((name, name), (name, scalar), (scalar, name)):
            parameters = f"({left} src, {right} value)"
            term = f"src{'.@' * (left == name)} {symbol} value{'.@' * (right == name)}"
            summary = f"Applies {symbol} to each component."
            yield summary, f"public static {name} {method}{parameters} => new({each(f'({scalar})({term})')});"
            yield summary, f"public static {name} operator {symbol}{parameters} => {method}(src, value);"
    for method in ("Min", "Max"):
        components = each(f"Math.{method}(aValue.@, bValue.@)")
        yield (
            f"The {method.lower()}imum of each component.",
            f"public static {name} {method}({name} aValue, {name} bValue) => new({components});",
        )
    pair = f"({name} src, {name} value)"
    yield (
        "Whether all components are equal.",
        f"public static bool operator =={pair} => {each('src.@ == value.@', ' && ')};",
    )
    yield "Whether any component differs.", f"public static bool operator !={pair} => !(src == value);"
    yield "Whether all components are equal.", f"public readonly bool Equals({name} other) => this == other;"
    yield (
        "Whether it is an equal vector.",
        f"public override readonly bool Equals(object? obj) => obj is {name} v && this == v;",
    )
    yield (
        "A hash of the components.",
        f"public override readonly int GetHashCode() => HashCode.Combine({each('@')});",
    )
    yield (
        "The components, in brackets.",
        f'public override readonly string ToString() => $"({each("{@}", "; ")})";',
    )
    if alignment > size:
        # A pair of floats must stay all floating-point, or a C call would take it in the wrong register.
        wide = {2: "short", 4: "int", 8: "double" if scalar == "float" else "long", 16: "Int128"}[alignment]
        yield (
            f"Aligns the type to {alignment} bytes.",
            f"[FieldOffset(0), PaddingOnly(typeof(byte), 1)] private readonly {wide} alignment;",
        )


def struct(name: str, cuda_scalar: str, axes: str) -> str:
    scalar, size, channel = SCALARS[cuda_scalar]
    body = list(members(name, scalar, size, axes))
    body.append(("The type of a component.", f"readonly Type IVector.Component => typeof({scalar});"))
    interfaces = f"IVector, ICudaVectorType, IEquatable<{name}>"
    if channel and len(axes) != 3:
        interfaces += ", ICudaVectorTypeForArray"
        body += [
            ("The channels in the texel.", f"public readonly uint GetChannelNumber() => {len(axes)};"),
            (
                "The type of a channel.",
                f"public readonly CUArrayFormat GetCUArrayFormat() => CUArrayFormat.{channel};",
            ),
        ]
    lines = "".join(f"    /// <summary>{summary}</summary>\n    {code}\n" for summary, code in body)
    return (
        f"/// <summary>CUDA's {name}.</summary>\n[StructLayout(LayoutKind.Explicit)]\n"
        f"public partial struct {name} : {interfaces}\n{{\n{lines}}}\n"
    )


def main() -> None:
    structs = [struct(f"{scalar}{n}", scalar, "xyzw"[:n]) for scalar in SCALARS for n in (1, 2, 3, 4)]
    structs.append(struct("dim3", "uint", "xyz"))
    header = "// <auto-generated />\n#nullable enable\nnamespace ManagedCuda.VectorTypes;\n"
    Path(sys.argv[1]).write_text("\n".join([header, *structs]), encoding="utf-8")


if __name__ == "__main__":
    main()
