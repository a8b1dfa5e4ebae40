#!/usr/bin/env python3
"""Measure reme-serve beside the Python ReMe and under load, and print a Markdown table.

usage: server.py BUILD PEERS [NOTES]
PEERS is a virtual environment that holds reme-ai. Each server has its own copy of the notes.
"""

import json
import os
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corpus import Corpus

START_ROUNDS = 3
SHELL_ROUNDS = 11
LOAD_SECONDS = 10
CONNECTIONS = 4
START_LIMIT_SECONDS = 1800
LOAD_SCRIPT = """
local requests, sent = {}, 0
function init(arguments)
  for body in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format("POST", "/search", {["Content-Type"] = "application/json"}, body)
  end
end
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
"""


class Server:
    """One ReMe, with a home and a workspace of its own. Its `reme` is in `programs`."""

    def __init__(self, programs: Path, home: Path, notes: list[tuple[str, str]]) -> None:
        self.home, self.reme, self.pid = home, programs / "reme", 0
        self.env = {"HOME": str(home), "PATH": f"{programs}:{os.defpath}", "LANG": "C.UTF-8"}
        for path, text in notes:
            (home / ".reme" / path).parent.mkdir(parents=True, exist_ok=True)
            (home / ".reme" / path).write_text(text, encoding="utf-8")
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port: int = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def finds(self, query: str) -> bool:
        body = json.dumps({"query": query}).encode()
        request = urllib.request.Request(f"{self.url}/search", body, {"Content-Type": "application/json"})
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
                return bool(json.load(reply)["metadata"].get("results"))
        except OSError:
            return False

    def spawn(self, *arguments: str) -> subprocess.Popen[bytes]:
        quiet = subprocess.DEVNULL
        return subprocess.Popen([self.reme, *arguments], cwd=self.home, env=self.env, stdout=quiet, stderr=quiet)

    @contextmanager
    def running(self, query: str) -> Iterator[float]:
        """Gives the milliseconds from the start to the first answer with a hit."""
        start = time.perf_counter()
        with self.spawn("start", f"service.port={self.port}") as process:
            try:
                self.pid = process.pid
                while not self.finds(query):
                    waited = time.perf_counter() - start
                    if process.poll() is not None or waited > START_LIMIT_SECONDS:
                        sys.exit(f"{self.reme} did not answer")
                    time.sleep(max(0.002, waited / 50))
                yield 1000 * (time.perf_counter() - start)
            finally:
                process.terminate()

    def shell_search(self, query: str) -> float:
        start = time.perf_counter()
        if self.spawn("search", f"query={query}", "host=127.0.0.1", f"port={self.port}").wait() != 0:
            sys.exit(f"{self.reme} search failed")
        return 1000 * (time.perf_counter() - start)

    def megabytes(self, field: str) -> float:
        status = dict(line.split(":", 1) for line in Path(f"/proc/{self.pid}/status").read_text().splitlines())
        return int(status[field].split()[0]) * 1024 / 1e6

    def searches_a_second(self, queries: list[str]) -> float:
        script, bodies = self.home / "load.lua", self.home / "bodies"
        script.write_text(LOAD_SCRIPT)
        bodies.write_text("".join(json.dumps({"query": query}) + "\n" for query in queries))
        flags = ["-t1", f"-c{CONNECTIONS}", f"-d{LOAD_SECONDS}s", "--timeout=60s", f"--script={script}"]
        report = subprocess.check_output(["wrk", *flags, self.url, "--", str(bodies)], text=True)
        rate = re.search(r"Requests/sec: +([\d.]+)", report)
        if not rate or "Non-2xx" in report or "Socket errors" in report:
            sys.exit(report)
        return float(rate[1])


def measure(server: Server, queries: list[str], last_word: str) -> dict[str, float]:
    with server.running(last_word) as first:
        figures = {"First start, to a hit (ms)": first}
    starts = []
    for _ in range(START_ROUNDS):
        with server.running(last_word) as elapsed:
            starts.append(elapsed)
    figures["Later start, to a hit (ms)"] = statistics.median(starts)
    with server.running(last_word):
        figures["`reme search` (ms)"] = statistics.median(map(server.shell_search, queries[:SHELL_ROUNDS]))
        figures["Resident after those (MB)"] = server.megabytes("VmRSS")
        figures["Searches a second"] = server.searches_a_second(queries)
        figures["Peak resident (MB)"] = server.megabytes("VmHWM")
    return figures


def main() -> None:
    build, peers = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
    count = int(sys.argv[3]) if sys.argv[3:] else 10_000
    corpus = Corpus(build / "libcommon/grammar/lexicon.txt", seed=1)
    marker = "quokkamarker"
    notes = [*corpus.notes(count - 1), ("digest/wiki/zz.md", f"{marker}\n")]
    queries = [corpus.words(10) for _ in range(2000)]
    columns = []
    with tempfile.TemporaryDirectory() as folder:
        for programs in (build / "tools", peers / "bin"):
            columns.append(measure(Server(programs, Path(folder) / "home", notes), queries, marker))
            shutil.rmtree(Path(folder) / "home")
    ours, theirs = columns
    print(f"| {count:,} notes | ReMe | Python ReMe | Ratio |\n|---|---|---|---|")
    for what, figure in ours.items():
        print(f"| {what} | {figure:,.1f} | {theirs[what]:,.1f} | {figure / theirs[what]:.3g} |")


if __name__ == "__main__":
    main()
