"""A workspace that the Python ReMe has dreamt is not paid for again."""

import os

import pytest

from harness import json_lines
from notes import daily, digest

CATALOG = "metadata/file_catalog/dream.jsonl.zst"
DAYS = {"alder": "2026-02-10", "birch": "2026-02-11", "cedar": "2026-02-12"}
THEN = 1770900000.75


def zstd(data):
    """One frame with one raw block."""
    return b"\x28\xb5\x2f\xfd\x00\x38" + (len(data) << 3 | 1).to_bytes(3, "little") + data


def write_catalog(reme, paths):
    records = [{"path": path, "st_mtime": THEN, "links": [], "chunk_ids": [], "front_matter": {}} for path in paths]
    reme.write(CATALOG, zstd(json_lines(records).encode()))


def dreamt(reme, *flags):
    reme.run("reme-dream", *flags)
    return [path.removeprefix("digest/wiki/").removesuffix(".md") for path in digest(reme)]


@pytest.fixture
def paths(reme, model):
    """Three daily notes, all listed in the catalog with the times that they have."""
    paths = [daily(reme, f"{name} grows by the gate.", day=day) for name, day in DAYS.items()]
    for path in paths:
        os.utime(reme.root / path, (THEN, THEN))
    write_catalog(reme, paths)
    return paths


@pytest.mark.parametrize("flags", [[], ["--redo"], ["--dry-run"]])
def test_listed_notes_cost_nothing_and_the_catalog_is_left_alone(reme, model, paths, flags):
    before = reme.snapshot(without=[".state"])
    assert reme.run("reme-dream", *flags).stdout == "nothing new\n"
    assert (model.requests, reme.snapshot(without=[".state"])) == ([], before)


def test_a_note_that_is_not_listed_or_has_changed_since_is_dreamt(reme, paths):
    write_catalog(reme, [*paths[1:], "daily/2026-02-01/gone.md"])
    os.utime(reme.root / paths[1])
    assert dreamt(reme) == ["alder", "birch"]


def test_a_later_append_brings_only_the_new_text(reme, paths):
    assert dreamt(reme) == []
    reme.write(paths[0], reme.read(paths[0]) + "- user: elder grows by the gate.\n")
    assert dreamt(reme) == ["elder"]


def test_in_a_copied_workspace_only_the_last_day_is_dreamt_again(reme, paths):
    for path in paths:
        os.utime(reme.root / path)
    assert dreamt(reme) == ["cedar"]


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: b"no frame"], ids=["short", "other"])
def test_a_damaged_catalog_is_named_and_everything_is_dreamt(reme, paths, damage):
    reme.write(CATALOG, damage((reme.root / CATALOG).read_bytes()))
    assert CATALOG in reme.run("reme-dream").stderr
    assert dreamt(reme) == list(DAYS)
