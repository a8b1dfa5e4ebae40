"""The official MCP SDK lists and calls our tools, on every transport and in every revision that it speaks."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from peers import PEERS, PYTHON, Json, our_server, peer_env

from harness import BIN, TIMEOUT, Reme

CLIENT = Path(__file__).with_name("mcp_client.py")
NEW_SDK = PEERS / "mcp2"
HANDSHAKE = "2025-11-25"
STATELESS = "2026-07-28"
NOTE = "digest/wiki/tea.md"
TEXT = "Oolong (乌龙) steeps at 90 C.\nIt keeps for a year."

CALLS = {
    "write": ("write", {"path": NOTE, "name": "Tea", "description": "Leaves", "content": TEXT}),
    "read": ("read", {"path": NOTE}),
    "search": ("search", {"query": "oolong", "limit": 1}),
    "traverse": ("traverse", {"path": [NOTE]}),
    "failure": ("read", {"path": "missing.md"}),
    "unknown": ("no_such_tool", {}),
    "afterwards": ("version", {}),
}


@dataclass
class Route:
    transport: str
    mode: str | None  # how SDK 2 connects; None for SDK 1
    revision: str


ROUTES = [
    *(Route(transport, None, HANDSHAKE) for transport in ("stdio", "http", "sse")),
    *(Route(transport, "legacy", HANDSHAKE) for transport in ("stdio", "http", "sse")),
    *(Route(transport, mode, STATELESS) for transport in ("stdio", "http") for mode in ("auto", STATELESS)),
]


@dataclass
class Visit:
    route: Route
    reme: Reme
    revision: str
    tools: Json
    results: Json

    def text(self, label: str) -> str:
        assert not self.results[label].get("isError"), self.results[label]
        return str(self.results[label]["content"][0]["text"])


def run_client(reme: Reme, route: Route, **target: object) -> Visit:
    env = peer_env(reme.home)
    if route.mode:
        assert NEW_SDK.is_dir(), f"no SDK 2 in {NEW_SDK}; see requirements.txt"
        env["PYTHONPATH"] = str(NEW_SDK)
    plan = json.dumps({"transport": route.transport, "mode": route.mode, "calls": CALLS, **target})
    result = subprocess.run(
        [PYTHON, CLIENT], input=plan, env=env, cwd=reme.cwd, capture_output=True, text=True, timeout=TIMEOUT
    )
    assert (result.returncode, result.stderr) == (0, "")
    return Visit(route, reme, **json.loads(result.stdout))


@pytest.fixture(scope="module", params=ROUTES, ids=lambda route: f"{route.transport}-{route.mode or 'sdk1'}")
def visit(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Visit:
    """What one connection saw. The SDK is slow to load, so the tests share it."""
    route: Route = request.param
    reme = Reme(tmp_path_factory.mktemp("mcp"))
    if route.transport == "stdio":
        return run_client(reme, route, command=[str(BIN / "reme-serve"), "--stdio"], env=reme.env)
    sse = route.transport == "sse"
    with our_server(reme, *(["service.backend=mcp", "service.transport=sse"] if sse else [])) as server:
        return run_client(reme, route, url=server.url("sse" if sse else "mcp"))


def test_the_newest_revision_that_both_speak_is_used(visit: Visit) -> None:
    assert visit.revision == visit.route.revision


def test_jobs_are_listed_with_schemas_and_annotations(visit: Visit) -> None:
    assert {"search", "read", "write", "auto_memory", "auto_dream", "review_log"} <= set(visit.tools)
    assert not {"dream_cron", "index_update_loop"} & set(visit.tools)
    assert visit.tools["search"]["inputSchema"]["required"] == ["query"]
    assert visit.tools["search"]["annotations"]["readOnlyHint"] is True
    assert visit.tools["delete"]["annotations"]["destructiveHint"] is True


def test_a_note_is_written_read_and_found(visit: Visit) -> None:
    assert visit.text("write").startswith(f"Wrote {NOTE}")
    assert TEXT in visit.reme.read(NOTE)
    assert TEXT in visit.text("read")
    assert NOTE in visit.text("search")


def test_a_structured_answer_comes_as_json(visit: Visit) -> None:
    assert json.loads(visit.text("traverse"))["seeds"] == [NOTE]


def test_a_failed_job_is_a_tool_error_by_default_only_on_stdio(visit: Visit) -> None:
    failure = visit.results["failure"]
    assert "missing.md" in failure["content"][0]["text"]
    assert failure.get("isError", False) == (visit.route.transport == "stdio")


def test_an_unknown_tool_is_refused_and_the_connection_lives_on(visit: Visit) -> None:
    assert visit.results["unknown"]["error"]["code"] == -32602
    assert visit.text("afterwards")
