"""How `apply` shares the notes and the repository with their owner."""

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
    replace,
    statuses,
)
from harness import complaint
from notes import assert_sound, digest, subjects

pytestmark = pytest.mark.usefixtures("evidence")


def test_hand_edits_get_a_commit_of_their_own_so_that_blame_is_true(reme, staging):
    reme.write(reme.home / ".gitconfig", "[user]\nname = Sam Writer\nemail = sam@example.org\n")
    reme.write(STAGING, reme.read(STAGING).replace("Leeds", "York"))
    apply(reme, CORRECTION)
    assert reme.git("log", "--format=%an", "--", STAGING).splitlines() == ["ReMe", "Sam Writer", "ReMe"]
    blame = reme.git("blame", STAGING).splitlines()
    assert ["Sam Writer" in line for line in blame] == ["York" in line for line in blame]
    assert_sound(reme)


def test_a_run_with_nothing_else_to_do_commits_notes_added_and_deleted_by_hand(reme, staging):
    shutil.rmtree(reme.root / "daily")
    (reme.root / STAGING).unlink()
    reme.write("digest/wiki/mine.md", "My own note.\n")
    reme.write("digest/wiki/.mine.md.swp", "An editor's file.")
    reme.run("reme-dream")
    assert subjects(reme)[-1] == "Edit 2 digest notes by hand"
    assert reme.git("ls-files", "digest") == "digest/wiki/mine.md"


@pytest.mark.parametrize("reworded", [False, True], ids=["as it was", "with another quote"])
def test_a_reverted_correction_is_not_made_again_from_its_source(reme, staging, reworded):
    apply(reme, CORRECTION)
    reme.git("revert", "--no-edit", "HEAD")
    shutil.rmtree(reme.root / ".state")
    again = change("CORRECT", replace(OLD_PORT, NEW_PORT, quote="listens on port 8443")) if reworded else CORRECTION
    assert statuses(apply(reme, again)) == ["unchanged"]
    assert digest(reme) == {STAGING: [OLD_PORT, HOST]}


def test_a_reverted_note_is_not_made_again_and_its_daily_note_stays(reme, staging):
    reme.git("revert", "--no-edit", "HEAD")
    assert statuses(apply(reme, FIRST, FIRST | {"edits": [add(HOST)]})) == ["unchanged"] * 2
    assert digest(reme) == {}
    assert reme.git("ls-files") == MONDAY


def test_a_line_deleted_by_hand_is_not_added_again_from_its_source(reme, staging):
    reme.write(STAGING, reme.read(STAGING).replace(f"- {HOST}\n", ""))
    assert statuses(apply(reme, change("REFINE", add(HOST)))) == ["unchanged"]
    assert digest(reme) == {STAGING: [OLD_PORT]}


@pytest.fixture
def own_repository(reme):
    reme.git("init", "-b", "trunk")
    reme.write("plan.txt", "committed\n")
    reme.git("add", "plan.txt")
    reme.git("commit", "-m", "Start")


def test_in_the_users_own_repository_staged_and_unstaged_work_stays_as_it_was(reme, own_repository):
    reme.write("plan.txt", "staged\n")
    reme.write("new.txt", "staged\n")
    reme.git("add", "plan.txt", "new.txt")
    reme.write("plan.txt", "unstaged\n")
    before = reme.git("diff"), reme.git("diff", "--cached"), reme.read(".git/config")

    apply(reme, FIRST, CORRECTION)
    assert (reme.git("diff"), reme.git("diff", "--cached"), reme.read(".git/config")) == before
    assert reme.git("ls-tree", "-r", "--name-only", "trunk").splitlines() == [MONDAY, FRIDAY, STAGING, "plan.txt"]
    assert_sound(reme)


def start_merge(reme):
    reme.git("switch", "-c", "side")
    reme.git("commit", "--allow-empty", "-m", "Side")
    reme.git("switch", "trunk")
    reme.git("merge", "--no-ff", "--no-commit", "side")


OBSTACLES = {
    "merge": start_merge,
    "detached": lambda reme: reme.git("switch", "--detach"),
    "review branch": lambda reme: reme.git("switch", "-c", "reme/review/abc"),
    "filter=crypt": lambda reme: reme.write(".gitattributes", "*.md filter=crypt\n"),
    "index.lock": lambda reme: reme.write(".git/index.lock", ""),
    "index": lambda reme: reme.write(".git/index", "damaged" * 20),
}


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_where_it_cannot_commit_faithfully_it_stops_before_writing(reme, own_repository, obstacle):
    OBSTACLES[obstacle](reme)
    before = reme.snapshot(without=[".state"])
    assert obstacle in complaint(reme.run("reme-dream", "apply", stdin=[FIRST], expect=2))
    assert reme.snapshot(without=[".state"]) == before


def test_a_dream_stopped_by_a_merge_is_finished_once_the_merge_is_over(reme, own_repository, model):
    start_merge(reme)
    reme.run("reme-dream", expect=2)
    reme.git("merge", "--abort")
    reme.run("reme-dream")
    assert digest(reme)[STAGING] == [OLD_PORT, HOST, NEW_PORT]


def test_a_repository_that_merely_encloses_the_workspace_is_never_touched(reme):
    outer = reme.root.parent
    reme.git("init", cwd=outer)

    def outer_files():
        return {file: file.read_bytes() for file in (outer / ".git").rglob("*") if file.is_file()}

    before = outer_files()
    apply(reme, FIRST, BACKUPS, cwd=outer)
    assert outer_files() == before
    assert reme.git("rev-parse", "--show-toplevel") == str(reme.root)
    assert_sound(reme)
