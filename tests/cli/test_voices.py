"""Only the user's own words become their rules, tastes and life, and all of their words are recorded."""

import pytest

from harness import json_lines
from notes import assistant, capture, digest, stored_texts, user
from test_import import row

RULE = "Always use pnpm in this repository, never npm."
OTHERS = "My name is Ilse Brandt and I live in Graz. I never drink coffee."
OWN = "I am allergic to walnuts."


def stated(reme):
    reme.run("reme-dream")
    return [line for lines in digest(reme).values() for line in lines]


def imported(reme, *rows):
    """The texts that are stored of a transcript."""
    reme.write(reme.cwd / "one.jsonl", json_lines(rows))
    reme.run("reme-memory", "import", "one.jsonl")
    return stored_texts(reme, "claude-code-one")


def result(number, text, error=False, **more):
    return row(
        number, "user", [{"type": "tool_result", "tool_use_id": "t", "content": text, "is_error": error}], **more
    )


def form(number, question, answer):
    return result(number, "Answered.", toolUseResult={"questions": [{}], "answers": {question: answer}})


def queue(operation, content=None, **more):
    said = {"content": content} if content else {}
    return {"type": "queue-operation", "operation": operation, "timestamp": "2025-11-04T23:30:01Z", **said, **more}


@pytest.mark.parametrize(
    "text",
    [
        f"What does she want?\n\n<pasted_content id=1>\n{OTHERS}\n</pasted_content>",
        f"Translate into Dutch: {OTHERS}",
        f"Is this polite enough?\n\nDear Mr Roth,\n\n{OTHERS}",
        f"Any thoughts?\n\n> {OTHERS}",
        f"Have a look.\n\n# Profile\n\n{OTHERS}\n\n# Contact\n\nBy post.",
        f"<wrapper_notes>\n{OTHERS}\n</wrapper_notes>\nCarry on.",
        f"Profile is stale\n\nMedium Severity\n\n{OTHERS}",
        f"Look:\n⏺ Read(profile.txt)\n{OTHERS}",
        f"Pretend that I am a retired pilot. {OTHERS}",
    ],
)
def test_text_that_is_brought_in_or_supposed_stays_in_the_dialog(reme, text):
    capture(reme, [user(text), assistant("Done."), user(OWN)])
    assert stated(reme) == [OWN]
    assert "Graz" in reme.run("reme-search", "Graz").stdout


def test_a_model_is_told_which_words_were_pasted(reme, model):
    capture(reme, [user(f"{OWN}\n<pasted_content id=1>\n{OTHERS}\n</pasted_content>")])
    [request] = model.inputs("write_up")
    assert request["messages"] == [{"speaker": "user", "text": OWN}, {"speaker": "pasted", "text": OTHERS}]


def test_an_approved_plan_gives_its_title_and_no_statement(reme):
    plan = f"Implement the following plan:\n\n# Plan: Export the timetable\n\n{RULE}"
    footer = "\n\nIf you need specific details from before exiting plan mode, read /nowhere/1.jsonl"
    assert imported(reme, row(1, "user", plan + footer, planContent=plan)) == [plan]
    assert (stated(reme), reme.files("daily/*/*.md")) == ([], ["daily/2025-11-04/export-the-timetable.md"])


@pytest.mark.parametrize(
    "marks",
    [
        {"message": {"role": "user", "content": f'<teammate-message teammate_id="a">\n{RULE}\n</teammate-message>'}},
        {"origin": {"kind": "task-notification"}},
    ],
)
def test_another_agent_or_a_timer_is_not_the_user(reme, marks):
    assert imported(reme, row(1, "user", OWN), row(2, "user", RULE) | marks) == [OWN]


def test_the_reason_for_refusing_a_tool_call_is_typed(reme):
    refusal = f"The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n{RULE}"
    assert imported(reme, result(1, refusal), result(2, refusal, error=True)) == [RULE]
    assert stated(reme) == [RULE]


def test_a_rule_typed_into_the_form_stands_by_itself(reme):
    imported(reme, form(1, "Shall I run npm install?", RULE))
    assert stated(reme) == [RULE]


def test_words_typed_while_a_tool_ran_are_stored_without_its_output(reme):
    record = result(1, "Output.")
    record["message"]["content"].append({"type": "text", "text": RULE})
    assert imported(reme, record) == [RULE]


def test_a_lasting_choice_in_the_form_is_kept_with_its_question(reme):
    lasting, passing = "Which database should the booking service use?", "What would you like to do next?"
    texts = imported(reme, form(1, lasting, "Postgres (Recommended)"), form(2, passing, "Commit and push"))
    assert texts == [f"> {lasting}\n\nPostgres (Recommended)", f"> {passing}\n\nCommit and push"]
    assert stated(reme) == [f"{lasting} Postgres."]


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ([queue("remove")], [RULE]),
        ([queue("remove", RULE, reason="absorbed_mid_turn")], [RULE]),
        ([queue("dequeue"), row(2, "user", RULE)], [RULE]),
        ([queue("remove"), row(2, "attachment", "", attachment={"type": "queued_command", "prompt": RULE})], [RULE]),
        ([row(2, "attachment", "", attachment={"type": "queued_command", "prompt": RULE}), queue("remove")], [RULE]),
        ([queue("popAll", RULE)], []),
    ],
)
def test_a_message_typed_in_mid_turn_is_stored_once(reme, rows, kept):
    texts = imported(reme, row(1, "user", "Go on."), queue("enqueue", RULE), *rows, row(3, "assistant", "Done."))
    assert texts == ["Go on.", *kept, "Done."]


def test_a_turn_that_is_rewound_after_its_write_up_does_not_last(reme):
    first = [row(1, "user", "We chose MongoDB for the ledger.", parentUuid="a"), row(2, "assistant", "Good.")]
    imported(reme, *first)
    imported(reme, *first, row(3, "user", RULE, parentUuid="a"))
    assert stated(reme) == [RULE]
