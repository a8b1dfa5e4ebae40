"""What becomes of the digest when two machines have both changed it."""

import pytest

from changes import (
    BACKUPS,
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
    create,
    replace,
    statuses,
    write_evidence,
)
from machines import all_proposed, converge, held, machines, sync, why
from notes import daily, digest, section, sources

NIGHTLY = "Backups run every night."
OTHER_PORT = "Staging listens on port 9000."
FERRY, TICKETS = "The ferry leaves at nine.", "Tickets are sold on board."
CROSSING = "digest/wiki/crossing.md"

either_first = pytest.mark.parametrize("order", [1, -1], ids=["laptop-first", "desk-first"])


@pytest.fixture
def pair(tmp_path):
    """A laptop and a desktop, which both have the note on staging."""
    laptop, desk = machines(tmp_path, 2)
    write_evidence(laptop)
    apply(laptop, FIRST)
    sync(laptop, desk)
    return laptop, desk


def begin(machine, text, name, path=CROSSING):
    apply(machine, create(add(text, daily(machine, text, name=name)), path=path, name="Crossing"))


def learn(machine, text, name):
    apply(machine, change("REFINE", add(text, daily(machine, text, name=name))))


def edit(machine, old, new):
    machine.write(STAGING, machine.read(STAGING).replace(old, new))


def correct_both(laptop, desk):
    apply(laptop, CORRECTION)
    apply(desk, change("CORRECT", replace(OLD_PORT, OTHER_PORT, daily(desk, OTHER_PORT, name="port"))))
    return converge(laptop, desk)


def test_changes_to_different_lines_are_both_kept(pair):
    laptop, desk = pair
    apply(laptop, CORRECTION)
    apply(desk, BACKUPS)
    assert converge(*pair) == {STAGING: [NEW_PORT, HOST, NIGHTLY]}
    assert held(laptop) == held(desk) == []


def test_the_same_change_on_both_counts_once(pair):
    for machine in pair:
        apply(machine, CORRECTION, BACKUPS)
    assert converge(*pair) == {STAGING: [NEW_PORT, HOST, NIGHTLY]}
    assert len(section(pair[0].read(STAGING), "Superseded")) == 1


def test_the_second_correction_of_one_fact_is_held_and_can_be_accepted(pair):
    laptop, desk = pair
    assert correct_both(*pair) == {STAGING: [NEW_PORT, HOST]}
    assert OTHER_PORT in all_proposed(desk)
    assert statuses(desk.json("reme-review", "accept", "--all")) == ["accepted"]
    assert sorted(converge(desk, laptop)[STAGING]) == [OTHER_PORT, HOST]
    assert NEW_PORT in "".join(section(laptop.read(STAGING), "Superseded"))
    assert why(laptop, STAGING, OTHER_PORT)[0]["quote"] == OTHER_PORT


def test_the_second_correction_stays_out_once_rejected(pair):
    laptop, desk = pair
    correct_both(*pair)
    desk.run("reme-review", "reject", "--all")
    assert converge(desk, laptop) == {STAGING: [NEW_PORT, HOST]}
    assert held(laptop) == held(desk) == []


def test_two_rewordings_of_one_line_leave_one_held(pair):
    laptop, desk = pair
    edit(laptop, "Leeds", "York")
    edit(desk, "Leeds", "Hull")
    assert converge(*pair) == {STAGING: [OLD_PORT, HOST.replace("Leeds", "York")]}
    desk.run("reme-review", "accept", "--all")
    assert converge(desk, laptop) == {STAGING: [OLD_PORT, HOST.replace("Leeds", "Hull")]}


@pytest.mark.parametrize("path", [CROSSING, "digest/procedure/boat.md"])
def test_the_same_new_subject_ends_as_one_note(pair, path):
    laptop, desk = pair
    begin(laptop, FERRY, "ferry")
    begin(desk, TICKETS, "tickets", path)
    notes = converge(*pair)
    assert (sorted(notes), sorted(notes[CROSSING])) == ([CROSSING, STAGING], [FERRY, TICKETS])
    assert why(laptop, CROSSING, TICKETS)[0]["quote"] == TICKETS


def test_sources_and_why_follow_a_daily_note_that_made_way(pair):
    laptop, desk = pair
    learn(laptop, FERRY, "talk")
    learn(desk, TICKETS, "talk")
    converge(*pair)
    for text in (FERRY, TICKETS):
        [source] = [path for path in sources(laptop.read(STAGING)) if text in laptop.read(path)]
        [origin] = why(laptop, STAGING, text)
        assert (origin["source"]["path"], origin["source"]["changed"]) == (source, False)


@either_first
def test_an_undo_holds_against_the_same_change_made_elsewhere(pair, order):
    for machine in pair:
        apply(machine, BACKUPS)
    pair[0].run("reme-review", "undo", "--last")
    assert converge(*pair[::order]) == {STAGING: [OLD_PORT, HOST]}
    assert statuses(apply(pair[1], BACKUPS)) == ["unchanged"]


@either_first
def test_an_undo_holds_against_a_larger_change_made_elsewhere(pair, order):
    laptop, desk = pair
    apply(laptop, BACKUPS)
    laptop.run("reme-review", "undo", "--last")
    apply(desk, change("REFINE", add(NIGHTLY, FRIDAY), add(FERRY, daily(desk, FERRY))))
    assert converge(*pair[::order]) == {STAGING: [OLD_PORT, HOST, FERRY]}


@either_first
def test_a_rejection_holds_on_the_other_machine(pair, order):
    laptop, desk = pair
    apply(laptop, BACKUPS, flags=["--review"])
    laptop.run("reme-review", "reject", "--all")
    apply(desk, CORRECTION)
    converge(*pair[::order])
    assert statuses(apply(desk, BACKUPS)) == ["unchanged"]


@either_first
def test_undoing_a_new_note_keeps_what_the_other_machine_added(pair, order):
    laptop, desk = pair
    laptop.run("reme-review", "undo", "--last")
    apply(desk, BACKUPS)
    assert converge(*pair[::order]) == {STAGING: [NIGHTLY]}
    assert sources(laptop.read(STAGING)) == [FRIDAY]


def test_a_replayed_change_can_be_undone_on_either_machine(pair):
    laptop, desk = pair
    apply(laptop, CORRECTION)
    [outcome] = apply(desk, BACKUPS)
    converge(*pair)
    laptop.run("reme-review", "undo", outcome["commit"])
    assert converge(*pair) == {STAGING: [NEW_PORT, HOST]}


def test_why_and_the_log_credit_each_side_after_a_merge(pair):
    laptop, desk = pair
    apply(laptop, CORRECTION)
    apply(desk, BACKUPS)
    converge(*pair)
    for machine in pair:
        for text, cited in {
            HOST: ("CREATE", MONDAY),
            NEW_PORT: ("CORRECT", FRIDAY),
            NIGHTLY: ("REFINE", FRIDAY),
        }.items():
            assert [(one["action"], one["source"]["path"]) for one in why(machine, STAGING, text)] == [cited]
        assert sorted(one["action"] for one in machine.json("reme-review", "log")) == ["CORRECT", "CREATE", "REFINE"]


def test_as_of_gives_the_shared_digest_of_that_day(pair):
    laptop, desk = pair
    apply(laptop, CORRECTION, env={"REME_NOW": "2026-03-03T09:00:00Z"})
    apply(desk, BACKUPS, env={"REME_NOW": "2026-03-04T09:00:00Z"})
    for machine in pair:
        machine.env["REME_NOW"] = "2026-03-06T09:00:00Z"
    converge(*pair)

    def known(day):
        text = desk.run("reme-review", "show", "--as-of", day, STAGING).stdout
        return NEW_PORT in text, NIGHTLY in text

    assert [known(f"2026-03-0{day}") for day in (2, 3, 6)] == [(False, False), (True, False), (True, True)]
    assert known("2026-03-05")[0]
    assert digest(desk) == {STAGING: [NEW_PORT, HOST, NIGHTLY]}


@either_first
@pytest.mark.parametrize("path", ["digest/wiki/rack.md", "digest/wiki/test-server.md"])
def test_a_renamed_note_keeps_its_statements(pair, order, path):
    laptop, desk = pair
    (laptop.root / STAGING).rename(laptop.root / path)
    begin(desk, FERRY, "ferry")
    assert converge(*pair[::order]) == {path: [OLD_PORT, HOST], CROSSING: [FERRY]}


def test_a_conflicting_change_that_was_undone_is_not_held(pair):
    laptop, desk = pair
    apply(laptop, CORRECTION)
    apply(desk, change("CORRECT", replace(OLD_PORT, OTHER_PORT, daily(desk, OTHER_PORT, name="port"))))
    desk.run("reme-review", "undo", "--last")
    assert converge(*pair) == {STAGING: [NEW_PORT, HOST]}
    assert held(desk) == []


def test_a_change_that_was_held_is_not_the_last_to_undo(pair):
    correct_both(*pair)
    pair[0].run("reme-review", "undo", "--last")
    assert digest(pair[0]) == {STAGING: [OLD_PORT, HOST]}


def test_accepting_a_correction_to_an_undone_note_brings_back_nothing_else(pair):
    laptop, desk = pair
    laptop.run("reme-review", "undo", "--last")
    apply(desk, CORRECTION)
    converge(*pair)
    desk.run("reme-review", "accept", "--all")
    assert digest(desk) == {STAGING: [NEW_PORT]}


def test_what_was_undone_is_not_dreamt_again_from_a_daily_note_that_made_way(pair):
    laptop, desk = pair
    daily(laptop, FERRY)
    learn(desk, TICKETS, "talk")
    desk.run("reme-review", "undo", "--last")
    converge(*pair)
    [source] = [path for path in desk.files("daily/*/*.md") if TICKETS in desk.read(path)]
    assert statuses(apply(desk, change("REFINE", add(TICKETS, source)))) == ["unchanged"]


def test_a_held_change_cites_its_daily_note_after_that_made_way(pair):
    laptop, desk = pair
    daily(laptop, FERRY)
    apply(desk, change("REFINE", add(TICKETS, daily(desk, TICKETS))), flags=["--review"])
    converge(*pair)
    desk.run("reme-review", "accept", "--all")
    assert TICKETS in desk.read(sources(desk.read(STAGING))[-1].split("|")[0])


def test_why_follows_a_superseded_line_to_a_daily_note_that_made_way(pair):
    laptop, desk = pair
    later = "Tickets are sold ashore."
    daily(laptop, FERRY)
    learn(desk, TICKETS, "talk")
    apply(desk, change("CORRECT", replace(TICKETS, later, daily(desk, later, name="news"))))
    converge(*pair)
    assert TICKETS in desk.read(why(desk, STAGING, TICKETS)[0]["source"]["path"])


def test_a_refinement_that_was_undone_elsewhere_does_not_take_the_old_line_with_it(pair):
    laptop, desk = pair
    exact = "Staging listens on port 8080 for plain HTTP."
    source = daily(laptop, exact, FERRY)
    sync(*pair)
    apply(laptop, change("REFINE", replace(OLD_PORT, exact, source)))
    laptop.run("reme-review", "undo", "--last")
    apply(desk, change("REFINE", replace(OLD_PORT, exact, source), add(FERRY, source)))
    assert set(converge(*pair)[STAGING]) & {OLD_PORT, exact}
