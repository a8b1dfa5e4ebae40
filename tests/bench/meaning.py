#!/usr/bin/env python3
"""Time the default embedding model beside ONNX Runtime, and a search with it beside one without.

usage: meaning.py BUILD REFERENCE
REFERENCE is the folder that holds the models. Run it with the Python of tests/model/requirements.txt, and with that
folder on PYTHONPATH.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from reference import Reference
from search import ROUNDS, Bench, medians

NOTES = 10_000
PASSAGES = 2000


def measure_embedding(bench: Bench, reference: Reference) -> None:
    """Ours is a whole process, with its start and its output. ONNX Runtime's is the best of three batch sizes."""
    files = sorted(bench.notes.glob("daily/**/*.md"))[: PASSAGES // 4]
    texts = [text for file in files for text in file.read_text(encoding="utf-8").split("\n\n")[2:6]]
    tokens = sum(map(len, reference.tokens(texts)))

    def theirs(batch: int) -> float:
        start = time.perf_counter()
        reference.vectors(texts, batch)
        return tokens / (time.perf_counter() - start)

    start = time.perf_counter()
    subprocess.run(bench.tool("reme-model", "embed"), input=json.dumps(texts).encode(), capture_output=True, check=True)
    ours = tokens / (time.perf_counter() - start)
    bench.row("embedding", ours, "ONNX Runtime, int8", max(map(theirs, (1, 8, 32))), "tokens/s")


def measure_search(bench: Bench) -> None:
    def compare(mode: str) -> None:
        ours, plain = medians(ROUNDS, bench.search(10), bench.search(10, "--no-vectors"))
        bench.row(f"10 words with meaning, {mode}", ours, "without", plain)

    command = ["time", "-f", "%e %M", *bench.tool("reme-index", "-q")]
    seconds, peak = subprocess.run(command, capture_output=True, check=True, text=True).stderr.split()
    bench.row(f"embedding them all in {seconds} s, the larger process", int(peak) / 1000, "limit", 300, "MB")
    compare("cold")
    with subprocess.Popen(bench.tool("reme-index", "watch"), stdout=subprocess.PIPE) as watcher:
        assert watcher.stdout and watcher.stdout.readline()
        time.sleep(2)  # for the model to load
        compare("with `watch`")
        watcher.terminate()


def main() -> None:
    build, folder = (Path(argument).resolve() for argument in sys.argv[1:3])
    os.environ["REME_MODELS"] = str(folder / "models")
    subprocess.run([build / "tools/reme-model", "fetch", "-q", "english"], cwd="/", check=True)
    bench = Bench(build, NOTES)
    print("| Notes | What | ReMe | Beside it | Ratio |\n|---|---|---|---|---|")
    try:
        measure_embedding(bench, Reference(folder, "model_quantized.onnx"))
        measure_search(bench)
    finally:
        shutil.rmtree(bench.notes / "metadata", ignore_errors=True)


if __name__ == "__main__":
    main()
