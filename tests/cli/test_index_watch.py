"""reme-index watch: searches stay right while it runs, and whatever becomes of it."""

import json
import os
import shutil
import signal
import time
from contextlib import contextmanager

import pytest

from harness import TIMEOUT, complaint
from mock_model import HANG
from notes import capture, found, user


@contextmanager
def watching(reme):
    with reme.start("reme-index", "watch", "--json") as process:
        try:
            assert json.loads(process.stdout.readline()) == {"watching": str(reme.root)}
            yield process
        finally:
            process.kill()


@pytest.fixture
def watcher(reme):
    reme.write("a.md", "The walrus sleeps.\n")
    with watching(reme) as process:
        yield process


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_each_write_is_seen_by_the_very_next_search(reme, watcher):
    for number in range(20):
        reme.write(f"{number % 3}.md", f"Ticket {7000 + number} is open.\n")
        assert found(reme, 7000 + number) == [f"{number % 3}.md"]
    reme.write(".a.md.tmp", "The narwhal dives.\n").rename(reme.root / "a.md")
    assert (found(reme, "narwhal"), found(reme, "walrus")) == (["a.md"], [])
    (reme.root / "a.md").unlink()
    assert found(reme, "narwhal") == []


def test_a_write_is_indexed_with_no_search_to_ask_for_it(reme, watcher):
    reme.write("b.md", "The narwhal dives.\n")
    wait_until(lambda: reme.json("reme-index", "status")[0]["notes"] == 2)


def test_new_moved_and_removed_folders_are_followed(reme, watcher):
    reme.write("new/deep/b.md", "A narwhal.\n")
    assert found(reme, "narwhal") == ["new/deep/b.md"]
    (reme.root / "new").rename(reme.root / "old")
    assert found(reme, "narwhal") == ["old/deep/b.md"]
    reme.write("old/deep/c.md", "Another narwhal.\n")
    assert found(reme, "narwhal") == ["old/deep/b.md", "old/deep/c.md"]
    (reme.root / "old").rename(reme.home / "away")
    assert found(reme, "narwhal") == []
    (reme.home / "away").rename(reme.root / "back")
    assert found(reme, "narwhal") == ["back/deep/b.md", "back/deep/c.md"]
    (reme.root / "back").rename(reme.root / ".trash")
    assert found(reme, "narwhal") == []


def test_remeignore_is_followed(reme, watcher):
    rules = reme.write(".remeignore", "drafts/\n")
    reme.write("drafts/b.md", "Another walrus.\n")
    assert found(reme, "walrus") == ["a.md"]
    rules.unlink()
    assert found(reme, "walrus") == ["a.md", "drafts/b.md"]


def test_dialogs_and_resources_are_followed(reme, watcher):
    for animal in ("narwhal", "badger"):
        capture(reme, [user(f"I saw a {animal}.")], "--queue")
        reme.write("resource/seen.txt", f"One {animal}.\n")
        assert found(reme, animal) == ["resource/seen.txt", "session/dialog/talk.jsonl"]


def test_a_write_that_it_cannot_see_is_mended_by_an_update(reme, watcher):
    os.link(reme.root / "a.md", reme.home / "link.md")
    assert found(reme, "walrus") == ["a.md"]
    reme.write(reme.home / "link.md", "The narwhal dives.\n")
    assert found(reme, "walrus") == []
    reme.run("reme-index")
    assert found(reme, "narwhal") == ["a.md"]


def test_it_starts_over_when_metadata_is_deleted(reme, watcher):
    shutil.rmtree((reme.root / "metadata").rename(reme.home / "deleted"), ignore_errors=True)
    reme.write("b.md", "Another walrus.\n")
    assert found(reme, "walrus") == ["a.md", "b.md"]
    wait_until((reme.root / "metadata/index/watch.socket").exists)
    reme.write("c.md", "A third walrus.\n")
    assert found(reme, "walrus") == ["a.md", "b.md", "c.md"]
    assert watcher.poll() is None


def test_a_killed_watcher_misleads_no_search_and_blocks_no_successor(reme, watcher):
    watcher.kill()
    watcher.wait()
    reme.write("b.md", "Another walrus.\n")
    assert found(reme, "walrus") == ["a.md", "b.md"]
    reme.write("c.md", "A third walrus.\n")
    with watching(reme):
        assert found(reme, "walrus") == ["a.md", "b.md", "c.md"]


def test_a_stopped_watcher_is_not_waited_for(reme, watcher):
    watcher.send_signal(signal.SIGSTOP)
    reme.write("b.md", "Another walrus.\n")
    assert found(reme, "walrus") == ["a.md", "b.md"]
    watcher.send_signal(signal.SIGCONT)
    reme.write("c.md", "A third walrus.\n")
    assert found(reme, "walrus") == ["a.md", "b.md", "c.md"]
    assert watcher.poll() is None


def test_a_second_watcher_is_refused_and_the_first_goes_on(reme, watcher):
    assert "already watching" in complaint(reme.run("reme-index", "watch", expect=2))
    assert (reme.root / "metadata/index/watch.socket").exists()
    assert watcher.poll() is None


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_it_cleanly(reme, watcher, stop):
    watcher.send_signal(stop)
    assert watcher.communicate(timeout=TIMEOUT) == (b"", b"")
    assert watcher.returncode == 0
    assert not (reme.root / "metadata/index/watch.socket").exists()


def test_it_embeds_new_passages(reme, embedder):
    reme.write("a.md", "The walrus sleeps.\n")
    with watching(reme):
        reme.write("b.md", "The car needs new tyres.\n")
        wait_until(lambda: reme.json("reme-index", "status")[0]["vectors"] == 2)
        assert found(reme, "automobile") == ["b.md"]


def test_sigterm_ends_it_while_the_endpoint_is_silent(reme, embedder):
    embedder.answer = HANG
    reme.write("a.md", "The walrus sleeps.\n")
    with watching(reme) as process:
        wait_until(lambda: embedder.requests)
        process.terminate()
        assert process.wait(TIMEOUT / 12) == 0
