"""With --redo a model replaces what the extractive engine wrote, and nothing that a person has had a say in."""

import re

import pytest

import scribe
from changes import apply, change, replace
from mock_model import Http
from notes import assert_sound, daily, digest, field, section, sources

TABS = "I prefer tabs to spaces."
SHORT = "I prefer short commit messages."
STYLE = "digest/wiki/i.md"  # where the scribe files both


def reworded(text):
    return text.replace("I prefer", "The user likes")


def reword(request):
    reply = scribe.answer(request)
    for edit in reply.get("edits", []):
        edit["text"] = reworded(edit["text"])
    return reply


@pytest.fixture(autouse=True)
def rewording(model):
    model.answer = reword


def dream_extractively(reme, *lines, day="2026-02-20"):
    source = daily(reme, *lines, day=day)
    reme.run("reme-dream", "--engine", "extractive")
    return source


def known(reme):
    return sorted(re.sub(r" \(.*\)$", "", line) for lines in digest(reme).values() for line in lines)


def note_with(reme, word):
    return next(path for path, lines in digest(reme).items() if word in str(lines))


def edit_by_hand(reme, word, pattern, replacement):
    path = note_with(reme, word)
    reme.write(path, re.sub(pattern, replacement, reme.read(path), flags=re.MULTILINE))


def test_redo_replaces_extractive_statements_once(reme, model):
    dream_extractively(reme, TABS, SHORT)
    assert reme.run("reme-dream").stdout == "nothing new\n"
    reme.run("reme-dream", "--redo")
    assert digest(reme) == {STYLE: [reworded(TABS), reworded(SHORT)]}
    assert field(reme.read(STYLE), "engine") != "extractive"
    before, calls = reme.snapshot(), len(model.requests)
    assert reme.run("reme-dream", "--redo").stdout == "nothing new\n"
    assert (reme.snapshot(), len(model.requests)) == (before, calls)
    assert_sound(reme)


def test_without_a_model_what_this_release_dreamt_is_left_alone(reme):
    dream_extractively(reme, TABS)
    assert reme.json("reme-dream", "--redo", "--engine", "extractive") == []
    assert known(reme) == [TABS]


def test_a_statement_edited_by_hand_stays_and_gets_no_twin(reme):
    dream_extractively(reme, TABS, SHORT)
    edit_by_hand(reme, "tabs", r"^- .*tabs.*", "- Tabs, but not in YAML.")
    reme.run("reme-dream", "--redo")
    assert known(reme) == ["Tabs, but not in YAML.", reworded(SHORT)]


def test_an_undone_statement_does_not_return_in_other_words(reme):
    dream_extractively(reme, TABS)
    reme.run("reme-review", "undo", "--last")
    reme.run("reme-dream", "--redo")
    assert known(reme) == []


def test_deleting_one_sentence_of_a_line_does_not_lose_the_other(reme):
    dream_extractively(reme, f"{TABS} {SHORT}")
    edit_by_hand(reme, "tabs", r"^- .*tabs.*\n", "")
    assert known(reme) == [SHORT]
    reme.run("reme-dream", "--redo")
    assert known(reme) in ([SHORT], [reworded(SHORT)])


def test_a_corroborated_statement_keeps_its_sources(reme):
    both = [dream_extractively(reme, TABS, day=day) for day in ("2026-02-20", "2026-02-25")]
    reme.run("reme-dream", "--redo")
    assert (digest(reme), sources(reme.read(STYLE))) == ({STYLE: [reworded(TABS)]}, both)


def test_a_superseded_statement_does_not_return_in_other_words(reme):
    dream_extractively(reme, TABS)
    path, newer = note_with(reme, "tabs"), "I prefer spaces to tabs."
    apply(reme, change("CORRECT", replace(TABS, newer, daily(reme, newer)), path=path))
    reme.run("reme-dream", "--redo", "--date", "2026-02-20")
    assert (len(section(reme.read(path), "Superseded")), known(reme)) == (1, [newer])


def test_a_retracted_statement_does_not_return_in_other_words(reme):
    dream_extractively(reme, TABS)
    quote = "Forget what was said about tabs."
    edit = {"op": "remove", "old": TABS, "source": daily(reme, quote), "quote": quote}
    apply(reme, change("RETRACT", edit, path=note_with(reme, "tabs")))
    reme.run("reme-dream", "--redo", "--date", "2026-02-20")
    assert known(reme) == []


def test_a_statement_that_the_model_files_elsewhere_word_for_word_is_not_kept_twice(reme, model):
    dream_extractively(reme, TABS)
    model.answer = scribe.answer
    reme.run("reme-dream", "--redo")
    assert known(reme) == [TABS]


@pytest.mark.parametrize("failure", ["I would rather not.", Http(401, "bad key")], ids=["unit", "outage"])
def test_a_failure_half_way_loses_nothing_and_the_next_run_finishes(reme, model, failure):
    dream_extractively(reme, TABS)
    dream_extractively(reme, SHORT, day="2026-02-25")
    model.answer = lambda sent: failure if "commit" in str(sent.input.get("evidence")) else reword(sent)
    assert "stays pending" in reme.run("reme-dream", "--redo", expect=2).stderr
    assert known(reme) == [SHORT, reworded(TABS)]
    model.answer = reword
    reme.run("reme-dream", "--redo")
    assert digest(reme) == {STYLE: [reworded(TABS), reworded(SHORT)]}


def test_a_statement_stays_if_its_replacement_is_refused_at_the_last_moment(reme, model):
    dream_extractively(reme, TABS)
    model.script = [reword, lambda sent: (reme.write(STYLE, "Mine.\n"), reword(sent))[1]]
    assert "exists already" in reme.run("reme-dream", "--redo", expect=2).stderr
    assert (known(reme), reme.read(STYLE)) == ([TABS], "Mine.\n")


def test_a_redo_accepted_after_review_leaves_no_twin(reme):
    dream_extractively(reme, TABS)
    reme.run("reme-dream", "--redo", "--review")
    assert known(reme) == [TABS]
    reme.run("reme-review", "accept", "--all")
    reme.run("reme-dream", "--redo")
    assert known(reme) == [reworded(TABS)]


def test_a_redo_can_be_undone_for_good(reme):
    dream_extractively(reme, TABS, SHORT)
    before = digest(reme)
    reme.run("reme-dream", "--redo")
    run = reme.git("log", "-1", "--format=%(trailers:key=Reme-Run,valueonly)")
    reme.run("reme-review", "undo", "--run", run)
    reme.run("reme-dream", "--redo")
    assert digest(reme) == before


def test_what_the_user_asked_to_have_remembered_survives_a_model_that_passes_it_over(reme, model):
    daily(reme, TABS, kind="remembered")
    reme.run("reme-dream", "--engine", "extractive")
    model.script = [{"units": []}]
    reme.run("reme-dream", "--redo")
    assert known(reme) == [TABS]
