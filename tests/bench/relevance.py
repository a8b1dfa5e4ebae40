#!/usr/bin/env python3
"""Measure how often the recall hook speaks: for a set's questions, and for the coding prompts of prompts.txt.

usage: relevance.py TOOLS SET.jsonl.xz
Each workspace of the set is first played through capture and dream, with no model.
"""

import json
import lzma
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

from recall import Record, Workspace


def speaks(tools: Path, home: str, number: int, prompt: str) -> bool:
    event = {"hook_event_name": "UserPromptSubmit", "session_id": f"s{number}", "cwd": home, "prompt": prompt}
    command = [tools / "reme-hook", "claude"]
    return bool(subprocess.check_output(command, input=json.dumps(event).encode(), env={"HOME": home}))


def measure(tools: Path, case: Record, chores: list[str]) -> tuple[list[bool], list[bool]]:
    with tempfile.TemporaryDirectory() as home:
        Workspace(["-w", f"{home}/.reme", "-c", "default"], tools, case["notes"]).capture()
        prompts = [*chores, *(question["query"] for question in case["questions"])]
        spoke = [speaks(tools, home, number, prompt) for number, prompt in enumerate(prompts)]
    return spoke[len(chores) :], spoke[: len(chores)]


def main() -> None:
    tools = Path(sys.argv[1]).resolve()
    lines = Path(__file__).with_name("prompts.txt").read_text(encoding="utf-8").splitlines()
    chores = [line.replace("\\n", "\n") for line in lines if not line.startswith("#")]
    cases = map(json.loads, lzma.decompress(Path(sys.argv[2]).read_bytes()).splitlines())
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda case: measure(tools, case, chores), cases))
    for column, name in enumerate(("questions", "coding prompts")):
        spoke = [one for result in results for one in result[column]]
        print(f"{100 * mean(spoke):.1f}% of {len(spoke)} {name} get context")


if __name__ == "__main__":
    main()
