"""After `forget` no git object holds the text, and the history still serves."""

import subprocess

import pytest

from changes import BACKUPS, CORRECTION, FIRST, HOST, NEW_PORT, OLD_PORT, STAGING, add, apply, change, create, statuses
from harness import complaint
from notes import assert_sound, capture, daily, digest, review_branches, trailers, user
from test_forget import EITHER_WAY, LUNCH, RACK, SECRET, converse, files_with, forget, stage_from_sessions


def assert_purged(reme, word="zorblat"):
    command = ["git", "cat-file", "--batch-all-objects", "--batch"]
    objects = subprocess.run(command, cwd=reme.root, env=reme.env, capture_output=True, check=True).stdout
    assert [line for line in objects.lower().split(b"\n") if word.encode() in line] == []
    assert files_with(reme, word, without=()) == []
    assert_sound(reme)


def purge(reme, *target):
    return forget(reme, "--purge-history", *(target or ["--matching", "zorblat"]))


def tell_secret(reme):
    return change("REFINE", add(SECRET, daily(reme, SECRET, session_id="private")), summary="Zorblat pays")


@EITHER_WAY
@pytest.mark.parametrize("before", ["nothing", "a plain forget", "gc", "tags and a branch", "undo", "git revert"])
def test_no_object_holds_it(reme, model, target, before):
    converse(reme)
    if before == "a plain forget":
        forget(reme, *target)
    elif before == "gc":
        reme.git("gc")
    elif before == "tags and a branch":
        reme.git("tag", "light")
        reme.git("tag", "-m", "Spring", "annotated")
        reme.git("branch", "side")
    elif before == "undo":
        reme.run("reme-review", "undo", "--last")
    elif before == "git revert":
        reme.git("revert", "--no-edit", "HEAD")
    names = reme.git("for-each-ref", "--format=%(refname)")
    purge(reme, *target)
    assert_purged(reme)
    assert reme.git("for-each-ref", "--format=%(refname)") == names
    assert digest(reme) == {STAGING: [RACK], "digest/wiki/lunch.md": [LUNCH]}


@EITHER_WAY
@pytest.mark.parametrize("verb", ["pending", "accept", "reject"])
def test_no_object_holds_a_change_that_was_held(reme, staging, target, verb):
    apply(reme, tell_secret(reme), flags=["--review"])
    reme.run("reme-review", verb, *([] if verb == "pending" else ["--all"]))
    purge(reme, *target)
    assert_purged(reme)


@EITHER_WAY
def test_another_held_change_can_still_be_accepted(reme, staging, target):
    apply(reme, tell_secret(reme))
    apply(reme, BACKUPS, flags=["--review"])
    purge(reme, *target)
    assert_purged(reme)
    assert len(review_branches(reme)) == 1
    reme.run("reme-review", "accept", "--all")
    assert digest(reme) == {STAGING: [OLD_PORT, HOST, "Backups run every night."]}


@EITHER_WAY
def test_log_why_and_undo_still_work(reme, staging, target):
    apply(reme, tell_secret(reme), CORRECTION)
    purge(reme, *target)
    assert {"CREATE", "CORRECT"} <= {record["action"] for record in reme.json("reme-review", "log")}
    line = reme.read(STAGING).split("\n").index(f"- {NEW_PORT}") + 1
    assert "daily/2026-02-27/talk.md" in reme.run("reme-review", "why", f"{STAGING}:{line}").stdout
    reme.run("reme-review", "undo", reme.git("log", "--format=%H", "--grep=^CORRECT"))
    assert digest(reme) == {STAGING: [OLD_PORT, HOST]}
    assert reme.json("reme-search", "--as-of", "2026-03-02", "zorblat", expect=1) == []


def test_why_still_traces_a_statement_whose_first_source_was_purged(reme):
    stage_from_sessions(reme)
    apply(reme, change("CORROBORATE", {**add(HOST, "daily/2026-02-27/talk.md"), "op": "confirm", "old": HOST}))
    purge(reme, "--session", "monday")
    assert_purged(reme, "port 8080")
    line = reme.read(STAGING).split("\n").index(f"- {HOST}") + 1
    assert "daily/2026-02-27/talk.md" in reme.run("reme-review", "why", f"{STAGING}:{line}").stdout


def test_a_later_session_that_took_the_same_path_keeps_its_history(reme, model):
    converse(reme)
    forget(reme, "--session", "private")
    capture(reme, [user("Staging has two disks.")], session="third")
    reme.run("reme-dream")
    purge(reme, "--session", "private")
    assert_purged(reme)
    assert "Staging has two disks." in trailers(reme, "Reme-Quote")


def test_an_earlier_undo_still_means_no(reme, staging):
    apply(reme, tell_secret(reme), BACKUPS)
    reme.git("revert", "--no-edit", "HEAD")
    purge(reme)
    assert statuses(apply(reme, BACKUPS)) == ["unchanged"]


@EITHER_WAY
def test_a_note_that_was_named_after_it_leaves_no_name(reme, model, target):
    capture(reme, [user(RACK)])
    capture(reme, [user("Zorblat pays for it all.")], session="private")
    reme.run("reme-dream")
    purge(reme, *target)
    assert_purged(reme)
    assert digest(reme) == {STAGING: [RACK]}


@EITHER_WAY
def test_a_description_and_tags_made_from_it_go(reme, evidence, target):
    source = daily(reme, SECRET, session_id="private")
    apply(reme, create(add(SECRET, source), description="Zorblat's server", tags=["zorblat"]), BACKUPS)
    purge(reme, *target)
    assert_purged(reme)


@EITHER_WAY
def test_a_description_refreshed_from_it_goes(reme, staging, target):
    apply(reme, tell_secret(reme) | {"description": "Zorblat's server"})
    purge(reme, *target)
    assert_purged(reme)


def test_a_statement_that_was_reworded_by_hand_stays_and_is_reported(reme, staging):
    apply(reme, tell_secret(reme))
    reme.write(STAGING, reme.read(STAGING).replace("is paid for", "is paid"))
    records = purge(reme, "--session", "private")
    assert "Staging is paid by Zorblat." in reme.read(STAGING)
    assert STAGING in str([record for record in records if record["kind"] == "out_of_reach"])


def test_purging_everything_leaves_a_working_repository(reme):
    stage_from_sessions(reme)
    purge(reme, "--session", "monday")
    assert_purged(reme, "port 8080")
    assert statuses(apply(reme, create(*BACKUPS["edits"]))) == ["applied"]


@pytest.mark.parametrize(
    "command",
    [
        ("commit", "--allow-empty", "-m", "Note that Zorblat\nHoldings pays"),
        ("notes", "add", "-m", "Zorblat Holdings pays"),
        ("tag", "-m", "Zorblat Holdings pays", "spring"),
    ],
    ids=["commit", "notes", "tag"],
)
def test_the_users_own_messages_are_purged(reme, staging, command):
    reme.git(*command)
    purge(reme, "--matching", "Zorblat Holdings")
    assert_purged(reme)


def test_a_branch_that_is_named_after_it_is_reported(reme, staging):
    reme.git("branch", "zorblat")
    assert "zorblat" in str([record for record in purge(reme) if record["kind"] == "out_of_reach"])
    assert reme.git("branch", "--list", "zorblat") == "  zorblat"


def test_the_users_staged_work_survives(reme, staging):
    apply(reme, tell_secret(reme))
    reme.write("plan.txt", "staged\n")
    reme.git("add", "plan.txt")
    reme.write("plan.txt", "changed since\n")
    result = reme.run("reme-memory", "forget", "--yes", "--purge-history", "--matching", "zorblat", expect=2)
    assert "plan.txt is staged" in result.stderr
    assert (reme.git("show", ":plan.txt"), reme.read("plan.txt")) == ("staged", "changed since\n")


def test_a_committed_file_of_the_user_loses_only_those_lines_and_is_reported(reme, staging):
    reme.write("bill.txt", f"{SECRET}\n{LUNCH}\n")
    reme.git("add", "bill.txt")
    reme.git("commit", "-m", "Add the bill")
    assert "bill.txt" in str(purge(reme))
    assert reme.git("show", "HEAD:bill.txt") == LUNCH


def test_it_is_refused_in_a_repository_that_the_user_made(reme, evidence):
    reme.git("init")
    apply(reme, FIRST, tell_secret(reme))
    before = reme.snapshot([".state"])
    result = reme.run("reme-memory", "forget", "--yes", "--purge-history", "--matching", "zorblat", expect=2)
    assert "ReMe did not make this repository" in complaint(result)
    assert reme.snapshot([".state"]) == before
    assert "--purge-history" not in str(forget(reme, "--matching", "zorblat"))
    assert trailers(reme, "Reme-Action")[:2] == ["CREATE", "REFINE"]


def test_with_no_repository_none_is_made(reme):
    daily(reme, SECRET, RACK)
    purge(reme)
    assert files_with(reme, "zorblat") == []
    assert not (reme.root / ".git").exists()
