"""Play an example story with a real model: a weak one may yield a thin digest, never a broken one.

The tools are taken from the folder in REME_BIN, and tests/cli must be on PYTHONPATH. `make test-live` sees to both.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import Any

import faults
import llama

import harness
from harness import EXAMPLES, Reme, records_in
from notes import digest, pending, review_branches

REPLY_TOKENS = 700  # small models tend to repeat themselves until they are stopped
MAX_REPEATS = 5
GRACE_SECONDS = 60  # for a tool to end once the server has gone


class Play:
    def __init__(self, reme: Reme, server: llama.Server, model: Path) -> None:
        self.reme, self.server = reme, server
        self.faults: list[str] = []
        self.errors: list[str] = []
        self.statuses: Counter[str] = Counter()
        self.rescued = 0
        self.out_of_time = False
        settings = {
            "context_size": llama.CONTEXT_TOKENS,
            "max_retries": 0,
            "timeout": 3600,
            "parameters": {"max_tokens": REPLY_TOKENS, "temperature": 0},
        }
        reme.write(
            reme.home / ".config/reme/config.yaml", json.dumps({"components": {"as_llm": {"default": settings}}})
        )
        reme.env |= {"LLM_BASE_URL": f"{server.url}/v1", "LLM_MODEL_NAME": model.stem}

    def calls(self) -> list[dict[str, Any]]:
        return [
            call for path in self.reme.files(".state/local/usage.jsonl") for call in records_in(self.reme.read(path))
        ]

    def count_errors(self, phrase: str) -> int:
        return sum(phrase in line for line in self.errors)

    def run(self, tool: str, *args: object) -> int:
        calls_before = len(self.calls())
        result = self.reme.run(tool, "--json", *args, expect=None)
        print(f"{tool}: exit {result.returncode}, calls {len(self.calls()) - calls_before}", flush=True)
        self.faults += faults.in_ending(tool, result)
        self.errors += result.stderr.splitlines()
        self.statuses.update(record["status"] for record in records_in(result.stdout) if "status" in record)
        for line in result.stderr.splitlines():
            print(f"    {line}", flush=True)
        return int(result.returncode)

    def capture(self, file: Path) -> None:
        """If the model fails, the extractive engine writes the note, so that the dream still has something to read."""
        if self.run("reme-memory", "add", "--session", faults.session_of(file), file) != 0:
            self.rescued += 1
            self.run("reme-memory", "flush", "--engine", "extractive")
        if any(pending(self.reme).values()):
            self.faults.append(f"messages are still pending after {file.name}")

    def play(self, files: list[Path]) -> None:
        for day, sessions in groupby(files, lambda file: file.name[:10]):
            self.reme.env["REME_NOW"] = f"{day}T10:00:00Z"
            for file in sessions:
                self.capture(file)
            self.reme.env["REME_NOW"] = f"{day}T23:00:00Z"
            self.run("reme-dream")

    def notes(self) -> dict[str, bytes]:
        return dict(self.reme.snapshot(without=(".git", ".state", "metadata")))

    def dream_until_settled(self) -> None:
        """What failed stays pending and may be asked again. After a dream that succeeded, nothing may be."""
        for _ in range(MAX_REPEATS):
            before = self.notes(), self.statuses["held"]
            status = self.run("reme-dream")
            if status == 0:
                calls = self.calls()
                self.run("reme-dream")
                if self.calls() != calls:
                    self.faults.append("a dream asked the model again after one that succeeded")
            if (self.notes(), self.statuses["held"]) == before:
                return
        self.faults.append(f"the notes still change after {MAX_REPEATS} more dreams")

    def call_time(self) -> None:
        """Without the server the remaining calls fail at once, which must break nothing either."""
        self.out_of_time = True
        self.server.stop()

    def check(self, files: list[Path]) -> None:
        if not (any(call["answered"] for call in self.calls()) or self.count_errors("cut short")):
            self.faults.append("the model answered no call, so nothing was tested")
        if not (self.out_of_time or self.server.is_running()):
            self.faults.append("the server died")
        self.faults += [
            *faults.in_dialogs(self.reme, files),
            *faults.in_history(self.reme),
            *faults.in_notes(self.reme),
        ]

    def report(self, story_calls: list[dict[str, Any]], conversation_tokens: int) -> dict[str, object]:
        calls, notes = self.calls(), digest(self.reme)
        tasks = ", ".join(f"{count} {task}" for task, count in Counter(call["task"] for call in calls).items())
        cut_off, given_up = self.count_errors("cut short"), self.count_errors("reply cannot be used")
        spent = sum(call["input_tokens"] + call["output_tokens"] for call in story_calls)
        return {
            "calls": f"{len(calls)} ({tasks}), {sum(not call['answered'] for call in calls)} failed",
            "unusable replies": f"{cut_off} cut off at {REPLY_TOKENS} tokens, {given_up} given up after a repair",
            "daily notes": f"{len(self.reme.files('daily/*/*.md'))}; {self.rescued} write-ups fell back on extraction",
            "digest notes": len(notes),
            "statements": sum(map(len, notes.values())),
            "held changes": len(review_branches(self.reme)) if faults.has_history(self.reme) else 0,
            "refused changes": self.statuses["refused"],
            "tokens": f"{spent / conversation_tokens:.1f} for each of the conversation's {conversation_tokens}",
        }


def arguments() -> argparse.Namespace:
    stories = sorted({file.parent.name for file in EXAMPLES.glob("*/*.jsonl")})
    parser = argparse.ArgumentParser(prog="test-live", description=__doc__)
    parser.add_argument("--model", type=Path, required=True, help="the GGUF file of an instruction model")
    parser.add_argument("--server", default="llama-server", help="llama.cpp's server")
    parser.add_argument("--story", choices=stories, default="coding")
    parser.add_argument("--sessions", type=int, default=2, help="how many of the story's sessions to play")
    parser.add_argument("--minutes", type=float, default=10, help="when to stop the server")
    args = parser.parse_args()
    if not args.model.is_file():
        sys.exit("test-live: set MODEL to the GGUF file of an instruction model, such as SmolLM2-360M-Instruct")
    if not shutil.which(args.server):
        sys.exit(f"test-live: {args.server} not found; install llama.cpp, or set LLAMA_SERVER")
    if args.sessions < 1 or args.minutes <= 0:
        sys.exit("test-live: SESSIONS and MINUTES must be above 0")
    return args


def main() -> int:
    args = arguments()
    files = sorted((EXAMPLES / args.story).glob("*.jsonl"))[: args.sessions]
    folder = Path(tempfile.mkdtemp(prefix="reme-live-"))
    print(f"Playing {args.story} with {args.model.stem} in {folder}, which is left to explore", flush=True)
    harness.TIMEOUT = args.minutes * 60 + GRACE_SECONDS
    started = time.monotonic()
    with llama.serving(args.server, args.model, folder / "server.log") as server:
        conversation_tokens = sum(server.count_tokens(text) for file in files for text in faults.texts_in(file))
        play = Play(Reme(folder), server, args.model)
        timer = threading.Timer(args.minutes * 60, play.call_time)
        timer.start()
        try:
            play.play(files)
            story_calls = play.calls()
            play.dream_until_settled()
        except subprocess.TimeoutExpired as error:
            sys.exit(f"test-live: {error.cmd[0]} did not end")
        finally:
            timer.cancel()
        play.check(files)

    print()
    for label, value in play.report(story_calls, conversation_tokens).items():
        print(f"{label:18}{value}")
    print(f"{'seconds':18}{time.monotonic() - started:.0f}")
    if play.out_of_time:
        print("Time ran out, and the rest was played with the server gone. Raise MINUTES for a whole run.")
    for fault in play.faults:
        print(f"FAULT: {fault}")
    print("failed" if play.faults else "passed: nothing is broken")
    return 1 if play.faults else 0


if __name__ == "__main__":
    sys.exit(main())
