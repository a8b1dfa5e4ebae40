"""A search sees the files as they are, whatever state the index is in."""

import fcntl
import os
import shutil

import pytest

from notes import found


@pytest.fixture(autouse=True)
def indexed(reme):
    reme.write("a.md", "The walrus sleeps.\n")
    reme.write("b.md", "The narwhal dives.\n")
    reme.run("reme-index")


def test_a_new_a_renamed_and_a_deleted_note_are_seen_at_once(reme):
    reme.write("new/c.md", "Another walrus.\n")
    assert found(reme, "walrus") == ["a.md", "new/c.md"]
    (reme.root / "new").rename(reme.root / "old")
    assert found(reme, "walrus") == ["a.md", "old/c.md"]
    (reme.root / "a.md").unlink()
    assert found(reme, "walrus") == ["old/c.md"]


def test_an_edit_that_keeps_size_and_mtime_is_seen(reme):
    before = (reme.root / "a.md").stat()
    for animal in ("badger", "beaver", "falcon", "salmon"):
        os.utime(reme.write("a.md", f"The {animal} sleeps.\n"), ns=(before.st_atime_ns, before.st_mtime_ns))
        assert found(reme, animal) == ["a.md"]
    assert found(reme, "walrus") == []


def test_no_refresh_misses_a_new_note_but_never_prints_stale_text(reme):
    reme.write("c.md", "A badger.\n")
    assert found(reme, "--no-refresh", "badger") == []
    reme.write("a.md", "\n\nThe walrus woke.\n")
    (hit,) = reme.json("reme-search", "--no-refresh", "walrus")
    assert (hit["start_line"], hit["text"]) == (3, "The walrus woke.")


def test_deleting_metadata_changes_no_result(reme):
    for number in range(20):
        reme.write(f"{number % 7}.md", f"{'walrus ' * (number % 3)}tusks and ice {number} [[{number % 5}.md]]\n")
        reme.run("reme-index")
    (reme.root / "3.md").unlink()
    query = ("reme-search", "-n20", "walrus tusks ice")
    before = reme.json(*query)
    assert len(before) >= 7
    shutil.rmtree(reme.root / "metadata")
    assert reme.json(*query) == before


DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "inverted in its second half": lambda data: bytes(b ^ 255 * (2 * i > len(data)) for i, b in enumerate(data)),
}


@pytest.mark.parametrize("files", ["manifest", "*.segment"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_is_rebuilt(reme, files, damage):
    before = reme.json("reme-search", "walrus")
    paths = reme.files(f"metadata/**/{files}")
    assert paths
    for path in paths:
        reme.write(path, DAMAGE[damage]((reme.root / path).read_bytes()))
    assert reme.json("reme-search", "walrus") == before
    assert reme.json("reme-index", "status")[0]["fresh"]


def test_a_locked_index_is_neither_waited_for_nor_written(reme):
    (lock,) = reme.files("metadata/**/lock")
    reme.write("c.md", "Another walrus.\n")
    before = reme.snapshot()
    with (reme.root / lock).open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert found(reme, "walrus") == ["a.md", "c.md"]
    assert reme.snapshot() == before


def test_a_search_works_where_no_index_can_be_written(reme):
    shutil.rmtree(reme.root / "metadata")
    reme.write("metadata", "a file in the folder's place")
    assert found(reme, "walrus") == ["a.md"]


def test_searches_that_run_together_all_see_a_new_note(reme):
    reme.write("c.md", "A badger.\n")
    searches = [reme.start("reme-search", "-l", "badger") for _ in range(8)]
    assert [search.communicate() for search in searches] == [(b"c.md\n", b"")] * 8
