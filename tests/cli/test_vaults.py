"""An Obsidian vault, a Logseq graph or a plain folder, as people keep them."""

import shutil

import pytest

from documents import pdf
from harness import TODAY
from machines import machines, sync
from notes import daily, found, ranked


def reached(reme, path, *flags):
    return reme.run("reme-traverse", "-f", "paths", *flags, path).stdout.splitlines()[1:]


def findings(reme):
    records = reme.json("reme-index", "check", expect=None)
    return [(r["kind"], r["path"], r["line"]) for r in records if r["kind"] != "orphan"]


def tags(reme):
    return sorted(record["tag"] for record in reme.json("reme-index", "tags", expect=None))


def agenda(reme, **options):
    reme.run("reme", "nightly", **options)
    return reme.run("reme-proactive", expect=None, **options).stdout


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[it](../money/The%20budget.md)", "[it](old/Costs%20%281%29.md)"),
        ('[it](<../money/The budget.md#Q1> "title")', '[it](<old/Costs (1).md#Q1> "title")'),
        ("[it](../money/The%20budget)", "[it](old/Costs%20%281%29)"),
        ("[it](/money/The%20budget.md)", "[it](/plans/old/Costs%20%281%29.md)"),
        ("[it](money/The%20budget.md)", "[it](plans/old/Costs%20%281%29.md)"),
        ("[it][b]\n\n[b]: ../money/The%20budget.md", "[it][b]\n\n[b]: old/Costs%20%281%29.md"),
    ],
)
def test_a_markdown_link_is_followed_both_ways_and_moves_with_its_note(reme, before, after):
    reme.write("money/The budget.md", "It is tight.\n")
    code = "\n\n`[it](../money/The%20budget.md)` and [the web](https://example.org/a.md)\n"
    reme.write("plans/plan.md", f"See {before}{code}")
    assert reached(reme, "plans/plan.md", "--direction=out") == ["money/The budget.md"]
    assert reached(reme, "money/The budget.md", "--direction=in") == ["plans/plan.md"]
    reme.run("reme-note", "move", "money/The budget.md", "plans/old/Costs (1).md")
    assert reme.read("plans/plan.md") == f"See {after}{code}"
    assert findings(reme) == []


def test_a_note_that_moves_keeps_its_own_links_and_a_picture_its_notes(reme):
    reme.write("a/other.md", "Other.\n")
    reme.write("a/chart.png", b"png")
    reme.write("a/n.md", "[o](other.md) ![c](chart.png) [me](n.md#top) [gone](gone.md)\n")
    reme.run("reme-note", "move", "a/n.md", "b/c/m.md")
    reme.run("reme-note", "move", "a/chart.png", "b/chart.png")
    assert reme.read("b/c/m.md") == "[o](../../a/other.md) ![c](../chart.png) [me](m.md#top) [gone](gone.md)\n"
    assert findings(reme) == [("broken_link", "b/c/m.md", 1)]


def test_what_a_conversation_says_is_no_link_and_no_tag(reme):
    daily(reme, "See [the handler](src/app.md) and ask in #general.", engine="extractive")
    assert (findings(reme), tags(reme)) == ([], [])


def test_a_picture_is_found_by_its_name_and_shown(reme):
    reme.write(".obsidian/app.json", "{}")
    reme.write("Attachments/2024/Chart.png", b"png")
    reme.write("notes/n.md", "![[chart.png|300]] ![[2024/Chart.png]] ![](Chart.png) ![[2023/Chart.png]]\n")
    assert "Attachments/2024/Chart.png" in reached(reme, "notes/n.md")
    html = reme.json("reme", "render", "path=notes/n.md")[0]["answer"]["html"]
    assert html.count('<img data-path="Attachments/2024/Chart.png"') == 3
    assert findings(reme) == [("broken_link", "notes/n.md", 1)]


def test_tags_in_the_text_count(reme):
    text = "# Plan #draft\n\n#work/travel and #été, not #12, a#b, `#code` or [x](#anchor).\n\n```\n#include\n```\n"
    reme.write("n.md", text)
    assert tags(reme) == ["draft", "work/travel", "été"]
    assert found(reme, "--tag=work", "plan") == ["n.md"]


def test_a_logseq_graph_has_links_dates_and_tags_and_its_backups_are_left_out(reme):
    reme.write("logseq/config.edn", "{}")
    reme.write("logseq/bak/pages/old.md", "- The greenhouse.\n")
    reme.write("pages/Ana Lima.md", "tags:: people, [[old friends]]\n\n- Met at #[[book club]]\n")
    reme.write("journals/2021_03_02.md", "- The greenhouse, with [[ana lima]]\n")
    assert reached(reme, "journals/2021_03_02.md") == ["pages/Ana Lima.md"]
    assert [hit["date"] for hit in reme.json("reme-search", "greenhouse")] == ["2021-03-02"]
    assert tags(reme) == ["book club", "old friends", "people"]


def test_a_symbolic_link_is_named_as_skipped_until_it_is_ignored(reme):
    (reme.root / "MEMORY.md").symlink_to(reme.write(reme.home / "wiki/MEMORY.md", "The theodolite.\n"))
    (reme.root / "wiki").symlink_to(reme.home / "wiki")
    assert ranked(reme, "theodolite") == []
    assert findings(reme) == [("skipped", "MEMORY.md", None), ("skipped", "wiki", None)]
    assert "MEMORY.md" in reme.run("reme", "doctor", expect=None).stdout
    reme.write(".remeignore", "MEMORY.md\nwiki\n")
    assert findings(reme) == []


@pytest.mark.parametrize(
    ("path", "unticked", "ticked"),
    [(f"Journal/{TODAY}.md", "[ ]", "[x]"), ("Projects/Audit.md", "[ ]", "[x]"), ("pages/Audit.md", "TODO", "DONE")],
)
def test_a_task_in_any_note_is_on_the_agenda_until_it_is_ticked(reme, path, unticked, ticked):
    text = f"I need to buy a ladder.\n\n- {unticked} Call the auditor\n"
    reme.write(path, text)
    reme.write("Templates/Day.md", "- [ ] Water the plants\n")
    reme.write("Journal/2020-01-01.md", "- [ ] Renew the passport\n")
    shown = agenda(reme)
    assert [word for word in ("auditor", "ladder", "plants", "passport") if word in shown] == ["auditor"]
    assert reme.read(path) == text
    later = {"env": {"REME_NOW": "2026-03-25T12:00:00Z"}}
    assert agenda(reme, **later).count("Call the auditor") == shown.count("Call the auditor")
    reme.write(path, text.replace(unticked, ticked))
    assert "auditor" not in agenda(reme, **later)


def test_a_note_in_a_legacy_encoding_is_read_and_edited_in_it(reme):
    text = "# 会议\n\n我们决定下周把数据库迁移到新的服务器上。\n"
    file = reme.write("n.md", text.encode("gbk"))
    assert "数据库迁移" in reme.run("reme-search", "数据库").stdout
    reme.run("reme", "edit", "path=n.md", "old=下周", "new=明天")
    assert file.read_bytes() == text.replace("下周", "明天").encode("gbk")


def test_an_encoding_that_cannot_be_told_is_named(reme):
    reme.write("n.md", "乌龙茶，两罐\n".encode("gbk"))
    assert "n.md: it is not UTF-8" in reme.run("reme-search", "tea", expect=1).stderr


def test_a_character_that_the_encoding_lacks_makes_the_note_utf8(reme):
    text = "Die Größe und das Gewicht müssen noch geprüft werden.\n"
    file = reme.write("n.md", text.encode("cp1252"))
    reme.run("reme", "edit", "path=n.md", "old=noch", "new=茶")
    assert file.read_bytes() == text.replace("noch", "茶").encode()


def test_a_document_is_searched_where_it_is(reme):
    file = reme.write("Papers/tides.pdf", pdf(["The spring tide reaches 4.2 metres."]))
    reme.write("Papers/moons.txt", "Phobos is small.\n")
    reme.write("package.json", '{"tide": 1}')
    assert [r["action"] for r in reme.json("reme-resource")] == ["read", "read"]
    [hit] = reme.json("reme-search", "tide")
    assert (hit["path"], hit["place"]) == ("resource/.text/_vault/Papers/tides.pdf.txt", "page 1")
    assert found(reme, "Phobos") and not reme.files("daily/*/*") and reme.json("reme-resource") == []
    assert reme.json("reme-resource", "scan", "Papers/tides.pdf")[0]["action"] == "created"
    file.unlink()
    reme.run("reme-resource")
    reme.run("reme-search", "tide", expect=1)


@pytest.mark.parametrize("answer", ["y", "n"])
def test_init_offers_to_dream_over_a_vault(reme, answer):
    reme.write("Work/infra.md", "Staging listens on port 8080.\n")
    reme.write("Templates/server.md", "Production listens on port 1234.\n")
    assert "2 notes of your own" in reme.at_terminal("reme", "init", typed=f"{answer}\nn\nn\n")
    reme.run("reme", "nightly")
    digest = "".join(map(reme.read, reme.files("digest/*/*.md")))
    assert ("8080" in digest, "1234" in digest) == (answer == "y", False)
    assert ("the dream leaves them out" in reme.run("reme", "doctor").stdout) == (answer == "n")
    assert reme.read("Work/infra.md") == "Staging listens on port 8080.\n"
    assert not (reme.root / "metadata").exists()


def test_a_vault_travels_only_by_choice(tmp_path):
    one, other = machines(tmp_path, 2)
    for path in ("Work/plan.md", "Work/plan.pdf", ".obsidian/notes.md", "Private/diary.md"):
        one.write(path, "Words.\n")
    one.write(".remeignore", "Private/\n")
    sync(one, other)
    assert other.files("Work/*") == []
    one.write(".remevault", "sync: true\n")
    sync(one, other)
    assert other.files("[WP]*/*") + other.files(".obsidian/*") == ["Work/plan.md"]


def test_doctor_says_what_is_left_out(reme):
    reme.write("Art/logo.psd", "x")
    (reme.root / "linked.pdf").symlink_to(reme.write(reme.home / "outside.pdf", "x"))
    said = reme.run("reme", "doctor").stdout
    assert "not searched: 1 .psd" in said and "linked.pdf is a symbolic link" in said


def test_the_users_daily_note_gets_no_frontmatter(reme):
    reme.write(f"daily/{TODAY}.md", "Rain all day.\n")
    reme.run("reme-memory", "remember", "Staging listens on port 8080.")
    assert reme.read(f"daily/{TODAY}.md").startswith("Rain all day.\n\n<!-- notes:auto -->")


def test_logseq_links_by_namespace_and_alias(reme):
    reme.write("logseq/config.edn", "{}")
    reme.write("pages/work___port.md", "alias:: harbour, [[the quay]]\n\n- Deep.\n")
    for number, name in enumerate(("work/port", "Harbour", "the quay")):
        reme.write(f"pages/{number}.md", f"- See [[{name}]].\n")
    assert findings(reme) == []
    assert sorted(reached(reme, "pages/work___port.md")) == ["pages/0.md", "pages/1.md", "pages/2.md"]


def test_a_picture_that_is_linked_by_name_is_followed(reme):
    reme.write(".obsidian/app.json", "{}")
    reme.write("art/map.png", "x")
    reme.write("n.md", "![[map.png|200]]\n")
    reme.run("reme-note", "move", "art/map.png", "old/chart.png")
    assert reme.read("n.md") == "![[chart.png|200]]\n"


def test_an_index_that_is_there_stays_in_use_until_it_is_deleted(reme):
    reme.write("n.md", "Quinces.\n")
    found(reme, "quinces")
    reme.write(".obsidian/app.json", "{}")
    assert found(reme, "quinces") == ["n.md"] and not (reme.root / ".metadata").exists()
    shutil.rmtree(reme.root / "metadata")
    assert found(reme, "quinces") == ["n.md"] and not (reme.root / "metadata").exists()
