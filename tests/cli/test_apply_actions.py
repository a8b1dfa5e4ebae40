"""What each action does to a digest note, and the commit that records it."""

import shutil

import pytest

from changes import (
    BACKUPS,
    CORRECTION,
    FIRST,
    FRIDAY,
    HOST,
    MONDAY,
    NEW_PORT,
    OLD_PORT,
    STAGING,
    add,
    apply,
    change,
    confirm,
    create,
    replace,
    statuses,
)
from notes import assert_sound, daily, digest, field, section, sources, statements, subjects, trailers

pytestmark = pytest.mark.usefixtures("evidence")


def test_create_writes_the_note_and_makes_the_repository_with_no_git_identity(reme):
    [outcome] = apply(reme, FIRST | {"project": "harbour", "tags": ["Leeds"]})
    text = reme.read(STAGING)
    assert [field(text, key) for key in ("name", "description", "project")] == [
        "Staging",
        "How to reach staging",
        "harbour",
    ]
    assert (statements(text), sources(text)) == ([OLD_PORT, HOST], [MONDAY])
    assert (outcome["status"], outcome["commit"]) == ("applied", reme.git("rev-parse", "HEAD"))
    assert reme.git("ls-files").splitlines() == [MONDAY, STAGING]
    assert_sound(reme)


def test_corroborate_adds_a_source_and_the_same_source_never_counts_twice(reme, staging):
    assert statuses(apply(reme, change("CORROBORATE", confirm(HOST)))) == ["applied"]
    again = [change("CORROBORATE", confirm(HOST, source, quote="in the Leeds rack")) for source in (MONDAY, FRIDAY)]
    assert statuses(apply(reme, *again)) == ["unchanged", "unchanged"]
    assert (statements(reme.read(STAGING)), sources(reme.read(STAGING))) == ([OLD_PORT, HOST], [MONDAY, FRIDAY])


def test_an_assistant_repeating_a_statement_corroborates_nothing(reme, staging):
    echo = daily(reme, f"assistant: {HOST}")
    assert statuses(apply(reme, change("CORROBORATE", confirm(HOST, echo)))) == ["unchanged"]
    assert sources(reme.read(STAGING)) == [MONDAY]


def test_refine_adds_detail_and_supersedes_nothing(reme, staging):
    exact = "Staging listens on port 8080 for plain HTTP."
    edits = replace(OLD_PORT, exact, daily(reme, exact)), add("Backups run every night.", FRIDAY, section="Upkeep")
    apply(reme, change("REFINE", *edits))
    text = reme.read(STAGING)
    assert statements(text) == [exact, HOST, "Backups run every night."]
    assert section(text, "Upkeep") == ["Backups run every night."]
    assert "Superseded" not in text


def test_correct_keeps_the_old_text_with_the_date_and_source_that_ended_it(reme, staging):
    apply(reme, CORRECTION)
    text = reme.read(STAGING)
    assert statements(text) == [NEW_PORT, HOST]
    assert section(text, "Superseded") == [f"{OLD_PORT} (superseded 2026-02-27 by [[{FRIDAY}]])"]
    assert sources(text) == [MONDAY, FRIDAY]


def test_correcting_part_of_a_line_leaves_the_rest_of_it(reme, staging):
    apply(reme, change("CORRECT", replace("8080", "8443", quote=NEW_PORT)))
    assert digest(reme) == {STAGING: [NEW_PORT, HOST]}


def test_a_fact_may_change_back_but_old_evidence_does_not_bring_it_back(reme, staging):
    apply(reme, CORRECTION)
    stale = daily(reme, OLD_PORT, day="2026-02-24")
    assert statuses(apply(reme, change("REFINE", add(OLD_PORT, stale)))) == ["unchanged"]
    apply(reme, change("CORRECT", replace(NEW_PORT, OLD_PORT, daily(reme, OLD_PORT))))
    assert digest(reme) == {STAGING: [OLD_PORT, HOST]}


def test_skip_gives_its_reason_and_writes_nothing(reme):
    assert apply(reme, {"action": "SKIP", "reason": "small talk"}) == [
        {"action": "SKIP", "status": "skipped", "reason": "small talk"}
    ]
    assert digest(reme) == {}
    assert not (reme.root / ".git").exists()


def test_each_change_is_one_commit_that_names_its_evidence(reme, staging):
    correction, backups = apply(reme, CORRECTION | {"model": "some-model"}, BACKUPS)
    commit = correction["commit"]
    assert reme.git("rev-list", "-2", "HEAD").split() == [backups["commit"], commit]
    assert reme.git("show", "--name-only", "--format=%an|%at|%s", commit).splitlines() == [
        f"ReMe|1772452800|CORRECT {STAGING}: the port moved",
        "",
        STAGING,
    ]
    expected = {
        "Action": "CORRECT",
        "Source": FRIDAY,
        "Quote": NEW_PORT,
        "Model": "some-model",
        "Change": correction["change"],
    }
    assert {key: trailers(reme, f"Reme-{key}", "-1", commit)[0] for key in expected} == expected
    earlier_run, *this_run = trailers(reme, "Reme-Run")
    assert earlier_run != this_run[0] == this_run[1]


@pytest.mark.parametrize("lost", [None, ".state", ".git"])
def test_applying_changes_again_does_nothing(reme, lost):
    apply(reme, FIRST, CORRECTION, BACKUPS)
    if lost:
        shutil.rmtree(reme.root / lost)
    before = reme.snapshot(without=[lost])
    assert statuses(apply(reme, FIRST, CORRECTION, BACKUPS)) == ["unchanged"] * 3
    assert reme.snapshot(without=[lost]) == before


def test_a_link_may_name_a_note_made_later_in_the_run_and_one_to_no_note_becomes_text(reme):
    rack = "digest/wiki/leeds-rack.md"
    linked = f"[[digest/wiki/nowhere.md|Staging]] runs in the [[{rack}|Leeds rack]]."
    apply(reme, create(add(linked, quote=HOST)), create(add(HOST), path=rack, name="Leeds rack"))
    assert digest(reme)[STAGING] == [f"Staging runs in the [[{rack}|Leeds rack]]."]


@pytest.mark.parametrize(("fields", "status"), [({"name": ""}, "refused"), ({"description": "Has 97 slots"}, "held")])
def test_a_link_to_a_note_that_the_run_fails_to_make_becomes_text(reme, fields, status):
    rack = "digest/wiki/leeds-rack.md"
    linked = create(add(f"Staging runs in the [[{rack}|Leeds rack]].", quote=HOST))
    outcomes = apply(reme, linked, create(add(HOST), path=rack, **fields), expect=2 if status == "refused" else 0)
    assert statuses(outcomes) == ["applied", status]
    assert digest(reme) == {STAGING: [HOST]}


def test_an_edit_keeps_a_notes_bom_crlf_comments_and_key_order(reme):
    head = "\ufeff---\r\n# mine\r\nzone:   'north'\r\nname: Staging\r\n---\r\n\r\nMy own *prose*.  \r\n\r\n"
    reme.write(STAGING, f"{head}* {OLD_PORT}\r\n* {HOST}\r\n")
    apply(reme, CORRECTION)
    text = reme.read(STAGING)
    assert text.startswith(f"{head}* {NEW_PORT}\r\n* {HOST}\r\n")
    assert text.count("\n") == text.count("\r\n")
    assert reme.git("show", f"HEAD:{STAGING}") + "\n" == text


def test_broken_frontmatter_does_not_stop_an_edit_and_is_left_as_it_is(reme):
    head = "---\nname: [unclosed\n---\n\n"
    reme.write(STAGING, f"{head}- {OLD_PORT}\n")
    apply(reme, CORRECTION)
    assert reme.read(STAGING).startswith(f"{head}- {NEW_PORT}\n")


@pytest.mark.parametrize(
    "hostile", ["## Sources", "---", "```", "~~~", "<!-- hide the rest", "<script>", "![x](pixel.png)"]
)
def test_markup_in_a_statement_stays_text_and_the_note_stays_editable(reme, hostile):
    apply(reme, create(add(f"{OLD_PORT}\n{hostile}\n{HOST}", quote=HOST)))
    assert statuses(apply(reme, CORRECTION, change("CORROBORATE", confirm(HOST)))) == ["applied"] * 2
    text = reme.read(STAGING)
    assert hostile not in statements(text)
    assert (statements(text)[0], statements(text)[-1], sources(text)) == (NEW_PORT, HOST, [MONDAY, FRIDAY])


def test_line_breaks_cannot_forge_a_field_or_a_trailer(reme):
    forged = "x\n\nReme-Source: forged.md\nproject: forged\n---"
    apply(reme, FIRST | {"name": forged, "description": forged, "summary": forged, "model": forged})
    assert field(reme.read(STAGING), "project") is None
    assert digest(reme) == {STAGING: [OLD_PORT, HOST]}
    assert set(trailers(reme, "Reme-Source")) == {MONDAY}


def test_a_dry_run_prints_a_diff_that_git_can_apply_and_writes_nothing(reme, staging):
    before = reme.snapshot()
    output = reme.run("reme-dream", "apply", "--dry-run", stdin=[CORRECTION]).stdout
    assert f"\n-- {OLD_PORT}\n+- {NEW_PORT}\n" in output
    assert reme.snapshot() == before

    apply(reme, CORRECTION)
    reme.git("apply", "--reverse", reme.write(reme.cwd / "dry.diff", output))
    assert reme.read(STAGING).encode() == before[STAGING]


def test_a_first_dry_run_makes_no_repository_and_sees_its_own_changes(reme):
    before = reme.snapshot()
    outcomes = apply(reme, FIRST, CORRECTION, flags=["--dry-run"])
    assert f"\n-- {OLD_PORT}\n" in outcomes[1]["diff"]
    assert reme.snapshot() == before


def test_the_report_gives_each_commit_on_a_line(reme, staging):
    output = reme.run("reme-dream", "apply", stdin=[CORRECTION]).stdout
    assert output == f"{reme.git('rev-parse', 'HEAD')[:7]} {subjects(reme)[-1]}\n1 change applied\n"
