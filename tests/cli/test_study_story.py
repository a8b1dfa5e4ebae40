"""Three weeks of algebra, with each engine: a weak point rises, is planned for, is mastered and leaves the plan."""

import json

import pytest

from harness import EXAMPLES

STORY = EXAMPLES / "study"
WEAK = "Linear inequalities"
BASIS = "Negative numbers"
SLIP = "Forgot to flip the sign when dividing by a negative"


def point(label, mastery, *prerequisites):
    return {"label": label, "mastery": mastery, "risk": 1 - mastery, "prerequisites": prerequisites}


def error(label):
    return {"label": label, "severity": 0.7, "related_knowledge_points": [WEAK]}


READINGS = {
    "2026-03-03": {"points": [point(WEAK, 0.3, BASIS), point(BASIS, 0.2)], "errors": [error(SLIP)]},
    "2026-03-06": {"points": [point(WEAK, 0.1, BASIS), point("Percentages", 1)], "errors": [error(SLIP)]},
    "2026-03-11": {"points": [point(WEAK, 0.6), point(BASIS, 1)], "errors": [error("Flipped the sign needlessly")]},
    "2026-03-18": {"points": [point(WEAK, 1)], "errors": []},
}


def evening(day):
    return {"REME_NOW": f"2026-03-{day:02}T19:00:00Z"}


def study(reme, days):
    """Each evening the learner adds any lesson of the day, and the same spreadsheet, which has grown."""
    heading, *rows = (STORY / "results.csv").read_text().splitlines(keepends=True)
    for day in days:
        date = f"2026-03-{day:02}"
        sheet = reme.write(reme.home / "results.csv", heading + "".join(row for row in rows if row[:10] <= date))
        reme.run("reme-study", "add", sheet, *STORY.glob(f"{date}_*.jsonl"), env=evening(day))


def nodes(reme, graph):
    record = json.loads(reme.read(f"memory/graphs/{graph}_graph.json"))
    return {node["label"]: node for node in record["nodes"] + record["archived_nodes"]}


def planned(reme, day):
    return [review["label"] for review in reme.json("reme-study", "weekly", env=evening(day))]


@pytest.mark.parametrize("engine", ["extractive", "model"])
def test_a_weak_point_rises_is_planned_for_is_mastered_and_leaves_the_plan(reme, request, engine):
    if engine == "model":
        model = request.getfixturevalue("model")
        model.answer = lambda asked: READINGS[asked.input["date"]]

    study(reme, range(2, 4))
    at_first = nodes(reme, "knowledge")[WEAK]["risk"]

    study(reme, range(4, 7))
    points = nodes(reme, "knowledge")
    assert next(iter(points)) == WEAK
    assert points[WEAK]["risk"] > max(at_first, 0.75)
    assert (nodes(reme, "error")[SLIP]["status"], nodes(reme, "error")[SLIP]["repeated"]) == ("active", True)
    assert planned(reme, 6)[:2] == [BASIS, WEAK]
    assert f"watch for: {SLIP}" in reme.run("reme-study", "show", env=evening(7)).stdout
    assert SLIP in reme.read("memory/weekly_memory/2026_2_28_to_2026_3_6/2026_2_28_to_2026_3_6.md")
    assert SLIP in reme.run("reme-study", "recall", "Can we do inequalities?", env=evening(7)).stdout

    study(reme, range(7, 22))
    points = nodes(reme, "knowledge")
    assert points[WEAK]["mastery"] > 0.9 > 0.1 > points[WEAK]["risk"]
    assert set(points) == {WEAK, BASIS, "Percentages", "Linear equations", "Simultaneous equations"}
    assert planned(reme, 21)[0] == "Simultaneous equations"
    plan = reme.read("memory/weekly_memory/2026_3_15_to_2026_3_21/2026_3_15_to_2026_3_21.md")
    assert WEAK not in plan
    assert SLIP not in plan
    assert "still confused" not in reme.run("reme-study", "recall", "inequalities").stdout
    last_lesson = json.loads(reme.read("memory/daily_memory/2026.3.18/2026_3_18.json"))
    assert (last_lesson["engine"] == "extractive") == (engine == "extractive")
    assert reme.git("status", "--porcelain", "memory") == ""
    if engine == "model":
        assert [given["date"] for given in model.inputs("study")] == list(READINGS)


@pytest.mark.parametrize(
    ("day", "tallies"),
    [
        (3, {WEAK: (1, 2), BASIS: (0, 0)}),
        (6, {WEAK: (0, 2), "Percentages": (2, 0)}),
        (11, {WEAK: (1, 1), BASIS: (2, 0)}),
        (18, {WEAK: (3, 0)}),
    ],
)
def test_with_no_model_each_answer_counts_for_its_own_topic(reme, day, tallies):
    reme.run("reme-study", "add", *sorted(STORY.iterdir()), env=evening(21))
    [record] = reme.json("reme-study", "daily", "--date", f"2026-03-{day:02}")
    points = record["high_risk_knowledge_points"] + record["other_knowledge_points"]
    assert {item["label"]: (item.get("right", 0), item.get("wrong", 0)) for item in points} == tallies
