"""After a kill or a full disk, the next run finishes the work, once."""

import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from changes import CORRECTION, HOST, NEW_PORT, STAGING, add, apply, create
from harness import BIN, TIMEOUT, json_lines
from mock_model import HANG
from notes import assert_sound, bullets, capture, daily, digest, pending, trailers, user

NAMES = ["alder", "birch", "cedar", "elder", "fir", "hazel", "larch", "maple", "oak", "pine", "rowan", "willow"]
TREES = {f"digest/wiki/{name}.md": [f"{name} grows by the gate."] for name in NAMES}


def plant(reme):
    """Returns a change for each tree."""
    source = daily(reme, *(text for [text] in TREES.values()))
    return [create(add(text, source), path=path) for path, [text] in TREES.items()]


def assert_each_tree_was_committed_once(reme):
    assert digest(reme) == TREES
    assert trailers(reme, "Reme-Action") == ["CREATE"] * len(TREES)
    assert set(reme.git("log", "--format=%an").split("\n")) == {"ReMe"}
    assert reme.files(".git/**/*.lock") == []
    assert_sound(reme)


@pytest.mark.parametrize("seed", range(10))
def test_an_apply_killed_at_any_moment_is_finished_by_the_next_one(reme, seed):
    changes = plant(reme)
    moment = random.Random(seed)
    landmark = reme.root / [".git", *TREES][seed]
    with reme.start("reme-dream", "apply", reme.write(reme.cwd / "changes.jsonl", json_lines(changes))) as process:
        while process.poll() is None and not landmark.exists():
            time.sleep(0.0002)
        time.sleep(moment.uniform(0, 0.004))
        process.kill()
    apply(reme)
    assert_each_tree_was_committed_once(reme)


def test_applies_at_once_commit_each_change_once(reme):
    changes = plant(reme)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda batch: apply(reme, *batch), [changes, changes[::-1], changes[4:]]))
    assert_each_tree_was_committed_once(reme)


def apply_on_a_full_disk(reme, proposal, write_fails):
    """Git's index outgrows a limit on file size, so the note is written but its commit is left half done."""
    for number in range(200):
        reme.write(f"papers/a-paper-with-a-long-name-{number}.txt", "")
    reme.git("add", "papers", "daily")
    reme.git("commit", "-m", "Add papers")
    reme.run("reme-review", "statements", "--quiet")  # or the table's write would be the first to fail
    trap = "trap '' XFSZ; " if write_fails else ""
    script = f'{trap}ulimit -c 0; ulimit -f 8; exec "$0" apply'
    result = reme.run("/bin/sh", "-c", script, BIN / "reme-dream", stdin=[proposal], expect=None)
    assert result.returncode in ([2] if write_fails else [2, -signal.SIGXFSZ]), result.stderr


@pytest.mark.parametrize("write_fails", [True, False], ids=["the write fails", "the process dies"])
def test_a_step_cut_short_by_a_full_disk_is_finished_by_the_next_writer(reme, staging, write_fails):
    apply_on_a_full_disk(reme, CORRECTION, write_fails)
    apply(reme)
    assert digest(reme) == {STAGING: [NEW_PORT, HOST]}
    assert trailers(reme, "Reme-Action") == ["CREATE", "CORRECT"]
    assert_sound(reme)


def test_a_hand_edit_made_before_the_recovery_survives_it(reme, staging):
    apply_on_a_full_disk(reme, CORRECTION, write_fails=False)
    reme.write(STAGING, reme.read(STAGING).replace("Leeds", "York"))
    apply(reme)
    assert digest(reme) == {STAGING: [NEW_PORT, "Staging runs in the York rack."]}


def start_and_reach_the_model(reme, model, *command):
    """Returns the process once it is waiting for a reply that never comes."""
    asked = threading.Event()
    model.script.append(lambda _: asked.set() or HANG)
    process = reme.start(*command)
    assert asked.wait(TIMEOUT)
    return process


def test_a_write_up_that_waits_for_the_model_blocks_no_capture_and_may_be_killed(reme, model):
    capture(reme, [user("First thing.")], "--queue")
    with start_and_reach_the_model(reme, model, "reme-memory", "flush") as process:
        try:
            capture(reme, [user("Second thing.")], "--queue")
        finally:
            process.kill()
    assert pending(reme) == {"talk": 2}
    [note] = reme.json("reme-memory", "flush")
    assert bullets(reme.read(note["path"])) == ["user: First thing.", "user: Second thing."]


def test_a_dream_killed_between_model_calls_is_finished_by_the_next(reme, model):
    plant(reme)
    model.script = [model.answer] * 4
    with start_and_reach_the_model(reme, model, "reme-dream") as process:
        process.kill()
    reme.run("reme-dream")
    assert_each_tree_was_committed_once(reme)
