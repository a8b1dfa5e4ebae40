"""reme-note read."""

import pytest

from harness import complaint


@pytest.fixture(autouse=True)
def note(reme):
    reme.write("wiki/a.md", "one\ntwo\nthree\n")


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("wiki/a.md", "one\ntwo\nthree\n"),
        ("read wiki/a", "one\ntwo\nthree\n"),
        ("wiki/a.md:2", "two\n"),
        ("wiki/a.md:2-99", "two\nthree\n"),
        ("wiki/a.md:3 wiki/a:1", "three\none\n"),
        ("wiki/a.md --start-line 2", "two\nthree\n"),
        ("wiki/a.md --end-line 2", "one\ntwo\n"),
    ],
)
def test_a_note_or_some_of_its_lines_is_printed(reme, words, text):
    assert reme.run("reme-note", *words.split()).stdout == text


def test_json_gives_the_path_within_the_workspace_and_the_lines(reme):
    assert reme.json("reme-note", f"{reme.root}/wiki/a.md:2-9") == [
        {"path": "wiki/a.md", "start_line": 2, "end_line": 3, "total_lines": 3, "text": "two\nthree"}
    ]


def test_any_encoding_is_printed_as_utf8_and_an_empty_note_as_nothing(reme):
    reme.write("b.md", "café\r\n茶".encode("utf-16"))
    reme.write("empty.md", "")
    assert reme.run("reme-note", "b.md", "empty.md").stdout == "café\n茶\n"


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("typo.md", "there is no note at 'typo.md'"),
        ("wiki", "wiki is a folder"),
        ("wiki/a.md:4", "3 lines"),
        ("wiki/a.md:3-2", "start_line (3) > end_line (2)"),
        ("../home/private.md", "outside the workspace"),
        ("out.md", "outside the workspace"),
        (".env", "is not a note"),
        ("alias.md", "is not a note"),
        (".git/config", "is not a note"),
        (".state/format", "is not a note"),
    ],
)
def test_a_path_that_cannot_be_read_is_named_and_the_rest_are_printed(reme, path, said):
    for private in (".env", ".git/config", ".state/format", reme.home / "private.md"):
        reme.write(private, "1\n")
    (reme.root / "out.md").symlink_to(reme.home / "private.md")
    (reme.root / "alias.md").symlink_to(".env")
    result = reme.run("reme-note", path, "wiki/a.md:1", expect=2)
    assert said in complaint(result)
    assert result.stdout == "one\n"
