#!/usr/bin/env python3
"""Count how often the extractive engine supersedes a statement that has changed, and one that has not.

usage: updates.py BUILD [PAIRS] [--errors]
A line of PAIRS has 1 if its second sentence outdates its first, else 0, and the two sentences, parted by tabs.
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from enum import Enum
from pathlib import Path


class Fate(Enum):
    NOT_KEPT = "First never in the digest"
    STANDS = "First still stands"
    SUPERSEDED = "First superseded"


def play(tools: Path, first: str, second: str) -> Fate:
    """Each is said on a day of its own, and dreamt that night."""
    with tempfile.TemporaryDirectory() as home:

        def say(text: str, day: str) -> list[str]:
            env = {"HOME": home, "REME_WORKSPACE": f"{home}/notes", "REME_NOW": f"{day}T12:00:00Z", "TZ": "UTC"}
            message = json.dumps({"role": "user", "content": text})
            for command in (["reme-memory", "add", f"--session={day}"], ["reme-dream", "--json"]):
                program = str(tools / command[0])
                result = subprocess.run(
                    [program, *command[1:]], input=message, env=env, cwd=home, text=True, capture_output=True
                )
                if result.returncode > 1:
                    sys.exit(result.stderr)
            return [json.loads(line).get("action", "") for line in result.stdout.splitlines()]

        if "CREATE" not in say(first, "2026-03-02"):
            return Fate.NOT_KEPT
        return Fate.SUPERSEDED if "CORRECT" in say(second, "2026-03-09") else Fate.STANDS


def main() -> None:
    operands = [word for word in sys.argv[1:] if word != "--errors"]
    tools = Path(operands[0]).resolve() / "tools"
    pairs = Path(operands[1]) if operands[1:] else Path(__file__).with_suffix(".tsv")
    counts: Counter[tuple[str, Fate]] = Counter()
    for line in pairs.read_text(encoding="utf-8").splitlines():
        label, first, second = line.split("\t")
        fate = play(tools, first, second)
        counts[label, fate] += 1
        if "--errors" in sys.argv and fate == (Fate.STANDS if label == "1" else Fate.SUPERSEDED):
            print(line, file=sys.stderr)
    print(f"| The second sentence | {' | '.join(fate.value for fate in Fate)} |\n|---|---|---|---|")
    for label, meaning in (("1", "Outdates the first"), ("0", "Leaves the first true")):
        print(f"| {meaning} | {' | '.join(str(counts[label, fate]) for fate in Fate)} |")


if __name__ == "__main__":
    main()
