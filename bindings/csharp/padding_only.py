"""Renames PaddingOnlyAttribute in the assembly that its argument names. Interop/PaddingOnly.cs says why."""

import sys
from pathlib import Path

assembly = Path(sys.argv[1])
image = assembly.read_bytes()
# The names are equally long, so nothing in the file moves.
renamed = image.replace(b"PaddingOnlyAttribute\0", b"FixedBufferAttribute\0")
if renamed != image:
    assembly.write_bytes(renamed)
