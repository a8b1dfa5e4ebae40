"""A sync that fails or is killed leaves a working workspace, and the next one finishes."""

import shutil
import signal

import pytest

from changes import BACKUPS, CORRECTION, HOST, NEW_PORT, STAGING, apply
from harness import Reme, complaint
from notes import assert_sound, daily, digest, found
from test_faults import FAULTS
from test_sync import LUNCH, NOTE, PRIVATE, exchange, holding, join, sent, set_up, sync


@pytest.fixture
def joined(tmp_path):
    return join(*set_up(tmp_path))


def install_hook(reme, file, script):
    reme.write(file, f"#!/bin/sh\n{script}\n").chmod(0o755)
    return file


def push_by_hand(reme):
    reme.git("add", "--all")
    reme.git("commit", "-m", "By hand")
    reme.git("push")


def test_no_remote_or_a_wrong_one(reme, tmp_path):
    reme.run("reme", "init", "--from", tmp_path / "nowhere.git", expect=2)
    assert reme.files("**/*") == []
    daily(reme, LUNCH)
    assert "no remote" in complaint(reme.run("reme", "sync", expect=2))
    assert "cannot reach" in complaint(reme.run("reme", "sync", tmp_path / "nowhere.git", expect=2))
    assert reme.git("remote") == ""


def test_out_of_reach(joined):
    laptop, desktop, hub = joined
    away = hub.rename(hub.with_name("away"))
    daily(laptop, LUNCH)
    assert "next sync" in complaint(laptop.run("reme", "sync", expect=2))
    assert "cannot fetch" in laptop.run("reme", "nightly", "--set", "sync.auto=true", expect=2).stderr
    away.rename(hub)
    exchange(laptop, desktop)
    assert [LUNCH] in digest(desktop).values()


def test_a_refused_push_gives_the_reason(joined):
    laptop, _, hub = joined
    hook = install_hook(laptop, hub / "hooks/pre-receive", "echo closed for the night >&2; exit 1")
    daily(laptop, LUNCH)
    assert "closed for the night" in complaint(laptop.run("reme", "sync", expect=2))
    hook.unlink()
    sync(laptop)
    assert NOTE in sent(laptop, hub)


def test_another_machine_pushes_first(joined):
    laptop, desktop, _ = joined
    daily(desktop, PRIVATE, name="other")
    daily(laptop, LUNCH)
    script = f'rm "$0"; unset GIT_DIR; reme -w {desktop.root} sync'
    hook = install_hook(laptop, laptop.root / ".git/hooks/pre-push", script)
    assert sync(laptop)["received"] > 0
    assert not hook.exists()
    sync(desktop)
    assert holding(desktop, LUNCH)
    assert holding(laptop, PRIVATE)


def test_links_and_local_state_on_the_remote_are_not_written(joined):
    laptop, desktop, _ = joined
    outside = desktop.write(desktop.home / "private.md", PRIVATE)
    for link in ("daily/link.md", "digest/wiki/link.md"):
        (laptop.root / link).symlink_to(outside)
    laptop.write(".env", "LLM_BACKEND=command\n")
    laptop.write(".state/local/model", "theirs")
    laptop.git("add", "--force", ".state/local/model")
    push_by_hand(laptop)
    sync(desktop)
    assert desktop.files("**/link.md") + desktop.files(".env") + desktop.files(".state/local/model") == []
    assert outside.read_text() == PRIVATE


def test_a_newer_format_is_refused_before_anything_changes(joined):
    laptop, desktop, _ = joined
    daily(laptop, LUNCH)
    laptop.write(".state/format", "2\n")
    push_by_hand(laptop)
    assert "format" in complaint(desktop.run("reme", "sync", expect=2))
    assert holding(desktop, LUNCH) == []
    desktop.run("reme-dream")


def test_the_users_staged_and_unstaged_work_stays(joined):
    laptop, desktop, hub = joined
    laptop.write("plan.md", "one\ntwo\nthree\n")
    push_by_hand(laptop)
    sync(desktop)
    laptop.write("plan.md", "zero\none\ntwo\nthree\n")
    push_by_hand(laptop)
    desktop.write("plan.md", "one\ntwo\nthree\nfour\n")
    desktop.write("draft.md", "mine\n")
    desktop.git("add", "draft.md")
    daily(desktop, LUNCH)
    sync(desktop)
    assert desktop.git("status", "--porcelain", "--untracked-files=no") == "A  draft.md\n M plan.md"
    assert desktop.read("plan.md") == "zero\none\ntwo\nthree\nfour\n"
    assert "draft.md" not in sent(desktop, hub)


@pytest.mark.parametrize("fault", ["kill", "full"])
def test_a_fault_at_any_write(joined, tmp_path, fault):
    laptop, desktop, hub = joined
    for machine, change, fact in ((laptop, CORRECTION, LUNCH), (desktop, BACKUPS, PRIVATE)):
        apply(machine, change)
        daily(machine, fact)
    sync(laptop)

    def copy(label):
        reme = Reme(tmp_path / str(label))
        shutil.copytree(desktop.root, reme.root, dirs_exist_ok=True)
        reme.git("remote", "set-url", "origin", shutil.copytree(hub, reme.home / "hub.git"))
        return reme

    def notes(reme):
        assert_sound(reme)
        assert reme.git("rev-parse", "HEAD") == reme.git("rev-parse", "main", cwd=reme.home / "hub.git")
        return reme.snapshot(without=[".git", ".state", "metadata"])

    calm = copy("calm")
    sync(calm, env={"LD_PRELOAD": FAULTS, "FAULT_COUNT": tmp_path / "count"})
    assert sorted(digest(calm)[STAGING]) == ["Backups run every night.", NEW_PORT, HOST]
    count, expected = int((tmp_path / "count").read_text()), notes(calm)
    for point in range(1, count + 1):
        reme = copy(point)
        result = reme.run("reme", "sync", env={"LD_PRELOAD": FAULTS, "FAULT": fault, "FAULT_AT": point}, expect=None)
        assert result.returncode in ([-signal.SIGKILL] if fault == "kill" else [0, 2]), f"at {point}"
        assert STAGING in found(reme, "Leeds")
        sync(reme)
        assert notes(reme) == expected, f"at {point}"
