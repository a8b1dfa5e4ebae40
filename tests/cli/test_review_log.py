"""Reading the digest's history: log, show and why, and the statements that have lost their source."""

import codecs

import pytest

from changes import (
    BACKUPS,
    CORRECTION,
    FRIDAY,
    HOST,
    MONDAY,
    NEW_PORT,
    OLD_PORT,
    STAGING,
    add,
    apply,
    change,
    confirm,
    create,
    replace,
)
from notes import assistant, capture, daily, user

RACK = "digest/wiki/rack.md"


def log(reme, *args, **options):
    return [entry["action"] for entry in reme.json("reme-review", "log", *args, **options)]


def why(reme, text, path=STAGING):
    """The origins of the first list item that begins with the text."""
    lines = reme.read(path).splitlines()
    number = next(i for i, line in enumerate(lines, 1) if line.startswith(f"- {text}"))
    return reme.json("reme-review", "why", f"{path}:{number}")


def cited(origins):
    return [(origin["action"], origin["source"] and origin["source"]["path"]) for origin in origins]


def sourceless(reme):
    return [found for found in reme.json("reme-index", "check", expect=None) if found.get("kind") == "source_gone"]


def test_with_no_history_nothing_is_found_and_no_repository_is_made(reme):
    for verb in ("log", "pending"):
        assert reme.json("reme-review", verb, expect=1) == []
    assert not (reme.root / ".git").exists()


def test_the_log_is_newest_first_and_filters_by_path_date_action_and_run(reme, staging):
    apply(reme, CORRECTION, create(add(HOST), path=RACK, name="Rack"), env={"REME_NOW": "2026-03-04T09:00:00Z"})
    assert log(reme) == ["CREATE", "CORRECT", "CREATE"]
    assert log(reme, STAGING) == ["CORRECT", "CREATE"]
    assert log(reme, "--since", "2026-03-03") == ["CREATE", "CORRECT"]
    assert log(reme, "--until", "2026-03-03") == log(reme, "--date", "2026-03-02") == ["CREATE"]
    assert log(reme, "--action", "correct") == ["CORRECT"]
    [latest] = reme.json("reme-review", "log", "-n", 1)
    assert log(reme, "--run", latest["run"]) == ["CREATE", "CORRECT"]
    assert log(reme, "digest/personal", expect=1) == []


def test_show_gives_the_evidence_and_a_word_diff(reme, staging):
    [outcome] = apply(reme, CORRECTION)
    shown = reme.run("reme-review", "show", outcome["change"]).stdout
    assert f'"{NEW_PORT}" ({FRIDAY})' in shown
    assert "Staging listens on port [-8080.-]{+8443.+}" in shown
    assert reme.run("reme-review", "show", outcome["commit"][:7]).stdout == shown
    assert "\033[32m8443.\033[m" in reme.run("reme-review", "show", "--color", "always").stdout


def test_chinese_is_compared_by_character_and_traced(reme):
    old, new = "测试环境的机房在上海。", "测试环境的机房在北京。"
    first, second = daily(reme, old, day="2026-02-23"), daily(reme, "今天天气很好。", new)
    path = "digest/wiki/测试环境.md"
    apply(reme, create(add(old, first), path=path), change("CORRECT", replace(old, new, second), path=path))
    assert "测试环境的机房在[-上海-]{+北京+}。" in reme.run("reme-review", "show").stdout
    [origin] = why(reme, new, path)
    assert (origin["quote"], origin["source"]["path"], origin["source"]["line"]) == (new, second, 6)


def test_why_leads_to_the_message(reme, model):
    capture(reme, [user(HOST), assistant("Noted, thank you."), user(OLD_PORT, id="m3")])
    reme.run("reme-dream")
    [origin] = why(reme, OLD_PORT)
    assert (origin["action"], origin["quote"], origin["message"]["id"]) == ("CREATE", OLD_PORT, "m3")
    assert origin["model"] and origin["message"]["verbatim"]
    assert OLD_PORT in reme.read(origin["source"]["path"]).splitlines()[origin["source"]["line"] - 1]


def test_why_lists_each_source_and_what_ended_a_statement(reme, staging):
    apply(reme, change("CORROBORATE", confirm(HOST)), CORRECTION)
    assert cited(why(reme, HOST)) == [("CREATE", MONDAY), ("CORROBORATE", FRIDAY)]
    assert cited(why(reme, NEW_PORT)) == [("CORRECT", FRIDAY)]
    assert cited(why(reme, OLD_PORT)) == [("CREATE", MONDAY), ("CORRECT", FRIDAY)]


def test_why_follows_a_move(reme, staging):
    apply(reme, change("MOVE", {"op": "move", "old": HOST, "to": RACK}))
    assert cited(why(reme, HOST, RACK)) == [("CREATE", MONDAY), ("MOVE", None)]


def test_why_follows_a_note_that_was_renamed_by_hand(reme, staging):
    reme.git("mv", STAGING, RACK)
    reme.git("commit", "-m", "Rename it")
    assert ("CREATE", MONDAY) in cited(why(reme, HOST, RACK))


def test_why_tells_a_line_written_by_hand(reme, staging):
    reme.write(STAGING, reme.read(STAGING).replace("Leeds", "York"))
    assert cited(why(reme, "Staging runs")) == [(None, None)]
    apply(reme, BACKUPS)
    assert cited(why(reme, "Staging runs")) == [("EDIT", None)]


def test_why_gives_the_source_as_it_was_once_that_is_rewritten(reme, staging):
    daily(reme, "Nothing of the kind.", day="2026-02-23")
    [origin] = why(reme, HOST)
    assert origin["source"] == {"path": MONDAY, "line": 6, "text": f"user: {HOST}", "changed": True}


def test_why_credits_a_preference_to_the_user_and_not_to_the_assistant_who_asked(reme):
    source = daily(reme, "assistant: Do you want short replies in English?", "I want short replies in English.")
    edit = add("Wants short replies in English.", source, quote="want short replies in English")
    apply(reme, create(edit, path="digest/personal/replies.md"))
    [origin] = why(reme, "Wants", "digest/personal/replies.md")
    assert origin["source"]["text"] == "user: I want short replies in English."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_why_reads_notes_saved_on_windows(reme, staging, encoding):
    number = reme.read(STAGING).splitlines().index(f"- {HOST}") + 1
    for path in (STAGING, MONDAY):
        reme.write(path, codecs.encode(reme.read(path).replace("\n", "\r\n"), encoding))
    [origin] = reme.json("reme-review", "why", f"{STAGING}:{number}")
    assert (origin["action"], origin["source"]["line"], origin["source"]["changed"]) == ("CREATE", 6, False)


@pytest.mark.parametrize("args", [["why", STAGING], ["why", f"{STAGING}:999"], ["show", "feedbeef"], ["undo"]])
def test_what_names_nothing_is_an_error(reme, staging, args):
    assert reme.run("reme-review", *args, expect=2).stderr.startswith("reme-review: ")


def test_check_reports_a_statement_only_when_all_its_sources_are_gone(reme, staging):
    apply(reme, change("CORROBORATE", confirm(HOST)))
    assert sourceless(reme) == []
    (reme.root / MONDAY).unlink()
    [finding] = sourceless(reme)
    assert reme.read(finding["path"]).splitlines()[finding["line"] - 1] == f"- {OLD_PORT}"
