"""MCP over streamable HTTP, stdio and SSE, in the handshake revisions and the stateless one."""

import contextlib
import json
import os
import signal
import sys

import pytest

import scribe
from harness import records_in
from mock_model import HANG
from notes import daily, digest, pending, user
from service import PATIENCE, Service, next_line, wait_until

HANDSHAKES = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]
STATELESS = "2026-07-28"
PREFIX = "io.modelcontextprotocol/"
META = {f"{PREFIX}protocolVersion": STATELESS, f"{PREFIX}clientCapabilities": {}}


def rpc(method, number=1, /, **params):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


def tool(name, number=1, /, **arguments):
    return rpc("tools/call", number, name=name, arguments=arguments)


def headers_for(message):
    params = message["params"]
    if "_meta" not in params:
        return {}
    version = params["_meta"][f"{PREFIX}protocolVersion"]
    return {"MCP-Protocol-Version": version, "Mcp-Method": message["method"], "Mcp-Name": params.get("name")}


def send(process, message):
    process.stdin.write(json.dumps(message).encode() + b"\n")
    process.stdin.flush()


@contextlib.contextmanager
def on_stdio(reme, *args):
    with reme.start("reme-serve", "--stdio", *args) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def over_stdio(reme, *args):
    with on_stdio(reme, *args) as process:
        yield lambda message: send(process, message) or json.loads(next_line(process.stdout))


@contextlib.contextmanager
def over_http(reme, *args):
    with Service(reme, *args) as service:
        yield lambda message: service.post("/mcp", message, headers_for(message)).json


def next_event(stream, name):
    lines = [stream.readline().decode() for _ in range(3)]
    assert (lines[0], lines[2]) == (f"event: {name}\n", "\n")
    return lines[1].removeprefix("data: ").strip()


@contextlib.contextmanager
def over_sse(reme, *args):
    def ask(message):
        assert service.post(endpoint, message).status == 202
        return json.loads(next_event(stream, "message"))

    with Service(reme, "service.backend=mcp", *args) as service:
        stream = service.begin("GET", "/sse").getresponse()
        endpoint = next_event(stream, "endpoint")
        yield ask


@pytest.fixture(params=[over_http, over_stdio, over_sse])
def connect(request):
    return request.param


def test_the_handshake_echoes_a_known_revision_and_else_offers_the_newest(reme, connect):
    with connect(reme, "app_name=Orchard") as ask:
        for asked in [*HANDSHAKES, "1999-01-01", STATELESS]:
            result = ask(rpc("initialize", protocolVersion=asked, capabilities={}))["result"]
            assert result["protocolVersion"] == (asked if asked in HANDSHAKES else HANDSHAKES[-1])
            assert (result["serverInfo"]["name"], result["capabilities"]) == ("Orchard", {"tools": {}})


def test_ids_come_back_unchanged(reme, connect):
    with connect(reme) as ask:
        for number in (0, -1, "7", "", 2**53 + 1):
            assert ask(rpc("ping", number)) == {"jsonrpc": "2.0", "id": number, "result": {}}


def test_the_stateless_revision_needs_no_handshake(reme, connect):
    with connect(reme) as ask:
        found, listed = (ask(rpc(method, _meta=META))["result"] for method in ("server/discover", "tools/list"))
        called = ask(rpc("tools/call", name="version", _meta=META))["result"]
        assert ask(rpc("ping", _meta=META))["error"]["code"] == -32601
        assert ask(rpc("tools/list", _meta={f"{PREFIX}protocolVersion": STATELESS}))["error"]["code"] == -32602
        error = ask(rpc("tools/list", _meta=META | {f"{PREFIX}protocolVersion": "2099-01-01"}))["error"]
    assert sorted(found["supportedVersions"]) == [*HANDSHAKES, STATELESS]
    assert found["_meta"][f"{PREFIX}serverInfo"]["name"] == "ReMe"
    assert all(result["resultType"] == "complete" for result in (found, listed, called))
    assert all(result["ttlMs"] > 0 and result["cacheScope"] == "private" for result in (found, listed))
    assert (error["code"], error["data"]["requested"]) == (-32022, "2099-01-01")


def test_a_tool_answers_with_text_alone(reme, connect):
    with connect(reme) as ask:
        assert not ask(tool("write", path="daily/a.md", content="Quince grows.\n榅桲"))["result"]["isError"]
        result = ask(tool("search", query="quince"))["result"]
        graph = ask(tool("graph_snapshot"))["result"]
    assert set(result) == {"content", "isError"}
    assert "Quince grows.\n榅桲" in result["content"][0]["text"]
    assert isinstance(json.loads(graph["content"][0]["text"]), dict)


def test_only_served_jobs_that_do_not_stream_are_tools(reme, connect):
    with connect(reme, "jobs.delete.enabled=false", "jobs.move.enable_serve=false") as ask:
        names = [entry["name"] for entry in ask(rpc("tools/list"))["result"]["tools"]]
        assert {"search", "auto_memory", "auto_dream", "status", "health_check"} <= set(names)
        for name in ("delete", "move", "chat", "dream_cron", "index_update_loop", "none"):
            assert name not in names
            assert ask(tool(name))["error"]["code"] == -32602
        assert ask(rpc("tools/call", name="version", arguments=[]))["error"]["code"] == -32602
        assert ask(rpc("resources/list"))["error"]["code"] == -32601


def test_annotations_say_what_a_tool_may_do(reme):
    with over_stdio(reme) as ask:
        tools = {entry["name"]: entry for entry in ask(rpc("tools/list"))["result"]["tools"]}
    hints = {name: {hint for hint, is_so in entry["annotations"].items() if is_so} for name, entry in tools.items()}
    assert all(entry["description"] and entry["inputSchema"]["type"] == "object" for entry in tools.values())
    assert all(len(entry["annotations"]) == 4 for entry in tools.values())
    assert hints["search"] == hints["read"] == {"readOnlyHint", "idempotentHint"}
    assert hints["delete"] == hints["write"] == {"destructiveHint", "idempotentHint"}
    assert hints["edit"] == hints["review_undo"] == {"destructiveHint"}
    assert hints["remember"] == {"idempotentHint"}


@pytest.mark.parametrize("setting", [None, True, False])
def test_tool_error_on_failure(reme, connect, setting):
    args = [] if setting is None else [f"service.tool_error_on_failure={json.dumps(setting)}"]
    with connect(reme, *args) as ask:
        result = ask(tool("read", path="daily/none.md"))["result"]
    assert result["isError"] is (connect is over_stdio if setting is None else setting)
    assert "none.md" in result["content"][0]["text"]


def test_an_injected_argument_is_hidden_and_cannot_be_given(reme):
    with over_http(reme, "service.injected_job_kwargs.query=quince", 'service.jobs=["search"]') as ask:
        path = daily(reme, "Quince grows by the gate.")
        [entry] = ask(rpc("tools/list"))["result"]["tools"]
        assert "query" not in [*entry["inputSchema"]["properties"], *entry["inputSchema"].get("required", [])]
        assert path in ask(tool("search"))["result"]["content"][0]["text"]
        assert ask(tool("search", query="other"))["result"]["isError"]


def test_http_statuses(reme):
    listing = rpc("tools/list", _meta=META)
    unknown = rpc("prompts/list", _meta=META)
    call = rpc("tools/call", name="version", _meta=META)
    with Service(reme) as service:
        for body, headers, status, code in [
            ("{", {}, 400, -32700),
            ("[]", {}, 400, -32600),
            ({"id": 1, "method": "ping"}, {}, 400, -32600),
            (rpc("ping", None), {}, 400, -32600),
            (rpc("ping"), {"MCP-Protocol-Version": "1999-01-01"}, 400, -32022),
            (rpc("prompts/list"), {}, 200, -32601),
            (unknown, headers_for(unknown), 404, -32601),
            (listing, {}, 400, -32020),
            (listing, headers_for(listing) | {"Mcp-Method": "tools/call"}, 400, -32020),
            (call, headers_for(call) | {"Mcp-Name": "search"}, 400, -32020),
        ]:
            reply = service.post("/mcp", body, headers)
            assert (reply.status, reply.json["error"]["code"]) == (status, code), body
        reply = service.post("/mcp", {"jsonrpc": "2.0", "method": "notifications/initialized"})
        assert (reply.status, reply.text) == (202, "")
        assert [service.request(method, "/mcp").status for method in ("GET", "DELETE")] == [405, 405]


def test_a_batch_is_answered_but_for_its_notifications(reme):
    batch = [rpc("ping", 1), {"jsonrpc": "2.0", "method": "notifications/initialized"}, tool("version", 2)]
    assert [reply["id"] for reply in json.loads(reme.run("reme-serve", "--stdio", stdin=[batch]).stdout)] == [1, 2]


def test_a_batch_is_bounded(reme):
    with Service(reme) as service:
        assert service.post("/mcp", [rpc("ping", number) for number in range(1000)]).status == 400


@pytest.mark.parametrize(
    ("args", "answering"),
    [
        (["service.mcp_path=/tools/v1"], ["/tools/v1", "/version"]),
        (["service.mcp_enabled=false"], ["/version"]),
        (["service.backend=mcp", "service.transport=streamable-http"], ["/mcp"]),
        (["service.backend=mcp"], []),
    ],
)
def test_where_mcp_is_served(reme, args, answering):
    paths = ["/mcp", "/tools/v1", "/version", "/messages/?session_id=none"]
    with Service(reme, *args) as service:
        assert [path for path in paths if service.post(path, rpc("ping")).status != 404] == answering


def test_stdio_outlives_bad_lines_and_prints_only_replies(reme):
    notice = json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"})
    lines = ["not json", "", notice + "\r", "x" * 200_000, "[" * 1000, json.dumps(rpc("ping", 9))]
    result = reme.run("reme-serve", "--stdio", "--verbose", "service.max_body_bytes=2048", stdin="\n".join(lines))
    *errors, last = records_in(result.stdout)
    assert [reply["error"]["code"] for reply in errors] == [-32700, -32600, -32700]
    assert last["id"] == 9


def test_stdio_answers_in_order_all_that_came_before_the_end_of_input(reme):
    calls = [tool("write", 1, path="daily/a.md", content="Quince"), tool("read", 2, path="daily/a.md")]
    args = ["start", "service.backend=mcp", "service.transport=stdio"]
    replies = records_in(reme.run("reme", *args, stdin=[*calls, tool("auto_dream", 3)]).stdout)
    assert [reply["id"] for reply in replies] == [1, 2, 3]
    assert "Quince" in replies[1]["result"]["content"][0]["text"]


def test_stdio_answers_during_a_dream_and_stops_at_sigterm(reme, model):
    path = daily(reme, "Quince grows by the gate.")
    model.answer = HANG
    with on_stdio(reme) as process:
        send(process, tool("auto_dream", 1))
        wait_until(lambda: model.requests)
        send(process, tool("write", 2, path="digest/wiki/medlar.md", content="- Medlar grows by the wall."))
        send(process, tool("search", 3, query="quince"))
        written, found = (json.loads(next_line(process.stdout)) for _ in range(2))
        assert not written["result"]["isError"]
        assert path in found["result"]["content"][0]["text"]
        process.send_signal(signal.SIGTERM)
        assert process.wait(PATIENCE) == 0


def test_stdio_does_not_read_the_dotenv_of_the_folder_that_it_starts_in(reme, model):
    daily(reme, "Quince grows by the gate.")
    reme.write(reme.cwd / ".env", "".join(f"{name}={value}\n" for name, value in model.env.items()))
    reme.run("reme", "trust")
    reme.run("reme-serve", "--stdio", stdin=[tool("auto_dream")], env=dict.fromkeys(model.env))
    assert model.requests == []


def test_stdio_makes_no_workspace_for_a_search(reme):
    reme.run("reme-serve", "--stdio", stdin=[tool("search", query="quince")], env={"REME_WORKSPACE": None})
    assert list(reme.cwd.iterdir()) == []


def test_a_search_that_finds_nothing_says_so_first(reme):
    with over_stdio(reme) as ask:
        assert "Nothing" in ask(tool("search", query="quince"))["result"]["content"][0]["text"]


def test_sse_accepts_a_call_before_it_is_done(reme, model):
    daily(reme, "Quince grows by the gate.")
    model.answer = HANG
    with Service(reme, "service.backend=mcp") as service:
        stream = service.begin("GET", "/sse").getresponse()
        endpoint = next_event(stream, "endpoint")
        assert service.post(endpoint, tool("auto_dream", 1)).status == 202
        assert service.post(endpoint, rpc("ping", 2)).status == 202
        assert json.loads(next_event(stream, "message"))["id"] == 2


@contextlib.contextmanager
def stdio_channel(reme):
    """Gives a function that sends a message, and one that reads the next."""
    with on_stdio(reme) as process:
        yield lambda message: send(process, message), lambda: json.loads(next_line(process.stdout))
        assert process.communicate(timeout=PATIENCE)[0] == b""


def sse_client(service):
    def tell(message):
        assert service.post(endpoint, message).status == 202

    stream = service.begin("GET", "/sse").getresponse()
    endpoint = next_event(stream, "endpoint")
    return tell, lambda: json.loads(next_event(stream, "message"))


@contextlib.contextmanager
def sse_channel(reme):
    with Service(reme, "service.backend=mcp") as service:
        yield sse_client(service)


@pytest.fixture(params=[stdio_channel, sse_channel])
def channel(request):
    return request.param


def cancellation(number):
    return {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": number}}


def succeeded(reply):
    """The id of a call that must have gone well."""
    assert not reply["result"]["isError"], reply
    return reply["id"]


def cancel_while_the_model_thinks(tell, model, call):
    """More often than it takes to park what fails. Each call has to wait for the end of the one before."""
    model.answer = HANG
    for number in range(4):
        tell(call | {"id": number})
        wait_until(lambda number=number: len(model.requests) > number)
        tell(cancellation(number))
    model.answer = scribe.answer


def test_a_cancelled_dream_is_not_answered_and_the_next_does_its_work(reme, model, channel):
    daily(reme, "Quince grows by the gate.")
    with channel(reme) as (tell, hear):
        cancel_while_the_model_thinks(tell, model, tool("auto_dream"))
        assert digest(reme) == {}
        tell(tool("auto_dream", "last"))
        assert succeeded(hear()) == "last"
    assert list(digest(reme).values()) == [["Quince grows by the gate."]]


def test_the_messages_of_a_cancelled_call_stay_pending(reme, model, channel):
    call = tool("auto_memory", session_id="talk", messages=[user("Quince grows by the gate.")])
    with channel(reme) as (tell, hear):
        cancel_while_the_model_thinks(tell, model, call)
        assert pending(reme) == {"talk": 1}
        tell(call | {"id": "last"})
        assert succeeded(hear()) == "last"
    [path] = reme.files("daily/*/*.md")
    assert (pending(reme), reme.read(path).count("- user: Quince")) == ({"talk": 0}, 1)


def is_running(pid):
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, 0)
        return True
    return False


def test_a_cancelled_call_ends_its_plugin(reme, channel):
    folder, mark = reme.home / ".config/reme/plugins/slow", reme.write(reme.home / "pid", "")
    manifest = {
        "steps": {"wait": "step.py"},
        "application_defaults": {"jobs": {"slow": {"steps": [{"backend": "wait"}]}}},
    }
    code = f"import os, pathlib, time\npathlib.Path({str(mark)!r}).write_text(str(os.getpid()))\ntime.sleep({2 * PATIENCE})"
    reme.write(folder / "plugin.yaml", json.dumps(manifest))
    reme.write(folder / "step.py", f"#!{sys.executable} -S\n{code}\n").chmod(0o755)
    reme.write(reme.home / ".config/reme/config.yaml", "plugins: [slow]\n")
    with channel(reme) as (tell, hear):
        tell(tool("slow", "first"))
        pid = int(wait_until(mark.read_text))
        tell(cancellation("first"))
        wait_until(lambda: not is_running(pid))
        tell(tool("auto_dream", 2))
        assert succeeded(hear()) == 2


def test_a_cancellation_reaches_only_that_clients_call_with_that_id(reme, model):
    daily(reme, "Quince grows by the gate.")
    model.script = [lambda request: model.released.wait(PATIENCE) and scribe.answer(request)]
    with Service(reme, "service.backend=mcp") as service:
        (tell, hear), (tell_as_other, _) = sse_client(service), sse_client(service)
        tell(tool("auto_dream", 1))
        wait_until(lambda: model.requests)
        tell_as_other(cancellation(1))
        for number in ("1", 2, None):
            tell(cancellation(number))
        model.released.set()
        assert succeeded(hear()) == 1
    assert list(digest(reme).values()) == [["Quince grows by the gate."]]
