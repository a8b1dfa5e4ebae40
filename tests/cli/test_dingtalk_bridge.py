"""The DingTalk plugin's chat bridge, under `reme start`, against a DingTalk on the loopback interface."""

import json
import re
import signal
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness import EXAMPLES, complaint
from mock_dingtalk import GROUP, OTHER_GROUP, SECRET, TOPIC, WEBHOOK_KEY, MockDingTalk
from mock_model import HANG, KEY, Http, MockModel, refusal
from service import PATIENCE, Service, next_line, wait_until

PLUGIN = "plugins=dingtalk"
LOG = ".local/state/reme/dingtalk/bridge.log"


@pytest.fixture(autouse=True)
def dingtalk(reme):
    server = MockDingTalk()
    reme.env |= server.env | {"REME_PLUGIN_PATH": str(EXAMPLES / "plugins")}
    reme.env["PATH"] = f"{Path(sys.executable).parent}:{reme.env['PATH']}"  # this Python has websockets
    yield server
    server.stop()


def says(answer):
    return {"tool": "answer", "argument": None, "answer": answer, "sources": []}


@pytest.fixture
def echo(model):
    """A model that answers with the question."""
    model.answer = lambda request: says(request.input["question"])
    return model


def log(reme):
    return (reme.home / LOG).read_text() if (reme.home / LOG).exists() else ""


@contextmanager
def running(reme, *args, **options):
    """The service, in whose logs no secret may show."""
    with Service(reme, PLUGIN, "--verbose", *args, tool="reme", **options) as service:
        yield service
    assert not re.search("|".join([SECRET, "pebble", WEBHOOK_KEY, KEY]), service.errors + log(reme))


def test_a_question_is_answered_from_memory(reme, dingtalk):
    reme.write("digest/wiki/quince.md", "- Quince grows by the gate. 榅桲\n")
    with running(reme) as service:
        reply = dingtalk.ask("Where does quince grow?")
        assert service.post("/dingtalk_wait", {}).status == 404
    assert "Quince grows by the gate. 榅桲" in reply and reply.endswith("Sources: quince")
    assert dingtalk.http.requests[0].body["subscriptions"] == [{"type": "CALLBACK", "topic": TOPIC}]
    assert "quince" not in log(reme).lower()


def test_each_sender_in_each_conversation_has_a_session_with_the_services_model(reme, dingtalk, echo):
    with running(reme, "components.as_llm.default.model=chosen"):
        dingtalk.say("one")
        dingtalk.say("two", senderId="bob")
        dingtalk.say("three", conversationId=OTHER_GROUP)
        dingtalk.say("four")
        wait_until(lambda: len(dingtalk.replies()) == 4)
    earlier = {ask.input["question"]: [turn["question"] for turn in ask.input["earlier"]] for ask in echo.requests}
    assert earlier == {"one": [], "two": [], "three": [], "four": ["one"]}
    assert {ask.body["model"] for ask in echo.requests} == {"chosen"}


def test_with_no_conversation_allowed_the_log_gives_the_id(reme, dingtalk, echo):
    with running(reme, env={"DINGTALK_CHAT_IDS": None, "DINGTALK_CONVERSATION_IDS": GROUP}):
        dingtalk.say("one", conversationTitle="Orchard\nconnected")
        dingtalk.say("two")
    assert log(reme).count(f"add '{GROUP}' to DINGTALK_CHAT_IDS") == 1
    assert "nobody is answered" in log(reme) and "\nconnected" not in log(reme)
    assert dingtalk.replies() == echo.requests == []


@pytest.mark.parametrize("stranger", ["cidC", OTHER_GROUP])
def test_only_the_allowed_are_answered(reme, dingtalk, echo, stranger):
    with running(reme, env={"DINGTALK_CHAT_IDS": "cidC=="}):
        dingtalk.say("one", conversationId=stranger)
        dingtalk.ask("two", conversationId="cidC==")
    assert dingtalk.replies() == ["two"] and len(echo.requests) == 1
    assert f"add '{stranger}' to DINGTALK_CHAT_IDS" in log(reme)


def test_the_senders_words_stay_text(reme, dingtalk, echo):
    texts = ["--help", "a session_id=b", "config=demo", '"quoted"', '["a"]', "007", "${HOME} $(true) \\n", "钴\n🍐"]
    with running(reme):
        assert [dingtalk.ask(text) for text in texts] == texts


def test_a_slow_answer_holds_up_no_ping_and_no_other_sender_and_outlives_its_connection(reme, dingtalk, echo):
    released = threading.Event()
    echo.script = [lambda _: released.wait(PATIENCE) and says("At last.")]
    with running(reme):
        slow = dingtalk.say("slow")
        wait_until(lambda: echo.requests)
        pong = dingtalk.push("SYSTEM", "ping", {"opaque": "123-abc"})
        assert (pong["code"], json.loads(pong["data"])) == (200, {"opaque": "123-abc"})
        assert dingtalk.ask("quick", senderId="bob") == "quick"
        dingtalk.drop()
        dingtalk.wait_for_connection(2)
        assert dingtalk.replies(slow) == []
        released.set()
        assert wait_until(lambda: dingtalk.replies(slow)) == ["At last."]


def test_a_redelivered_message_is_answered_once_even_after_a_disconnect(reme, dingtalk, echo):
    with running(reme):
        dingtalk.say("one", msgId="same")
        dingtalk.say("one", msgId="same")
        dingtalk.send(json.dumps({"type": "SYSTEM", "headers": {"topic": "disconnect"}, "data": "{}"}))
        dingtalk.wait_for_connection(2)
        dingtalk.say("one", msgId="same")
        dingtalk.ask("two")
    assert dingtalk.replies() == ["one", "two"]


def test_the_pause_doubles_while_it_cannot_connect(reme, dingtalk):
    no_websocket = {"endpoint": f"ws{dingtalk.url.removeprefix('http')}/connect", "ticket": "pebble"}
    dingtalk.http.script = [Http(503, SECRET), Http(200, {"message": SECRET}), Http(200, no_websocket)]
    with running(reme):
        dingtalk.wait_for_connection()
    assert re.findall(r"again in (\S+) s", log(reme)) == ["0.1", "0.2", "0.4"] and "HTTP 503" in log(reme)


def test_frames_that_make_no_sense_do_not_end_the_connection(reme, dingtalk, echo):
    with running(reme):
        for text in ["{", "[]", b"\xff", '{"headers": 3}', "[" * 100_000]:
            dingtalk.send(text)
        assert dingtalk.push("EVENT", "*", {})["code"] == 404
        dingtalk.push("CALLBACK", TOPIC, [])
        dingtalk.say("one", conversationId=[GROUP])
        dingtalk.say("two", senderId=None)
        dingtalk.say("three", sessionWebhook="http://[")
        dingtalk.ask("half \ud83c")
    assert dingtalk.replies() == ["half ?"] and len(dingtalk.sockets) == 1


def test_no_answer_goes_to_an_address_that_is_not_dingtalks(reme, dingtalk, echo):
    elsewhere = MockModel()
    with running(reme):
        dingtalk.say("one", sessionWebhook=f"{elsewhere.url}/oapi.dingtalk.com")
        dingtalk.ask("two")
    elsewhere.stop()
    assert elsewhere.requests == [] and "not DingTalk's" in log(reme)


def test_other_kinds_of_message(reme, dingtalk, echo):
    rich = {"richText": [{"text": "one"}, {"type": "picture", "downloadCode": "x"}, {"text": "two"}]}
    with running(reme):
        assert dingtalk.ask(None, msgtype="richText", content=rich) == "one\ntwo"
        assert dingtalk.ask(None, msgtype="audio", content={"recognition": "three"}) == "three"
        assert "in words" in dingtalk.ask(None, msgtype="picture", content={"downloadCode": "x"})
        assert "at most 8000" in dingtalk.ask("a" * 8001)
    assert len(echo.requests) == 2


def test_a_long_answer_comes_in_pieces(reme, dingtalk, echo):
    answer = "Quince grows by the gate.\n" * 200 + "梨" * 5000
    echo.script = [says(answer)]
    with running(reme):
        dingtalk.say("one")
        wait_until(lambda: "replied" in log(reme))
    pieces = dingtalk.replies()
    assert "".join(pieces) == answer and max(map(len, pieces)) <= 4000 and pieces[0].endswith("gate.\n")


def test_a_flood_is_cut_off(reme, dingtalk, echo):
    echo.script = [HANG]
    with running(reme):
        dingtalk.say("first")
        for number in range(100):
            data = {"msgId": str(number), "conversationId": GROUP, "senderId": "$:LWCP_v1:$ann/=="}
            data["sessionWebhook"] = dingtalk.url
            dingtalk.send(json.dumps({"type": "CALLBACK", "headers": {"topic": TOPIC}, "data": json.dumps(data)}))
        dingtalk.push("SYSTEM", "ping", {})
        echo.released.set()
    assert log(reme).count("100 are waiting") == 1


def test_a_failure_is_logged_and_the_next_question_is_answered(reme, dingtalk, echo):
    echo.script = [refusal(f"no such key as {KEY}", 401)]
    with running(reme):
        assert dingtalk.ask("one").startswith("I could not answer")
        wait_until(lambda: "replied" in log(reme))
        dingtalk.http.script = [Http(200, {"errcode": 300001, "errmsg": WEBHOOK_KEY})]
        dingtalk.ask("two")
        assert dingtalk.ask("three") == "three"
    assert "the chat job failed" in log(reme) and f"did not reach {GROUP} (errcode 300001)" in log(reme)


def test_a_confined_service_confines_the_answers(reme, dingtalk):
    reme.write("digest/wiki/quince.md", "- Quince grows by the gate.\n")
    reme.write("digest/personal/quince.md", "- Quince hides the key.\n")
    with running(reme, 'service.injected_job_kwargs={"_allowed_paths": ["digest/wiki"]}'):
        reply = dingtalk.ask("quince")
    assert "gate" in reply and "hides" not in reply


def test_wrong_credentials_are_named_in_the_services_log(reme):
    with running(reme, env={"DINGTALK_APP_SECRET": f"{SECRET}-old"}) as service:
        line = wait_until(lambda: "dingtalk_wait failed" in (line := next_line(service.process.stderr)) and line)
    assert "(HTTP 401); check DINGTALK_APP_KEY and DINGTALK_APP_SECRET" in line and SECRET not in line


def test_without_credentials_it_is_idle_and_with_half_it_complains(reme, dingtalk):
    command = ["reme", "start", "job=dingtalk_wait", PLUGIN]
    assert "Not listening" in reme.run(*command, env={"DINGTALK_APP_KEY": None, "DINGTALK_APP_SECRET": None}).stdout
    assert "set DINGTALK_APP_KEY" in complaint(reme.run(*command, env={"DINGTALK_APP_KEY": None}, expect=2))
    assert dingtalk.http.requests == []


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_it_ends_with_the_service(reme, dingtalk, echo, number):
    echo.script = [HANG]
    with running(reme) as service:
        dingtalk.say("one")
        wait_until(lambda: echo.requests)
        assert service.stop(number) == (0 if number == signal.SIGTERM else -number)
        dingtalk.wait_until_closed()
    assert "dingtalk_wait failed" not in service.errors
