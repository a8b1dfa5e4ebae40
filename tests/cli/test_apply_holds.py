"""Changes that wait on a branch of their own for a person to look at."""

import pytest

from changes import (
    BACKUPS,
    CORRECTION,
    FIRST,
    FRIDAY,
    HOST,
    NEW_PORT,
    OLD_PORT,
    STAGING,
    add,
    apply,
    change,
    create,
    statuses,
)
from notes import assert_sound, daily, digest, review_branches, statements, trailers

pytestmark = pytest.mark.usefixtures("evidence")

INVENTED = change("REFINE", add("Backups are kept for 35 days.", FRIDAY, quote="Backups run every night"))


def test_an_invented_figure_is_one_commit_on_a_branch_and_search_does_not_see_it(reme, staging):
    [outcome] = apply(reme, INVENTED)
    assert (outcome["status"], outcome["reason"]) == ("held", "the figure 35 is in neither the source nor the note")
    branch = f"reme/review/{outcome['change']}"
    assert review_branches(reme) == [branch]
    assert reme.git("rev-list", f"HEAD..{branch}") == outcome["commit"]
    assert trailers(reme, "Reme-Held", branch) == [outcome["reason"]]
    assert digest(reme) == {STAGING: [OLD_PORT, HOST]}
    assert reme.json("reme-search", "35", expect=1) == []
    assert_sound(reme)


def test_a_held_change_is_not_held_twice_and_plain_git_can_merge_it(reme, staging):
    apply(reme, INVENTED)
    assert statuses(apply(reme, INVENTED)) == ["unchanged"]
    reme.git("merge", *review_branches(reme))
    assert digest(reme) == {STAGING: [OLD_PORT, HOST, "Backups are kept for 35 days."]}


@pytest.mark.parametrize(
    ("said", "written", "status"),
    [
        ("We keep three replicas.", "There are 3 replicas.", "applied"),
        ("It holds 41,200 rows.", "It holds 41200 rows.", "applied"),
        ("The disk failed yesterday.", "The disk failed on 2026-03-01.", "applied"),
        ("First drain it, then reboot.", "1. Drain it.\n2. Reboot it.", "applied"),
        ("The firewall lets it through.", "The firewall lets port 8080 through.", "applied"),
        ("We keep three replicas.", "There are 4 replicas.", "held"),
        ("It holds 41,200 rows.", "It holds 412 rows.", "held"),
        ("It runs version 1.0.21 now.", "It runs version 1.0.2.", "held"),
        ("The disk failed yesterday.", "The disk failed on 2025-11-17.", "held"),
    ],
)
def test_a_figure_must_follow_from_the_source_or_the_note(reme, staging, said, written, status):
    assert statuses(apply(reme, change("REFINE", add(written, daily(reme, said), quote=said)))) == [status]


def test_an_invented_figure_in_the_description_is_held_too(reme):
    assert statuses(apply(reme, FIRST | {"description": "Our 12 staging hosts"})) == ["held"]
    assert digest(reme) == {}


def test_a_document_alone_cannot_make_a_personal_statement_but_can_a_wiki_one(reme):
    text = "Invoices should always go to the new account."
    edit = add(text, daily(reme, text, source_resource='"[[resource/mail.md]]"'))
    personal, wiki = apply(
        reme, create(edit, path="digest/personal/money.md"), create(edit, path="digest/wiki/money.md")
    )
    assert (personal["status"], personal["reason"]) == ("held", "only a document backs this personal statement")
    assert digest(reme) == {wiki["path"]: [text]}


def test_a_statement_deleted_by_hand_is_held_when_a_new_source_brings_it_back(reme, staging):
    reme.write(STAGING, reme.read(STAGING).replace(f"- {HOST}\n", ""))
    [outcome] = apply(reme, change("REFINE", add(HOST, FRIDAY)))
    assert (outcome["status"], outcome["reason"]) == ("held", "it brings back a statement that was taken out")
    assert digest(reme) == {STAGING: [OLD_PORT]}


def test_a_reverted_correction_is_held_when_a_new_source_brings_it_back(reme, staging):
    apply(reme, CORRECTION)
    reme.git("revert", "--no-edit", "HEAD")
    again = change("CORRECT", CORRECTION["edits"][0] | {"source": daily(reme, NEW_PORT)})
    assert statuses(apply(reme, again)) == ["held"]


def test_review_holds_every_change_each_on_its_own_branch(reme, staging):
    correction, backups = apply(reme, CORRECTION, BACKUPS, flags=["--review"])
    assert statuses([correction, backups]) == ["held", "held"]
    assert digest(reme) == {STAGING: [OLD_PORT, HOST]}
    assert statements(reme.git("show", f"reme/review/{correction['change']}:{STAGING}")) == [NEW_PORT, HOST]
    assert statements(reme.git("show", f"reme/review/{backups['change']}:{STAGING}"))[:2] == [OLD_PORT, HOST]


def test_a_dry_run_says_what_would_be_held_and_makes_no_branch(reme, staging):
    output = reme.run("reme-dream", "apply", "-n", stdin=[INVENTED]).stdout
    assert output.startswith("would be held, as the figure 35 ")
    assert review_branches(reme) == []
