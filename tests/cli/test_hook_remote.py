"""With mcpUrl set, the hooks and the host's tools use a service instead of a local workspace."""

import fcntl
import json
import shutil
import socket

import pytest

from harness import NOW, Reme, json_lines
from hosts import connect
from service import Service, configured
from test_hook_mcp import FACT, configure, logged, own_file, tell

QUESTION = "Which port does the staging database run on?"


@pytest.fixture
def far(reme, tmp_path):
    """The service's world. Nothing may reach the local workspace."""
    yield Reme(tmp_path / "far")
    assert reme.files("**/*") == []


@pytest.fixture
def service(reme, far):
    with Service(far) as running:
        point_at(reme, running.port)
        yield running


@pytest.fixture
def absent(reme):
    """A port of our own on which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        point_at(reme, holder.getsockname()[1])
        yield holder


def point_at(reme, port, **settings):
    defaults = {"autoMemoryInterval": 1, "autoDreamEnabled": False}
    configure(reme, mcpUrl=f"http://127.0.0.1:{port}/mcp", **defaults | settings)


def hook(reme, event, session="one", **fields):
    """The context that the hook gives, once its background work has ended."""
    record = {"hook_event_name": event, "session_id": session, "cwd": str(reme.cwd)}
    record["transcript_path"] = str(reme.home / f"{session}.jsonl")
    output = reme.run("reme-hook", "claude", stdin=[record | fields]).stdout
    with own_file(reme, "work.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
    return json.loads(output)["hookSpecificOutput"]["additionalContext"] if output else ""


def say(reme, text, session="one", time=NOW):
    with (reme.home / f"{session}.jsonl").open("a") as transcript:
        common = {"sessionId": session, "cwd": str(reme.cwd), "timestamp": time}
        for role, words in [("user", text), ("assistant", "Noted.")]:
            message = {"role": role, "content": [{"type": "text", "text": words}]}
            entry = {"type": role, "uuid": f"{session}-{role}-{transcript.tell()}", "message": message}
            transcript.write(json_lines([common | entry]))
    hook(reme, "Stop", session)


def queue(reme):
    """The turns that wait for this address, and for others."""
    memory = reme.json("reme-hook", "status", "claude")[0]["auto_memory"]
    return memory["queued_turns"], memory["other_endpoint_queued_turns"]


def dialogs(world):
    return "".join(world.read(path) for path in world.files("session/**/*.jsonl"))


def enter_project(reme, name):
    reme.cwd = reme.home / name
    reme.cwd.mkdir()
    reme.git("init", "-q", cwd=reme.cwd)
    reme.git("remote", "add", "origin", f"https://example.org/pat/{name}.git", cwd=reme.cwd)


def test_a_fact_is_delivered_and_recalled_once_in_the_next_conversation(reme, service):
    say(reme, FACT)
    assert queue(reme) == (0, 0)
    context = hook(reme, "UserPromptSubmit", "two", prompt=QUESTION)
    assert context.startswith("<reme-context")
    assert "6543" in context
    assert hook(reme, "UserPromptSubmit", "two", prompt=QUESTION) == ""
    assert hook(reme, "UserPromptSubmit", "three", prompt="fix the failing test") == ""


def test_a_conversation_is_not_told_its_own_words(reme, service):
    say(reme, FACT)
    assert hook(reme, "UserPromptSubmit", prompt=QUESTION) == ""


def test_recall_leaves_out_the_links_of_a_hit(reme, far, service):
    say(reme, FACT)
    far.run("reme-dream")
    context = hook(reme, "UserPromptSubmit", "two", prompt=QUESTION)
    assert "6543" in context
    assert "links:" not in context


def test_recall_keeps_projects_apart(reme, service):
    enter_project(reme, "orchard")
    say(reme, FACT)
    assert "6543" in hook(reme, "UserPromptSubmit", "two", prompt=QUESTION)
    enter_project(reme, "harbour")
    assert hook(reme, "UserPromptSubmit", "three", prompt=QUESTION) == ""


def test_turns_go_in_batches_and_the_rest_at_the_end(reme, far, service):
    point_at(reme, service.port, autoMemoryInterval=2)
    for number, waiting in enumerate([1, 0, 1]):
        say(reme, f"Crate {number} is kept in the cellar.")
        assert queue(reme) == (waiting, 0)
    hook(reme, "SessionEnd")
    assert [dialogs(far).count(f"Crate {number}") for number in range(3)] == [1, 1, 1]


def test_the_queue_waits_out_an_absence_and_keeps_the_dates(reme, far, absent):
    say(reme, FACT, time="2026-02-27T09:00:00Z")
    say(reme, "We decided that invoices are kept for seven years.")
    assert hook(reme, "UserPromptSubmit", prompt=QUESTION) == ""
    assert queue(reme) == (2, 0)
    assert {"memory_failed", "recall_failed"} <= set(logged(reme))
    (reme.home / "one.jsonl").unlink()
    port = absent.getsockname()[1]
    absent.close()
    with Service(far, port=port):
        hook(reme, "SessionStart", "two", source="startup")
    assert queue(reme) == (0, 0)
    assert dialogs(far).count("6543") == dialogs(far).count("invoices") == 1
    assert any("6543" in far.read(path) for path in far.files("daily/2026-02-27/*.md"))


def test_turns_queued_for_one_address_never_go_to_another(reme, far, absent):
    say(reme, FACT)
    with Service(far) as other:
        point_at(reme, other.port)
        say(reme, "We decided that invoices are kept for seven years.")
        hook(reme, "SessionStart", "two", source="startup")
        assert queue(reme) == (0, 1)
    assert "invoices" in dialogs(far)
    assert "6543" not in dialogs(far)
    point_at(reme, absent.getsockname()[1])
    assert queue(reme) == (1, 0)


def test_secrets_do_not_enter_the_queue(reme, absent):
    secret = "ghp_" + "a1B2c3D4e5F6" * 3
    say(reme, f"The deploy token is {secret} for now.")
    [entry] = own_file(reme, "queue").rglob("*.json")
    assert secret not in entry.read_text()


@pytest.mark.parametrize("config", [{"service": {"jobs": ["search"]}}, {}], ids=["no such tool", "the job fails"])
def test_a_refused_batch_stays_queued(reme, far, config):
    with Service(far, configured(far, **config)) as service:
        shutil.rmtree(far.root / "session", ignore_errors=True)
        far.write("session", "a file where the folder should be")
        point_at(reme, service.port)
        say(reme, FACT)
        assert queue(reme) == (1, 0)


def test_a_token_is_asked_for_and_then_sent(reme, far):
    token = {"REME_TOKEN": "open-sesame-0123456789"}
    with Service(far, env=token) as service:
        point_at(reme, service.port)
        say(reme, FACT)
        assert "REME_TOKEN" in reme.run("reme-hook", "status", "claude").stdout
        reme.env |= token
        hook(reme, "SessionEnd")
    assert "6543" in dialogs(far)


def test_tools_are_passed_to_the_service(reme, far, service):
    with connect(reme) as mcp:
        tell(mcp)
        assert "6543" in mcp.text("reme_search", query="staging database port")
        assert "Nothing" in mcp.text("reme_search", query="zeppelin")
        assert "6543" in mcp.text("read", path=far.files("daily/*/*.md")[0])
        assert "absent.md" in mcp.text("read", path="absent.md", fails=True)
        mcp.text("reme_run_dream")
        assert any("6543" in far.read(path) for path in far.files("digest/**/*.md"))
        status = mcp.status()
        assert status["workspace"] is None
        assert {check["reachable"] for check in status["service"].values()} == {True}
        service.stop()
        assert "cannot reach" in mcp.text("reme_search", query="staging", fails=True)
        assert not mcp.status()["service"]["health_check"]["reachable"]
