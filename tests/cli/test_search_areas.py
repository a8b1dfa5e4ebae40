"""Notes, resources and dialogs: which of them a search reads."""

import pytest

from notes import assistant, capture, daily, found, user

NOTE, RESOURCE, DIALOG = "wiki/staging.md", "resource/runbook.txt", "session/dialog/talk.jsonl"


@pytest.fixture(autouse=True)
def files(reme):
    reme.write(NOTE, "Staging listens on port 8443.\n")
    reme.write(RESOURCE, "Restart staging with the blue lever.\n")
    chat = [user("Is staging up?"), assistant("Yes, since noon."), user('The "canary" lives in Leeds.')]
    capture(reme, chat, "--queue")


def test_a_good_hit_in_the_notes_keeps_the_others_out(reme):
    assert found(reme, "staging") == [NOTE]


def test_dialogs_and_resources_fill_in_where_notes_have_no_good_hit(reme):
    assert found(reme, "canary") == [DIALOG]
    assert reme.json("reme-search", "staging blue lever")[0]["path"] == RESOURCE


@pytest.mark.parametrize(
    ("flags", "paths"),
    [
        ("--in notes", [NOTE]),
        ("--in resource", [RESOURCE]),
        ("--in session,notes", [DIALOG, NOTE]),
        ("--in session --in resource --in session", [RESOURCE, DIALOG]),
    ],
)
def test_in_sets_the_areas_outright(reme, flags, paths):
    assert found(reme, *flags.split(), "staging lever canary") == paths


def test_a_hit_in_a_dialog_is_the_speaker_and_the_words(reme):
    hit = reme.json("reme-search", "canary")[0]
    assert (hit["start_line"], hit["end_line"], hit["date"]) == (3, 3, "2026-03-02")
    assert hit["text"] == 'user: The "canary" lives in Leeds.'
    assert found(reme, "created_at") == []


def test_a_line_that_is_no_message_stops_no_other(reme):
    reme.write(DIALOG, "{torn\n" + reme.read(DIALOG))
    assert reme.json("reme-search", "canary")[0]["start_line"] == 4


def test_words_in_both_a_daily_note_and_its_dialog_are_printed_once(reme):
    daily(reme, 'The "canary" lives in Leeds.')
    hits = reme.json("reme-search", "--in", "notes,session", "canary")
    assert sum("canary" in hit["text"] for hit in hits) == 1


def test_each_message_has_its_own_date(reme):
    capture(reme, [user("The canary moved to York.")], "--queue", "--date", "2026-03-05")
    hits = reme.json("reme-search", "--since", "2026-03-04", "canary")
    assert [hit["text"] for hit in hits] == ["user: The canary moved to York."]


def test_remeignore_and_file_types_bound_the_other_areas(reme):
    reme.write("resource/photo.png", "lever\n")
    assert found(reme, "lever") == [RESOURCE]
    reme.write(".remeignore", "session/\n*.txt\n")
    assert found(reme, "lever canary") == []


def test_the_index_counts_them(reme):
    (record,) = reme.json("reme-index")
    assert (record["notes"], record["resources"], record["dialogs"]) == (1, 1, 1)
