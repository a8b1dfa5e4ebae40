"""What the hooks record, and when it is written up."""

import threading
from pathlib import Path

import pytest

import scribe
from harness import NOW, json_lines
from hosts import HOSTS, Host, repository
from mock_model import refusal
from notes import digest, field
from service import PATIENCE, wait_until

FACTS = [
    "Our staging server listens on port 8443.",
    "We deploy the billing service on Tuesdays.",
    "My sister Ingrid lives in Tromsø.",
    "We use PostgreSQL for the ledger.",
    "I prefer tabs to spaces.",
]
PORT, DEPLOY, SISTER = FACTS[:3]


def written_up(reme):
    return "".join(reme.read(path) for path in reme.files("daily/*/*.md"))


def queued(host):
    return host.status()["auto_memory"]["queued_turns"]


@pytest.mark.parametrize(("name", "options"), [("claude", {}), ("codex", {}), ("codex", {"legacy": True})])
def test_only_what_was_said_is_stored_and_only_once(reme, name, options):
    talk = Host(reme, name).conversation(repository(reme, "ledger"), **options)
    talk.time = "2026-02-27T09:00:00Z"
    talk.turn(PORT, "That is in the notes now.")
    talk.send("Stop")
    talk.turn(DEPLOY, "Tuesdays it is.")
    talk.end()
    assert talk.stored() == [PORT, "That is in the notes now.", DEPLOY, "Tuesdays it is."]
    [note] = reme.files("daily/*/*.md")
    assert note.startswith("daily/2026-02-27/")
    assert field(reme.read(note), "project") == "example.org/team/ledger"


@pytest.mark.parametrize("name", HOSTS)
def test_reading_goes_on_from_where_it_stopped(reme, name):
    talk = Host(reme, name).conversation()
    talk.turn(PORT)
    talk.transcript.write_text(
        talk.transcript.read_text().replace(f"{talk.id}-", f"{talk.id}+").replace("8443", "9999")
    )
    talk.turn(DEPLOY, "Fine.")
    assert talk.stored() == [PORT, "Noted.", DEPLOY, "Fine."]


@pytest.mark.parametrize("name", HOSTS)
def test_an_unfinished_line_waits_and_a_damaged_one_is_passed_over(reme, name):
    talk = Host(reme, name).conversation()
    text = json_lines(talk.records(PORT, "The whole reply."))
    talk.append('{"type": "user", "uuid": \0 broken\n' + text[:-20])
    talk.send("Stop")
    assert talk.stored() == [PORT]
    talk.append(text[-20:])
    talk.send("Stop")
    assert talk.stored() == [PORT, "The whole reply."]


def test_a_lost_cursor_or_a_shortened_transcript_duplicates_nothing(reme):
    host = Host(reme)
    talk = host.conversation()
    talk.turn(PORT)
    for file in (host.folder / "transcripts").glob("*.json"):
        file.write_text("{")
    talk.turn(DEPLOY, "Fine.")
    talk.transcript.write_text("")
    talk.turn(SISTER, "Good.")
    assert talk.stored() == [PORT, "Noted.", DEPLOY, "Fine.", SISTER, "Good."]


def test_recalled_text_is_not_recorded_again(reme):
    talk = Host(reme).conversation()
    talk.turn(f'<reme-context source="auto-recall">\n> {SISTER}\n</reme-context>\n{PORT}')
    assert talk.stored() == [PORT, "Noted."]


@pytest.mark.parametrize("name", HOSTS)
def test_the_fifth_turn_has_the_batch_written_up(reme, name):
    host = Host(reme, name)
    talk = host.conversation()
    for fact in FACTS[:4]:
        talk.turn(fact)
    assert (written_up(reme), queued(host)) == ("", 4)
    talk.turn(FACTS[4])
    assert all(fact in written_up(reme) for fact in FACTS)
    talk.turn("Our office is in Leeds.")
    assert "Leeds" not in written_up(reme)
    assert [row["turns"] for row in host.logged("memory_saved")] == [5]


@pytest.mark.parametrize("event", ["PreCompact", "SessionEnd"])
def test_a_boundary_has_a_short_batch_written_up(reme, event):
    host = Host(reme)
    talk = host.conversation()
    talk.turn(PORT)
    talk.say(DEPLOY)
    assert talk.send(event) == ""
    assert PORT in written_up(reme)
    assert DEPLOY in written_up(reme)
    assert queued(host) == 0


@pytest.mark.parametrize("name", HOSTS)
def test_the_next_conversation_takes_up_what_a_crash_left(reme, name):
    host = Host(reme, name)
    crashed, deleted = host.conversation(), host.conversation()
    crashed.start()
    crashed.say(PORT)
    deleted.turn(DEPLOY)
    deleted.transcript.unlink()
    host.conversation().start()
    assert PORT in written_up(reme)
    assert DEPLOY in written_up(reme)


def test_a_key_alone_spends_nothing(reme, model):
    talk = Host(reme, autoDreamEnabled=True).conversation()
    talk.say(PORT)
    talk.start("resume")
    assert (len(digest(reme)), model.requests) == (1, [])


def test_a_failed_write_up_stays_pending_and_the_log_holds_no_content(reme, model):
    host = Host(reme, model="configured")
    model.answer = refusal(f"cannot handle: {PORT}")
    talk = host.conversation(repository(reme, "ledger"))
    talk.turn(PORT)
    talk.end()
    assert (written_up(reme), queued(host), len(host.logged("memory_failed"))) == ("", 1, 1)
    model.answer = scribe.answer
    later = host.conversation(talk.cwd)
    later.start()
    assert "8443" in later.ask("Which port does the staging server listen on?")
    assert ("8443" in written_up(reme), queued(host)) == (True, 0)
    assert {tuple(row) for row in host.log()} == {("time", "event", "error", "endpoint", "turns")}
    log = (host.folder / "hooks.log").read_text()
    assert not any(word in log for word in ("8443", "staging", "ledger", talk.id, str(reme.home)))
    assert (host.folder / "hooks.log").stat().st_mode & 0o077 == 0


def processes_of(reme):
    """The processes that have this test's workspace on their command line, or that hold its work lock."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            command = (process / "cmdline").read_bytes()
            files = [file.readlink() for file in (process / "fd").iterdir()] if b"reme-hook\0" in command else []
        except OSError:
            continue
        if bytes(reme.root) in command or any(file.is_relative_to(reme.home) for file in files):
            found.append(process.name)
    return found


def test_no_hook_waits_for_the_model_and_nothing_is_left_running(reme, model):
    host = Host(reme, model="configured", autoMemoryInterval=1)
    released = threading.Event()
    model.answer = lambda request: released.wait(PATIENCE) and scribe.answer(request)
    talk = host.conversation()
    try:
        talk.say(PORT)
        talk.send("Stop", wait=False)
        wait_until(lambda: model.requests)
        talk.say(DEPLOY)
        talk.end(wait=False)
        wait_until(lambda: DEPLOY in talk.stored())
        assert host.status()["working"]
    finally:
        released.set()
    host.wait()
    assert ("Tuesdays" in written_up(reme), queued(host)) == (True, 0)
    wait_until(lambda: not processes_of(reme))


def test_a_model_that_hangs_is_given_up_on(reme, model):
    host = Host(reme, model="configured", backgroundTimeoutMs=1000)
    model.answer = lambda request: model.released.wait(PATIENCE) and scribe.answer(request)
    talk = host.conversation()
    talk.say(PORT)
    talk.end()
    assert (queued(host), len(host.logged("memory_failed"))) == (1, 1)
    wait_until(lambda: not processes_of(reme))


@pytest.mark.parametrize("name", HOSTS)
def test_subagents_are_left_out_unless_asked_for(reme, name):
    host = Host(reme, name)
    talk = host.conversation()
    agent = host.conversation(parent=talk)
    agent.say("Always list the calendar files.", "There are three.")
    agent.send("SubagentStop")
    assert reme.files("**/*.jsonl") == []
    host.configure(rootAgentsOnly=False)
    agent.send("SubagentStop")
    assert agent.stored() == ["Always list the calendar files.", "There are three."]
    assert '"user"' not in reme.read(reme.files(f"**/{agent.session}.jsonl")[0])


def test_a_conversation_starts_the_nightly_run_once_it_is_overdue(reme):
    host = Host(reme, autoDreamEnabled=True)
    host.conversation().start()
    talk = host.conversation()
    talk.turn(PORT)
    talk.end()
    host.conversation(env={"REME_NOW": "2026-03-03T11:00:00Z"}).start()
    assert digest(reme) == {}
    host.conversation(env={"REME_NOW": "2026-03-03T13:00:00Z"}).start()
    assert list(digest(reme).values()) == [[PORT]]
    last = host.status()["auto_dream"]["last_run"]
    assert (last["status"], last["origin"], last["date"]) == ("completed", "overdue", "2026-03-03")


def test_an_overdue_run_takes_in_the_days_of_a_long_absence(reme):
    host = Host(reme)
    talk = host.conversation()
    talk.turn(PORT)
    later = host.conversation(env={"REME_NOW": NOW.replace("03-02", "03-20")})
    later.start()
    assert digest(reme) == {}
    host.configure(autoDreamEnabled=True)
    later.start()
    assert list(digest(reme).values()) == [[PORT]]
