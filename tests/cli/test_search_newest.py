"""Among lines on one matter the newer leads, and repeats do not crowd out the fact."""

import pytest

from changes import add, apply, change, create
from hosts import Host
from notes import assistant, capture, daily, user

OLD = "The Kestrel release train leaves on port 7410 of the build host."
NEW = "Release train for Kestrel: port 7555 these days, after the firewall work that Dana finished."


def first_hit(reme, query, *flags):
    return reme.json("reme-search", "-n1", *flags, query)[0]


def test_a_newer_line_leads_though_no_dream_has_judged_it(reme):
    daily(reme, OLD, day="2026-01-05")
    daily(reme, NEW, day="2026-02-05")
    hits = reme.json("reme-search", "Kestrel release train port")
    assert [hit["date"] for hit in hits] == ["2026-02-05", "2026-01-05"]
    assert hits[0]["score"] >= hits[1]["score"]
    assert first_hit(reme, "Kestrel release train port") == hits[0]
    assert " date=2026-02-05] =====" in reme.run("reme-search", "-n1", "Kestrel release train port").stdout


@pytest.mark.parametrize(
    "query", ["Which port did the Kestrel release train leave on?", "Kestrel release train port in January"]
)
def test_a_question_about_the_past_is_not_given_the_newest(reme, query):
    daily(reme, OLD, day="2026-01-05")
    daily(reme, NEW, day="2026-02-05")
    assert first_hit(reme, query)["date"] == "2026-01-05"


@pytest.mark.parametrize(
    "line", ["Is the Kestrel release train on port 7555?", f"assistant: {NEW}", "Kestrel has 4 admins."]
)
def test_a_question_a_guess_of_the_assistants_or_another_matter_does_not_lead(reme, line):
    daily(reme, OLD, day="2026-01-05")
    daily(reme, line, day="2026-02-05")
    assert first_hit(reme, "Kestrel release train port build host")["date"] == "2026-01-05"


def test_within_a_digest_note_the_newer_line_leads(reme):
    apply(reme, create(add(OLD, daily(reme, OLD, day="2026-01-05"))))
    apply(reme, change("REFINE", add(NEW, daily(reme, NEW, day="2026-02-05"))))
    newer, older = reme.json("reme-search", "--under=digest", "Kestrel release train port")
    assert (newer["text"], newer["date"], older["date"]) == (f"- {NEW}", "2026-02-05", "2026-01-05")
    assert older["text"].endswith(OLD)
    assert reme.read(newer["path"]).splitlines()[newer["start_line"] - 1] == newer["text"]


def test_within_a_day_the_later_line_of_a_note_leads(reme):
    daily(reme, "The lift inspection is at 10:00.", "Lunch is in the yard.", "The lift inspection is at 14:00.")
    assert first_hit(reme, "lift inspection")["text"] == "- user: The lift inspection is at 14:00."


def test_repeated_questions_and_answers_from_memory_add_no_note_and_hide_no_fact(reme):
    fact, question = "Staging listens on port 8080.", "Which port does staging use?"
    capture(reme, [user(fact)], "--date=2026-01-01")
    reme.run("reme-dream")
    for day in range(1, 29):
        talk = [user(f"{question} (ticket {day})"), assistant("According to my notes, staging is on port 8080.")]
        capture(reme, talk, f"--date=2026-02-{day:02}", session=f"ask-{day}")
    assert len(reme.files("daily/*/*.md")) == 1
    assert fact in first_hit(reme, question)["text"]
    assert fact in Host(reme).conversation().ask(question)


def test_an_answer_that_adds_to_memory_is_noted(reme):
    capture(reme, [user("Staging listens on port 8080.")], "--date=2026-01-01")
    answer = "Staging listens on port 8080 behind the Traefik proxy on host Leeds-2."
    [written] = capture(reme, [user("Which port does staging use?"), assistant(answer)], session="ask")
    assert answer in reme.read(written["path"])
