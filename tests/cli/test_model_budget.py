"""The daily budget of calls and tokens."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import scribe
from harness import TIMEOUT, complaint
from mock_model import HANG, completion, refusal
from notes import bullets, capture, daily, digest, pending, user

TOMORROW = {"REME_NOW": "2026-03-03T00:00:01Z"}
TREES = ["Alder grows by the gate.", "Birch grows by the pond.", "Cedar grows by the wall."]


def budget(reme, text):
    reme.write(reme.home / ".config/reme/config.yaml", f"budget: {{{text}}}\n")


def ask(reme, expect=0, **options):
    return reme.run("reme-model", "ask", "Hello", expect=expect, **options)


def test_a_third_is_kept_for_dreaming_and_the_rest_waits_for_tomorrow(reme, model):
    budget(reme, "calls: 6")
    for number in range(5):
        capture(reme, [user(f"Alder number {number} grows by the gate.")], "--queue", session=f"talk{number}")
    assert "kept for dreaming" in complaint(reme.run("reme-memory", "flush", expect=2))
    assert (len(model.requests), sum(pending(reme).values())) == (4, 1)
    reme.run("reme-dream")
    assert len(digest(reme)["digest/wiki/alder.md"]) == 4
    reme.run("reme-memory", "flush", env=TOMORROW)
    assert sum(pending(reme).values()) == 0


def test_a_dream_may_spend_it_all_and_goes_on_tomorrow(reme, model):
    budget(reme, "calls: 3")
    daily(reme, *TREES)
    for _ in range(4):
        assert "budget of 3 calls is spent" in complaint(reme.run("reme-dream", expect=2))
    assert (len(model.requests), len(digest(reme))) == (3, 2)
    reme.run("reme-dream", env=TOMORROW)
    assert len(digest(reme)) == 3


def test_tokens_count_as_the_model_reports_them(reme, model):
    budget(reme, "tokens: 450")
    model.answer = "Yes"
    ask(reme)
    ask(reme)
    assert "budget.tokens" in complaint(ask(reme, expect=2))
    assert len(model.requests) == 2


def test_failures_count(reme, model):
    budget(reme, "calls: 3")
    model.answer = refusal("No", 401)
    assert ["budget" in complaint(ask(reme, expect=2)) for _ in range(3)] == [False, False, True]


def test_a_call_that_is_killed_counts(reme, model):
    budget(reme, "calls: 1")
    asked = threading.Event()
    model.answer = lambda _: asked.set() or HANG
    with reme.start("reme-model", "ask", "Hello") as tool:
        asked.wait(TIMEOUT)
        tool.kill()
    assert "budget" in complaint(ask(reme, expect=2))


def test_runs_at_once_cannot_pass_it(reme, model):
    budget(reme, "calls: 6")
    model.answer = "Yes"
    with ThreadPoolExecutor(12) as pool:
        statuses = sorted(pool.map(lambda _: ask(reme, expect=None).returncode, range(12)))
    assert (statuses, len(model.requests)) == ([0] * 4 + [2] * 8, 4)
    assert "today: 4 of 6 calls, 600 of" in reme.run("reme-model", "usage").stdout


def test_switched_off_it_still_counts(reme, model):
    budget(reme, "calls: 0, enabled: false")
    model.answer = "Yes"
    ask(reme)
    assert "150 tokens; the budget is off" in reme.run("reme-model", "usage").stdout


def test_a_spent_budget_does_not_stop_what_needs_no_model(reme, model):
    budget(reme, "calls: 0")
    reme.run("reme-memory", "remember", "Staging listens on port 8080.")
    assert model.requests == []


def test_a_conversation_larger_than_a_days_tokens_gets_done_over_days(reme, model):
    def counted(request):
        reply = completion(scribe.answer(request))
        reply.body["usage"]["prompt_tokens"] = len(str(request.body)) // 4
        return reply

    model.answer = counted
    budget(reme, "tokens: 9000")
    texts = [f"Shelf {number} holds " + "jars and " * 50 + "lids." for number in range(200)]
    capture(reme, [user(text) for text in texts], "--queue")
    left = [len(texts)]
    while left[-1]:
        result = reme.run(
            "reme-memory", "flush", env={"REME_NOW": f"2026-03-{len(left) + 1:02}T12:00:00Z"}, expect=None
        )
        left.append(pending(reme)["talk"])
        assert (left[-1] < left[-2], result.returncode) == (True, 2 if left[-1] else 0), result.stderr
    assert len(left) > 2
    assert [line for path in reme.files("daily/*/*.md") for line in bullets(reme.read(path))] == [
        f"user: {text}" for text in texts
    ]


@pytest.mark.parametrize("text", ["calls: many", "tokens: -1", "enabled: perhaps"])
def test_a_bad_setting_is_named(reme, model, text):
    budget(reme, text)
    assert f"budget.{text.split(':')[0]}" in complaint(ask(reme, expect=2))
