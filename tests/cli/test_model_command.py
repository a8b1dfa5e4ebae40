"""The back end that runs a program, with the request on its stdin and the reply on its stdout."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from harness import complaint
from notes import capture, digest, pending, trailers, user

TALK = [user("Staging listens on port 8080.")]
SCRIBE = shlex.join([sys.executable, "-B", str(Path(__file__).with_name("scribe.py"))])


def use(reme, command):
    reme.env |= {"LLM_BACKEND": "command", "LLM_COMMAND": command}


def test_a_program_can_be_the_model_from_conversation_to_digest(reme):
    use(reme, SCRIBE)
    capture(reme, TALK)
    reme.run("reme-dream")
    assert digest(reme) == {"digest/wiki/staging.md": ["Staging listens on port 8080."]}
    assert trailers(reme, "Reme-Model") == ["command"]


def test_the_request_names_the_task_the_model_and_the_schema(reme):
    use(reme, f"tee request.json | {SCRIBE}")
    capture(reme, TALK, env={"LLM_MODEL_NAME": "small-one"})
    request = json.loads(reme.read(reme.cwd / "request.json"))
    assert (request["task"], request["model"]) == ("write_up", "small-one")
    assert [message["role"] for message in request["messages"]] == ["system", "user"]
    assert "facts" in request["schema"]["required"]


@pytest.mark.parametrize(
    ("command", "timeout", "words"),
    [
        ("echo Happy to help", 60, "not JSON"),
        ("echo loading >&2; echo out of memory >&2; exit 3", 60, "status 3: out of memory"),
        ("./no-such-program", 60, "status 127"),
        ("sleep 600 | cat", 0.2, "did not answer within 0.2 s"),
        ("", 60, "set LLM_COMMAND"),
    ],
)
def test_a_failing_program_gets_one_line_and_the_next_run_finishes_the_work(reme, command, timeout, words):
    use(reme, command)
    flags = "--session", "talk", "--set", f"components.as_llm.default.timeout={timeout}"
    assert words in complaint(reme.run("reme-memory", *flags, stdin=TALK, expect=2))
    assert pending(reme) == {"talk": 1}
    use(reme, SCRIBE)
    assert reme.json("reme-memory", "flush")[0]["path"] == "daily/2026-03-02/staging.md"


def test_a_program_need_not_read_a_long_request(reme):
    use(reme, """echo '{"facts": [], "name": null, "description": null, "tags": null}'""")
    capture(reme, [user('"" ' * 13000)])
    assert pending(reme) == {"talk": 0}


def test_a_dotenv_in_the_current_folder_cannot_choose_the_program(reme):
    reme.write(reme.cwd / ".env", 'LLM_BACKEND=command\nLLM_COMMAND="touch ran"\n')
    reme.run("reme", "trust")
    assert "cannot choose a program" in complaint(reme.run("reme-memory", stdin=TALK, expect=2))
    assert not (reme.cwd / "ran").exists()
