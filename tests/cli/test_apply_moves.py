"""RETRACT takes a statement out of force, and MOVE takes it to another note."""

import pytest

from changes import (
    CORRECTION,
    FIRST,
    FRIDAY,
    HOST,
    MONDAY,
    NEW_PORT,
    OLD_PORT,
    STAGING,
    add,
    apply,
    change,
    confirm,
    create,
    statuses,
)
from notes import assert_sound, daily, digest, field, section, sources, subjects

pytestmark = pytest.mark.usefixtures("staging")

RACK = "digest/wiki/rack.md"
GONE = "Staging has left the Leeds rack."


def retract(old, source):
    return change("RETRACT", {"op": "remove", "old": old, "source": source, "quote": GONE})


def move(*olds, to=RACK, **fields):
    return change("MOVE", *({"op": "move", "old": old, "to": to} for old in olds), **fields)


def start_rack(reme, text="Backups run every night.", source=FRIDAY, **fields):
    apply(reme, create(add(text, source), path=RACK, name="Rack", **fields))


def test_retract_keeps_the_statement_as_superseded_and_does_so_once(reme):
    source = daily(reme, GONE)
    assert statuses(apply(reme, retract(HOST, source), retract(HOST, source))) == ["applied", "unchanged"]
    assert digest(reme) == {STAGING: [OLD_PORT]}
    assert section(reme.read(STAGING), "Superseded") == [f"{HOST} (superseded 2026-03-02 by [[{source}]])"]


@pytest.mark.parametrize(("old", "day"), [(HOST, "2026-02-01"), ("the Leeds rack", "2026-03-02")])
def test_older_evidence_retracts_nothing_and_nor_does_a_part_of_a_statement(reme, old, day):
    assert statuses(apply(reme, retract(old, daily(reme, GONE, day=day)), expect=2)) == ["refused"]
    assert digest(reme) == {STAGING: [OLD_PORT, HOST]}


def test_a_retracted_statement_returns_on_newer_evidence_alone(reme):
    apply(reme, retract(HOST, daily(reme, GONE, day="2026-03-01")))
    assert statuses(apply(reme, change("REFINE", add(HOST, FRIDAY)))) == ["unchanged"]
    assert statuses(apply(reme, change("REFINE", add(HOST, daily(reme, HOST))))) == ["applied"]


def test_a_split_takes_each_statements_own_sources_along_in_one_commit(reme):
    apply(reme, change("CORROBORATE", confirm(HOST)))
    assert statuses(apply(reme, move(HOST, name="Rack"), move(HOST))) == ["applied", "unchanged"]
    assert digest(reme) == {RACK: [HOST], STAGING: [OLD_PORT]}
    assert (sources(reme.read(RACK)), sources(reme.read(STAGING))) == ([MONDAY, FRIDAY], [MONDAY])
    assert field(reme.read(RACK), "split_from") == f"[[{STAGING}]]"
    assert subjects(reme)[-1].startswith(f"MOVE {STAGING}")
    assert_sound(reme)


def test_a_merge_hands_on_the_name_the_past_and_the_links_and_can_be_undone(reme):
    apply(reme, CORRECTION)
    start_rack(reme)
    reme.write("digest/wiki/mine.md", f"See [[{STAGING}|the test site]].\n")
    before = digest(reme)
    apply(reme, move(NEW_PORT, HOST))
    text = reme.read(RACK)
    assert digest(reme) == {"digest/wiki/mine.md": [], RACK: ["Backups run every night.", NEW_PORT, HOST]}
    assert "Staging" in text.split("\n---")[0].partition("aliases:")[2]
    assert section(text, "Superseded") == [f"{OLD_PORT} (superseded 2026-02-27 by [[{FRIDAY}]])"]
    assert reme.read("digest/wiki/mine.md") == f"See [[{RACK}|the test site]].\n"
    reme.run("reme-review", "undo", "--last")
    assert digest(reme) == before
    assert STAGING in reme.read("digest/wiki/mine.md")
    assert_sound(reme)


@pytest.mark.parametrize(
    ("anchor", "mine"),
    [
        (f"- {HOST}\n", "\n```\nssh leeds\n```\n"),
        (f"- {HOST}\n", "\n## Ask Priya first\n"),
        ("---\n", "owner: Priya\n"),
    ],
    ids=["code", "heading", "field"],
)
def test_a_merge_loses_nothing_that_was_written_by_hand(reme, anchor, mine):
    start_rack(reme)
    reme.write(STAGING, reme.read(STAGING).replace(anchor, anchor + mine, 1))
    apply(reme, move(OLD_PORT, HOST))
    assert any(mine.strip() in reme.read(path) for path in digest(reme))


def test_a_nested_item_stays_under_the_statement_that_it_belongs_to(reme):
    reme.write(STAGING, reme.read(STAGING).replace(f"- {HOST}\n", f"- {HOST}\n  - Its key is at reception.\n"))
    [outcome] = apply(reme, move(HOST), expect=2)
    assert "a nested list" in outcome["reason"]
    assert f"- {HOST}\n  - Its key is at reception.\n" in reme.read(STAGING)


def test_a_move_does_not_revive_what_the_other_note_has_superseded(reme):
    start_rack(reme, OLD_PORT, MONDAY)
    apply(reme, CORRECTION | {"path": RACK})
    apply(reme, move(OLD_PORT, HOST))
    assert digest(reme) == {RACK: [NEW_PORT, HOST]}


def test_a_whole_statement_can_be_moved_though_another_begins_with_it(reme):
    short, long = "The rack is locked", "The rack is locked by Priya at night"
    source = daily(reme, short, long)
    apply(reme, change("REFINE", add(short, source), add(long, source)))
    assert statuses(apply(reme, move(short))) == ["applied"]


def test_a_moved_statement_is_not_added_to_its_old_note_again_and_can_still_be_traced(reme):
    apply(reme, move(HOST))
    assert statuses(apply(reme, FIRST, change("REFINE", add(HOST)))) == ["unchanged", "unchanged"]
    line = reme.read(RACK).splitlines().index(f"- {HOST}") + 1
    assert MONDAY in reme.run("reme-review", "why", f"{RACK}:{line}").stdout


@pytest.mark.parametrize("to", [STAGING, "", "daily/2026-03-02/rack.md", "digest/wiki/rack.txt", RACK])
def test_a_move_goes_only_to_another_digest_note_of_the_same_project(reme, to):
    start_rack(reme, project="harbour")
    before = digest(reme)
    assert statuses(apply(reme, move(HOST, to=to), expect=2)) == ["refused"]
    assert digest(reme) == before


def test_moving_the_assistants_words_into_a_personal_note_is_held(reme):
    apply(reme, change("REFINE", add("You prefer short replies.", FRIDAY)))
    assert statuses(apply(reme, move("You prefer short replies.", to="digest/personal/style.md"))) == ["held"]


def test_a_held_merge_accepted_later_leaves_newer_statements_alone(reme):
    apply(reme, move(OLD_PORT, HOST), flags=["--review"])
    apply(reme, change("REFINE", add("Backups run every night.", FRIDAY)))
    reme.run("reme-review", "accept", "--all")
    assert digest(reme) == {RACK: [OLD_PORT, HOST], STAGING: ["Backups run every night."]}
