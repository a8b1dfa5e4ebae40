#!/usr/bin/env python3
"""Count the questions whose note is among the first three, by keywords alone and with the fetched model.

usage: questions.py TOOLS WORKSPACE QUESTIONS
A line of QUESTIONS has a question and the paths of the notes that answer it, parted by tabs.
"""

import subprocess
import sys
from pathlib import Path


def main() -> None:
    tools, workspace, file = map(Path, sys.argv[1:])
    subprocess.run([tools / "reme-index", "-q", "-w", workspace], check=True)
    rows = [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()]
    for name, flags in (("keywords", ["--no-vectors"]), ("with meaning", [])):
        found = 0
        for question, *paths in rows:
            command = [str(tools / "reme-search"), "-w", str(workspace), "-l", "-n3", *flags, "--", question]
            best = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
            found += any(path in best for path in paths)
        print(f"{name}: {found} of {len(rows)}")


if __name__ == "__main__":
    main()
