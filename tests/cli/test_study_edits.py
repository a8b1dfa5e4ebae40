"""A learner's memory that others have a hand in: the upstream program, a person with an editor, and `forget`."""

import pytest

from harness import TODAY, json_lines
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

EARLIER, LAST = "2026-02-20", "2026-02-27"
PLAN = "memory/weekly_memory/2026_2_21_to_2026_2_27/2026_2_21_to_2026_2_27.md"
EVENTS = "memory/daily_conversations/2026.2.27/events.jsonl"
LOGGED = f"[{LAST} 22:00] archived 1 messages -> {LAST} (chat:7)\n"
SEEN = {"status": "active", "first_seen": EARLIER, "last_seen": LAST, "time_points": [EARLIER, LAST]}
POINT = SEEN | {"type": "knowledge_point", "occurrences": 3, "risk": 0.8, "mastery": 0.35, "importance": 0.75}
MONOTONY = POINT | {
    "id": "kp:函数单调性-82655a7ac5",
    "label": "函数单调性",
    "notes": "区间写错；端点不清",
    "colour": "red",
}
MONOTONY |= {"examples": [{"text": "求 y=x² 的增区间", "timestamp": LAST}], "display_size": 113.0}
FORMULA = POINT | {
    "id": "kp:quadratic-formula-7c869b1d74",
    "label": "Quadratic Formula",
    "notes": "Only seen in a turn",
}
SHELVED = {"label": "集合", "status": "archived", "occurrences": 1, "risk": 0.2, "mastery": 0.7, "importance": 0.3}
SHELVED |= {"first_seen": "2025-11-03", "last_seen": "2025-11-03", "time_points": ["2025-11-03"]}
SLIP = SEEN | {"id": "err:sign-flipped-in-inequali-209039ba18", "label": "Sign flipped in inequality", "severity": 0.7}
SLIP |= {"error_count": 2, "repeated": True, "classic_example": "-x > 1", "correction_suggestions": ["Try a value"]}
SLIP |= {"related_knowledge_points": ["函数单调性"]}
EDGE = {"source": MONOTONY["id"], "target": FORMULA["id"], "relation": "prerequisite", "occurrences": 2}
EDGE |= {"strength": 0.66, "updated_at": LAST, "status": "active"}


def write_upstream_store(reme, error=SLIP):
    for day in (EARLIER, LAST):
        write_day(reme, day, [{"label": "函数单调性", "risk": 0.6, "mastery": 0.4, "importance": 0.6}, "导数"])
        reme.write(day_path(day, "md"), "# 学习总结\n")
    knowledge = {"nodes": [MONOTONY, FORMULA], "edges": [EDGE], "archived_nodes": [SHELVED]}
    save(reme, graph_path(), {"graph": "knowledge", "updated_at": None} | knowledge)
    save(reme, graph_path("error"), {"graph": "error", "nodes": [error], "edges": [], "archived_nodes": []})
    event = {"session_key": "chat:7", "timestamp": f"{LAST}T20:00:00", "role": "user", "content": "我不懂数列"}
    reme.write(EVENTS, json_lines([event]))
    reme.write(PLAN, "# 本周计划\n")
    reme.write(HISTORY, LOGGED)


def assert_whole(reme):
    found = nodes(reme) | nodes(reme, "error")
    for node in (MONOTONY, FORMULA, SHELVED, SLIP):
        assert {key: found[node["label"]].get(key) for key in node} == node
    assert edges(reme)["函数单调性", "prerequisite", "Quadratic Formula"] == EDGE


def edit(reme, label, **fields):
    graph = load(reme, graph_path())
    next(node for node in graph["nodes"] if node["label"] == label).update(fields)
    save(reme, graph_path(), graph)


def forget(reme, *args):
    reme.run("reme-memory", "forget", "--yes", *args)


def files_with(reme, word):
    return [path for path, data in reme.snapshot([".git"]).items() if word.encode() in data.lower()]


def test_an_upstream_store_opens_whole(reme):
    write_upstream_store(reme)
    before = reme.snapshot()
    assert "Quadratic Formula" in reme.run("reme-study", "graph").stdout
    assert reme.snapshot() == before
    grade(reme, right("Angles"))
    assert_whole(reme)
    changed = {path for path, data in before.items() if reme.read(path).encode() != data}
    assert changed == {graph_path(), graph_path("error"), HISTORY}
    assert reme.read(HISTORY).startswith(LOGGED)
    rebuild_from_nothing(reme)
    assert_whole(reme)


def test_what_is_replaced_in_an_upstream_store_is_committed_first(reme):
    write_upstream_store(reme)
    before = reme.snapshot()
    reme.run("reme-study", "rebuild")
    for path in (PLAN, graph_path(), day_path(LAST, "md")):
        assert reme.git("show", f"HEAD~:{path}") == before[path].decode().rstrip("\n")


def test_an_upstream_node_goes_on_from_where_it_was(reme):
    write_upstream_store(reme)
    grade(reme, *[right("函数单调性")] * 2)
    node = nodes(reme)["函数单调性"]
    assert (node["occurrences"], node["risk"], node["colour"]) == (4, 0.4, "red")


def test_an_upstream_error_keeps_a_point_that_had_no_node(reme):
    write_upstream_store(reme, SLIP | {"related_knowledge_points": ["不等式"]})
    reme.run("reme-study", "flush")
    assert nodes(reme, "error")[SLIP["label"]]["related_knowledge_points"] == ["不等式"]


def test_an_edited_node_lasts(reme):
    grade(reme, wrong("Signs", LAST))
    edit(reme, "Signs", importance=1, notes="In the exam")
    grade(reme, right("Angles"))
    rebuild_from_nothing(reme)
    assert [nodes(reme)["Signs"][key] for key in ("importance", "notes", "display_size")] == [1, "In the exam", 136]


@pytest.mark.parametrize("day", [EARLIER, LAST, TODAY])
def test_answers_count_once_around_an_edit(reme, day):
    grade(reme, *[wrong("Signs", LAST)] * 2)
    edit(reme, "Signs", notes="In the exam")
    grade(reme, right("Signs", day))
    assert [nodes(reme)["Signs"][key] for key in ("right", "wrong", "notes")] == [1, 2, "In the exam"]


def test_an_added_edge_lasts(reme):
    grade(reme, wrong("Signs", LAST), wrong("Ratios", LAST))
    ends = {"source": nodes(reme)["Ratios"]["id"], "target": nodes(reme)["Signs"]["id"]}
    save(reme, graph_path(), load(reme, graph_path()) | {"edges": [ends | {"relation": "prerequisite"}]})
    grade(reme, right("Angles"))
    assert set(edges(reme)) == {("Ratios", "prerequisite", "Signs")}


def test_a_deleted_node_stays_away_until_it_is_graded(reme):
    grade(reme, wrong("Signs", EARLIER, error="Lost a minus"))
    save(reme, graph_path(), load(reme, graph_path()) | {"nodes": []})
    grade(reme, wrong("Ratios", LAST, prerequisites="Signs"))
    rebuild_from_nothing(reme)
    assert (list(nodes(reme)), edges(reme), edges(reme, "error")) == (["Ratios"], {}, {})
    assert '"Signs" was deleted' in reme.read(HISTORY)
    grade(reme, right("Signs"))
    assert nodes(reme)["Signs"]["time_points"] == [TODAY]


def test_forgotten_words_leave_every_file_and_do_not_return(reme):
    results = [wrong("Zorblat sums", LAST, error="Lost a minus"), wrong("Signs", LAST), right("Ratios")]
    grade(reme, *results)
    forget(reme, "--matching", "zorblat")
    assert files_with(reme, "zorblat") == []
    assert tallies(reme) == {(LAST, "Signs"): (0, 1), (TODAY, "Ratios"): (1, 0)}
    assert reme.git("status", "--porcelain", "memory") == ""
    grade(reme, *results)
    assert set(nodes(reme)) == {"Signs", "Ratios"}


def test_a_forgotten_session_leaves_the_others(reme):
    for session, topic, day in (("private", "zorblat sums", LAST), ("open", "ratios", TODAY)):
        lesson = [{"role": "user", "content": f"I don't understand {topic}."}]
        reme.run("reme-study", "add", "--session", session, "--date", day, stdin=lesson)
    forget(reme, "--session", "private")
    assert list(nodes(reme)) == ["Ratios"]
    assert files_with(reme, "zorblat") == []


def test_forgetting_one_point_of_an_upstream_store_keeps_the_rest(reme):
    write_upstream_store(reme)
    forget(reme, "--matching", "quadratic formula")
    assert files_with(reme, "quadratic") == []
    assert {"集合", "函数单调性"} <= set(nodes(reme))


def test_forgetting_keeps_the_rest_of_a_day_that_has_no_input(reme):
    write_day(reme, LAST, ["Zorblat sums", "Ratios"])
    reme.run("reme-study", "rebuild")
    forget(reme, "--matching", "zorblat")
    assert (list(nodes(reme)), files_with(reme, "zorblat")) == (["Ratios"], [])


def test_forgetting_leaves_a_day_with_windows_line_ends(reme):
    write_day(reme, LAST, ["Ratios"])
    text = reme.read(day_path(LAST)).replace("\n", "\r\n")
    reme.write(day_path(LAST), text)
    grade(reme, wrong("Zorblat sums"))
    forget(reme, "--matching", "zorblat")
    assert reme.read(day_path(LAST)) == text


def test_purging_takes_the_words_out_of_the_history_too(reme):
    grade(reme, wrong("Zorblat sums", LAST), wrong("Zorblat totals", LAST), wrong("Signs", LAST))
    reme.run("reme-study", "merge", "Zorblat sums", "Zorblat totals")
    forget(reme, "--matching", "zorblat", "--purge-history")
    assert "zorblat" not in reme.git("log", "--all", "--patch").lower()
    assert list(nodes(reme)) == ["Signs"]
