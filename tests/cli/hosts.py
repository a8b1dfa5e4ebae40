"""Plays Claude Code or Codex: writes their transcripts, sends their events to `reme-hook`, and calls their MCP server."""

import contextlib
import fcntl
import itertools
import json

from harness import NOW, json_lines, records_in
from notes import stored_texts
from service import PATIENCE, next_line, wait_until

HOSTS = ["claude", "codex"]
NUMBERS = itertools.count(1000)


def repository(reme, name):
    """A checkout of the project example.org/team/NAME."""
    folder = reme.home / "code" / name
    reme.write(folder / ".git/HEAD", "ref: refs/heads/main\n")
    reme.write(folder / ".git/config", f'[remote "origin"]\n\turl = git@example.org:team/{name}.git\n')
    return folder


def rules_in(context):
    block = context.partition("<reme-rules>")[2].partition("</reme-rules>")[0]
    return [line[2:] for line in block.splitlines() if line.startswith("- ")]


class Host:
    """Its settings name the workspace of `reme`, and turn dreaming off unless told otherwise."""

    def __init__(self, reme, name="claude", **settings):
        self.reme, self.name = reme, name
        self.folder = reme.home / f".{name}" / "reme"
        self.settings = {}
        self.configure(**{"workspace": str(reme.root), "autoDreamEnabled": False} | settings)

    def configure(self, **settings):
        self.settings |= settings
        self.reme.write(self.folder / "config.json", json.dumps(self.settings))

    def conversation(self, cwd=None, **options):
        kind = ClaudeConversation if self.name == "claude" else CodexConversation
        return kind(self, f"talk{next(NUMBERS)}", cwd or self.reme.cwd, **options)

    def is_idle(self):
        if not (self.folder / "work.lock").exists():
            return True
        with (self.folder / "work.lock").open() as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
        return True

    def wait(self):
        """Until the work that hooks left in the background is done."""
        wait_until(self.is_idle)

    def log(self):
        file = self.folder / "hooks.log"
        return records_in(file.read_text()) if file.exists() else []

    def logged(self, event):
        return [row for row in self.log() if row["event"] == event]

    def status(self, **options):
        [record] = self.reme.json("reme-hook", "status", self.name, **options)
        return record


class Conversation:
    """`env` is given to each hook. With `parent`, this is a subagent of that conversation."""

    def __init__(self, host, name, cwd, env=None, parent=None):
        self.host, self.id, self.cwd, self.env, self.parent = host, name, cwd, env or {}, parent
        self.transcript = host.reme.write(host.folder.parent / "sessions" / f"{name}.jsonl", "")
        self.session = f"{self.prefix}-{name}"
        self.time, self.count = NOW, 0
        self.notice = ""  # for the user, from the last hook that gave any context
        self.append(json_lines(self.opening()))

    def opening(self):
        return []

    def next_id(self):
        self.count += 1
        return f"{self.id}-{self.count}"

    def append(self, text):
        with self.transcript.open("a") as file:
            file.write(text)

    def say(self, prompt, reply="Noted.", work=()):
        """Writes a turn to the transcript, with the tool traffic and injected text that surround one.

        `work` has what `ran` and `edited` give.
        """
        *before, last = self.records(prompt, reply)
        self.append(json_lines([*before, *itertools.chain(*work), last]))

    def send(self, event, wait=True, **fields):
        """Runs the hook, which must succeed without a complaint. Returns the context that it gave, if any."""
        root = self.parent or self
        record = {"session_id": root.id, "transcript_path": str(root.transcript), "cwd": str(self.cwd)}
        if self.parent:
            record |= {"agent_id": self.id, "agent_transcript_path": str(self.transcript)}
        record |= {"hook_event_name": event} | fields
        result = self.host.reme.run("reme-hook", self.host.name, stdin=[record], env=self.env, cwd=self.cwd)
        assert result.stderr == ""
        if wait:
            self.host.wait()
        if not result.stdout:
            return ""
        [envelope] = records_in(result.stdout)
        context = envelope["hookSpecificOutput"]["additionalContext"]
        self.notice = envelope.pop("systemMessage", "")
        assert envelope == {"hookSpecificOutput": {"hookEventName": event, "additionalContext": context}}
        return context

    def start(self, source="startup", **options):
        return self.send("SessionStart", source=source, **options)

    def ask(self, prompt):
        return self.send("UserPromptSubmit", prompt=prompt)

    def turn(self, prompt, reply="Noted.", work=(), **options):
        """A whole turn with both of its hooks. Returns what was recalled."""
        context = self.ask(prompt)
        self.say(prompt, reply, work)
        assert self.send("Stop", **options) == ""
        return context

    def end(self, **options):
        assert self.send("SessionEnd", reason="other", **options) == ""

    def stored(self):
        """The texts of its messages in the workspace."""
        return stored_texts(self.host.reme, self.session) if self.host.reme.files(f"**/{self.session}.jsonl") else []


class ClaudeConversation(Conversation):
    prefix = "claude-code"

    def record(self, role, content, **fields):
        return {
            "type": role,
            "isSidechain": bool(self.parent),
            "message": {"role": role, "content": content},
            "uuid": self.next_id(),
            "timestamp": self.time,
            "cwd": str(self.cwd),
            "gitBranch": "main",
            "sessionId": (self.parent or self).id,
        } | fields

    def tool(self, name, arguments, output, failed=False):
        call = self.next_id()
        result = {"tool_use_id": call, "type": "tool_result", "content": output, "is_error": failed}
        use = {"type": "tool_use", "id": call, "name": name, "input": arguments}
        return [self.record("assistant", [use]), self.record("user", [result])]

    def ran(self, command, output="", code=0):
        return self.tool("Bash", {"command": command}, f"Exit code {code}\n{output}" if code else output, code != 0)

    def edited(self, path):
        return self.tool("Edit", {"file_path": str(self.cwd / path), "new_string": "NOISE in a file"}, "Done.")

    def records(self, prompt, reply):
        return [
            self.record("user", prompt),
            self.record("user", "NOISE from a skill", isMeta=True),
            self.record("assistant", [{"type": "thinking", "thinking": "NOISE in thought"}]),
            self.record("assistant", [{"type": "tool_use", "id": "t1", "name": "Grep", "input": {"text": "NOISE"}}]),
            self.record("user", [{"tool_use_id": "t1", "type": "tool_result", "content": "NOISE from a tool"}]),
            self.record("assistant", [{"type": "text", "text": reply}]),
        ]


class CodexConversation(Conversation):
    """With `legacy`, in the form that has user_message and agent_message events."""

    prefix = "codex"

    def __init__(self, *args, legacy=False, **options):
        self.legacy = legacy
        super().__init__(*args, **options)

    def record(self, kind, /, **payload):
        return {"timestamp": self.time, "type": kind, "payload": payload}

    def opening(self):
        source = "subagent" if self.parent else "user"
        return [self.record("session_meta", id=self.id, cwd=str(self.cwd), thread_source=source)]

    def message(self, turn, role, text):
        if self.legacy:
            return self.record("event_msg", type=f"{role.lower()}_message", message=text)
        content = [{"type": "text" if role == "User" else "Text", "text": text}]
        item = {"type": f"{role}Message", "id": self.next_id(), "content": content}
        return self.record("event_msg", type="item_completed", turn_id=turn, item=item)

    def item(self, kind, **fields):
        return [self.record("event_msg", type="item_completed", item={"type": kind, "id": self.next_id(), **fields})]

    def ran(self, command, output="", code=0):
        return self.item("CommandExecution", command=["bash", "-lc", command], aggregated_output=output, exit_code=code)

    def edited(self, path):
        return self.item("FileChange", changes={str(self.cwd / path): {"content": "NOISE in a file"}})

    def records(self, prompt, reply):
        turn = self.next_id()

        def for_model(role, text):
            return self.record("response_item", type="message", role=role, content=[{"type": "text", "text": text}])

        return [
            self.record("turn_context", turn_id=turn, cwd=str(self.cwd)),
            for_model("user", "NOISE from AGENTS.md"),
            for_model("user", prompt),
            self.message(turn, "User", prompt),
            self.record("response_item", type="function_call_output", call_id="c1", output="NOISE from a tool"),
            for_model("assistant", reply),
            self.message(turn, "Agent", reply),
        ]


class Connection:
    def __init__(self, process):
        self.process = process
        self.hello = self.ask("initialize", protocolVersion="2025-06-18", capabilities={})["result"]

    def ask(self, method, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        return json.loads(next_line(self.process.stdout))

    def tools(self):
        return {tool["name"]: tool for tool in self.ask("tools/list")["result"]["tools"]}

    def call(self, name, /, **arguments):
        return self.ask("tools/call", name=name, arguments=arguments)["result"]

    def text(self, name, /, *, fails=False, **arguments):
        result = self.call(name, **arguments)
        assert result["isError"] == fails, result
        return result["content"][0]["text"]

    def status(self):
        return self.call("reme_status")["structuredContent"]


@contextlib.contextmanager
def connect(reme, host="claude", **options):
    with reme.start("reme-serve", "--stdio", f"--for={host}", **options) as process:
        try:
            yield Connection(process)
            errors = process.communicate(timeout=PATIENCE)[1]
            assert process.returncode == 0, errors
        finally:
            process.kill()
