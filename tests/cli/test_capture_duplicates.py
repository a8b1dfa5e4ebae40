"""A message is stored once, however often and from wherever it is sent."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from notes import assistant, bullets, capture, pending, stored_texts, user


def said(words):
    return [user(word) for word in words.split()]


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        pytest.param("a b c", "a b c", id="the same batch"),
        pytest.param("a b", "a b c", id="a part already stored whole"),
        pytest.param("a b c d", "a b c d", id="the transcript has grown"),
        pytest.param("b c d", "a b c d", id="a window that overlaps the tail"),
        pytest.param("d a", "a b c d a", id="old words said again"),
        pytest.param("a d", "a b c a d", id="a prefix that is not the tail"),
    ],
)
def test_without_ids_only_what_is_new_is_appended(reme, second, expected):
    capture(reme, said("a b c"), "--queue")
    capture(reme, said(second), "--queue")
    assert stored_texts(reme) == expected.split()


def test_the_same_words_from_the_other_speaker_are_a_new_message(reme):
    capture(reme, [user("Thanks.")], "--queue")
    capture(reme, [assistant("Thanks.")], "--queue")
    assert stored_texts(reme) == ["Thanks.", "Thanks."]


def test_ids_tell_a_repeated_message_from_repeated_words(reme):
    capture(reme, [user("yes", id="1"), user("no", id="2"), user("no", id="2")], "--queue")
    capture(reme, [user("no", id="2"), user("yes", id="3"), user("yes", id="1")], "--queue")
    assert stored_texts(reme) == ["yes", "no", "yes"]


@pytest.mark.parametrize("lose_state", [False, True])
def test_a_resumed_session_does_not_store_its_parents_messages_again(reme, lose_state):
    parent = [user("first", id="u1"), assistant("second", id="a1")]
    capture(reme, parent, "--queue", session="parent")
    if lose_state:
        shutil.rmtree(reme.root / ".state")
    capture(reme, [*parent, user("third", id="u2")], "--queue", session="fork")
    assert stored_texts(reme, "fork") == ["third"]


def test_sessions_that_each_number_their_messages_from_one_lose_nothing(reme):
    capture(reme, [user("apples", id="1")], "--queue", session="one")
    capture(reme, [user("pears", id="1")], "--queue", session="two")
    assert stored_texts(reme, "two") == ["pears"]


def test_without_ids_two_sessions_may_say_the_same(reme):
    capture(reme, said("a b"), "--queue", session="one")
    capture(reme, said("a b"), "--queue", session="two")
    assert pending(reme) == {"one": 2, "two": 2}


def test_a_growing_transcript_with_no_session_id_stays_one_session(reme):
    [first] = reme.json("reme-memory", "--queue", stdin=said("a b"))
    reme.run("reme-memory", "--queue", stdin=said("a b c"))
    assert pending(reme) == {first["session_id"]: 3}


def test_the_same_add_again_makes_no_model_call_and_changes_no_byte(reme, model):
    capture(reme, said("a b"))
    before = reme.snapshot()
    assert capture(reme, said("a b"), env={"REME_NOW": "2026-03-09T08:00:00Z"}) == []
    assert reme.snapshot() == before
    assert model.tasks() == ["write_up"]


def test_losing_the_state_writes_nothing_up_twice(reme, model):
    [note] = capture(reme, said("a b"))
    shutil.rmtree(reme.root / ".state")
    assert pending(reme) == {"talk": 0}
    capture(reme, said("a b c"))
    assert bullets(reme.read(note["path"])) == ["user: a", "user: b", "user: c"]


def test_a_line_torn_by_a_crash_does_not_swallow_the_next_message(reme, model):
    capture(reme, said("a"), "--queue")
    path = "session/dialog/talk.jsonl"
    reme.write(path, reme.read(path) + '{"role": "user", "cont')
    [note] = capture(reme, said("a b"))
    assert bullets(reme.read(note["path"])) == ["user: a", "user: b"]


def at_once(function, items):
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(function, items))


def test_adds_to_one_session_at_once_store_and_write_each_message_once(reme, model):
    texts = [f"Fact {letter}" for letter in "abcd"]
    at_once(lambda text: capture(reme, [user(text, id=text)]), texts * 2)
    assert sorted(stored_texts(reme)) == texts
    [path] = reme.files("daily/*/*.md")
    assert bullets(reme.read(path)) == [f"user: {text}" for text in stored_texts(reme)]


def test_sessions_added_at_once_on_one_subject_each_get_a_note_in_the_day_index(reme, model):
    sessions = list("abcdef")
    results = at_once(lambda session: capture(reme, [user(f"Staging {session}")], session=session), sessions)
    for session, [note] in zip(sessions, results, strict=True):
        assert bullets(reme.read(note["path"])) == [f"user: Staging {session}"]
        assert f"[[{note['path']}]]" in reme.read("daily/2026-03-02.md")
