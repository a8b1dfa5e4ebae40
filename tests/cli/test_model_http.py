"""The OpenAI-compatible back end, and what happens when it fails."""

import json

import pytest

import scribe
from harness import complaint
from mock_model import HANG, KEY, NAME, Http, completion
from notes import bullets, capture, daily, digest, pending, review_branches, trailers, user

TALK = [user("Staging listens on port 8080.")]
NOTE = "daily/2026-03-02/staging.md"
WRITE_UP = scribe.write_up({"messages": [{"speaker": "user", "text": TALK[0]["content"]}]})


def settings(**values):
    """Flags that set fields of the model's configuration. Retries do not wait."""
    values = {"retry_delay": 0, **values}
    return [f"--set=components.as_llm.default.{name}={value}" for name, value in values.items()]


def fail_to_add(reme, *flags, **options):
    result = reme.run("reme-memory", "add", "--session", "talk", *flags, stdin=TALK, expect=2, **options)
    return complaint(result)


def test_a_request_carries_the_key_the_schema_the_hint_and_the_users_parameters(reme, model):
    capture(reme, TALK, "--hint", "Mind the ports", *settings(**{"parameters.temperature": 0.2}))
    [request] = model.requests
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert (request.body["model"], request.body["temperature"]) == (NAME, 0.2)
    assert "facts" in request.body["response_format"]["json_schema"]["schema"]["required"]
    assert "tools" not in request.body
    assert (request.input["hint"], request.input["weekday"]) == ("Mind the ports", "Monday")
    assert "8080" not in request.body["messages"][0]["content"]


def test_a_local_model_needs_no_key(reme, model):
    capture(reme, TALK, env={"LLM_API_KEY": None, "LLM_BASE_URL": model.url + "/"})
    assert model.requests[0].path == "/v1/chat/completions"
    assert "Authorization" not in model.requests[0].headers


@pytest.mark.parametrize(
    "wrapping", ["```json\n{}\n```", "Here it is:\n{}\nAnything else?", "<think>Try {x}.</think>{}"]
)
def test_json_is_found_inside_a_fence_chatter_or_reasoning(reme, model, wrapping):
    model.script = [wrapping.replace("{}", json.dumps(WRITE_UP))]
    assert capture(reme, TALK)[0]["path"] == NOTE
    assert len(model.requests) == 1


FAILURES = {
    "prose": ("I would be glad to help with that!", 2, "not JSON"),
    "an empty reply": ("", 2, "not JSON"),
    "the wrong shape": ({"facts": "none"}, 2, "facts"),
    "a reply cut short": (completion('{"facts": [', "length"), 1, "cut short"),
    "a web page": (Http(200, "<html>\n<p>Please sign in\n</html>"), 1, "no chat completion"),
    "a wrong key": (Http(401, {"error": {"message": f"Incorrect key: {KEY}"}}), 1, "HTTP 401: Incorrect key"),
    "no credit": (Http(429, {"error": {"code": "insufficient_quota", "message": "Pay up"}}), 1, "Pay up"),
    "an outage": (Http(503, "Back\nsoon"), 4, "HTTP 503"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failed_write_up_gets_one_line_and_the_next_run_finishes_it(reme, model, failure):
    model.answer, calls, words = FAILURES[failure]
    line = fail_to_add(reme, *settings())
    assert words in line
    assert KEY not in line
    assert (len(model.requests), pending(reme), reme.files("daily/**/*")) == (calls, {"talk": 1}, [])

    model.answer = scribe.answer
    reme.run("reme-memory", "flush")
    assert bullets(reme.read(NOTE)) == ["user: Staging listens on port 8080."]


def test_a_model_that_hangs_is_given_up_on(reme, model):
    model.answer = HANG
    assert "did not answer within 0.3 s" in fail_to_add(reme, *settings(timeout=0.3))
    assert pending(reme) == {"talk": 1}


def test_a_passing_error_is_retried(reme, model):
    model.script = [Http(429, "Slow down"), Http(502, "Bad gateway")]
    assert capture(reme, TALK, *settings())[0]["path"] == NOTE
    assert [request.body for request in model.requests] == [model.requests[0].body] * 3


def test_the_reply_format_steps_down_to_what_the_endpoint_takes_and_stays_there(reme, model):
    daily(reme, "Alder grows by the gate.")
    model.script = [Http(400, {"error": {"message": "response_format is not supported"}})] * 2
    reme.run("reme-dream")
    formats = [request.body.get("response_format", {}).get("type") for request in model.requests]
    assert formats == ["json_schema", "json_object", None, None]
    assert list(digest(reme)) == ["digest/wiki/alder.md"]


def test_long_input_is_split_and_never_cut(reme, model):
    words = [f"word{number}" for number in range(600)]
    [note] = capture(reme, [user(" ".join(words[:500])), user(" ".join(words[500:]))], *settings(context_size=1000))
    assert len(model.requests) >= 5
    assert [word for word in reme.read(note["path"]).split("\n- ", 1)[1].split() if word.startswith("word")] == words


def test_one_session_that_the_model_cannot_take_does_not_stop_the_others(reme, model):
    for session in ("one", "two"):
        capture(reme, TALK, "--queue", session=session)
    model.script = [Http(400, {"error": {"message": "Content filtered"}})]
    assert "session one stays pending" in complaint(reme.run("reme-memory", "flush", expect=2))
    assert pending(reme) == {"one": 1, "two": 0}


def misquote(request):
    reply = scribe.answer(request)
    reply["edits"][0]["quote"] = "words that nobody said"
    return reply


def test_the_model_is_told_why_its_change_was_refused_and_may_repair_it(reme, model):
    daily(reme, "Alder grows by the gate.")
    model.script = [scribe.answer, misquote]
    reme.run("reme-dream")
    assert model.tasks() == ["extract", "integrate", "integrate"]
    assert '"words that nobody said" does not occur' in model.requests[2].objection
    assert digest(reme) == {"digest/wiki/alder.md": ["Alder grows by the gate."]}
    assert trailers(reme, "Reme-Model") == [NAME]


def test_a_change_refused_twice_stays_pending_while_the_others_are_applied(reme, model):
    daily(reme, "Alder grows by the gate.", "Birch grows by the pond.")
    model.script = [scribe.answer, misquote, misquote]
    assert '"Alder" stays pending' in complaint(reme.run("reme-dream", expect=2))
    assert (list(digest(reme)), review_branches(reme)) == (["digest/wiki/birch.md"], [])

    model.requests.clear()
    reme.run("reme-dream")
    assert [sent["unit"]["name"] for sent in model.inputs("integrate")] == ["Alder"]
    assert list(digest(reme)) == ["digest/wiki/alder.md", "digest/wiki/birch.md"]


def test_a_unit_that_cites_no_real_line_is_sent_back(reme, model):
    daily(reme, "Alder grows by the gate.")
    model.script = [{"units": [{"name": "Alder", "bucket": "wiki", "summary": "", "lines": [7], "everywhere": True}]}]
    reme.run("reme-dream")
    assert "no line with the id 7" in model.requests[1].objection


@pytest.mark.parametrize("answered", range(4))
def test_an_outage_at_any_call_of_a_dream_gets_one_line_and_loses_nothing(reme, model, answered):
    daily(reme, "Alder grows by the gate.", "Birch grows by the pond.", day="2026-03-01")
    daily(reme, "Alder likes wet ground.")
    model.script, model.answer = [scribe.answer] * answered, Http(503, "Back soon")
    assert "HTTP 503" in complaint(reme.run("reme-dream", *settings(max_retries=0), expect=2))
    assert len(model.requests) == answered + 1

    model.answer = scribe.answer
    reme.run("reme-dream")
    assert digest(reme) == {
        "digest/wiki/alder.md": ["Alder grows by the gate.", "Alder likes wet ground."],
        "digest/wiki/birch.md": ["Birch grows by the pond."],
    }


def test_a_model_gone_missing_is_an_error_unless_the_extractive_engine_is_asked_for(reme, model):
    capture(reme, TALK, session="earlier")
    as_under_cron = dict.fromkeys(model.env)
    assert f"uses the model {NAME}" in fail_to_add(reme, env=as_under_cron)
    assert f"uses the model {NAME}" in complaint(reme.run("reme-dream", env=as_under_cron, expect=2))
    assert pending(reme) == {"earlier": 0, "talk": 1}
    reme.run("reme-memory", "flush", "--engine", "extractive", env=as_under_cron)
    assert pending(reme) == {"earlier": 0, "talk": 0}


def test_asking_for_a_model_when_there_is_none_is_an_error(reme):
    assert "no model is configured" in fail_to_add(reme, "--engine", "model")
    assert pending(reme) == {"talk": 1}


def test_the_key_is_in_no_output_and_no_file(reme, model):
    model.script = [Http(403, f"{KEY} is not allowed")]
    results = [
        reme.run("reme-memory", "-v", stdin=TALK, expect=2),
        reme.run("reme-memory", "-v", "flush"),
        reme.run("reme-dream", "-v"),
    ]
    assert [result.args for result in results if KEY in result.stdout + result.stderr] == []
    assert [path for path, data in reme.snapshot().items() if KEY.encode() in data] == []
    assert KEY not in reme.git("log", "--patch")
