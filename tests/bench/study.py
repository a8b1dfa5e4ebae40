#!/usr/bin/env python3
"""Time one consolidation of a learner's memory after a year of daily use, and print a Markdown table.

usage: study.py BUILD
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

FIRST_DAY = date(2025, 1, 1)
DAYS = 365
ROUNDS = 11
TOPICS = 200
ERRORS = 60
RESULTS_A_DAY = 20
TURNS_A_DAY = 10


class Learner:
    """Works through the topics in order, and goes back to recent ones."""

    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder
        self.random = random.Random(1)

    def topic(self, number: int) -> int:
        return max(0, number * TOPICS // DAYS - self.random.randrange(8))

    def results(self, number: int) -> str:
        rows = []
        for _ in range(RESULTS_A_DAY):
            topic, is_right = self.topic(number), self.random.random() < 0.7
            outcome = "right," if is_right else f"wrong,Slip {self.random.randrange(ERRORS)}"
            question = f"Solve {self.random.randrange(99)}x = {self.random.randrange(999)}"
            rows.append(f"{FIRST_DAY + timedelta(number)},Unit {topic},{outcome},{question},Unit {topic // 2}\n")
        return "".join(rows)

    def lesson(self, number: int) -> list[dict[str, str]]:
        turns = [("user", f"Let's practise unit {self.topic(number)}.")]
        for _ in range(TURNS_A_DAY):
            verdict = self.random.choice(["Correct.", "Correct.", "Not quite. You forgot to divide both sides."])
            turns += [("assistant", f"Solve {self.random.randrange(99)}x = 12."), ("user", "x = 4")]
            turns.append(("assistant", verdict + " Put the value back into the equation to check it." * 5))
        start = f"{FIRST_DAY + timedelta(number)}T16"
        return [{"role": r, "content": text, "created_at": f"{start}:{i:02}:00Z"} for i, (r, text) in enumerate(turns)]

    def run(self, number: int, *args: str) -> float:
        """The milliseconds that it took, on the evening of that day."""
        env = {"HOME": str(self.folder), "PATH": os.environ["PATH"], "LANG": "C.UTF-8", "TZ": "UTC"}
        env |= {
            "REME_WORKSPACE": str(self.folder / "workspace"),
            "REME_NOW": f"{FIRST_DAY + timedelta(number)}T20:00:00Z",
        }
        start = time.perf_counter()
        subprocess.run([self.program, *args], stdout=subprocess.DEVNULL, cwd=self.folder, env=env, check=True)
        return 1000 * (time.perf_counter() - start)

    def study(self, number: int) -> float:
        sheet, lesson = self.folder / "results.csv", self.folder / "lesson.json"
        sheet.write_text("date,topic,result,error,question,prerequisites\n" + self.results(number))
        lesson.write_text(json.dumps(self.lesson(number)))
        return self.run(number, "add", str(sheet), str(lesson))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        learner = Learner(Path(sys.argv[1]).resolve() / "tools/reme-study", Path(folder).resolve())
        adds = [learner.study(number) for number in range(DAYS + ROUNDS)]
        rows = {"`add`, in the first days": adds[1 : ROUNDS + 1], "`add`, after a year": adds[DAYS:]}
        for verb in ("show", "rebuild"):
            rows[f"`{verb}`, after a year"] = [learner.run(DAYS + ROUNDS, verb) for _ in range(ROUNDS)]
    print("| Study memory | Median (ms) | Slowest (ms) |\n|---|---|---|")
    for what, times in rows.items():
        print(f"| {what} | {statistics.median(times):.0f} | {max(times):.0f} |")


if __name__ == "__main__":
    main()
