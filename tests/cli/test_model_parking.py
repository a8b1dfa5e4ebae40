"""Messages that the model fails on three times are set aside until `flush --retry`."""

import pytest

import scribe
from harness import complaint
from mock_model import Http, completion, refusal, settings
from notes import bullets, capture, pending, user

BAD, GOOD = "Hemlock grows by the ditch.", "Alder grows by the gate."


def picky(request):
    said = [message["text"] for message in request.input["messages"]]
    return refusal("Content filtered") if BAD in said else scribe.answer(request)


def flush(reme, *flags, expect=0):
    return reme.run("reme-memory", "flush", *settings(), *flags, expect=expect)


def parked(reme):
    return sum(record.get("parked", 0) for record in reme.json("reme-memory", "status"))


def written(reme):
    return [line.removeprefix("user: ") for path in reme.files("daily/*/*.md") for line in bullets(reme.read(path))]


@pytest.fixture
def complaints(reme, model):
    """What three failures on one message printed."""
    model.answer = picky
    capture(reme, [user(BAD)], "--queue")
    return [complaint(flush(reme, expect=2)) for _ in range(3)]


def test_the_third_failure_parks_and_nothing_more_is_paid(reme, model, complaints):
    assert ["flush --retry" in line for line in complaints] == [False, False, True]
    flush(reme)
    assert (len(model.requests), pending(reme), parked(reme)) == (3, {"talk": 0}, 1)
    assert "(1 parked)" in reme.run("reme-memory", "status").stdout


@pytest.mark.usefixtures("complaints")
def test_later_messages_go_on_and_a_retry_writes_the_parked_ones_once(reme, model):
    capture(reme, [user(GOOD)])
    assert (written(reme), parked(reme)) == ([GOOD], 1)
    model.answer = scribe.answer
    flush(reme, "--retry")
    assert (sorted(written(reme)), parked(reme), pending(reme)) == ([GOOD, BAD], 0, {"talk": 0})
    model.requests.clear()
    flush(reme, "--retry")
    assert model.requests == []


@pytest.mark.usefixtures("complaints")
def test_a_parked_message_is_not_sent_as_context_for_the_next(reme, model):
    model.answer = lambda request: refusal("Content filtered") if BAD in str(request.body) else scribe.answer(request)
    capture(reme, [user(GOOD)])
    assert written(reme) == [GOOD]


@pytest.mark.usefixtures("complaints")
@pytest.mark.parametrize("answer", [picky, Http(503)], ids=["refused again", "an outage"])
def test_a_retry_that_fails_leaves_them_parked(reme, model, answer):
    model.answer = answer
    flush(reme, "--retry", expect=2)
    assert parked(reme) == 1
    flush(reme, "--retry", "--engine", "extractive")
    assert parked(reme) == 0


def test_messages_that_arrive_behind_a_bad_one_are_not_parked_with_it(reme, model):
    model.answer = picky
    later = [GOOD, "Birch grows by the pond."]
    for text in [BAD, *later]:
        capture(reme, [user(text)], expect=None)
    for _ in range(3):
        flush(reme, expect=None)
    assert (written(reme), parked(reme)) == (later, 1)


NOT_THEIR_FAULT = {
    "an outage": Http(503, "Back soon"),
    "a slow gateway": Http(504, "The upstream server took too long to respond"),
    "a wrong key": refusal("Incorrect API key", 401),
    "no credit": refusal("Your credit balance is too low"),
    "a monthly limit": refusal("You have reached your specified API usage limits. You will regain access on the 1st."),
    "a wrong setting": refusal("Unrecognized request argument supplied: top_k"),
    "a retired model": refusal("The model `orchard-1` has been decommissioned and is no longer supported."),
    "a retired model with a telling name": refusal("The model `orchard-safety-8b` has been decommissioned."),
    "a closed account": refusal("This organization has been disabled."),
    "no reason": Http(400, "<html>Bad Request</html>"),
    "a body that is not understood": refusal("Input should be a valid dictionary", 422),
}


@pytest.mark.parametrize("cause", NOT_THEIR_FAULT)
def test_a_failure_that_any_message_would_meet_parks_nothing(reme, model, cause):
    model.answer = NOT_THEIR_FAULT[cause]
    capture(reme, [user(GOOD)], "--queue")
    for _ in range(3):
        flush(reme, expect=2)
    assert (pending(reme), parked(reme)) == ({"talk": 1}, 0)


THEIR_FAULT = {
    "OpenAI": refusal("Invalid prompt: your prompt was flagged as potentially violating our usage policy."),
    "Azure": refusal("The response was filtered due to the prompt triggering the content management policy."),
    "Anthropic": refusal("Output blocked by content filtering policy"),
    "DashScope": Http(400, {"error": {"message": "Refused.", "code": "data_inspection_failed"}}),
    "DeepSeek": refusal("Content Exists Risk"),
    "Gemini": completion("", "content_filter: PROHIBITED_CONTENT"),
}


@pytest.mark.parametrize("maker", THEIR_FAULT)
def test_each_makers_filter_parks_after_three_calls(reme, model, maker):
    model.answer = THEIR_FAULT[maker]
    capture(reme, [user(BAD)], "--queue")
    for _ in range(3):
        flush(reme, expect=2)
    assert (len(model.requests), pending(reme), parked(reme)) == (3, {"talk": 0}, 1)
