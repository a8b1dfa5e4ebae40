"""What a person has written is never overwritten, or can be put back."""

import shutil
import signal
import time

import pytest

from changes import BACKUPS, CORRECTION, NEW_PORT, STAGING, apply
from harness import TIMEOUT, json_lines
from machines import converge, held, machines
from notes import daily, digest
from test_faults import FAULTS

TYPED = "- Never touch the Zanzibar cluster."
TEXT = "# Café\n\n- Zoë runs it."
FORMS = {
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "Windows-1252": TEXT.encode("cp1252"),
    "UTF-16": TEXT.encode("utf-16"),
    "BOM": TEXT.encode("utf-8-sig"),
}


def is_stopped(process):
    deadline = time.monotonic() + TIMEOUT
    while process.poll() is None:
        with open(f"/proc/{process.pid}/stat") as status:
            if status.read().split()[2] == "T":
                return True
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return False


def test_a_save_at_any_moment_of_a_change_is_kept(reme, staging):
    start = shutil.copytree(reme.root, reme.home / "start")
    for point in range(1, 200):
        shutil.rmtree(reme.root)
        shutil.copytree(start, reme.root)
        env = {"LD_PRELOAD": FAULTS, "FAULT": "stop", "FAULT_AT": point}
        with reme.start("reme-dream", "apply", env=env) as process:
            process.stdin.write(json_lines([CORRECTION]).encode())
            process.stdin.close()
            if not is_stopped(process):
                break
            reme.write(STAGING, reme.read(STAGING).replace("\n- ", f"\n{TYPED}\n- ", 1))
            process.send_signal(signal.SIGCONT)
            assert process.wait(TIMEOUT) == 0, process.stderr.read()
        assert {TYPED[2:], NEW_PORT} <= set(digest(reme)[STAGING]), f"at {point}"
    assert point > 10


def test_sync_keeps_a_line_typed_below_the_sources(tmp_path):
    laptop, desktop = machines(tmp_path, 2)
    daily(laptop, "Staging listens on port 8080.", day="2026-03-01")
    laptop.run("reme-dream")
    converge(laptop, desktop)
    daily(laptop, "Staging runs on Debian 12.")
    laptop.run("reme-dream")
    desktop.write(STAGING, desktop.read(STAGING) + "\nAsk Priya before a restart.\n")
    assert len(converge(laptop, desktop)[STAGING]) == 2
    assert laptop.read(STAGING).endswith("\n\nAsk Priya before a restart.\n")
    assert held(desktop) == []


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("path", ["digest/wiki/cafe.md", "daily/2026-03-01/cafe.md", "notes/cafe.md", "notes/cafe.txt"])
@pytest.mark.parametrize("verb", ["delete", "write"])
def test_undo_puts_a_note_back_byte_for_byte(reme, verb, path, form):
    file = reme.write(path, FORMS[form])
    reme.run("reme-note", verb, path, stdin="Something else.")
    reme.run("reme-review", "undo", "--last")
    assert file.read_bytes() == FORMS[form]


def test_undo_goes_back_through_copies_and_commits_in_order(reme, staging):
    reme.write("notes/log.md", "One.\n")
    reme.run("reme-note", "write", "notes/log.md", stdin="Two.")
    apply(reme, BACKUPS)
    reme.run("reme-note", "write", "notes/log.md", stdin="Three.")
    states = []
    for _ in range(3):
        reme.run("reme-review", "undo", "--last")
        states.append((reme.read("notes/log.md").split()[-1], len(digest(reme)[STAGING])))
    assert states == [("Two.", 3), ("Two.", 2), ("One.", 2)]


def test_a_deleted_folder_comes_back_by_its_path_and_later_text_is_copied_first(reme):
    for name in "ab":
        reme.write(f"notes/old/{name}.md", name)
    reme.run("reme-note", "delete", "-r", "notes/old")
    reme.write("notes/old/a.md", "typed since")
    reme.run("reme-review", "undo", "notes/old")
    assert [reme.read(f"notes/old/{name}.md") for name in "ab"] == ["a", "b"]
    assert b"typed since" in reme.snapshot().values()


def test_a_file_that_a_move_replaces_can_be_put_back(reme):
    for name in "ab":
        reme.write(f"notes/{name}.md", name)
    reme.run("reme-note", "move", "--force", "notes/a.md", "notes/b.md")
    reme.run("reme-review", "undo", "notes/b.md")
    assert reme.read("notes/b.md") == "b"


def test_copies_go_after_thirty_days(reme):
    for name, day in [("a", "01-01"), ("b", "01-20"), ("c", "02-05")]:
        reme.write(f"notes/{name}.md", name)
        reme.run("reme-note", "delete", f"notes/{name}.md", env={"REME_NOW": f"2026-{day}T12:00:00Z"})
    assert [path[-4:] for path in reme.files(".state/**/*.md")] == ["b.md", "c.md"]
