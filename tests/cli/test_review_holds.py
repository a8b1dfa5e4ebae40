"""Answering held changes, with reme-review or with plain git."""

import shutil

import pytest

from changes import (
    BACKUPS,
    CORRECTION,
    FRIDAY,
    HOST,
    NEW_PORT,
    OLD_PORT,
    STAGING,
    add,
    apply,
    change,
    confirm,
    create,
    replace,
    statuses,
)
from notes import assert_sound, daily, digest, field, review_branches, sources, statements

pytestmark = pytest.mark.usefixtures("staging")

NIGHTLY = "Backups run every night."
RACK = "digest/wiki/rack.md"
MOVE = change("MOVE", {"op": "move", "old": HOST, "to": RACK})
WITH_GIT = {
    "fast-forward": [["merge", "{}"]],
    "merge": [["merge", "--no-ff", "--no-edit", "{}"]],
    "cherry-pick": [["cherry-pick", "{}"]],
    "squash": [["merge", "--squash", "{}"], ["commit", "--no-edit"]],
    "squash-reworded": [["merge", "--squash", "{}"], ["commit", "-m", "Take the new port"]],
}


def hold(reme, *changes):
    outcomes = apply(reme, *changes, flags=["--review"])
    assert set(statuses(outcomes)) == {"held"}
    return [outcome["change"] for outcome in outcomes]


def held(reme):
    return [entry["change"] for entry in reme.json("reme-review", "pending", expect=None)]


def take_with_git(reme, way, name):
    for command in WITH_GIT[way]:
        reme.git(*(word.format(f"reme/review/{name}") for word in command))


def assert_refused(reme, name):
    before = reme.snapshot(without=[".git", ".state"])
    assert f"cannot accept {name}" in reme.run("reme-review", "accept", name, expect=2).stderr
    assert reme.snapshot(without=[".git", ".state"]) == before
    assert name in held(reme)


def test_accepting_replays_each_change_on_the_note_as_it_is_now(reme):
    assert sorted(hold(reme, CORRECTION, BACKUPS)) == sorted(held(reme))
    reme.write(STAGING, reme.read(STAGING).replace("Leeds", "York"))
    assert statuses(reme.json("reme-review", "accept", "--all")) == ["accepted", "accepted"]
    assert digest(reme) == {STAGING: [NEW_PORT, HOST.replace("Leeds", "York"), NIGHTLY]}
    assert sources(reme.read(STAGING)).count(FRIDAY) == 1
    assert held(reme) == review_branches(reme) == []
    assert_sound(reme)


def test_a_conflict_is_explained_and_leaves_the_note_alone(reme):
    [name] = hold(reme, CORRECTION)
    reme.write(STAGING, reme.read(STAGING).replace("port 8080", "port 9000"))
    assert_refused(reme, name)


@pytest.mark.parametrize("with_git", [False, True])
def test_a_rejected_change_stays_rejected_without_the_state_folder(reme, with_git):
    [name] = hold(reme, BACKUPS)
    if with_git:
        reme.git("branch", "-D", f"reme/review/{name}")
    else:
        reme.run("reme-review", "reject", name[:6])
    shutil.rmtree(reme.root / ".state")
    assert statuses(apply(reme, BACKUPS)) == ["unchanged"]
    assert held(reme) == []
    assert digest(reme) == {STAGING: [OLD_PORT, HOST]}
    assert reme.json("reme-review", "log")[0]["action"] == "REJECT"


def test_a_review_branch_needs_no_second_reference(reme):
    first, second = hold(reme, CORRECTION, BACKUPS)
    for name in (first, second):
        reme.git("update-ref", "-d", f"refs/reme/held/{name}")
    reme.run("reme-review", "accept", first)
    reme.git("branch", "-D", f"reme/review/{second}")
    assert statuses(apply(reme, BACKUPS)) == ["unchanged"]
    assert digest(reme) == {STAGING: [NEW_PORT, HOST]}


@pytest.mark.parametrize(
    ("keys", "left", "taken"), [("y\nn\ns\n", 1, 1), ("what\ns\na\n", 1, 2), ("q\n", 3, 0), ("y\n", 2, 1)]
)
def test_going_through_them_one_by_one(reme, keys, left, taken):
    hold(reme, CORRECTION, BACKUPS, change("CORROBORATE", confirm(HOST)))
    assert "(1/3) Accept this change" in reme.run("reme-review", "-i", stdin=keys).stdout
    actions = [entry["action"] for entry in reme.json("reme-review", "log")]
    assert (len(held(reme)), len(set(actions) - {"CREATE", "REJECT"})) == (left, taken)


@pytest.mark.parametrize("way", WITH_GIT)
def test_plain_git_accepts(reme, way):
    [name] = hold(reme, CORRECTION)
    take_with_git(reme, way, name)
    assert held(reme) == []
    assert statuses(apply(reme, CORRECTION)) == ["unchanged"]
    assert review_branches(reme) == []
    assert reme.json("reme-review", "show", name)[0]["action"] == "CORRECT"


@pytest.mark.parametrize("way", WITH_GIT)
def test_what_plain_git_accepted_can_be_undone(reme, way):
    take_with_git(reme, way, *hold(reme, CORRECTION))
    reme.run("reme-review", "undo", "--last")
    assert digest(reme) == {STAGING: [OLD_PORT, HOST]}


def test_reverting_a_merge_undoes_the_change_that_it_brought(reme):
    [name] = hold(reme, CORRECTION)
    take_with_git(reme, "merge", name)
    reme.git("revert", "--no-edit", "-m", 1, "HEAD")
    assert "undone_by" in reme.json("reme-review", "show", name)[0]


def test_two_changes_squashed_together_each_keep_their_own_note(reme):
    names = hold(reme, CORRECTION, create(add(NIGHTLY, FRIDAY), path=RACK, name="Rack"))
    reme.git("merge", "--squash", *(f"reme/review/{name}" for name in names))
    reme.git("commit", "--no-edit")
    apply(reme, change("CORROBORATE", confirm(HOST)))
    shown = reme.json("reme-review", "show", *names)
    assert [(entry["action"], entry["path"]) for entry in shown] == [("CORRECT", STAGING), ("CREATE", RACK)]


def test_accepting_does_not_bring_back_a_commit_that_was_dropped(reme):
    apply(reme, BACKUPS)
    [name] = hold(reme, CORRECTION)
    reme.git("reset", "--hard", "HEAD~")
    reme.run("reme-review", "accept", name)
    assert digest(reme) == {STAGING: [NEW_PORT, HOST]}


def test_what_the_user_put_right_on_the_branch_is_accepted_too(reme):
    [name] = hold(reme, BACKUPS)
    reme.git("switch", f"reme/review/{name}")
    reme.write(STAGING, reme.read(STAGING).replace("every night", "every week"))
    reme.git("commit", "-am", "Weekly")
    reme.git("switch", "main")
    apply(reme, CORRECTION)
    reme.run("reme-review", "accept", name)
    assert digest(reme) == {STAGING: [NEW_PORT, HOST, "Backups run every week."]}


def test_a_held_correction_follows_its_statement_into_a_split(reme):
    york = HOST.replace("Leeds", "York")
    [name] = hold(reme, change("CORRECT", replace(HOST, york, daily(reme, york))))
    apply(reme, MOVE)
    reme.run("reme-review", "accept", name)
    assert digest(reme) == {STAGING: [OLD_PORT], RACK: [york]}


def test_a_held_move_takes_later_sources_along(reme):
    [name] = hold(reme, MOVE)
    apply(reme, change("CORROBORATE", confirm(HOST)))
    reme.run("reme-review", "accept", name)
    assert digest(reme) == {STAGING: [OLD_PORT], RACK: [HOST]}
    assert FRIDAY in sources(reme.read(RACK)) and FRIDAY not in sources(reme.read(STAGING))


def test_a_held_move_of_a_deleted_statement_makes_no_empty_note(reme):
    [name] = hold(reme, MOVE)
    reme.write(STAGING, reme.read(STAGING).replace(f"- {HOST}\n", ""))
    reme.run("reme-review", "accept", name)
    assert digest(reme) == {STAGING: [OLD_PORT]}


def test_a_held_note_is_not_poured_into_that_of_another_project(reme):
    [name] = hold(reme, create(add(NIGHTLY, FRIDAY), path=RACK, name="Rack", project="alpha"))
    reme.write(RACK, "---\nname: Rack\nproject: beta\n---\n\n- The rack is blue.\n")
    assert "another project" in reme.run("reme-review", "accept", name, expect=2).stderr
    assert (field(reme.read(RACK), "project"), statements(reme.read(RACK))) == ("beta", ["The rack is blue."])


def test_a_held_correction_does_not_supersede_newer_evidence(reme):
    [name] = hold(reme, CORRECTION)
    apply(reme, change("CORROBORATE", confirm(OLD_PORT, daily(reme, OLD_PORT))))
    assert_refused(reme, name)


def test_staged_work_stays_staged_and_uncommitted(reme):
    first, second = hold(reme, CORRECTION, BACKUPS)
    reme.write("todo.txt", "staged\n")
    reme.git("add", "todo.txt")
    reme.write("todo.txt", "not staged\n")
    for args in (["accept", first], ["reject", second], ["undo", "--last"]):
        reme.run("reme-review", *args)
        assert reme.git("status", "--porcelain", "todo.txt") == "AM todo.txt"
    assert reme.git("show", ":todo.txt") == "staged"


def test_a_review_branch_has_the_line_endings_that_git_would_store(reme):
    reme.git("config", "core.autocrlf", "true")
    reme.write(STAGING, reme.read(STAGING).replace("\n", "\r\n"))
    [name] = hold(reme, BACKUPS)
    assert "\r" not in reme.git("show", f"reme/review/{name}:{STAGING}")
