"""The jobs that read and write one file or one day, as `reme JOB key=value`."""

import base64
import json
import os

import pytest

from harness import TODAY
from notes import assert_sound, field, subjects

NOTE = "---\n# mine\nname: Café\nmood: calm # today\n---\n\nThe café opens at nine.\nBring tea.\n"
SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16le": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "no-last-newline": lambda text: text.rstrip("\n").encode(),
}
any_saved_form = pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
INDEX = f"daily/{TODAY}.md"
TEA = f"daily/{TODAY}/tea.md"


def words(arguments):
    return [f"{key}={value if isinstance(value, str) else json.dumps(value)}" for key, value in arguments.items()]


def call(reme, job, /, **arguments):
    """The answer and the metadata of a job that succeeds."""
    (envelope,) = reme.json("reme", job, *words(arguments))
    assert envelope["success"]
    return envelope["answer"], envelope["metadata"]


def refusal(reme, job, /, **arguments):
    """The answer and the metadata of a job that fails, and changes no file but the index and the lock."""

    def kept():
        return {path: data for path, data in reme.snapshot(without=["metadata"]).items() if data}

    before = kept()
    (envelope,) = reme.json("reme", job, *words(arguments), expect=2)
    assert not envelope["success"]
    after = kept()
    assert {path: after.get(path) for path in before} == before
    assert [path for path in after if path not in before and not path.startswith(".state/")] == []
    return envelope["answer"], envelope["metadata"]


def write_daily(reme, **arguments):
    usual = {"name": "tea", "description": "Oolong order", "session_id": "007", "content": "Two tins."}
    return call(reme, "daily_write", **usual | arguments)


def test_read_gives_a_clamped_range_and_adds_the_extension(reme):
    reme.write("a.md", "one\ntwo\nthree\n")
    assert call(reme, "read", path="a") == ("one\ntwo\nthree", {})
    assert call(reme, "read", path=" a.md ", start_line=2, end_line=99)[0] == "two\nthree"
    assert "exceeds file length (3 lines)" in refusal(reme, "read", path="a", start_line=4)[0]


def test_a_long_read_says_how_to_go_on_and_skips_nothing(reme):
    lines = [f"line {number} " + "茶" * 30 for number in range(700)]
    reme.write("a.md", "\n".join(lines))
    head, notice = call(reme, "read", path="a.md")[0].split("\n<<TRUNCATION_NOTICE>>\n")
    assert len(head.encode()) <= 51200
    assert "700 lines" in notice
    assert "path=a.md" in notice
    rest, _ = call(reme, "read", path="a.md", start_line=notice.split("start_line=")[1])
    assert f"{head}\n{rest}".split("\n") == lines


def test_write_puts_fields_over_the_content_and_says_when_it_overwrites(reme):
    fields = {"name": "ignored", "gone": None, "memory_tags": ["tea"]}
    answer, _ = call(reme, "write", path="wiki/v1.2", name="2026", description="a: b", content="1.10", metadata=fields)
    assert answer == f"Wrote wiki/v1.2.md ({len(reme.read('wiki/v1.2.md'))} bytes)"
    assert reme.read("wiki/v1.2.md").endswith("---\n\n1.10\n")
    expected = {"name": "2026", "description": "a: b", "memory_tags": ["tea"]}
    assert call(reme, "frontmatter_read", path="wiki/v1.2")[1]["frontmatter"] == expected
    assert "overwritten" in call(reme, "write", path="wiki/v1.2", content="x")[0]


def test_write_gives_other_files_no_frontmatter(reme):
    assert "non-markdown" in call(reme, "write", path="a.txt", name="A", content="plain")[0]
    assert reme.read("a.txt") == "plain"


def test_secrets_are_redacted_but_not_by_save(reme):
    key = "ghp_" + "aB3dE6gH9" * 4
    assert "redacted" in call(reme, "write", path="a.md", description=key, content=f"old {key}")[0]
    call(reme, "edit", path="a.md", old="old", new=key)
    assert key not in str(call(reme, "frontmatter_update", path="a.md", metadata={"seen": [key]}))
    assert key not in reme.read("a.md")
    call(reme, "save", path="a.md", content=key)
    assert reme.read("a.md") == key


@pytest.mark.parametrize("content", ["", " a \n\n", "a\r\nb\r\n", "a\r\nb\nc\n", "a\rb"])
@pytest.mark.parametrize("old", [None, "old\n"])
def test_save_writes_exactly_what_it_is_given(reme, content, old):
    if old:
        reme.write("a.txt", old)
    answer, _ = call(reme, "save", path="a.txt", content=json.dumps(content))
    assert (answer, reme.read("a.txt")) == (f"Saved a.txt ({len(content)} bytes)", content)


def test_save_refuses_a_file_that_changed_since_load(reme):
    os.utime(reme.write("a.md", "one\n"), (1e9, 1e9))
    text, loaded = call(reme, "load", path="a.md")
    assert (text, loaded["size"], loaded["encoding"]) == ("one\n", 4, "utf-8")
    _, saved = call(reme, "save", path="a.md", content="two\n", expected_mtime=loaded["mtime"])
    _, conflict = refusal(reme, "save", path="a.md", content="three\n", expected_mtime=loaded["mtime"])
    assert (conflict["code"], conflict["current_mtime"]) == ("file_conflict", saved["mtime"])
    assert refusal(reme, "save", path="b.md", content="x", expected_mtime=saved["mtime"])[1]["current_mtime"] is None


def test_pictures_come_as_base64_and_large_files_do_not_come(reme):
    picture = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
    reme.write("a.PNG", picture)
    answer, metadata = call(reme, "read_image", path="a.PNG")
    assert (base64.b64decode(answer), metadata["mime"], metadata["size_bytes"]) == (picture, "image/png", len(picture))
    reme.write("a.txt", "x")
    assert call(reme, "read_image", path="a.txt")[1]["non_image_warning"]
    reme.write("big.png", b"x" * ((5 << 20) + 1))
    assert call(reme, "read_image", path="big.png")[1]["oversized"]
    assert refusal(reme, "load", path="big.png")[1]["code"] == "file_too_large"


def test_edit_replaces_every_match_in_the_body_only(reme):
    reme.write("a.md", "---\nname: a tea pot\n---\na tea cup, a tea tin, steam\n").chmod(0o640)
    assert call(reme, "edit", path="a", old=" tea ", new=" tea tea ")[0] == "Replaced 2 occurrence(s) in a.md"
    assert reme.read("a.md") == "---\nname: a tea pot\n---\na tea tea cup, a tea tea tin, steam\n"
    assert (reme.root / "a.md").stat().st_mode & 0o777 == 0o640
    call(reme, "edit", path="a", old=", steam", new="")
    assert reme.read("a.md").endswith("tin\n")
    assert "not found" in refusal(reme, "edit", path="a", old="pot", new="x")[0]
    assert "non-empty" in refusal(reme, "edit", path="a", old="", new="x")[0]


def test_edit_leaves_a_binary_file_alone(reme):
    reme.write("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff")
    assert "not text" in refusal(reme, "edit", path="a.png", old="PNG", new="GIF")[0]


@any_saved_form
def test_a_note_reads_the_same_however_it_was_saved(reme, saved):
    reme.write("a.md", saved(NOTE))
    assert call(reme, "read", path="a.md")[0] == NOTE.rstrip("\n")
    assert call(reme, "stat", path="a.md")[1]["frontmatter"] == {"name": "Café", "mood": "calm"}


@any_saved_form
def test_a_change_keeps_every_other_byte(reme, saved):
    file = reme.write("a.md", saved(NOTE))
    text, _ = call(reme, "load", path="a.md")
    call(reme, "save", path="a.md", content=text)
    assert file.read_bytes() == saved(NOTE)
    call(reme, "edit", path="a.md", old="nine.\nBring", new="ten.\nTake")
    call(reme, "frontmatter_update", path="a.md", metadata={"rank": 1})
    edited = NOTE.replace("nine.\nBring", "ten.\nTake")
    assert file.read_bytes() == saved(edited.replace("today\n", "today\nrank: 1\n"))
    call(reme, "frontmatter_delete", path="a.md", keys="rank")
    assert file.read_bytes() == saved(edited)


def test_saving_text_with_crlf_keeps_the_encoding(reme):
    file = reme.write("a.md", SAVED_AS["utf-16le"]("one\n"))
    call(reme, "save", path="a.md", content="two\r\n")
    assert file.read_bytes() == SAVED_AS["utf-16le"]("two\n")


@pytest.mark.parametrize("new", ["茶", "tea"])
def test_an_edit_does_not_garble_a_file_in_an_unknown_encoding(reme, new):
    chinese = "乌龙茶，两罐\n".encode("gbk")
    file = reme.write("a.csv", b"old\n" + chinese)
    reme.run("reme", "edit", "path=a.csv", "old=old", f"new={new}")
    assert file.read_bytes().partition(b"\n")[2] == chinese
    assert not file.read_bytes().startswith(b"old")


def test_frontmatter_jobs_report_what_they_did(reme):
    reme.write("a.md", "Body.\n")
    assert call(reme, "frontmatter_update", path="a", **{"metadata.mood": "calm", "metadata.rank": 2}) == (
        "Updated 2 key(s) on a",
        {"path": "a", "resolved_path": "a.md", "updated": {"mood": "calm", "rank": 2}},
    )
    assert call(reme, "frontmatter_delete", path="a.md", keys=["rank", "typo"]) == (
        "Deleted 1 key(s) from a.md",
        {"path": "a.md", "deleted": ["rank"], "missing": ["typo"], "frontmatter": {"mood": "calm"}},
    )
    assert reme.read("a.md") == "---\nmood: calm\n---\n\nBody.\n"


def test_any_value_comes_back_from_the_frontmatter_as_it_went_in(reme):
    texts = ["true", "007", "1.10", "null", TODAY, "a: b # c", "x\n---\ny", "[[a.md]]", " padded ", "'\"\\", "茶", ""]
    fields = {f"k{place}": text for place, text in enumerate(texts)} | {"a: b": {"c": [1, 2.5, False]}, "none": []}
    reme.write("a.md", NOTE)
    call(reme, "frontmatter_update", path="a.md", metadata=fields)
    assert call(reme, "frontmatter_read", path="a.md")[1]["frontmatter"] == {"name": "Café", "mood": "calm"} | fields


@pytest.mark.parametrize(
    ("job", "arguments", "said"),
    [
        ("frontmatter_read", {"path": "typo"}, "typo.md not found"),
        ("frontmatter_read", {"path": "a.txt"}, "not markdown"),
        ("frontmatter_update", {"path": "bad.md", "metadata": {"a": 1}}, "bad.md"),
        ("frontmatter_update", {"path": "a.md", "metadata": {}}, "no fields to update"),
        ("frontmatter_delete", {"path": "a.md", "keys": []}, "keys is empty"),
        ("stat", {"path": "typo.md"}, "stat: typo.md not found"),
        ("load", {"path": "a"}, "file does not exist"),
        ("list", {"path": "a.md"}, "not a directory"),
        ("write", {"path": "a.md/b.md", "content": "x"}, "a.md"),
        ("write", {"path": "a.md"}, "missing required parameter(s): content"),
        ("daily_list", {"date": "2026-02-30"}, "date must be YYYY-MM-DD"),
    ],
)
def test_a_failure_gives_its_reason_and_no_absolute_path(reme, job, arguments, said):
    for path, text in {"a.md": NOTE, "a.txt": "x", "bad.md": "---\nname: [oops\n---\nBody.\n"}.items():
        reme.write(path, text)
    answer, _ = refusal(reme, job, **arguments)
    assert said in answer
    assert str(reme.root) not in answer


def test_stat_describes_a_file_and_prefers_a_folder(reme):
    os.utime(reme.write("wiki/a.md", "x\n"), (1e9, 1e9))
    reme.write("wiki.md", "x\n")
    _, file = call(reme, "stat", path="wiki/a", timezone="Asia/Shanghai")
    assert (file["resolved_path"], file["size"], file["mime"]) == ("wiki/a.md", 2, "text/markdown")
    assert file["mtime"].startswith("2001-09-09T09:46:40")
    assert call(reme, "stat", path="wiki")[1]["type"] == "dir"


def test_list_sorts_filters_and_says_when_it_is_cut(reme):
    for age, path in enumerate(["b.md", "sub/c.MD", "a.txt", ".hidden.md", "metadata/x.md"]):
        os.utime(reme.write(path, "x"), (1e9 - age, 1e9 - age))
    assert call(reme, "list")[0] == "Listed 2 file(s) under .:\n- a.txt\n- b.md"
    assert call(reme, "list", recursive=True, sort_by="mtime")[1]["items"] == ["b.md", "sub/c.MD", "a.txt"]
    assert call(reme, "list", recursive=True, extensions="md, .pdf")[1]["items"] == ["b.md", "sub/c.MD"]
    assert call(reme, "list", path="sub/", extensions=["pdf"])[0] == "No files found under sub."
    answer, metadata = call(reme, "list", path=".", limit=1)
    assert "1 more" in answer
    assert metadata == {"items": ["a.txt"], "count": 1, "truncated": True, "total": 2}


def test_daily_write_links_the_conversation_and_lists_the_note(reme):
    _, metadata = write_daily(reme, metadata={"memory_tags": ["tea", "shop"]})
    assert (metadata["path"], metadata["index"]["created"]) == (TEA, True)
    assert f"- [[{TEA}]] name: tea description: Oolong order memory_tags: ['tea', 'shop']\n" in reme.read(INDEX)
    answer, listed = call(reme, "daily_list")
    assert answer.startswith(f"- path: {TEA} name: tea description: Oolong order session_id: 007 source_conv")
    assert listed["notes"][0]["source_conversation"] == "[[session/dialog/007.jsonl]]"
    assert call(reme, "daily_list", date="2026-01-01")[0] == "No notes found for 2026-01-01"


@pytest.mark.parametrize("bad", [{"name": "../x"}, {"name": ""}, {"name": "a|b"}, {"session_id": "../x"}], ids=str)
def test_daily_write_takes_only_names_that_a_file_can_have(reme, bad):
    refusal(reme, "daily_write", **{"name": "a", "description": "d", "session_id": "s", "content": "c"} | bad)


def test_the_day_index_follows_every_change_and_keeps_what_was_written_in_it(reme):
    reme.write(INDEX, "---\nname: Monday\nweather: wet\n---\nMy own words.\n")
    write_daily(reme)
    call(reme, "frontmatter_update", path=TEA, metadata={"description": "Sencha order"})
    assert "Sencha order" in reme.read(INDEX)
    reme.write(f"daily/{TODAY}/kiln.md", "By hand.\n")
    assert call(reme, "daily_reindex")[0] == f"Reindexed {INDEX} (2 note(s))"
    call(reme, "delete", path=f"daily/{TODAY}")
    text = reme.read(INDEX)
    assert [field(text, key) for key in ("name", "weather", "description")] == ["Monday", "wet", None]
    assert "My own words.\n\n<!-- notes:auto -->\n(none)\n" in text
    assert not call(reme, "daily_reindex", date="2026-01-01")[1]["created"]
    assert reme.files("daily/*") == [INDEX]


def test_each_change_to_the_digest_is_one_commit_and_no_change_is_none(reme):
    path = "digest/wiki/a.md"
    for job, arguments in [
        ("write", {"content": "one"}),
        ("edit", {"old": "one", "new": "two"}),
        ("save", {"content": "three\r\n"}),
        ("frontmatter_update", {"metadata": {"a": 1}}),
        ("frontmatter_update", {"metadata": {"a": 1}}),
        ("frontmatter_delete", {"keys": "a"}),
        ("delete", {}),
    ]:
        call(reme, job, path=path, **arguments)
        assert_sound(reme)
    assert len(subjects(reme)) == 6
