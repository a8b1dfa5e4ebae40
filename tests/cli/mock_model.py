"""An OpenAI-compatible endpoint on the loopback interface, which answers as a test tells it to."""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "orchard-lantern-test-key"
NAME = "mock-model"
PICTURE = b"\x89PNG\r\n\x1a\n\x00\xff"
SCHEMA = {
    "type": "object",
    "properties": {"answer": {"type": "string"}},
    "required": ["answer"],
    "additionalProperties": False,
}

# A field that only this task's input has. The task's name is not sent once the reply format has stepped down.
TASK_BY_FIELD = {
    "open_topics": "proactive",
    "file_name": "resource",
    "known_points": "study",
    "messages": "write_up",
    "unit": "integrate",
    "date": "extract",
    "notes": "tag",
    "statements": "split",
}


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    time: float = field(default_factory=time.monotonic, compare=False)

    @property
    def input(self):
        """The material that the model is asked to work on."""
        return json.loads(self.body["messages"][1]["content"])

    @property
    def task(self):
        return next(task for name, task in TASK_BY_FIELD.items() if name in self.input)

    @property
    def objection(self):
        """What was wrong with the previous reply; None unless this request asks for a repair."""
        messages = self.body["messages"]
        return messages[-1]["content"] if len(messages) > 2 else None


@dataclass
class Http:
    """A response sent as it is, rather than as a chat completion."""

    status: int
    body: dict | str = ""
    headers: dict = field(default_factory=dict)


HANG = object()


def completion(content, finish_reason="stop"):
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return Http(200, {"choices": [choice], "usage": {"prompt_tokens": 120, "completion_tokens": 30}})


def refusal(message, status=400):
    return Http(status, {"error": {"message": message}})


def settings(**values):
    """Flags that set fields of the model's configuration. Retries do not wait."""
    values = {"retry_delay": 0, **values}
    return [f"--set=components.as_llm.default.{name}={value}" for name, value in values.items()]


class Handler(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        """As a proxy, it notes a request for a tunnel and turns it down."""
        self.server.requests.append(Request(self.path, dict(self.headers), {}))
        self.send_error(403)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.reply_to(Request(self.path, dict(self.headers), body))
        if reply is HANG:
            self.server.released.wait()
            return
        reply = reply if isinstance(reply, Http) else completion(reply)
        data = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(data), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class MockModel(ThreadingHTTPServer):
    """Replies come from `script`, in order, and then from `answer`.

    A reply is a dict (the model's JSON), a string (its raw text), an Http, HANG, or a function from the Request
    to one of those. `env` points the tools here, and `requests` is all that they have sent.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.script, self.errors = [], [], []
        self.answer = Http(404, "the test gave the model nothing to say")
        self.released = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.env = {"LLM_BASE_URL": self.url, "LLM_API_KEY": KEY, "LLM_MODEL_NAME": NAME}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def reply_to(self, request):
        self.requests.append(request)
        reply = self.script.pop(0) if self.script else self.answer
        try:
            return reply(request) if callable(reply) else reply
        except Exception as error:
            self.errors.append(error)
            return Http(404, repr(error))

    def tasks(self):
        return [request.task for request in self.requests]

    def inputs(self, task):
        return [request.input for request in self.requests if request.task == task]

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()
