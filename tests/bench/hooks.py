#!/usr/bin/env python3
"""Measure the hooks beside ripgrep, and an import of transcripts, and print Markdown tables.

usage: hooks.py BUILD [MEGABYTES [NOTES]]
MEGABYTES is the size of the transcripts to import.
"""

import fcntl
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from datetime import datetime, timedelta
from pathlib import Path

from corpus import Corpus

ROUNDS = 60
PROJECTS = 8
LONG_TRANSCRIPT_BYTES = 50_000_000
IMPORTED_BYTES = (200_000, 500_000, 1_000_000, 2_000_000, 10_000_000)
TOOL_CALLS_A_TURN = 8
TURN_GAP = timedelta(minutes=10)


class Transcript:
    """One conversation of Claude Code, of which about a hundredth is speech."""

    def __init__(self, corpus: Corpus, folder: Path, project: Path, start: datetime) -> None:
        self.corpus, self.project, self.time = corpus, project, start
        self.session = self.new_id()
        self.file = folder / f"{self.session}.jsonl"
        self.last_id = ""
        self.size = self.speech = 0
        # Made once, since encoding it would take longer than the import. Only speech has to differ between turns.
        self.traffic = "".join(self.tool_call() for _ in range(TOOL_CALLS_A_TURN))
        folder.mkdir(parents=True, exist_ok=True)

    def new_id(self) -> str:
        return str(uuid.UUID(int=self.corpus.random.getrandbits(128)))

    def line(self, kind: str, **fields: object) -> str:
        parent, self.last_id = self.last_id, self.new_id()
        record = {"parentUuid": parent, "isSidechain": False, "type": kind, **fields, "uuid": self.last_id}
        record |= {"timestamp": f"{self.time.isoformat()}Z", "cwd": str(self.project), "sessionId": self.session}
        return json.dumps(record | {"userType": "external", "gitBranch": "main"}, separators=(",", ":")) + "\n"

    def message(self, role: str, block: dict[str, object], **fields: object) -> str:
        return self.line(role, message={"role": role, "content": [block]}, **fields)

    def tool_call(self) -> str:
        call, words = self.new_id(), self.corpus.words
        output = f'    print("{words(8)}")\n' * self.corpus.random.randint(5, 90)
        return (
            self.message("assistant", {"type": "thinking", "thinking": words(30), "signature": call * 12})
            + self.message("assistant", {"type": "tool_use", "id": call, "name": "Bash", "input": {"cmd": words(9)}})
            + self.message(
                "user", {"tool_use_id": call, "type": "tool_result", "content": output}, toolUseResult=output
            )
            + self.line("attachment", attachment={"type": "hook_success", "hookEvent": "PostToolUse", "exitCode": 0})
        )

    def speak(self, role: str, sentences: int) -> str:
        text = " ".join(f"{self.corpus.words(12).capitalize()}." for _ in range(sentences))
        self.speech += len(text)
        return self.message(role, {"type": "text", "text": text})

    def grow(self, size: int) -> None:
        """Appends whole turns, of at least that many bytes."""
        goal = self.size + size
        with self.file.open("a", encoding="ascii") as stream:
            while self.size < goal:
                self.time += TURN_GAP
                self.size += stream.write(self.speak("user", 2) + self.traffic + self.speak("assistant", 7))


class Home:
    """A user of Claude Code, with a workspace and some checkouts."""

    def __init__(self, programs: Path, folder: Path, corpus: Corpus) -> None:
        self.programs, self.folder, self.corpus = programs, folder, corpus
        self.workspace = folder / ".reme"
        self.env = {"HOME": str(folder), "PATH": f"{programs}:{os.environ['PATH']}", "LANG": "C.UTF-8", "TZ": "UTC"}
        self.projects = [folder / f"project{number}" for number in range(PROJECTS)]
        for project in self.projects:
            (project / ".git").mkdir(parents=True)
            (project / ".git/HEAD").write_text("ref: refs/heads/main\n")
        self.workspace.mkdir()
        (folder / ".claude/reme").mkdir(parents=True)
        (folder / ".claude/reme/config.json").write_text('{"autoDreamEnabled": false}')

    def write_notes(self, notes: list[tuple[str, str]], in_projects: bool) -> None:
        for number, (path, text) in enumerate(notes):
            project = f"project: {self.projects[number % PROJECTS]}/.git\n" if in_projects else ""
            (self.workspace / path).parent.mkdir(parents=True, exist_ok=True)
            (self.workspace / path).write_text(text.replace("---\n", f"---\n{project}", 1), encoding="utf-8")
        self.hook("SessionStart", source="startup")
        self.wait()

    def transcript(self, number: int, size: int) -> Transcript:
        project, start = self.projects[number % PROJECTS], datetime(2025, 1, 1) + timedelta(hours=13 * number)
        transcript = Transcript(self.corpus, self.folder / ".claude/projects" / project.name, project, start)
        transcript.grow(size)
        return transcript

    def run(self, *command: str, stdin: str = "") -> tuple[float, bytes]:
        """The milliseconds that it took, and its output."""
        start = time.perf_counter()
        result = subprocess.run(command, input=stdin.encode(), stdout=subprocess.PIPE, cwd=self.folder, env=self.env)
        if result.returncode not in (0, 1):
            sys.exit(f"{command[0]} failed")
        return 1000 * (time.perf_counter() - start), result.stdout

    def hook(self, name: str, **fields: str) -> tuple[float, bytes]:
        event = {"hook_event_name": name, "session_id": str(uuid.uuid4()), "cwd": str(self.projects[0]), **fields}
        return self.run(str(self.programs / "reme-hook"), "claude", stdin=json.dumps(event))

    def wait(self) -> None:
        with (self.folder / ".claude/reme/work.lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)

    def connected(self) -> subprocess.Popen[bytes]:
        """The MCP server, which a host keeps running for as long as a conversation lasts."""
        command = [self.programs / "reme-serve", "--for=claude"]
        server = subprocess.Popen(command, stdin=subprocess.PIPE, cwd=self.folder, env=self.env)
        time.sleep(1)
        return server

    def recall_times(self, prompts: list[str]) -> list[float]:
        runs = [self.hook("UserPromptSubmit", prompt=prompt) for prompt in prompts]
        if not any(b"reme-context" in output for _, output in runs):
            sys.exit("nothing was recalled")
        return [elapsed for elapsed, _ in runs]

    def stop_times(self, transcript: Transcript) -> tuple[list[float], list[float]]:
        """Until the hook returns, and until the turn is in the dialog file. The first reading is not counted."""
        dialog = self.workspace / f"session/dialog/claude-code-{transcript.session}.jsonl"
        fields = {"session_id": transcript.session, "transcript_path": str(transcript.file)}
        self.hook("Stop", **fields)
        self.wait()
        returned, stored = [], []
        for _ in range(ROUNDS):
            transcript.grow(1)
            size, start = dialog.stat().st_size, time.perf_counter()
            returned.append(self.hook("Stop", **fields)[0])
            while dialog.stat().st_size == size:
                if time.perf_counter() - start > 10:
                    sys.exit("the turn was not stored")
                time.sleep(0.0002)
            stored.append(1000 * (time.perf_counter() - start))
            self.wait()
        return returned, stored


def report_hooks(home: Home, count: int) -> None:
    notes = list(home.corpus.notes(count))
    # Each prompt quotes a sentence of a note, so that there is something to recall.
    prompts = [text.split("\n\n")[2].split(".")[0] + "?" for _, text in home.corpus.random.choices(notes, k=ROUNDS)]
    home.write_notes(notes, in_projects=False)
    grep = [home.run("rg", "-l", max(each[:-1].split(), key=len), str(home.workspace))[0] for each in prompts]
    rows = {"`rg -l`, one word": grep, "Recall, without the MCP server": home.recall_times(prompts)}
    with home.connected():
        rows["Recall"] = home.recall_times(prompts)
        home.write_notes(notes, in_projects=True)
        rows[f"Recall, in one of {PROJECTS} projects"] = home.recall_times(prompts)
    for name, size in (("small", 1), (f"{LONG_TRANSCRIPT_BYTES / 1e6:.0f} MB", LONG_TRANSCRIPT_BYTES)):
        times = home.stop_times(home.transcript(0, size))
        rows[f"Stop returns, {name} transcript"], rows[f"Turn stored, {name} transcript"] = times
    print(f"| {count:,} notes | p50 (ms) | p95 (ms) | p50 over that of `rg -l` |\n|---|---|---|---|")
    for what, figures in rows.items():
        median, p95 = statistics.median(figures), statistics.quantiles(figures, n=20)[-1]
        print(f"| {what} | {median:.1f} | {p95:.1f} | {median / statistics.median(grep):.2f} |")


def report_import(home: Home, goal: int) -> None:
    files = size = speech = 0
    while size < goal:
        transcript = home.transcript(files, min(IMPORTED_BYTES[files % len(IMPORTED_BYTES)], goal - size))
        files, size, speech = files + 1, size + transcript.size, speech + transcript.speech
    # A child's own peak starts at its parent's size, so a small program has to start it.
    peak = home.folder / "peak"
    command = [str(home.programs / "reme-memory"), "import", "--claude", "--json"]
    elapsed, output = home.run("time", "--format=%M", f"--output={peak}", *command)
    report = json.loads(output)
    if report["conversations"] != files:
        sys.exit("not every transcript was imported")
    print("\n| Import | Speech | Messages | Seconds | Peak resident (MB) |\n|---|---|---|---|---|")
    print(
        f"| {size / 1e6:,.0f} MB in {files:,} transcripts | {speech / size:.1%} | {report['messages']:,} "
        f"| {elapsed / 1000:.1f} | {int(peak.read_text()) * 1024 / 1e6:.0f} |"
    )


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    megabytes = int(sys.argv[2]) if sys.argv[2:] else 1000
    count = int(sys.argv[3]) if sys.argv[3:] else 10_000
    corpus = Corpus(build / "libcommon/grammar/lexicon.txt", seed=1)
    for report, amount in ((report_hooks, count), (report_import, megabytes * 1_000_000)):
        with tempfile.TemporaryDirectory() as folder:
            report(Home(build / "tools", Path(folder).resolve(), corpus), amount)


if __name__ == "__main__":
    main()
