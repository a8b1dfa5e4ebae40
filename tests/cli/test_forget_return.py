"""What was forgotten does not come back, and what was not is still worked on."""

import shutil
import threading

import pytest

from changes import STAGING, add, apply, change, replace
from harness import TIMEOUT
from notes import assistant, bullets, capture, daily, digest, found, pending, stored_texts, user
from test_forget import EITHER_WAY, LUNCH, NOTE, RACK, SECRET, converse, files_with, forget

LATER = {"REME_NOW": "2026-03-03T12:00:00Z"}


@EITHER_WAY
@pytest.mark.parametrize("session", ["private", "another"])
@pytest.mark.parametrize("fields", [{}, {"id": "m1"}, {"created_at": "2026-03-02T09:00:00Z"}], ids=str)
def test_adding_it_again_stores_nothing(reme, model, target, session, fields):
    capture(reme, [user(SECRET, **fields)], session="private")
    forget(reme, *target)
    capture(reme, [user(SECRET, **fields)], session=session, env=LATER)
    assert files_with(reme, "zorblat") == []


@pytest.mark.parametrize("with_ids", [False, True])
def test_adding_the_conversation_again_brings_only_its_new_end(reme, model, with_ids):
    texts = [RACK, f"Backups run nightly. {SECRET}", "Zorblat again.", LUNCH, "Tea is at four."]
    messages = [user(text, **({"id": f"m{i}"} if with_ids else {})) for i, text in enumerate(texts)]
    capture(reme, messages[:-1])
    forget(reme, "--matching", "zorblat")
    capture(reme, messages)
    left = [RACK, "Backups run nightly.", LUNCH, "Tea is at four."]
    assert stored_texts(reme) == left
    assert bullets(reme.read(NOTE)) == [f"user: {text}" for text in left]


def test_it_may_be_said_anew(reme, model):
    converse(reme)
    forget(reme, "--matching", "zorblat")
    reme.env |= LATER
    capture(reme, [user(SECRET, created_at="2026-03-03T11:00:00Z")], session="anew")
    reme.run("reme-dream")
    assert digest(reme)[STAGING] == [RACK, SECRET]
    assert SECRET in reme.run("reme-review", "log", "--patch").stdout
    reme.run("reme-memory", "remember", "Zorblat is a client.")
    assert len(found(reme, "--under", "daily", "zorblat")) == 2


def test_a_conversation_that_is_given_a_later_date_may_say_it_anew(reme):
    forget(reme, "--matching", "zorblat")
    capture(reme, [user("Zorblat is a client now.")], "--queue", "--date", "2026-03-03", env=LATER)
    assert pending(reme) == {"talk": 1}


def test_an_older_message_that_arrives_afterwards_loses_only_the_sentence(reme):
    forget(reme, "--matching", "zorblat")
    capture(reme, [user(LUNCH), user(f"{RACK} {SECRET}", created_at="2026-03-01T09:00:00Z")], "--queue")
    assert stored_texts(reme) == [LUNCH, RACK]


def test_a_forgotten_session_does_not_silence_the_same_words_in_a_later_one(reme):
    capture(reme, [user(SECRET), assistant("Is there anything else I can help with?")], "--queue", session="private")
    forget(reme, "--session", "private")
    later = [user(RACK), assistant("Is there anything else I can help with?", created_at="2026-03-03T11:00:00Z")]
    capture(reme, later, "--queue", env=LATER)
    assert len(stored_texts(reme)) == 2


@EITHER_WAY
def test_the_next_flush_and_dream_have_nothing_to_do(reme, model, target):
    converse(reme)
    forget(reme, *target)
    model.requests.clear()
    reme.run("reme-memory", "flush")
    reme.run("reme-dream")
    assert [task for task in model.tasks() if task != "tag"] == []


@EITHER_WAY
@pytest.mark.parametrize("flags", [(), ("--purge-history",)], ids=["plain", "purge"])
def test_losing_the_state_revives_and_repeats_nothing(reme, model, target, flags):
    converse(reme)
    capture(reme, [user("Lunch is on Zorblat.")], session="talk" if target[0] == "--matching" else "private")
    forget(reme, *target, *flags)
    shutil.rmtree(reme.root / ".state")
    reme.run("reme-memory", "flush")
    reme.run("reme-dream")
    assert files_with(reme, "zorblat") == []
    assert bullets(reme.read(NOTE)) == [f"user: {RACK}", f"user: {LUNCH}"]
    assert digest(reme) == {STAGING: [RACK], "digest/wiki/lunch.md": [LUNCH]}


def test_what_was_queued_beside_it_is_still_written_up(reme, model):
    capture(reme, [user(SECRET)])
    capture(reme, [user(RACK), user("Zorblat again.")], "--queue")
    forget(reme, "--matching", "zorblat")
    assert pending(reme) == {"talk": 1}
    reme.run("reme-memory", "flush")
    assert bullets(reme.read(NOTE)) == [f"user: {RACK}"]


@EITHER_WAY
@pytest.mark.parametrize("task", ["write_up", "extract", "integrate"])
def test_work_that_waits_for_the_model_does_not_bring_it_back(reme, model, target, task):
    asked, forgotten = threading.Event(), threading.Event()
    answer = model.answer

    def wait(request):
        if request.task == task and "Zorblat" in str(request.input):
            asked.set()
            forgotten.wait(TIMEOUT)
        return answer(request)

    capture(reme, [user(RACK)])
    capture(reme, [user(SECRET)], *(["--queue"] if task == "write_up" else []), session="private")
    model.answer = wait
    with reme.start(*(["reme-memory", "flush"] if task == "write_up" else ["reme-dream"])) as process:
        try:
            assert asked.wait(TIMEOUT)
            forget(reme, *target)
            model.requests.clear()
        finally:
            forgotten.set()
        process.communicate(timeout=TIMEOUT)
    assert files_with(reme, "zorblat") == []
    assert [request.task for request in model.requests if "Zorblat" in str(request.body)] == []
    reme.run("reme-dream")
    assert digest(reme) == {STAGING: [RACK]}


@EITHER_WAY
def test_undo_does_not_bring_it_back(reme, model, target):
    converse(reme)
    forget(reme, *target)
    for _ in ("the note on lunch", "the note on staging"):
        reme.run("reme-review", "undo", "--last")
        assert files_with(reme, "zorblat") == []
    assert digest(reme) == {}


@EITHER_WAY
def test_undoing_the_correction_of_a_forgotten_statement_does_not_restore_it(reme, staging, target):
    source = daily(reme, SECRET, session_id="private", day="2026-02-28")
    newer = "Staging is paid for by Acme."
    apply(reme, change("REFINE", add(SECRET, source)))
    apply(reme, change("CORRECT", replace(SECRET, newer, daily(reme, newer))))
    forget(reme, *target)
    correction = reme.git("log", "--format=%H", "--grep=^CORRECT")  # forgetting gave it another id
    reme.run("reme-review", "undo", correction)
    assert newer not in digest(reme)[STAGING]
    assert files_with(reme, "zorblat") == []


@EITHER_WAY
def test_a_search_of_the_past_does_not_show_it(reme, model, target):
    converse(reme)
    reme.run("reme-search", "--as-of", "2026-03-02", "zorblat")
    forget(reme, *target, env=LATER)
    assert files_with(reme, "zorblat") == []
    assert reme.run("reme-search", "--as-of", "2026-03-02", "zorblat", expect=1).stdout == ""
