"""What the server refuses: other sites, callers without the token, and requests that are too large or too slow."""

import contextlib
import json
import os
import select
import stat
import subprocess

import pytest

from harness import complaint
from service import Service, wait_until

TOKEN = "orchard-gate-test-token"
NOTE = {"path": "daily/a.md", "content": "Quince grows by the gate."}
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
HEAD = b"POST /version HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture
def service(reme):
    with Service(reme, "service.max_body_bytes=2048") as running:
        yield running
        assert running.call("version")["success"]


def statuses(service, headers):
    """Of one request of each kind."""
    replies = [service.post("/write", NOTE, headers), service.post("/mcp", PING, headers)]
    return {reply.status for reply in [*replies, service.get("/openapi.json", headers)]}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
@pytest.mark.parametrize(("token", "status"), [(None, b"403"), (TOKEN, b"200")])
def test_another_user_gets_in_only_with_a_token(reme, token, status):
    with Service(reme, token=token, env={"REME_TOKEN": token} if token else {}) as service:
        assert service.call("version")["success"]
        rest = f"Authorization: Bearer {TOKEN}\r\nConnection: close\r\nContent-Length: 2\r\n\r\n{{}}"
        client = ["/bin/bash", "-c", f"exec 3<>/dev/tcp/127.0.0.1/{service.port}; cat >&3; head -n 1 <&3"]
        reply = subprocess.run(client, input=HEAD + rest.encode(), user=54321, cwd="/", capture_output=True, timeout=30)
        assert reply.stdout.split()[1] == status


def until_closed(connection):
    data = b""
    with contextlib.suppress(ConnectionResetError):
        while more := connection.recv(65536):
            data += more
    return data


def exchange(service, request):
    with service.socket() as connection:
        connection.sendall(request)
        return until_closed(connection)


def test_it_listens_on_loopback_by_default(service):
    assert service.greeting["host"] == "127.0.0.1"


def test_a_host_header_must_name_this_machine(reme, service):
    for host in ("site.example", "localhost.site.example", "127.0.0.1.site.example", "localhost:1@site.example", ""):
        assert statuses(service, {"Host": host}) == {403}, host
    assert reme.files("daily/*") == []
    for host in ("localhost", f"LOCALHOST:{service.port}", f"[::1]:{service.port}"):
        assert statuses(service, {"Host": host}) == {200}, host


def test_a_second_host_header_is_refused(service):
    reply = exchange(
        service, HEAD.replace(b"localhost", b"localhost:1") + b"Host: site.example\r\n" + b"Connection: close\r\n\r\n"
    )
    assert reply.split()[1] in (b"400", b"403")


def test_allowed_hosts_adds_names(reme):
    with Service(reme, 'service.allowed_hosts=["Memory.example"]') as service:
        assert statuses(service, {"Host": "memory.example:8443", "Origin": "https://memory.example:8443"}) == {200}
        assert statuses(service, {"Host": "site.example"}) == {403}


def test_only_the_same_origin_is_answered(reme, service):
    for origin in ("https://site.example", "null", "http://127.0.0.1:1", f"{service.url}.site.example"):
        assert statuses(service, {"Origin": origin, "Content-Type": "text/plain"}) == {403}, origin
    assert reme.files("daily/*") == []
    assert statuses(service, {"Origin": service.url}) == {200}


def test_a_preflight_is_granted_nothing(service):
    headers = {"Origin": "https://site.example", "Access-Control-Request-Method": "POST"}
    reply = service.request("OPTIONS", "/search", None, headers)
    assert reply.status == 403
    assert not [name for name in reply.headers if name.lower().startswith("access-control")]


@pytest.mark.parametrize("token", [None, "", " "])
def test_off_loopback_it_does_not_start_without_a_token(reme, token):
    result = reme.run("reme-serve", "--host", "0.0.0.0", "--port", 0, env={"REME_TOKEN": token}, expect=2)
    assert "REME_TOKEN" in complaint(result)
    assert result.stdout == ""


@pytest.mark.parametrize(("args", "env"), [([f"service.token={TOKEN}"], {}), ([], {"REME_TOKEN": TOKEN})])
def test_a_token_guards_every_route(reme, args, env):
    with Service(reme, *args, env=env) as service:
        for wrong in (None, "Bearer", f"Bearer {TOKEN[:-1]}", f"Bearer {TOKEN * 2}", f"Basic {TOKEN}", TOKEN):
            assert statuses(service, {"Authorization": wrong}) == {401}, wrong
        assert service.post("/none", {}).headers["WWW-Authenticate"] == "Bearer"
        assert reme.files("daily/*") == []
        assert statuses(service, {"Authorization": f"bearer {TOKEN}"}) == {200}


def test_the_token_is_kept_from_view(reme):
    with Service(reme, env={"REME_TOKEN": TOKEN}, token=TOKEN) as service:
        shown = [service.call("app_config"), service.call("status"), service.get("/openapi.json").json]
        shown += [service.greeting, reme.json("reme", "find_reme")]
        [record] = (reme.home / ".local/state/reme/services").iterdir()
        assert stat.S_IMODE(record.parent.stat().st_mode) == 0o700
    assert TOKEN not in json.dumps(shown) + service.errors


def test_a_body_may_be_as_large_as_the_limit_and_no_larger(service):
    assert service.post("/version", "{}".ljust(2048)).status == 200
    for path in ("/version", "/mcp"):
        reply = service.post(path, "{}".ljust(2049))
        assert reply.status == 413
        assert "service.max_body_bytes" in reply.json["detail"]


def test_a_large_body_is_refused_however_it_comes(service):
    assert service.post("/version", " " * 4_000_000).status == 413
    assert service.post("/version", iter([b" " * 1000] * 50)).status == 413
    assert exchange(service, HEAD + b"Content-Length: 99999999999\r\n\r\n").startswith(b"HTTP/1.1 413")


def test_a_client_that_asks_before_sending_too_much_is_told_at_once(service):
    reply = exchange(service, HEAD + b"Expect: 100-continue\r\nContent-Length: 9999\r\n\r\n")
    assert b"HTTP/1.1 413" in reply


@pytest.mark.parametrize("length", [b"-1", b"two", b"2\r\nContent-Length: 3", b"2\r\nTransfer-Encoding: chunked"])
def test_an_unclear_length_is_400(service, length):
    assert exchange(service, HEAD + b"Content-Length: " + length + b"\r\n\r\n{}").startswith(b"HTTP/1.1 400")


def test_the_body_of_a_refused_request_is_not_taken_for_the_next_request(service):
    inner = HEAD + b"Content-Length: 2\r\n\r\n{}"
    reply = exchange(service, HEAD + b"Origin: null\r\nContent-Length: %d\r\n\r\n" % len(inner) + inner)
    assert reply.startswith(b"HTTP/1.1 403")
    assert reply.count(b"HTTP/1.1") == 1


def test_compressed_and_multipart_bodies_are_415(service):
    for headers in ({"Content-Encoding": "gzip"}, {"Content-Type": "multipart/form-data; boundary=x"}):
        assert service.post("/version", {}, headers).status == 415


def test_what_is_not_http_or_has_endless_headers_is_dropped(service):
    for request in (b"\x16\x03\x01 hello\r\n\r\n", HEAD + b"X-Filler: filler\r\n" * 8000 + b"\r\n"):
        assert not exchange(service, request).startswith(b"HTTP/1.1 200")


def test_deep_nesting_is_refused(reme):
    with Service(reme) as service:
        for deep in ("[" * 100_000 + "]" * 100_000, '{"a":' * 100_000 + "1" + "}" * 100_000):
            assert service.post("/version", f'{{"metadata": {{"a": {deep}}}}}').status == 422
            assert service.post("/mcp", deep).json["error"]["code"] == -32700


def test_a_body_of_countless_values_is_refused(reme):
    with Service(reme) as service:
        assert service.post("/version", {"metadata": {"a": [0] * 1_000_000}}).status in (413, 422)


@pytest.mark.parametrize("start", [b"", HEAD, HEAD + b"Content-Length: 9\r\n\r\n{"])
def test_a_client_that_stalls_is_cut_off(reme, start):
    with Service(reme, "service.request_timeout=0.2") as service:
        assert b"200 OK" not in exchange(service, start)


@pytest.mark.parametrize("start", [HEAD + b"X-Slow: ", HEAD + b"Content-Length: 100000\r\n\r\n"])
def test_a_client_that_drips_is_cut_off(reme, start):
    def is_cut_off():
        return select.select([connection], [], [], 0)[0] or not connection.send(b"a")

    with Service(reme, "service.request_timeout=0.2") as service, service.socket() as connection:
        connection.sendall(start)
        wait_until(is_cut_off)


def test_stalled_clients_do_not_hold_up_others(reme):
    with Service(reme, "service.request_timeout=3600") as service, contextlib.ExitStack() as stalled:
        for _ in range(100):
            stalled.enter_context(service.socket()).sendall(HEAD)
        assert service.call("version")["success"]
