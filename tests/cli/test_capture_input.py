"""What `reme-memory add` accepts, what it leaves out, and what it refuses."""

import codecs
import json

import pytest

from harness import complaint, json_lines
from notes import assistant, capture, dialog, stored_texts, user

TEXTS = ["Zoë moved to 杭州 in May.", "Noted. 🎉"]
TALK = [user(TEXTS[0]), assistant(TEXTS[1])]
LINES = json_lines(TALK)

FORMS = {
    "JSON Lines": LINES,
    "no last newline": LINES.rstrip(),
    "blank lines": "\n" + LINES.replace("\n", "\n\n"),
    "array": json.dumps(TALK),
    "indented array": json.dumps(TALK, indent=2),
    "chat request": json.dumps({"model": "any", "messages": TALK}, indent=2),
    "CRLF": LINES.replace("\n", "\r\n"),
    "BOM": codecs.BOM_UTF8 + LINES.encode(),
    "UTF-16LE and CRLF": codecs.BOM_UTF16_LE + LINES.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16BE array": codecs.BOM_UTF16_BE + json.dumps(TALK, ensure_ascii=False).encode("utf-16-be"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_conversation_is_read_however_it_was_saved(reme, form):
    capture(reme, FORMS[form], "--queue", session="piped")
    capture(reme, "", "--queue", reme.write(reme.cwd / "my chat.json", FORMS[form]), session="named")
    assert stored_texts(reme, "piped") == stored_texts(reme, "named") == TEXTS


def test_a_stored_message_has_its_speaker_id_time_and_day(reme):
    capture(reme, [user("Hello there.", id="m1", name="Maya", created_at="2026-02-27T09:15:00Z")], "--queue")
    [record] = dialog(reme)
    assert record.pop("created_at").startswith("2026-02-27T09:15:00")
    assert record == {
        "name": "Maya",
        "role": "user",
        "content": [{"type": "text", "text": "Hello there."}],
        "id": "m1",
        "metadata": {"reme_day": "2026-02-27"},
    }


def test_only_the_text_among_content_blocks_is_kept(reme):
    blocks = [
        {"type": "thinking", "thinking": "Let me see.", "text": "Let me see."},
        {"type": "text", "text": "First part."},
        {"type": "tool_use", "name": "shell", "input": {"command": "ls"}},
        {"type": "image", "source": {"data": "AAAA"}},
        {"type": "output_text", "text": "Second part."},
    ]
    capture(reme, [assistant(blocks)], "--queue")
    assert stored_texts(reme) == ["First part.\n\nSecond part."]


def test_tool_traffic_and_system_prompts_are_dropped(reme):
    messages = [
        {"role": "system", "content": "Be helpful."},
        user("List the files."),
        assistant(None, tool_calls=[{"function": {"name": "ls"}}]),
        {"role": "tool", "content": "a.txt"},
        user([{"type": "tool_result", "content": [{"type": "text", "text": "a.txt"}]}]),
        assistant("There is one.", reasoning_content="Count them."),
    ]
    assert capture(reme, messages, "--queue") == [{"session_id": "talk", "queued": 2}]
    assert stored_texts(reme) == ["List the files.", "There is one."]


@pytest.mark.parametrize(
    "content",
    [
        "<reme-context>\nAn old memory.\n</reme-context>\nWhat now?",
        'What now? <reme-context source="hook">An old memory.</reme-context>',
        "What now?\n<reme-context>\nAn old memory, cut sh",
        "<think>Hmm.</think>What now?",
        "\x1b[31mWhat now?\x1b[0m",
    ],
)
def test_recalled_context_reasoning_and_colour_codes_are_cut_out(reme, content):
    capture(reme, [user(content)], "--queue")
    assert stored_texts(reme) == ["What now?"]


def test_merely_mentioning_the_context_tag_loses_no_text(reme):
    text = "The hook wraps hits in <reme-context> before the prompt."
    capture(reme, [user(text)], "--queue")
    assert stored_texts(reme) == [text]


@pytest.mark.parametrize("nothing", ["", "[]", '{"role": "tool", "content": "output"}'])
def test_input_with_no_messages_succeeds_and_stores_nothing(reme, nothing):
    assert capture(reme, nothing) == []
    assert reme.files("session/**/*.jsonl") == reme.files("daily/**/*") == []


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ('{"role": "user", "content": "cut sh', ":3"),
        ("Hello, this is prose.", ":3"),
        ("42", "JSON object"),
        ('{"content": "Hi"}', "needs a role"),
        ('{"role": "Maya", "content": "Hi"}', "is not a role"),
        ('{"role": "user"}', "needs a content"),
        ('{"role": "user", "content": "Hi", "created_at": "last week"}', "is not a time"),
    ],
)
def test_one_bad_message_refuses_the_whole_batch_in_one_line(reme, bad, words):
    result = reme.run("reme-memory", "add", "--session", "talk", stdin=LINES + bad, expect=2)
    assert complaint(result).startswith("reme-memory: ")
    assert words in result.stderr
    assert (result.stdout, reme.snapshot()) == ("", {})


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--session", "../x"], "../x"),
        (["--session", "a/b"], "a/b"),
        (["--session", ""], "session"),
        (["--session", "two\nlines"], "session"),
        (["--session", "x" * 300], "session"),
        (["--date", "2026-02-30"], "2026-02-30"),
        (["--date", "03/02/2026"], "03/02/2026"),
        (["--engine", "magic"], "magic"),
        (["--no-such-flag"], "--no-such-flag"),
        (["missing.jsonl"], "missing.jsonl"),
    ],
)
def test_a_bad_argument_is_named_in_one_line_and_nothing_is_stored(reme, flags, words):
    result = reme.run("reme-memory", "add", *flags, stdin=LINES, expect=2)
    assert words in complaint(result)
    assert (result.stdout, reme.snapshot()) == ("", {})
    assert list(reme.root.parent.rglob("*.jsonl")) == []
