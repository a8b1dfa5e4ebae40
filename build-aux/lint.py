#!/usr/bin/env python3
"""Lint or format the project's C++, shell, Python and man pages. What has passed before, unchanged, is skipped."""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from configure import ROOT, run_quietly
from lint_check import CACHE, Check, settings
from lint_tidy import tidy_checks

RUFF_VERSION = "0.17.8"
PYPROJECT = Path("pyproject.toml")


def project_files() -> list[Path]:
    """Relative to ROOT: what git tracks, or would if it were added."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    if result.returncode != 0:
        sys.exit("lint: needs a git checkout to tell which files are the project's")
    return sorted({Path(name) for name in result.stdout.split("\0") if (ROOT / name).is_file()})


def select(files: list[Path], names: list[Path]) -> list[Path]:
    """The files that are named, or lie in a named folder."""
    selected: set[Path] = set()
    for name in names:
        matches = {file for file in files if (ROOT / file).is_relative_to(name.resolve())}
        if not matches:
            sys.exit(f"lint: {name}: not a file or folder of the project")
        selected |= matches
    return sorted(selected)


def language(file: Path) -> str | None:
    if file.suffix in {".cpp", ".hpp", ".h"}:
        return "c++"
    if file.is_relative_to("man") and file.suffix in {".1", ".5", ".7"}:
        return "mdoc"
    with (ROOT / file).open("rb") as stream:
        first_line = stream.readline(200)
    if file.suffix == ".py" or re.match(rb"#!.*\bpython3?\b", first_line):
        return "python"
    if file.suffix in {".sh", ".bash"} or is_bash_completion(file) or re.match(rb"#!.*\b(ba)?sh\b", first_line):
        return "shell"
    return None


def is_bash_completion(file: Path) -> bool:
    return file.is_relative_to("completions/bash") and file.name != "meson.build"


def written_in(name: str, files: list[Path]) -> list[Path]:
    return [file for file in files if language(file) == name]


def ruff() -> str:
    """The pinned ruff, installed on first use."""
    venv = CACHE / f"ruff-{RUFF_VERSION}"
    if not (venv / "bin/ruff").exists():
        print(f"Installing ruff {RUFF_VERSION} in {venv}", flush=True)
        run_quietly([sys.executable, "-m", "venv", "--clear", venv])
        run_quietly([venv / "bin/python", "-m", "pip", "install", f"ruff=={RUFF_VERSION}"])
    return str(venv / "bin/ruff")


def plan(files: list[Path], everything: list[Path], build: Path) -> list[Check]:
    """The checks for `files`, the quick ones first. A script may read any other of `everything` in its language."""
    checks = []
    cpp = written_in("c++", files)
    for file in cpp:
        command = ["clang-format-16", "--dry-run", "--Werror", str(file)]
        checks.append(Check(command, [file, *settings(file, ".clang-format")]))

    # mandoc looks for cross-references among the installed pages. Only a page of ours that does not exist is a fault.
    pages = "|".join(f"{re.escape(page.stem)} {page.suffix[1:]}" for page in written_in("mdoc", everything))
    not_installed = f"referenced manual not found: Xr ((?!reme)|{pages})|outdated mandoc.db"
    for file in written_in("mdoc", files):
        checks.append(Check(["mandoc", "-T", "lint", str(file)], [file], excused=not_installed))

    scripts = written_in("shell", everything)
    for file in written_in("shell", files):
        dialect = ["--shell=bash"] if is_bash_completion(file) else []
        command = ["shellcheck", "--norc", "--external-sources", "--source-path=SCRIPTDIR", *dialect, str(file)]
        checks.append(Check(command, scripts))

    python = written_in("python", files)
    for file in python:
        checks.append(Check([ruff(), "check", "--no-cache", "--quiet", str(file)], [file, PYPROJECT]))
        checks.append(Check([ruff(), "format", "--no-cache", "--diff", str(file)], [file, PYPROJECT]))
    modules = [file for file in written_in("python", everything) if not file.is_relative_to("tests")]
    typed = [file for file in python if file in modules]
    for folder in sorted({file.parent for file in typed}):
        names = [str(file) for file in typed if file.parent == folder]
        command = ["mypy", "--strict", "--scripts-are-modules", f"--cache-dir={os.devnull}", *names]
        checks.append(Check(command, [*modules, PYPROJECT]))

    return checks + (tidy_checks(cpp, build / "lint") if cpp else [])


def findings(complaint: str) -> list[str]:
    """Splits clang's output, so that a fault in a header can be shown once and not for each source."""
    complaint = re.sub(r"(?m)^\d+ (warning|error)s? .*generated\.\n", "", complaint)
    return re.split(r"(?m)^(?=\S.*:\d+:\d+: error: )", complaint)


def lint(checks: list[Check], jobs: int) -> int:
    due = [check for check in checks if not check.passed_before()]
    if due:
        print(f"Running {len(due)} of {len(checks)} checks", flush=True)
    failed = 0
    shown: set[str] = set()
    with ThreadPoolExecutor(jobs) as pool:
        for complaint in filter(None, pool.map(Check.run, due)):
            failed += 1
            parts = findings(complaint)
            print("".join(part for part in parts if part not in shown), end="", flush=True)
            shown.update(parts)
    print(f"lint: {len(checks)} checks, {len(checks) - len(due)} unchanged, {failed} failed")
    return 1 if failed else 0


def reformat(files: list[Path]) -> None:
    if cpp := [ROOT / file for file in written_in("c++", files)]:
        run_quietly(["clang-format-16", "-i", *cpp])
    if python := [ROOT / file for file in written_in("python", files)]:
        run_quietly([ruff(), "check", "--no-cache", "--select=I", "--fix-only", *python])
        run_quietly([ruff(), "format", "--no-cache", *python])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="only these files or folders")
    parser.add_argument("--format", action="store_true", help="format in place instead of checking")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="checks at a time")
    args = parser.parse_args()
    everything = project_files()
    files = select(everything, args.paths) if args.paths else everything
    if args.format:
        reformat(files)
        return 0
    return lint(plan(files, everything, args.build.resolve()), args.jobs)


if __name__ == "__main__":
    sys.exit(main())
