"""Changes that `apply` refuses, whole."""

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
from harness import complaint, json_lines
from notes import daily, digest

pytestmark = pytest.mark.usefixtures("staging")

GOOD = add("Backups run every night.", FRIDAY)


def refine(**fields):
    return change("REFINE", GOOD | fields)


def assert_refused(reme, proposal, words):
    before = reme.snapshot()
    result = reme.run("reme-dream", "apply", stdin=[proposal], expect=2)
    assert complaint(result).startswith(f"reme-dream: refused {proposal['action']} ")
    assert words in result.stderr
    assert reme.snapshot() == before


REFUSALS = {
    "a path outside the digest": (create(GOOD, path="daily/x.md"), "the path must be"),
    "a path in no bucket": (create(GOOD, path="digest/misc/x.md"), "the path must be"),
    "a path that is not Markdown": (create(GOOD, path="digest/wiki/x.sh"), "the path must be"),
    "a path that climbs": (create(GOOD, path="digest/wiki/../../x.md"), "the path must be"),
    "a hidden path": (create(GOOD, path="digest/wiki/.git/x.md"), "cannot name a file"),
    "a source that is a digest note": (refine(source=STAGING, quote=HOST), "is not a daily note"),
    "a source that climbs": (refine(source=f"daily/2026-02-23/../../{FRIDAY}"), "is not a daily note"),
    "a source that is missing": (refine(source="daily/2026-02-27/other.md"), "does not exist"),
    "no quote": (refine(quote=""), 'needs a "source" and a "quote"'),
    "a paraphrase": (refine(quote="Backups are run nightly"), "does not occur"),
    "a quote from another note": (refine(source=MONDAY), "does not occur"),
    "a quote too short": (refine(quote="night"), "too short"),
    "no text": (refine(text=" "), 'needs a "text"'),
    "a section that code writes": (refine(section="## sources"), "written by ReMe alone"),
    "no old text": (change("CORRECT", replace("", NEW_PORT)), 'needs an "old"'),
    "old text that is absent": (change("CORRECT", replace("It uses port 80.", NEW_PORT)), "occurs nowhere"),
    "old text that is ambiguous": (change("CORRECT", replace("Staging ", NEW_PORT)), "more than once"),
    "old text in the frontmatter": (change("CORRECT", replace("How to reach staging", NEW_PORT)), "occurs nowhere"),
    "no edits": (change("REFINE"), "no edits"),
    "CREATE with no name": (create(GOOD, path="digest/wiki/x.md", name=""), 'needs a "name"'),
    "CREATE with no description": (create(GOOD, path="digest/wiki/x.md", description=""), '"description"'),
    "CREATE of a note that exists": (create(GOOD), "exists already"),
    "CREATE that confirms": (create(confirm(HOST), path="digest/wiki/x.md"), "only add edits"),
    "CORROBORATE that adds": (change("CORROBORATE", GOOD), "only confirm edits"),
    "REFINE of no note": (change("REFINE", GOOD, path="digest/wiki/x.md"), "does not exist"),
    "REFINE that drops a figure": (change("REFINE", replace(OLD_PORT, NEW_PORT)), "keep the figure 8080"),
    "SKIP with edits": (change("SKIP", GOOD), "takes no edits"),
    "one bad edit after a good one": (change("REFINE", GOOD, add("Nobody said this.")), "edit 2"),
    "a preference that the assistant stated": (
        create(add("You prefer short replies.", FRIDAY), path="digest/personal/style.md"),
        "only the user's own words",
    ),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_a_bad_change_is_refused_in_one_line_and_changes_no_byte(reme, case):
    assert_refused(reme, *REFUSALS[case])


def test_a_quote_may_differ_in_case_spacing_and_emphasis(reme):
    assert statuses(apply(reme, refine(quote="**BACKUPS**  run\n_every_ night"))) == ["applied"]


def test_older_evidence_cannot_supersede_a_newer_statement(reme):
    older = daily(reme, NEW_PORT, day="2026-01-05")
    assert_refused(reme, change("CORRECT", replace(OLD_PORT, NEW_PORT, older)), "2026-01-05 cannot supersede")


def test_refine_cannot_drop_a_link(reme):
    linked = f"Backups of [[{STAGING}|staging]] run nightly."
    reme.write("digest/wiki/backups.md", f"- {linked}\n")
    proposal = change("REFINE", replace(linked, GOOD["text"]), path="digest/wiki/backups.md")
    assert_refused(reme, proposal, f"keep the link to {STAGING}")


def test_one_project_cannot_correct_anothers_note(reme):
    path = "digest/wiki/harbour-staging.md"
    apply(reme, FIRST | {"path": path, "project": "harbour"})
    assert_refused(reme, CORRECTION | {"path": path, "project": "airport"}, "belongs to the project harbour")
    foreign = daily(reme, NEW_PORT, project="airport")
    proposal = change("CORRECT", replace(OLD_PORT, NEW_PORT, foreign), path=path, project="harbour")
    assert_refused(reme, proposal, "belongs to the project harbour")


def test_a_further_folder_is_a_source_only_when_configured(reme):
    reme.write("journal/ops.md", "Backups run every night.\n")
    assert_refused(reme, refine(source="journal/ops.md"), "is not a daily note")
    outcomes = apply(reme, refine(source="journal/ops.md"), flags=["--set", 'dream.sources=["journal"]'])
    assert statuses(outcomes) == ["applied"]


def test_no_symlink_leads_a_write_or_a_read_out_of_the_workspace(reme):
    outside = reme.write(reme.cwd / "outside.md", "Backups run every night.\n")
    (reme.root / "digest/procedure").symlink_to(reme.cwd)
    (reme.root / "daily/2026-02-27/linked.md").symlink_to(outside)
    assert_refused(reme, create(GOOD, path="digest/procedure/x.md"), "digest/procedure/x.md")
    assert_refused(reme, refine(source="daily/2026-02-27/linked.md"), "linked.md")
    assert list(reme.cwd.iterdir()) == [outside]


def test_a_refusal_does_not_stop_the_changes_around_it(reme):
    outcomes = apply(reme, CORRECTION, refine(quote="Nobody said this."), BACKUPS, expect=2)
    assert statuses(outcomes) == ["applied", "refused", "applied"]
    assert digest(reme) == {STAGING: [NEW_PORT, HOST, GOOD["text"]]}


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ('{"action": "REFINE", "edi', ":2"),
        ('"REFINE"', "JSON object"),
        ('{"action": "DELETE"}', "must be one of"),
        ('{"action": "REFINE", "edits": "all"}', "must be a list"),
        ('{"action": "REFINE", "edits": [{"op": "run"}]}', "must be one of"),
    ],
)
def test_malformed_input_applies_nothing(reme, bad, words):
    before = reme.snapshot()
    assert words in complaint(reme.run("reme-dream", "apply", stdin=json_lines([BACKUPS]) + bad, expect=2))
    assert reme.snapshot() == before
