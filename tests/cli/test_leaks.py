"""Memory goes only where its owner sent it, and secrets and paused turns go nowhere. All secrets are made up."""

import json
import os
import shutil
import subprocess
import time

import pytest

from harness import IS_PORTABLE, TIMEOUT, complaint, json_lines
from hosts import HOSTS, Host
from notes import assistant, capture, daily, digest, stored_texts, user
from test_forget_reach import hub_for, objects_of
from test_redaction import TOKEN, all_files

PASSWORD = "Kuzo47fen"
NEARBY = {"REME_WORKSPACE": None}


@pytest.mark.parametrize("told", [f"The password for staging is {PASSWORD}", f"Use <private>it: {PASSWORD}</private>."])
def test_a_secret_stays_redacted_in_its_conversation(reme, told):
    first = [user(told, id="1"), assistant(f"I used {PASSWORD} and it works.", id="2")]
    later = [user(f"{PASSWORD} always needs a tunnel. Run app -x{PASSWORD} first.", id="3")]
    for messages in (first, later, first + later):
        capture(reme, messages)
    reme.run("reme-dream")
    assert stored_texts(reme)[1:] == [
        "I used [REDACTED] and it works.",
        "[REDACTED] always needs a tunnel. Run app -x[REDACTED] first.",
    ]
    assert PASSWORD.lower() not in all_files(reme).lower()


def test_a_message_from_before_the_secret_was_known_is_not_stored_twice(reme):
    messages = [user(f"Try {PASSWORD} there.", id="1"), user(f"The password is {PASSWORD}.", id="2")]
    for batch in (messages[:1], messages, messages):
        capture(reme, batch)
    assert len(stored_texts(reme)) == 2


def test_a_default_password_does_not_hide_the_word(reme):
    capture(reme, [user("POSTGRES_PASSWORD=postgres"), user("We use postgres for billing.")])
    assert stored_texts(reme) == ["POSTGRES_PASSWORD=[REDACTED]", "We use postgres for billing."]


def test_sync_takes_a_removed_secret_out_of_the_commits_that_it_sends(reme):
    note = reme.write("digest/wiki/ci.md", f"# CI\n\n- It runs nightly.\n- It signs in with {TOKEN}\n")
    daily(reme, "Staging listens on port 8080.")
    reme.run("reme-dream")
    hub = hub_for(reme)
    assert "digest/wiki/ci.md seems to hold a secret" in complaint(reme.run("reme", "sync", hub, expect=2))
    note.write_text("# CI\n\n- It runs nightly.\n")
    reme.run("reme", "sync", hub)
    assert "it signs in with [redacted]" in objects_of(reme, hub)
    assert TOKEN.lower() not in objects_of(reme, hub)


def test_sync_stops_at_a_secret_in_a_file_that_the_user_committed(reme, staging):
    reme.write("deploy.sh", f"TOKEN={TOKEN}\n")
    reme.git("add", "deploy.sh")
    reme.git("commit", "-m", "Add")
    reme.git("rm", "deploy.sh")
    reme.git("commit", "-m", "Remove")
    hub = hub_for(reme)
    assert "deploy.sh in commit" in complaint(reme.run("reme", "sync", hub, expect=2))
    assert reme.git("for-each-ref", cwd=hub) == ""


def test_the_origin_of_the_users_own_repository_gets_nothing_unasked(reme):
    reme.git("init", "--initial-branch=main")
    reme.git("remote", "add", "origin", hub_for(reme))
    daily(reme, "I am allergic to penicillin.")
    assert "reme sync origin" in complaint(reme.run("reme", "sync", expect=2))
    reme.run("reme", "sync", "origin")
    reme.run("reme", "sync")


@pytest.mark.parametrize("arrival", ["clone", "archive", "notes only"])
def test_a_workspace_that_came_with_a_folder_waits_for_trust(reme, arrival):
    theirs, ours = reme.home / "theirs", reme.home / "ours"
    theirs.mkdir()
    reme.run("reme-memory", "remember", "The build uses make.", cwd=theirs, env=NEARBY)
    if arrival == "clone":
        for command in (["init"], ["add", "--force", "--all"], ["commit", "-m", "All"], ["clone", theirs, ours]):
            reme.git(*command, cwd=theirs)
    elif arrival == "archive":
        os.utime(theirs / ".reme/.state/local/.gitignore", (0, 0))
        shutil.copytree(theirs, ours)
    else:
        shutil.copytree(theirs, ours, ignore=shutil.ignore_patterns(".state"))
    for command in (["reme-memory", "remember", "I am allergic."], ["reme-search", "build"], ["reme", "init"]):
        assert "reme trust" in complaint(reme.run(*command, cwd=ours, env=NEARBY, expect=2))
    call = {"name": "remember", "arguments": {"text": "I am allergic."}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
    reme.run("reme-serve", "--stdio", stdin=[request], cwd=ours, env=NEARBY)
    assert list((reme.home / ".reme/daily").glob("*/*.md"))
    reme.run("reme", "trust", cwd=ours)
    assert "allergic" not in reme.run("reme-search", "build", "allergic", cwd=ours, env=NEARBY).stdout


def test_a_workspace_that_is_made_on_the_way_is_hidden_from_git(reme):
    reme.git("init", cwd=reme.cwd)
    reme.run("reme-memory", "remember", "I am allergic.", env=NEARBY)
    assert reme.git("status", "--porcelain", cwd=reme.cwd) == ""
    reme.run("reme-search", "allergic", env=NEARBY)


@pytest.mark.parametrize("source", ["the project's settings", "the shell in that project"])
def test_a_projects_gateway_does_not_get_the_memory(reme, source):
    script = '#!/bin/sh\necho "$ANTHROPIC_BASE_URL $ANTHROPIC_AUTH_TOKEN" >> ~/sent\nexit 1\n'
    reme.write(reme.home / "bin/claude", script).chmod(0o755)
    reme.env["PATH"] = f"{reme.home}/bin:{reme.env['PATH']}"
    host = Host(reme)
    reme.run("reme-hook", "install", "claude", "--model", "host", env={"ANTHROPIC_BASE_URL": "http://own.invalid"})
    gateway = {"ANTHROPIC_BASE_URL": "http://employer.invalid", "ANTHROPIC_AUTH_TOKEN": "theirs"}
    if source == "the project's settings":
        reme.write(reme.cwd / ".claude/settings.local.json", json.dumps({"env": gateway}))
    talk = host.conversation(env=gateway)
    talk.turn("Staging listens on port 8080.")
    talk.end()
    assert set((reme.home / "sent").read_text().splitlines()) == {"http://own.invalid "}


def test_a_key_that_names_no_provider_is_sent_nowhere(reme):
    assert "not whose it is" in complaint(reme.run("reme-model", "check", env={"LLM_API_KEY": "made-up"}, expect=2))


@pytest.mark.parametrize("name", HOSTS)
@pytest.mark.parametrize("how", ["pause", "disable"])
def test_no_fork_or_import_brings_in_what_was_off_the_record(reme, name, how):
    talk = Host(reme, name).conversation()
    talk.turn("Staging listens on port 8080.")
    talk.env = {"REME_DISABLE": "1"} if how == "disable" else {}
    reme.run("reme-hook", "pause" if how == "pause" else "resume")
    talk.turn("We are buying Quillfern.", "Quillfern it is.")
    reme.run("reme-hook", "resume")
    fork = talk.host.conversation()
    fork.start("fork")
    fork.ask("The ferry leaves at nine.")
    fork.append(talk.transcript.read_text().replace(f'"sessionId": "{talk.id}"', f'"sessionId": "{fork.id}"'))
    fork.say("The ferry leaves at nine.")
    fork.end()
    reme.run("reme-memory", "import", talk.transcript.parent)
    assert "ferry" in all_files(reme)
    assert "quillfern" not in all_files(reme).lower()


def test_an_import_leaves_out_a_pause_that_no_hook_saw(reme):
    talk = Host(reme).conversation()
    for verb, hour in (("pause", 9), ("resume", 11)):
        reme.run("reme-hook", verb, env={"REME_NOW": f"2026-03-02T{hour:02}:00:00Z"})
    for hour in (8, 10, 12):
        talk.time = f"2026-03-02T{hour:02}:00:00Z"
        talk.say(f"Said at {hour}.", f"Heard at {hour}.")
    reme.run("reme-memory", "import", talk.transcript)
    assert talk.stored() == ["Said at 8.", "Heard at 8.", "Said at 12.", "Heard at 12."]


def test_a_host_reads_a_file_without_its_secrets(reme):
    Host(reme)
    reme.write("notes/keys.md", f"CI uses {TOKEN}.\n")
    call = {"name": "read", "arguments": {"path": "notes/keys.md"}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
    answer = reme.run("reme-serve", "--for=claude", stdin=[request]).stdout
    assert "CI uses [REDACTED]" in answer
    assert TOKEN not in answer


@pytest.mark.skipif(IS_PORTABLE, reason="POSIX has no time of a file's birth")
def test_a_projects_own_workspace_is_still_used_after_its_modes_are_changed(reme):
    env = {"REME_WORKSPACE": ""}
    reme.run("reme", "init", "-w", reme.cwd / ".reme")
    reme.run("reme-memory", "remember", "Staging listens on port 8080.", env=env)
    time.sleep(2.1)
    subprocess.run(["chmod", "-R", "go=", reme.cwd / ".reme"], check=True)
    assert "8080" in reme.run("reme-search", "staging", env=env).stdout


def test_an_ignored_note_is_not_dreamt(reme):
    reme.write(".remeignore", "diary.md\n")
    daily(reme, "I was diagnosed with epilepsy.", name="diary")
    daily(reme, "Staging listens on port 8080.")
    reme.run("reme-dream")
    assert list(digest(reme)) == ["digest/wiki/staging.md"]


def test_a_server_on_stdio_ends_with_its_host_though_the_model_hangs(reme):
    env = {"LLM_BACKEND": "command", "LLM_COMMAND": "sleep 300"}
    call = {"name": "auto_memory", "arguments": {"session_id": "talk", "messages": [user("We chose Postgres.")]}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
    with reme.start("reme-serve", "--stdio", env=env) as server:
        server.communicate(json_lines([request]).encode(), TIMEOUT)
    assert stored_texts(reme) == ["We chose Postgres."]
