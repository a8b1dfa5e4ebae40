"""Starts our server and upstream's, each on a loopback port of its own, and calls their jobs."""

import json
import os
import re
import socket
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import TIMEOUT, Reme

PEERS = Path(os.environ.get("REME_PEERS", "/nonexistent")).absolute()
PYTHON = PEERS / "bin/python"
HOST = "127.0.0.1"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))

Json = dict[str, Any]


@dataclass
class Server:
    port: int
    root: Path

    def url(self, path: str) -> str:
        return f"http://{HOST}:{self.port}/{path}"

    def call(self, job: str, /, **arguments: object) -> Json:
        """The job's envelope, with the HTTP status added."""
        request = urllib.request.Request(
            self.url(job), json.dumps(arguments).encode(), {"Content-Type": "application/json"}
        )
        try:
            with DIRECT.open(request, timeout=TIMEOUT) as response:
                return {"status": response.status, **json.load(response)}
        except urllib.error.HTTPError as error:
            with error:
                return {"status": error.code}


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)


def peer_env(home: Path) -> dict[str, str]:
    """All that a peer sees: no keys, no proxy and no settings of whoever runs the tests."""
    return {"HOME": str(home), "PATH": f"{PEERS / 'bin'}:/usr/bin:/bin", "LANG": "C.UTF-8", "TZ": "UTC"}


@contextmanager
def stopping(process: "subprocess.Popen[bytes]") -> Iterator[None]:
    with process:
        try:
            yield
        finally:
            process.terminate()
            try:
                process.wait(TIMEOUT)
            finally:
                process.kill()


@contextmanager
def our_server(reme: Reme, *settings: str) -> Iterator[Server]:
    process = reme.start("reme-serve", "--port", 0, *settings)
    with stopping(process):
        line = process.stdout.readline().decode()
        found = re.search(rf"{re.escape(HOST)}:(\d+)", line)
        assert found, line
        yield Server(int(found[1]), reme.root)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


@contextmanager
def upstream_server(world: Reme) -> Iterator[Server]:
    """Upstream on the workspace of `world`. It has no model, and its log is beside the workspace."""
    server = Server(free_port(), world.root)
    log = world.root.parent / "upstream.log"
    settings = [f"workspace_dir={world.root}", f"service.host={HOST}", f"service.port={server.port}"]
    with log.open("wb") as output:
        process = subprocess.Popen(
            [str(PEERS / "bin/reme"), "start", *settings],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=peer_env(world.home),
            cwd=world.cwd,
        )

    def answers() -> bool:
        assert process.poll() is None, log.read_text()
        try:
            return bool(server.call("version")["status"] == 200)
        except OSError:
            return False

    with stopping(process):
        wait_until(answers, "upstream to start")
        yield server


def upstream_client(world: Reme, server: Server, *words: str) -> str:
    """What upstream's `reme` prints. It gets the address both ways, since `reme list` reads only the variable."""
    address = json.dumps({"host": HOST, "port": server.port})
    result = subprocess.run(
        [str(PEERS / "bin/reme"), *words, f"host={HOST}", f"port={server.port}"],
        env=peer_env(world.home) | {"REME_SERVICE_INFO": address},
        cwd=world.cwd,
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
