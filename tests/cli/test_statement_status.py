"""Every reader agrees on which lines stand, and marks the others with what replaced them."""

import re
import shutil

import pytest

from changes import CORRECTION, FIRST, MONDAY, NEW_PORT, OLD_PORT, STAGING, add, apply, change, create, replace
from hosts import Host, repository
from notes import assistant, capture, daily, user
from service import Service

QUESTION = "Which port does staging listen on?"
MOVED = "Staging moved to port 8443."
ECHO = "According to my notes, staging is on port 8080."


def say(reme, day, *messages, flags=()):
    """One conversation on a day of February, and a dream."""
    capture(reme, list(messages), "--date", f"2026-02-{day:02}", session=f"day-{day}")
    reme.run("reme-dream", *flags)


def marks(reme, query, *flags):
    """The status of each marked sentence, by the folder at the top of its path."""
    hits = reme.json("reme-search", "-n20", *flags, query)
    return {(hit["path"].split("/")[0], mark["text"]): mark["status"] for hit in hits for mark in hit["outdated"]}


def unmarked(text, words):
    lines = [line for line in text.splitlines() if words in line and not re.match(r"\s+(->|<-)", line)]
    return [line for line in lines if not re.search(r"\[(superseded|undone|rejected|withdrawn|held)", line)]


@pytest.fixture
def corrected(reme):
    say(reme, 1, user(OLD_PORT))
    say(reme, 5, user(QUESTION), assistant(ECHO))
    say(reme, 9, user(MOVED))


def test_the_successor_leads_even_without_the_words_of_the_question(reme, corrected):
    first, *others = reme.json("reme-search", QUESTION)
    assert (first["path"], first["date"], first["outdated"]) == (STAGING, "2026-02-09", [])
    assert MOVED in first["text"]
    [old] = [hit for hit in others if hit["path"].startswith("daily/2026-02-01")]
    assert old["text"] == f"- user: {OLD_PORT}" == reme.read(old["path"]).splitlines()[old["start_line"] - 1]
    assert old["outdated"] == [
        {
            "line": old["start_line"],
            "text": OLD_PORT,
            "status": "superseded",
            "since": "2026-02-09",
            "replaced_by": {"path": STAGING, "line": 10, "text": MOVED, "date": "2026-02-09"},
        }
    ]
    assert f"{OLD_PORT} [superseded 2026-02-09; now: {MOVED}]" in reme.run("reme-search", QUESTION).stdout


def test_an_edited_successor_is_still_the_successor(reme, corrected):
    reme.write(STAGING, reme.read(STAGING).replace("8443", "9443"))
    shown = reme.run("reme-search", QUESTION).stdout
    assert f"{OLD_PORT} [superseded 2026-02-09; now: Staging moved to port 9443.]" in shown


def test_the_message_and_the_assistants_echo_are_marked_too(reme, corrected):
    assert marks(reme, "staging port", "--in", "session") == {
        ("session", OLD_PORT): "superseded",
        ("session", ECHO): "superseded",
    }


def test_the_service_chat_and_both_kinds_of_hook_agree(reme, corrected):
    host = Host(reme)
    with Service(reme) as service:
        answers = [service.answer("search", query=QUESTION), reme.run("reme", "chat", f"query={QUESTION}").stdout]
        contexts = [host.conversation().ask(QUESTION)]
        host.configure(mcpUrl=f"http://127.0.0.1:{service.port}/mcp")
        contexts.append(host.conversation().ask(QUESTION))
    for answer in answers:
        assert answer.index("8443") < answer.index("8080")
        assert unmarked(answer, "8080") == []
    for context in contexts:
        assert re.search(rf"{STAGING}:[\d-]+ \(2026-02-09\)\n> - {MOVED}", context)
        assert "8080" not in context


def test_a_chain_of_corrections_leads_to_the_one_that_holds(reme, corrected):
    say(reme, 12, user("Staging moved to port 9443."))
    hits = reme.json("reme-search", "-n20", QUESTION)
    assert {mark["replaced_by"]["text"] for hit in hits for mark in hit["outdated"]} == {"Staging moved to port 9443."}


def test_undoing_a_correction_turns_the_marks_round(reme, corrected):
    reme.run("reme-review", "undo", "--last")
    assert OLD_PORT in reme.json("reme-search", QUESTION)[0]["text"]
    assert marks(reme, "staging port") == {("daily", MOVED): "undone"}


def revert(reme):
    reme.git("revert", "--no-edit", "HEAD")


def delete_branch(reme):
    reme.git("branch", "-D", reme.git("branch", "--list", "reme/review/*").strip())


@pytest.mark.parametrize(
    ("flags", "act", "status"),
    [
        ([], revert, "undone"),
        ([], lambda reme: (reme.root / STAGING).unlink(), "deleted"),
        ([], lambda reme: reme.write(STAGING, reme.read(STAGING).replace("8080", "9090")), "edited"),
        (["--review"], lambda reme: None, "held"),
        (["--review"], lambda reme: reme.run("reme-review", "reject", "--all"), "rejected"),
        (["--review"], delete_branch, "rejected"),
    ],
)
def test_what_a_person_decides_shows_at_once(reme, flags, act, status):
    say(reme, 1, user(OLD_PORT), flags=flags)
    act(reme)
    assert marks(reme, QUESTION) == {("daily", OLD_PORT): status}
    assert "8080" not in Host(reme).conversation().ask(QUESTION)


def test_a_line_that_is_moved_or_reworded_still_stands(reme, evidence):
    apply(reme, FIRST, change("REFINE", replace(OLD_PORT, "Staging listens on TCP port 8080.", MONDAY, quote=OLD_PORT)))
    assert marks(reme, "staging port rack") == {}
    (reme.root / STAGING).rename(reme.root / "digest/wiki/servers.md")
    assert marks(reme, "Leeds rack", "--under", "daily").get(("daily", "Staging runs in the Leeds rack.")) is None


def test_only_the_outdated_sentence_of_a_line_is_marked_or_left_out(reme):
    say(reme, 1, user(f"{OLD_PORT} The guest network is called Heron."))
    say(reme, 9, user(MOVED))
    assert marks(reme, "guest network", "--under", "daily") == {("daily", OLD_PORT): "superseded"}
    answer = reme.run("reme", "search", "query=guest network", "under=daily", "current_only=true").stdout
    assert "Heron" in answer
    assert "8080" not in answer


def test_the_same_words_in_another_project_still_stand(reme):
    for name in ("shop", "blog"):
        capture(reme, [user(OLD_PORT)], "--date=2026-02-01", session=name, cwd=repository(reme, name))
    capture(reme, [user(MOVED)], session="later", cwd=repository(reme, "shop"))
    reme.run("reme-dream")
    assert marks(reme, QUESTION, "--project=blog") == {}
    assert marks(reme, QUESTION, "--project=shop")["daily", OLD_PORT] == "superseded"


def test_a_true_line_may_speak_of_being_superseded(reme):
    line = "RFC 2616 (superseded by RFC 9110) defines the Kestrel caching headers."
    apply(reme, create(add(line, daily(reme, line))))
    assert line in Host(reme).conversation().ask("Which RFC defines the Kestrel caching headers?")


def test_an_earlier_day_has_the_marks_of_that_day(reme, evidence):
    apply(reme, FIRST, env={"REME_NOW": "2026-02-23T23:00:00Z"})
    apply(reme, CORRECTION, env={"REME_NOW": "2026-02-27T23:00:00Z"})
    assert marks(reme, QUESTION, "--as-of=2026-02-24") == {}
    first, second = reme.json("reme-search", "--as-of=2026-02-28", "staging port 8080")
    assert NEW_PORT in first["text"]
    assert second["outdated"][0]["replaced_by"]["text"] == NEW_PORT


@pytest.mark.parametrize(
    "damage", [shutil.rmtree, lambda folder: next(folder.glob("*.sqlite")).write_text("junk" * 999)]
)
def test_the_table_is_made_again_from_the_history(reme, corrected, damage):
    before = reme.json("reme-search", "-n20", QUESTION)
    damage(reme.root / ".state/local")
    shutil.rmtree(reme.root / "metadata")
    result = reme.run("reme-search", QUESTION)
    assert (result.stderr, reme.json("reme-search", "-n20", QUESTION)) == ("", before)


def test_the_table_reads_only_the_commits_that_are_new(reme, corrected):
    first = reme.git("rev-list", "--max-parents=0", "HEAD")
    for day in range(10, 20):
        say(reme, day, user(f"The Heron{day} network has {day} routers."), flags=[])
    (reme.root / ".git/objects" / first[:2] / first[2:]).unlink()
    reme.git("commit", "--allow-empty", "-m", "Nothing", expect=0)
    assert ("daily", OLD_PORT) in marks(reme, QUESTION)


def test_the_listing_has_what_was_decided_when_each_was_written(reme):
    capture(
        reme, [user("Never merge to the release branch until Friday."), user(OLD_PORT)], cwd=repository(reme, "shop")
    )
    reme.run("reme-dream")
    rule, fact = reme.json("reme-review", "statements")
    fields = ("kind", "voice", "project", "date", "last_day", "status")
    assert [rule[key] for key in fields] == [
        "rule",
        "typed",
        "example.org/team/shop",
        "2026-03-02",
        "2026-03-06",
        "current",
    ]
    assert [fact[key] for key in fields] == ["fact", "typed", "example.org/team/shop", "2026-03-02", None, "current"]
    [source] = fact["sources"]
    assert OLD_PORT in reme.read(source["path"]).splitlines()[source["line"] - 1]
    shop = "digest/wiki/shop.md"
    assert (
        reme.run("reme-review", "statements", shop).stdout == f"{shop}:{fact['line']}  2026-03-02  fact  {OLD_PORT}\n"
    )


def test_a_rule_lapses_after_its_last_day(reme):
    capture(reme, [user("Never merge to the release branch until Friday."), user("I prefer small pull requests.")])
    reme.run("reme-dream")
    host = Host(reme)
    reme.env["REME_NOW"] = "2026-03-06T20:00:00Z"
    assert "Never merge" in host.conversation().start()
    reme.env["REME_NOW"] = "2026-03-07T08:00:00Z"
    brief = host.conversation().start()
    assert "small pull requests" in brief
    assert "Never merge" not in brief + host.conversation().ask("Can I merge to the release branch?")
    assert set(marks(reme, "merge to the release branch").values()) == {"lapsed"}
