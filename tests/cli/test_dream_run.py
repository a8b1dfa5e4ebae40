"""Which daily text a dream takes up, and that it takes each piece once."""

import re
import shutil

import pytest

from harness import EXAMPLES, Reme, complaint, records_in
from notes import assert_sound, daily, digest, field, review_branches, subjects

ENGINES = ["model", "extractive"]


def fact(name):
    return f"{name} grows by the gate."


def names(reme):
    return [path.removeprefix("digest/wiki/").removesuffix(".md") for path in digest(reme)]


def lines_sent(model):
    return [line["text"] for sent in model.inputs("extract") for note in sent["notes"] for line in note["lines"]]


def capture_example(reme, engine):
    reme.run("reme-memory", "--engine", engine, EXAMPLES / "analyst/2026-03-02_skarvholm-results.jsonl")


@pytest.mark.parametrize("engine", ENGINES)
def test_the_stages_piped_together_equal_a_run(reme, model, tmp_path, engine):
    piped = Reme(tmp_path / "piped")
    piped.env |= model.env
    capture_example(reme, "extractive")
    shutil.copytree(reme.root, piped.root, dirs_exist_ok=True)

    reme.run("reme-dream", "--engine", engine)
    stream = piped.run("reme-dream", "extract", "--engine", engine, "--max-units", 50).stdout
    for stage in ("integrate", "apply", "tag"):
        stream = piped.run("reme-dream", stage, "--engine", engine, stdin=stream).stdout

    assert digest(reme) != {}
    assert piped.snapshot(without=[".git", ".state", "metadata"]) == reme.snapshot(
        without=[".git", ".state", "metadata"]
    )
    assert subjects(piped) == subjects(reme)
    assert piped.run("reme-dream", "extract", "--engine", engine).stdout == ""


def test_extract_prints_units_with_their_evidence_and_marks_nothing_done(reme, model):
    source = daily(reme, fact("Alder"))
    [unit] = reme.json("reme-dream", "extract")
    assert (unit["name"], unit["bucket"], unit["paths"]) == ("Alder", "wiki", [source])
    assert unit["evidence"] == [{"source": source, "quote": fact("Alder")}]
    assert reme.json("reme-dream", "extract") == [unit]


def test_a_person_can_stand_in_for_extract(reme):
    unit = {"name": "Alder", "evidence": [{"source": daily(reme, fact("Alder")), "quote": fact("Alder")}]}
    reme.run("reme-dream", "apply", stdin=reme.run("reme-dream", "integrate", stdin=[unit]).stdout)
    assert list(digest(reme).values()) == [[fact("Alder")]]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--date", "2026-03-01"], ["birch", "cedar"]),
        (["--date", "2026-03-01", "--days", "1"], ["cedar"]),
        (["--date", "2026-03-01", "--days", "60"], ["alder", "birch", "cedar"]),
        (["--date", "2026-02-20"], []),
        ([], ["alder", "birch", "cedar", "elder"]),
    ],
)
def test_a_date_chooses_the_window_and_without_one_the_backlog_is_taken_oldest_first(reme, model, flags, expected):
    days = {"alder": "01-05", "birch": "02-28", "cedar": "03-01", "elder": "03-02", "fir": "03-03"}
    for name, day in days.items():
        daily(reme, fact(name), day=f"2026-{day}")
    reme.run("reme-dream", *flags)
    assert names(reme) == expected
    assert lines_sent(model) == [fact(name) for name in expected]


FIVE = ["alder", "birch", "cedar", "elder", "fir"]


def test_max_units_defers_and_never_drops(reme, model):
    daily(reme, *map(fact, FIVE))
    command = "reme-dream", "--date", "2026-03-02", "--max-units", 2
    assert "3 units left for the next run" in reme.run(*command).stdout
    assert names(reme) == FIVE[:2]
    reme.run(*command)
    assert names(reme) == FIVE[:4]
    reme.run(*command)
    assert names(reme) == FIVE
    assert reme.run(*command).stdout == "nothing new\n"


def test_without_a_date_a_run_goes_on_batch_after_batch(reme, model):
    daily(reme, *map(fact, FIVE[:3]), day="2026-02-20")
    daily(reme, *map(fact, FIVE[3:]))
    reme.run("reme-dream", "--max-units", 2)
    assert names(reme) == FIVE


def test_extract_prints_five_units_and_says_how_many_wait(reme, model):
    daily(reme, *map(fact, [*FIVE, "hazel"]))
    result = reme.run("reme-dream", "extract")
    assert [unit["name"] for unit in records_in(result.stdout)] == FIVE
    assert "1 unit left" in result.stderr


def test_a_rename_an_append_or_new_line_endings_bring_only_the_new_text(reme, model):
    path = daily(reme, fact("alder"))
    reme.run("reme-dream")
    reme.write("daily/2026-03-02/renamed.md", (reme.read(path) + f"- user: {fact('birch')}\n").replace("\n", "\r\n"))
    (reme.root / path).unlink()
    reme.run("reme-dream")
    assert lines_sent(model) == [fact("alder"), fact("birch")]
    assert names(reme) == ["alder", "birch"]


def test_lines_that_gave_no_unit_are_not_read_again(reme, model):
    daily(reme, "Lovely weather today.")
    model.script = [{"units": []}]
    reme.run("reme-dream")
    assert reme.run("reme-dream").stdout == "nothing new\n"
    assert model.tasks() == ["extract"]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_second_run_makes_no_model_call_and_changes_no_byte(reme, model, engine):
    capture_example(reme, "extractive")
    reme.run("reme-dream", "--engine", engine)
    before, calls = reme.snapshot(), len(model.requests)
    result = reme.run("reme-dream", "--engine", engine, env={"REME_NOW": "2026-03-03T23:00:00Z"})
    assert result.stdout == "nothing new\n"
    assert (reme.snapshot(), len(model.requests)) == (before, calls)


@pytest.mark.parametrize("engine", ENGINES)
def test_losing_the_state_duplicates_nothing_and_revives_nothing(reme, model, engine):
    capture_example(reme, "extractive")
    reme.run("reme-dream", "--engine", engine)
    (reme.root / next(iter(digest(reme)))).unlink()
    before = digest(reme)
    shutil.rmtree(reme.root / ".state")
    reme.run("reme-dream", "--engine", engine)
    assert (digest(reme), review_branches(reme)) == (before, [])
    assert_sound(reme)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_line_deleted_by_hand_does_not_return_from_its_renamed_source(reme, model, engine):
    path = daily(reme, "I prefer tabs to spaces.", "I prefer short commit messages.")
    reme.run("reme-dream", "--engine", engine)
    for note in digest(reme):
        reme.write(note, re.sub(r"(?m)^- .*tabs.*\n", "", reme.read(note)))
    before = digest(reme)
    (reme.root / path).rename(reme.root / "daily/2026-03-02/renamed.md")
    shutil.rmtree(reme.root / ".state")
    reme.run("reme-dream", "--engine", engine)
    assert digest(reme) == before


def test_a_dry_run_prints_every_days_diff_and_leaves_the_work_pending(reme, model):
    daily(reme, fact("alder"), day="2026-03-01")
    daily(reme, "alder likes wet ground.")
    before = reme.snapshot(without=[".state"])
    output = reme.run("reme-dream", "--dry-run").stdout
    assert f"\n - {fact('alder')}\n+- alder likes wet ground.\n" in output
    assert reme.snapshot(without=[".state"]) == before
    reme.run("reme-dream")
    assert digest(reme) == {"digest/wiki/alder.md": [fact("alder"), "alder likes wet ground."]}


def test_a_run_under_review_holds_everything_and_counts_it_as_done(reme, model):
    daily(reme, fact("alder"), fact("birch"))
    reme.run("reme-dream", "--review")
    assert (digest(reme), len(review_branches(reme))) == ({}, 2)
    assert reme.run("reme-dream").stdout == "nothing new\n2 changes held in all; see reme-review pending\n"


def test_two_projects_get_a_note_each_on_one_subject(reme, model):
    daily(reme, "Staging listens on port 8080.", name="one", project="airport")
    daily(reme, "Staging listens on port 9090.", name="two", project="harbour")
    reme.run("reme-dream")
    assert {field(reme.read(path), "project"): lines for path, lines in digest(reme).items()} == {
        "airport": ["Staging listens on port 8080."],
        "harbour": ["Staging listens on port 9090."],
    }


def test_tag_names_what_a_note_spells_out_once_and_leaves_the_users_notes_alone(reme, staging, model):
    reme.write("digest/wiki/mine.md", "Leeds is where I live.\n")
    model.script = [{"notes": [{"path": "digest/wiki/staging.md", "tags": ["Leeds", "Atlantis"]}]}]
    assert reme.json("reme-dream", "tag") == [
        {"action": "TAG", "path": "digest/wiki/staging.md", "status": "applied", "tags": ["Leeds"]}
    ]
    assert reme.json("reme-dream", "tag") == []
    assert model.tasks() == ["tag"]
    assert subjects(reme)[-1] == "Tag digest/wiki/staging.md"
    assert reme.read("digest/wiki/mine.md") == "Leeds is where I live.\n"
    assert [hit["path"] for hit in reme.json("reme-search", "--tag", "Leeds", "rack")] == ["digest/wiki/staging.md"]


def test_an_empty_workspace_is_nothing_to_do(reme):
    assert reme.run("reme-dream").stdout == "nothing new\n"
    assert not (reme.root / ".git").exists()


@pytest.mark.parametrize("flags", [["--date", "2026-02-30"], ["--days", "0"], ["--max-units", "many"], ["tonight"]])
def test_a_bad_argument_is_named_in_one_line(reme, flags):
    assert flags[-1] in complaint(reme.run("reme-dream", *flags, expect=2))
    assert reme.snapshot() == {}
