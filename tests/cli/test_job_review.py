"""The review_* jobs."""

import pytest

from changes import BACKUPS, CORRECTION, MONDAY, NEW_PORT, OLD_PORT, STAGING, apply
from notes import assert_sound, statements
from test_job_files import call, refusal


def logged(reme, **arguments):
    return [change["action"] for change in call(reme, "review_log", **arguments)[1]["changes"]]


def test_a_workspace_without_history_has_nothing_to_review(reme):
    assert call(reme, "review_log") == ("no changes", {"changes": []})
    assert call(reme, "review_pending") == ("nothing is held for review", {"changes": []})
    refusal(reme, "review_show", id="abc123")


def test_the_log_is_that_of_reme_review_and_takes_its_filters(reme, staging):
    apply(reme, CORRECTION, BACKUPS)
    assert call(reme, "review_log")[1]["changes"] == reme.json("reme-review", "log")
    assert logged(reme, limit=2, path="digest/wiki") == ["REFINE", "CORRECT"]
    assert logged(reme, action="create", path=STAGING.removesuffix(".md")) == ["CREATE"]
    assert logged(reme, start_date="2026-03-03") == logged(reme, end_date="2026-03-01") == []


def test_show_and_why_give_the_evidence(reme, staging):
    answer, metadata = call(reme, "review_show", id=reme.git("rev-parse", "--short", "HEAD"))
    assert MONDAY in answer
    assert f"+- {OLD_PORT}" in metadata["change"]["diff"]
    line = reme.read(STAGING).split("\n").index(f"- {OLD_PORT}") + 1
    origins = call(reme, "review_why", path=STAGING, line=line, end_line=line + 1)[1]["origins"]
    assert [origin["source"]["path"] for origin in origins] == [MONDAY, MONDAY]


@pytest.mark.parametrize(("job", "port"), [("review_accept", NEW_PORT), ("review_reject", OLD_PORT)])
def test_a_held_change_is_answered(reme, staging, job, port):
    apply(reme, CORRECTION, flags=["--review"])
    (held,) = call(reme, "review_pending")[1]["changes"]
    assert NEW_PORT in call(reme, "review_show", id=held["change"])[0]
    call(reme, job, id=held["change"])
    assert statements(reme.read(STAGING))[0] == port
    assert call(reme, "review_pending")[1]["changes"] == []
    assert_sound(reme)


@pytest.mark.parametrize(
    ("job", "arguments"),
    [
        ("write", {"path": STAGING, "content": "Gone."}),
        ("write", {"path": "digest/wiki/new.md", "content": "New."}),
        ("edit", {"path": STAGING, "old": "8080", "new": "80"}),
        ("frontmatter_update", {"path": STAGING, "metadata": {"name": "Test"}}),
        ("move", {"src_path": STAGING, "dst_path": "digest/wiki/test.md"}),
        ("delete", {"path": "digest/wiki"}),
    ],
)
def test_the_work_of_a_file_job_can_be_undone(reme, staging, job, arguments):
    before = reme.git("rev-parse", "HEAD:digest")
    call(reme, job, **arguments)
    (decision,) = call(reme, "review_undo", commit=reme.git("rev-parse", "HEAD"))[1]["decisions"]
    assert decision["status"] == "undone"
    assert reme.git("rev-parse", "HEAD:digest") == before
    assert_sound(reme)


def test_undoing_a_move_leaves_no_link_broken(reme, staging):
    reme.write("a.md", f"[[{STAGING}]]\n")
    call(reme, "move", src_path=STAGING, dst_path="digest/wiki/test.md")
    call(reme, "review_undo", last=True)
    assert reme.read("a.md") == f"[[{STAGING}]]\n"


def test_undo_takes_the_last_change_back(reme, staging):
    apply(reme, CORRECTION)
    call(reme, "review_undo", last=True)
    assert statements(reme.read(STAGING))[0] == OLD_PORT


@pytest.mark.parametrize(
    ("job", "arguments"),
    [
        ("review_undo", {}),
        ("review_undo", {"last": False}),
        ("review_undo", {"last": True, "run": "x"}),
        ("review_undo", {"commit": ""}),
        ("review_accept", {"id": ""}),
        ("review_reject", {"id": "typo"}),
        ("review_show", {"id": "--all"}),
        ("review_log", {"action": "typo"}),
        ("review_why", {"path": STAGING, "line": 999}),
        ("review_why", {"path": STAGING, "line": 3, "end_line": 2}),
        ("review_why", {"path": ".git/config", "line": 1}),
    ],
    ids=str,
)
def test_an_unclear_request_changes_nothing(reme, staging, job, arguments):
    apply(reme, CORRECTION, flags=["--review"])
    refusal(reme, job, **arguments)
