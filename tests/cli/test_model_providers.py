"""Each maker's form of requests, replies and errors, and the way there: retries, redirects and proxies."""

import base64
import json
import random
import shutil
import subprocess
import time
from email.utils import formatdate

import pytest

import scribe
from harness import BIN, complaint
from mock_model import KEY, NAME, PICTURE, SCHEMA, Http, MockModel, completion, refusal, settings
from notes import assistant, bullets, capture, daily, digest, user

LIKE_OPENAI = ["openai", "dashscope", "deepseek", "gemini", "moonshot", "xai"]
ANSWER = '{"answer": "yes"}'
PICTURE_TEXT = base64.b64encode(PICTURE).decode()
NO_QUOTA = {"type": "insufficient_quota", "code": "insufficient_quota"}
OUT_OF_QUOTA = "You exceeded your current quota, please check your plan and billing details."

needs_convert = pytest.mark.skipif(not shutil.which("convert"), reason="ImageMagick is not installed")


def anthropic(*blocks, reason="end_turn"):
    usage = {"input_tokens": 100, "cache_read_input_tokens": 20, "output_tokens": 30}
    return Http(200, {"content": list(blocks), "stop_reason": reason, "usage": usage})


def reply_of(backend, text, cut=False):
    """With reasoning beside the text, where that maker puts it."""
    thought = '{"answer": "perhaps"}'
    if backend == "anthropic":
        blocks = {"type": "thinking", "thinking": thought}, {"type": "text", "text": text}
        return anthropic(*blocks, reason="max_tokens" if cut else "end_turn")
    reason = "length" if cut else "stop"
    if backend == "ollama":
        message = {"content": text, "thinking": thought}
        return Http(200, {"message": message, "done_reason": reason, "prompt_eval_count": 120, "eval_count": 30})
    reply = completion(text, reason)
    reply.body["choices"][0]["message"]["reasoning_content"] = thought
    return reply


@pytest.fixture
def ask(reme, model):
    """Asks with a schema, and returns the record, or the complaint if a failure is expected."""
    schema = reme.write(reme.cwd / "schema.json", json.dumps(SCHEMA))
    reme.write(reme.cwd / "dot.png", PICTURE)
    model.answer = ANSWER

    def run(*flags, backend="openai", expect=0, env=None):
        arguments = "ask", "--json", "--system", "Be brief.", "--schema", schema, *settings(), *flags, "Is it red?"
        result = reme.run("reme-model", *arguments, env={"LLM_BACKEND": backend, **(env or {})}, expect=expect)
        return complaint(result) if expect else json.loads(result.stdout)

    return run


@pytest.mark.parametrize("backend", [*LIKE_OPENAI, "anthropic", "ollama"])
def test_the_answer_and_the_counts_are_taken_and_the_reasoning_is_left(ask, model, backend):
    model.answer = reply_of(backend, ANSWER)
    assert ask(backend=backend) == {"reply": {"answer": "yes"}, "model": NAME, "input_tokens": 120, "output_tokens": 30}


@pytest.mark.parametrize("backend", LIKE_OPENAI)
def test_a_request_in_openais_form(ask, model, backend):
    ask("--image", "dot.png", backend=backend)
    [request] = model.requests
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    strict = {"type": "json_schema", "json_schema": {"name": "ask", "strict": True, "schema": SCHEMA}}
    assert request.body.pop("response_format") == ({"type": "json_object"} if backend == "deepseek" else strict)
    system, question = request.body.pop("messages")
    assert "JSON" in system["content"]
    assert question["content"][1] == {
        "type": "image_url",
        "image_url": {"url": f"data:image/png;base64,{PICTURE_TEXT}"},
    }
    assert request.body == {"model": NAME} | ({"enable_thinking": False} if backend == "dashscope" else {})


@pytest.mark.parametrize("ending", ["", "/v1", "/v1/"])
def test_a_request_in_anthropics_form(ask, model, ending):
    model.answer = reply_of("anthropic", ANSWER)
    ask("--image", "dot.png", backend="anthropic", env={"LLM_BASE_URL": model.url.removesuffix("/v1") + ending})
    [request] = model.requests
    headers = [request.headers.get(name) for name in ("x-api-key", "anthropic-version", "Authorization")]
    assert (request.path, headers) == ("/v1/messages", [KEY, "2023-06-01", None])
    assert sorted(request.body) == ["max_tokens", "messages", "model", "output_config", "system"]
    assert request.body["output_config"] == {"format": {"type": "json_schema", "schema": SCHEMA}}
    [message] = request.body["messages"]
    assert message["content"][0]["source"] == {"type": "base64", "media_type": "image/png", "data": PICTURE_TEXT}


def test_a_request_in_ollamas_form(ask, model):
    model.answer = reply_of("ollama", ANSWER)
    ask("--image", "dot.png", *settings(context_size=8000, **{"parameters.max_tokens": 900}), backend="ollama")
    [request] = model.requests
    assert (request.path, request.body["stream"], request.body["format"]) == ("/api/chat", False, SCHEMA)
    assert request.body["options"] == {"num_ctx": 8000, "num_predict": 900}
    assert request.body["messages"][1]["images"] == [PICTURE_TEXT]


@pytest.mark.parametrize(
    ("backend", "field", "value"),
    [("dashscope", "enable_thinking", True), ("deepseek", "thinking", {"type": "enabled"}), ("ollama", "think", True)],
)
def test_thinking_is_switched_in_each_makers_words(ask, model, backend, field, value):
    model.answer = reply_of(backend, ANSWER)
    ask(*settings(**{"parameters.thinking_enable": "true"}), backend=backend)
    assert model.requests[0].body[field] == value
    assert "thinking_enable" not in json.dumps(model.requests[0].body)


def test_an_older_claude_is_made_to_call_a_tool(ask, model):
    call = anthropic({"type": "tool_use", "name": "reply", "input": {"answer": "yes"}}, reason="tool_use")
    model.script = [refusal("This model does not support output_config.format"), call]
    assert ask(backend="anthropic")["reply"] == {"answer": "yes"}
    assert "output_config" not in model.requests[1].body
    assert model.requests[1].body["tool_choice"] == {"type": "tool", "name": "reply"}


def union_types(schema):
    if isinstance(schema, list):
        return sum(map(union_types, schema))
    if not isinstance(schema, dict):
        return 0
    return (isinstance(schema.get("type"), list) or "anyOf" in schema) + union_types(list(schema.values()))


def test_the_study_days_schema_has_no_more_union_types_than_anthropic_takes(reme, model):
    reading = {"points": [{"label": "Fractions", "mastery": 0}], "errors": [], "summary": "A hard start."}
    model.answer = reply_of("anthropic", json.dumps(reading))
    lesson = [assistant("What is 1/2 + 1/3?"), user("2/5")]
    reme.run("reme-study", "add", stdin=lesson, env={"LLM_BACKEND": "anthropic"})
    [request] = model.requests
    assert 0 < union_types(request.body["output_config"]["format"]["schema"]) <= 16
    assert "Fractions" in reme.run("reme-study", "daily").stdout


def convert(data, *args):
    return subprocess.run(["convert", *args], input=data, capture_output=True, check=True).stdout


def noise(width, height):
    """A PNG of about three bytes a pixel."""
    return convert(
        random.Random(0).randbytes(width * height * 3), "-size", f"{width}x{height}", "-depth", "8", "rgb:-", "png:-"
    )


@pytest.fixture
def show(reme, ask, model):
    """Sends a PNG to Anthropic, and returns the picture's part of the request."""

    def run(picture):
        model.answer = reply_of("anthropic", ANSWER)
        reme.write(reme.cwd / "large.png", picture)
        ask("--image", "large.png", backend="anthropic")
        return model.requests[-1].body["messages"][0]["content"][0]["source"]

    return run


@needs_convert
@pytest.mark.parametrize("size", [(1200, 1200), (8001, 40), (40, 8001)], ids=["heavy", "wide", "tall"])
def test_a_picture_past_anthropics_limits_is_sent_smaller(reme, show, size):
    picture = noise(*size)
    sent = show(picture)
    kind, width, height = convert(base64.b64decode(sent["data"]), "-", "-format", "%m %w %h", "info:").split()
    assert (sent["media_type"], kind) == ("image/jpeg", b"JPEG")
    assert len(sent["data"]) <= 5 << 20
    assert 1000 < max(int(width), int(height)) <= 8000
    assert int(width) / int(height) == pytest.approx(size[0] / size[1], rel=0.05)
    assert (reme.cwd / "large.png").read_bytes() == picture


@needs_convert
def test_a_picture_at_anthropics_limits_is_sent_as_it_is(show):
    picture = noise(8000, 10).ljust((5 << 20) // 4 * 3, b"\0")
    assert base64.b64decode(show(picture)["data"]) == picture


def test_a_picture_that_must_be_made_smaller_asks_for_imagemagick(reme, ask, model):
    reme.write(reme.cwd / "large.png", PICTURE + bytes(4 << 20))
    assert "ImageMagick" in ask("--image", "large.png", backend="anthropic", env={"PATH": BIN}, expect=2)
    assert model.requests == []


def test_ollama_steps_down_to_plain_json_and_then_to_text(ask, model):
    model.script = [Http(400, {"error": "invalid format"})] * 2 + [reply_of("ollama", ANSWER)]
    ask(backend="ollama")
    assert [request.body.get("format") for request in model.requests] == [SCHEMA, "json", None]


@pytest.mark.parametrize("quoted", ["The gate is green.", "The load balancer is new.", "The build takes too long."])
def test_the_users_words_quoted_in_an_error_do_not_change_what_it_means(ask, model, quoted):
    error = {"message": "Failed to generate JSON.", "code": "json_validate_failed", "failed_generation": quoted}
    model.script = [Http(400, {"error": error})]
    assert ask()["reply"] == {"answer": "yes"}


def test_a_limit_is_renamed_for_a_model_that_wants_it_so(ask, model):
    model.script = [refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")]
    ask(*settings(**{"parameters.max_tokens": 900}))
    body = model.requests[1].body
    assert ("max_tokens" in body, body["max_completion_tokens"]) == (False, 900)
    assert body["response_format"]["type"] == "json_schema"


@pytest.mark.parametrize(
    ("backend", "reply", "words"),
    [
        ("openai", Http(200, {"choices": [{"message": {"content": None, "refusal": "Not that"}}]}), "declined: Not"),
        ("openai", completion("", "content_filter"), "declined"),
        ("gemini", completion(ANSWER, "content_filter: PROHIBITED_CONTENT"), "declined"),
        ("openai", Http(429, {"error": NO_QUOTA | {"message": OUT_OF_QUOTA}}), "429: You exceeded"),
        ("anthropic", anthropic(reason="refusal"), "declined"),
        ("gemini", Http(400, json.dumps([{"error": {"message": "API key not valid"}}])), "400: API key not valid"),
        ("xai", Http(400, {"error": f"Incorrect API key provided: {KEY}"}), "400: Incorrect API key"),
        ("deepseek", refusal("Insufficient Balance", 402), "402: Insufficient Balance"),
        ("moonshot", Http(429, {"error": {"type": "exceeded_current_quota_error", "message": "Pay"}}), "429: Pay"),
        ("ollama", Http(404, {"error": "model 'x' not found"}), "404: model 'x' not found"),
        ("openai", Http(503, "Closed", {"x-should-retry": "false"}), "503: Closed"),
        ("openai", Http(429, "Later", {"Retry-After": 3600}), "a wait of 3600 s"),
    ],
)
def test_what_asking_again_cannot_mend_is_asked_once(ask, model, backend, reply, words):
    model.answer = reply
    line = ask(backend=backend, expect=2)
    assert (words in line, KEY in line, len(model.requests)) == (True, False, 1), line


@pytest.mark.parametrize(
    "message",
    [
        f"{OUT_OF_QUOTA} For details, see: https://help.aliyun.com/zh/model-studio/error-code#token-limit",
        f"{OUT_OF_QUOTA} For details, see: https://www.alibabacloud.com/help/en/model-studio/error-code#token-limit",
        "Allocated quota exceeded, please increase your quota limit.",
    ],
)
def test_dashscopes_limit_of_tokens_a_minute_is_waited_out(ask, model, message):
    model.script = [Http(429, {"error": NO_QUOTA | {"message": message}})]
    assert (ask(backend="dashscope")["reply"], len(model.requests)) == ({"answer": "yes"}, 2)


TOO_LONG = {
    "a cut reply": ("openai", reply_of("openai", '{"facts": [', cut=True)),
    "a cut reply from Anthropic": ("anthropic", reply_of("anthropic", '{"facts": [', cut=True)),
    "a cut reply from Ollama": ("ollama", reply_of("ollama", '{"facts": [', cut=True)),
    "a full context": ("openai", refusal("This model's maximum context length is 4096 tokens.")),
    "a long prompt": ("anthropic", refusal("prompt is too long: 5000 tokens > 4096 maximum")),
    "a large body": ("openai", Http(413, "<html>")),
    "more than a minute's tokens": (
        "openai",
        refusal("Request too large for gpt-4o on tokens per min (TPM): Limit 10000, Requested 12601.", 429),
    ),
}


@pytest.mark.parametrize("case", TOO_LONG)
def test_input_that_proves_too_long_is_sent_in_parts_and_nothing_is_lost(reme, model, case):
    backend, too_long = TOO_LONG[case]

    def answer(request):
        material = json.loads(request.body["messages"][-1]["content"])
        return too_long if len(material["messages"]) > 15 else reply_of(backend, json.dumps(scribe.write_up(material)))

    model.answer = answer
    texts = [f"Shelf {number} holds the jars that were filled in the autumn of that year." for number in range(40)]
    [note] = capture(reme, [user(text) for text in texts], *settings(), env={"LLM_BACKEND": backend})
    assert bullets(reme.read(note["path"])) == [f"user: {text}" for text in texts]
    assert len(model.requests) <= 10


def test_a_dream_reads_fewer_lines_at_once_after_a_cut_reply(reme, model):
    lines = [f"Shelf {number} holds the jars that were filled in the autumn of that year." for number in range(20)]
    daily(reme, *lines)
    model.script = [completion('{"units": [', "length")]
    reme.run("reme-dream")
    assert digest(reme) == {"digest/wiki/shelf.md": lines}


WAITS = {
    "seconds": (1, lambda: Http(429, "", {"Retry-After": 1})),
    "part of a second": (0.3, lambda: Http(429, "", {"Retry-After": 0.3})),
    "milliseconds": (0.3, lambda: Http(429, "", {"retry-after-ms": 300, "Retry-After": 3600})),
    "a date": (0.9, lambda: Http(503, "", {"Retry-After": formatdate(time.time() + 3, usegmt=True)})),
    "the body": (0.3, lambda: Http(429, json.dumps([{"error": {"details": [{"retryDelay": "0.3s"}]}}]))),
}


@pytest.mark.parametrize("form", WAITS)
def test_the_wait_that_is_asked_for_is_kept(ask, model, form):
    least, busy = WAITS[form]
    model.script = [lambda _: busy()]
    ask()
    assert model.requests[1].time - model.requests[0].time >= least


@pytest.mark.parametrize(
    "reply",
    [Http(408), Http(500), refusal("Overloaded", 529), Http(504, "The upstream server took too long to respond")],
    ids=lambda reply: reply.status,
)
def test_retries_are_bounded_and_each_waits_longer(ask, model, reply):
    model.answer = reply
    assert f"HTTP {reply.status}" in ask(*settings(max_retries=2, retry_delay=0.05), expect=2)
    assert len(model.requests) == 3
    assert model.requests[2].time - model.requests[1].time >= 0.1


@pytest.fixture
def other():
    server = MockModel()
    server.answer = ANSWER
    yield server
    server.stop()


@pytest.mark.parametrize("backend", ["openai", "anthropic"])
def test_a_redirect_is_not_followed(ask, model, other, backend):
    model.answer = Http(307, "", {"Location": f"{other.url}/chat/completions"})
    assert "redirect" in ask(backend=backend, expect=2)
    assert (len(model.requests), other.requests) == (1, [])


def test_a_password_in_the_address_is_not_shown(ask, model):
    model.answer = Http(302)
    assert "made-up" not in ask(env={"LLM_BASE_URL": model.url.replace("//", "//pat:made-up-word@")}, expect=2)


def test_a_proxy_is_used_for_another_machine(ask, other):
    ask(env={"http_proxy": other.url.removesuffix("/v1"), "LLM_BASE_URL": "http://model.invalid/v1"})
    assert [request.path for request in other.requests] == ["http://model.invalid/v1/chat/completions"]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "pat:made-up@127.0.0.1", "0.0.0.0"])
@pytest.mark.parametrize("variable", ["http_proxy", "ALL_PROXY"])
def test_a_model_on_this_machine_is_never_reached_through_a_proxy(ask, model, other, host, variable):
    ask(env={variable: other.url.removesuffix("/v1"), "LLM_BASE_URL": model.url.replace("127.0.0.1", host)})
    assert (len(other.requests), len(model.requests)) == (0, 1)


def test_a_proxy_is_asked_for_a_tunnel_and_not_shown_the_key(ask, other):
    env = {"HTTPS_PROXY": other.url.removesuffix("/v1"), "LLM_BASE_URL": "https://model.invalid/v1"}
    assert "cannot reach" in ask(*settings(max_retries=0), env=env, expect=2)
    [request] = other.requests
    assert (request.path, KEY in str(request.headers)) == ("model.invalid:443", False)


def test_a_found_dotenv_may_choose_the_form_for_the_users_own_address(reme, ask, model):
    reme.write(reme.cwd / ".env", "LLM_BACKEND=anthropic\n")
    reme.run("reme", "trust")
    model.answer = reply_of("anthropic", ANSWER)
    ask(backend=None)
    assert model.requests[0].path == "/v1/messages"
