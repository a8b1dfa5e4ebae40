"""Jobs over HTTP: the envelope, statuses, event streams, the API's description, and which jobs are served."""

import pytest

from harness import complaint
from notes import daily
from service import Service, configured, finish, text_of

SPELL = {"backend": "stream", "steps": [{"backend": "stream_demo_step"}]}
CHUNK_FIELDS = {
    *("chunk_type", "chunk", "done", "session_id", "block_id", "tool_call_id", "tool_call_name"),
    *("media_type", "input_tokens", "output_tokens", "metadata"),
}


@pytest.fixture
def service(reme):
    with Service(reme, configured(reme, jobs={"spell": SPELL})) as running:
        yield running


def routes(service):
    return set(service.get("/openapi.json").json["paths"])


def test_a_job_answers_in_the_envelope_as_it_does_in_the_shell(reme, service):
    path = daily(reme, "Quince grows by the gate.")
    reply = service.post("/read", {"path": path})
    assert (reply.status, reply.headers["Content-Type"]) == (200, "application/json")
    assert list(reply.json) == ["answer", "success", "metadata"]
    assert "Quince grows" in reply.json["answer"]
    assert [reply.json] == reme.json("reme", "start", "job=read", f"path={path}")


def test_text_survives_the_round_trip(reme, service):
    text = '榅桲 🍐 "quoted" \\ \u2028 tab\t\nend'
    service.answer("save", path="daily/odd.md", content=text)
    assert reme.read("daily/odd.md") == text
    assert service.answer("load", path="daily/odd.md") == text


@pytest.mark.parametrize(
    ("job", "arguments", "word"),
    [
        ("read", {"path": "daily/none.md"}, "none.md"),
        ("search", {}, "query"),
        ("search", {"query": "x", "limt": 1}, "limit"),
        ("search", {"query": "x", "limit": "many"}, "limit"),
    ],
)
def test_a_failed_job_is_still_200(service, job, arguments, word):
    envelope = service.call(job, **arguments)
    assert envelope["success"] is False
    assert word in envelope["answer"]


def test_null_arguments_are_dropped_and_any_job_takes_metadata(service):
    assert service.call("search", query="quince", limit=None, tags=None)["success"]
    assert service.call("version", metadata={})["success"]


def test_a_body_that_is_no_object_of_arguments_is_422(service):
    for body in (None, "{", "[]", "3", "null", "{} {}", '{"metadata": 1}'):
        reply = service.post("/version", body)
        assert (reply.status, list(reply.json)) == (422, ["detail"]), body


def test_bytes_that_are_not_utf8_never_come_back(service):
    assert service.post("/read", b'{"path": "\xff\xfe"}').json
    assert service.post("/read", '{"path": "\\ud800"}').json
    assert service.post("/%ff%fe", {}).status == 404


def test_an_unknown_job_is_404_with_a_suggestion(service):
    reply = service.post("/serach", {})
    assert reply.status == 404
    assert "search" in reply.json["detail"]


@pytest.mark.parametrize("method", ["GET", "HEAD", "PUT", "DELETE", "OPTIONS"])
def test_only_post_runs_a_job(reme, service, method):
    path = daily(reme, "Quince grows by the gate.")
    reply = service.request(method, f"/delete?path={path}", {"path": path})
    assert (reply.status, reply.headers["Allow"]) == (405, "POST")
    assert reme.read(path)


def test_what_curl_sends_by_default_is_taken(service):
    form = {"Content-Type": "application/x-www-form-urlencoded", "Expect": "100-continue"}
    assert service.post("/write", {"path": "daily/a.md", "content": "word " * 4000}, form).json["success"]


def test_a_body_may_come_in_chunks(service):
    assert service.post("/search", iter([b'{"query":', b'"quince"}'])).json["success"]


def test_one_connection_carries_many_requests(service):
    connection = service.connect()
    connection.connect()
    first = connection.sock
    for path, body, status in [("/version", "{}", 200), ("/none", "{}", 404), ("/version", "{", 422)] * 3:
        connection.request("POST", path, body)
        response = connection.getresponse()
        assert response.status == status
        assert response.read()
    assert connection.sock is first
    connection.close()


def test_a_stream_has_a_whole_record_in_each_frame(service):
    chunks = service.stream("spell", query="a\n榅")
    assert [chunk["chunk"] for chunk in chunks] == ["a", "\n", "榅"]
    assert all(set(chunk) == CHUNK_FIELDS and chunk["metadata"] == {} for chunk in chunks)


def test_a_stream_that_fails_ends_with_one_error(service):
    [chunk] = service.stream("chat")
    assert chunk["chunk_type"] == "error"
    assert "query" in chunk["chunk"]


def test_a_frame_is_sent_before_the_job_ends(service):
    connection = service.begin("POST", "/spell", {"query": "ab", "interval": 3600})
    assert b'"chunk":"a"' in connection.getresponse().readline()
    connection.close()


def test_a_client_that_leaves_a_stream_does_no_harm(service):
    connection = service.begin("POST", "/spell", {"query": "ab", "repeat": 10**9})
    response = connection.getresponse()
    response.readline()
    response.close()
    connection.close()
    assert text_of(service.stream("spell", query="still here")) == "still here"


def test_a_client_that_has_finished_sending_still_gets_its_reply(service):
    for job, arguments in [("version", {}), ("spell", {"query": "ab"})]:
        connection = service.begin("POST", f"/{job}", arguments)
        connection.sock.shutdown(1)
        assert finish(connection).text.endswith(("}", "[DONE]\n\n"))


def test_openapi_describes_each_served_job(service):
    api = service.get("/openapi.json").json
    search = api["paths"]["/search"]["post"]
    schema = search["requestBody"]["content"]["application/json"]["schema"]
    assert api["openapi"].startswith("3.")
    assert api["info"]["title"] == "ReMe"
    assert schema["required"] == ["query"]
    assert "limit" in schema["properties"]
    assert "vector_weight" not in schema["properties"]
    assert list(api["paths"]["/chat"]["post"]["responses"]["200"]["content"]) == ["text/event-stream"]
    assert service.post("/openapi.json", {}).status == 405


@pytest.mark.parametrize("job", ["dream_cron", "study_cron", "optimize_index_cron", "index_update_loop"])
def test_timers_and_background_jobs_are_never_served(reme, job):
    with Service(reme, f"jobs.{job}.enable_serve=true") as service:
        assert service.post(f"/{job}", {}).status == 404
        assert f"/{job}" not in routes(service)


@pytest.mark.parametrize(("key", "status_in_the_shell"), [("enabled", 2), ("enable_serve", 0)])
def test_a_job_can_be_switched_off_or_kept_local(reme, key, status_in_the_shell):
    setting = f"jobs.version.{key}=false"
    with Service(reme, setting) as service:
        assert service.post("/version", {}).status == 404
        assert "/version" not in routes(service)
    reme.run("reme", "start", "job=version", setting, expect=status_in_the_shell)


@pytest.mark.parametrize("jobs", [["search", "read"], []])
def test_service_jobs_is_all_that_is_served(reme, jobs):
    with Service(reme, configured(reme, service={"jobs": jobs})) as service:
        assert routes(service) == {f"/{job}" for job in jobs}
        assert service.post("/delete", {"path": "daily/a.md"}).status == 404


@pytest.mark.parametrize(
    ("setting", "word"),
    [
        ('service.jobs=["serach"]', "serach"),
        ('service.jobs=["dream_cron"]', "dream_cron"),
        ("service.mcp_path=/search", "mcp_path"),
        ("service.mcp_path=mcp", "mcp_path"),
        ("service.mcp_path=/mcp/", "mcp_path"),
        ("service.backend=grpc", "backend"),
        ("jobs.dream_cron.cron=61 * * * *", "dream_cron.cron"),
    ],
)
def test_a_wrong_setting_stops_the_start(reme, setting, word):
    assert word in complaint(reme.run("reme-serve", "--port", 0, setting, expect=2))


def test_injected_arguments_bind_the_plain_routes_too(reme):
    for name in ("one", "two"):
        daily(reme, f"Quince {name} grows by the gate.", name=name)
    with Service(reme, "service.injected_job_kwargs.limit=1") as service:
        assert len(service.call("search", query="quince")["metadata"]["results"]) == 1
        assert service.call("search", query="quince", limit=5)["success"] is False
        assert service.call("version")["success"]
