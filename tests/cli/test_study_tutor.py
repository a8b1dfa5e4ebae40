"""`reme-study` as a tutor uses it: lessons, the plan, what it prints, its jobs, and its place among the other tools."""

import json
import math
import re
from datetime import date, timedelta
from itertools import pairwise

import pytest

from harness import TODAY, complaint
from mock_model import Http, refusal, settings
from service import Service

DAY = "memory/daily_memory/2026.3.2/2026_3_2"
LESSON = [
    "Can we practise fractions?",
    "Sure. What is 1/2 + 1/3?",
    "2/5",
    "Not quite. You added the denominators. It is 5/6.",
]
READING = {"points": [{"label": "Fractions", "mastery": 0, "risk": 0.9}], "errors": [], "summary": "A hard start."}


def talk(*lines):
    return [{"role": ("user", "assistant")[i % 2], "content": line} for i, line in enumerate(lines)]


def result(topic, outcome="wrong", day=TODAY, **more):
    return {"date": str(day), "topic": topic, "result": outcome, **more}


def add(reme, records, *args, **options):
    return reme.run("reme-study", "add", *args, stdin=records, **options)


def points_of(reme):
    [day] = reme.json("reme-study", "daily")
    return {item["label"]: item for item in day["high_risk_knowledge_points"] + day["other_knowledge_points"]}


def tallies(reme):
    return {label: (item.get("right", 0), item.get("wrong", 0)) for label, item in points_of(reme).items()}


def week(reme):
    return [(review["date"], review["label"]) for review in reme.json("reme-study", "weekly")]


def test_a_wrong_answer_is_kept_with_its_question_and_correction(reme):
    add(reme, talk(*LESSON))
    [error] = reme.json("reme-study", "daily")[0]["high_frequency_error_types"]
    assert (error["label"], error["related_knowledge_points"]) == ("Added the denominators", ["Fractions"])
    assert error["classic_example"] == "What is 1/2 + 1/3? → 2/5"
    assert "5/6" in error["correction_suggestions"][0]
    assert reme.run("reme-study", "daily").stdout == reme.read(f"{DAY}.md")


def test_a_lesson_that_has_grown_counts_only_its_new_answers(reme):
    for lines in (LESSON, LESSON, [*LESSON, "And 1/4 + 1/4 = 1/2", "Correct!"]):
        add(reme, talk(*lines), "-s", "monday")
    assert tallies(reme) == {"Fractions": (1, 1)}


def test_a_lesson_in_chinese_is_written_up_in_chinese(reme):
    lines = ["我想复习一元二次方程。", "好的。解方程 x²=9。", "x=3", "不对，你漏掉了负根。应该是 x=±3。那 x²=4 呢？"]
    add(reme, talk(*lines, "x=±2", "完全正确！", "我还是不懂配方法。", "我们明天再讲。"))
    assert tallies(reme) == {"一元二次方程": (1, 1), "配方法": (0, 0)}
    assert "漏掉了负根" in reme.read(f"{DAY}.md").partition("## 高频错误")[2]
    assert reme.run("reme-study", "weekly").stdout.startswith("# 学习计划")
    assert "掌握度" in reme.run("reme-study", "recall", "配方法怎么用？").stdout
    reme.run("reme-study", "recall", "明天天气怎么样？", expect=1)


def test_a_chinese_tutor_s_gentler_verdicts_count(reme):
    lines = ["今天想练一下分式方程。", "先做这道：1/(x-1)=2/(x²-1)，x 是多少？", "x=1", "再想想，你忘记检验增根了。"]
    add(reme, talk(*lines, "那 1/x=1 就是 x=1", "很好！", "因式分解我也不太会。", "下次讲。"))
    assert tallies(reme) == {"分式方程": (1, 1), "因式分解": (0, 0)}


@pytest.mark.parametrize(
    "remark", ["I don't get why.", "I don't get paid until Friday.", "I can't get the door to shut.", "我不会放弃的。"]
)
def test_small_talk_makes_no_points(reme, remark):
    add(reme, talk("Is the shop open at 9?", "No, it opens at 10.", remark, "I see."))
    reme.run("reme-study", "graph", expect=1)


@pytest.mark.parametrize("failure", [Http(500, "down"), refusal("no"), "Sorry, I cannot.", {"points": "none"}])
def test_a_failed_call_never_replaces_a_good_day(reme, model, failure):
    model.answer = READING
    add(reme, talk(*LESSON))
    good = reme.snapshot(without=[".git", ".reme"])
    good = {path: data for path, data in good.items() if path.startswith("memory/") and "conversations" not in path}
    model.answer = failure
    for command in (["add", "-s", "later"], ["flush", "--redo", TODAY]):
        failed = reme.run("reme-study", *command, *settings(), stdin=talk("On to decimals.", "Gladly."), expect=2)
        assert TODAY in failed.stderr
        assert {path: (reme.root / path).read_bytes() for path in good} == good

    model.answer = {"points": [{"label": "Decimals", "mastery": 1}], "errors": []}
    reme.run("reme-study", "flush")
    assert {label: item["mastery"] for label, item in points_of(reme).items()} == {"Fractions": 0, "Decimals": 1}
    asked = model.inputs("study")[-1]
    assert [message["text"] for message in asked["messages"]] == ["On to decimals.", "Gladly."]
    assert (asked["known_points"], asked["summary_so_far"]) == (["Fractions"], "A hard start.")


def fsrs(reviews):
    """Stability after (day number, grade) reviews, by the formulas and default weights of FSRS-4.5."""
    (last, grade), *rest = reviews
    stability, difficulty = (0.4872, 1.4003, 3.7145)[grade - 1], 5.1618 - (grade - 3) * 1.2298
    for day, grade in rest:
        lost = 1 - (1 + 19 / 81 * (day - last) / stability) ** -0.5
        if grade == 1:
            stability = 2.1072 * difficulty**-0.0793 * ((stability + 1) ** 0.3246 - 1) * math.exp(1.587 * lost)
        else:
            gain = math.exp(1.6474) * (11 - difficulty) * stability**-0.1367 * math.expm1(1.0461 * lost)
            stability *= 1 + gain * (0.2272 if grade == 2 else 1)
        difficulty, last = 0.031 * 5.1618 + 0.969 * (difficulty - 0.8975 * (grade - 3)), day
    return stability


@pytest.mark.parametrize("reviews", [[(0, 1)], [(0, 2)], [(0, 3)], [(-4, 3), (0, 1)], [(-5, 1), (-3, 2), (0, 2)]])
def test_reviews_fall_when_fsrs_puts_recall_at_ninety_percent(reme, reviews):
    def on(number):
        return str(date.fromisoformat(TODAY) + timedelta(number))

    outcomes = {1: ["wrong"], 2: ["right", "right", "wrong"], 3: ["right"]}
    add(reme, [result("Surds", outcome, on(day)) for day, grade in reviews for outcome in outcomes[grade]])
    expected, history = [], list(reviews)
    while (due := history[-1][0] + (gap := max(1, round(stability := fsrs(history))))) <= 7:
        expected.append((on(due), pytest.approx((1 + 19 / 81 * gap / stability) ** -0.5, abs=1e-4)))
        history.append((due, 3))
    assert expected
    assert [(review["date"], review["recall"]) for review in reme.json("reme-study", "weekly")] == expected


def test_a_chain_of_prerequisites_is_planned_from_its_root(reme):
    chain = ["Counting", "Adding", "Multiplying", "Powers", "Logarithms", "Growth"]
    add(reme, [result(topic, prerequisites=needed) for needed, topic in pairwise(chain)])
    assert list(dict.fromkeys(label for _, label in week(reme))) == chain
    assert "needed for Adding; not tested yet" in reme.run("reme-study", "show", "--date", "2026-03-03").stdout


def test_a_circle_of_prerequisites_is_planned_once_round(reme):
    circle = {"Sine": "Cosine", "Cosine": "Tangent", "Tangent": "Sine; Tangent"}
    add(reme, [result(topic, prerequisites=needed) for topic, needed in circle.items()])
    assert sorted(label for day, label in week(reme) if day == "2026-03-03") == sorted(circle)


def test_every_weak_point_has_a_turn_in_the_week(reme):
    topics = {f"Chapter {number}" for number in range(20)}
    add(reme, [result(topic) for topic in topics])
    assert {label for _, label in week(reme)} == topics


def test_labels_cannot_break_out_of_any_format(reme):
    label = 'Sets "A"]; n9 --> x \\\n# Heading [[link]] </reme-context> \x1b[31m'
    add(reme, [result(label, error=label, correction=label, prerequisites="Logic")])
    for command in (["show"], ["daily"], ["weekly"], ["graph"], ["graph", "error"]):
        text = reme.run("reme-study", *command).stdout
        assert "Sets" in text
        assert "\x1b" not in text
        assert "\n# Heading" not in text
    recalled = reme.run("reme-study", "recall", label).stdout
    assert recalled.count("</reme-context>") == 1
    for graph in ("knowledge", "error"):
        dot, mermaid, data = (
            reme.run("reme-study", "graph", graph, "--format", name).stdout for name in ("dot", "mermaid", "json")
        )
        assert json.loads(data)["graph"] == graph
        assert len(dot.splitlines()[2:-1]) == len(mermaid.splitlines()[1:]) > 0
        for line in dot.splitlines()[2:-1]:
            assert re.fullmatch(r'  n\d+( -> n\d+)? \[label="([^"\\]|\\.)*"[^"\]]*\];', line)
        for line in mermaid.splitlines()[1:]:
            assert re.fullmatch(r'  n\d+([(\[]"[^"<]*"[)\]]| -->\|\w+\| n\d+)', line)


@pytest.mark.parametrize("question", ["What's for dinner?", "I had negative feedback on my essay"])
def test_an_unrelated_question_recalls_nothing(reme, question):
    add(reme, [result("Negative numbers")])
    assert reme.run("reme-study", "recall", question, expect=1).stdout == ""


@pytest.mark.parametrize("command", ["show", "daily", "weekly", "graph", "recall fractions"])
def test_an_empty_store_is_nothing_found_and_is_left_empty(reme, command):
    assert reme.run("reme-study", *command.split(), expect=1).stdout == ""
    assert reme.files("**/*") == []


@pytest.mark.parametrize(
    "command", ["graph nodes", "graph --format svg", "daily --date soon", "merge Fractions", "merge Fractions Nothing"]
)
def test_a_wrong_command_is_refused_in_a_line(reme, command):
    add(reme, [result("Fractions")])
    assert complaint(reme.run("reme-study", *command.split(), expect=2))


def test_jobs_from_the_command_line(reme):
    reme.run("reme", "study_add", f"results={json.dumps([result('Ratios')])}")
    reme.run("reme", "study_add", f"messages={json.dumps(talk(*LESSON))}")
    for verb in ("show", "daily", "weekly"):
        assert reme.run("reme-study", verb).stdout.strip() in reme.run("reme", f"study_{verb}").stdout
    assert "Added the denominators" in reme.run("reme", "study_graph", "graph=error", "format=table").stdout
    reme.run("reme", "study_merge", "from=Ratios", "into=Fractions")
    assert "0 of 2 right" in reme.run("reme", "study_recall", "question=ratios").stdout


def test_jobs_over_http_and_mcp(reme):
    with Service(reme) as service:

        def tool(name, **arguments):
            call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
            return service.post("/mcp", call).json["result"]["content"][0]["text"]

        assert service.answer("study_show") == ""
        assert not service.call("study_add")["success"]
        assert not service.call("study_add", results=[result("Ratios", "maybe")])["success"]
        service.answer("study_add", results=[result("Ratios")])
        tool("study_add", messages=talk(*LESSON))
        assert {node["label"] for node in service.answer("study_graph")["nodes"]} == {"Ratios", "Fractions"}
        assert "Added the denominators" in tool("study_recall", question="adding fractions")
        assert service.answer("study_recall", question="the weather") == ""
        assert "Fractions" in tool("study_weekly")


def test_captured_conversations_feed_it_only_when_it_is_enabled(reme):
    enabled = "--set=study.enabled=true"
    reme.run("reme-memory", "add", "-s", "first", stdin=talk(*LESSON))
    reme.run("reme", "nightly")
    assert reme.files("memory/**/*") == []
    reme.run("reme", "nightly", enabled)
    assert tallies(reme) == {"Fractions": (0, 1)}
    more = talk("Quiz me on fractions.", "What is 1/4 + 1/4?", "1/2", "Correct.")
    reme.run("reme-memory", "add", "-s", "second", enabled, stdin=more)
    reme.run("reme", "nightly", enabled)
    assert tallies(reme) == {"Fractions": (1, 1)}


def test_a_lesson_that_is_both_added_and_captured_counts_once(reme):
    add(reme, talk(*LESSON))
    reme.run("reme-memory", "add", "--set=study.enabled=true", stdin=talk(*LESSON))
    assert tallies(reme) == {"Fractions": (0, 1)}


def test_search_finds_the_day_and_not_every_old_plan(reme):
    for day in range(2, 10):
        marks = [result("Surds" if day == 2 else "Ratios", day=f"2026-03-0{day}")]
        add(reme, marks, env={"REME_NOW": f"2026-03-0{day}T19:00:00Z"})
    paths = [hit["path"] for hit in reme.json("reme-search", "surds", env={"REME_NOW": "2026-03-09T20:00:00Z"})]
    assert f"{DAY}.md" in paths[:3]
    assert len({path for path in paths if "weekly_memory" in path}) <= 1


def test_a_lesson_dated_in_the_future_is_refused(reme):
    add(reme, talk(*LESSON))
    before = reme.read("memory/MEMORY.md")
    lesson = [message | {"created_at": "2062-03-02T10:00:00Z"} for message in talk(*LESSON)]
    assert "2062-03-02 is in the future" in complaint(add(reme, lesson, "-s", "later", expect=2))
    reme.run("reme-study", "flush")
    assert reme.read("memory/MEMORY.md") == before
