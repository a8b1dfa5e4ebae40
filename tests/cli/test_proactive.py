"""What `reme-proactive` finds without a model, when it brings it up, and what the user can say to it."""

import shutil

import pytest

from agenda import CERTIFICATE, RENEW, RENEW_ID, agenda, day, go_to, jot, refresh, titles, topics_after
from harness import complaint
from notes import assistant, capture, user

REPORT = "我下周三之前要提交季度报告。"
PAINT = "I plan to repaint the kitchen."
LOOSE_ENDS = [
    (CERTIFICATE, RENEW, day(4)),
    (PAINT, "Repaint the kitchen", None),
    ("I promised Ines that I would send her the budget tomorrow.", "Send Ines the budget", day(1)),
    ("Remind me to water the ferns in three days.", "Water the ferns", day(3)),
    ("We haven't decided whether to move the queue to Kafka.", "Whether to move the queue to Kafka", None),
    ("The grant report is due on March 20.", "The grant report", day(18)),
    ("my history midterm is next thurs", "History midterm", day(3)),
    ("The essay is due on the 12th.", "The essay", day(10)),
    (REPORT, "提交季度报告", day(9)),
    ("提醒我明天给房东打电话。", "给房东打电话", day(1)),
]


def summary(topics):
    return [(topic["title"], topic.get("due")) for topic in topics]


@pytest.mark.parametrize(("sentence", "title", "due"), LOOSE_ENDS)
def test_a_loose_end_in_a_note(reme, sentence, title, due):
    [topic] = topics_after(reme, sentence)
    assert (topic["title"], topic.get("due"), topic["kind"]) == (title, due, "follow_up")
    assert topic["paths"] == [topic["evidence"]] == reme.files("daily/*/*.md")


@pytest.mark.parametrize(("sentence", "title", "due"), LOOSE_ENDS)
def test_a_loose_end_in_a_conversation(reme, sentence, title, due):
    capture(reme, [user(sentence), assistant("Noted.")])
    refresh(reme)
    assert summary(agenda(reme)) == [(title, due)]


def test_work_that_is_done_on_the_spot_is_no_topic(reme):
    asked = [
        "We need to import os at the top.",
        "Why is this returning None?",
        "I'll try that.",
        "帮我把函数改成异步的。",
    ]
    answer = assistant("I'll read the parser first.\n\n- [ ] Read the parser\n- [ ] Run the tests")
    capture(reme, [*map(user, asked), answer, user(CERTIFICATE)], "--project", "shop")
    refresh(reme)
    assert [(topic["title"], topic["project"]) for topic in agenda(reme, "--all")] == [(RENEW, "shop")]
    assert titles(reme, "--project", "shop") == [RENEW]
    assert titles(reme, "--project", "garden") == []


def test_quotations_and_code_are_no_topics(reme):
    reme.write(f"daily/{day(0)}/clips.md", f"> {CERTIFICATE}\n\n```\n- [ ] Feed the cat\n```\n")
    assert refresh(reme)["opened"] == []


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("today", None, "2026-03-02"),
        ("by Friday", None, "2026-03-06"),
        ("on Tuesday next week", None, "2026-03-10"),
        ("in two weeks", None, "2026-03-16"),
        ("by the end of the month", None, "2026-03-31"),
        ("next month", "2026-04-01", "2026-04-30"),
        ("by 5 January", None, "2027-01-05"),
        ("by February 27", None, "2026-02-27"),
        ("due: 2026-06-01", None, "2026-06-01"),
        ("后天", None, "2026-03-04"),
        ("周五前", None, "2026-03-06"),
        ("月底", None, "2026-03-31"),
        ("下个月", "2026-04-01", "2026-04-30"),
        ("3月20日", None, "2026-03-20"),
    ],
)
def test_words_of_time_become_days_and_leave_the_title(reme, words, first, last):
    [topic] = topics_after(reme, f"[ ] Pay the rent {words}")
    assert (topic["title"], topic.get("due_from"), topic["due"]) == ("Pay the rent", first, last)


def test_a_topic_comes_up_when_it_is_new_and_again_when_its_day_nears(reme):
    topics_after(reme, "I need to renew my passport next month.")
    assert len(titles(reme)) == 1
    for number, count in [(1, 0), (26, 0), (27, 1), (45, 1)]:
        go_to(reme, number)
        refresh(reme)
        assert (len(titles(reme)), len(titles(reme, "--all"))) == (count, 1), number


def test_the_agenda_tells_how_near_the_day_is_without_a_refresh(reme):
    topics_after(reme, CERTIFICATE)
    for number, words in [
        (0, "due by Friday, 2026-03-06"),
        (3, "due tomorrow"),
        (4, "due today"),
        (6, "2 days overdue"),
    ]:
        go_to(reme, number)
        assert reme.run("reme-proactive").stdout.splitlines()[0] == f"{RENEW_ID[:6]}  {RENEW} ({words})"


def test_what_is_due_comes_first_and_the_rest_is_counted(reme):
    topics_after(reme, PAINT, "[ ] Oil the gate", "[ ] Pay the rent tomorrow")
    assert titles(reme, "-n", 1) == ["Pay the rent"]
    result = reme.run("reme-proactive", "-n", 1)
    assert "and 2 more" in result.stdout + result.stderr


def test_a_box_is_open_until_it_is_ticked_or_removed(reme):
    boxes = ["[ ] Oil the gate", "[ ] Oil the gate hinge", "[ ] 给猫打疫苗", "[x] Sweep the yard"]
    assert len(topics_after(reme, *boxes)) == 3
    jot(reme, "[x] Oil the gate", "[ ] Oil the gate hinge")
    go_to(reme, 30)
    assert sorted(topic["title"] for topic in refresh(reme)["settled"]) == ["Oil the gate", "给猫打疫苗"]
    assert titles(reme) == ["Oil the gate hinge"]


def test_a_box_follows_its_renamed_note(reme):
    [before] = topics_after(reme, "[ ] Oil the gate")
    note = reme.root / before["evidence"]
    note.rename(note.with_name("yard.md"))
    refresh(reme)
    assert [(topic["id"], topic["paths"]) for topic in agenda(reme)] == [(before["id"], [f"daily/{day(0)}/yard.md"])]


def test_a_box_keeps_its_id_when_it_is_edited(reme):
    topics_after(reme, f"[ ] {RENEW}")
    [topic] = topics_after(reme, f"[ ] {RENEW} for staging")
    assert (topic["id"], topic["title"]) == (RENEW_ID, f"{RENEW} for staging")


def test_boxes_in_a_conversation_are_tasks(reme):
    capture(reme, [user("My list:\n- [ ] Oil the gate\n- [x] Sweep the yard\n- [ ] Pay the rent by Friday")])
    refresh(reme)
    assert sorted(summary(agenda(reme))) == [("Oil the gate", None), ("Pay the rent", day(4))]


@pytest.mark.parametrize("spoken", [False, True], ids=["note", "conversation"])
@pytest.mark.parametrize(
    ("opening", "later", "settles"),
    [
        (CERTIFICATE, "I renewed the TLS certificate this morning.", True),
        (CERTIFICATE, "I no longer need to renew the TLS certificate.", True),
        (CERTIFICATE, "I still haven't renewed the TLS certificate.", False),
        (CERTIFICATE, "I renewed my library card.", False),
        ("I need to send the contract to Marta.", "I sent the contract to Paul.", False),
        ("Open question: which database suits the ledger?", "We decided on Postgres as the ledger database.", True),
        (REPORT, "季度报告已经提交了。", True),
        (REPORT, "季度报告还没提交。", False),
    ],
)
def test_a_later_day_settles_a_topic_or_does_not(reme, opening, later, settles, spoken):
    [topic] = topics_after(reme, opening)
    go_to(reme, 1)
    capture(reme, [user(later)]) if spoken else jot(reme, later, on=1)
    assert [one["id"] for one in refresh(reme)["settled"]] == [topic["id"]] * settles
    assert len(titles(reme, "--all")) == (not settles)


def test_a_reworded_topic_keeps_its_id_and_takes_the_new_day(reme):
    topics_after(reme, CERTIFICATE)
    [topic] = topics_after(reme, "I have to get the TLS certificate renewed by March 20.", on=2)
    assert (topic["id"], topic["first_seen"], topic["last_evidence_at"]) == (RENEW_ID, day(0), day(2))
    assert (topic["due"], len(topic["paths"])) == (day(18), 2)


def test_the_same_errand_for_someone_else_is_another_topic(reme):
    topics_after(reme, "I need to send the contract to Marta.")
    assert len(topics_after(reme, "I need to send the contract to Paul.", on=1)) == 2


def test_a_topic_expires_two_weeks_after_its_last_evidence(reme):
    topics_after(reme, PAINT)
    topics_after(reme, "I still need to repaint the kitchen.", on=10)
    for number, count in [(24, 1), (25, 0)]:
        go_to(reme, number)
        assert len(titles(reme)) == count
        refresh(reme)
        assert len(titles(reme)) == count


def test_days_without_a_refresh_are_caught_up(reme):
    topics_after(reme, PAINT)
    jot(reme, "[ ] Oil the gate", on=1)
    go_to(reme, 40)
    refresh(reme)
    assert titles(reme) == ["Oil the gate"]


def test_a_refresh_for_a_day_ahead_loses_nothing(reme):
    topics_after(reme, PAINT)
    assert "still ahead" in reme.run("reme-proactive", "refresh", "--date", day(365), expect=2).stderr
    refresh(reme)
    assert titles(reme) == ["Repaint the kitchen"]


@pytest.mark.parametrize(
    ("subject", "lines"),
    [
        ("Kubernetes", ["I read about Kubernetes.", "Kubernetes has a steep curve.", "Ana showed me Kubernetes."]),
        ("固态电池", ["固态电池的成本很高。", "我读了固态电池的论文。", "固态电池的寿命更长。"]),
    ],
)
def test_a_subject_of_three_days_is_an_interest(reme, subject, lines):
    found = [topics_after(reme, line, on=number) for number, line in enumerate(lines)]
    assert found[:2] == [[], []]
    assert [(topic["title"], topic["kind"]) for topic in found[2]] == [(subject, "interest_extend")]


@pytest.mark.parametrize("line", [CERTIFICATE, f"[ ] {RENEW}"])
@pytest.mark.parametrize("verb", ["done", "dismiss", "snooze"])
def test_an_answer_lasts_until_it_is_taken_back(reme, verb, line):
    topics_after(reme, line)
    assert RENEW in reme.run("reme-proactive", verb, RENEW_ID[:6]).stdout
    assert titles(reme) == []
    shutil.rmtree(reme.root / ".state")
    go_to(reme, 3)
    refresh(reme)
    assert titles(reme) == []
    reme.run("reme-proactive", "reopen", "certificate")
    shutil.rmtree(reme.root / ".state")
    refresh(reme)
    assert [topic["id"] for topic in agenda(reme)] == [RENEW_ID]


@pytest.mark.parametrize(("verb", "ids"), [("done", [RENEW_ID]), ("dismiss", [])])
def test_said_again_a_done_topic_returns_and_a_dismissed_one_does_not(reme, verb, ids):
    topics_after(reme, CERTIFICATE)
    reme.run("reme-proactive", verb, "TLS", "certificate")
    assert [topic["id"] for topic in topics_after(reme, CERTIFICATE, on=90)] == ids


@pytest.mark.parametrize(
    ("until", "number"), [("3", 3), ("friday", 4), ("monday", 7), ("next month", 30), (day(50), 50), ("明天", 1)]
)
def test_a_snooze_ends_on_its_day(reme, until, number):
    topics_after(reme, PAINT)
    reme.run("reme-proactive", "snooze", "kitchen", "--until", until)
    go_to(reme, number - 1)
    assert (refresh(reme)["push"], titles(reme)) == (False, [])
    go_to(reme, number)
    assert (refresh(reme)["push"], titles(reme)) == (True, ["Repaint the kitchen"])


def test_with_no_agenda_it_is_silent_exits_1_and_writes_nothing(reme):
    jot(reme, "Lunch was good.")
    before = reme.snapshot()
    result = reme.run("reme-proactive", expect=1)
    assert (result.stdout, result.stderr, reme.snapshot()) == ("", "", before)
    refresh(reme)
    assert reme.files("daily/**/*.yaml") == []


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["done"], "name a topic"),
        (["done", "walrus"], "no topic 'walrus'"),
        (["dismiss", "contract"], "give the id"),
        (["snooze", "Marta", "--until", "2026-01-01"], "not a day ahead"),
        (["snooze", "Marta", "--until", "whenever"], "not a day ahead"),
        (["--date", "2026-02-30"], "2026-02-30"),
        (["refresh", "--engine", "steam"], "steam"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(reme, args, words):
    topics_after(reme, "[ ] Send Marta the contract", "[ ] Send Paul the contract")
    before = reme.snapshot([".state"])
    assert words in complaint(reme.run("reme-proactive", *args, expect=2))
    assert reme.snapshot([".state"]) == before
