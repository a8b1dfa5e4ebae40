"""Input that fails, further sources, and what else happens while a dream runs."""

import pytest

import scribe
from changes import HOST, NEW_PORT, OLD_PORT, STAGING, add, apply, change, create, replace, statuses
from harness import complaint
from mock_model import Http
from notes import assert_sound, daily, digest, review_branches, sources

ALDER, BIRCH, CEDAR = (f"{name} grows by the gate." for name in ("alder", "birch", "cedar"))
DOCS = "--set", "dream.sources=docs"


def known(reme):
    return sorted(line for lines in digest(reme).values() for line in lines)


def fail_on(model, task, word, reply="I would rather not."):
    model.answer = lambda sent: reply if sent.task == task and word in str(sent.input) else scribe.answer(sent)


@pytest.mark.parametrize("task", ["extract", "integrate"])
def test_bad_input_holds_nothing_back_and_is_parked_after_three_runs_until_retry(reme, model, task):
    daily(reme, "alder is refused.", day="2026-02-20", name="bad")
    daily(reme, BIRCH, day="2026-02-20")
    daily(reme, CEDAR)
    fail_on(model, task, "refused")
    errors = [reme.run("reme-dream", expect=2).stderr for _ in range(3)]
    assert ["parked" in error for error in errors] == [False, False, True]
    assert known(reme) == [BIRCH, CEDAR]
    model.answer, calls = scribe.answer, len(model.requests)
    assert "bad.md" in reme.run("reme-dream").stderr
    assert len(model.requests) == calls
    reme.run("reme-dream", "--retry")
    assert known(reme) == ["alder is refused.", BIRCH, CEDAR]
    assert reme.run("reme-dream").stderr == ""


def test_a_line_with_several_units_fails_once_a_run(reme, model):
    daily(reme, "Alder, birch and cedar grow by the gate.")
    unit = {"bucket": "wiki", "summary": "It grows.", "everywhere": False, "lines": [1]}
    model.script = [{"units": [unit | {"name": name} for name in ("Alder", "Birch", "Cedar")]}]
    fail_on(model, "integrate", "gate")
    assert "parked" not in reme.run("reme-dream", expect=2).stderr


def test_an_outage_parks_nothing(reme, model):
    daily(reme, ALDER)
    model.answer = Http(401, {"error": {"message": "bad key"}})
    for _ in range(4):
        assert "stays pending" in reme.run("reme-dream", expect=2).stderr
    model.answer = scribe.answer
    reme.run("reme-dream")
    assert known(reme) == [ALDER]


def test_a_note_that_cannot_be_cited_holds_nothing_back(reme, model):
    daily(reme, ALDER, day="2026-02-20", name="a#b")
    daily(reme, BIRCH)
    assert "a#b.md" in complaint(reme.run("reme-dream", expect=2))
    assert known(reme) == [BIRCH]


def test_the_same_words_in_two_projects_on_one_day_are_both_dreamt(reme, model):
    daily(reme, OLD_PORT, name="one", project="airport")
    reme.run("reme-dream")
    daily(reme, OLD_PORT, name="two", project="harbour")
    reme.run("reme-dream")
    assert known(reme) == [OLD_PORT, OLD_PORT]


def test_two_runs_at_once_do_the_work_once(reme, model):
    daily(reme, ALDER, BIRCH, CEDAR)
    runs = [reme.start("reme-dream") for _ in range(2)]
    outputs = [run.communicate()[0] for run in runs]
    assert [run.returncode for run in runs] == [0, 0]
    assert outputs.count(b"nothing new\n") == 1
    assert (known(reme), model.tasks().count("integrate")) == ([ALDER, BIRCH, CEDAR], 3)
    assert_sound(reme)


def meanwhile(model, act):
    """Acts while the model is thinking about the first unit."""
    model.script = [scribe.answer, lambda sent: (act(), scribe.answer(sent))[1]]


@pytest.mark.parametrize("exists", [True, False])
def test_a_hand_edit_during_a_run_is_kept_and_committed_on_its_own(reme, model, exists):
    path = "digest/wiki/alder.md"
    if exists:
        reme.write(path, "# Alder\n")
    daily(reme, ALDER)
    meanwhile(model, lambda: reme.write(path, "# Alder\n\n- Planted by my aunt.\n"))
    reme.run("reme-dream", expect=0 if exists else 2)
    reme.run("reme-dream")
    assert digest(reme) == {path: ["Planted by my aunt.", ALDER]}
    assert "aunt" not in reme.git("log", "-p", "-U0", "--grep=^REFINE")
    assert_sound(reme)


def test_text_appended_during_a_run_waits_for_the_next(reme, model):
    daily(reme, ALDER)
    meanwhile(model, lambda: daily(reme, ALDER, BIRCH))
    reme.run("reme-dream")
    reme.run("reme-dream")
    assert known(reme) == [ALDER, BIRCH]


def test_a_line_deleted_during_a_run_stays_deleted(reme, model):
    daily(reme, ALDER, "alder likes wet ground.", day="2026-03-01")
    reme.run("reme-dream")
    path = "digest/wiki/alder.md"
    daily(reme, "alder has catkins.")
    meanwhile(model, lambda: reme.write(path, reme.read(path).replace(f"- {ALDER}\n", "")))
    reme.run("reme-dream")
    assert digest(reme) == {path: ["alder likes wet ground.", "alder has catkins."]}


@pytest.mark.parametrize("folder", ["docs", "docs/", "./docs"])
def test_a_further_source_is_dreamt_once_and_left_as_it_is(reme, model, folder):
    reme.write("docs/trees/alder.md", f"{ALDER}\n")
    assert reme.run("reme-dream").stdout == "nothing new\n"
    flags = "--set", f"dream.sources={folder}"
    reme.run("reme-dream", *flags)
    assert sources(reme.read("digest/wiki/alder.md")) == ["docs/trees/alder.md"]
    assert reme.run("reme-dream", *flags, env={"REME_NOW": "2026-03-09T12:00:00Z"}).stdout == "nothing new\n"
    assert reme.read("docs/trees/alder.md") == f"{ALDER}\n"


def test_a_missing_source_folder_is_named_and_holds_nothing_back(reme, model):
    daily(reme, ALDER)
    assert "docs" in reme.run("reme-dream", *DOCS, expect=2).stderr
    assert known(reme) == [ALDER]


def test_the_same_line_in_a_document_on_another_subject_is_new(reme, model):
    for name in ("Alder", "Birch"):
        reme.write(f"docs/{name}.md", f"# {name}\n\nWater it twice a week.\n")
        reme.run("reme-dream", *DOCS)
    assert [sent["notes"][0]["name"] for sent in model.inputs("extract")] == ["Alder", "Birch"]


def test_a_document_alone_makes_no_personal_statement(reme):
    reme.write("docs/me.md", f"{HOST}\n")
    apply(reme, create(add(HOST, "docs/me.md"), path="digest/personal/me.md"), flags=DOCS)
    assert (digest(reme), len(review_branches(reme))) == ({}, 1)


def test_an_older_daily_note_does_not_supersede_a_dated_document(reme):
    reme.write("docs/ports.md", f"---\ndate: 2026-03-01\n---\n\n{NEW_PORT}\n")
    apply(reme, create(add(NEW_PORT, "docs/ports.md")), flags=DOCS)
    stale = change("CORRECT", replace(NEW_PORT, OLD_PORT, daily(reme, OLD_PORT, day="2026-01-05")))
    assert statuses(apply(reme, stale, flags=DOCS, expect=2)) == ["refused"]
    assert digest(reme) == {STAGING: [NEW_PORT]}


@pytest.mark.parametrize("name", ["Redis", "Grafana", "The Hague", "Jean-Luc Picard"])
def test_an_older_note_is_linked_to_a_new_one_that_it_mentions(reme, name):
    daily(reme, f"Maya Chen maintains {name} for the billing team.", day="2026-02-20")
    daily(reme, f"{name} is hosted in Frankfurt.")
    reme.run("reme-dream")
    assert f".md|{name}]]" in reme.read("digest/personal/maya-chen.md")


def test_a_link_out_of_the_workspace_with_a_subjects_name_holds_nothing_back(reme):
    outside = reme.home / "kafka.md"
    outside.write_text("# Kafka\n")
    (reme.root / "digest/wiki").mkdir(parents=True)
    (reme.root / "digest/wiki/kafka.md").symlink_to(outside)
    daily(reme, "Kafka runs on port 9092 in production.")
    reme.run("reme-dream")
    assert "9092" in reme.read("digest/wiki/kafka-2.md")
    assert outside.read_text() == "# Kafka\n"
