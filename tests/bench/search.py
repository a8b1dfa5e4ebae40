#!/usr/bin/env python3
"""Time whole processes of ReMe and its peers side by side, and print a Markdown table.

usage: search.py BUILD [NOTES ...]
The notes and the peers' databases are kept in BUILD/bench between runs.
"""

import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from corpus import Corpus

ROUNDS = 41
BUILD_ROUNDS = 3
Command = list[str | Path]


def milliseconds(command: Command) -> float:
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawnp(command[0], command, os.environ, file_actions=quiet), 0)
    elapsed = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"failed: {command}")
    return 1000 * elapsed


def medians(rounds: int, *contenders: Callable[[int], Command]) -> list[float]:
    """They take turns, so that a busy moment hits all alike. Each is given the round's number."""
    times = [[milliseconds(contender(number)) for contender in contenders] for number in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def bytes_under(folder: Path, pattern: str) -> int:
    return sum(file.stat().st_size for file in folder.rglob(pattern))


@dataclass
class Bench:
    build: Path
    count: int

    def __post_init__(self) -> None:
        self.folder = self.build / "bench" / str(self.count)
        self.notes = self.folder / "notes"
        lexicon = self.build / "libcommon/grammar/lexicon.txt"
        if not (self.folder / "ready").exists():
            for path, text in Corpus(lexicon, seed=1).notes(self.count):
                (self.notes / path).parent.mkdir(parents=True, exist_ok=True)
                (self.notes / path).write_text(text, encoding="utf-8")
            subprocess.run([self.peer("xapian-peer"), "build", self.folder / "xapian", self.notes], check=True)
            (self.folder / "ready").touch()
        corpus = Corpus(lexicon, seed=1)
        self.queries = {length: [corpus.words(length) for _ in range(ROUNDS)] for length in (10, 50)}

    def peer(self, name: str) -> Path:
        return self.build / "tests/bench" / name

    def tool(self, name: str, *arguments: str) -> Command:
        return [self.build / "tools" / name, "-c", "default", "-w", self.notes, *arguments]

    def search(self, length: int, *flags: str) -> Callable[[int], Command]:
        return lambda number: self.tool("reme-search", *flags, self.queries[length][number])

    def xapian(self, length: int) -> Callable[[int], Command]:
        return lambda number: [self.peer("xapian-peer"), "search", self.folder / "xapian", self.queries[length][number]]

    def row(self, what: str, ours: float, peer: str, theirs: float, unit: str = "ms") -> None:
        figures = f"{ours:.1f} {unit} | {peer} {theirs:.1f} {unit} | {ours / theirs:.2f}"
        print(f"| {self.count:,} | {what} | {figures} |", flush=True)

    def measure_build(self) -> None:
        def ours(_: int) -> Command:
            shutil.rmtree(self.notes / "metadata", ignore_errors=True)
            return self.tool("reme-index", "-q")

        def fts5(_: int) -> Command:
            (self.folder / "fts5").unlink(missing_ok=True)
            return [self.peer("fts5-peer"), self.folder / "fts5", self.notes]

        built, theirs = medians(BUILD_ROUNDS, ours, fts5)
        self.row("full build", built, "FTS5", theirs)
        peak = subprocess.run(["time", "-f", "%M", *ours(0)], capture_output=True, check=True, text=True).stderr
        self.row("its peak memory", int(peak) / 1000, "limit", 256, "MB")
        sizes = bytes_under(self.notes / "metadata", "*.segment") / 1e6, bytes_under(self.notes, "*.md") / 1e6
        self.row("index on disk", sizes[0], "notes", sizes[1], "MB")

    def measure_against_xapian(self, mode: str, *flags: str) -> None:
        for length in self.queries:
            ours, theirs = medians(ROUNDS, self.search(length, *flags), self.xapian(length))
            self.row(f"{length} words, {mode}", ours, "Xapian", theirs)

    def measure_queries(self) -> None:
        def grep(number: int) -> Command:
            return [
                "rg",
                "-l",
                "--no-ignore",
                "-g",
                "!metadata",
                max(self.queries[10][number].split(), key=len),
                self.notes,
            ]

        def after_change(number: int) -> Command:
            note = self.notes / Corpus.path(number)
            note.write_text(
                note.read_text(encoding="utf-8").rstrip() + " " * random.randrange(9) + "\n", encoding="utf-8"
            )
            time.sleep(0.02)  # past the tick in which a file's times cannot be trusted
            return self.search(10)(number)

        ours, theirs = medians(ROUNDS, self.search(10), grep)
        self.row("10 words, checking every file", ours, "`rg -l`", theirs)
        self.measure_against_xapian("`--no-refresh`", "--no-refresh")
        with subprocess.Popen(self.tool("reme-index", "watch"), stdout=subprocess.PIPE) as watcher:
            assert watcher.stdout and watcher.stdout.readline()
            self.measure_against_xapian("with `watch`")
            watcher.terminate()
        changed, unchanged = medians(ROUNDS, after_change, self.search(10))
        self.row("10 words, one note changed", changed, "none changed", unchanged)


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    print("| Notes | What | ReMe | Beside it | Ratio |\n|---|---|---|---|---|")
    for count in map(int, sys.argv[2:] or ["1000", "10000", "100000"]):
        bench = Bench(build, count)
        bench.measure_build()
        bench.measure_queries()


if __name__ == "__main__":
    main()
