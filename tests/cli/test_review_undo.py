"""Taking changes back."""

import random
import re
import shutil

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
    confirm,
    create,
    replace,
    statuses,
)
from notes import assert_sound, capture, daily, digest, section, sources, user

NIGHTLY = "Backups run every night."
RACK = "digest/wiki/rack.md"
WORDS = "amber birch cedar dune elm fern gorse heath iris juniper kelp larch moss nettle oak pine reed sedge"


def commit(reme, *changes):
    """Applies the changes, and returns the first one's commit."""
    outcomes = apply(reme, *changes)
    assert set(statuses(outcomes)) == {"applied"}
    return outcomes[0]["commit"]


def undo(reme, *args, **options):
    return reme.json("reme-review", "undo", *args, **options)


def move(*texts, to=RACK, path=STAGING):
    return change("MOVE", *({"op": "move", "old": text, "to": to} for text in texts), path=path)


def all_statements(reme):
    return sorted(text for stated in digest(reme).values() for text in stated)


def edit_by_hand(reme, old, new):
    reme.write(STAGING, reme.read(STAGING).replace(old, new))
    reme.git("commit", "-am", "Edit it")
    return reme.git("rev-parse", "HEAD")


def test_undo_is_a_new_commit_that_keeps_later_edits(reme, staging):
    correction = commit(reme, CORRECTION, BACKUPS)
    reme.write(STAGING, reme.read(STAGING).replace("Leeds", "York"))
    [decision] = undo(reme, correction)
    assert digest(reme) == {STAGING: [OLD_PORT, HOST.replace("Leeds", "York"), NIGHTLY]}
    assert (section(reme.read(STAGING), "Superseded"), sources(reme.read(STAGING))) == ([], [MONDAY, FRIDAY])
    assert reme.json("reme-review", "show", correction)[0]["undone_by"] == decision["commit"]
    assert undo(reme, correction) == []
    assert_sound(reme)


def test_a_run_is_undone_in_one_commit_and_that_can_be_undone(reme, staging):
    before = reme.read(STAGING)
    commit(reme, CORRECTION, BACKUPS)
    after = reme.read(STAGING)
    [undone] = {decision["commit"] for decision in undo(reme, "--run", reme.json("reme-review", "log")[0]["run"])}
    assert reme.read(STAGING) == before
    undo(reme, undone)
    assert reme.read(STAGING) == after


def test_last_passes_over_what_git_has_reverted(reme, staging):
    commit(reme, CORRECTION, BACKUPS)
    reme.git("revert", "--no-edit", "HEAD")
    assert [decision["action"] for decision in undo(reme, "--last")] == ["CORRECT"]


def test_a_change_that_a_later_one_built_on_is_not_undone(reme, evidence):
    first = commit(reme, FIRST, CORRECTION)
    before = reme.read(STAGING)
    assert "has been superseded" in reme.run("reme-review", "undo", first, expect=2).stderr
    assert reme.read(STAGING) == before


@pytest.mark.parametrize("with_git", [False, True])
@pytest.mark.parametrize("with_model", [False, True])
def test_the_next_dream_does_not_redo_it_even_without_the_state_folder(reme, request, with_model, with_git):
    if with_model:
        request.getfixturevalue("model")
    capture(reme, [user("I always want commit messages in English.")])
    reme.run("reme-dream")
    assert digest(reme)
    if with_git:
        reme.git("revert", "--no-edit", reme.json("reme-review", "log")[0]["commit"])
    else:
        undo(reme, "--last")
    shutil.rmtree(reme.root / ".state")
    reme.run("reme-dream")
    assert digest(reme) == {}
    assert reme.json("reme-review", "pending", expect=1) == []


@pytest.mark.parametrize("target", ["new", "existing"])
def test_undo_follows_a_statement_that_has_moved(reme, staging, target):
    if target == "existing":
        commit(reme, create(add(NEW_PORT, FRIDAY), path=RACK, name="Rack"))
    undo(reme, commit(reme, BACKUPS, move(NIGHTLY)))
    assert NIGHTLY not in all_statements(reme)


def test_undoing_a_move_brings_later_sources_home(reme, staging):
    undo(reme, commit(reme, move(HOST), change("CORROBORATE", confirm(HOST), path=RACK)))
    assert digest(reme) == {STAGING: [OLD_PORT, HOST]}
    assert sources(reme.read(STAGING)) == [MONDAY, FRIDAY]


def test_undoing_a_move_does_not_revive_what_was_deleted_since(reme, staging):
    moved = commit(reme, move(HOST))
    (reme.root / RACK).unlink()
    undo(reme, moved)
    assert digest(reme) == {STAGING: [OLD_PORT]}


def test_undoing_a_move_does_not_revive_what_was_refined_since(reme, staging):
    moved = commit(reme, move(HOST))
    longer = "It is hosted by the university, in their Leeds machine room, two floors below ground."
    commit(reme, change("REFINE", replace(HOST, longer, daily(reme, longer)), path=RACK))
    undo(reme, moved, expect=2)
    assert all_statements(reme) == [longer, OLD_PORT]


def test_a_statement_that_was_refined_since_is_not_reported_as_undone(reme, staging):
    longer = "A cron job on the storage host copies every database to tape each night."
    added = commit(reme, BACKUPS, change("REFINE", replace(NIGHTLY, longer, daily(reme, longer))))
    undo(reme, added, expect=2)


def test_undoing_a_creation_keeps_the_history_of_later_statements(reme, evidence):
    first = commit(reme, FIRST, BACKUPS)
    stopped = "Backups have been stopped."
    commit(reme, change("RETRACT", {"op": "remove", "old": NIGHTLY, "source": daily(reme, stopped), "quote": stopped}))
    undo(reme, first)
    assert reme.files("digest/**/*.md") == [STAGING]
    assert section(reme.read(STAGING), "Superseded")[0].startswith(NIGHTLY)


def test_undoing_a_creation_keeps_a_field_added_by_hand(reme, staging):
    edit_by_hand(reme, "---\n\n# Staging\n", "owner: pat\n---\n\n# Staging\n")
    undo(reme, "--last")
    assert digest(reme) == {STAGING: []}
    assert "owner: pat" in reme.read(STAGING)


def test_a_hand_edit_is_undone_and_redone_as_text(reme, staging):
    edited = edit_by_hand(reme, f"- {OLD_PORT}", f"### Access\n\n```sh\nssh staging\n```\n\n- {OLD_PORT}")
    commit(reme, change("CORROBORATE", confirm(HOST)))
    [decision] = undo(reme, edited)
    assert "ssh" not in reme.read(STAGING)
    commit(reme, BACKUPS)
    undo(reme, decision["commit"])
    assert "### Access\n\n```sh\nssh staging\n```\n" in reme.read(STAGING)


def test_undoing_a_change_with_a_code_block_leaves_no_fence(reme, staging):
    steps = "Restart it so:\n```sh\nsystemctl restart staging\n```"
    source = daily(reme, "Restart it so: systemctl restart staging")
    added = commit(reme, change("REFINE", add(steps, source, quote="systemctl restart staging")), CORRECTION)
    undo(reme, added)
    assert "systemctl" not in reme.read(STAGING) and "```" not in reme.read(STAGING)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_note_keeps_its_encoding_and_line_endings(reme, staging, encoding):
    saved = reme.read(STAGING).replace("\n", "\r\n").encode(encoding)
    reme.write(STAGING, saved)
    undo(reme, commit(reme, CORRECTION, BACKUPS))
    undo(reme, "--last")
    assert (reme.root / STAGING).read_bytes() == saved


def facts(reme):
    """Each note's statements, what it has superseded, and which source backs which statement."""
    found = {}
    for path, stated in digest(reme).items():
        text = reme.read(path)
        backed = re.findall(r"\[\[(.*?)\]\] <!-- backs (.*?) -->", text)
        pairs = {(source, statement) for source, ids in backed for statement in ids.split()}
        found[path] = (sorted(stated), sorted(section(text, "Superseded")), pairs)
    return found


def random_change(reme, rng, step):
    text = " ".join(rng.sample(WORDS.split(), 5)).capitalize() + "."
    path, other = rng.sample([STAGING, RACK, "digest/wiki/garden.md"], 2)
    stated = digest(reme).get(path)
    old = rng.choice(stated or [text])
    source = daily(reme, text, old, day=f"2026-02-{step + 1:02}")
    if stated is None:
        return create(add(text, source), path=path, name=path[12:-3])
    choices = [
        change("CORROBORATE", confirm(old, source), path=path),
        change("CORRECT", replace(old, text, source), path=path),
        change("RETRACT", {"op": "remove", "old": old, "source": source, "quote": text}, path=path),
        move(old, to=other, path=path),
    ]
    return rng.choice([change("REFINE", add(text, source), path=path)] * 2 + (choices if stated else []))


@pytest.mark.parametrize("seed", range(3))
def test_undoing_any_changes_newest_first_restores_the_statements_and_sources(reme, seed):
    rng, states = random.Random(seed), []
    for step in range(14):
        state = facts(reme)
        if statuses(apply(reme, random_change(reme, rng, step))) == ["applied"]:
            states.append(state)
    # With a heading of the user's in each, no note is simply as a change left it.
    for path in digest(reme):
        reme.write(path, reme.read(path).replace("\n---\n", "\n---\n\n# Mine\n", 1))
    for state in reversed(states):
        undo(reme, "--last")
        assert facts(reme) == state
    assert_sound(reme)
