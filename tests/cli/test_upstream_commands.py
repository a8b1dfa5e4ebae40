"""The command lines that upstream documents, run by a shell.

So that no test takes a fixed port, the user's configuration asks for any. A line that chooses another
configuration has that setting added, and a port or an absolute path in a line is replaced by one of the test's own.
"""

import json
import select
import socket
from contextlib import contextmanager

import pytest

from harness import TIMEOUT, complaint
from mock_classifier import MockClassifier
from notes import assert_sound, daily, digest

ANY_PORT = " service.port=0"
NOTES = {
    "digest/wiki/cobalt.md": "Cobalt output fell 18%. It goes into [[digest/wiki/ternary-cathodes.md]].",
    "digest/wiki/ternary-cathodes.md": "A ternary cathode for a lithium battery, bought by [[digest/wiki/catl.md]].",
    "digest/wiki/catl.md": "CATL runs at 85% of capacity.",
    "digest/procedure/typescript-build-oom.md": "When a TypeScript build stalls and memory grows, suspect an OOM.",
    "digest/personal/alice.md": "Alice's recommendation was [[digest/wiki/deep-work.md]], a book about attention.",
    "digest/wiki/deep-work.md": "Cal Newport wrote it in 2016.",
}


def shell(reme, line, **options):
    return reme.run("/bin/sh", "-c", line, **options)


@contextmanager
def serving(reme, line, **options):
    """Runs a line that starts a service, and gives the first line that it prints."""
    with reme.start("/bin/sh", "-c", f"exec {line}", **options) as process:
        try:
            assert select.select([process.stdout], [], [], TIMEOUT)[0]
            first = process.stdout.readline().decode()
            assert first.startswith("serving"), first or process.stderr.read().decode()
            yield first
            process.terminate()
            warnings = process.communicate(timeout=TIMEOUT)[1].decode().splitlines()
            assert ([line for line in warnings if "made the workspace" not in line], process.returncode) == ([], 0)
        finally:
            process.kill()


def app_config(reme, **options):
    return json.loads(shell(reme, "reme app_config", **options).stdout)["answer"]


@pytest.fixture(autouse=True)
def any_port(reme):
    reme.write(reme.home / ".config/reme/config.yaml", "service: {port: 0}\n")
    reme.env["REME_NOW"] = "2026-05-19T12:00:00Z"


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(params=["alone", "with a service"])
def either_way(request, reme):
    if request.param == "alone":
        yield
    else:
        with serving(reme, "reme start"):
            yield


@pytest.fixture
def notes(reme):
    for path, text in NOTES.items():
        reme.write(path, text + "\n")


@pytest.mark.usefixtures("either_way")
def test_auto_dream_takes_the_day_and_the_one_before(reme):
    said = {"16": "I prefer tea to coffee.", "17": "I always use tabs in Makefiles.", "18": "I prefer short reports."}
    for day, text in said.items():
        daily(reme, text, day=f"2026-05-{day}")
    shell(reme, "reme auto_dream date=2026-05-18")
    assert {line for lines in digest(reme).values() for line in lines} == {said["17"], said["18"]}
    assert_sound(reme)


@pytest.mark.usefixtures("notes", "either_way")
def test_the_searches_find_their_notes(reme):
    for line, path in {
        'reme search query="lithium battery upstream downstream ternary cathode cobalt CATL" limit=5': (
            "digest/wiki/ternary-cathodes.md"
        ),
        'reme search query="vite build stalls memory growth TypeScript OOM" limit=5': (
            "digest/procedure/typescript-build-oom.md"
        ),
        'reme search query="Alice recommendation attention book deep work" limit=5': "digest/personal/alice.md",
    }.items():
        output = shell(reme, line).stdout
        assert output.startswith(f"========== {path}:1-1 [score=")
    assert "outlinks" in output
    assert "digest/wiki/deep-work.md" in output.partition("outlinks")[2]


@pytest.mark.usefixtures("notes", "either_way")
def test_read_and_traverse(reme):
    assert shell(reme, "reme read path=digest/wiki/catl.md").stdout.splitlines()[0] == NOTES["digest/wiki/catl.md"]
    assert (
        shell(reme, "reme read path=digest/wiki/deep-work.md").stdout.splitlines()[0]
        == NOTES["digest/wiki/deep-work.md"]
    )
    output = shell(reme, "reme traverse path=digest/wiki/cobalt.md depth=2 direction=both").stdout
    assert {node["path"] for node in json.loads(output)["answer"]["nodes"]} == set(list(NOTES)[:3])


@pytest.mark.usefixtures("either_way")
def test_app_config_has_the_documented_fields(reme):
    config = app_config(reme)
    folders = {f"{name}_dir": name for name in ("metadata", "session", "mem_session", "resource", "daily", "digest")}
    expected = {"app_name": "ReMe", "workspace_dir": str(reme.root), "language": "", "plugins": [], **folders}
    assert {key: config[key] for key in expected} == expected
    assert {"timezone", "service", "jobs", "components"} <= config.keys()


def test_start_with_the_demo(reme):
    with serving(reme, "reme start config=demo" + ANY_PORT):
        assert shell(reme, "reme add a=2 b=3").stdout == "5\n✅\n"
        assert shell(reme, "reme stream_demo query=钴矿 repeat=1 interval=0").stdout == "钴矿\n"


def test_start_with_the_cookbook_says_which_plugins_it_lacks(reme):
    line = complaint(shell(reme, "reme start config=cookbook" + ANY_PORT, expect=2))
    assert "lacks auto-fin, daily-paper, dingtalk" in line


def test_start_with_a_file(reme):
    file = reme.write(reme.home / "app.yaml", "app_name: Mine\nservice: {port: 0}\n")
    with serving(reme, f"reme start config={file}"):
        assert app_config(reme)["app_name"] == "Mine"


@pytest.mark.parametrize("variable", [None, "elsewhere"])
def test_start_with_a_port_and_a_workspace(reme, port, variable):
    folder = reme.home / "data/reme"
    with serving(reme, f"reme start service.port={port} workspace_dir={folder}", env={"REME_WORKSPACE": variable}):
        config = app_config(reme, env={"REME_WORKSPACE": None})
    assert (config["workspace_dir"], config["service"]["port"]) == (str(folder), port)
    assert config["service"]["mcp_path"] == "/mcp"


def test_start_with_dashes(reme, port):
    with serving(reme, f"reme start --service.port={port} --service.web_enabled=false") as first:
        assert first.endswith(f"http://127.0.0.1:{port}\n")
        assert app_config(reme)["service"]["web_enabled"] is False


def test_start_makes_a_workspace_here_if_none_is_named(reme):
    del reme.env["REME_WORKSPACE"]
    with serving(reme, "reme start"):
        assert app_config(reme)["workspace_dir"] == str(reme.cwd / ".reme")


def test_start_without_the_dreams_timer_keeps_auto_dream(reme):
    with serving(reme, "reme start jobs.dream_cron.enabled=false"):
        assert app_config(reme)["jobs"]["dream_cron"]["enabled"] is False
        shell(reme, "reme auto_dream date=2026-05-18")


def test_the_classifier_is_started_in_one_terminal_and_called_from_another(reme):
    start = "reme start config=classifier_demo \\\n  components.as_classifier.default.timeout=15" + ANY_PORT
    with MockClassifier() as classifier, serving(reme, start, env=classifier.env):
        assert app_config(reme)["components"]["as_classifier"]["default"]["timeout"] == 15
        first = shell(reme, 'reme jev state="My account was charged twice. Please help urgently."')
        second = shell(
            reme,
            """reme jev \\
  state='{"request":"My account was charged twice","channel":"email"}' \\
  questions='{"urgent":{"type":"binary","instructions":"Does this need urgent attention?"}}'""",
        )
    assert [request.body["state"] for request in classifier.requests] == [
        "My account was charged twice. Please help urgently.",
        {"request": "My account was charged twice", "channel": "email"},
    ]
    assert len(json.loads(first.stdout)["answer"]["content"]) == 3
    assert json.loads(second.stdout)["answer"]["content"] == {"urgent": {"type": "binary_answer", "probability": 0.75}}
