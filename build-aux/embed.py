#!/usr/bin/env python3
"""Compile files into the program: a header that declares one string_view for each, and its source.

usage: embed.py HEADER SOURCE FILE...
The file `write-up.txt` becomes `reme::embedded::write_up_txt`. A header named `X_files.hpp` also has the
array `X_files` of every file's name and content.
"""

import re
import sys
from pathlib import Path


def literal(line: bytes) -> str:
    """One line as a C++ string. Octal escapes cannot swallow the character after them."""
    return '"' + "".join(chr(b) if 32 <= b < 127 and chr(b) not in '"\\?' else f"\\{b:03o}" for b in line) + '"'


def identifier(file: Path) -> str:
    return re.sub(r"\W", "_", file.name)


def main() -> None:
    header, source, *files = map(Path, sys.argv[1:])
    declarations = ["#pragma once", "#include <string_view>", "#include <utility>", "namespace reme::embedded {"]
    definitions = [f'#include "{header.name}"', "namespace reme::embedded {"]
    for file in files:
        name = identifier(file)
        data = file.read_bytes()
        declarations.append(f"extern const std::string_view {name};")
        definitions.append(f"constinit const std::string_view {name}{{")
        definitions += map(literal, data.splitlines(keepends=True))
        definitions.append(f", {len(data)}}};")
    if header.stem.endswith("_files"):
        entries = ", ".join(f'{{"{file.name}", &{identifier(file)}}}' for file in files)
        declarations.append(f"constexpr std::pair<std::string_view, const std::string_view*> {header.stem}[] = {{")
        declarations.append(entries + "};")
    header.write_text("\n".join([*declarations, "}\n"]), encoding="ascii")
    source.write_text("\n".join([*definitions, "}\n"]), encoding="ascii")


if __name__ == "__main__":
    main()
