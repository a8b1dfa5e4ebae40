"""Importing transcripts, exports and lists of messages, and the auto_memory_cc job."""

import fcntl
import json
import subprocess
import zipfile

import pytest

from harness import json_lines, records_in
from mock_model import refusal
from notes import field

DAY = "2025-11-04"
WHEN = f"{DAY}T23:30:00.250Z"
FACT, REPLY = "The harbour database listens on port 5544.", "Noted: harbour uses port 5544."
LATER = "We deploy the ferry timetable on Thursdays."
GONE = "/nowhere/harbour"


def row(number, role, content, session="one", **more):
    place = {"uuid": f"{session}-{number}", "sessionId": session, "cwd": GONE, "timestamp": WHEN}
    return {"type": role, "message": {"role": role, "content": content}, **place, **more}


def claude(session="one", **more):
    return [
        {"type": "queue-operation", "sessionId": session, "content": "A copy of the prompt."},
        row(1, "user", FACT, session, **more),
        row(2, "assistant", [{"type": "thinking", "thinking": "Hmm."}], session, **more),
        row(3, "assistant", [{"type": "tool_use", "id": "t", "input": {"text": "user"}}], session, **more),
        row(4, "user", [{"type": "tool_result", "tool_use_id": "t", "content": "Output."}], session, **more),
        row(5, "assistant", [{"type": "text", "text": REPLY}], session, **more),
        row(6, "user", "What came before.", session, isCompactSummary=True, **more),
        row(7, "user", "<local-command-stdout>Done</local-command-stdout>", session, **more),
        row(8, "user", "<system-reminder>Mind the list.</system-reminder>", session, **more),
        row(9, "assistant", "API Error: 500", session, isApiErrorMessage=True, **more),
    ]


def codex(older=False):
    def event(kind, text, block):
        if older:
            return {"type": f"{kind.lower()}_message", "message": text}
        item = {"type": f"{kind}Message", "id": kind, "content": [{"type": block, "text": text}]}
        return {"type": "item_completed", "turn_id": "t", "item": item}

    records = [
        ("session_meta", {"id": "one", "cwd": GONE, "git": {"repository_url": "git@git.example:boats/harbour.git"}}),
        ("response_item", {"type": "message", "role": "user", "content": [{"type": "input_text", "text": "Rules."}]}),
        ("event_msg", event("User", FACT, "text")),
        ("event_msg", event("Agent", REPLY, "Text")),
    ]
    return [{"timestamp": WHEN, "type": kind, "payload": payload} for kind, payload in records]


def chatgpt(name="one", fact=FACT):
    def node(parent, role, text):
        content = {"content_type": "text", "parts": [text]}
        message = {"id": name + text, "author": {"role": role}, "create_time": 1762299000.25, "content": content}
        return {"parent": parent, "message": message}

    mapping = {"root": {"parent": None, "message": None}, "a": node("root", "user", fact)}
    mapping |= {"b": node("a", "assistant", REPLY + " \ue200cite\ue202x\ue201"), "c": node("a", "assistant", "Redone.")}
    return {"id": name, "current_node": "b", "mapping": mapping}


def claude_ai(parent_of_reply="b"):
    def message(name, parent, sender, text):
        content = [{"type": "thinking", "thinking": "Hmm."}, {"type": "text", "text": text}]
        place = {"uuid": name, "parent_message_uuid": parent, "created_at": WHEN}
        return {"sender": sender, "text": "Hmm. " + text, "content": content, **place}

    branches = [
        ("a", "root", "human", "Edited."),
        ("b", "root", "human", FACT),
        ("c", parent_of_reply, "assistant", REPLY),
    ]
    return {"uuid": "one", "chat_messages": [message(*each) for each in branches]}


PLAIN = [{"role": role, "content": text, "created_at": WHEN} for role, text in [("user", FACT), ("assistant", REPLY)]]
FORMS = {
    "claude-code": json_lines(claude()),
    "codex": json_lines(codex()),
    "older-codex": json_lines(codex(older=True)),
    "chatgpt": json.dumps([chatgpt()]),
    "claude-ai": json.dumps([claude_ai()], indent=1),
    "claude-ai with a lost parent": json.dumps([claude_ai("lost")]),
    "list": json.dumps(PLAIN, indent=1),
    "lines": json_lines(PLAIN),
    "object": json.dumps({"messages": PLAIN}, indent=1),
}


def put(reme, content, name="talk.jsonl"):
    return reme.write(reme.home / name, json_lines(content) if isinstance(content, list) else content)


def zipped(reme, members):
    with zipfile.ZipFile(reme.home / "export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return reme.home / "export.zip"


def take(reme, *args, **options):
    return reme.json("reme-memory", "import", *args, **options)[-1]


def said(reme):
    messages = [each for path in reme.files("session/dialog/*.jsonl") for each in records_in(reme.read(path))]
    contents = [message["content"] for message in messages]
    return [content if isinstance(content, str) else content[0]["text"] for content in contents]


def projects(reme):
    return {field(reme.read(path), "project") for path in reme.files("daily/*/*.md")}


def stop_hook(reme, host, file):
    event = {"hook_event_name": "Stop", "session_id": "one", "transcript_path": str(file), "cwd": GONE}
    reme.run("reme-hook", host, stdin=[event])
    with (reme.home / f".{host}/reme/work.lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_only_what_was_said_on_its_own_day(reme, form):
    assert take(reme, put(reme, FORMS[form], "unnamed"))["messages"] == 2
    assert said(reme) == [FACT, REPLY]
    [note] = reme.files("daily/*/*.md")
    assert note.startswith(f"daily/{DAY}/")
    assert "5544" in reme.read(note)
    assert not reme.files("digest/**/*.md")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("form", ["claude-code", "claude-ai", "lines"])
def test_a_bom_and_crlf_change_nothing(reme, form, encoding):
    take(reme, put(reme, ("\ufeff" + FORMS[form].replace("\n", "\r\n")).encode(encoding)))
    assert said(reme) == [FACT, REPLY]


def test_days_are_those_of_the_users_time_zone(reme):
    take(reme, put(reme, claude()), env={"TZ": "Asia/Tokyo"})
    assert reme.files("daily/2025-11-05/*.md")


def test_a_zip_gives_every_shard_and_nothing_else(reme):
    shards = {f"export/conversations-00{n}.json": json.dumps([chatgpt(f"c{n}")]) for n in range(2)}
    assert take(reme, zipped(reme, shards | {"user.json": "{}", "chat.html": "<p>"}))["conversations"] == 2


def test_the_archive_inside_that_of_openais_privacy_portal_is_read(reme):
    inner = zipped(reme, {"conversations.json": FORMS["chatgpt"]}).read_bytes()
    take(reme, zipped(reme, {"User Online Activity/Conversations__user-1.zip": inner, "report.html": "<p>"}))
    assert said(reme) == [FACT, REPLY]


def test_a_compressed_rollout_is_read_and_one_that_is_cut_short_is_named(reme):
    packed = subprocess.run(["zstd"], input=json_lines(codex()).encode(), capture_output=True, check=True).stdout
    cut = put(reme, packed[:-20], "cut.jsonl.zst")
    assert str(cut) in reme.run("reme-memory", "import", cut, expect=2).stderr
    put(reme, packed, ".codex/sessions/2025/11/04/rollout-one.jsonl.zst")
    take(reme, "--codex")
    assert said(reme) == [FACT, REPLY]


def test_the_other_files_of_an_unzipped_export_are_no_failure(reme):
    put(reme, FORMS["chatgpt"], "export/conversations.json")
    put(reme, '{"id": "u", "email": "pat@example.org"}', "export/user.json")
    put(reme, '[{"id": "f", "rating": "thumbs_up", "content": "{}"}]', "export/message_feedback.json")
    take(reme, reme.home / "export")
    assert said(reme) == [FACT, REPLY]


def test_a_chat_marked_not_to_be_remembered_is_left_out(reme):
    take(reme, put(reme, json.dumps([chatgpt(), chatgpt("two", LATER) | {"is_do_not_remember": True}])))
    assert said(reme) == [FACT, REPLY]


def test_undated_lists_that_open_alike_stay_apart(reme):
    chats = [{"messages": [{"role": "user", "content": text} for text in ("Hello", fact)]} for fact in (FACT, LATER)]
    take(reme, put(reme, chats))
    assert len(reme.files("session/dialog/*.jsonl")) == 2


def test_the_flags_find_each_hosts_transcripts_and_projects(reme):
    put(reme, claude(), ".claude/projects/p/one.jsonl")
    put(reme, claude("agent", isSidechain=True), ".claude/projects/p/one/subagents/agent.jsonl")
    put(reme, "{}", ".claude/projects/p/index.json")
    put(reme, codex(), "moved/archived_sessions/rollout.jsonl")
    assert take(reme, "--claude", "--codex", env={"CODEX_HOME": reme.home / "moved"})["files"] == 2
    assert projects(reme) == {f"{GONE}/.git", "git.example/boats/harbour"}


def test_the_flags_import_to_the_workspace_of_the_hooks(reme):
    put(reme, claude(), ".claude/projects/p/one.jsonl")
    put(reme, [{"workspace": str(reme.root)}], ".claude/reme/config.json")
    take(reme, "--claude", env={"REME_WORKSPACE": None})
    assert said(reme) == [FACT, REPLY]


def test_the_project_is_the_conversations_and_not_the_current_folders(reme):
    reme.git("init", reme.cwd)
    reme.git("init", reme.home / "ferry")
    take(reme, put(reme, claude(cwd=str(reme.home / "ferry"))), put(reme, FORMS["chatgpt"], "chats.json"))
    assert projects(reme) == {str(reme.home / "ferry/.git"), None}


def test_a_subfolder_of_a_checkout_that_is_gone_is_the_same_project(reme):
    later = row(2, "user", LATER, cwd=f"{GONE}/src", timestamp="2025-11-06T09:00:00Z")
    take(reme, put(reme, [row(1, "user", FACT), later]))
    assert projects(reme) == {f"{GONE}/.git"}


def test_a_second_run_takes_only_what_is_new(reme):
    file = put(reme, claude())
    take(reme, file)
    before = reme.snapshot()
    assert take(reme, file)["unchanged_files"] == 1
    assert reme.snapshot() == before
    assert take(reme, put(reme, [*claude(), row(10, "user", LATER)]))["messages"] == 1
    assert said(reme) == [FACT, REPLY, LATER]


def test_a_forgotten_conversation_does_not_come_back_with_a_newer_export(reme):
    take(reme, put(reme, FORMS["chatgpt"]))
    reme.run("reme-memory", "forget", "--session=chatgpt-one", "--yes")
    take(reme, put(reme, json.dumps([chatgpt(), chatgpt("two", LATER)])))
    assert FACT not in said(reme)
    assert LATER in said(reme)


@pytest.mark.parametrize("hook_first", [True, False])
@pytest.mark.parametrize(("host", "form"), [("claude", "claude-code"), ("codex", "codex"), ("codex", "older-codex")])
def test_hooks_and_import_do_not_repeat_each_other(reme, host, form, hook_first):
    file = put(reme, FORMS[form])
    if hook_first:
        stop_hook(reme, host, file)
    assert take(reme, file)["messages"] == (0 if hook_first else 2)
    stop_hook(reme, host, file)
    assert said(reme) == [FACT, REPLY]
    assert len(reme.files("daily/*/*.md")) == 1


@pytest.mark.parametrize("rule", ["harbour", GONE, "/nowhere"])
def test_an_excluded_project_stays_out_until_the_rule_goes(reme, rule):
    settings = put(reme, [{"excludeProjects": [rule]}], ".claude/reme/config.json")
    file = put(reme, [*claude(), row(10, "user", LATER, cwd=f"{GONE}/src")])
    report = take(reme, file)
    assert said(reme) == []
    assert report["excluded"] == 1
    settings.unlink()
    assert take(reme, file)["messages"] == 3


def test_unreadable_settings_stop_the_import(reme):
    put(reme, '{"excludeProjects": [', ".codex/reme/config.json")
    assert "config.json" in reme.run("reme-memory", "import", put(reme, claude()), expect=2).stderr
    assert said(reme) == []


def test_a_model_is_used_only_on_request_and_after_its_cost(reme, model):
    take(reme, put(reme, codex(), "first.jsonl"))
    file = put(reme, claude())
    before = reme.snapshot()
    assert take(reme, file, "--engine=model")["estimated_tokens"] > 0
    assert not model.requests
    assert reme.snapshot() == before
    assert take(reme, file, "--engine=model", "--yes")["notes"] == 1
    assert model.requests


def test_what_a_model_failed_on_is_written_by_the_next_run(reme, model):
    file = put(reme, claude())
    answer, model.answer = model.answer, refusal("no such key", 401)
    reme.run("reme-memory", "import", file, "--engine=model", "--yes", expect=2)
    model.answer = answer
    assert take(reme, file, "--engine=model", "--yes")["notes"] == 1
    assert said(reme) == [FACT, REPLY]


@pytest.mark.parametrize("content", ["", "[]", claude()[:1], codex()[:2]])
def test_a_file_with_no_turn_is_reported_each_time(reme, content):
    for file in [put(reme, content)] * 2:
        assert f"{file}: no turn" in reme.run("reme-memory", "import", file).stderr


@pytest.mark.parametrize("content", ["Dear diary", b"PK\3\4cut", '[{"mapping": {', b"\x89PNG\0\0\xff"])
def test_a_damaged_file_is_named_and_the_rest_go_on(reme, content):
    result = reme.run("reme-memory", "import", put(reme, content, "bad.json"), put(reme, claude()), expect=2)
    assert "bad.json" in result.stderr
    assert said(reme) == [FACT, REPLY]


@pytest.mark.parametrize("at", [0, 2, 10])
@pytest.mark.parametrize("damage", ['{"type": "user", "uuid": "cut', "\0" * 20])
def test_a_damaged_line_costs_a_transcript_nothing_else(reme, at, damage):
    lines = FORMS["claude-code"].splitlines()
    take(reme, put(reme, "\n".join([*lines[:at], damage, *lines[at:]])))
    assert said(reme) == [FACT, REPLY]


def test_a_damaged_shard_does_not_hide_the_next(reme):
    file = zipped(reme, {"conversations-000.json": '[{"mapping": {', "conversations-001.json": FORMS["chatgpt"]})
    assert "conversations-000.json" in reme.run("reme-memory", "import", file, expect=2).stderr
    assert said(reme) == [FACT, REPLY]


def test_the_job_stores_what_is_new_in_one_conversation(reme):
    for session in ("one", "two"):
        put(reme, claude(session), f".claude/projects/p/{session}.jsonl")
    assert "stored 2 messages" in reme.run("reme", "auto_memory_cc", "session_id=one").stdout
    assert "nothing new" in reme.run("reme", "auto_memory_cc", "session_id=one").stdout
    assert "no transcript" in reme.run("reme", "auto_memory_cc", "session_id=three").stdout
    assert "cannot name a file" in reme.run("reme", "auto_memory_cc", "session_id=../p/two", expect=2).stderr
    assert said(reme) == [FACT, REPLY]


def test_the_job_gives_its_hint_to_the_model(reme, model):
    put(reme, claude(), ".claude/projects/p/one.jsonl")
    reme.run("reme", "auto_memory_cc", "session_id=one", "memory_hint=Mind the quokka")
    assert "Mind the quokka" in str(model.requests[0].input)
