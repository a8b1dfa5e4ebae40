"""The index under crowds, crashes and files that no editor should have saved."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from notes import found


def assert_as_rebuilt(reme, query):
    before = reme.json("reme-search", "-n50", query)
    shutil.rmtree(reme.root / "metadata")
    assert reme.json("reme-search", "-n50", query) == before


def test_eight_writers_and_readers_each_see_their_own_writes(reme):
    def work(worker):
        for turn in range(8):
            ticket = 7000 + 100 * worker + turn
            reme.write(f".{worker}.tmp", f"Walrus ticket {ticket}.\n").rename(reme.root / f"{worker}.md")
            if turn % 3 == worker % 3:
                reme.run("reme-index", "rebuild" if worker == 0 else "update")
            assert found(reme, ticket) == [f"{worker}.md"]
            assert f"{worker}.md" in found(reme, "-n50", "walrus")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(8)))
    assert_as_rebuilt(reme, "walrus ticket")


@pytest.mark.parametrize("moment", ["lock", "*.segment"])
def test_a_killed_indexer_leaves_right_results_and_no_litter(reme, moment):
    for number in range(600):
        reme.write(f"{number}.md", f"Walrus ticket {7000 + number}. " + f"word{number} and more " * 50)
    folder = reme.root / "metadata/index/notes"
    with reme.start("reme-index") as indexer:
        while indexer.poll() is None and not any(folder.glob(moment)):
            pass
        indexer.kill()
    assert found(reme, 7599) == ["599.md"]
    (record,) = reme.json("reme-index")
    assert record["notes"] == 600
    assert len(set(os.listdir(folder)) - {".gitignore", "lock", "manifest"}) == record["segments"]
    assert_as_rebuilt(reme, "walrus 7001")


@pytest.mark.parametrize(
    "content",
    [
        b"A narwhal \xff\xfe\xc3( dives.\n",
        b"---\nname: Never closed\nA narwhal dives.\n",
        b"A narwhal " + b"dives and swims " * 330_000,
        b"A narwhal " + b"x" * 5_000_000,
        b"A narwhal " + b"[[" * 100_000,
        b">" * 20_000 + b" A narwhal dives.\n",
    ],
    ids=["invalid UTF-8", "unclosed frontmatter", "a 5 MB line", "a 5 MB word", "open brackets", "deep quotes"],
)
def test_an_odd_note_is_found_and_stops_no_other(reme, content):
    reme.write("a.md", "The walrus sleeps.\n")
    reme.write("odd.md", content)
    assert found(reme, "walrus") == ["a.md"]
    (hit,) = reme.json("reme-search", "--budget", "50000", "narwhal")
    assert hit["path"] == "odd.md"


def test_symlink_loops_and_a_fifo_are_passed_over(reme):
    reme.write("sub/a.md", "The walrus sleeps.\n")
    (reme.root / "sub/up").symlink_to("..")
    (reme.root / "self.md").symlink_to("self.md")
    (reme.root / "resource").symlink_to("resource")
    os.mkfifo(reme.root / "pipe.md")
    assert found(reme, "walrus zeppelin") == ["sub/a.md"]
    assert reme.json("reme-index")[0]["notes"] == 1


@pytest.mark.parametrize(("path", "limit"), [("big.md", 20), ("resource/big.txt", 20), ("session/dialog/b.jsonl", 64)])
def test_an_oversized_file_is_named_and_skipped(reme, path, limit):
    reme.write("a.md", "The walrus sleeps.\n")
    os.truncate(reme.write(path, "Another walrus.\n"), (limit << 20) + 1)
    assert f"{path}: skipped, as it is larger than {limit} MiB" in reme.run("reme-index").stderr
    assert found(reme, "--in", "notes,resource,session", "walrus") == ["a.md"]


def test_an_oversized_note_is_a_finding_until_it_shrinks(reme):
    os.truncate(reme.write("big.md", "A walrus.\n"), 21 << 20)
    assert [finding["kind"] for finding in reme.json("reme-index", "check", expect=2)] == ["skipped"]
    reme.write("big.md", "A walrus.\n")
    assert found(reme, "walrus") == ["big.md"]
