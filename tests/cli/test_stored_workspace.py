"""A workspace with a bit of everything, as the tools of commit 5c5f0bd left it, opens whole.

workspaces/format-1-5c5f0bd holds a week of invented use, 2 to 9 March 2026. Never write it again, nor mend it: its
flaws are those of real workspaces. Two sentences given to `remember` at once became one statement, in two notes, so
that "Dana owns the forecast." was superseded along with a port. The changes by "acme-large-1" were given to `apply`.
"""

from collections import Counter

import pytest

from hosts import Host
from notes import (
    assert_sound,
    capture,
    digest,
    field,
    found,
    pending,
    review_branches,
    section,
    statements,
    stored_texts,
    user,
)
from service import Service
from stored import restore, says

HEAD = "628d7fb6c0afe2c9400f07cc2e510a8a7b7ac284"
HELD = "763cbd55534e"
MODEL = "acme-large-1"
SHOP, LEDGER = "example.org/acme/shop", "example.org/acme/ledger"

BIKE_RACK = "digest/wiki/bike-rack.md"
BIKE_REPAIRS = "digest/wiki/bike-repairs.md"
DANA = "digest/personal/dana.md"
EXPORT = "digest/procedure/invoice-export-fails.md"
HEATING = "digest/wiki/hartley-heating.md"
POSTGRES = "digest/wiki/postgres.md"
PRINTER = "digest/wiki/printer.md"
STAGING = "digest/wiki/staging.md"

LOCKER = "[[digest/wiki/tool-locker.md|The tool locker]] is beside the bike rack."
DIGEST = {
    "digest/personal/coding-preferences.md": [
        "Always run the linter before you commit.",
        "Do not merge to the release branch until Friday. (said 2026-03-05)",
    ],
    "digest/personal/communication-preferences.md": ["Always answer in British English."],
    DANA: ["[[digest/wiki/staging.md|Staging]] moved to port 9443."],
    "digest/personal/food-preferences.md": ["I like green tea.", "I am allergic to walnuts."],
    "digest/personal/preferences.md": ["Never use floats for money."],
    "digest/personal/priya.md": ["I work at Lumen Labs as a chemist."],
    "digest/personal/tomas.md": ["I adopted a beagle named Biscuit. (said 2026-03-03)"],
    "digest/personal/关于我.md": ["我住在杭州。"],
    "digest/personal/饮食偏好.md": ["我喜欢喝龙井茶。"],
    EXPORT: [
        "The invoice export fails with a timeout error.",
        "The cause was a missing index on the invoices table.",
        "Adding the index fixed the timeout.",
        "I tried a bigger buffer, but that did not help.",
    ],
    BIKE_RACK: ["The bike rack holds 12 bikes under a glass roof.", LOCKER],
    BIKE_REPAIRS: ["The bike rack has a tyre pump."],
    "digest/wiki/fire-drill.md": ["The fire drill is held every June."],
    "digest/wiki/guest-network.md": ["The guest network is called [[digest/wiki/heron.md|Heron]]."],
    HEATING: ["We no longer use Hartley Heating for the boiler."],
    "digest/wiki/heron.md": ["[[digest/wiki/guest-network.md|The guest network]] is called Heron."],
    "digest/wiki/leeds.md": ["The wiki is hosted in Leeds, in rack 7."],
    POSTGRES: ["We chose Postgres 16 for the orders database."],
    PRINTER: ["The office printer is on the third floor.", "We carried the printer up to the third floor."],
    STAGING: ["Staging moved to port 9443."],
    "digest/wiki/tool-locker.md": ["The tool locker is beside the [[digest/wiki/bike-rack.md|bike rack]]."],
}


@pytest.fixture(autouse=True)
def restored(reme):
    restore(reme, "format-1-5c5f0bd")
    reme.env["REME_NOW"] = "2026-03-09T12:00:00Z"


def why(reme, path, words):
    """The origins of the first list item that holds the words."""
    lines = enumerate(reme.read(path).splitlines(), 1)
    number = next(number for number, line in lines if line.startswith("- ") and words in line)
    return reme.json("reme-review", "why", f"{path}:{number}")


def test_its_digest_is_as_it_was_left(reme):
    assert (reme.git("rev-parse", "HEAD"), digest(reme)) == (HEAD, DIGEST)
    assert_sound(reme)
    assert section(says(reme, "reme-note", "read", STAGING), "Superseded") == [
        "Staging listens on port 8080. [[digest/personal/dana.md|Dana]] owns the forecast."
        " (superseded 2026-03-03 by [[daily/2026-03-03/remembered.md]])",
        "Staging moved to port 8443. (superseded 2026-03-04 by [[daily/2026-03-04/remembered.md]])",
    ]
    assert [field(reme.read(path), "project") for path in (POSTGRES, EXPORT, STAGING)] == [SHOP, LEDGER, None]


@pytest.mark.parametrize("command", ["reme doctor", "reme-dream", "reme-resource scan", "reme-index update"])
def test_nothing_is_done_twice(reme, command):
    before = reme.snapshot(without=[".git", ".state", "metadata"])
    says(reme, *command.split())
    assert reme.snapshot(without=[".git", ".state", "metadata"]) == before
    assert (reme.git("rev-parse", "HEAD"), review_branches(reme)) == (HEAD, [f"reme/review/{HELD}"])
    assert says(reme, "reme-dream", "extract") == ""


def test_nothing_is_proposed_again_when_what_was_dreamt_is_lost(reme):
    for path in reme.files(".state/dreamt/*"):
        (reme.root / path).unlink()
    says(reme, "reme-dream")
    passed_over = {"digest/wiki/general-notes.md": ["The garden shed is painted blue."]}  # by that release's judge
    assert (digest(reme), review_branches(reme)) == (DIGEST | passed_over, [f"reme/review/{HELD}"])
    assert_sound(reme)


@pytest.mark.parametrize(
    ("area", "query", "path", "words"),
    [
        ("notes", "staging port", STAGING, "port 9443"),
        ("notes", "Dana forecast", "daily/2026-03-02/remembered.md", "Dana owns the forecast."),
        ("notes", "merge release branch", "digest/personal/coding-preferences.md", "until Friday"),
        ("notes", "invoice export timeout", EXPORT, "timeout"),
        ("notes", "tyre pump", BIKE_REPAIRS, "has a tyre pump"),
        ("notes", "walnuts", "digest/personal/food-preferences.md", "allergic to walnuts"),
        ("notes", "wiki Leeds", "digest/wiki/leeds.md", "in rack 7"),
        ("notes", "Tomas beagle", "digest/personal/tomas.md", "named Biscuit"),
        ("notes", "龙井茶", "digest/personal/饮食偏好.md", "我喜欢喝龙井茶"),
        ("notes", "garden shed", "daily/2026-03-02/green-tea-and-garden-shed.md", "painted blue"),
        ("notes", "denominators", "memory/MEMORY.md", "Added the denominators"),
        ("session", "deploy production", "session/dialog/checkout.jsonl", "until Friday"),
        ("session", "14 tables", "session/dialog/checkout.jsonl", "has 14 tables"),
        ("session", "soup", "session/dialog/club.jsonl", "soup was awful"),
        ("session", "杭州", "session/dialog/hangzhou.jsonl", "我住在杭州"),
        ("session", "canteen closes", "session/dialog/lunch.jsonl", "at 14:30"),
        ("resource", "boiler", "resource/2026-03-03/boiler.md", "every October"),
        ("resource", "toaster", "resource/2026-03-03/prices.csv", "31"),
    ],
)
def test_its_notes_dialogs_and_documents_are_found(reme, area, query, path, words):
    hits = reme.json("reme-search", "--limit=20", "--in", area, query)
    assert any(hit["path"] == path and words in hit["text"] for hit in hits), hits


def test_its_projects_are_kept_apart(reme):
    for project, own in ((SHOP, POSTGRES), (LEDGER, EXPORT)):
        paths = found(reme, "--limit=20", "--project", project, "postgres invoice staging")
        assert {POSTGRES, EXPORT, STAGING} & set(paths) == {own, STAGING}


def test_it_is_linked_recalled_and_served(reme):
    assert "session/dialog/orders.jsonl" in says(reme, "reme-traverse", "--depth=2", POSTGRES)
    assert "port 9443" in Host(reme).conversation().ask("Which port does staging use?")
    with Service(reme) as service:
        assert "port 9443" in service.answer("search", query="staging port")


def test_its_log_has_every_change_and_decision(reme):
    log = reme.json("reme-review", "log")
    assert Counter(record["action"] for record in log) == {
        "CREATE": 23,
        "CORROBORATE": 1,
        "REFINE": 5,
        "CORRECT": 5,
        "RETRACT": 1,
        "MOVE": 1,
        "REJECT": 1,
        "UNDO": 1,
        "REVERT": 1,
        "EDIT": 1,
        "TAG": 1,
        "FORGET": 2,
    }
    assert {record["path"]: record["undone_by"][:7] for record in log if "undone_by" in record} == {
        "digest/wiki/courier.md": "b153b17",
        "digest/wiki/loading-dock.md": "df1d6de",
    }
    assert [(record["action"], record["path"]) for record in log if record.get("model") == MODEL] == [
        ("CORRECT", PRINTER),
        ("CREATE", PRINTER),
        ("MOVE", BIKE_RACK),
        ("RETRACT", HEATING),
        ("REFINE", BIKE_RACK),
    ]


@pytest.mark.parametrize(
    ("path", "words", "commit", "dialog"),
    [
        (STAGING, "port 9443", "1059e51", "remembered"),
        (POSTGRES, "Postgres 16", "aad3337", "checkout"),
        (POSTGRES, "Postgres 16", "532bacf", "orders"),
        (BIKE_RACK, "glass roof", "99398e3", "desk"),
        (BIKE_REPAIRS, "tyre pump", "a3505a9", "desk"),
        (PRINTER, "is on the third floor", "114d28e", "remembered"),
        ("digest/personal/关于我.md", "杭州", "8df8fd1", "hangzhou"),
    ],
)
def test_its_lines_are_traced_to_their_messages(reme, path, words, commit, dialog):
    [origin] = [origin for origin in why(reme, path, words) if origin["commit"].startswith(commit)]
    assert origin["message"]["path"] == f"session/dialog/{dialog}.jsonl"


def test_a_line_written_by_hand_is_traced_to_its_edit(reme):
    [origin] = why(reme, "digest/personal/food-preferences.md", "walnuts")
    assert (origin["commit"][:7], origin["action"], origin["message"]) == ("1552e59", "EDIT", None)


@pytest.mark.parametrize(
    ("day", "path", "held"),
    [
        ("2026-03-02", STAGING, "Staging listens on port 8080. [[digest/personal/dana.md|Dana]] owns the forecast."),
        ("2026-03-03", STAGING, "Staging moved to port 8443."),
        ("2026-03-04", BIKE_RACK, "The bike rack holds 12 bikes."),
        ("2026-03-05", HEATING, "The boiler is serviced every October by Hartley Heating."),
        ("2026-03-06", "digest/wiki/courier.md", "The courier collects parcels on Tuesdays."),
        ("2026-03-07", "digest/wiki/leeds.md", "The wiki is hosted in Leeds."),
    ],
)
def test_its_earlier_days_are_shown_and_searched(reme, day, path, held):
    [note] = reme.json("reme-review", "show", f"--as-of={day}", path)
    assert statements(note["text"]) == [held]
    assert path in found(reme, f"--as-of={day}", held)


@pytest.mark.parametrize(
    ("commit", "changed"),
    [
        pytest.param("1059e51", {STAGING: ["Staging moved to port 8443."]}, id="correct"),
        pytest.param("2bad47a", {"digest/wiki/fire-drill.md": None}, id="accepted"),
        pytest.param("df1d6de", {"digest/wiki/loading-dock.md": ["The loading dock closes at 17:00."]}, id="undo"),
        pytest.param("99398e3", {BIKE_RACK: ["The bike rack holds 12 bikes.", LOCKER]}, id="refine"),
        pytest.param(
            "649ee42",
            {HEATING: [*DIGEST[HEATING], "The boiler is serviced every October by Hartley Heating."]},
            id="retract",
        ),
        pytest.param("ebb7631", {BIKE_RACK: DIGEST[BIKE_RACK] + DIGEST[BIKE_REPAIRS], BIKE_REPAIRS: None}, id="move"),
    ],
)
def test_its_changes_can_be_taken_back(reme, commit, changed):
    says(reme, "reme-review", "undo", commit)
    expected = {path: sorted(lines) for path, lines in (DIGEST | changed).items() if lines}
    assert {path: sorted(lines) for path, lines in digest(reme).items()} == expected
    assert_sound(reme)


def test_its_chain_of_corrections_can_be_taken_back_to_the_start(reme):
    says(reme, "reme-review", "undo", "1059e51")
    says(reme, "reme-review", "undo", "89fe6c4")
    first = "Staging listens on port 8080. [[digest/personal/dana.md|Dana]] owns the forecast."
    assert digest(reme) == DIGEST | {STAGING: [first]}


@pytest.mark.parametrize(
    ("verb", "added"),
    [("accept", {"digest/wiki/archive-room.md": ["The archive room is in the basement."]}), ("reject", {})],
)
def test_its_held_change_can_be_decided(reme, verb, added):
    assert [record["change"] for record in reme.json("reme-review", "pending")] == [HELD]
    says(reme, "reme-review", verb, HELD)
    assert (digest(reme), review_branches(reme)) == (DIGEST | added, [])
    assert_sound(reme)


def test_only_its_queued_message_is_written_up(reme):
    assert {session: count for session, count in pending(reme).items() if count} == {"lunch": 1}
    before = reme.snapshot()
    [note] = reme.json("reme-memory", "flush")
    assert "The canteen closes at 14:30 on Fridays." in reme.read(note["path"])
    assert [path for path in reme.files("daily/*/*") if (reme.root / path).read_bytes() != before.get(path)] == [
        note["path"]
    ]
    assert not any(pending(reme).values())


def test_its_agenda_keeps_the_answers(reme):
    says(reme, "reme-proactive", "refresh")
    topics = {topic["title"]: topic for topic in reme.json("reme-proactive", "--all")}
    assert sorted(topics) == ["Order new keyboards", "Renew the passport", "Staging"]
    assert topics["Renew the passport"]["due"] == "2026-03-20"
    assert topics["Order new keyboards"]["snoozed_until"] == "2026-04-01"
    assert "Book the dentist" in says(reme, "reme-proactive", "reopen", "dentist")


def test_its_study_is_read_and_made_again_alike(reme):
    plan = says(reme, "reme-study", "show")
    assert all(text in plan for text in ("Fractions", "mastery 50%", "Added the denominators", "Decimals", "67%"))
    says(reme, "reme-study", "rebuild")
    assert says(reme, "reme-study", "show") == plan
    assert not reme.files("memory/graphs/edits.jsonl")


@pytest.mark.parametrize("words", ["marmalade lighthouse", "saffron periscope"])
def test_its_forgotten_words_stay_forgotten(reme, words):
    assert found(reme, "--in", "notes,session,resource", words) == []
    assert words not in says(reme, "reme-review", "show", "--as-of=2026-03-08")
    capture(reme, [user(f"The gate is green. Its code is {words}.")], "--date=2026-03-02", session="old")
    assert stored_texts(reme, "old") == ["The gate is green."]


def test_what_was_forgotten_without_a_purge_can_still_be_purged(reme):
    history = reme.git("log", "--all", "--patch")
    assert ("marmalade" in history, "saffron" in history) == (False, True)
    says(reme, "reme-memory", "forget", "--matching", "saffron periscope", "--yes", "--purge-history")
    assert "saffron" not in reme.git("log", "--all", "--patch")
    assert (digest(reme), review_branches(reme)) == (DIGEST, [f"reme/review/{HELD}"])
    assert_sound(reme)


@pytest.mark.parametrize(
    ("query", "words", "status", "successor"),
    [
        ("staging port", "8080", "superseded", "Staging moved to port 9443."),
        ("staging port", "8443", "superseded", "Staging moved to port 9443."),
        ("boiler serviced", "every October", "retracted", "Hartley Heating"),
        ("merge release branch", "until Friday", "lapsed", None),
        ("archive room", "basement", "held", None),
        ("plotter paper", "A1", "rejected", None),
        ("loading dock", "17:00", "undone", None),
        ("courier parcels", "Tuesdays", "undone", None),
        ("bike rack library", "library", "deleted", None),
        ("bike rack holds", "12 bikes", None, None),
        ("tyre pump", "tyre pump", None, None),
    ],
)
def test_its_statements_have_their_status(reme, query, words, status, successor):
    hits = reme.json("reme-search", "-n20", "--in", "notes,session", query)
    marks = [mark for hit in hits for mark in hit["outdated"] if words in mark["text"]]
    assert any(words in hit["text"] for hit in hits)
    assert {mark["status"] for mark in marks} == ({status} if status else set())
    assert all(successor in mark["replaced_by"]["text"] if successor else not mark["replaced_by"] for mark in marks)


def test_the_hashes_of_its_quotes_give_way_to_the_statement_table(reme):
    assert reme.files(".state/local/quotes/*")
    says(reme, "reme-search", "staging")
    assert reme.files(".state/local/quotes/*") == []
