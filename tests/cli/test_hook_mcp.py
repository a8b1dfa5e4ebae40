"""The MCP server that a host starts: its tools, its panels and the daily timer."""

import contextlib
import json

import pytest

from harness import TODAY, records_in
from hosts import connect
from service import wait_until

JOBS = {"read", "traverse", "daily_list", "auto_memory", "remember", "retract"}
TOOLS = JOBS | {"reme_search", "reme_status", "reme_settings_read", "reme_settings_update", "reme_run_dream"}
FACT = "We decided that the staging database runs on port 6543."


def own_file(reme, name, host="claude"):
    return reme.home / f".{host}/reme" / name


def configure(reme, host="claude", **settings):
    return reme.write(own_file(reme, "config.json", host), json.dumps(settings))


def logged(reme):
    log = own_file(reme, "hooks.log")
    return [row["event"] for row in records_in(log.read_text())] if log.exists() else []


def tell(mcp, fact=FACT):
    mcp.text("auto_memory", session_id="talk", messages=[{"role": "user", "content": fact}])


@pytest.fixture
def mcp(reme):
    with connect(reme) as connection:
        yield connection


def test_tool_list_is_short(mcp):
    tools = mcp.tools()
    assert set(tools) == TOOLS
    writers = {name for name, tool in tools.items() if not tool["annotations"]["readOnlyHint"]}
    assert writers == {"auto_memory", "remember", "retract", "reme_settings_update", "reme_run_dream"}
    assert "reme_search" in mcp.hello["instructions"]
    assert "error" in mcp.ask("tools/call", name="delete", arguments={"path": "a.md"})


def test_extra_tools_are_served_and_unknown_ones_skipped(reme):
    configure(reme, extraTools=["version", "read", "no_such_job"])
    with connect(reme) as mcp:
        assert sorted(tool["name"] for tool in mcp.ask("tools/list")["result"]["tools"]) == sorted(TOOLS | {"version"})
        assert mcp.text("version")


@pytest.mark.parametrize(("env", "host"), [({"CLAUDECODE": "1"}, "claude"), ({}, "codex")])
def test_auto_tells_the_hosts_apart(reme, env, host):
    with connect(reme, "auto", env=env) as mcp:
        assert mcp.status()["host"] == host


def test_what_is_told_can_be_found_and_no_model_is_asked(reme, model):
    with connect(reme) as mcp:
        tell(mcp)
        mcp.text("reme_run_dream")
        assert "6543" in mcp.text("reme_search", query="staging database port")
        assert mcp.text("reme_search", query="zeppelin") == "Nothing in the memory matches that."
    assert {"search_found", "search_empty"} <= set(logged(reme))
    assert "staging" not in own_file(reme, "hooks.log").read_text()
    assert not model.requests


def test_search_follows_the_saved_settings_at_once(reme, mcp):
    for name in "abc":
        reme.write(f"digest/wiki/{name}.md", f"The lighthouse has a lamp called {name}.\n")
    mcp.text("reme_settings_update", set={"searchLimit": 1, "recallMinScore": 0})
    assert mcp.text("reme_search", query="lighthouse").count("has a lamp") == 1
    assert mcp.text("reme_search", query="lighthouse", limit=3).count("has a lamp") == 3
    assert "Nothing" in mcp.text("reme_search", query="lighthouse", min_score=1000)


def test_bad_arguments_are_tool_errors(mcp):
    assert "query" in mcp.text("reme_search", fails=True)
    assert "limit" in mcp.text("reme_search", query="lamp", limit=0, fails=True)
    assert "soon" in mcp.text("reme_run_dream", date="soon", fails=True)


def test_the_form_has_every_setting_once(mcp):
    form = mcp.call("reme_settings_read")["structuredContent"]
    assert [field for group in form["layout"] for field in group["fields"]] == list(form["values"])
    assert form["values"] == {key: schema["default"] for key, schema in form["schema"]["properties"].items()}
    assert (form["values"]["autoMemoryInterval"], form["values"]["dreamCron"]) == (5, "0 23 * * *")


def test_an_update_is_all_or_nothing(reme, mcp):
    file = configure(reme, language="zh")
    refused = {
        "searchLimit": 51,
        "autoRecall": "no",
        "dreamCron": "* * * * *",
        "timezone": "Mars/Olympus",
        "mcpUrl": "ftp://127.0.0.1/mcp",
        "autoRecal": False,
        "workspace": str(reme.cwd),
        "model": "host",
        "extraTools": ["delete"],
    }
    for key, value in refused.items():
        assert key in mcp.text("reme_settings_update", set={"dreamHint": "ports", key: value}, fails=True)
    mcp.text("reme_settings_update", set={}, fails=True)
    assert json.loads(file.read_text()) == {"language": "zh"}
    mcp.text("reme_settings_update", set={"dreamHint": "ports"})
    assert json.loads(file.read_text()) == {"language": "zh", "dreamHint": "ports"}
    assert not own_file(reme, "config.json", "codex").exists()


def test_a_halting_setting_is_shown_and_can_be_mended(reme):
    configure(reme, mcpUrl="nowhere")
    with connect(reme) as mcp:
        assert mcp.status()["halted"]
        assert "mcpUrl" in mcp.text("reme_search", query="lamp", fails=True)
        mcp.text("reme_settings_update", set={"mcpUrl": ""})
        mcp.text("reme_search", query="lamp")


def test_status_is_what_the_terminal_shows(reme, mcp):
    status = wait_until(lambda: (status := mcp.status())["auto_dream"]["phase"] == "running" and status)
    assert status["workspace"] == str(reme.root)
    assert {check["reachable"] for check in status["service"].values()} == {True}
    assert status["auto_dream"]["next_run_at"].startswith(f"{TODAY}T23:00")
    assert mcp.text("reme_status") == reme.run("reme-hook", "status", "claude").stdout.rstrip("\n")


def test_a_missing_workspace_is_reported_and_not_made(reme):
    configure(reme, workspace=str(reme.home / "unplugged"))
    with connect(reme) as mcp:
        assert not mcp.status()["service"]["health_check"]["reachable"]
        assert "unplugged" in mcp.text("reme_search", query="lamp", fails=True)
        mcp.text("reme_run_dream", fails=True)
        assert mcp.status()["auto_dream"]["last_run"]["status"] == "failed"
    assert not (reme.home / "unplugged").exists()


def test_the_default_workspace_is_made_by_the_first_write(reme):
    (reme.cwd / ".reme").mkdir()
    with connect(reme, env={"REME_WORKSPACE": None}) as mcp:
        tell(mcp)
        assert "6543" in mcp.text("reme_search", query="staging database port")
    assert list((reme.home / ".reme").glob("daily/*/*.md"))
    assert list((reme.cwd / ".reme").iterdir()) == []


@pytest.mark.parametrize("cause", ["excludeProjects", "paused", "REME_DISABLE"])
def test_where_memory_is_off_the_tools_neither_read_nor_write(reme, cause):
    reme.write("digest/wiki/lamp.md", "The lighthouse has a green lamp.\n")
    configure(reme, excludeProjects=[str(reme.cwd)] if cause == "excludeProjects" else [])
    if cause == "paused":
        reme.run("reme-hook", "pause")
    with connect(reme, env={"REME_DISABLE": "1"} if cause == "REME_DISABLE" else {}) as mcp:
        assert "only in" in mcp.text("reme_settings_update", set={"excludeProjects": []}, fails=True)
        messages = [{"role": "user", "content": FACT}]
        assert cause in mcp.text("auto_memory", session_id="talk", messages=messages, fails=True)
        assert cause in mcp.text("remember", text=FACT, fails=True)
        assert cause in mcp.text("reme_search", query="lighthouse", fails=True)
        assert cause in mcp.text("read", path="digest/wiki/lamp.md", fails=True)
        assert cause in mcp.text("reme_run_dream", fails=True)
    assert reme.files("**/*.md") == ["digest/wiki/lamp.md"]


@pytest.mark.parametrize("arguments", [{}, {"date": TODAY, "hint": "ports: a=b, [c"}, {"hint": "ports: a=b, [c"}])
def test_run_dream_consolidates(reme, mcp, arguments):
    tell(mcp)
    assert mcp.text("reme_run_dream", **arguments)
    assert any("6543" in reme.read(path) for path in reme.files("digest/**/*.md"))
    last = mcp.status()["auto_dream"]["last_run"]
    assert (last["status"], last["origin"]) == ("completed", "manual")


def test_panels_are_pages_that_need_no_network(mcp):
    uris = {tool["_meta"]["ui"]["resourceUri"] for tool in mcp.tools().values() if "_meta" in tool}
    assert uris == {"ui://reme/status.html", "ui://reme/settings.html"}
    assert "resources" in mcp.hello["capabilities"]
    assert {resource["uri"] for resource in mcp.ask("resources/list")["result"]["resources"]} == uris
    pages = [mcp.ask("resources/read", uri=uri)["result"]["contents"][0] for uri in uris]
    assert pages[0]["text"] != pages[1]["text"]
    for page in pages:
        assert page["mimeType"] == "text/html;profile=mcp-app"
        assert "https://" not in page["text"]
    assert "error" in mcp.ask("resources/read", uri="ui://reme/other.html")


def test_connections_share_one_timer(reme):
    configure(reme, timezone="Asia/Tokyo", dreamCron="0 21 * * *")
    reme.env["REME_NOW"] = f"{TODAY}T11:59:59Z"
    with connect(reme) as first, connect(reme):
        tell(first)
        wait_until(lambda: "dream_completed" in logged(reme))
        assert first.status()["auto_dream"]["last_run"]["origin"] == "scheduled"
        assert logged(reme).count("dream_started") == 1


def test_the_timer_passes_to_the_connection_that_is_left(reme):
    def phase():
        return reme.json("reme-hook", "status", "claude")[0]["auto_dream"]["phase"]

    with contextlib.ExitStack() as first:
        first.enter_context(connect(reme))
        wait_until(lambda: phase() == "running")
        with connect(reme) as second:
            first.close()
            wait_until(lambda: phase() == "running")
            second.text("reme_settings_update", set={"autoDreamEnabled": False})
            assert second.status()["auto_dream"]["next_run_at"] is None
    configure(reme)
    assert phase() == "stopped"
