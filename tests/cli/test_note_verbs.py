"""The verbs of reme-note other than read."""

import os

import pytest

from harness import TODAY, complaint
from notes import assert_sound, subjects


@pytest.fixture(autouse=True)
def notes(reme):
    reme.write("wiki/a.md", "---\nname: A # short\n---\nOne tea.\n")
    reme.write("b.md", "Two teas. [[wiki/a.md]]\n")


def note(reme, *args, **options):
    return reme.run("reme-note", *args, **options)


def fields(reme, path):
    return reme.json("reme-note", "meta", path)[0]["frontmatter"]


def test_write_takes_stdin_in_any_encoding_and_names_its_commit(reme):
    flags = ("--name", "Café", "--field", "rank=2", "--field", 'memory_tags=["tea"]')
    (record,) = reme.json("reme-note", "write", "digest/wiki/c", *flags, stdin="茶\r\n".encode("utf-16"))
    assert (record["created"], record["commit"]) == (True, reme.git("rev-parse", "HEAD"))
    assert reme.read("digest/wiki/c.md").endswith("---\n\n茶\n")
    assert fields(reme, "digest/wiki/c") == {"name": "Café", "rank": 2, "memory_tags": ["tea"]}


def test_what_read_prints_can_be_written_back(reme):
    text = note(reme, "wiki/a").stdout
    note(reme, "write", "c", stdin=text)
    assert reme.read("c.md") == text


def test_flags_join_the_frontmatter_that_the_text_has(reme):
    note(reme, "write", "c", "--description", "A copy", stdin=reme.read("wiki/a.md"))
    assert fields(reme, "c") == {"name": "A", "description": "A copy"}


def test_an_empty_pipe_does_not_wipe_a_note(reme):
    note(reme, "write", "b.md", stdin="", expect=2)
    assert "Two teas." in reme.read("b.md")


def test_edit_goes_on_past_a_note_that_fails(reme):
    result = note(reme, "edit", "wiki/a", "typo", "b", "--old", "tea", "--new", "", expect=2)
    assert "no note at 'typo'" in complaint(result)
    assert reme.read("wiki/a.md").endswith("One .\n")
    assert reme.read("b.md").startswith("Two s.")


@pytest.mark.parametrize(("typed", "path"), [("c", "c.md"), ("new/", "new/a.md"), (".", "a.md"), ("v1.2", "v1.2.md")])
def test_move_takes_a_name_or_a_folder(reme, typed, path):
    assert reme.json("reme-note", "move", "wiki/a", typed) == [
        {"from": "wiki/a.md", "path": path, "relinked": ["b.md"], "commit": None}
    ]
    assert f"[[{path}]]" in reme.read("b.md")


def test_move_replaces_a_file_only_by_force(reme):
    reme.write("c.md", "Mine.\n")
    assert "--force" in complaint(note(reme, "move", "wiki/a", "c", expect=2))
    note(reme, "move", "wiki/a", "c", "--force", "--keep-links")
    assert "One tea." in reme.read("c.md")
    assert "[[wiki/a.md]]" in reme.read("b.md")


def test_delete_needs_a_flag_for_a_folder_and_warns_of_broken_links(reme):
    assert "-r" in complaint(note(reme, "delete", "wiki", expect=2))
    assert "broken in b.md" in note(reme, "delete", "-r", "wiki").stderr
    assert not (reme.root / "wiki").exists()


def test_a_folder_is_not_taken_for_the_note_of_the_same_name(reme):
    note(reme, "daily", "tea", "--content", "Two tins.")
    reme.write(f"daily/{TODAY}.md", "My own words.\n")
    note(reme, "delete", "-r", f"daily/{TODAY}/")
    assert reme.files("daily/**/*") == [f"daily/{TODAY}.md"]
    assert "My own words." in reme.read(f"daily/{TODAY}.md")


def test_list_and_stat_print_a_line_for_each_file(reme):
    os.utime(reme.root / "b.md", (1e9, 1e9))
    assert note(reme, "list").stdout == "b.md\n"
    assert note(reme, "list", "-r", "-t").stdout == "wiki/a.md\nb.md\n"
    assert note(reme, "list", "wiki", "--extension", "pdf", expect=1).stdout == ""
    assert note(reme, "stat", "b").stdout.split() == ["24", "2001-09-09T01:46:40", "b.md"]


def test_meta_changes_only_the_fields_named(reme):
    note(reme, "meta", "wiki/a", "--description", "First", "--field", "rank=2")
    note(reme, "meta", "wiki/a", "--unset", "rank")
    assert reme.read("wiki/a.md") == "---\nname: A # short\ndescription: First\n---\nOne tea.\n"
    assert note(reme, "meta", "wiki/a").stdout == "name: A\ndescription: First\n"


def test_daily_writes_and_lists_a_day(reme):
    note(reme, "daily", "tea", "--date", "2026-03-01", "--description", "Order", "-s", "007", stdin="Two tins.")
    assert note(reme, "daily", "--date", "2026-03-01").stdout == "daily/2026-03-01/tea.md  Order\n"
    assert "[[daily/2026-03-01/tea.md]]" in reme.read("daily/2026-03-01.md")
    assert fields(reme, "daily/2026-03-01/tea")["session_id"] == "007"
    note(reme, "daily", expect=1)


def test_each_verb_commits_its_change_to_the_digest(reme):
    for line in ("move b digest/wiki/", "edit digest/wiki/b --old Two --new Six", "meta digest/wiki/b --name B"):
        note(reme, *line.split())
        assert_sound(reme)
    note(reme, "delete", "digest/wiki/b")
    assert len(subjects(reme)) == 4


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("write a b --content x", "one path"),
        ("write .git/config --content x", "not a note"),
        ("write ../x --content x", "outside the workspace"),
        ("edit b --old tea", "--new"),
        ("move b", "new path"),
        ("move b .state/", "not a note"),
        ("delete -r .", "the workspace itself"),
        ("delete -r digest", "digest"),
        ("list --force", "--force"),
        ("meta b --field rank", "key=value"),
        ("daily ../x --content x", "name"),
    ],
)
def test_a_bad_call_gets_one_line_and_changes_nothing(reme, words, said):
    before = reme.snapshot()
    assert said in complaint(note(reme, *words.split(), expect=2))
    assert reme.snapshot(without=[".state", "metadata"]) == before


@pytest.mark.parametrize("words", ["write ../x", "write .git/x", "write a b", "daily ../x", "daily x --session a/b"])
def test_a_refused_path_makes_no_workspace(reme, words):
    complaint(reme.run("reme-note", *words.split(), "--content", "a", "-w", "new", expect=2))
    assert list(reme.cwd.iterdir()) == []
