#!/usr/bin/env python3
"""Measure the tools on ten times the history and on ten times the input, and print Markdown tables of CPU time.

usage: scale.py BUILD [FOLDER]
FOLDER keeps the workspaces of one and ten years for the next run, which adds a few days to them.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from datetime import date, datetime, time, timedelta
from pathlib import Path

from corpus import Corpus
from hooks import Transcript
from years import FACTS_A_TALK, FAVOURITE, FIRST_DAY, Years, fact, note_path, rare_word, talk

sys.path.append(str(Path(__file__).parent.parent / "cli"))
from documents import pdf

TRANSCRIPT_BYTES = 200_000


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class User:
    """A home with a workspace, on the day after its last daily note."""

    def __init__(self, programs: Path, folder: Path, corpus: Corpus) -> None:
        self.folder, self.corpus = folder, corpus
        self.workspace = folder / ".reme"
        self.workspace.mkdir(parents=True, exist_ok=True)
        self.env = {"HOME": str(folder), "PATH": f"{programs}:{os.environ['PATH']}", "LANG": "C.UTF-8", "TZ": "UTC"}
        self.today = FIRST_DAY

    def next_day(self) -> None:
        last = max((path.name for path in self.workspace.glob("daily/????-??-??")), default=str(FIRST_DAY))
        self.today = date.fromisoformat(last) + timedelta(days=1)

    def run(self, *command: str, stdin: str = "", expect: str = "") -> float:
        """The milliseconds of CPU time that it took. Its output must hold `expect`."""
        env, start = self.env | {"REME_NOW": f"{self.today}T12:00:00Z"}, children_seconds()
        result = subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=self.folder, env=env)
        output = result.stdout + result.stderr
        if result.returncode not in (0, 1) or expect not in output:
            sys.exit(f"{' '.join(command)} failed: {output[-500:]}")
        return 1000 * (children_seconds() - start)

    def capture(self, subjects: list[str]) -> float:
        messages = talk(self.corpus, [fact(self.corpus, subject) for subject in subjects])
        return self.run("reme-memory", "add", f"--session=on-{self.today}", stdin=json.dumps(messages), expect="daily")

    def first_held(self) -> str:
        names = subprocess.check_output(["git", "branch", "--list", "*/*"], cwd=self.workspace, text=True)
        return names.split()[0].rpartition("/")[2]

    def write(self, path: str, text: str) -> None:
        (self.workspace / path).parent.mkdir(parents=True, exist_ok=True)
        (self.workspace / path).write_text(text)

    def new_subjects(self, count: int) -> list[str]:
        return [rare_word(self.corpus) for _ in range(count)]

    def import_transcripts(self, count: int, size: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            for number in range(count):
                start = datetime.combine(self.today, time()) - timedelta(hours=13 * number)
                Transcript(self.corpus, Path(folder), self.folder, start).grow(size)
            return self.run("reme-memory", "import", "--json", folder, expect=f'"conversations":{count}')


def aged(programs: Path, folder: Path, corpus: Corpus, years: int) -> User:
    user = User(programs, folder, corpus)
    if not (user.workspace / ".state/dreamt").exists():
        Years(user.workspace, corpus).live(years, user.env)
        user.next_day()
        user.run("reme-dream", expect="nothing")
        user.run("reme-index")
        user.run("reme-proactive", "refresh")
        user.import_transcripts(1, 1)  # the first import lists the messages that are known
        user.run("reme", "nightly")
        user.run("git", "init", "--quiet", "--bare", "remote.git")
    user.next_day()
    # A kept workspace has heard what the first seed says.
    corpus.random.seed(str(user.today))
    return user


def a_day(user: User) -> Iterator[tuple[str, float]]:
    favourite = note_path(FAVOURITE)
    lines = (user.workspace / favourite).read_text().splitlines()
    oldest = next(number for number, line in enumerate(lines, 1) if line.startswith("- "))
    yield "Capture of one conversation", user.capture([FAVOURITE, *user.new_subjects(FACTS_A_TALK - 1)])
    yield "Dream of one day", user.run("reme-dream", expect="applied")
    yield "`reme-review log`", user.run("reme-review", "log", expect=favourite)
    yield "`reme-review log -n 10`", user.run("reme-review", "log", "-n", "10", expect=favourite)
    yield "`reme-review log NOTE`", user.run("reme-review", "log", favourite, expect=favourite)
    yield "`reme-review why`", user.run("reme-review", "why", f"{favourite}:{oldest}", expect="talk-0.jsonl")
    yield "`reme-review undo --last`", user.run("reme-review", "undo", "--last")
    user.capture(user.new_subjects(FACTS_A_TALK))
    user.run("reme-dream", "--review")
    yield "`reme-review pending`", user.run("reme-review", "pending", expect="digest")
    yield "`reme-review accept`, one change", user.run("reme-review", "accept", user.first_held())
    user.run("reme-review", "accept", "--all")
    yield "Import of one transcript", user.import_transcripts(1, TRANSCRIPT_BYTES)
    user.run("reme", "nightly")
    user.run("reme-index")
    yield "`reme-traverse --depth 2`", user.run("reme-traverse", "--depth=2", favourite, expect="talk-0")
    yield "`reme-traverse --all`", user.run("reme-traverse", "--all", "--format=json", expect="talk-0")
    yield "`reme nightly`, nothing new", user.run("reme", "nightly")
    yield "`reme-resource scan`", user.run("reme-resource", "scan")
    yield "`reme-proactive refresh`", user.run("reme-proactive", "refresh")
    yield "`reme overview`", user.run("reme", "overview")
    remote = str(user.folder / "remote.git")
    user.run("reme", "sync", remote)
    yield "`reme sync`, nothing new", user.run("reme", "sync", remote)
    user.capture(user.new_subjects(FACTS_A_TALK))
    user.run("reme-dream")
    yield "`reme sync` after a dream", user.run("reme", "sync", remote)


def capture_messages(user: User, count: int) -> float:
    return user.capture(user.new_subjects(count // 2))


def dream_one_note(user: User, statements: int) -> float:
    tastes = ["I prefer {} over {} for {}.".format(*user.new_subjects(3)) for _ in range(statements)]
    user.run("reme-memory", "add", f"--session=on-{user.today}", stdin=json.dumps(talk(user.corpus, tastes)))
    return user.run("reme-dream", expect="applied")


def dream_corrections(user: User, statements: int) -> float:
    user.capture([FAVOURITE] * statements)
    return user.run("reme-dream", expect="applied")


def dream_backlog(user: User, days: int) -> float:
    for _ in range(days):
        user.next_day()
        user.capture(user.new_subjects(FACTS_A_TALK))
    return user.run("reme-dream", expect="applied")


def traverse_hub(user: User, links: int) -> float:
    paths = [note_path(f"{subject}-{number}") for number, subject in enumerate(user.new_subjects(links))]
    for path in paths:
        user.write(path, f"- See [[{note_path('hub')}]].\n")
    user.write(note_path("hub"), "".join(f"- It lists [[{path}]].\n" for path in paths))
    user.run("reme-index")
    return user.run("reme-traverse", "--depth=2", note_path("hub"), expect=paths[-1])


def flush_one_day(user: User, conversations: int) -> float:
    for number, subject in enumerate(user.new_subjects(conversations)):
        messages = json.dumps(talk(user.corpus, [fact(user.corpus, subject)]))
        user.run("reme-memory", "add", "--queue", f"--session=talk-{number}", stdin=messages)
    return user.run("reme-memory", "flush", expect="wrote")


def accept_all(user: User, changes: int) -> float:
    facts = [f"{subject.title()} listens on port {8000 + n}." for n, subject in enumerate(user.new_subjects(changes))]
    user.run("reme-memory", "add", "--session=ports", stdin=json.dumps(talk(user.corpus, facts)))
    user.run("reme-dream", "--review")
    return user.run("reme-review", "accept", "--all", expect="accepted")


def forget_one_note(user: User, statements: int, *flags: str) -> float:
    dream_one_note(user, statements)
    return user.run("reme-memory", "forget", f"--session=on-{user.today}", "--yes", *flags)


def refresh_agenda(user: User, tasks: int) -> float:
    lines = ("- [ ] Call {} about the {} {}\n".format(*user.new_subjects(3)) for _ in range(tasks))
    user.write(f"daily/{user.today}/tasks.md", "# Tasks\n\n" + "".join(lines))
    return user.run("reme-proactive", "refresh")


def read_rows(user: User, rows: int) -> float:
    lines = (
        f"{subject},{FIRST_DAY + timedelta(days=n % 999)},{n}\n" for n, subject in enumerate(user.new_subjects(rows))
    )
    user.write("resource/table.csv", "name,day,count\n" + "".join(lines))
    return user.run("reme-resource", expect="created")


def read_pages(user: User, pages: int) -> float:
    def page() -> list[str]:
        rows = [f"{subject:20}     {n}     {7 * n}" for n, subject in enumerate(user.new_subjects(10))]
        return [fact(user.corpus, subject) for subject in user.new_subjects(25)] + rows

    (user.workspace / "resource").mkdir()
    (user.workspace / "resource/report.pdf").write_bytes(pdf(*(page() for _ in range(pages))))
    return user.run("reme-resource", expect="created")


INPUTS: list[tuple[str, int, Callable[[User, int], float]]] = [
    ("Capture, messages", 1000, capture_messages),
    ("Dream, statements of one note", 250, dream_one_note),
    ("Dream, statements on one subject that correct each other", 50, dream_corrections),
    ("Forget, statements of one note", 250, forget_one_note),
    ("Purge, statements of one note", 250, lambda user, count: forget_one_note(user, count, "--purge-history")),
    ("Traverse to depth 2, links of one note", 400, traverse_hub),
    ("Flush, conversations of one day", 15, flush_one_day),
    ("Accept all, held changes", 12, accept_all),
    ("Agenda, open tasks", 100, refresh_agenda),
    ("Document, rows of a CSV file", 10_000, read_rows),
    ("Document, pages of a PDF", 50, read_pages),
    ("Dream, days of backlog", 20, dream_backlog),
    ("Import, transcripts", 30, lambda user, count: user.import_transcripts(count, TRANSCRIPT_BYTES)),
    ("Import, MB in one transcript", 5, lambda user, megabytes: user.import_transcripts(1, megabytes * 1_000_000)),
]


def print_row(what: str, small: float, large: float) -> None:
    print(f"| {what} | {small:,.0f} | {large:,.0f} | {large / small:.1f} |", flush=True)


def report_history(build: Path, folder: Path) -> None:
    lexicon = build / "libcommon/grammar/lexicon.txt"
    young, old = (aged(build / "tools", folder / f"years-{n}", Corpus(lexicon, seed=1), n) for n in (1, 10))
    print("| CPU time (ms) | 1 year, 2,000 commits | 10 years, 20,000 commits | Ratio |\n|---|---|---|---|")
    for (what, small), (_, large) in zip(a_day(young), a_day(old), strict=True):
        print_row(what, small, large)


def report_input(build: Path) -> None:
    corpus = Corpus(build / "libcommon/grammar/lexicon.txt", seed=1)
    print("\n| CPU time (ms), in a new workspace | That input | Ten times as much | Ratio |\n|---|---|---|---|")
    for what, amount, measure in INPUTS:
        with tempfile.TemporaryDirectory() as folder:
            times = [measure(User(build / "tools", Path(folder, str(n)), corpus), n * amount) for n in (1, 10)]
        print_row(f"{what}: {amount:,}", *times)


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        report_history(build, Path(sys.argv[2] if sys.argv[2:] else folder).resolve())
    report_input(build)


if __name__ == "__main__":
    main()
