"""The back ends that run Claude Code, Codex or another program, against stand-ins that print what those print."""

import base64
import json
import shutil
import sys
import time
from pathlib import Path

import pytest

from harness import TIMEOUT, complaint, json_lines, records_in
from mock_model import KEY, PICTURE, SCHEMA, settings
from notes import capture, pending, user

CLIENTS = ["claude-code", "codex"]
ANSWER = {"answer": "yes"}
NOTHING = {"facts": [], "name": None, "description": None, "tags": None}

# Notes each call, and gives the next of the planned replies. The last one is repeated.
PROGRAM = """
import json, os, sys
from pathlib import Path
home = Path.home()
if sys.argv[1:3] == ["mcp", "list"]:
    sys.exit(print('[{"name": "mem"}, {"name": "other-one"}]'))
call = {"args": sys.argv[1:], "stdin": sys.stdin.read(), "cwd": os.getcwd(), "env": dict(os.environ)}
call["files"] = {str(file): file.read_bytes().decode("latin-1") for file in Path.cwd().iterdir()}
with open(home / "calls", "a") as log:
    print(json.dumps(call), file=log)
plan = json.loads((home / "plan").read_text())
(home / "plan").write_text(json.dumps(plan[1:] or plan))
print(plan[0][1], end="")
sys.exit(plan[0][0])
"""


def success(backend, reply):
    usage = {"input_tokens": 120, "output_tokens": 30}
    if backend == "claude-code":
        content = {"result": reply} if isinstance(reply, str) else {"result": "", "structured_output": reply}
        return 0, json_lines([{"type": "result", "subtype": "success", "is_error": False, "usage": usage, **content}])
    text = reply if isinstance(reply, str) else json.dumps(reply)
    items = [{"type": "error", "message": "A mere warning"}, {"type": "agent_message", "text": text}]
    events = [{"type": "item.completed", "item": item} for item in items]
    return 0, json_lines([*events, {"type": "turn.completed", "usage": usage}])


def failure(backend, words, **fields):
    if backend == "claude-code":
        return 1, json_lines([{"type": "result", "subtype": "success", "is_error": True, "result": words, **fields}])
    return 1, json_lines([{"type": "turn.failed", "error": {"message": words}}])


def use(reme, backend, *plan):
    program = reme.write(reme.home / "my tools/client", f"#!{sys.executable} -S{PROGRAM}")
    program.chmod(0o755)
    reme.write(reme.home / "plan", json.dumps(plan))
    reme.write(reme.cwd / "schema.json", json.dumps(SCHEMA))
    reme.write(reme.cwd / "dot.png", PICTURE)
    reme.env |= {"LLM_BACKEND": backend, "LLM_COMMAND": str(program)}


def calls(reme):
    return records_in(reme.read(reme.home / "calls"))


def after(call, flag):
    return call["args"][call["args"].index(flag) + 1]


def ask(reme, *flags, **options):
    return reme.json("reme-model", "ask", "--schema", "schema.json", *flags, "Is it red?", **options)[0]


@pytest.mark.parametrize("backend", CLIENTS)
def test_a_client_gets_the_question_on_stdin_in_a_folder_that_is_then_removed(reme, backend):
    use(reme, backend, success(backend, ANSWER))
    record = ask(reme, env={"LLM_API_KEY": KEY})
    assert record == {"reply": ANSWER, "model": backend, "input_tokens": 120, "output_tokens": 30}
    [call] = calls(reme)
    assert (call["stdin"], call["env"]["REME_INSIDE_MODEL"], Path(call["cwd"]).exists()) == ("Is it red?", "1", False)
    assert [words for words in (KEY, "Is it red?", "--model") if words in " ".join(call["args"])] == []


def test_claude_code_runs_without_tools_hooks_or_servers(reme):
    use(reme, "claude-code", success("claude-code", ANSWER))
    ask(reme, "--image", "dot.png", env={"LLM_MODEL_NAME": "small-one"})
    [call] = calls(reme)
    assert {"-p", "--safe-mode", "--strict-mcp-config", "--no-session-persistence"} <= set(call["args"])
    assert [after(call, flag) for flag in ("--tools", "--model", "--input-format")] == ["", "small-one", "stream-json"]
    assert call["env"]["CLAUDE_CODE_DISABLE_ATTACHMENTS"] == "1"
    assert json.loads(after(call, "--json-schema")) == SCHEMA
    assert base64.b64decode(json.loads(call["stdin"])["message"]["content"][0]["source"]["data"]) == PICTURE


def test_codex_runs_without_tools_hooks_or_servers(reme):
    use(reme, "codex", success("codex", ANSWER))
    ask(reme, "--image", "dot.png")
    [call] = calls(reme)
    servers = 'mcp_servers={"mem"={enabled=false},"other-one"={enabled=false}}'
    assert {"--ephemeral", "features.hooks=false", "features.shell_tool=false", servers} <= set(call["args"])
    assert {"agents.enabled=false", "skills.include_instructions=false"} <= set(call["args"])
    assert after(call, "--sandbox") == "read-only"
    assert json.loads(call["files"][after(call, "--output-schema")]) == SCHEMA
    [image] = [word.removeprefix("--image=") for word in call["args"] if word.startswith("--image=")]
    assert call["files"][image].encode("latin-1") == PICTURE


def test_codex_does_not_hand_the_conversation_to_the_users_notifier(reme):
    use(reme, "codex", success("codex", ANSWER))
    ask(reme)
    assert "notify=[]" in calls(reme)[0]["args"]


@pytest.mark.parametrize("backend", CLIENTS)
def test_prose_is_sent_back_with_the_question(reme, backend):
    use(reme, backend, success(backend, "Gladly!"), success(backend, ANSWER))
    assert ask(reme)["reply"] == ANSWER
    assert all(words in calls(reme)[1]["stdin"] for words in ("Is it red?", "Gladly!", "not JSON"))


@pytest.mark.parametrize("backend", CLIENTS)
def test_a_client_that_is_signed_out_or_missing_leaves_the_work_pending(reme, backend):
    use(reme, backend, failure(backend, "Not logged in"))
    capture(reme, [user("Staging is up.")], "--queue")
    for _ in range(3):
        assert "Not logged in" in complaint(reme.run("reme-memory", "flush", expect=2))
    assert "no-such" in complaint(reme.run("reme-memory", "flush", env={"LLM_COMMAND": "./no-such"}, expect=2))
    assert pending(reme) == {"talk": 1}


INCOMPLETE = "Incomplete response returned, reason: "
CUT = "API Error: Claude's response exceeded the 128000 output token maximum."


@pytest.mark.parametrize(
    ("backend", "words", "fields"),
    [
        ("claude-code", "Prompt is too long", {}),
        ("claude-code", CUT, {"api_error": "max_output_tokens"}),
        ("codex", INCOMPLETE + "max_output_tokens", {}),
    ],
    ids=["a long prompt", "cut by Claude Code", "cut by Codex"],
)
def test_input_that_proves_too_long_for_a_client_is_sent_in_parts(reme, backend, words, fields):
    use(reme, backend, failure(backend, words, **fields), success(backend, NOTHING))
    capture(reme, [user(f"Shelf {number} holds the jars that were filled in the autumn.") for number in range(40)])
    assert len(calls(reme)) == 3


AT_FAULT = {
    "declined by Claude Code": ("claude-code", "API Error: unable to respond", {"stop_reason": "refusal"}),
    "never in the schema's shape": ("claude-code", None, {"subtype": "error_max_structured_output_retries"}),
    "filtered by Codex": ("codex", INCOMPLETE + "content_filter", {}),
}


@pytest.mark.parametrize("case", AT_FAULT)
def test_one_session_that_a_client_cannot_take_does_not_stop_the_others(reme, case):
    backend, words, fields = AT_FAULT[case]
    use(reme, backend, failure(backend, words, **fields), success(backend, NOTHING))
    for session in ("one", "two"):
        capture(reme, [user("Staging is up.")], "--queue", session=session)
    reme.run("reme-memory", "flush", expect=2)
    assert pending(reme) == {"one": 1, "two": 0}


@pytest.mark.parametrize("backend", CLIENTS)
def test_a_found_dotenv_cannot_choose_a_client(reme, backend):
    use(reme, backend, success(backend, ANSWER))
    reme.write(reme.cwd / ".env", f"LLM_BACKEND={reme.env.pop('LLM_BACKEND')}\n")
    reme.run("reme", "trust")
    assert "cannot choose a program" in complaint(reme.run("reme-model", "check", expect=2))
    assert not (reme.home / "calls").exists()


def test_a_key_in_a_programs_complaint_is_not_shown(reme):
    env = {"LLM_BACKEND": "command", "LLM_COMMAND": 'echo "$LLM_API_KEY was refused" >&2; false', "LLM_API_KEY": KEY}
    assert KEY not in complaint(reme.run("reme-model", "ask", "Hello", env=env, expect=2))


@pytest.mark.parametrize("ending", ["a time-out", "a signal"])
def test_a_programs_children_end_with_it(reme, ending):
    """The child holds a lock, which is free again only when it is gone."""
    command = "exec 9>lock; flock 9; sleep 600 & echo > started; wait"
    flags = settings(timeout=1 if ending == "a time-out" else TIMEOUT)
    env = {"LLM_BACKEND": "command", "LLM_COMMAND": command}
    with reme.start("reme-model", "ask", *flags, "Hello", env=env) as tool:
        while tool.poll() is None and not (reme.cwd / "started").exists():
            time.sleep(0.01)
        if ending == "a signal":
            tool.terminate()
        assert tool.wait(TIMEOUT) != 0
    reme.run(shutil.which("flock"), "--wait", TIMEOUT, "lock", "true")
