"""When a statement is replaced, and when both stand or a person is asked."""

import pytest

from changes import NEW_PORT, OLD_PORT, STAGING, add, apply, change, create, replace
from notes import capture, daily, digest, section, trailers, user


def current(reme):
    return sorted({line for lines in digest(reme).values() for line in lines})


def superseded(reme):
    return [line.split(" (superseded")[0] for path in digest(reme) for line in section(reme.read(path), "Superseded")]


def say(reme, day, *messages):
    capture(reme, list(messages), f"--date=2026-02-{day:02}", session=f"day-{day}")
    reme.run("reme-dream")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "The Kestrel dashboard runs on port 7410.",
            "The Kestrel dashboard no longer runs on port 7410, it now runs on port 7555.",
        ),
        ("Noor works on the Atlas project.", "Noor was reassigned from Atlas to the Borealis project."),
        ("I live in Lyon.", "I moved to Ghent."),
        ("I love Thai food.", "I hate Thai food."),
        (
            "Always add a changelog entry to every pull request.",
            "You no longer need to add a changelog entry to pull requests.",
        ),
    ],
)
def test_a_sure_change_replaces_the_statement_and_older_words_never_do(reme, old, new):
    say(reme, 5, user(old))
    say(reme, 1, user(new))
    assert (superseded(reme), current(reme)) == ([], [old])
    say(reme, 9, user(new))
    assert (superseded(reme), len(current(reme))) == ([old], 1)


@pytest.mark.parametrize(
    "message",
    [
        f"In the Leeds lab:\n- Backups are off.\n- {NEW_PORT}",
        f"## Acceptance criteria\n\nAll tests pass.\n\n{NEW_PORT}",
        f"For the demo things are different. {NEW_PORT}",
        f"Suppose we take the second offer. It costs less. {NEW_PORT} What breaks?",
        f"The wiki has one false line. {NEW_PORT} Please delete it.",
        f"{NEW_PORT} Oh wait, that was the proxy.",
    ],
)
def test_a_sentence_that_its_message_limits_replaces_nothing(reme, message):
    say(reme, 1, user(OLD_PORT))
    say(reme, 9, user(message))
    assert OLD_PORT in current(reme)
    assert superseded(reme) == []


@pytest.mark.parametrize(
    "message",
    [f"Two updates:\n- Backups are off.\n- {NEW_PORT}", f"Staging:\n- {NEW_PORT}", f"That's wrong. {NEW_PORT}"],
)
def test_a_lead_in_that_sets_no_limit_is_no_obstacle(reme, message):
    say(reme, 1, user(OLD_PORT))
    say(reme, 9, user(message))
    assert superseded(reme) == [OLD_PORT]


@pytest.mark.parametrize(("heading", "replaced"), [("Plans", []), ("Updates", [OLD_PORT])])
def test_the_heading_in_a_note_of_ones_own_counts_likewise(reme, heading, replaced):
    say(reme, 1, user(OLD_PORT))
    reme.write("daily/2026-02-09/mine.md", f"# Monday\n\n## {heading}\n\n- {NEW_PORT}\n")
    reme.run("reme-dream")
    assert superseded(reme) == replaced


def test_a_statement_is_in_one_note_so_one_edit_reaches_it(reme):
    facts = ["Checkout.tsx has 9 test stubs with TODO comments.", "Basket.tsx has 4 test stubs with TODO comments."]
    say(reme, 1, user(" ".join(facts)))
    assert sorted(row["text"] for row in reme.json("reme-review", "statements")) == sorted(facts)


def test_another_speaker_replaces_nothing(reme):
    say(reme, 1, user(OLD_PORT, name="Maya"), user("Thanks, Maya.", name="Omar"))
    say(reme, 9, user("Any news?", name="Maya"), user("Staging moved to port 8443.", name="Omar"))
    assert OLD_PORT in current(reme)
    assert superseded(reme) == []


def test_a_document_replaces_nothing(reme):
    say(reme, 1, user(OLD_PORT))
    reme.write("resource/ports.md", f"# Ports\n\n{NEW_PORT}\n\nStaging now listens on port 9443.\n")
    reme.run("reme-resource", "scan")
    reme.run("reme-dream")
    assert OLD_PORT in current(reme)
    assert superseded(reme) == []


def test_a_list_in_one_message_is_no_change(reme):
    say(reme, 1, user(f"{OLD_PORT} {NEW_PORT}"))
    assert current(reme) == [OLD_PORT, NEW_PORT]


def test_a_rule_for_a_day_leaves_the_standing_one(reme):
    say(reme, 1, user("Always sign commit messages."))
    say(reme, 9, user("Never sign commit messages until Friday."))
    assert superseded(reme) == []


def test_correcting_one_remembered_sentence_leaves_the_other(reme):
    reme.run("reme-memory", "remember", "--date=2026-02-01", f"{OLD_PORT} Dana owns the forecast.")
    reme.run("reme-dream")
    say(reme, 9, user(NEW_PORT))
    assert (current(reme), superseded(reme)) == (["Dana owns the forecast.", NEW_PORT], [OLD_PORT])


def test_correcting_one_clause_leaves_the_other(reme):
    say(reme, 1, user("The Harbour lease ends in April, and the Harbour fee is 900 euros."))
    say(reme, 9, user("The Harbour fee is now 950 euros."))
    assert sorted(current(reme)) == ["The Harbour fee is now 950 euros.", "The Harbour lease ends in April"]


@pytest.mark.parametrize("dream_between", [True, False])
@pytest.mark.parametrize("times", [3, 4])
def test_a_fact_can_change_back_within_a_day(reme, dream_between, times):
    said = [OLD_PORT, NEW_PORT, OLD_PORT, NEW_PORT][:times]
    for text in said:
        reme.run("reme-memory", "remember", text)
        if dream_between:
            reme.run("reme-dream")
    reme.run("reme-memory", "remember", said[-1])
    reme.run("reme-dream")
    assert current(reme) == [said[-1]]
    assert said[-1] in reme.json("reme-search", "staging port")[0]["text"]
    for path in reme.files(".state/dreamt/*"):
        (reme.root / path).unlink()
    reme.run("reme-dream")
    assert trailers(reme, "Reme-Action") == ["CREATE"] + ["CORRECT"] * (times - 1)


FACTS = [f"{tree} listens on port {8000 + n}." for n, tree in enumerate(["Alder", "Birch", "Cedar", "Elm", "Fir"])]


def removal(old, quote, source):
    return {"op": "remove", "old": old, "quote": quote, "source": source}


@pytest.fixture
def ports(reme):
    source = daily(reme, *FACTS, day="2026-02-01")
    apply(reme, create(*(add(fact, source) for fact in FACTS)))


def test_a_removal_on_a_quote_about_something_else_is_held(reme, ports):
    lunch, gone = "We had pasta for lunch today.", "We switched Alder off for good."
    source = daily(reme, lunch, gone)
    for edit in removal(FACTS[0], lunch, source), replace(FACTS[0], lunch, source):
        [outcome] = apply(reme, change("CORRECT", edit))
        assert (outcome["status"], outcome["reason"]) == ("held", f'its quote is not about "{FACTS[0]}"')
    apply(
        reme,
        change("RETRACT", removal(FACTS[1], "Birch is gone as well.", daily(reme, "Birch is gone as well.", name="b"))),
    )
    assert digest(reme) == {STAGING: [FACTS[0], *FACTS[2:]]}


@pytest.mark.parametrize(("count", "status"), [(2, "applied"), (3, "held")])
def test_a_change_that_takes_away_much_of_a_note_is_held(reme, ports, count, status):
    quote = "Nothing listens on any port now."
    source = daily(reme, quote)
    [outcome] = apply(reme, change("RETRACT", *(removal(fact, quote, source) for fact in FACTS[:count])))
    assert outcome["status"] == status
