"""reme-index check and reme-index tags."""

import pytest


def findings(reme, *keys):
    return [tuple(record[key] for key in keys) for record in reme.json("reme-index", "check", expect=2)]


@pytest.fixture(autouse=True)
def notes(reme):
    reme.write("home.md", "[[wiki/staging.md]]\n")
    reme.write("wiki/staging.md", "Port 8443.\n")


def test_sound_notes_pass_with_their_links_to_other_files_and_their_code(reme):
    reme.write("resource/map.png", b"\x89PNG")
    reme.write("a.md", "[[home.md#top|Home]] ![[resource/map.png]] `[[gone.md]]`\n")
    reme.write("daily/2026-03-02/talk.md", "A daily note needs no link.\n")
    assert reme.json("reme-index", "check") == []


@pytest.mark.parametrize(
    ("target", "suggestion"),
    [
        ("old/staging.md", "wiki/staging.md"),
        ("wiki/stagign.md", "wiki/staging.md"),
        ("wiki/staging", "wiki/staging.md"),
        ("zeppelin.md", None),
    ],
)
def test_a_broken_link_is_listed_once_with_its_line_and_likely_target(reme, target, suggestion):
    reme.write("a.md", f"[[home.md]]\n\nSee [[{target}]].\n[[{target}]]\n")
    keys = ("kind", "path", "line", "target", "suggestion")
    assert findings(reme, *keys) == [("broken_link", "a.md", 3, target, suggestion)]


def test_a_link_by_name_is_broken_only_where_links_are_paths(reme):
    reme.write("a.md", "[[home.md]] [[Staging]]\n")
    said = reme.run("reme-index", "check", expect=2).stdout
    assert said == "a.md:1: broken link to Staging; did you mean wiki/staging.md?\n"
    reme.run("reme-index", "check", "--set", "links.resolve=name")


def test_bad_frontmatter_and_orphans_are_listed(reme):
    reme.write("bad.md", "---\nname: [broken\n---\n[[home.md]]\n")
    reme.write("lonely.md", "Only [[lonely.md]].\n")
    assert findings(reme, "kind", "path") == [("bad_frontmatter", "bad.md"), ("orphan", "lonely.md")]


def test_tags_are_counted_by_note_whatever_their_case_or_field(reme):
    assert reme.run("reme-index", "tags", expect=1).stdout == ""
    reme.write("a.md", "---\nmemory_tags: [ops]\ntags: [ops, home]\n---\n")
    reme.write("b.md", "---\ntags: [Ops]\n---\n")
    counts = [(record["tag"].lower(), record["notes"]) for record in reme.json("reme-index", "tags")]
    assert counts == [("ops", 2), ("home", 1)]
    assert reme.run("reme-index", "tags").stdout.lower().split() == ["2", "ops", "1", "home"]
