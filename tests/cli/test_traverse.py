"""reme-traverse."""

import pytest

from harness import complaint


@pytest.fixture(autouse=True)
def notes(reme):
    reme.write("a.md", "---\nname: A\ndescription: The start\n---\n[[b.md#part|label]] and [[gone.md]]\n")
    reme.write("b.md", "# B\n\n[[c.md]]\n")
    reme.write("c.md", "# C\n\n[[b.md]]\n")
    reme.write("z.md", "# Z\n\n[[a.md]]\n")


def reached(reme, *args, **options):
    return reme.run("reme-traverse", "-f", "paths", *args, **options).stdout.splitlines()


def test_the_tree_shows_which_way_each_link_goes(reme):
    assert reme.run("reme-traverse", "-d2", "a.md").stdout.splitlines() == [
        'a.md name="A"',
        '  -> b.md name="B"',
        '    <> c.md name="C"',
        "  -> gone.md (missing)",
        '  <- z.md name="Z"',
    ]


@pytest.mark.parametrize(
    ("flags", "paths"),
    [
        ("", ["a.md", "b.md", "z.md"]),
        ("--depth 0", ["a.md"]),
        ("--direction out", ["a.md", "b.md"]),
        ("--direction in", ["a.md", "z.md"]),
        ("--direction out --depth 1000", ["a.md", "b.md", "c.md"]),
    ],
)
def test_depth_and_direction_bound_what_is_reached(reme, flags, paths):
    assert reached(reme, "a", *flags.split()) == paths


def test_to_prints_a_shortest_way_however_long(reme):
    assert reme.run("reme-traverse", "c", "--to", "z").stdout.splitlines() == [
        'c.md name="C"',
        '  <> b.md name="B"',
        '    <- a.md name="A"',
        '      <- z.md name="Z"',
    ]
    reme.write("z.md", "[[a.md]] [[b.md]]\n")
    assert reached(reme, "z.md", "--to", "c.md") == ["z.md", "b.md", "c.md"]


@pytest.mark.parametrize("flags", ["--direction out", "--depth 2"])
def test_to_exits_1_if_no_way_is_within_the_bounds(reme, flags):
    assert reached(reme, "c.md", "--to", "z.md", *flags.split(), expect=1) == []


def test_to_names_a_goal_that_does_not_exist(reme):
    assert "no note at 'typo.md'" in complaint(reme.run("reme-traverse", "a.md", "--to", "typo.md", expect=2))


def test_all_prints_every_note_and_every_link(reme):
    reme.write("alone.md", "No links.\n")
    records = reme.json("reme-traverse", "--all")
    assert {record["path"]: [link["path"] for link in record["outlinks"]] for record in records} == {
        "a.md": ["b.md", "gone.md"],
        "alone.md": [],
        "b.md": ["c.md"],
        "c.md": ["b.md"],
        "z.md": ["a.md"],
        "gone.md": [],
    }
    tree = reme.run("reme-traverse", "--all").stdout
    assert tree.startswith('a.md name="A"\n  -> b.md name="B"\n  -> gone.md (missing)\nalone.md')


def test_json_has_a_record_for_each_file(reme):
    start, linked, missing = records = reme.json("reme-traverse", "--direction=out", "a.md")
    assert start == {
        "path": "a.md",
        "name": "A",
        "description": "The start",
        "depth": 0,
        "indexed": True,
        "exists": True,
        "outlinks": [{"path": "b.md", "name": "B"}, {"path": "gone.md", "name": ""}],
        "inlinks": [],
    }
    assert (linked["depth"], linked["inlinks"]) == (1, [{"path": "a.md", "name": "A"}])
    assert (missing["exists"], missing["indexed"]) == (False, False)
    assert reme.run("reme-traverse", "--direction=out", "-f", "json", "a.md").stdout.count("\n") == len(records)


def test_dot_and_mermaid_draw_the_graph_and_escape_names(reme):
    reme.write("q.md", '# Say "hi" & go\n\n[[gone.md]]\n')
    assert reme.run("reme-traverse", "-f", "dot", "q.md").stdout == (
        "digraph memory {\n  rankdir=LR;\n  node [shape=box];\n"
        '  "q.md" [label="Say \\"hi\\" & go"];\n'
        '  "gone.md" [label="gone.md", style=dashed];\n'
        '  "q.md" -> "gone.md";\n}\n'
    )
    assert reme.run("reme-traverse", "-f", "mermaid", "q.md").stdout == (
        'flowchart LR\n  n0["Say #34;hi#34; #38; go"]\n  n1["gone.md"]\n  n0 --> n1\n'
    )


@pytest.mark.parametrize("end", ["\n", "\r\n", "\0"])
def test_starts_may_come_on_stdin(reme, end):
    reme.write("two words.md", "")
    assert reached(reme, "-d0", stdin=f"two words.md{end}c.md{end}") == ["c.md", "two words.md"]


def test_nothing_to_follow_exits_1(reme):
    reme.write("alone.md", "`[[a.md]]`\n\n```\n[[b.md]]\n```\n\n    [[c.md]]\n")
    assert reached(reme, "alone.md", expect=1) == ["alone.md"]
    assert reached(reme, stdin="", expect=1) == []


def test_an_unknown_start_is_named_and_the_others_are_followed(reme):
    result = reme.run("reme-traverse", "-f", "paths", "typo.md", "z.md", expect=2)
    assert (result.stdout, complaint(result)) == ("z.md\na.md\n", "reme-traverse: there is no note at 'typo.md'")


def test_a_missing_note_shows_who_links_to_it(reme):
    assert reached(reme, "gone.md") == ["a.md"]


@pytest.mark.parametrize("quote", ['"', ""])
def test_a_link_in_frontmatter_reaches_the_conversation(reme, quote):
    reme.write("session/dialog/s.jsonl", "")
    reme.write("d.md", f"---\nsource_conversation: {quote}[[session/dialog/s.jsonl]]{quote}\n---\nText.\n")
    assert reached(reme, "d.md") == ["d.md", "session/dialog/s.jsonl"]


def test_no_link_or_start_leads_outside_the_workspace(reme):
    outside = reme.write(reme.home / "private.md", "# Private\n")
    reme.write("d.md", f"[[../home/private.md]] [[{outside}]]\n")
    assert reached(reme, "d.md") == ["d.md"]
    assert "outside the workspace" in complaint(reme.run("reme-traverse", outside, expect=2))


def test_links_resolve_by_name_when_asked_or_beside_an_obsidian_folder(reme):
    reme.write("People/Ada King.md", "Text.\n")
    reme.write("d.md", "[[ada king]]\n")
    both = ["d.md", "People/Ada King.md"]
    assert reached(reme, "d.md") == ["d.md"]
    assert reached(reme, "d.md", "--set", "links.resolve=name") == both
    (reme.root / ".obsidian").mkdir()
    assert reached(reme, "d.md") == both
    assert reached(reme, "Ada King") == both[::-1]
    assert reached(reme, "d.md", "--set", "links.resolve=path") == ["d.md"]


def test_of_notes_with_one_name_the_nearest_wins_and_then_the_shortest_path(reme):
    for path in ("x/plan.md", "deep/er/plan.md"):
        reme.write(path, "Text.\n")
    for path in ("deep/er/d.md", "e.md"):
        reme.write(path, "[[plan]]\n")
    assert reached(reme, "--set", "links.resolve=name", "deep/er/plan.md") == ["deep/er/plan.md", "deep/er/d.md"]
    assert reached(reme, "--set", "links.resolve=name", "e.md") == ["e.md", "x/plan.md"]
