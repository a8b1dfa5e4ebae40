"""reme-index: what it counts, and which files it takes."""


def counts(reme, *args):
    (record,) = reme.json("reme-index", *args)
    return [record[key] for key in ("notes", "added", "changed", "removed")]


def indexed(reme):
    return sorted(reme.run("reme-search", "-l", "-n", "99", "--in", "notes", "walrus").stdout.splitlines())


def test_an_update_counts_what_was_added_changed_and_removed(reme):
    for name in "abc":
        reme.write(f"{name}.md", "walrus\n")
    assert reme.run("reme-index").stdout == "3 notes indexed: 3 added, 0 changed, 0 removed\n"
    reme.write("a.md", "narwhal\n")
    (reme.root / "b.md").rename(reme.root / "d.md")
    (reme.root / "c.md").touch()
    assert counts(reme, "update") == [3, 1, 1, 1]
    assert counts(reme) == [3, 0, 0, 0]
    assert counts(reme, "rebuild") == [3, 3, 0, 0]


def test_status_tells_how_far_behind_the_index_is_and_writes_nothing(reme):
    reme.write("a.md", "walrus\n")
    reme.run("reme-index")
    assert "state      up to date\n" in reme.run("reme-index", "status").stdout
    reme.write("b.md", "narwhal\n")
    before = reme.snapshot()
    assert "behind the files: 1 added, 0 changed, 0 removed" in reme.run("reme-index", "status").stdout
    (status,) = reme.json("reme-index", "status")
    assert (status["notes"], status["passages"], status["fresh"], status["problems"]) == (1, 1, False, [])
    assert reme.snapshot() == before


def test_status_lists_notes_with_broken_frontmatter(reme):
    reme.write("bad.md", "---\nname: [broken\n---\nwalrus\n")
    reme.run("reme-index")
    (problem,) = reme.json("reme-index", "status")[0]["problems"]
    assert problem.startswith("bad.md:")


def test_an_empty_workspace_has_an_empty_index(reme):
    assert counts(reme) == [0, 0, 0, 0]
    assert reme.run("reme-search", "walrus", expect=1).stdout == ""


def test_segments_are_merged_as_they_pile_up(reme):
    names = [f"{number:02}.md" for number in range(30)]
    for name in names:
        reme.write(name, "walrus\n")
        (status,) = reme.json("reme-index")
    assert status["segments"] < 15
    assert indexed(reme) == names


def test_the_index_keeps_itself_out_of_git(reme):
    reme.write("a.md", "walrus\n")
    reme.git("init")
    reme.run("reme-index")
    assert reme.git("status", "--porcelain") == "?? a.md"


def test_only_markdown_outside_the_reserved_and_hidden_folders_is_indexed(reme):
    taken = ["UPPER.MD", "a.md", "deep/er/b.md", "digest/wiki/c.md", "notes/session/d.md"]
    left = ["resource/a.md", "session/a.md", "mem_session/a.md", "metadata/a.md", ".trash/a.md", ".a.md", "a.txt"]
    for path in taken + left:
        reme.write(path, "walrus\n")
    assert indexed(reme) == taken


def test_symbolic_links_do_not_bring_outside_notes_in(reme):
    reme.write("a.md", "walrus\n")
    (reme.root / "file.md").symlink_to(reme.write(reme.home / "private.md", "walrus\n"))
    (reme.root / "folder").symlink_to(reme.home)
    assert indexed(reme) == ["a.md"]


def test_remeignore_takes_effect_at_once_both_ways(reme):
    paths = ["a.draft.md", "keep.draft.md", "sub/Templates/t.md", "sub/top.md", "top.md"]
    for path in paths:
        reme.write(path, "walrus\n")
    assert indexed(reme) == paths
    rules = reme.write(".remeignore", "# mine\r\nTemplates/\r\n*.draft.md\r\n!keep.draft.md\r\n/top.md\r\n")
    assert indexed(reme) == ["keep.draft.md", "sub/top.md"]
    rules.unlink()
    assert indexed(reme) == paths


def test_a_rule_for_hidden_names_does_not_ignore_the_resources(reme):
    reme.write("resource/a.txt", "walrus\n")
    reme.write(".remeignore", ".*\n")
    assert reme.run("reme-search", "-l", "walrus").stdout == "resource/a.txt\n"
    reme.write(".remeignore", "resource/\n")
    reme.run("reme-search", "walrus", expect=1)


def test_of_a_day_index_only_the_owners_text_is_indexed(reme):
    reme.write("daily/2026-03-02.md", "A walrus.\n\n<!-- notes:auto -->\n- narwhal\n<!-- /notes:auto -->\n")
    assert indexed(reme) == ["daily/2026-03-02.md"]
    reme.run("reme-search", "narwhal", expect=1)
