#!/usr/bin/env python3
"""Write a model file as a C array: embed_weights.py MODEL OUTPUT."""

import struct
import sys
from pathlib import Path

data = Path(sys.argv[1]).read_bytes()
# Words compile several times faster than bytes, and the library is little-endian.
words = struct.iter_unpack("<Q", data + bytes(-len(data) % 8))
Path(sys.argv[2]).write_text(
    "#include <stddef.h>\n#include <stdint.h>\n"
    f"const size_t jf_builtin_size = {len(data)};\n"
    "const uint64_t jf_builtin_words[] = {\n"
    + "".join(f"{word:#x}U,\n" for (word,) in words)
    + "};\n"
)
