"""An analyst's week with each engine: three reports and two talks become a digest, a supply chain and an agenda."""

import re

import pytest

import scribe
from harness import EXAMPLES, Reme
from mock_model import MockModel
from notes import assert_sound, assistant, capture, digest, field, review_branches, sources, user

MONDAY, TUESDAY, FRIDAY = "2026-03-02", "2026-03-03", "2026-03-06"

# By file: the name that the model gives it, and its facts. Either engine must keep the figure in the first.
REPORTS = {
    "anchovy-quota.md": (
        "Peru's smaller anchovy quota",
        "Peru set the first-season anchovy quota at 1.9 million tonnes, 24% below last year.",
    ),
    "brisamar-update.html": (
        "Brisamar feed sales",
        "Brisamar sold 610,000 tonnes of salmon feed in 2025, and Skarvholm was its largest customer.",
        "Brisamar buys most of its fish oil from Peru.",
    ),
    "verdalga-plant.txt": (
        "Verdalga's second plant",
        "Verdalga can make 12,000 tonnes of algae oil a year for makers of salmon feed such as Brisamar.",
    ),
}
FIGURES = {"anchovy-quota.md": "1.9 million", "brisamar-update.html": "610,000", "verdalga-plant.txt": "12,000"}
SUBJECTS = ("Peru", "Brisamar", "Verdalga", "Skarvholm")

QUOTA = "I need to work out by Friday what the anchovy quota does to Skarvholm's margin."
CALL = "I have to call Ines Valcarce about the algae oil trial tomorrow."
CALLED = "I called Ines Valcarce about the algae oil trial."
TITLES = {QUOTA: "Work out what the anchovy quota does to Skarvholm's margin", CALL: "Call Ines Valcarce"}

AFTER_THE_CLOSE = [
    user("Skarvholm buys all of its feed from Brisamar Nutrition. Feed makes up 46% of Skarvholm's production cost."),
    assistant("Is there anything to follow up?"),
    user(f"{QUOTA} {CALL}"),
]
AFTER_THE_CALL = [
    user(f"{CALLED} Brisamar will replace 15% of its fish oil with algae oil from Verdalga by 2028."),
    assistant("How busy are its mills?"),
    user("Brisamar runs its feed mills at 88% of capacity."),
]


def take_notes(material):
    name, *facts = REPORTS[material["file_name"].split("/")[-1]]
    assert FIGURES[material["file_name"].split("/")[-1]] in material["text"]
    facts = [{"section": None, "text": text, "task": False} for text in facts]
    return {"facts": facts, "name": name, "description": f"A report: {name}.", "tags": [name.split()[0]]}


def write_up(material):
    said = [message["text"] for message in material["messages"] if message["speaker"] == "user"]
    facts = [{"speaker": "user", "text": sentence} for text in said for sentence in re.split(r"(?<=\.) ", text)]
    name = "Call with Brisamar" if CALLED in said[0] else "Skarvholm's feed costs"
    return {"facts": facts, "name": name, "description": f"{name}.", "tags": []}


def extract(material):
    """Each line but the user's own plans goes to the first subject that it names."""
    ids = {}
    for line in (line for note in material["notes"] for line in note["lines"]):
        if (named := re.search("|".join(SUBJECTS), line["text"])) and not line["text"].startswith("I "):
            ids.setdefault(named[0], []).append(line["id"])
    unit = {"bucket": "wiki", "summary": "A link in the supply chain.", "everywhere": True}
    return {"units": [unit | {"name": name, "lines": lines} for name, lines in ids.items()]}


def integrate(material):
    """As the scribe does, with a link where another subject is named."""
    reply = scribe.integrate(material)
    paths = {note["path"] for note in material["notes"] + material["other_notes"]} - {reply["path"]}
    for edit in reply["edits"]:
        for subject in SUBJECTS:
            if (path := f"digest/wiki/{subject.lower()}.md") in paths:
                edit["text"] = re.sub(rf"\b{subject}\b", f"[[{path}|{subject}]]", edit["text"], count=1)
    return reply


def find_topics(material):
    unsaid = dict.fromkeys(["id", "title", "reason", "kind", "confidence", "due", "scenario_type", "opener"])
    unsaid |= dict.fromkeys(["next_action", "preconditions", "delivery"])
    known = {topic["title"]: topic["id"] for topic in material["open_topics"]}
    topics = []
    for note in material["notes"]:
        text, entry = " ".join(note["lines"]), unsaid | {"path": note["path"]}
        for quote, title in TITLES.items():
            if quote in text:
                due = FRIDAY if quote == QUOTA else TUESDAY
                topics.append(entry | {"status": "open", "quote": quote, "title": title, "confidence": 0.9, "due": due})
        if CALLED in text:
            topics.append(entry | {"status": "resolved", "quote": CALLED, "id": known[TITLES[CALL]]})
    return {"topics": topics}


def answer(request):
    assert request.objection is None
    if "file_name" in request.input:
        return take_notes(request.input)
    if "open_topics" in request.input:
        return find_topics(request.input)
    tasks = scribe.TASKS | {"write_up": write_up, "extract": extract, "integrate": integrate}
    return tasks[request.task](request.input)


def at(day, time):
    return {"REME_NOW": f"{day}T{time}:00Z"}


class Week:
    """Monday goes tool by tool, and Tuesday is left to `reme nightly`."""

    def __init__(self, reme, model):
        self.reme, self.model = reme, model
        for name in REPORTS:
            reme.write(f"resource/{MONDAY}/{name}", (EXAMPLES / f"analyst/{MONDAY}_{name}").read_bytes())
        reme.env |= at(MONDAY, "17:30")
        self.notes = {
            record["resource"].split("/")[-1]: record["path"] for record in reme.json("reme-resource", "scan")
        }
        [talk] = capture(reme, AFTER_THE_CLOSE, session="close")
        self.talk = talk["path"]
        reme.run("reme-proactive", "refresh", env=at(MONDAY, "18:00"))
        self.first_agenda = reme.json("reme-proactive", env=at(MONDAY, "18:05"))
        reme.run("reme-dream", env=at(MONDAY, "23:00"))
        self.first_digest = digest(reme)

        reme.env |= at(TUESDAY, "15:00")
        capture(reme, AFTER_THE_CALL, session="call")
        reme.run("reme", "nightly", env=at(TUESDAY, "23:00"))
        reme.env |= at(FRIDAY, "09:00")

    def note_on(self, subject):
        """Its own note, and not that of a report whose title starts with its name."""
        return min(self.reme.files(f"digest/wiki/{subject.lower()}*.md"), key=len)


@pytest.fixture(scope="module", params=["extractive", "model"])
def week(request, tmp_path_factory):
    model, reme = MockModel(), Reme(tmp_path_factory.mktemp("week"))
    request.addfinalizer(model.stop)
    model.answer = answer
    if request.param == "model":
        reme.env |= model.env
    try:
        played = Week(reme, model)
    finally:
        assert model.errors == []
    assert bool(model.requests) == (request.param == "model")
    return played


def test_each_report_has_a_note_that_is_named_for_its_content_and_points_back(week):
    assert sorted(week.notes) == sorted(REPORTS)
    for name, path in week.notes.items():
        text = week.reme.read(path)
        assert path.startswith(f"daily/{MONDAY}/")
        assert path.split("/")[-1] != name.split(".")[0] + ".md"
        assert f"resource/{MONDAY}/{name}" in field(text, "source_resource")
        assert FIGURES[name] in text
        assert "cookies" not in text


def test_the_page_of_the_day_lists_the_reports_and_the_talk(week):
    page = week.reme.read(f"daily/{MONDAY}.md")
    assert [path for path in (*week.notes.values(), week.talk) if path not in page] == []
    assert "session/dialog/close.jsonl" in field(week.reme.read(week.talk), "source_conversation")


def test_the_digest_holds_what_the_reports_and_the_talk_said_and_cites_them(week):
    cited = {FIGURES[name]: path for name, path in week.notes.items()} | {"46%": week.talk}
    for words, source in cited.items():
        stating = [path for path, lines in digest(week.reme).items() if words in " ".join(lines)]
        assert stating
        assert all(source in sources(week.reme.read(path)) for path in stating)
    assert review_branches(week.reme) == []
    assert_sound(week.reme)


def test_the_second_day_adds_to_the_suppliers_note(week):
    path = week.note_on("Brisamar")
    assert "88%" not in " ".join(week.first_digest.get(path, []))
    assert "88%" in " ".join(digest(week.reme)[path])
    assert TUESDAY in {source.split("/")[1] for source in sources(week.reme.read(path))}


def test_one_search_finds_the_whole_supply_chain(week):
    query = "salmon feed supply chain anchovy fish oil algae Skarvholm"
    text = week.reme.run("reme-search", "--limit", 8, query).stdout
    assert [subject for subject in SUBJECTS if subject not in text] == []
    assert "========== digest/" in text
    assert "outlinks" in text


def test_links_lead_from_the_farmer_to_its_supplier_and_on_to_the_reports(week):
    walked = week.reme.run("reme-traverse", "--depth", 2, week.note_on("Skarvholm")).stdout
    assert week.note_on("Brisamar") in walked
    assert week.notes["brisamar-update.html"] in walked


def test_the_full_text_of_a_report_is_searchable(week):
    [hit] = week.reme.json("reme-search", "--in", "resource", "shoals")
    assert hit["path"] == f"resource/{MONDAY}/anchovy-quota.md"


def test_the_first_agenda_has_the_two_loose_ends_with_the_sooner_first(week):
    call, quota = week.first_agenda
    assert "Ines Valcarce" in call["title"]
    assert "anchovy quota" in quota["title"]
    assert call["evidence"] == quota["evidence"] == week.talk

    interests = week.reme.read(f"daily/{MONDAY}/interests.yaml")
    assert (field(interests, "version"), field(interests, "push")) == ("2", "true")
    assert re.findall(r"topic_id: \W?(\w+)", interests) == [call["id"], quota["id"]]


def test_on_friday_the_call_is_settled_and_the_margin_is_due(week):
    follow_ups = [topic for topic in week.reme.json("reme-proactive") if topic["kind"] == "follow_up"]
    assert [(topic["id"], topic["due"]) for topic in follow_ups] == [(week.first_agenda[1]["id"], FRIDAY)]
    assert "anchovy quota" in week.reme.run("reme", "proactive_read").stdout


def test_another_night_with_nothing_new_asks_nothing_and_changes_no_note(week):
    def notes():
        return {path: week.reme.read(path) for path in week.reme.files("d*/**/*.md")}

    before, calls = notes(), len(week.model.requests)
    week.reme.run("reme", "nightly", env=at(TUESDAY, "23:30"))
    assert (notes(), len(week.model.requests)) == (before, calls)
