"""A tool is killed, or finds the disk full, at each of its writes, renames and commits in turn.

After one more run the workspace must equal that of a run which nothing disturbed.
"""

import os
import re
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pytest

from changes import CORRECTION, FIRST, FRIDAY, HOST, STAGING, add, apply, change, write_evidence
from harness import BIN, Reme
from notes import assistant, capture, daily, review_branches, user

FAULTS = BIN.parent / "tests/faults/libfaults.so"
SCRIBE = {"LLM_BACKEND": "command", "LLM_COMMAND": f"{sys.executable} -IS {Path(__file__).with_name('scribe.py')}"}
TALK = [
    user("Staging listens on port 8080.", id="1", created_at="2026-03-01T09:00:00Z"),
    assistant("Noted.", id="2", created_at="2026-03-01T09:00:01Z"),
    user("I prefer tabs over spaces in Go code.", id="3", created_at="2026-03-02T09:00:00Z"),
]
CHANGES = [
    CORRECTION,
    change("REFINE", add("Backups run 3 times.", FRIDAY, quote="Backups run every night.")),
    change("MOVE", {"op": "move", "old": HOST, "to": "digest/wiki/rack.md"}),
]


@dataclass
class Scene:
    prepare: object
    command: tuple
    stdin: object = ""
    env: dict | None = None

    @property
    def may_repeat(self):
        """Whether asking again after a success changes nothing."""
        return self.command[1:2] not in [("undo",), ("move",)]


def two_days(reme):
    daily(reme, "Staging listens on port 8080.", day="2026-03-01")
    daily(reme, "Staging now listens on port 8443.")


def a_digest(reme):
    write_evidence(reme)
    apply(reme, FIRST)


def a_held_change(reme):
    a_digest(reme)
    apply(reme, CORRECTION, flags=["--review"])


def a_session(reme):
    capture(reme, TALK)
    reme.run("reme-dream")


def a_linked_note(reme):
    a_digest(reme)
    for path in ("notes/one.md", "notes/two.md", "digest/wiki/other.md"):
        reme.write(path, f"# Other\n\nSee [[{STAGING}]].\n")


def two_changes(reme):
    a_digest(reme)
    apply(reme, CORRECTION)


def a_move(reme):
    a_linked_note(reme)
    reme.run("reme-note", "move", STAGING, "digest/wiki/stage.md")


def a_replaced_note(reme):
    for text in ("One.", "Two.", "Three."):
        reme.run("reme-note", "write", "daily/2026-03-01/log", stdin=text)


def a_session_and_a_document(reme):
    reme.run("reme-resource", "add", reme.write(reme.cwd / "page.html", "<p>Go code has tabs. Lunch is at noon.</p>"))
    a_session(reme)
    reme.git("tag", "spring")


FORGET = ("reme-memory", "forget", "--yes", "--matching", "tabs")
SCENES = {
    "add": Scene(lambda _: None, ("reme-memory", "add", "--session", "talk"), TALK),
    "add with a model": Scene(
        lambda reme: capture(reme, TALK[:1]), ("reme-memory", "add", "--session", "talk"), TALK[:2], SCRIBE
    ),
    "a first dream": Scene(two_days, ("reme-dream",)),
    "apply": Scene(a_digest, ("reme-dream", "apply"), CHANGES),
    "accept": Scene(a_held_change, ("reme-review", "accept", "--all")),
    "forget": Scene(a_session, ("reme-memory", "forget", "--session", "talk", "--yes")),
    "forget words": Scene(a_session_and_a_document, FORGET),
    "purge": Scene(a_session, (*FORGET, "--purge-history")),
    "move": Scene(a_linked_note, ("reme-note", "move", STAGING, "digest/wiki/stage.md")),
    "undo": Scene(two_changes, ("reme-review", "undo", "--last")),
    "undo a move": Scene(a_move, ("reme-review", "undo", "--last")),
    "undo a write": Scene(a_replaced_note, ("reme-review", "undo", "--last")),
}


def essence(reme):
    """All but ids of runs and machines, the usage, the index and git's own files."""
    files = reme.snapshot(without=[".git", "metadata"])
    state = {path: data for path, data in files.items() if not path.startswith((".state/", "session/.forgotten/"))}
    state["dreamt"] = {line for path in files if "/dreamt/" in path for line in files[path].split()}
    state["left"] = [
        path for path in reme.files("**/*") if re.search(r"\.tmp$|\.lock$|journal|batch|repository/", path)
    ]
    if (reme.root / ".git").exists():
        reme.git("fsck", "--strict", "--no-dangling")
        log = reme.git("log", "--format=%an %T %B", "HEAD", *review_branches(reme))
        state["log"] = re.sub(r"Reme-Run: .*", "", log)
        state["status"] = reme.git("status", "--porcelain", "--branch") + reme.git(
            "for-each-ref", "--format=%(refname)"
        )
    return state


@pytest.mark.parametrize("fault", ["kill", "full"])
@pytest.mark.parametrize("name", SCENES)
def test_the_next_run_finishes_the_work_once(tmp_path, name, fault):
    scene = SCENES[name]
    start = Reme(tmp_path / "start")
    scene.prepare(start)

    def run(reme, expect, **variables):
        env = (scene.env or {}) | {"LD_PRELOAD": FAULTS} | variables
        return reme.run(*scene.command, stdin=scene.stdin, env=env, expect=expect)

    def copy(label):
        reme = Reme(tmp_path / str(label))
        shutil.copytree(start.root, reme.root, dirs_exist_ok=True)
        return reme

    calm = copy("calm")
    run(calm, 0, FAULT_COUNT=tmp_path / "count")
    count, expected = int((tmp_path / "count").read_text()), essence(calm)
    assert count > 5

    def disturb(point):
        reme = copy(point)
        result = run(reme, None, FAULT=fault, FAULT_AT=point)
        assert result.returncode in ([-signal.SIGKILL] if fault == "kill" else [0, 2]), f"at {point}: {result.stderr}"
        assert result.returncode != 2 or "No space left" in result.stderr, f"at {point}"
        if result.returncode != 0 or scene.may_repeat:
            again = run(reme, None)
            assert again.returncode == 0, f"at {point}: {again.stderr}"
        assert essence(reme) == expected, f"at {point}"
        shutil.rmtree(reme.root)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(disturb, range(1, count + 1)))
