#!/usr/bin/env python3
"""Measure how much labelled evidence a search brings back. docs/benchmarks.md defines the data and the figures."""

import argparse
import json
import lzma
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

PROMPT_BYTES = 4000
SENTENCE_MARK = 25  # letters from a sentence's start or end by which it is known again
Record = dict[str, Any]


def letters(text: str) -> str:
    return re.sub(r"\[\[[^\]|]*\||[\W_]", "", text).lower()


def lines_that_fit(hits: list[Record]) -> Iterator[tuple[str, int, str]]:
    spent = 0
    for hit in hits:
        for offset, line in enumerate(hit["text"].split("\n")):
            spent += len(line.encode()) + 1
            if spent > PROMPT_BYTES:
                return
            if line.strip():
                yield hit["path"], hit["start_line"] + offset, line


@dataclass
class Workspace:
    command_prefix: list[str]
    tools: Path
    notes: dict[str, str]

    def run(self, tool: str, *arguments: str, today: str = "2100-01-01", stdin: str = "") -> list[Record]:
        env = os.environ | {"TZ": "UTC", "REME_NOW": f"{today}T23:00:00Z"}
        command = [str(self.tools / tool), *self.command_prefix, "--json", *arguments]
        done = subprocess.run(command, input=stdin, env=env, capture_output=True, encoding="utf-8", check=False)
        if done.returncode > 1:
            raise SystemExit(done.stderr)
        return [json.loads(line) for line in done.stdout.split("\n")[:-1]]

    def search(self, question: Record) -> list[Record]:
        return self.run("reme-search", "--limit=100", "--", question["query"], today=question["today"])

    def capture(self) -> None:
        """Replays each note as the conversation that it records, and dreams."""
        for path, text in self.notes.items():
            turns = re.findall(r"(?ms)^(\w+): (.*?)(?=\n\n|\Z)", text.split("---\n", 2)[-1])
            roles = {turns[0][0]: "user"}
            messages = [{"role": roles.get(name, "assistant"), "name": name, "content": said} for name, said in turns]
            flags = ["--session", Path(path).stem, "--date", Path(path).parent.name, "--project="]
            self.run("reme-memory", "--engine=extractive", *flags, stdin=json.dumps(messages))
        self.run("reme-dream", "--engine=extractive")

    def judge(self, question: Record) -> dict[str, float]:
        hits = self.search(question)
        shown = {(path, number) for path, number, _ in lines_that_fit(hits)}
        order = list(dict.fromkeys(hit["path"] for hit in hits))
        sources = {path for path, _, _ in question["evidence"]}
        reached = [any((path, n) in shown for n in range(a, b + 1)) for path, a, b in question["evidence"]]
        return {
            "evidence@4k": mean(reached),
            "all@5": sources <= set(order[:5]),
            "first": bool(sources & set(order[:1])),
        }

    def judge_captured(self, question: Record) -> dict[str, float]:
        shown = letters(" ".join(line for _, _, line in lines_that_fit(self.search(question))))
        some, whole = [], []
        for path, first, last in question["evidence"]:
            said = " ".join(self.notes[path].split("\n")[first - 1 : last]).partition(": ")[2]
            sentences = [letters(sentence) for sentence in re.split(r"(?<=[.!?]) ", said)]
            sentences = [sentence for sentence in sentences if len(sentence) >= SENTENCE_MARK] or [letters(said)]
            found = [s[:SENTENCE_MARK] in shown or s[-SENTENCE_MARK:] in shown for s in sentences]
            some.append(any(found))
            whole.append(all(found))
        return {"a sentence of the turn": mean(some), "the whole turn": mean(whole)}


def measure(case: Record, options: argparse.Namespace) -> list[dict[str, float]]:
    with tempfile.TemporaryDirectory() as root:
        workspace = Workspace(["-w", root, "-c", options.config], options.tools, case["notes"])
        if options.captured:
            workspace.capture()
        for path, text in {} if options.captured else case["notes"].items():
            Path(root, path).parent.mkdir(parents=True, exist_ok=True)
            Path(root, path).write_text(text, encoding="utf-8")
        workspace.run("reme-index")
        return list(map(workspace.judge_captured if options.captured else workspace.judge, case["questions"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path, help="the folder of the built tools")
    parser.add_argument("sets", type=Path, nargs="+", help="files of JSON Lines, compressed with xz")
    parser.add_argument("--captured", action="store_true", help="search what reme-memory and reme-dream keep")
    parser.add_argument("--config", default="default", help="a configuration, such as one with vectors")
    options = parser.parse_args()
    for file in options.sets:
        cases = [json.loads(line) for line in lzma.decompress(file.read_bytes()).splitlines()]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            verdicts = [one for some in pool.map(lambda case: measure(case, options), cases) for one in some]
        figures = ", ".join(f"{name} {100 * mean(verdict[name] for verdict in verdicts):.1f}" for name in verdicts[0])
        print(f"{file.name.partition('.')[0]}: {len(verdicts)} questions, {figures}", flush=True)


if __name__ == "__main__":
    main()
