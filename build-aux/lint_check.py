"""One run of a linter, and the record of the runs that passed."""

import functools
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from configure import ROOT

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "reme-lint"


@functools.cache
def identify(program: str) -> str:
    """Tells one release of a program from another. The size stands in where there is no --version, as in mandoc."""
    path = shutil.which(program)
    if path is None:
        sys.exit(f"lint: {program} is not installed")
    banner = subprocess.run([path, "--version"], stdin=subprocess.DEVNULL, capture_output=True, text=True).stdout
    return f"{re.findall(r'[0-9]+[.][0-9.]+', banner)} {Path(path).stat().st_size}"


@dataclass(frozen=True)
class Check:
    command: list[str]  # runs in ROOT
    inputs: list[Path]  # every project file that can change the verdict, settings included
    build: Path | None = None  # a build folder that the command or the inputs mention
    excused: str = ""  # a pattern for lines of output that are no fault, for a linter that cannot be told so

    def key(self) -> str:
        """The same in any checkout with the same content, wherever it and its build folder are."""
        words = [identify(self.command[0]), *self.command, self.excused]
        for path in self.inputs:
            content = (ROOT / path).read_bytes() if (ROOT / path).exists() else b""
            words += [str(path), hashlib.sha256(content).hexdigest()]
        text = "\0".join(words)
        if self.build:
            text = text.replace(str(self.build), "<build>")
        return hashlib.sha256(text.replace(str(ROOT), "<root>").encode()).hexdigest()

    def passed_before(self) -> bool:
        return (CACHE / "passed" / self.key()).exists()

    def run(self) -> str | None:
        """The linter's complaint, if it has one."""
        key = self.key()
        result = subprocess.run(
            self.command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        if result.returncode != 0:
            lines = result.stdout.decode(errors="replace").splitlines(keepends=True)
            if not lines:
                return f"{shlex.join(self.command)}: exit status {result.returncode}\n"
            if faults := [line for line in lines if not (self.excused and re.search(self.excused, line))]:
                return "".join(faults)
        if key == self.key():  # else a file was edited meanwhile, and we cannot tell which version passed
            (CACHE / "passed").mkdir(parents=True, exist_ok=True)
            (CACHE / "passed" / key).touch()
        return None


def settings(file: Path, name: str) -> list[Path]:
    """The settings files called `name` that apply to a file, which is relative to ROOT."""
    return [folder / name for folder in file.parents if (ROOT / folder / name).exists()]
