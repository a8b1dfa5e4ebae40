"""What clang-tidy needs for each C++ file: the compiler's flags, and the project headers that it reads."""

import functools
import json
import os
import re
import shlex
from pathlib import Path

from configure import ROOT, configure, introspect, run_quietly
from lint_check import Check, settings

HEADER_SUFFIXES = {".hpp", ".h", ".inc"}
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)


def prepare(build: Path) -> None:
    """Configure a build with one plain compile command a file, and make its generated headers. Compiles nothing."""
    configure(build, {"tests": "enabled", "unity": "off", "b_pch": "false", "werror": "false"})
    run_quietly(["ninja", "-C", build, "build.ninja"])
    outputs = [Path(name) for target in introspect(build, "targets") for name in target["filename"]]
    headers = [path.relative_to(build) for path in outputs if path.suffix in HEADER_SUFFIXES]
    if headers:
        run_quietly(["ninja", "-C", build, *headers])


def parsing_flags(command: str, build: Path) -> list[str]:
    """The part of a compile command that bears on parsing and warnings, with absolute paths."""
    flags = []
    for word in shlex.split(command):
        if match := re.fullmatch(r"(-I|-isystem)(.+)", word):
            folder = (build / match[2]).resolve()
            # Generated headers are not ours to tidy.
            flags.append(f"{'-isystem' if folder.is_relative_to(build) else match[1]}{folder}")
        elif word.startswith(("-D", "-U", "-W", "-std=", "-pthread")):
            flags.append(word)
    return [*flags, "-Wno-unknown-warning-option"]


@functools.cache
def included_names(file: Path) -> list[str]:
    return INCLUDE.findall(file.read_text(errors="replace"))


def project_headers(file: Path, flags: list[str], build: Path) -> set[Path]:
    """All that a file may include from the sources or the build, at any depth and whatever its #ifs say."""
    folders = [Path(match[1]) for flag in flags if (match := re.fullmatch(r"(?:-I|-isystem)(.+)", flag))]
    folders = [folder for folder in folders if folder.is_relative_to(ROOT) or folder.is_relative_to(build)]
    found: set[Path] = set()
    pending = [file]
    while pending:
        includer = pending.pop()
        candidates = (folder / name for name in included_names(includer) for folder in [includer.parent, *folders])
        new = {Path(os.path.normpath(path)) for path in candidates if path.is_file()} - found
        found |= new
        pending += new
    return found


def tidy_checks(files: list[Path], build: Path) -> list[Check]:
    """A header is checked as part of the sources that include it, and by itself if none among `files` does."""
    prepare(build)
    entries = json.loads((build / "compile_commands.json").read_bytes())
    commands = {(build / entry["file"]).resolve(): entry["command"] for entry in entries}
    # A generated source is taken to lie where its meson.build does.
    commands = {ROOT / s.relative_to(build) if s.is_relative_to(build) else s: c for s, c in commands.items()}

    checks = []
    covered: set[Path] = set()
    for file in sorted(files, key=lambda file: file.suffix in HEADER_SUFFIXES):
        path = ROOT / file
        if path in covered and file.suffix in HEADER_SUFFIXES:
            continue
        # A file with no command of its own borrows its closest neighbour's.
        closest = path if path in commands else max(commands, key=lambda s: len(os.path.commonpath([s, path])))
        flags = parsing_flags(commands[closest], build)
        headers = project_headers(path, flags, build)
        covered |= headers
        language = ["--extra-arg-before=-xc++-header"] if file.suffix in HEADER_SUFFIXES else []
        inputs = [file, *settings(file, ".clang-tidy"), *sorted(headers, key=lambda h: (h.is_relative_to(build), h))]
        checks.append(Check(["clang-tidy-16", "--quiet", *language, str(file), "--", *flags], inputs, build))
    return checks
