"""A forgotten lesson leaves nothing in the files that were made from it."""

import json
from pathlib import Path

import pytest

LESSON = [
    {"role": "user", "content": "Let us study fractions."},
    {"role": "assistant", "content": "What is 1/2+1/3?"},
    {"role": "user", "content": "2/5"},
    {"role": "assistant", "content": "Not quite. You added the denominators."},
]


@pytest.fixture
def taught(reme):
    reme.write(reme.home / "lesson.json", json.dumps(LESSON))
    reme.run("reme-study", "add", "--session", "lesson", reme.home / "lesson.json")
    assert "denominators" in reme.run("reme-study", "weekly").stdout
    return Path(reme.env["REME_WORKSPACE"])


def test_no_plan_keeps_a_forgotten_lesson(reme, taught):
    reme.run("reme-memory", "forget", "--session", "lesson", "--yes")
    files = [file for file in (taught / "memory").rglob("*") if file.is_file()]
    assert [file.name for file in files if "denominators" in file.read_text()] == []


def test_a_purge_takes_it_out_of_the_history(reme, taught):
    reme.run("reme-memory", "forget", "--session", "lesson", "--yes", "--purge-history")
    assert reme.run("/usr/bin/env", "git", "-C", taught, "log", "--all", "--oneline", "-Sdenominators").stdout == ""
