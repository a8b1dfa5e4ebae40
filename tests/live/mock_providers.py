"""Anthropic's /v1/messages and OpenAI's /v1/responses on the loopback interface, as the hosts' CLIs call them."""

import json
import threading
import uuid
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import scribe
from mock_model import TASK_BY_FIELD

Json = dict[str, Any]
REPLY = "Understood."


@dataclass
class Request:
    host: str
    body: Json
    headers: str = ""

    @property
    def items(self) -> list[Json]:
        return list(self.body["messages" if self.host == "claude" else "input"])

    @property
    def blocks(self) -> list[Json]:
        contents = [item.get("content") or [] for item in self.items]
        return [block for part in contents for block in ([{"text": part}] if isinstance(part, str) else part)]

    @property
    def text(self) -> str:
        return "\n".join(block.get("text", "") for block in self.blocks)

    @property
    def tool_results(self) -> list[Json]:
        return [
            part for part in self.items + self.blocks if part.get("type") in ("tool_result", "function_call_output")
        ]

    @property
    def material(self) -> Json | None:
        """What ReMe asks its model to work on; None in a user's conversation."""
        for block in self.blocks:
            if block.get("text", "").startswith("{"):
                return dict(json.JSONDecoder().raw_decode(block["text"])[0])
        return None

    @property
    def task(self) -> str | None:
        return next((str(task) for name, task in TASK_BY_FIELD.items() if name in (self.material or {})), None)


@dataclass
class Call:
    server: str  # as the host prefixes its tools; empty for one of the host's own
    tool: str
    arguments: Json


def anthropic_events(reply: str | Call) -> list[Json]:
    unique = uuid.uuid4().hex
    block: Json
    if isinstance(reply, Call):
        name = f"{reply.server}__{reply.tool}" if reply.server else reply.tool
        block = {"type": "tool_use", "id": f"toolu_{unique}", "name": name, "input": {}}
        delta, reason = {"type": "input_json_delta", "partial_json": json.dumps(reply.arguments)}, "tool_use"
    else:
        block, delta, reason = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply}, "end_turn"
    usage = {"input_tokens": 10, "output_tokens": 5}
    message = {"id": f"msg_{unique}", "type": "message", "role": "assistant", "model": "m", "content": []}
    return [
        {"type": "message_start", "message": message | {"usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": reason, "stop_sequence": None}, "usage": usage},
        {"type": "message_stop"},
    ]


def openai_events(reply: str | Call) -> list[Json]:
    unique = uuid.uuid4().hex
    item: Json
    if isinstance(reply, Call):
        item = {"type": "function_call", "call_id": f"call_{unique}", "name": reply.tool}
        item |= {"namespace": reply.server} if reply.server else {}
        item["arguments"] = json.dumps(reply.arguments)
    else:
        item = {"type": "message", "role": "assistant", "id": f"msg_{unique}"}
        item["content"] = [{"type": "output_text", "text": reply}]
    usage = {"input_tokens": 10, "output_tokens": 5, "total_tokens": 15}
    return [
        {"type": "response.created", "response": {"id": f"resp_{unique}"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": f"resp_{unique}", "usage": usage}},
    ]


class Handler(BaseHTTPRequestHandler):
    server: "MockProviders"

    def do_POST(self) -> None:
        host = {"/v1/messages": "claude", "/v1/responses": "codex"}.get(self.path.partition("?")[0])
        if not host:
            self.send_error(404)
            return
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.reply_to(Request(host, body, str(self.headers)))
        events = anthropic_events(reply) if host == "claude" else openai_events(reply)
        data = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_: object) -> None:
        pass


class MockProviders(ThreadingHTTPServer):
    """Does ReMe's tasks as the scribe. In a conversation it makes each of `calls`, and then says REPLY.

    It is the hosts' proxy too, and opens no tunnel, so that nothing leaves the machine.
    """

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests: list[Request] = []
        self.calls: list[Call] = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def reply_to(self, request: Request) -> str | Call:
        self.requests.append(request)
        if request.task and not request.tool_results:
            answer = scribe.TASKS[request.task](request.material)
            if request.host == "codex":
                return json.dumps(answer)
            # Claude Code holds a reply to the schema, and the scribe leaves out what may be null.
            [tool] = [tool for tool in request.body["tools"] if tool["name"] == "StructuredOutput"]
            return Call("", tool["name"], dict.fromkeys(tool["input_schema"]["required"]) | answer)
        return self.calls.pop(0) if self.calls and not request.task else REPLY
