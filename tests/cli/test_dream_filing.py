"""Without a model the digest has few notes, with links on names alone, and an early one can be made again."""

from harness import EXAMPLES
from notes import assert_sound, capture, daily, digest, user
from stored import restore

SHOP = "--project=example.org/team/shop"
FACTS = ["The payment service listens on port 7020.", "We decided to use SQLite for the kiosk."]
RULE = "Never push straight to main."


def test_a_projects_statements_share_its_two_notes(reme):
    capture(reme, [user(text) for text in (*FACTS, RULE)], SHOP)
    reme.run("reme-dream")
    assert digest(reme) == {"digest/personal/shop-rules.md": [RULE], "digest/wiki/shop.md": FACTS}


def test_a_topic_gets_a_note_by_coming_up_again(reme):
    facts = [f"The payment service {rest}." for rest in ("listens on port 7020", "is written in Go", "runs in Dublin")]
    daily(reme, facts[0], "The office printer is on the third floor.")
    reme.run("reme-dream")
    assert list(digest(reme)) == ["digest/wiki/general-notes.md"]
    daily(reme, *facts[1:], name="more")
    reme.run("reme-dream")
    assert digest(reme)["digest/wiki/payment-service.md"] == facts[1:]


def test_a_document_gives_one_note(reme):
    reme.run("reme-resource", "add", EXAMPLES / "analyst/2026-03-02_anchovy-quota.md")
    reme.run("reme-dream")
    assert list(digest(reme)) == ["digest/wiki/peru-cuts-the-anchovy-quota.md"]


def test_only_a_name_is_linked(reme):
    for name in ("Note", "Operations", "Grafana"):
        reme.write(f"digest/wiki/{name.lower()}.md", f"# {name}\n")
    text = "Staging runs in Leeds, not where the crane operators keep a note from [Grafana docs](https://example.org), only `Grafana` or "
    reme.run("reme-memory", "remember", text + "Grafana.")
    reme.run("reme-dream")
    assert digest(reme)["digest/wiki/staging.md"] == [text + "[[digest/wiki/grafana.md|Grafana]]."]


def test_another_language_is_searched_and_what_a_model_adds_is_said_once(reme):
    said = []
    for session, text in enumerate(
        ["Mein Bruder hat am 14. März Geburtstag.", "Meine Schwester wohnt jetzt in Bremen."]
    ):
        capture(reme, [user(text)], session=f"talk-{session}")
        said.append("only a model" in reme.run("reme-dream").stderr)
    assert (said, digest(reme)) == ([True, False], {})
    assert "am 14. März Geburtstag" in reme.run("reme-search", "Bruder").stdout
    assert "only a model" in reme.run("reme", "doctor").stdout


def test_a_redo_rebuilds_an_early_digest_and_one_command_undoes_it(reme):
    restore(reme, "format-1-5c5f0bd")
    reme.env["REME_NOW"] = "2026-03-09T12:00:00Z"
    before = digest(reme)
    assert "reme-dream --redo" in reme.run("reme", "doctor").stdout
    assert "REDO" in {outcome["action"] for outcome in reme.json("reme-dream", "--redo")}
    assert len(digest(reme)) < len(before)
    assert digest(reme)["digest/wiki/staging.md"] == before["digest/wiki/staging.md"]  # it was remembered
    assert "reme-dream --redo" not in reme.run("reme", "doctor").stdout
    assert reme.json("reme-dream", "--redo") == []
    assert_sound(reme)

    reme.run(
        "reme-review", "undo", "--run", reme.git("log", "-1", "--format=%(trailers:key=Reme-Run,valueonly)").strip()
    )
    assert {path: sorted(lines) for path, lines in digest(reme).items()} == {
        path: sorted(lines) for path, lines in before.items()
    }
