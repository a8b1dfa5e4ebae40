"""Runs `reme-serve` on a free loopback port, and talks to it."""

import http.client
import json
import select
import signal
import socket
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

PATIENCE = 30  # seconds; only so that a hung server fails its test


def wait_until(condition):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def next_line(pipe):
    """Reads a byte at a time, so that no later line waits unseen in a buffer. Empty at the end."""
    line = b""
    while not line.endswith(b"\n"):
        assert select.select([pipe], [], [], PATIENCE)[0], f"no line came after {line!r}"
        if not (byte := pipe.raw.read(1)):
            break
        line += byte
    return line.decode()


def configured(reme, **config):
    """Writes a configuration, and returns the argument that selects it."""
    return f"config={reme.write(reme.home / 'service.json', json.dumps(config))}"


def text_of(chunks):
    return "".join(chunk["chunk"] for chunk in chunks if chunk["chunk_type"] == "content")


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Service:
    """A running server, which a `with` block stops. With `tool="reme"` it is started by `reme start`."""

    def __init__(self, reme, *args, tool="reme-serve", port=0, token=None, **options):
        """`token` is sent with each request; the server gets its own from `args` or `env`."""
        first = ["start"] if tool == "reme" else []
        self.process = reme.start(tool, *first, "--json", *args, f"service.port={port}", **options)
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.errors = None
        try:
            line = next_line(self.process.stdout)
            assert line, self.process.stderr.read().decode()
            self.greeting = json.loads(line)
            self.url, self.port = self.greeting["url"], self.greeting["port"]
        except BaseException:
            self.stop(signal.SIGKILL)
            raise

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if self.errors is None:
            status = self.stop()
            assert failure or status == 0, f"the server exited {status}\n{self.errors}"

    def stop(self, number=signal.SIGTERM):
        """Returns the exit status. What the server wrote on stderr is then in `errors`."""
        self.process.send_signal(number)
        try:
            self.errors = self.process.communicate(timeout=PATIENCE)[1].decode()
        finally:
            self.process.kill()
        return self.process.wait()

    def connect(self):
        return http.client.HTTPConnection(urlsplit(self.url).hostname, self.port, timeout=PATIENCE)

    def socket(self):
        return socket.create_connection((urlsplit(self.url).hostname, self.port), PATIENCE)

    def begin(self, method, path, body=None, headers=None):
        """Sends a request, and returns its connection. A dict or a list is sent as JSON; None drops a header."""
        if isinstance(body, dict | list):
            body = json.dumps(body, ensure_ascii=False)
        headers = {"Content-Type": "application/json"} | self.headers | (headers or {})
        connection = self.connect()
        connection.request(
            method,
            path,
            body.encode() if isinstance(body, str) else body,
            {name: value for name, value in headers.items() if value is not None},
        )
        return connection

    def request(self, method, path, body=None, headers=None):
        return finish(self.begin(method, path, body, headers))

    def get(self, path, headers=None):
        return self.request("GET", path, None, headers)

    def post(self, path, body, headers=None):
        return self.request("POST", path, body, headers)

    def call(self, job, /, **arguments):
        """A job's envelope."""
        reply = self.post(f"/{job}", arguments)
        assert reply.status == 200, reply.text
        return reply.json

    def answer(self, job, /, **arguments):
        """The answer of a job that must succeed."""
        envelope = self.call(job, **arguments)
        assert envelope["success"], envelope
        return envelope["answer"]

    def stream(self, job, /, **arguments):
        """The chunks of a streaming job, whose framing must be right."""
        reply = self.post(f"/{job}", arguments)
        assert (reply.status, reply.headers["Content-Type"]) == (200, "text/event-stream"), reply.text
        *frames, last, rest = reply.text.split("\n\n")
        assert (last, rest) == ("data:[DONE]", "")
        assert all(frame.startswith("data:{") and "\n" not in frame for frame in frames)
        return [json.loads(frame.removeprefix("data:")) for frame in frames]


def finish(connection):
    """Reads the reply to a request that was begun."""
    try:
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read().decode())
    finally:
        connection.close()
