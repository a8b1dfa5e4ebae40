"""`forget` erases all that it can, keeps the rest from view, and takes nothing else."""

import shutil

import pytest

from changes import BACKUPS, STAGING, apply
from harness import complaint
from machines import converge, machines, sync
from notes import assert_sound, capture, daily, digest, stored_texts, subjects, user
from test_forget import EITHER_WAY, LUNCH, RACK, SECRET, converse, files_with, forget
from test_forget_history import assert_purged

LETTER = "Clinic letter\n\nThe patient was treated by Zorblat in May.\n\nParking is free on Sundays.\n"


def objects_of(reme, repository):
    return reme.git("log", "--all", "--patch", "--format=%B", cwd=repository).lower()


def hub_for(reme, name="hub.git"):
    reme.git("init", "--bare", "--initial-branch=main", reme.home / name)
    return reme.home / name


def all_shown(reme):
    asked = [("log", "--patch"), ("log", "--patch", "--json"), ("show", "--as-of", "2026-03-02"), ("statements",)]
    return "".join(reme.run("reme-review", *words).stdout for words in asked).lower()


@EITHER_WAY
def test_a_history_that_was_never_shared_loses_it(reme, model, target):
    converse(reme)
    records = forget(reme, *target)
    assert [record["removed"] for record in records if record["kind"] == "history"] == [True]
    assert_purged(reme)
    hub = hub_for(reme)
    reme.run("reme", "sync", hub)
    assert "zorblat" not in objects_of(reme, hub)


@EITHER_WAY
def test_shared_commits_stay_but_are_neither_shown_nor_sent_anywhere_new(reme, model, target):
    converse(reme)
    hub, other = hub_for(reme), hub_for(reme, "other.git")
    reme.run("reme", "sync", hub)
    shared = reme.git("rev-parse", "HEAD")
    assert "a remote has them too" in str(forget(reme, *target))
    assert reme.git("merge-base", "HEAD", shared) == shared
    assert "zorblat" not in all_shown(reme)
    assert RACK.lower() in all_shown(reme)
    reme.run("reme", "sync")
    assert "holds text that was forgotten" in complaint(reme.run("reme", "sync", other, expect=2))
    assert reme.git("for-each-ref", cwd=other) == ""
    forget(reme, "--purge-history", *target)
    reme.run("reme", "sync", other)
    assert "zorblat" not in objects_of(reme, other)


def test_what_was_said_after_the_last_sync_never_travels(tmp_path):
    laptop, desktop = machines(tmp_path, 2)
    daily(laptop, RACK, "Staging was bought by Zorblat.", day="2026-03-01")
    laptop.run("reme-dream")
    converge(laptop, desktop)
    daily(laptop, SECRET, "Staging is managed by Dana.")
    laptop.run("reme-dream")
    daily(desktop, "Staging has 4 cores.", name="other")
    desktop.run("reme-dream")
    sync(desktop)
    forget(laptop, "--matching", "zorblat")
    assert sorted(converge(laptop, desktop)[STAGING]) == ["Staging has 4 cores.", "Staging is managed by Dana.", RACK]
    assert SECRET.lower() not in objects_of(laptop, tmp_path / "hub.git")


def test_a_repository_of_the_user_keeps_its_commits_and_sends_none(reme, model):
    reme.git("init")
    converse(reme)
    before = subjects(reme)
    assert "ReMe did not make this repository" in str(forget(reme, "--matching", "zorblat"))
    assert subjects(reme)[: len(before)] == before
    assert "zorblat" not in all_shown(reme)
    assert "forgotten" in complaint(reme.run("reme", "sync", hub_for(reme), expect=2))


def test_a_tag_that_only_the_forgotten_sentence_gave_goes_with_it(reme):
    capture(reme, [user("My sister lives in Porto."), user("My sister's friend Zorblat lives on Elm Street.")])
    assert "Elm_Street" in reme.read(reme.files("daily/*/*.md")[0])
    forget(reme, "--matching", "zorblat")
    assert files_with(reme, "elm_street") == []


def test_a_stash_is_named_as_the_reason(reme, staging):
    apply(reme, BACKUPS)
    reme.write(STAGING, reme.read(STAGING) + "Unfinished.\n")
    reme.git("stash")
    assert "it has a stash" in str(forget(reme, "--matching", "backups"))
    assert "Unfinished" in reme.git("stash", "show", "--patch")


def test_it_outlives_the_state(reme):
    messages = [user(SECRET, id="1", created_at="2026-03-01T09:00:00Z"), user(LUNCH, id="2")]
    capture(reme, messages)
    forget(reme, "--matching", "zorblat")
    shutil.rmtree(reme.root / ".state")
    capture(reme, messages, session="again")
    assert files_with(reme, "zorblat") == []


def test_another_machine_keeps_only_what_was_said_anew(tmp_path):
    laptop, desktop = machines(tmp_path, 2)
    capture(desktop, [user(SECRET), user(RACK)], "--date", "2026-03-01")
    desktop.run("reme-dream")
    converge(desktop, laptop)
    forget(laptop, "--matching", "zorblat")
    sync(laptop)
    desktop.env["REME_NOW"] = "2026-03-04T12:00:00Z"
    capture(desktop, [user("What does Zorblat mean?")], session="later")
    assert list(converge(desktop, laptop).values()) == [[RACK]]
    assert stored_texts(desktop) + stored_texts(desktop, "later") == [RACK, "What does Zorblat mean?"]


@pytest.mark.parametrize(
    ("words", "target", "bystander"),
    [
        ("C++", "I write C++ at work.", "I take vitamin C every morning."),
        ("c#", "I write C# at work.", "I write C++ at home."),
        (".NET", "Billing runs on .NET today.", "My net salary is 4100 euros."),
        ("$500", "I owe Marta $500 for the flight.", "The gateway returns 500 on timeouts."),
        ("20%", "My raise was 20%.", "The team has 20 people."),
        ("500", "I owe Marta $500 for the flight.", "I owe Jon $5000."),
    ],
)
def test_the_signs_of_a_word_count(reme, words, target, bystander):
    capture(reme, [user(target), user(bystander)])
    reme.run("reme-dream")
    forget(reme, "--matching", words)
    assert files_with(reme, target, without=()) == []
    capture(reme, [user(target), user(bystander)], session="undated")
    assert stored_texts(reme) == stored_texts(reme, "undated") == [bystander]


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [("letter.txt", LETTER, "letter.txt"), ("letter.html", LETTER.replace("\n\n", "<p>"), "letter.html.md")],
)
def test_a_copy_of_a_document_loses_the_words(reme, name, text, left):
    original = reme.write(reme.cwd / name, text)
    reme.run("reme-resource", "add", original)
    reme.run("reme-dream")
    forget(reme, "--matching", "zorblat")
    reme.run("reme", "nightly")
    assert_purged(reme)
    assert reme.files("resource/2*/*") == [f"resource/2026-03-02/{left}"]
    assert "Parking is free" in reme.read(f"resource/2026-03-02/{left}")
    assert len(reme.files("daily/*/*.md")) == 1
    assert original.read_text() == text


def test_the_users_own_document_stays_but_is_not_served(reme):
    reme.write("resource/letter.txt", LETTER)
    assert "Zorblat" in reme.run("reme-search", "--in", "resource", "patient").stdout
    assert "resource/letter.txt, which is not ReMe's to edit" in str(forget(reme, "--matching", "zorblat"))
    assert reme.read("resource/letter.txt") == LETTER
    assert "Zorblat" not in reme.run("reme-search", "--in", "resource", "parking", "patient").stdout


def test_the_copy_of_a_deleted_note_loses_the_words(reme):
    reme.write("notes/bills.md", f"{SECRET}\n\n{LUNCH}\n")
    reme.run("reme-note", "delete", "notes/bills.md")
    forget(reme, "--matching", "zorblat")
    assert files_with(reme, "zorblat", without=()) == []
    reme.run("reme-review", "undo", "--last")
    assert reme.read("notes/bills.md").strip() == LUNCH


def test_a_line_typed_below_the_sources_goes_too(reme, staging):
    reme.write(STAGING, f"{reme.read(STAGING)}\n{SECRET}\n")
    forget(reme, "--matching", "zorblat")
    assert_purged(reme)
    assert_sound(reme)
    assert len(digest(reme)[STAGING]) == 2
