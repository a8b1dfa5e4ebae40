"""What no job may touch, and what `_allowed_paths` confines a call to."""

import pytest

from harness import TODAY
from notes import assert_sound, subjects
from test_job_files import call, refusal, words

PRIVATE = "---\nname: walrus\n---\nA private walrus.\n"
READING = [(job, "path", {}) for job in ("read", "load", "read_image", "stat", "frontmatter_read")]
WRITING = [
    ("write", "path", {"content": "x"}),
    ("save", "path", {"content": "x"}),
    ("edit", "path", {"old": "private", "new": "x"}),
    ("frontmatter_update", "path", {"metadata": {"a": 1}}),
    ("frontmatter_delete", "path", {"keys": "name"}),
    ("delete", "path", {}),
    ("move", "src_path", {"dst_path": "open/b.md", "retarget": False}),
    ("move", "dst_path", {"src_path": "open/a.md", "overwrite": True, "retarget": False}),
]


@pytest.fixture(autouse=True)
def outside(reme):
    """A note in the workspace, and one outside it that must outlast the test."""
    reme.write("open/a.md", "An open walrus. [[closed/a.md]]\n")
    file = reme.write(reme.home / "private.md", PRIVATE)
    yield
    assert file.read_text() == PRIVATE
    assert [path.name for path in reme.home.glob("*.md")] == ["private.md"]


def link(reme, path, target):
    (reme.root / path).parent.mkdir(parents=True, exist_ok=True)
    (reme.root / path).symlink_to(target)


@pytest.mark.parametrize(
    "path",
    [
        "../home/private.md",
        "open\\..\\..\\home\\private.md",
        "{home}/private.md",
        "to-home/private.md",
        "open/../.git/private.md",
        ".state/private.md",
        "{root}/.state/private.md",
        "to-state/private.md",
        "to-git.md",
        ".env",
    ],
)
def test_no_job_reaches_a_private_file(reme, path):
    for private in (".git/private.md", ".state/private.md", ".env"):
        reme.write(private, PRIVATE)
    link(reme, "to-home", reme.home)
    link(reme, "to-state", ".state")
    link(reme, "to-git.md", ".git/private.md")
    for job, key, rest in [*READING, *WRITING]:
        said = refusal(reme, job, **{key: path.format(home=reme.home, root=reme.root)}, **rest)
        assert "walrus" not in str(said)
        assert "outside the workspace" in said[0] or "not a note" in said[0]


@pytest.mark.parametrize("target", ["../home/new.md", ".git/new.md", ".state/new.md", "metadata/new.md", "link.md"])
def test_nothing_is_made_through_a_link_that_leads_nowhere(reme, target):
    link(reme, "link.md", target)
    reme.run("reme", "write", "path=link.md", "content=x")
    assert ((reme.root / "link.md").is_symlink(), reme.read("link.md")) == (False, "x\n")
    assert (reme.root / target).exists() == (target == "link.md")


@pytest.mark.parametrize("name", ["a?.md", "a:b.md", "CON.md", "a\tb.md", "dot./a.md", ".hidden.md", "metadata/a.md"])
def test_a_name_that_is_hidden_or_not_portable_is_not_made(reme, name):
    refusal(reme, "write", path=name, content="x")


def test_the_workspace_and_its_own_folders_cannot_be_deleted(reme):
    call(reme, "write", path="digest/wiki/a.md", content="x")
    link(reme, "here", ".")
    own = ["daily", "digest/", "./digest/wiki/..", "here/digest", "resource", "session", "session/dialog", "metadata"]
    for path in ["", " ", ".", "./", "..", "open/..", str(reme.root), "here/", ".git", ".state", *own]:
        assert "not found" not in refusal(reme, "delete", path=path)[0]


@pytest.mark.parametrize("folder", ["digest", "daily", "session"])
def test_no_file_takes_the_place_of_one_of_its_own_folders(reme, folder):
    refusal(reme, "save", path=folder, content="x")
    refusal(reme, "move", src_path="open/a.md", dst_path=folder)


def test_renamed_folders_are_guarded_and_committed(reme):
    call(reme, "write", path="kept/long/wiki/a.md", content="x", digest_dir="kept/long")
    assert len(subjects(reme)) == 1
    refusal(reme, "delete", path="kept", digest_dir="kept/long")


def test_a_folder_that_holds_a_repository_is_not_deleted(reme):
    reme.write("open/project/.git/HEAD", "ref: refs/heads/main\n")
    assert "git repository" in refusal(reme, "delete", path="open")[0]


def test_deleting_takes_links_away_and_not_what_they_lead_to(reme):
    link(reme, "links/home", reme.home)
    link(reme, "links/open", "../open")
    link(reme, "alias", "open")
    call(reme, "delete", path="links")
    call(reme, "delete", path="alias")
    assert [path.name for path in reme.root.glob("[alo]*")] == ["open"]
    assert reme.files("open/*") == ["open/a.md"]


def test_listing_and_searching_follow_no_link_to_a_private_place(reme):
    reme.write(".state/private.md", PRIVATE)
    link(reme, "digest/wiki/home", reme.home)
    link(reme, "digest/wiki/out.md", reme.home / "private.md")
    link(reme, f"daily/{TODAY}", "../.state")
    assert call(reme, "list", recursive=True)[1]["items"] == ["open/a.md"]
    assert [hit["path"] for hit in call(reme, "search", query="walrus")[1]["results"]] == ["open/a.md"]
    refusal(reme, "list", path="digest/wiki/home")
    refusal(reme, "list", path=f"daily/{TODAY}")
    for job in (["graph_snapshot"], ["traverse", "path=digest/wiki/out.md"]):
        assert "walrus" not in reme.run("reme", *job).stdout
    refusal(reme, "daily_list")


@pytest.mark.parametrize("target", [".state/private.md", ".env", "../home/private.md"])
def test_a_day_index_is_not_written_through_a_link(reme, target):
    file = reme.write(target, PRIVATE)
    link(reme, f"daily/{TODAY}.md", f"../{target}")
    reme.run("reme", "write", f"path=daily/{TODAY}/a.md", "content=x")
    reme.run("reme", "daily_reindex")
    assert file.read_text() == PRIVATE


def test_a_change_to_the_digest_through_a_link_is_a_commit(reme):
    call(reme, "write", path="digest/wiki/a.md", content="one")
    link(reme, "alias", "digest/wiki")
    call(reme, "edit", path="alias/a.md", old="one", new="two")
    assert_sound(reme)
    call(reme, "move", src_path="alias/a.md", dst_path="alias/b.md")
    assert_sound(reme)
    call(reme, "delete", path="alias/b.md")
    assert_sound(reme)


def test_the_digest_is_left_alone_while_it_cannot_be_committed(reme):
    call(reme, "write", path="digest/wiki/a.md", content="[[open/a.md]]")
    reme.write(".git/MERGE_HEAD", reme.git("rev-parse", "HEAD") + "\n")
    refusal(reme, "write", path="digest/wiki/a.md", content="x")
    refusal(reme, "move", src_path="open/a.md", dst_path="open/b.md")
    refusal(reme, "delete", path="digest/wiki")


def test_edits_made_at_once_are_all_kept(reme):
    call(reme, "write", path="digest/wiki/a.md", content="a0 a1 a2 a3 a4 a5")
    edits = [reme.start("reme", "edit", "path=digest/wiki/a.md", f"old=a{n}", f"new=b{n}") for n in range(6)]
    assert [edit.communicate()[1] for edit in edits] == [b""] * 6
    assert reme.read("digest/wiki/a.md") == "b0 b1 b2 b3 b4 b5\n"
    assert_sound(reme)


@pytest.mark.parametrize("path", ["closed/a.md", "open-too/a.md", "open/../closed/a.md", "open/alias.md"])
def test_a_confined_call_reaches_nothing_else(reme, path):
    reme.write("closed/a.md", PRIVATE)
    reme.write("open-too/a.md", PRIVATE)
    link(reme, "open/alias.md", "../closed/a.md")
    for job, key, rest in [*READING, *WRITING]:
        answer, _ = refusal(reme, job, **{key: path}, **rest, _allowed_paths=["open"])
        assert answer.startswith("Error: no permission to")


def test_a_confined_call_does_not_delete_a_link_that_lies_elsewhere(reme):
    link(reme, "alias.md", "open/a.md")
    refusal(reme, "delete", path="alias.md", _allowed_paths=["open"])


@pytest.mark.parametrize("allowed", ["open", ["open/"], ["other", "open/a.md"]], ids=str)
def test_a_confined_call_works_in_its_own_place(reme, allowed):
    call(reme, "edit", path="open/a", old="An", new="One", _allowed_paths=allowed)
    assert call(reme, "read", path="open/a", _allowed_paths=allowed)[0].startswith("One")


@pytest.mark.parametrize("allowed", [[], [""], {}, False], ids=str)
def test_an_empty_or_malformed_confinement_allows_nothing(reme, allowed):
    refusal(reme, "read", path="open/a.md", _allowed_paths=allowed)


@pytest.mark.parametrize("job", ["list", "daily_list", "daily_reindex", "graph_snapshot", "list_tags", "review_log"])
def test_a_job_that_looks_everywhere_is_refused_when_confined(reme, job):
    assert refusal(reme, job, _allowed_paths=["open"])[0].startswith("Error: no permission to")


def test_a_confined_call_neither_names_nor_relinks_other_notes(reme):
    reme.write("closed/b.md", "A walrus. [[open/a.md]]\n")
    confined = {"_allowed_paths": ["open"]}
    refusal(reme, "move", src_path="open/a.md", dst_path="open/b.md", **confined)
    for job, arguments in [("search", {"query": "walrus"}), ("delete", {"path": "open/a.md"})]:
        output = reme.run("reme", "--json", job, *words(arguments | confined)).stdout
        assert "open/a.md" in output
        assert "closed/b.md" not in output
