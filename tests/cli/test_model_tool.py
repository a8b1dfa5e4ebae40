"""reme-model check, ask and usage."""

import json

import pytest

from harness import TODAY, complaint, records_in
from mock_model import KEY, NAME, SCHEMA, Http, completion, refusal


def test_check_tries_both_models(reme, model, embedder):
    model.answer = {"ready": True}
    records = reme.json("reme-model", "check")
    assert [(record["kind"], record["ok"]) for record in records] == [("chat", True), ("embedding", True)]
    assert (records[0]["model"], records[0]["at"]) == (NAME, model.url)


def test_check_goes_on_after_a_failure_and_hides_the_key(reme, model, embedder):
    model.answer = refusal(f"{KEY} is wrong", 401)
    result = reme.run("reme-model", "check", "--json", expect=2)
    assert [record["ok"] for record in records_in(result.stdout)] == [False, True]
    assert "HTTP 401" in complaint(result)
    assert KEY not in result.stdout + result.stderr


def test_with_no_model_check_finds_nothing_and_ask_fails(reme):
    assert "extractive" in reme.run("reme-model", "check", expect=1).stdout
    assert "no model is configured" in complaint(reme.run("reme-model", "ask", "Hello", expect=2))


def test_ask_takes_words_or_stdin_and_needs_no_workspace(reme, model):
    model.answer = "<think>Hm.</think>\nQuite red."
    env = {"REME_WORKSPACE": None}
    assert reme.run("reme-model", "ask", "How", "red?", env=env).stdout == "Quite red.\n"
    assert reme.run("reme-model", "ask", stdin="How red?\n", env=env).stdout == "Quite red.\n"
    body = {"model": NAME, "messages": [{"role": "user", "content": "How red?"}]}
    assert [request.body for request in model.requests] == [body] * 2
    assert [*reme.home.iterdir(), *reme.cwd.iterdir()] == []


def test_ask_sends_no_secrets(reme, model):
    model.answer = "Noted."
    reme.run("reme-model", "ask", "--system", "<private>plum</private>", "Use https://pat:made-up-word@db.example")
    assert [word for word in ("plum", "made-up") if word in json.dumps(model.requests[0].body)] == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([" "], "empty"),
        (["--image", "list.json", "Hello"], "not a PNG"),
        (["--image", "absent.png", "Hello"], "absent.png"),
        (["--schema", "list.json", "Hello"], "list.json"),
    ],
)
def test_a_bad_question_is_not_sent(reme, model, arguments, words):
    reme.write(reme.cwd / "list.json", '{"type": "array"}')
    assert words in complaint(reme.run("reme-model", "ask", *arguments, expect=2))
    assert model.requests == []


@pytest.mark.parametrize("reply", [{}, {"answer": 7}, completion('{"answer": "ye', "length")])
def test_a_reply_that_does_not_fit_is_not_printed(reme, model, reply):
    model.answer = reply
    schema = reme.write(reme.cwd / "schema.json", json.dumps(SCHEMA))
    assert reme.run("reme-model", "ask", "--schema", schema, "Hello", expect=2).stdout == ""


def test_usage_adds_up_by_day_and_task(reme, model):
    assert reme.json("reme-model", "usage", expect=1) == []
    model.script, model.answer = [refusal("No", 401)], "Yes"
    reme.run("reme-model", "ask", "Hello", env={"REME_NOW": "2026-03-01T12:00:00Z"}, expect=2)
    for _ in range(2):
        reme.run("reme-model", "ask", "Hello")
    earlier, today = reme.json("reme-model", "usage")
    assert (earlier["date"], earlier["calls"], earlier["failures"]) == ("2026-03-01", 1, 1)
    counts = {"calls": 2, "failures": 0, "input_tokens": 240, "output_tokens": 60, "estimated": False}
    assert today == {"date": TODAY, "task": "ask", "model": NAME, **counts}
    assert reme.json("reme-model", "usage", "--days", 1) == [today]
    assert "today: 2 of 600 calls, 300 of 3000000 tokens" in reme.run("reme-model", "usage").stdout


def test_tokens_that_are_not_reported_are_estimated(reme, model):
    model.answer = Http(200, {"choices": [{"message": {"content": "four" * 10}}]})
    reme.run("reme-model", "ask", "four" * 100)
    [row] = reme.json("reme-model", "usage")
    assert (row["input_tokens"], row["output_tokens"], row["estimated"]) == (100, 10, True)
