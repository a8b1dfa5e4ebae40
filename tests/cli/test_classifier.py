"""The classifier, through the job jev, a job of the user's own and `reme-model classify`."""

import json

import pytest

from harness import complaint
from mock_classifier import MockClassifier
from mock_model import HANG, KEY, Http, refusal

BINARY = {"type": "binary", "instructions": "Is it urgent?", "criteria": {"true": "Money is lost", "false": "Not so"}}
CHOICE = {"type": "choice", "criteria": {"billing": "Charges", "other": None}}
SCORE = {"type": "score", "criteria": ["Low", "High"]}
QUESTIONS = {"urgent": BINARY, "route": CHOICE, "priority": SCORE}


@pytest.fixture(autouse=True)
def classifier(reme):
    with MockClassifier() as server:
        reme.env |= server.env
        yield server


def jev(reme, questions=QUESTIONS, state="Charged twice", env=None, expect=0, **settings):
    words = [
        f"components.as_classifier.default.{key}={value}" for key, value in ({"retry_delay": 0} | settings).items()
    ]
    words += [f"state={state}", f"questions={json.dumps(questions)}"]
    return reme.run("reme", "jev", "config=classifier_demo", *words, env=env, expect=expect)


def classify(reme, *words, **options):
    return reme.run("reme-model", "classify", "--config=classifier_demo", *words, **options)


def test_the_three_kinds_of_question_go_in_one_request(reme, classifier):
    response = json.loads(jev(reme).stdout)
    [request] = classifier.requests
    assert (request.path, request.headers["Authorization"]) == ("/v1/systemone", f"Bearer {KEY}")
    sent = QUESTIONS | {"urgent": BINARY | {"type": "noul"}}
    assert request.body == {"model": "jev-latest", "state": "Charged twice", "questions": sent}
    answer = response["answer"]
    urgent, route, priority = answer["content"].values()
    assert urgent == {"type": "binary_answer", "probability": 0.75}
    assert (route["choice"], route["confidence"], route["type"]) == ("billing", 0.5, "choice_answer")
    assert (priority["score"], priority["probabilities"]) == (1, {"0": 0, "1": 1})
    assert (response["success"], answer["model"], answer["usage"]["input_tokens"]) == (True, "jev-mock", 40)
    assert answer["id"] and answer["created_at"]
    assert reme.files("**/*.md") == []


@pytest.mark.parametrize("state", ["007", "42", "true", "[1, 2]", "{not json", "账户被扣了两次"])
def test_a_state_that_is_no_object_is_sent_as_text(reme, classifier, state):
    jev(reme, state=state)
    assert classifier.requests[0].body["state"] == state


@pytest.mark.parametrize("ending", ["/", "/v1", "/v1/"])
def test_the_address_may_end_in_its_version(reme, classifier, ending):
    jev(reme, env={"CLASSIFIER_BASE_URL": classifier.url + ending, "CLASSIFIER_MODEL_NAME": "jev-2"})
    assert [(request.path, request.body["model"]) for request in classifier.requests] == [("/v1/systemone", "jev-2")]


def test_a_secret_in_the_state_is_not_sent(reme, classifier):
    secret = "ghp_" + "a1B2c3D4e5F6" * 3
    jev(reme, state=json.dumps({"log": [f"pushed with {secret}"]}))
    assert secret not in str(classifier.requests[0].body)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("urgent?", "must be an object"),
        ({"type": "rank"}, "binary, choice or score"),
        ({"type": "binary", "criteria": {"maybe": "x"}}, '"true" and "false"'),
        ({"type": "binary", "instructions": 3}, "must be text"),
        ({"type": "binary", "instruction": "x"}, "mean instructions?"),
        ({"type": "choice", "criteria": {}}, "at least one"),
        ({"type": "choice", "criteria": ["a"]}, "at least one"),
        ({"type": "score", "criteria": []}, "list of descriptions"),
        ({"type": "score", "criteria": [0, 1]}, "list of descriptions"),
    ],
)
def test_a_bad_question_is_named_and_nothing_is_sent(reme, classifier, question, said):
    line = complaint(jev(reme, {"fine": BINARY, "odd": question}, expect=2))
    assert "'odd'" in line and said in line
    assert classifier.requests == []


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"questions": {}}, "at least one"),
        ({"questions": []}, "questions"),
        ({"state": " "}, "state"),
        ({"env": {"CLASSIFIER_API_KEY": None}}, "CLASSIFIER_API_KEY"),
        ({"backend": "other"}, "backend: must be jev"),
        ({"timeout": "soon"}, "timeout: must be a number"),
        ({"max_retries": -1}, "max_retries: must be a number"),
    ],
)
def test_a_call_that_cannot_work_sends_nothing(reme, classifier, options, said):
    assert said in complaint(jev(reme, expect=2, **options))
    assert classifier.requests == []


def test_variables_alone_enable_no_classifier(reme, classifier):
    assert "classifier_demo" in complaint(reme.run("reme-model", "classify", "text", expect=2))
    reme.run("reme", "jev", "state=text", expect=2)
    assert classifier.requests == []


def test_two_retries_follow_the_first_request(reme, classifier):
    classifier.script = [Http(429), Http(503)]
    jev(reme)
    classifier.answer = Http(500)
    jev(reme, expect=2)
    assert len(classifier.requests) == 6
    jev(reme, max_retries=0, expect=2)
    assert len(classifier.requests) == 7


def test_a_refusal_is_not_retried_and_does_not_show_the_key(reme, classifier):
    classifier.answer = refusal(f"{KEY} is not valid", 401)
    line = complaint(jev(reme, expect=2))
    assert "401" in line and KEY not in line and "LLM_" not in line
    assert len(classifier.requests) == 1


def test_a_request_that_times_out_is_retried(reme, classifier):
    classifier.script = [HANG]
    jev(reme, timeout=0.5, max_retries=5)
    classifier.answer = HANG
    assert "within 0.1 s" in complaint(jev(reme, timeout=0.1, max_retries=0, expect=2))


@pytest.mark.parametrize(
    ("question", "body"),
    [
        (BINARY, "<html>"),
        (BINARY, {"answers": {}}),
        (BINARY, {"answers": {"q": {"noul": 1.5}}}),
        (CHOICE, {"answers": {"q": {"choice": "sales", "probabilities": {}}}}),
        (SCORE, {"answers": {"q": {"noul": 0.5}}}),
    ],
)
def test_a_reply_that_answers_something_else_is_a_failure(reme, classifier, question, body):
    classifier.answer = Http(200, body)
    assert "'q'" in complaint(jev(reme, {"q": question}, expect=2))


def test_a_step_names_its_classifier_and_hands_the_result_on(reme, classifier):
    component = {"model": "jev-small", "credential": {"api_key": KEY, "base_url": classifier.url}}
    steps = [
        {"backend": "classifier_demo_step", "as_classifier": "small", "input_mapping": {"text": "state"}},
        {"backend": "demo_echo_step2", "input_mapping": {"classifier_result": "query"}},
    ]
    config = {"components": {"as_classifier": {"small": component}}, "jobs": {"triage": {"steps": steps}}}
    file = reme.write(reme.home / "app.json", json.dumps(config))
    [response] = reme.json("reme", "triage", "text=Help", f"config={file}")
    assert response["metadata"]["query"]["content"]["urgent"]["probability"] == 0.75
    reme.run("reme-model", "classify", f"--config={file}", "--classifier=small", "Help")
    assert [(request.body["model"], request.body["state"]) for request in classifier.requests] == 2 * [
        ("jev-small", "Help")
    ]


def test_classify_prints_a_line_for_each_question(reme):
    lines = classify(reme, "--questions", json.dumps(QUESTIONS), "Charged twice").stdout.splitlines()
    assert lines == ["urgent\t0.75", "route\tbilling\tconfidence 0.5", "priority\t1\tconfidence 0.5"]


def test_classify_takes_an_object_on_stdin_and_questions_in_a_file(reme, classifier):
    text = "urgent:\r\n  type: binary\r\n  criteria: {true: Now, false: Later}\r\n"
    file = reme.write(reme.home / "questions.yaml", text.encode("utf-16"))
    result = classify(reme, "--json", "--questions", file, stdin='{"channel": "email"}\n')
    assert json.loads(result.stdout)["content"]["urgent"]["probability"] == 0.75
    body = classifier.requests[0].body
    assert body["state"] == {"channel": "email"}
    assert body["questions"]["urgent"]["criteria"] == {"true": "Now", "false": "Later"}
