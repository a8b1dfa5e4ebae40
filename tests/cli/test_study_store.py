"""The files of a learner's memory, and how the graphs follow from the days."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from harness import TODAY, complaint
from mock_model import refusal, settings
from study_files import (
    HISTORY,
    day_path,
    edges,
    grade,
    graph_path,
    load,
    nodes,
    rebuild_from_nothing,
    right,
    save,
    tallies,
    write_day,
    wrong,
)

SLIP = "Sign flipped in inequality"


def ago(days):
    return str(date.fromisoformat(TODAY) - timedelta(days))


def test_one_consolidation_is_one_commit_of_these_files(reme):
    grade(reme, wrong("Quadratic Formula", error=SLIP), wrong("函数单调性"))
    written = [
        HISTORY,
        "memory/MEMORY.md",
        "memory/daily_conversations/2026.3.2/results.jsonl",
        "memory/daily_memory/2026.3.2/2026_3_2.json",
        "memory/daily_memory/2026.3.2/2026_3_2.md",
        "memory/graphs/error_graph.json",
        "memory/graphs/knowledge_graph.json",
        "memory/weekly_memory/2026_2_24_to_2026_3_2/2026_2_24_to_2026_3_2.md",
    ]
    assert reme.git("show", "--name-only", "--format=%s").split("\n") == [f"STUDY {TODAY}", "", *written]
    assert reme.git("status", "--porcelain", "memory") == ""
    assert reme.read(HISTORY) == f"[{TODAY} 12:00] recorded 2 results -> {TODAY}\n"
    assert '\n      "label": "函数单调性"' in reme.read(graph_path())
    ids = {node["id"] for kind in ("knowledge", "error") for node in nodes(reme, kind).values()}
    assert ids == {
        "kp:quadratic-formula-7c869b1d74",
        "kp:函数单调性-82655a7ac5",
        "err:sign-flipped-in-inequali-209039ba18",
    }

    head = reme.git("rev-parse", "HEAD")
    for verb in ("flush", "rebuild"):
        reme.run("reme-study", verb, env={"REME_NOW": "2026-09-01T12:00:00Z"})
    assert reme.git("rev-parse", "HEAD") == head


def test_every_field_and_relation(reme):
    links = {"prerequisites": ["Signs"], "similar_points": ["Equations"], "contains_points": ["Intervals"]}
    point = {"label": "Inequalities", "risk": 0.8, "mastery": 0, "importance": 0.75, "notes": "Rushes"}
    point |= links | {"related_points": ["Graphs", "Inequalities"], "examples": ["-2x > 4"]}
    error = {"label": SLIP, "severity": 0.7, "classic_example": "x > -2", "similar_errors": ["Lost a minus"]}
    error |= {"related_knowledge_points": ["Inequalities"], "correction_suggestions": ["Try a value"]}
    write_day(reme, TODAY, [point], [error])
    reme.run("reme-study", "rebuild")

    seen = {"status": "active", "first_seen": TODAY, "last_seen": TODAY, "time_points": [TODAY]}
    expected = seen | {"type": "knowledge_point", "risk": 0.8, "mastery": 0, "importance": 0.75, "notes": "Rushes"}
    expected |= {"occurrences": 1, "display_size": 113, "examples": [{"text": "-2x > 4", "timestamp": TODAY}]}
    assert {key: nodes(reme)["Inequalities"][key] for key in expected} == expected
    expected = seen | error | {"type": "error_pattern", "error_count": 1, "repeated": False, "display_size": 90.46}
    del expected["similar_errors"]
    assert {key: nodes(reme, "error")[SLIP][key] for key in expected} == expected
    relations = {"prerequisite": "Signs", "similar": "Equations", "contains": "Intervals", "related": "Graphs"}
    assert set(edges(reme)) == {("Inequalities", *each) for each in relations.items()}
    assert set(edges(reme, "error")) == {
        (SLIP, "corresponds_to", "Inequalities"),
        (SLIP, "similar_error", "Lost a minus"),
    }
    edge = edges(reme)["Inequalities", "prerequisite", "Signs"]
    assert [edge[key] for key in ("occurrences", "strength", "updated_at", "status")] == [1, 0.48, TODAY, "candidate"]
    graph = load(reme, graph_path())
    assert (graph["graph"], graph["stats"]) == ("knowledge", {"active": 1, "candidate": 4, "archived": 0})
    assert graph["focus_node_ids"] == [node["id"] for node in graph["nodes"]]


def test_risk_and_severity_fall_with_right_answers(reme):
    grade(reme, *[wrong("Signs", ago(9), error=SLIP)] * 4, wrong("Ratios", ago(9)))
    assert nodes(reme)["Signs"]["risk"] > 0.7 and nodes(reme, "error")[SLIP]["severity"] > 0.7
    grade(reme, *[right("Signs", ago(days)) for days in (7, 4, 0)] * 4)
    assert nodes(reme)["Signs"]["risk"] < 0.2 and nodes(reme, "error")[SLIP]["severity"] < 0.2
    assert list(nodes(reme)) == ["Ratios", "Signs"]


def test_a_long_run_counts_each_day_once_and_keeps_recent_examples(reme):
    for days in range(20):
        write_day(reme, ago(days * 3), [{"label": "Signs", "notes": f"Note {days}", "examples": [f"Sum {days}"]}])
    grade(reme, wrong("Signs"))
    grade(reme, wrong("Signs"))
    node = nodes(reme)["Signs"]
    assert (node["occurrences"], node["time_points"][-1]) == (20, TODAY)
    assert [example["text"] for example in node["examples"]] == [f"Sum {days}" for days in range(6)]
    assert node["notes"] == "Note 2；Note 1；Note 0"


def test_a_late_report_of_september_does_not_displace_october(reme):
    grade(reme, wrong("Signs", "2025-10-02"))
    grade(reme, wrong("Signs", "2025-09-20"))
    assert [nodes(reme)["Signs"][key] for key in ("first_seen", "last_seen")] == ["2025-09-20", "2025-10-02"]
    assert "## Latest Daily Summary (2025-10-02)" in reme.read("memory/MEMORY.md")


def test_an_idle_point_is_archived_and_returns_with_its_past(reme):
    grade(reme, right("Ratios", ago(20), prerequisites="Division"), wrong("Signs", ago(20)), wrong("Signs", ago(19)))
    grade(reme, right("Angles", ago(1)))
    assert {node["label"] for node in load(reme, graph_path())["archived_nodes"]} == {"Ratios", "Division"}
    grade(reme, wrong("ratios", prerequisites="Division"))
    node = nodes(reme)["Ratios"]
    assert (node["status"], node["time_points"]) == ("active", [ago(20), TODAY])
    assert edges(reme)["Ratios", "prerequisite", "Division"]["occurrences"] == 2
    assert re.findall(r'(\w+) knowledge node "Ratios"', reme.read(HISTORY)) == ["archived", "restored"]


def test_the_graph_is_capped_and_the_archive_is_not(reme):
    grade(reme, *[wrong(f"Unit {number}", day) for number in range(160) for day in (ago(1), TODAY)])
    assert load(reme, graph_path())["stats"] == {"active": 18, "candidate": 12, "archived": 130}


def test_a_merge_lasts_and_moves_the_edges(reme):
    grade(
        reme,
        wrong("Slope", ago(2), error=SLIP, prerequisites="Ratios"),
        right("Gradient", ago(2)),
        right("Rise", ago(1)),
    )
    reme.run("reme-study", "merge", "rise", "slope")
    reme.run("reme-study", "merge", "Slope", "Gradient")
    assert 'merged knowledge node "Slope" -> "Gradient"' in reme.read(HISTORY)
    assert nodes(reme)["Gradient"]["occurrences"] == 2
    grade(reme, right("RISE"))
    merged = nodes(reme)
    assert set(merged) == {"Gradient", "Ratios"}
    assert sorted(merged["Gradient"]["aliases"]) == ["Rise", "Slope"]
    assert (merged["Gradient"]["right"], merged["Gradient"]["wrong"]) == (3, 1)
    assert set(edges(reme) | edges(reme, "error")) == {
        ("Gradient", "prerequisite", "Ratios"),
        (SLIP, "corresponds_to", "Gradient"),
    }
    before = [reme.read(graph_path(kind)) for kind in ("knowledge", "error")]
    rebuild_from_nothing(reme)
    assert [reme.read(graph_path(kind)) for kind in ("knowledge", "error")] == before


def test_errors_merge_too_and_an_unknown_label_is_refused(reme):
    grade(reme, wrong("Signs", error=SLIP), wrong("Signs", error="Lost a minus"))
    assert "no 'Sigms'" in complaint(reme.run("reme-study", "merge", "Sigms", "Ratios", expect=2))
    reme.run("reme-study", "merge", "Lost a minus", SLIP)
    assert {label: node["wrong"] for label, node in nodes(reme, "error").items()} == {SLIP: 2}


def test_the_json_of_a_day_holds_over_its_markdown(reme):
    grade(reme, wrong("Signs"))
    reme.write(day_path(extension="md"), "# All is well\n")
    save(reme, day_path(), load(reme, day_path()) | {"learning_status_summary": "Tired today.", "mood": "low"})
    assert "Tired today." in reme.run("reme-study", "daily").stdout
    grade(reme, right("Ratios"))
    assert "Tired today." in reme.read(day_path(extension="md"))
    assert load(reme, day_path())["mood"] == "low"
    assert reme.git("show", f"HEAD~:{day_path(extension='md')}") == "# All is well"


def test_a_failed_call_leaves_the_day_and_its_messages_pending(reme, model):
    grade(reme, wrong("Signs"))
    before = reme.read(day_path())
    model.answer = refusal("no")
    lesson = [{"role": "user", "content": "I don't understand ratios."}]
    assert "HTTP 400" in reme.run("reme-study", "add", *settings(), stdin=lesson, expect=2).stderr
    assert reme.read(day_path()) == before
    reme.run("reme-study", "flush", "--engine", "extractive")
    assert set(nodes(reme)) == {"Signs", "Ratios"}
    assert f"archived 1 messages -> {TODAY}" in reme.read(HISTORY)


@pytest.mark.parametrize("damage", ["", '{"nodes": [{"label": "Sig', "[]", '{"nodes": [{"risk": 1}]}'])
def test_an_unreadable_graph_is_reported_and_kept(reme, damage):
    grade(reme, wrong("Signs", ago(1)))
    reme.write(graph_path(), damage)
    runs = [grade(reme, wrong("Ratios"), expect=None)]
    runs += [
        reme.run("reme-study", *args, expect=None) for args in (["rebuild"], ["show"], ["merge", "Signs", "Ratios"])
    ]
    assert all(run.returncode > 1 and graph_path() in run.stderr for run in runs), runs
    assert reme.read(graph_path()) == damage
    rebuild_from_nothing(reme)
    assert set(nodes(reme)) == {"Signs", "Ratios"}


def test_an_unreadable_day_is_kept_and_the_graphs_wait(reme):
    grade(reme, wrong("Signs", ago(1)))
    good, graph = reme.read(day_path(ago(1))), reme.read(graph_path())
    reme.write(day_path(ago(1)), good[:40])
    assert day_path(ago(1)) in grade(reme, right("Signs", ago(1)), wrong("Ratios"), expect=2).stderr
    assert (reme.read(day_path(ago(1))), reme.read(graph_path())) == (good[:40], graph)
    reme.write(day_path(ago(1)), good)
    reme.run("reme-study", "flush")
    assert tallies(reme) == {(ago(1), "Signs"): (1, 1), (TODAY, "Ratios"): (0, 1)}


def test_reading_writes_nothing(reme):
    for verb in ("show", "daily", "weekly", "graph"):
        reme.run("reme-study", verb, expect=1)
    assert list(reme.root.iterdir()) == []


def test_concurrent_adds_all_count(reme):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda number: grade(reme, wrong("Signs"), right(f"Unit {number}")), range(6)))
    assert (nodes(reme)["Signs"]["wrong"], len(nodes(reme))) == (6, 7)
    assert reme.git("status", "--porcelain", "memory") == ""


def test_a_clone_has_no_messages_and_still_takes_new_ones(reme):
    reme.run("reme-study", "add", stdin=[{"role": "user", "content": "I don't understand ratios."}])
    (reme.root / "memory/daily_conversations/2026.3.2/events.jsonl").unlink()
    reme.run("reme-study", "add", stdin=[{"role": "user", "content": "I don't understand angles."}])
    assert set(nodes(reme)) == {"Ratios", "Angles"}
