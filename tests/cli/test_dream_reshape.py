"""A note that outgrows its subject is split, and one subject under two names ends as one note."""

import pytest

import scribe
from changes import add, apply, change, create
from notes import assert_sound, daily, digest, review_branches

GARDEN = "digest/wiki/garden.md"
TOPICS = ["beds", "pond", "shed"]
PADDING = "as it always has been and as it always will be, whatever may be said about it then or by whom or why"
LONG = [f"Garden {topic} item {number} is kept in order, {PADDING}." for topic in TOPICS for number in range(25)]
NEWS = "Garden beds are dug over by hand."


def known(reme):
    return sorted(line for lines in digest(reme).values() for line in lines)


@pytest.fixture
def garden(reme):
    """A long note with a section for each topic, and news of it."""
    source = daily(reme, *LONG, day="2026-02-01")
    edits = [add(line, source, section=line.split()[1].title()) for line in LONG]
    apply(reme, create(*edits, path=GARDEN, name="Garden"))
    daily(reme, NEWS)


def dream_today(reme, *flags, **options):
    return reme.run("reme-dream", "--date", "2026-03-02", *flags, **options)


def test_a_long_note_is_not_sent_whole_and_is_split_once(reme, model, garden):
    reme.write(GARDEN, reme.read(GARDEN).replace("## Pond\n", "## Pond\n\n- Garden pond is mine to clean.\n"))
    dream_today(reme)
    [sent] = model.inputs("integrate")
    assert sent["notes"][0]["statements_not_shown"] > 0
    assert list(digest(reme)) == ["digest/wiki/garden-pond.md", "digest/wiki/garden-shed.md", GARDEN]
    assert known(reme) == sorted([*LONG, NEWS, "Garden pond is mine to clean."])
    assert "Garden pond is mine to clean." in digest(reme)[GARDEN]
    daily(reme, NEWS, "Garden beds were sown.")
    dream_today(reme)
    assert model.tasks().count("split") == 1
    assert_sound(reme)


def test_without_a_model_a_long_note_is_split_by_its_sections(reme, garden):
    unit = {"name": "Garden", "evidence": [{"source": "daily/2026-03-02/talk.md", "quote": NEWS}]}
    reme.run("reme-dream", "apply", stdin=reme.run("reme-dream", "integrate", stdin=[unit]).stdout)
    parts = [lines for path, lines in digest(reme).items() if path != GARDEN]
    assert {len({line.split()[1] for line in lines}) for lines in parts} == {1}
    assert known(reme) == sorted([*LONG, NEWS])


def test_an_undone_split_is_not_made_again(reme, model, garden):
    dream_today(reme)
    for commit in reme.git("log", "--format=%H", "--grep=^MOVE").split():
        reme.run("reme-review", "undo", commit)
    daily(reme, NEWS, "Garden beds were sown.")
    dream_today(reme)
    assert list(digest(reme)) == [GARDEN]


def test_a_split_that_failed_costs_no_statement_and_is_tried_on_the_next_run(reme, model, garden):
    model.answer = lambda sent: "I would rather not." if sent.task == "split" else scribe.answer(sent)
    assert "stays pending" in dream_today(reme, expect=2).stderr
    assert known(reme) == sorted([*LONG, NEWS])
    model.answer = scribe.answer
    dream_today(reme)
    assert len(digest(reme)) == 3


def test_one_statement_that_begins_another_does_not_stop_a_split(reme, model, garden):
    lines = "Garden pond is deep", "Garden pond is deep at the far end"
    source = daily(reme, *lines, day="2026-02-02")
    apply(reme, change("REFINE", *(add(line, source, section="Pond") for line in lines), path=GARDEN))
    dream_today(reme)
    assert "digest/wiki/garden-pond.md" in digest(reme)


def tell(reme, model, name, text, day, same_as=()):
    """A dream in which the model files a line under a name of its choice."""
    daily(reme, text, day=day)
    unit = {"name": name, "bucket": "personal", "summary": text, "everywhere": False, "lines": [1]}
    model.script = [{"units": [unit]}, lambda sent: scribe.answer(sent) | {"same_as": list(same_as)}]
    reme.run("reme-dream")


NAMES = [("Maya", "Maya Chen"), ("Maya Chen", "Maya")]


@pytest.mark.parametrize(("first", "second"), NAMES)
def test_a_model_merges_two_names_and_either_then_finds_the_note(reme, model, first, second):
    tell(reme, model, first, "She leads the design team.", "2026-02-01")
    tell(reme, model, second, "She lives in Leeds.", "2026-02-10", same_as=digest(reme))
    tell(reme, model, first, "She plays the cello.", "2026-02-20")
    assert (len(digest(reme)), len(known(reme))) == (1, 3)


def test_a_model_is_shown_the_note_under_the_other_name(reme, model):
    tell(reme, model, "Maya", "Maya leads the design team.", "2026-02-01")
    tell(reme, model, "Maya Chen", "Maya Chen lives in Leeds.", "2026-02-10")
    assert "digest/personal/maya.md" in [note["path"] for note in model.inputs("integrate")[-1]["notes"]]


def test_a_merge_of_unlike_names_is_held(reme, model):
    tell(reme, model, "Maya", "She leads the design team.", "2026-02-01")
    tell(reme, model, "Priya", "She lives in Leeds.", "2026-02-10", same_as=digest(reme))
    assert (len(digest(reme)), len(review_branches(reme))) == (2, 1)


def mention(reme, *names):
    """A dream without a model after each name. Returns how many statements each Maya's note has."""
    deeds = ["leads the design team", "lives in Leeds", "works at the harbour office"]
    for number, name in enumerate(names):
        daily(reme, f"My colleague {name} {deeds[number]}.", day=f"2026-02-1{number}")
        reme.run("reme-dream")
    return sorted(len(lines) for path, lines in digest(reme).items() if "maya" in path)


@pytest.mark.parametrize("names", NAMES)
def test_without_a_model_a_first_name_and_a_full_name_end_as_one_note(reme, names):
    assert mention(reme, *names) == [2]


def test_two_people_with_one_first_name_stay_apart(reme):
    assert (mention(reme, "Maya Chen", "Maya Okafor"), review_branches(reme)) == ([1, 1], [])


def test_a_note_begun_under_a_first_name_does_not_take_in_everyone_of_that_name(reme):
    assert mention(reme, "Maya", "Maya Chen", "Maya Okafor") == [1, 2]
