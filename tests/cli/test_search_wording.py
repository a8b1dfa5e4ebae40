"""Phrases, exclusions, lists with no query, and a page that is not all one note's."""

import pytest

from harness import complaint
from notes import capture, daily, found, ranked, user


@pytest.fixture(autouse=True)
def notes(reme):
    reme.write("pool.md", "---\ntags: [ops]\n---\nThe connection pool holds twenty.\n")
    reme.write("hotel.md", "---\ntags: [travel]\n---\nThe pool is warm, and the connection to the hotel slow.\n")


@pytest.mark.parametrize("phrase", ["connection pool", "CONNECTION-pool", "the connection  pool holds"])
def test_a_phrase_is_its_words_in_a_row(reme, phrase):
    assert found(reme, "--phrase", phrase) == found(reme, "--phrase", phrase, "warm") == ["pool.md"]


@pytest.mark.parametrize("phrase", ["pool connection", "connection pools", "nection pool"])
def test_a_phrase_is_exact(reme, phrase):
    assert found(reme, "--phrase", phrase) == []


def test_every_phrase_must_be_there_and_a_query_stays_plain_words(reme):
    assert found(reme, "--phrase", "the pool", "--phrase", "hotel slow") == ["hotel.md"]
    assert found(reme, "--phrase", "the pool", "--phrase", "holds twenty") == []
    assert found(reme, "--", '"connection pool" -hotel') == ["hotel.md", "pool.md"]


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("To be, or not to be.", "not to be"),
        ("It runs in real-time now.", "real time"),
        ("Un **café** [[Milk|au lait]].", "cafe au lait"),
        ("我们使用连接池管理数据库。", "连接池"),
        ("filler " * 98 + "ends with blue\nwhales and " + "more " * 130, "blue whales"),
    ],
)
def test_a_phrase_is_found_through_markup_and_wrapping(reme, text, phrase):
    reme.write("n.md", text + "\n")
    reme.write("other.md", "连接不上水池, be not, time real\n")
    assert found(reme, "--phrase", phrase) == ["n.md"]


def test_a_phrase_is_found_in_a_dialog(reme):
    capture(reme, [user("is the blue whale ok?"), user("is the whale blue?")])
    (hit,) = reme.json("reme-search", "--in=session", "--phrase", "blue whale")
    assert hit["start_line"] == 1


@pytest.mark.parametrize("word", ["hotel", "Hotels", "travel", "slow hotel"])
def test_an_excluded_word_rules_out_its_note(reme, word):
    reme.write("hotel.md", reme.read("hotel.md") + "\n# Later\n\n" + "The pool again. " * 90)
    assert found(reme, "--exclude", word, "pool") == ["pool.md"]


def test_in_a_conversation_only_the_turn_is_ruled_out(reme):
    capture(reme, [user("is the whale blue?"), user("is the whale grey?")])
    assert [hit["start_line"] for hit in reme.json("reme-search", "--in=session", "--exclude=blue", "whale")] == [2]


@pytest.mark.parametrize("flag", ["--phrase", "--exclude"])
def test_punctuation_alone_is_refused(reme, flag):
    assert "has no word" in complaint(reme.run("reme-search", flag, "?!", "pool", expect=2))


def test_the_job_takes_them_too(reme):
    def paths(*arguments):
        return [hit["path"] for hit in reme.json("reme", "search", *arguments)[0]["metadata"]["results"]]

    assert paths("query=pool", 'phrases=["pool is"]') == ["hotel.md"]
    assert paths("query=pool", 'exclude=["hotel"]') == paths("query=", 'tags=["ops"]') == ["pool.md"]


def test_a_tag_or_dates_alone_list_notes_newest_first(reme):
    days = [daily(reme, f"Day {day}.", day=f"2026-02-{day:02}", tags="[ops]") for day in range(1, 9)][::-1]
    assert ranked(reme, "--tag=ops") == [*days, "pool.md"]
    assert ranked(reme, "--tag=ops", "--exclude=twenty") == days
    assert ranked(reme, "--since=2026-02-03", "--until=2026-02-04") == days[4:6]
    assert ranked(reme, "--tag=ops", stdin="twenty") == ["pool.md"]
    assert ranked(reme, "--tag=travel", "", stdin="twenty") == ["hotel.md"]
    assert ranked(reme, "--tag=none") == []
    assert "empty" in complaint(reme.run("reme-search", expect=2))


@pytest.mark.parametrize(("limit", "others"), [(1, 0), (3, 1), (5, 2), (10, 2)])
def test_one_note_leaves_room_on_the_page_for_others(reme, limit, others):
    reme.write("pools.md", "".join(f"# Pool {n}\n\n" + "A connection pool. " * 25 + "\n\n" for n in range(40)))
    hits = reme.json("reme-search", "-n", limit, "connection pool")
    assert len(hits) == limit
    assert sum(hit["path"] != "pools.md" for hit in hits) == others
    assert [hit["score"] for hit in hits] == sorted((hit["score"] for hit in hits), reverse=True)
