"""The owner's git settings stop nothing. What only a newer git writes is imitated, so that git 2.39 is enough."""

import os

import pytest

from changes import BACKUPS, CORRECTION, FIRST, HOST, NEW_PORT, OLD_PORT, STAGING, apply, statuses
from harness import Reme, complaint
from notes import assert_sound, daily, digest, subjects

pytestmark = pytest.mark.usefixtures("evidence")

LUNCH, NIGHTLY = "Lunch is at noon on Fridays.", "Backups run every night."
SETTINGS = {
    "a split index": "[core]\nsplitIndex = true\n",
    "many files": "[feature]\nmanyFiles = true\n",
    "safecrlf with autocrlf": "[core]\nautocrlf = true\nsafecrlf = true\n",
    "safecrlf with autocrlf=input": "[core]\nautocrlf = input\nsafecrlf = true\n",
}


def start(reme, folder=None):
    folder = folder or reme.root
    reme.write(folder / "plan.txt", "")
    reme.git("init", "-b", "main", cwd=folder)
    reme.git("add", "plan.txt", cwd=folder)
    reme.git("commit", "-m", "Start", cwd=folder)


def git_folder(reme, folder=None):
    return reme.root / reme.git("rev-parse", "--absolute-git-dir", cwd=folder)


def use_git(reme):
    """Git writes the index again, in the form that the settings ask for."""
    reme.git("status")
    reme.git("update-index", "--force-write-index")
    if reme.git("config", "feature.manyFiles", expect=None) == "true":
        index = git_folder(reme) / "index"
        index.write_bytes(index.read_bytes()[:-20] + bytes(20))


def work(reme, between=use_git):
    """Each kind of commit in turn, with the owner's commands between them."""

    def run(*command):
        between(reme)
        reme.run(*command)

    between(reme)
    assert statuses(apply(reme, FIRST, CORRECTION)) == ["applied"] * 2
    run("reme-review", "undo", "--last")
    assert digest(reme) == {STAGING: [OLD_PORT, HOST]}

    between(reme)
    [held] = apply(reme, BACKUPS, flags=["--review"])
    run("reme-review", "accept", held["change"])
    assert digest(reme) == {STAGING: [OLD_PORT, HOST, NIGHTLY]}

    source = daily(reme, LUNCH)
    reme.write(source, reme.read(source).replace("\n", "\r\n"))
    run("reme-dream")
    assert LUNCH in reme.git("grep", "Lunch", "HEAD", "--", "digest")

    hub = reme.home / "hub.git"
    reme.git("init", "--bare", "-b", "main", hub)
    run("reme", "sync", hub)
    other = Reme(reme.home / "other")
    other.run("reme", "init", "--from", hub)
    assert digest(other) == digest(reme)
    other.write("digest/wiki/quince.md", "- Quince grows by the gate.\n")
    other.run("reme", "sync")
    run("reme", "sync")
    assert digest(reme)["digest/wiki/quince.md"] == ["Quince grows by the gate."]
    assert digest(reme) == digest(other)

    run("reme-memory", "forget", "--yes", "--matching", "Leeds")
    assert reme.git("grep", "Leeds", "HEAD", expect=1) == ""


@pytest.mark.parametrize("place", ["home", "repository"])
@pytest.mark.parametrize("name", SETTINGS)
def test_an_ordinary_setting_stops_nothing_and_stays_as_it_was(reme, name, place):
    start(reme)
    file = reme.home / ".gitconfig" if place == "home" else reme.root / ".git/config"
    with file.open("a") as config:
        config.write(SETTINGS[name])
    reme.write("new.txt", "staged")
    reme.git("add", "new.txt")
    work(reme)
    assert SETTINGS[name] in file.read_text()
    assert reme.git("diff", "--cached", "--name-only") == "new.txt"
    assert_sound(reme)


@pytest.mark.parametrize("name", SETTINGS)
def test_history_is_purged_whatever_the_setting(reme, name):
    reme.write(reme.home / ".gitconfig", SETTINGS[name])
    apply(reme, FIRST, CORRECTION)
    use_git(reme)
    reme.run("reme-memory", "forget", "--yes", "--purge-history", "--matching", "Leeds")
    assert digest(reme) == {STAGING: [NEW_PORT]}
    assert "Leeds" not in reme.git("log", "--all", "-p")
    assert_sound(reme)


def relative_worktree(reme, main, linked):
    """As `git worktree add --relative-paths` leaves it, but for the extension, which an older git refuses."""
    reme.git("worktree", "add", "-b", "side", linked, cwd=main)
    inner = git_folder(reme, linked)
    reme.write(linked / ".git", f"gitdir: {os.path.relpath(inner, linked)}\n")
    reme.write(inner / "gitdir", f"{os.path.relpath(linked / '.git', inner)}\n")


@pytest.mark.parametrize("role", ["has one", "is one"])
def test_a_relative_worktree_stops_nothing(reme, role):
    elsewhere = reme.home / "elsewhere"
    main, linked = (reme.root, elsewhere) if role == "has one" else (elsewhere, reme.root)
    (reme.root / "daily").rename(reme.home / "daily")
    start(reme, main)
    relative_worktree(reme, main, linked)
    (reme.home / "daily").rename(reme.root / "daily")
    config = main / ".git/config"
    plain = config.read_text()
    reme.write(config, plain + "[core]\nrepositoryFormatVersion = 1\n[extensions]\nrelativeWorktrees = true\n")

    apply(reme, FIRST, CORRECTION)
    reme.run("reme-review", "undo", "--last")
    [held] = apply(reme, BACKUPS, flags=["--review"])
    reme.run("reme-review", "accept", held["change"])
    reme.run("reme-memory", "forget", "--yes", "--matching", "Leeds")
    assert digest(reme) == {STAGING: [OLD_PORT, NIGHTLY]}
    daily(reme, LUNCH)
    reme.run("reme-dream")

    reme.write(config, plain)
    assert LUNCH in reme.git("grep", "Lunch", "HEAD", "--", "digest")
    assert subjects(reme, "side" if role == "has one" else "main") == ["Start"]
    assert reme.git("status", "--porcelain", cwd=elsewhere) == ""
    assert_sound(reme)


def reftable(reme):
    reme.git("init", "-b", "main")
    reme.git("config", "core.repositoryFormatVersion", "1")
    reme.git("config", "extensions.refStorage", "reftable")
    reme.write(".git/HEAD", "ref: refs/heads/.invalid\n")
    reme.write(".git/reftable/tables.list", "")


def sha256(reme):
    reme.git("init", "-b", "main", "--object-format=sha256")
    reme.git("add", "daily")
    reme.git("commit", "-m", "Start")


@pytest.mark.parametrize("command", ["reme init", "reme-dream", "reme-review undo --last", "reme sync ../hub.git"])
@pytest.mark.parametrize(("make", "way_out"), [(reftable, "refs migrate --ref-format=files"), (sha256, "fast-export")])
def test_a_repository_that_cannot_be_read_is_refused_with_a_way_out(reme, make, way_out, command):
    reme.git("init", "--bare", "-b", "main", "../hub.git")
    make(reme)
    before = reme.snapshot(without=[".state"])
    assert way_out in complaint(reme.run(*command.split(), expect=2))
    assert reme.snapshot(without=[".state"]) == before


def test_a_sha256_history_that_is_copied_into_a_new_repository_is_carried_on(reme):
    sha256(reme)
    history = reme.git("fast-export", "--all")
    (reme.root / ".git").rename(reme.home / "old.git")
    reme.git("init", "-b", "main")
    reme.run("/usr/bin/env", "git", "fast-import", stdin=history + "\n", cwd=reme.root)
    work(reme)
    assert subjects(reme)[0] == "Start"
    assert_sound(reme)


def test_a_workspace_can_be_in_a_folder_below_a_sha256_repository(reme):
    reme.git("init", "--object-format=sha256", cwd=reme.root.parent)
    reme.run("reme", "init")
    work(reme)
    assert_sound(reme)
