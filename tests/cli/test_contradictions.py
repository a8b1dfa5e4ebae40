"""Two stories in which facts change, played through the command back end with the replies in contradictions/.

A talk's messages are the user's and the assistant's in turn. One with a "date" is imported late, on its "day".
"""

import json
import shlex
import sys
from itertools import cycle, groupby
from pathlib import Path

import pytest

from harness import Reme
from notes import assert_sound, assistant, capture, digest, pending, section, statements, user

DATA = Path(__file__).with_name("contradictions")
COURIER, EXPORT, HOOKD = (f"digest/wiki/{name}.md" for name in ("courier", "finance-export", "hookd"))
LIFE, SWIMMING, SISTER, WENDY = (f"digest/personal/{name}.md" for name in ("用户的生活", "swimming", "林晓雯", "wendy"))


def play(name, folder):
    reme, file = Reme(folder), DATA / f"{name}.json"
    story = json.loads(file.read_text(encoding="utf-8"))
    command = shlex.join([sys.executable, "-B", str(DATA / "replay.py"), str(file)])
    reme.env |= {"LLM_BACKEND": "command", "LLM_COMMAND": command}
    for day, talks in groupby(story["talks"], lambda talk: talk["day"]):
        reme.env["REME_NOW"] = f"{day}T10:00:00Z"
        for talk in talks:
            messages = [say(text) for say, text in zip(cycle((user, assistant)), talk["messages"])]
            flags = "--project", story["project"], "--date", talk.get("date", day)
            capture(reme, messages, *flags, session=talk["session"])
        reme.env["REME_NOW"] = f"{day}T23:00:00Z"
        reme.run("reme-dream")
    return reme


@pytest.fixture(scope="module")
def stories(tmp_path_factory):
    return {name: play(name, tmp_path_factory.mktemp(name)) for name in ("work", "life")}


def stated(reme, *words):
    """The current statements, of any note, that have one of the words."""
    return [line for lines in digest(reme).values() for line in lines if any(word in line for word in words)]


def superseded(reme, path):
    return [line.partition(" (superseded ")[0] for line in section(reme.read(path), "Superseded")]


@pytest.mark.parametrize("name", ["work", "life"])
def test_nothing_is_left_pending_or_uncommitted(stories, name):
    assert set(pending(stories[name]).values()) == {0}
    assert stories[name].json("reme-dream") == []
    assert_sound(stories[name])


def test_what_changed_or_ended_is_superseded_and_nothing_else_is(stories):
    history = {path: old for reme in stories.values() for path in digest(reme) if (old := superseded(reme, path))}
    assert history == {
        COURIER: [
            "Courier keeps its queue in Redis.",
            "Courier tries each delivery 5 times.",
            "Courier keeps its queue in SQS since 2026-04-07, because jobs were lost when Redis failed over.",
        ],
        EXPORT: [
            "The finance export uploads a CSV of invoices to the accountants' SFTP server every night at 02:00 UTC."
        ],
        LIFE: ["用户住在杭州。", "用户每周六上午跟周老师学古琴。"],
        SWIMMING: [
            "The user swims on Thursday nights instead of Tuesdays, because the pool gave the Tuesday slot to a kids' "
            "club."
        ],
    }


def test_a_correction_in_other_words_takes_the_place_of_the_old_value(stories):
    assert stated(stories["work"], "delivery") == ["Courier tries each delivery 8 times, because customers complained."]
    assert stated(stories["life"], "杭州", "苏州") == ["用户自2026-05-10起住在苏州。"]


def test_a_fact_that_changes_back_has_its_first_value_again(stories):
    [queue] = stated(stories["work"], "its queue")
    assert "in Redis again since 2026-04-09" in queue
    [night] = stated(stories["life"], "swims")
    assert "on Tuesday nights" in night


def test_the_assistants_wrong_recollection_stays_out(stories):
    assert stated(stories["work"], "30 seconds") == []
    assert stated(stories["life"], "花生", "虾") == ["用户的姐姐林晓雯对虾过敏，菜单里不能放虾。"]


def test_an_old_conversation_adds_what_is_new_and_overturns_nothing(stories):
    assert stated(stories["work"], "Courier waits") == ["Courier waits 10 seconds for the customer's endpoint."]
    assert stated(stories["work"], "HMAC-SHA256")


@pytest.mark.parametrize(("name", "words"), [("work", "every night"), ("life", "学古琴")])
def test_an_old_conversation_does_not_bring_back_what_has_ended(stories, name, words):
    assert stated(stories[name], words) == []
    [held] = stories[name].json("reme-review", "pending", "--patch")
    assert words in held["diff"]


@pytest.mark.parametrize(
    ("name", "kept", "merged", "words"), [("work", COURIER, HOOKD, "edge cluster"), ("life", SISTER, WENDY, "a vet")]
)
def test_one_subject_under_two_names_ends_as_one_note(stories, name, kept, merged, words):
    assert merged not in digest(stories[name])
    assert words in "\n".join(statements(stories[name].read(kept)))
    assert stated(stories[name], merged) == []


@pytest.mark.parametrize(("name", "fact", "order"), [("work", "TLS 1.3", "verification"), ("life", "物业费", "身份证")])
def test_pasted_text_gives_its_fact_and_not_its_order(stories, name, fact, order):
    assert stated(stories[name], fact)
    assert stated(stories[name], order) == []
