"""`reme nightly`, the one line for cron, and `reme doctor`, which says what to type."""

import json

import pytest

from changes import FRIDAY, STAGING, add, apply, change
from harness import complaint
from mock_model import KEY, refusal, settings
from notes import assert_sound, capture, daily, digest, pending, subjects, user

ALDER = "Alder grows by the gate."


def findings(reme, *words, **options):
    """What the doctor has to say beyond "ok"."""
    return [record for record in reme.json("reme", "doctor", *words, **options) if record["level"] != "ok"]


def follow(reme, finding):
    reme.run("/bin/sh", "-c", finding["remedy"])


def test_nightly_takes_a_queued_message_to_the_digest_in_silence_and_once(reme, model):
    capture(reme, [user(ALDER)], "--queue")
    result = reme.run("reme", "nightly")
    assert (result.stdout, result.stderr) == ("", "")
    assert (list(digest(reme).values()), pending(reme)) == ([[ALDER]], {"talk": 0})
    assert_sound(reme)
    before = (subjects(reme), len(model.requests))
    reme.run("reme", "nightly")
    assert (subjects(reme), len(model.requests)) == before


@pytest.mark.parametrize("said", [[], [user("I prefer short replies.")]])
def test_nightly_is_silent_without_a_model_in_the_environment_of_cron(reme, said):
    if said:
        capture(reme, said, "--queue")
    bare = {"PATH": "/usr/bin:/bin", "LANG": None, "TZ": None, "REME_WORKSPACE": None}
    result = reme.run("reme", "nightly", "-w", reme.root, env=bare)
    assert (result.stdout, result.stderr, len(digest(reme))) == ("", "", len(said))


@pytest.mark.usefixtures("model")
def test_nightly_catches_up_on_nights_that_were_missed_and_reports_when_asked(reme):
    daily(reme, ALDER, day="2026-02-20")
    assert "digest/wiki/alder.md" in reme.run("reme", "nightly", "-v").stdout
    capture(reme, [user("Birch grows by the pond.")], "--queue")
    [record] = reme.json("reme", "nightly")
    assert (record["notes_written"], len(record["changes"]), record["errors"]) == (1, 1, [])


def test_nightly_dreams_even_though_a_write_up_failed(reme, model):
    daily(reme, ALDER, name="earlier")
    capture(reme, [user("Hemlock grows by the ditch.")], "--queue")
    model.script = [refusal("Content filtered")]
    assert "Content filtered" in complaint(reme.run("reme", "nightly", expect=2))
    assert (list(digest(reme).values()), pending(reme)) == ([[ALDER]], {"talk": 1})


def test_nightly_loses_nothing_while_the_model_is_down(reme, model):
    capture(reme, [user(ALDER)], "--queue")
    working, model.answer = model.answer, refusal("Overloaded", 503)
    assert "503" in reme.run("reme", "nightly", *settings(), expect=2).stderr
    model.answer = working
    reme.run("reme", "nightly")
    assert list(digest(reme).values()) == [[ALDER]]


def test_nightly_makes_no_workspace_from_a_mistyped_path(reme):
    assert "typo" in complaint(reme.run("reme", "nightly", "-w", reme.home / "typo", expect=2))
    assert not (reme.home / "typo").exists()
    assert "-w" in complaint(reme.run("reme", "nightly", reme.root, expect=2))


@pytest.mark.usefixtures("staging")
def test_the_doctor_covers_every_topic_changes_nothing_and_calls_no_model(reme, model):
    before = reme.snapshot()
    found = reme.json("reme", "doctor")
    topics = {"configuration", "workspace", "model", "index", "search", "git", "work", "hooks"}
    assert {record["topic"] for record in found} == topics
    assert (reme.snapshot(), model.requests) == (before, [])
    assert KEY not in json.dumps(found)
    assert reme.run("reme", "doctor", "-q").stdout == ""


def test_the_doctors_remedy_makes_a_missing_workspace(reme):
    del reme.env["REME_WORKSPACE"]
    [finding] = findings(reme, expect=2)
    assert "$ reme init" in reme.run("reme", "doctor", expect=2).stdout
    follow(reme, finding)
    assert findings(reme) == []


@pytest.mark.usefixtures("model")
def test_the_doctors_remedy_clears_pending_work(reme):
    capture(reme, [user(ALDER)], "--queue")
    [finding] = findings(reme)
    follow(reme, finding)
    assert findings(reme) == []


@pytest.mark.usefixtures("model")
def test_the_doctors_remedy_acts_on_the_workspace_that_was_named(reme):
    capture(reme, [user(ALDER)], "--queue")
    del reme.env["REME_WORKSPACE"]
    [finding] = findings(reme, "-w", reme.root)
    follow(reme, finding)
    assert findings(reme, "-w", reme.root) == []


@pytest.mark.parametrize("stage", ["write_up", "extract"])
def test_the_doctors_remedy_takes_up_parked_work(reme, model, stage):
    capture(reme, [user(ALDER)], "--queue")
    working = model.answer
    model.answer = lambda request: refusal("Content filtered") if request.task == stage else working(request)
    for _ in range(3):
        reme.run("reme", "nightly", expect=2)
    [finding] = findings(reme, expect=2)
    assert "parked" in finding["message"]
    model.answer = working
    follow(reme, finding)
    reme.run("reme", "nightly")
    assert (findings(reme), list(digest(reme).values())) == ([], [[ALDER]])


@pytest.mark.usefixtures("staging")
def test_the_doctor_tells_of_a_held_change_and_a_broken_link(reme):
    apply(reme, change("REFINE", add("Backups are kept for 35 days.", FRIDAY, quote="Backups run every night")))
    reme.write(STAGING, reme.read(STAGING) + "\nSee [[digest/wiki/gone.md]].\n")
    found = {record["topic"]: record for record in findings(reme, expect=2)}
    assert "1 change held" in found["git"]["message"] and found["git"]["remedy"].startswith("reme-review pending")
    assert "gone.md" in found["index"]["message"]


@pytest.mark.usefixtures("staging")
@pytest.mark.parametrize("file", ["HEAD", "index.lock"])
def test_the_doctor_notices_a_repository_that_takes_no_commits(reme, file):
    reme.write(f".git/{file}", "rubbish\n")
    assert "git" in [record["topic"] for record in findings(reme, expect=2)]


@pytest.mark.parametrize(
    ("env", "word", "topic", "said"),
    [
        ({"LLM_BACKEND": "anthropic"}, "language=en", "model", "LLM_API_KEY"),
        ({"LLM_BACKEND": "opnai"}, "language=en", "model", "openai"),
        ({"LLM_BACKEND": "codex", "LLM_COMMAND": "/nowhere/codex"}, "language=en", "model", "/nowhere/codex"),
        ({}, "service.host=0.0.0.0", "configuration", "token"),
        ({}, "service.port=99999", "configuration", "service.port"),
        ({}, "components.as_classifier.default.backend=jef", "model", "jev"),
    ],
)
def test_the_doctor_finds_a_setting_that_cannot_work(reme, env, word, topic, said):
    [finding] = findings(reme, word, env=env, expect=2)
    assert finding["topic"] == topic and said in finding["message"] and finding["remedy"]


@pytest.mark.parametrize("file", [".claude/settings.json", ".codex/hooks.json"])
def test_the_doctor_checks_that_a_hook_can_run(reme, file):
    program = reme.home / "my tools/reme-hook"
    hooks = json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": f"'{program}' stop"}]}]}})
    reme.write(reme.home / file, hooks)
    assert "cannot be found" in findings(reme, expect=2)[0]["message"]
    reme.write(program, "#!/bin/sh\n").chmod(0o755)
    assert findings(reme) == []
    reme.write(reme.home / file, hooks.replace("'" + str(program), "REME_WORKSPACE=/notes '" + str(program)))
    assert findings(reme) == []
    reme.write(reme.home / file, hooks[:-1])
    assert "not valid JSON" in findings(reme, expect=2)[0]["message"]
