"""The jobs move and delete, and the links that they rewrite or break."""

import pytest

from changes import CORRECTION, MONDAY, OLD_PORT, STAGING, apply, statuses
from notes import assert_sound, daily, digest, sources, statements, subjects
from test_job_files import any_saved_form, call, refusal

OLD, NEW = "wiki/tea.md", "drinks/oolong.md"


@pytest.fixture(autouse=True)
def tea(reme):
    reme.write(OLD, "# Tea\n")


def move(reme, source=OLD, destination=NEW, **arguments):
    return call(reme, "move", src_path=source, dst_path=destination, **arguments)


def test_a_move_reports_the_links_that_it_changed(reme):
    call(reme, "reindex")
    reme.write("a.md", f"[[{OLD}]] and [[{OLD}#Heat]]\n")
    answer, metadata = move(reme)
    assert answer == f"Moved {OLD} → {NEW}"
    by_file = [{"path": "a.md", "count": 2}]
    assert metadata["retarget"] == {"files_touched": 1, "links_changed": 2, "by_file": by_file, "ambiguous": []}
    assert reme.files("[dw]*/*.md") == [NEW]


@pytest.mark.parametrize(
    "text",
    [
        "![[{0}]] [[{0}#Heat|hot tea]] [[ {0} ]]\n",
        "# About [[{0}]]\n\n> - nested [[{0}]]\n>   again [[{0}]]\n",
        "| a |\n|---|\n| [[{0}\\|tea]] |\n",
        '---\nrelated: "[[{0}]]"\n---\nBody.\n',
        f"[[{{0}}]] `[[{OLD}]]`\n\n```\n[[{OLD}]]\n```\n",
        f"[[{{0}}]] [[{OLD}.bak]] [[other/{OLD}]] {OLD}\n",
    ],
    ids=["parts", "blocks", "table", "frontmatter", "code", "lookalikes"],
)
def test_only_the_target_of_a_real_link_is_rewritten(reme, text):
    reme.write("a.md", text.format(OLD))
    move(reme)
    assert reme.read("a.md") == text.format(NEW)


@any_saved_form
def test_both_notes_keep_the_form_in_which_they_were_saved(reme, saved):
    text = "# Café\n\nSee [[{}#Heat]].\n"
    reme.write(OLD, saved(text.format(OLD)))
    reme.write("a.md", saved(text.format(OLD)))
    move(reme)
    assert [(reme.root / path).read_bytes() for path in (NEW, "a.md")] == [saved(text.format(NEW))] * 2


def test_a_picture_keeps_its_bytes_its_mode_and_its_embeds(reme):
    reme.write("resource/a.png", bytes(range(256))).chmod(0o600)
    reme.write("a.md", "![[resource/a.png]]\n")
    move(reme, "resource/a.png", "resource/b.png")
    assert (reme.root / "resource/b.png").read_bytes() == bytes(range(256))
    assert (reme.root / "resource/b.png").stat().st_mode & 0o777 == 0o600
    assert reme.read("a.md") == "![[resource/b.png]]\n"


def test_in_a_vault_a_link_by_name_stays_one_unless_the_name_is_taken(reme):
    (reme.root / ".obsidian").mkdir()
    reme.write("a.md", "[[tea]] [[wiki/tea#Heat]]\n")
    reme.write("sencha.md", "Another.\n")
    move(reme)
    assert reme.read("a.md") == "[[oolong]] [[drinks/oolong#Heat]]\n"
    move(reme, NEW, "drinks/sencha.md")
    assert reme.read("a.md") == "[[drinks/sencha]] [[drinks/sencha#Heat]]\n"


def test_links_can_be_left_alone(reme):
    reme.write("a.md", f"[[{OLD}]]\n")
    assert move(reme, retarget=False)[1]["retarget"] is None
    assert reme.read("a.md") == f"[[{OLD}]]\n"


@pytest.mark.parametrize(
    ("source", "destination"),
    [
        ("typo.md", NEW),
        ("wiki", "drinks"),
        (OLD, OLD),
        (OLD, "wiki"),
        (OLD, "drinks/"),
        (OLD, "a.md"),
        (OLD, "a.md/b.md"),
        (OLD, "drinks/a]]b.md"),
        (OLD, "drinks/a#b.md"),
        (OLD, "C#/tea.md"),
    ],
)
def test_a_move_that_cannot_be_made_changes_nothing(reme, source, destination):
    reme.write("a.md", f"[[{OLD}]]\n")
    reme.write("C#/b.md", "No link can name this folder.\n")
    refusal(reme, "move", src_path=source, dst_path=destination, overwrite='"false"')


def test_a_move_between_days_refreshes_both_indexes(reme):
    path = daily(reme, "Hello.", day="2026-03-01")
    call(reme, "daily_reindex", date="2026-03-01")
    move(reme, path, "daily/2026-03-02/talk.md")
    assert "(none)" in reme.read("daily/2026-03-01.md")
    assert "[[daily/2026-03-02/talk.md]]" in reme.read("daily/2026-03-02.md")


def test_a_digest_note_that_is_overwritten_stays_in_the_history(reme):
    reme.write("digest/wiki/a.md", "Never committed.\n")
    move(reme, OLD, "digest/wiki/a.md", overwrite=True)
    assert reme.read("digest/wiki/a.md") == "# Tea\n"
    assert reme.git("show", "HEAD~:digest/wiki/a.md") == "Never committed."
    assert_sound(reme)


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_a_digest_file_that_is_deleted_stays_in_the_history(reme, name):
    reme.write(f"digest/wiki/{name}", "Never committed.\n")
    call(reme, "delete", path="digest/wiki")
    assert reme.git("show", f"HEAD~:digest/wiki/{name}") == "Never committed."
    assert_sound(reme)


@pytest.mark.usefixtures("staging")
def test_moving_a_source_is_one_commit_to_the_notes_that_cite_it(reme):
    moved = "daily/2026-02-23/ports.md"
    before = len(subjects(reme))
    move(reme, MONDAY, moved)
    assert sources(reme.read(STAGING)) == [moved]
    assert len(subjects(reme)) == before + 1
    assert_sound(reme)
    line = reme.read(STAGING).split("\n").index(f"- {OLD_PORT}") + 1
    (origin,) = call(reme, "review_why", path=STAGING, line=line)[1]["origins"]
    assert origin["source"]["path"] == moved


@pytest.mark.usefixtures("staging")
def test_a_renamed_digest_note_can_still_be_corrected(reme):
    renamed = "digest/procedure/test-server.md"
    said = statements(reme.read(STAGING))
    move(reme, STAGING, renamed)
    assert digest(reme) == {renamed: said}
    assert statuses(apply(reme, CORRECTION | {"path": renamed})) == ["applied"]
    assert_sound(reme)


def test_a_moved_daily_note_is_not_dreamt_into_the_digest_twice(reme):
    path = daily(reme, OLD_PORT)
    call(reme, "auto_dream")
    before = digest(reme)
    move(reme, path, path.replace("talk", "ports"))
    call(reme, "auto_dream")
    assert digest(reme) == before


def test_delete_reports_the_links_that_it_breaks_and_leaves_them(reme):
    reme.write("a.md", f"[[{OLD}]] [[{OLD}#Heat]] `[[{OLD}]]`\n")
    before = reme.read("a.md")
    answer, metadata = call(reme, "delete", path=OLD)
    assert (answer, metadata["deleted_files"]) == (f"Deleted {OLD}", [OLD])
    assert metadata["inbound"] == {"files_touched": 1, "links_total": 2, "by_file": [{"path": "a.md", "count": 2}]}
    assert reme.read("a.md") == before
    assert refusal(reme, "delete", path=OLD)[0] == "Error: not found"


def test_deleting_a_folder_counts_only_links_from_outside_it(reme):
    reme.write("wiki/deep/b.md", f"[[{OLD}]]\n")
    reme.write("a.md", f"[[{OLD}]]\n")
    answer, metadata = call(reme, "delete", path="wiki/")
    assert answer == "Deleted directory wiki (2 file(s))"
    assert [(one["target"], one["links_total"]) for one in metadata["inbound"]["by_target"]] == [(OLD, 1)]
    assert not (reme.root / "wiki").exists()
