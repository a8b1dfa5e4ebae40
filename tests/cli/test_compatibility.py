"""A workspace that an earlier version wrote opens whole, and one from a later version is refused untouched.

workspaces/format-1 is as ReMe 0.1.0 left it, less the index and the locks. Never write it again: a new format gets a
new folder.
"""

import re

import pytest

from changes import STAGING, add, create
from harness import complaint, json_lines
from hosts import Host
from notes import assert_sound, capture, digest, found, pending, review_branches, statements, stored_texts, user
from service import Service
from stored import restore, says

HELD = "eed831533473"
DIGEST = {
    "digest/personal/preferences.md": ["I prefer small pull requests."],
    "digest/wiki/hartley-heating.md": ["The boiler is serviced every October by Hartley Heating."],
    STAGING: ["Staging moved to port 8443."],
}


@pytest.fixture(autouse=True)
def restored(reme):
    restore(reme, "format-1")


def test_it_is_sound_and_nothing_is_done_twice(reme):
    head = reme.git("rev-parse", "HEAD")
    assert head == "aade29093446c2388b3d2c9c5d31bf05bbdc97b6"
    assert_sound(reme)
    before = reme.snapshot(without=[".git", ".state", "metadata"])
    for command in ("reme doctor", "reme-index check", "reme-dream", "reme-resource scan"):
        reme.run(*command.split())
    assert "today: 0 of" in reme.run("reme-model", "usage", expect=1).stdout
    assert reme.run("reme-dream", "extract").stdout == ""
    assert (reme.git("rev-parse", "HEAD"), digest(reme)) == (head, DIGEST)
    assert reme.snapshot(without=[".git", ".state", "metadata"]) == before


def test_its_notes_documents_and_dialogs_are_found_and_linked(reme):
    assert STAGING in found(reme, "staging port")
    assert found(reme, "--in", "resource", "boiler") == ["resource/2026-02-23/boiler.md"]
    assert found(reme, "--in", "session", "canteen") == ["session/dialog/lunch.jsonl"]
    assert "session/dialog/deploy.jsonl" in says(reme, "reme-traverse", "--depth=2", STAGING)
    assert says(reme, "reme-note", "read", STAGING) == reme.read(STAGING)
    assert "port 8443" in Host(reme).conversation().ask("Which port does staging use?")
    with Service(reme) as service:
        assert "port 8443" in service.answer("search", query="staging port")


def test_its_history_is_read_and_can_be_taken_back(reme):
    assert {"CREATE", "CORRECT", "UNDO"} <= {record["action"] for record in reme.json("reme-review", "log")}
    assert "session/dialog/remembered.jsonl" in says(reme, "reme-review", "why", f"{STAGING}:10")
    assert "port 8080" in says(reme, "reme-review", "show", "--as-of=2026-02-23", STAGING)
    reme.run("reme-review", "undo", "1e5afba")
    assert statements(reme.read(STAGING)) == ["Staging listens on port 8080."]
    assert_sound(reme)


def test_what_was_undone_or_held_is_not_proposed_again(reme):
    for path in reme.files(".state/dreamt/*"):
        (reme.root / path).unlink()
    reme.run("reme-dream")
    assert (digest(reme), review_branches(reme)) == (DIGEST, [f"reme/review/{HELD}"])


def test_its_held_change_can_be_accepted(reme):
    assert HELD in says(reme, "reme-review", "pending")
    reme.run("reme-review", "accept", HELD)
    assert digest(reme) == DIGEST | {"digest/wiki/backups.md": ["Backups run every night."]}
    assert review_branches(reme) == []


def test_only_its_pending_message_is_written_up(reme):
    assert pending(reme) == {"deploy": 0, "lunch": 1, "plans": 0, "remembered": 0}
    reme.run("reme", "nightly")
    [note] = reme.files("daily/2026-02-27/*.md")
    assert "The canteen closes at 14:30" in reme.read(note)
    assert not any(pending(reme).values())


def test_its_agenda_keeps_the_answers(reme):
    reme.run("reme-proactive", "refresh")
    agenda = says(reme, "reme-proactive", "--all")
    assert "Renew the TLS certificate" in agenda
    assert "Order new keyboards (snoozed until 2026-04-01)" in agenda
    assert "Book the dentist" not in agenda
    assert "Book the dentist" in says(reme, "reme-proactive", "reopen", "dentist")


def test_its_study_is_read_and_made_again_alike(reme):
    plan = says(reme, "reme-study", "show")
    assert all(text in plan for text in ("Fractions", "mastery 50%", "Added the denominators"))
    reme.run("reme-study", "rebuild")
    assert says(reme, "reme-study", "show") == plan
    assert not reme.files("memory/graphs/edits.jsonl")


def test_its_forgotten_words_stay_forgotten(reme):
    said = user("Staging listens on port 8080. The safe opens with marmalade lighthouse.")
    capture(reme, [said], session="deploy", env={"REME_NOW": "2026-02-23T09:00:00Z"})
    assert "marmalade" not in " ".join(stored_texts(reme, "deploy"))


MESSAGE = json_lines([user("The lift is out of order until May.")])
CHANGE = json_lines(
    [create(add("Backups run every night.", "daily/2026-02-26/remembered.md"), path="digest/wiki/b.md")]
)

# Each command, with its standard input.
COMMANDS = {
    "reme init": "",
    "reme nightly": "",
    "reme sync nowhere": "",
    "reme remember text=Hello": "",
    "reme save path=a.md content=Hello": "",
    "reme reindex": "",
    "reme search query=staging": "",
    "reme-dream run": "",
    "reme-dream extract": "",
    "reme-dream apply": CHANGE,
    "reme-dream tag": "",
    "reme-hook install claude": "",
    "reme-index update": "",
    "reme-index rebuild": "",
    "reme-index check": "",
    "reme-index watch": "",
    "reme-memory add -s new": MESSAGE,
    "reme-memory add -s new --queue": MESSAGE,
    "reme-memory remember Hello": "",
    "reme-memory flush": "",
    "reme-memory import .": "",
    "reme-memory status": "",
    "reme-memory forget -s deploy --yes --purge-history": "",
    "reme-model usage": "",
    f"reme-note read {STAGING}": "",
    "reme-note write a.md": "Hello",
    f"reme-note edit {STAGING} --old 8443 --new 9000": "",
    f"reme-note move {STAGING} a.md": "",
    f"reme-note delete {STAGING}": "",
    f"reme-note meta {STAGING} --name Other": "",
    "reme-note daily lift": "Hello",
    "reme-proactive read": "",
    "reme-proactive refresh": "",
    "reme-proactive done certificate": "",
    "reme-proactive dismiss certificate": "",
    "reme-proactive snooze certificate": "",
    "reme-proactive reopen dentist": "",
    "reme-resource scan": "",
    "reme-resource add --name lift.md -": "The lift is out of order.",
    "reme-resource watch": "",
    "reme-review log": "",
    f"reme-review accept {HELD}": "",
    f"reme-review reject {HELD}": "",
    "reme-review undo --last": "",
    "reme-search staging": "",
    "reme-serve --port 0": "",
    "reme-study show": "",
    "reme-study add": "date,topic,result\n2026-03-01,Decimals,right\n",
    "reme-study flush": "",
    "reme-study merge Fractions Ratios": "",
    "reme-study rebuild": "",
    f"reme-traverse {STAGING}": "",
}


def everything(reme):
    return sorted(reme.root.rglob("*")), reme.snapshot()


@pytest.mark.parametrize("command", COMMANDS)
def test_a_newer_format_is_refused_and_left_alone(reme, command):
    reme.write(".state/format", "2\n")
    before = everything(reme)
    result = reme.run(*command.split(), stdin=COMMANDS[command], expect=2)
    assert re.search("format 2.*upgrade ReMe", complaint(result))
    assert everything(reme) == before


def test_doctor_names_a_newer_format_and_the_hooks_leave_it_alone(reme):
    reme.write(".state/format", "2\n")
    before = everything(reme)
    assert "upgrade ReMe" in reme.run("reme", "doctor", expect=2).stdout
    host = Host(reme)
    talk = host.conversation()
    assert talk.start() == talk.turn("Which port does staging use?") == ""
    talk.end()
    assert "hook_failed" in str(host.log())
    assert everything(reme) == before
