"""What leads what, and how --explain accounts for it."""

import pytest

from changes import CORRECTION, FRIDAY, HOST, MONDAY, NEW_PORT, OLD_PORT, STAGING, apply
from notes import daily, ranked

ADDED = ["passage", "meaning", "neighbours", "note", "title", "speaker", "date", "links"]


@pytest.mark.parametrize("query", ["staging port", "which port does staging listen on", "Leeds rack", OLD_PORT])
def test_a_digest_note_leads_the_daily_notes_that_it_was_made_from(reme, staging, query):
    daily(reme, HOST, day="2026-02-27")
    paths = ranked(reme, query)
    assert paths[0] == STAGING
    assert MONDAY in paths


def test_a_daily_note_leads_its_digest_note_for_what_only_it_says(reme, staging):
    apply(reme, CORRECTION)
    assert ranked(reme, "staging backups every night")[0] == FRIDAY


@pytest.mark.parametrize("query", ["staging port", "which port does staging listen on"])
def test_the_current_fact_leads_the_one_that_it_replaced(reme, staging, query):
    apply(reme, CORRECTION)
    hits = reme.json("reme-search", "-n9", query)
    assert [hit["path"] for hit in (hits[0], hits[-1])] == [STAGING, STAGING]
    assert NEW_PORT in hits[0]["text"]
    assert OLD_PORT not in hits[0]["text"]
    assert OLD_PORT in hits[-1]["text"]


def test_the_source_of_the_current_fact_leads_the_source_of_the_one_that_it_replaced(reme, staging):
    apply(reme, CORRECTION)
    assert ranked(reme, "staging port") == [STAGING, FRIDAY, MONDAY]


def test_a_note_linked_from_a_strong_hit_gains(reme):
    for name in "ab":
        reme.write(f"{name}.md", "The proxy ends TLS.\n")
    reme.write("staging.md", "Staging sits behind the proxy.\n")
    assert ranked(reme, "staging proxy") == ["staging.md", "a.md", "b.md"]
    reme.write("staging.md", "Staging sits behind [[b.md|the proxy]].\n")
    assert ranked(reme, "staging proxy") == ["staging.md", "b.md", "a.md"]


def test_a_tie_goes_to_the_newer_note_unless_the_query_names_a_time(reme):
    older, newer = (daily(reme, "We ate ramen.", day=day) for day in ("2025-11-12", "2026-02-27"))
    assert ranked(reme, "ramen") == [newer, older]
    assert ranked(reme, "ramen in November 2025") == [older, newer]


def test_the_users_words_lead_the_same_words_of_the_assistant(reme):
    echoed = daily(reme, "assistant: Tabs beat spaces.", name="one")
    said = daily(reme, "Tabs beat spaces.", name="two")
    assert ranked(reme, "tabs") == [said, echoed]


def test_explain_names_the_signals_and_they_make_the_total(reme, staging):
    hits = reme.json("reme-search", "--explain", "staging port")
    assert hits
    for hit in hits:
        signals = hit.pop("signals")
        assert list(signals) == [*ADDED, "voice", "total"]
        assert sum(signals[name] for name in ADDED) * signals["voice"] == pytest.approx(signals["total"], abs=0.01)
    assert hits == reme.json("reme-search", "staging port")
    text = reme.run("reme-search", "--explain", "staging port").stdout
    assert text.count("\n  signals: ") == len(hits)
    assert "meaning=" not in text
