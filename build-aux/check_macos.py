#!/usr/bin/env python3
"""Compile the sources for macOS with zig, to show that they use nothing that only Linux has. Nothing is linked or run.

usage: check_macos.py BUILD
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from configure import ROOT, configure, run_quietly

ZIG = "ziglang==0.14.1"

# The libraries' own headers. The rest of /usr/include stays out of reach, so that a header of Linux is not found.
HEADERS = [
    "CLI",
    "cmark-gfm*",
    "csv.h",
    "curl",
    "dnnl*",
    "fmt",
    "git2*",
    "gumbo.h",
    "tag_enum.h",
    "httplib.h",
    "libstemmer.h",
    "nlohmann",
    "oneapi",
    "openssl",
    "pugi*.hpp",
    "re2",
    "sentencepiece*",
    "sha1.h",
    "sha2.h",
    "sqlite3.h",
    "toml++",
    "unicode",
    "utf8proc.h",
    "xxhash.h",
    "yaml-cpp",
    "zconf.h",
    "zip.h",
    "zipconf.h",
    "zlib.h",
    "zstd*.h",
    "brotli",
]


def zig(folder: Path) -> list[str]:
    python = folder / "bin/python"
    if not list(folder.glob("lib/*/site-packages/ziglang")):
        run_quietly([sys.executable, "-m", "venv", folder])
        run_quietly([python, "-m", "pip", "install", "--disable-pip-version-check", ZIG])
    return [str(python), "-m", "ziglang", "c++", "-target", "aarch64-macos.14.0"]


def link_headers(folder: Path) -> None:
    system = Path("/usr/include")
    for base in (*system.glob("*-linux-gnu"), system):
        for found in (found for pattern in HEADERS for found in base.glob(pattern)):
            for file in found.rglob("*.*") if found.is_dir() else [found]:
                link = folder / file.relative_to(base)
                link.parent.mkdir(parents=True, exist_ok=True)
                if not link.is_symlink():
                    link.symlink_to(file)


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    configure(build, {"portable": "true", "static_tools": "false", "tests": "disabled", "bench": "disabled"})
    targets = subprocess.check_output(["ninja", "-C", build, "-t", "targets", "rule", "CUSTOM_COMMAND"], text=True)
    made = [name for name in targets.split() if name.startswith("libcommon/") and name.endswith("pp")]
    run_quietly(["ninja", "-C", build, *made])
    link_headers(build / "include")
    compiler = [*zig(build / "zig"), "-std=c++20", "-O0", "-g0", "-isystem", str(build / "include")]

    def complaint(entry: dict[str, str]) -> str:
        flags = [word for word in shlex.split(entry["command"]) if word.startswith(("-I", "-D", "-isystem/"))]
        command = [*compiler, *(flag for flag in flags if not flag.endswith(("/usr/include", "-linux-gnu")))]
        command += ["-c", entry["file"], "-o", str(build / "macos.o")]
        result = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True, env=cached)
        return result.stderr if result.returncode != 0 else ""

    cached = os.environ | {"ZIG_GLOBAL_CACHE_DIR": str(build / "zig-cache")}
    entries = json.loads((build / "compile_commands.json").read_bytes())
    entries = [entry for entry in entries if entry["output"].startswith(("libcommon/", "tools/"))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        complaints = [text.replace(f"{ROOT}/", "") for text in pool.map(complaint, entries) if text]
    print(*complaints, f"macOS: {len(entries) - len(complaints)} of {len(entries)} units compile", sep="\n")
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
