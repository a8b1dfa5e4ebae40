"""What `reme-memory forget` removes from the workspace's files, and what it leaves."""

import pytest

from changes import (
    BACKUPS,
    CORRECTION,
    FIRST,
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
    write_evidence,
)
from harness import complaint
from notes import (
    assert_sound,
    bullets,
    capture,
    daily,
    digest,
    found,
    pending,
    review_branches,
    sources,
    stored_texts,
    user,
)

RACK = "Staging runs in the Leeds rack."
SECRET = "Staging is paid for by Zorblat."
LUNCH = "Lunch is at noon."
NOTE = "daily/2026-03-02/staging.md"
EITHER_WAY = pytest.mark.parametrize(
    "target", [("--matching", "zorblat"), ("--session", "private")], ids=lambda t: t[1]
)


def forget(reme, *args, **options):
    return reme.json("reme-memory", "forget", "--yes", *args, **options)


def files_with(reme, word, without=(".git",)):
    """The files that hold a word in their name or bytes."""
    forms = [word.lower().encode(encoding) for encoding in ("utf-8", "utf-16-le")]
    files = reme.snapshot(without).items()
    return [path for path, data in files if any(form in (path.encode() + data).lower() for form in forms)]


def converse(reme):
    """Two sessions, dreamt into one note. Only `private` tells the secret."""
    capture(reme, [user(RACK), user(LUNCH)])
    reme.run("reme-dream")
    capture(reme, [user(SECRET)], session="private")
    reme.run("reme-dream")
    assert digest(reme)[STAGING] == [RACK, SECRET]


def stage_from_sessions(reme):
    """As the `staging` fixture, with the notes being those of the sessions `monday` and `friday`."""
    write_evidence(reme)
    for path, session in [(MONDAY, "monday"), (FRIDAY, "friday")]:
        reme.write(path, reme.read(path).replace("name: talk\n", f"name: talk\nsession_id: {session}\n"))
    apply(reme, FIRST)


@EITHER_WAY
@pytest.mark.parametrize("flags", [(), ("--purge-history",)], ids=["plain", "purge"])
def test_a_preview_lists_what_would_go_and_writes_nothing(reme, model, target, flags):
    converse(reme)
    before = reme.snapshot()
    records = reme.json("reme-memory", "forget", *target, *flags)
    assert {record["kind"] for record in records if "Zorblat" in record.get("text", "")} == {
        "message",
        "daily",
        "digest",
    }
    assert not any(record.get("removed") for record in records)
    assert reme.snapshot() == before


@EITHER_WAY
def test_it_goes_from_every_file_and_the_rest_stays(reme, model, embedder, target):
    converse(reme)
    reme.run("reme-index")
    reme.run("reme-search", "--in", "notes,session", "zorblat")
    forget(reme, *target)
    assert files_with(reme, "zorblat") == []
    assert digest(reme) == {STAGING: [RACK], "digest/wiki/lunch.md": [LUNCH]}
    assert stored_texts(reme) == [RACK, LUNCH]
    assert not any(pending(reme).values())
    assert found(reme, "--no-vectors", "--in", "notes,session", "zorblat") == []
    assert_sound(reme)


@EITHER_WAY
def test_no_link_is_left_broken(reme, model, target):
    converse(reme)
    forget(reme, *target)
    reme.run("reme-index", "check")


def test_a_preview_lists_a_statement_that_begins_with_a_link(reme):
    reme.write(STAGING, f"- {RACK}\n- [[digest/wiki/money.md|Money]] comes from Zorblat.\n")
    assert "comes from Zorblat" in reme.run("reme-memory", "forget", "--matching", "zorblat").stdout


def test_only_whole_words_match_and_only_their_sentences_go(reme, model):
    capture(reme, [user("Staging is up. Ask ANN about it. Annual plans are due."), user("Joanna planned it.")])
    forget(reme, "--matching", "ann")
    left = ["Staging is up. Annual plans are due.", "Joanna planned it."]
    assert stored_texts(reme) == left
    assert bullets(reme.read(NOTE)) == [f"user: {text}" for text in left]
    assert reme.files(".git/**/*") == []


def test_an_abbreviation_does_not_end_the_sentence_that_goes(reme):
    capture(reme, [user("Staging is up. I am being treated for gout by Dr. Zorblat on Mondays.")], "--queue")
    forget(reme, "--matching", "zorblat")
    assert stored_texts(reme) == ["Staging is up."]


def test_lines_around_a_forgotten_sentence_are_not_joined(reme):
    capture(reme, [user("Staging is up. Zorblat pays.\n\n- back it up\n- test it")], "--queue")
    forget(reme, "--matching", "zorblat")
    assert [line for line in stored_texts(reme)[0].split("\n") if line] == [
        "Staging is up.",
        "- back it up",
        "- test it",
    ]


def test_chinese(reme):
    capture(reme, [user("我住在杭州。我的医生是王小明。我对花生过敏。")])
    reme.run("reme-memory", "remember", "王小明的诊所在西湖边。")
    reme.run("reme-dream")
    forget(reme, "--matching", "王小明")
    assert files_with(reme, "王小明") == []
    assert stored_texts(reme) == ["我住在杭州。我对花生过敏。"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("path", [NOTE, STAGING])
def test_line_endings_and_encoding_survive(reme, path, encoding):
    def note(*lines):
        return "\r\n".join(["---", "name: Staging  # mine", "---", "", *lines, ""]).encode(encoding)

    file = reme.write(path, note(f"- {RACK}", f"- {SECRET}", f"- {LUNCH}"))
    forget(reme, "--matching", "zorblat")
    assert file.read_bytes() == note(f"- {RACK}", f"- {LUNCH}")


@pytest.mark.parametrize(
    "text",
    [
        "---\nname: Staging\ndescription: >\n  Paid for by\n  Zorblat\ntags:\n  - ops\n  - zorblat\n---\n\n",
        "---\nname: Staging\npayer:\n  company: Zorblat\n---\n\n",
        "---\nname: Staging\n# payer: Zorblat\n---\n\n",
        "---\nname: Staging\nproject: github.com/zorblat/shop\n---\n\n",
        "## Zorblat\n\n",
        "| Who | What |\n|---|---|\n| Zorblat | pays |\n| Pat | runs |\n\n",
        "- [[digest/wiki/money.md]] says that Zorblat pays.\n",
        "- See [[digest/wiki/money.md|Zorblat]].\n",
        "- See [[Zorblat]].\n",
    ],
    ids=["folded", "nested", "comment", "project", "heading", "table", "after a link", "label", "link"],
)
@pytest.mark.parametrize("path", [NOTE, STAGING])
def test_the_words_go_from_any_part_of_a_handwritten_note(reme, path, text):
    reme.write(path, f"{text}- {RACK}\n")
    forget(reme, "--matching", "zorblat")
    assert files_with(reme, "zorblat") == []
    assert RACK in reme.read(path)


@pytest.mark.parametrize("path", [NOTE, STAGING])
def test_words_wrapped_over_lines_go(reme, path):
    reme.write(path, f"Staging is paid for by Zorblat\nHoldings this year.\n\n{RACK}\n")
    forget(reme, "--matching", "Zorblat Holdings")
    assert reme.read(path).strip() == RACK


@pytest.mark.parametrize("path", [NOTE, STAGING])
def test_a_wrapped_statement_goes_whole(reme, path):
    reme.write(path, f"- {RACK}\n- Zorblat does not want\n  the logs to be deleted.\n")
    forget(reme, "--matching", "zorblat")
    assert reme.read(path) == f"- {RACK}\n"


def test_a_note_that_is_named_after_the_words_is_renamed_and_links_follow(reme, model):
    capture(reme, [user("Zorblat pays."), user(RACK)])
    reme.run("reme-dream")
    forget(reme, "--matching", "zorblat")
    assert files_with(reme, "zorblat") == []
    assert digest(reme) == {STAGING: [RACK]}
    assert sources(reme.read(STAGING)) == reme.files("daily/*/*.md")
    reme.run("reme-index", "check")
    capture(reme, [user(LUNCH)])
    [note] = reme.files("daily/*/*.md")
    assert bullets(reme.read(note)) == [f"user: {RACK}", f"user: {LUNCH}"]


def test_a_name_that_holds_the_words_as_a_slug_goes(reme, model):
    capture(reme, [user("O'Zorblat pays."), user(RACK)])
    reme.run("reme-dream")
    forget(reme, "--matching", "O'Zorblat")
    assert files_with(reme, "zorblat") == []


def test_a_folder_that_is_named_after_the_words_goes(reme):
    reme.write("digest/wiki/zorblat/contract.md", "- The contract ends in May.\n")
    forget(reme, "--matching", "zorblat")
    assert not (reme.root / "digest/wiki/zorblat").exists()
    assert digest(reme) == {}


@pytest.mark.parametrize("word", ["user", "name", "sources", "daily", "backs", "superseded", "talk"])
def test_a_word_of_the_format_that_nobody_said_removes_no_statement(reme, model, staging, word):
    apply(reme, CORRECTION)
    capture(reme, [user(LUNCH)])
    before = reme.read(STAGING)
    forget(reme, "--matching", word)
    assert digest(reme) == {STAGING: [NEW_PORT, HOST]}
    assert len(bullets(reme.read(STAGING))) == len(bullets(before))
    assert LUNCH in reme.read("daily/2026-03-02/lunch.md")


def test_words_that_occur_nowhere_change_no_note(reme, staging):
    reme.write("digest/wiki/odd.md", "\ufeff# Odd\r\n\n\n* one  \n\ttwo")
    before = reme.snapshot([".state", ".git", "session"])
    forget(reme, "--matching", "zorblat")
    assert reme.snapshot([".state", ".git", "session"]) == before


def test_a_statement_that_shares_a_quote_with_the_words_but_not_the_words_stays(reme):
    source = daily(reme, f"{RACK} {SECRET}")
    apply(reme, create(add(RACK, source, quote=f"{RACK} {SECRET}"), add(SECRET, source)))
    forget(reme, "--matching", "zorblat")
    assert digest(reme) == {STAGING: [RACK]}


@pytest.mark.parametrize("session, left", [("monday", [HOST]), ("friday", [OLD_PORT, HOST])])
def test_a_corroborated_statement_outlives_either_session(reme, session, left):
    stage_from_sessions(reme)
    apply(reme, change("CORROBORATE", confirm(HOST)))
    forget(reme, "--session", session)
    assert digest(reme) == {STAGING: left}
    assert sources(reme.read(STAGING)) == reme.files("daily/*/*.md")


@pytest.mark.parametrize("session, gone, kept", [("monday", "8080", "8443"), ("friday", "8443", "8080")])
def test_either_side_of_a_correction_goes_alone(reme, session, gone, kept):
    stage_from_sessions(reme)
    apply(reme, CORRECTION)
    forget(reme, "--session", session)
    assert gone not in reme.read(STAGING)
    assert kept in reme.read(STAGING)
    reme.run("reme-index", "check")


def test_a_superseded_statement_stays_when_the_note_that_ended_it_is_named_after_the_words(reme, staging):
    source = daily(reme, NEW_PORT, SECRET, name="zorblat")
    apply(reme, change("CORRECT", replace(OLD_PORT, NEW_PORT, source)))
    forget(reme, "--matching", "zorblat")
    assert OLD_PORT in reme.read(STAGING)


def test_a_refinement_goes_without_taking_what_another_session_said(reme, staging):
    fuller = "Staging runs in the Leeds rack of Zorblat."
    source = daily(reme, fuller, session_id="private")
    apply(reme, change("REFINE", replace(HOST, fuller, source)))
    forget(reme, "--session", "private")
    reme.run("reme-dream", "--date", "2026-02-23")
    assert files_with(reme, "zorblat") == []
    assert "Leeds" in str(digest(reme))


def test_a_moved_statement_goes_with_its_session(reme):
    stage_from_sessions(reme)
    apply(reme, BACKUPS, change("MOVE", {"op": "move", "old": HOST, "to": "digest/wiki/racks.md"}))
    assert HOST in digest(reme)["digest/wiki/racks.md"]
    forget(reme, "--session", "monday")
    assert digest(reme) == {STAGING: ["Backups run every night."]}


def test_a_handwritten_line_outlives_the_session(reme):
    stage_from_sessions(reme)
    reme.write(STAGING, reme.read(STAGING).replace(f"- {HOST}\n", f"- {HOST}\n- {LUNCH}\n"))
    forget(reme, "--session", "monday")
    assert digest(reme) == {STAGING: [LUNCH]}


@EITHER_WAY
def test_a_held_change_goes_and_another_stays(reme, staging, target):
    source = daily(reme, SECRET, session_id="private")
    _, other = apply(reme, change("REFINE", add(SECRET, source)), BACKUPS, flags=["--review"])
    forget(reme, *target)
    assert review_branches(reme) == [f"reme/review/{other['change']}"]


def test_files_that_it_may_not_edit_are_listed(reme):
    paths = ["resource/bill.txt", "mine.md", "resource/zorblat.txt"]
    for path, text in zip(paths, [SECRET, SECRET, LUNCH], strict=True):
        reme.write(path, text)
    places = str([record for record in forget(reme, "--matching", "zorblat") if record["kind"] == "out_of_reach"])
    assert [word for word in [*paths, "transcripts", "remotes", "paraphrases"] if word not in places] == []
    assert reme.read("mine.md") == SECRET


@pytest.mark.parametrize("args", [(), ("--matching", "?!"), ("--matching", "a", "--session", "b")])
def test_bad_usage(reme, args):
    assert complaint(reme.run("reme-memory", "forget", "--yes", *args, expect=2))
    assert reme.snapshot() == {}
