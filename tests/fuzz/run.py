#!/usr/bin/env python3
"""Run libFuzzer on each parser for a while, and fail if any has a finding."""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent

# These tag every word, so a long input costs many runs and reaches little more.
LONGEST_INPUT = {"sentences": 200, "documents": 600}


def starting_inputs(target: str) -> list[str]:
    """In inputs.txt each follows a line of `=== ` and the names of the targets that it is for."""
    pieces = re.split(r"(?m)^=== (.*)\n", (HERE / "inputs.txt").read_text(encoding="utf-8"))
    return [
        text.rstrip("\n") for names, text in zip(pieces[1::2], pieces[2::2], strict=True) if target in names.split()
    ]


def fuzz(fuzzer: Path, target: str, seconds: int) -> bool:
    """The inputs that it has learnt from stay beside the fuzzer, for the next run."""
    corpus = fuzzer.parent / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(starting_inputs(target)):
        (corpus / f"start-{number}").write_text(text, encoding="utf-8")
    flags = [
        f"-max_total_time={seconds}",
        "-timeout=20",
        f"-max_len={LONGEST_INPUT.get(target, 2048)}",
        f"-artifact_prefix={fuzzer.parent}/{target}-",
    ]
    environment = {**os.environ, "FUZZ_TARGET": target}
    result = subprocess.run([str(fuzzer), *flags, str(corpus)], env=environment, capture_output=True)
    lines = [line for line in result.stderr.decode(errors="replace").splitlines() if not re.match(r"#\d+\t", line)]
    print(f"{target}:", lines[-1] if result.returncode == 0 else "\n".join(lines[-70:]), flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fuzzer", type=Path)
    parser.add_argument("targets", nargs="*", help="all, if none is named")
    parser.add_argument("--seconds", type=int, default=180, help="for each")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    fuzzer = args.fuzzer.resolve()
    targets = args.targets or subprocess.run([fuzzer, "-runs=1"], capture_output=True, text=True).stdout.split()
    with ThreadPoolExecutor(args.jobs) as pool:
        passed = list(pool.map(lambda target: fuzz(fuzzer, target, args.seconds), targets))
    return 0 if passed and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
