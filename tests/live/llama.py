"""Runs llama.cpp's server on a free loopback port."""

import json
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

CONTEXT_TOKENS = 8192
LOAD_SECONDS = 600
# Packaged builds may lack the instructions for half floats, and then attend to a long prompt several times slower.
PLAIN_ATTENTION = ["--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32"]
WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    def __init__(self, process: subprocess.Popen[bytes], port: int) -> None:
        self.process, self.url = process, f"http://127.0.0.1:{port}"

    def request(self, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, {"Content-Type": "application/json"})
        with WITHOUT_PROXY.open(request, timeout=10) as response:
            return json.load(response)

    def count_tokens(self, text: str) -> int:
        return len(self.request("/tokenize", {"content": text})["tokens"])

    def is_running(self) -> bool:
        return self.process.poll() is None

    def becomes_ready(self) -> bool:
        deadline = time.monotonic() + LOAD_SECONDS
        while self.is_running() and time.monotonic() < deadline:
            try:
                self.request("/health")
                return True
            except OSError:
                time.sleep(0.2)
        return False

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def serving(program: str, model: Path, log: Path) -> Iterator[Server]:
    port = free_port()
    command = [program, "--model", str(model), "--host", "127.0.0.1", "--port", str(port)]
    command += ["--ctx-size", str(CONTEXT_TOKENS), "--parallel", "1", *PLAIN_ATTENTION]
    with log.open("wb") as stream:
        server = Server(subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=stream, stderr=stream), port)
    try:
        if not server.becomes_ready():
            sys.exit(f"test-live: {program} did not start; see {log}")
        yield server
    finally:
        server.stop()
