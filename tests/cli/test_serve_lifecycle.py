"""A service from start to stop: its timers, how `reme` finds it, and how it shares a workspace with the tools."""

import json
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import scribe
from harness import TODAY, complaint
from mock_model import HANG
from notes import assert_sound, daily, digest, found
from service import PATIENCE, Service, configured, finish, next_line, wait_until

FACT = "Quince grows by the gate."
DREAMT = {"digest/wiki/quince.md": [FACT]}
TOKEN = "orchard-gate-test-token"
NO_WORKSPACE = {"REME_WORKSPACE": None}
ECHO = {
    "parameters": {"type": "object", "properties": {"query": {"type": "string"}}},
    "steps": [{"backend": "demo_echo_step1"}, {"backend": "demo_echo_step2"}],
}


def hits(service, query):
    return [hit["path"] for hit in service.call("search", query=query)["metadata"]["results"]]


def log_until(service, words):
    lines = []
    while not lines or words not in lines[-1]:
        lines.append(next_line(service.process.stderr))
        assert lines[-1], lines
    return "".join(lines)


def writing(path):
    return {"path": path, "content": FACT, "steps": [{"backend": "write_step"}]}


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("tool", ["reme-serve", "reme"])
def test_a_signal_stops_it_quietly_and_frees_the_port(reme, tool, number):
    with Service(reme, tool=tool) as service, service.socket(), service.socket() as stalled:
        stalled.sendall(b"POST /version HTTP/1.1\r\n")
        assert service.call("health_check")["success"]
        assert (service.stop(number), service.errors) == (0, "")
    assert list((reme.home / ".local/state/reme/services").iterdir()) == []
    with Service(reme, port=service.port) as again:
        assert again.call("version")["success"]


@pytest.mark.parametrize("task", ["extract", "integrate"])
def test_sigterm_in_a_dream_fails_the_call_and_loses_nothing(reme, model, task):
    daily(reme, FACT)
    model.answer = lambda request: HANG if request.task == task else scribe.answer(request)
    with Service(reme) as service:
        call = service.begin("POST", "/auto_dream", {})
        wait_until(lambda: task in model.tasks())
        assert service.stop() == 0
        assert finish(call).json["success"] is False
    model.answer = scribe.answer
    reme.run("reme-dream")
    assert digest(reme) == DREAMT
    assert_sound(reme)


def test_sigterm_in_a_write_up_keeps_the_conversation(reme, model):
    model.script = [HANG]
    with Service(reme) as service:
        call = service.begin("POST", "/auto_memory", {"messages": [{"role": "user", "content": FACT}]})
        wait_until(lambda: model.requests)
    call.close()
    reme.run("reme", "nightly")
    assert digest(reme) == DREAMT


def test_a_second_start_on_the_port_says_that_it_runs(reme):
    with Service(reme) as service:
        for env in ({}, {"HOME": reme.cwd}):
            result = reme.run("reme", "start", f"service.port={service.port}", env=env)
            assert f"reme already running at 127.0.0.1:{service.port}" in result.stdout + result.stderr


def test_a_port_that_another_program_holds_is_an_error(reme):
    with socket.socket() as other:
        other.bind(("127.0.0.1", 0))
        assert "service.port" in complaint(reme.run("reme-serve", "--port", other.getsockname()[1], expect=2))


def test_the_dream_runs_at_its_hour_in_the_configured_zone(reme, model):
    daily(reme, FACT)
    with Service(reme, "--verbose", "timezone=Asia/Tokyo", env={"REME_NOW": f"{TODAY}T13:59:59Z"}) as service:
        assert "optimize_index_cron" not in log_until(service, "dream_cron is done")
    assert digest(reme) == DREAMT


def test_a_time_that_the_clocks_skip_runs_after_the_jump_unless_disabled(reme):
    jobs = {
        name: writing(f"daily/{name}.md") | {"backend": "cron", "cron": cron, "enabled": name != "off"}
        for name, cron in [("off", "* * * * *"), ("later", "30 3 * * *"), ("skipped", "30 2 * * *")]
    }
    config = configured(reme, timezone="Europe/Berlin", jobs=jobs)
    with Service(reme, "--verbose", config, env={"REME_NOW": "2026-03-29T00:59:59Z"}) as service:
        log_until(service, "skipped is done")
    assert reme.files("daily/*.md") == ["daily/skipped.md"]


def test_a_background_job_that_fails_is_reported_and_started_again(reme):
    job = {"backend": "background", "path": "daily/late.md", "steps": [{"backend": "read_step"}]}
    with Service(reme, "--verbose", configured(reme, jobs={"reader": job})) as service:
        log_until(service, "reader failed")
        reme.write("daily/late.md", FACT)
        log_until(service, "reader is done")


def test_stdio_runs_no_background_job(reme):
    config = configured(reme, jobs={"writer": writing("daily/a.md") | {"backend": "background"}})
    reme.run("reme-serve", "--stdio", config)
    assert reme.files("daily/*") == []
    with Service(reme, config):
        wait_until(lambda: reme.files("daily/a.md"))


def test_find_reme_names_a_live_service_and_not_a_killed_one(reme):
    with Service(reme, tool="reme") as service:
        line = f"HOST=127.0.0.1 PORT={service.port} PID={service.process.pid}\n"
        assert reme.run("reme", "find_reme").stdout == line
        service.stop(signal.SIGKILL)
    assert "reme start" in complaint(reme.run("reme", "find_reme", expect=1))
    assert reme.run("reme", "version").stderr == ""


def test_reme_calls_the_service_of_its_workspace_with_its_token(reme, tmp_path):
    (other := tmp_path / "other").mkdir()
    with Service(reme, configured(reme, jobs={"echo": ECHO}), env={"REME_TOKEN": TOKEN}):
        for env in ({}, NO_WORKSPACE):
            [envelope] = reme.json("reme", "echo", "query=2026", env=env)
            assert envelope["metadata"]["query"] == "2026"
        assert "echo" in complaint(reme.run("reme", "echo", "query=a", env={"REME_WORKSPACE": other}, expect=2))
        assert "none.md" in complaint(reme.run("reme", "read", "path=daily/none.md", expect=2))


def test_of_two_services_each_workspace_gets_its_own(reme, tmp_path):
    (other := tmp_path / "other").mkdir()
    with Service(reme) as first, Service(reme, env={"REME_WORKSPACE": other}):
        reme.run("reme", "write", "path=daily/a.md", f"content={FACT}")
        assert reme.json("reme", "find_reme")[0]["port"] == first.port
    assert reme.files("daily/a.md")
    assert not (other / "daily/a.md").exists()


def test_host_and_port_reach_a_service_that_is_not_registered_here(reme):
    path = daily(reme, FACT)
    away = NO_WORKSPACE | {"HOME": reme.cwd}
    with Service(reme, env={"REME_TOKEN": TOKEN}) as service:
        search = ["reme", "search", "query=quince"]
        place = ["host=127.0.0.1", f"port={service.port}"]
        assert "REME_TOKEN" in complaint(reme.run(*search, *place, env=away, expect=2))
        away |= {"REME_TOKEN": TOKEN}
        assert path in reme.run(*search, *place, env=away).stdout
        assert path in reme.run(*search, env=away | {"REME_SERVICE_INFO": json.dumps({"port": service.port})}).stdout
        assert "none" in complaint(reme.run("reme", "none", *place, env=away, expect=2))


def test_a_port_where_nothing_listens_is_an_error_and_nothing_runs_here(reme):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = reme.run("reme", "write", "path=daily/a.md", "content=a", f"port={unused.getsockname()[1]}", expect=2)
    assert "cannot reach" in complaint(result)
    assert reme.files("daily/*") == []


@pytest.mark.parametrize(
    "args",
    [
        ["search", "query=quince", "limit=1", "tool_context_id=7", "vector_weight=0"],
        ["search", "query=no such words"],
        ["traverse", f"path=daily/{TODAY}/talk.md"],
        ["read", f"path=daily/{TODAY}/talk.md", "end_line=2", "show_metadata=true"],
        ["read", "path=daily/none.md"],
        ["chat", "query=quince"],
        ["chat", "query= "],
    ],
    ids=" ".join,
)
def test_reme_prints_the_same_with_a_service_and_without(reme, args):
    daily(reme, FACT, *(f"Medlar number {number} grows by the wall." for number in range(5)))
    with Service(reme) as service:
        served = reme.run("reme", *args, f"port={service.port}", expect=None)
    alone = reme.run("reme", *args, expect=None)
    assert (served.returncode, served.stdout, served.stderr) == (alone.returncode, alone.stdout, alone.stderr)


def test_a_job_that_the_service_withholds_makes_no_second_workspace(reme):
    with Service(reme, "jobs.write.enable_serve=false"):
        result = reme.run("reme", "write", "path=daily/a.md", f"content={FACT}", env=NO_WORKSPACE, expect=2)
    assert "does not serve a job 'write'" in complaint(result)
    assert list(reme.cwd.iterdir()) == []


def test_the_server_and_the_tools_see_each_others_changes(reme):
    with Service(reme) as service:
        path = daily(reme, FACT)
        assert hits(service, "quince") == [path]
        reme.run("reme-index", "rebuild")
        service.answer("edit", path=path, old="Quince", new="Medlar")
        assert found(reme, "medlar") == hits(service, "medlar") == [path]
        (reme.root / path).unlink()
        assert hits(service, "medlar") == []


def test_writers_on_both_sides_lose_nothing(reme):
    def work(number):
        arguments = {"path": "digest/wiki/shared.md", "old": f"slot{number}.", "new": f"tree{number}."}
        if number % 2:
            service.answer("edit", **arguments)
        else:
            reme.run("reme", "start", "job=edit", *(f"{key}={value}" for key, value in arguments.items()))
        assert hits(service, f"tree{number}") == [arguments["path"]]

    with Service(reme) as service, ThreadPoolExecutor(6) as pool:
        service.answer("write", path="digest/wiki/shared.md", content="".join(f"- slot{n}.\n" for n in range(12)))
        list(pool.map(work, range(12)))
    assert digest(reme) == {"digest/wiki/shared.md": [f"tree{number}." for number in range(12)]}
    assert_sound(reme)


@pytest.mark.parametrize("task", ["extract", "integrate"])
def test_searches_and_writes_are_answered_during_a_dream(reme, model, task):
    def held(request):
        assert request.task != task or release.wait(2 * PATIENCE)
        return scribe.answer(request)

    path = daily(reme, FACT)
    release, model.answer = threading.Event(), held
    with Service(reme) as service:
        dream = service.begin("POST", "/auto_dream", {})
        wait_until(lambda: task in model.tasks())
        assert hits(service, "quince") == found(reme, "quince") == [path]
        service.answer("write", path="digest/wiki/medlar.md", content="- Medlar grows by the wall.")
        assert service.call("status")["success"]
        release.set()
        assert finish(dream).json["success"]
    assert digest(reme) == DREAMT | {"digest/wiki/medlar.md": ["Medlar grows by the wall."]}
    assert_sound(reme)


def test_dreams_at_once_do_the_work_once(reme, model):
    daily(reme, FACT)
    with Service(reme) as service:
        dreams = [service.begin("POST", "/auto_dream", {}) for _ in range(3)]
        reme.run("reme-dream")
        assert {finish(dream).status for dream in dreams} == {200}
    assert model.tasks().count("extract") == 1
    assert digest(reme) == DREAMT
