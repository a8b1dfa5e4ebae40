"""The stories in examples/, played day by day with each engine. The model's replies are in replies/."""

import json
import re
import shutil
from itertools import groupby
from pathlib import Path

import pytest

from harness import EXAMPLES, Reme
from hosts import Host
from mock_model import NAME, MockModel
from notes import assert_sound, bullets, digest, pending, review_branches, section, sources, statements, trailers

REPLIES = Path(__file__).with_name("replies")
TOP_HITS = 5

# In each story one fact changes, and one is said again on a later day.
CHANGED = {
    "analyst": ("178,000 tonnes", "165,000 tonnes"),
    "coding": ("10 minutes", "20 minutes"),
    "second-brain": ("Saturday mornings", "Wednesday evenings"),
}
REPEATED = {"analyst": "all of its feed", "coding": "push straight to main", "second-brain": "allergic to peanuts"}


def unlinked(text):
    return re.sub(r"\[\[[^]|]*\|(.*?)\]\]", r"\1", text)


class Story:
    def __init__(self, name, engine, reme, model):
        self.name, self.engine, self.reme, self.model = name, engine, reme, model
        self.replies = json.loads((REPLIES / f"{name}.json").read_text(encoding="utf-8"))
        self.session = None
        model.answer = self.answer
        if engine == "model":
            reme.env |= model.env

    def answer(self, request):
        assert request.objection is None
        if request.task == "extract":
            return {"units": list(self.units_for(request.input["notes"]))}
        if request.task == "write_up":
            return self.replies["write_up"][self.session]
        return self.replies["integrate"][f"{request.input['evidence'][0]['date']} {request.input['unit']['name']}"]

    def units_for(self, notes):
        """The replies are for a day each, and one request may hold several."""
        for day, of_day in groupby(notes, lambda note: note["date"]):
            offset = next(of_day)["lines"][0]["id"] - 1
            for unit in self.replies["extract"][day]["units"]:
                yield unit | {"lines": [line + offset for line in unit["lines"]]}

    def play(self):
        """Returns what the dreams did."""
        outcomes = []
        for day, files in groupby(sorted((EXAMPLES / self.name).glob("*.jsonl")), lambda file: file.name[:10]):
            for file in files:
                self.session = file.stem.split("_")[1]
                self.reme.run("reme-memory", "--session", self.session, file, env={"REME_NOW": f"{day}T10:00:00Z"})
            self.reme.env["REME_NOW"] = f"{day}T23:00:00Z"
            outcomes += self.reme.json("reme-dream")
        return outcomes

    def questions(self):
        lines = (EXAMPLES / self.name / "questions.tsv").read_text(encoding="utf-8").splitlines()
        return [line.split("\t") for line in lines]

    def notes(self):
        return [unlinked(self.reme.read(path)) for path in digest(self.reme)]


@pytest.fixture(scope="module", params=[f"{name}/{engine}" for name in CHANGED for engine in ("extractive", "model")])
def story(request, tmp_path_factory):
    model = MockModel()
    request.addfinalizer(model.stop)
    played = Story(*request.param.split("/"), Reme(tmp_path_factory.mktemp("story")), model)
    played.outcomes = played.play()
    return played


def test_each_question_finds_its_answer_among_the_top_hits(story):
    missed = {}
    for question, phrase in story.questions():
        hits = story.reme.json("reme-search", "--limit", TOP_HITS, question)
        if not any(phrase in unlinked(hit["text"]) for hit in hits):
            missed[question] = [hit["path"] for hit in hits]
    assert missed == {}


def test_each_answer_has_reached_the_digest(story):
    stated = "\n".join(line for text in story.notes() for line in statements(text))
    assert [phrase for _, phrase in story.questions() if phrase not in stated] == []


def test_the_fact_that_changed_is_superseded_and_nothing_else_is(story):
    old, new = CHANGED[story.name]
    [text] = [text for text in story.notes() if old in text]
    [superseded] = [line for other in story.notes() for line in section(other, "Superseded")]
    assert old in superseded
    assert new in "\n".join(statements(text))
    assert old not in "\n".join(statements(text))


def test_the_old_value_is_gone_from_what_is_current(story):
    old, new = CHANGED[story.name]
    assert [text for text in story.notes() if old in text.partition("\n## Superseded")[0]] == []
    [question] = [question for question, phrase in story.questions() if new in phrase]
    for query in (question, old):
        hits = story.reme.json("reme-search", query)
        marked = [mark["text"] for hit in hits for mark in hit["outdated"]]
        telling = [line for hit in hits for line in bullets(hit["text"]) if old in line and new not in line]
        assert [line for line in telling if not any(old in text and text in line for text in marked)] == []
    assert telling
    recalled = Host(story.reme).conversation().ask(question)
    assert new in recalled
    assert [line for line in recalled.splitlines() if old in line and new not in line] == []


def test_the_fact_said_twice_is_stated_once_with_both_days_as_sources(story):
    [text] = [text for text in story.notes() for line in statements(text) if REPEATED[story.name] in line]
    assert len({source.split("/")[1] for source in sources(text)}) >= 2


def test_nothing_is_held_refused_or_left_pending(story):
    assert {outcome["status"] for outcome in story.outcomes} - {"unchanged", "skipped"} == {"applied"}
    assert review_branches(story.reme) == []
    assert set(pending(story.reme).values()) == {0}


def test_each_change_is_a_commit_and_the_notes_that_it_cites_are_in_git(story):
    reme = story.reme
    applied = [outcome for outcome in story.outcomes if "commit" in outcome]
    assert trailers(reme, "Reme-Change") == [outcome["change"] for outcome in applied]
    assert sorted(outcome["path"] for outcome in applied if outcome["action"] == "CREATE") == list(digest(reme))
    assert set(trailers(reme, "Reme-Model")) == {NAME if story.engine == "model" else "extractive"}
    assert set(trailers(reme, "Reme-Source")) == set(reme.git("ls-files", "daily").splitlines())
    if story.engine == "model":
        assert trailers(reme, "Reme-Action") == [reply["action"] for reply in story.replies["integrate"].values()]
    assert_sound(reme)


def test_digest_notes_link_to_each_other_and_no_link_dangles(story):
    stated = "\n".join(line for lines in digest(story.reme).values() for line in lines)
    targets = set(re.findall(r"\[\[([^]|]*)", stated))
    assert len(targets) >= 2
    assert targets <= set(digest(story.reme))


def test_playing_it_again_makes_no_model_call_and_changes_no_byte(story):
    before, calls = story.reme.snapshot(), len(story.model.requests)
    assert story.play() == []
    assert (story.reme.snapshot(), len(story.model.requests)) == (before, calls)


def test_deleting_the_index_changes_no_search_result(story):
    def results():
        return [story.reme.json("reme-search", question) for question, _ in story.questions()]

    before = results()
    shutil.rmtree(story.reme.root / "metadata")
    assert results() == before


def test_dreaming_it_all_again_after_losing_the_state_changes_no_note(story, tmp_path):
    copy = Reme(tmp_path)
    shutil.copytree(story.reme.root, copy.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".state"))
    copy.env = story.reme.env | {"REME_WORKSPACE": str(copy.root)}
    assert copy.json("reme-memory", "flush") == []
    copy.run("reme-dream")
    assert [copy.read(path) for path in digest(copy)] == [story.reme.read(path) for path in digest(story.reme)]
    assert review_branches(copy) == []
