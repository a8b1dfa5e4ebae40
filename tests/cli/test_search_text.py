"""Which text a query finds."""

import pytest

from notes import found

NOTES = {
    "a.md": "The engine is written in C++ throughout.",
    "b.md": "The driver is written in C throughout.",
    "heap.md": "Raise --max-old-space-size when node runs out of heap.",
    "d.md": "We pinned the library at 1.0.21 for now.",
    "e.md": "We pinned the library at 1.21.0 for now.",
    "f.md": "The crash comes from parseUserConfig in config_loader.py.",
    "g.md": "宁德时代的毛利率在第三季度上升。",
    "h.md": "周末去杭州喝茶，顺便修好了Redis连接池。",
    "i.md": "Zoë runs the café.",
    "j.md": "---\nname: Walrus\ndescription: About tusks\nmemory_tags: [arctic]\n---\nIt sleeps.",
    "k.md": "来週は東京でカンファレンスに参加します。",
    "l.md": "내일서울에서회의가있습니다.",
    "m.md": "พรุ่งนี้จะไปกรุงเทพเพื่อประชุม",
    "n.md": "Disable fork-ts-checker while src/app.ts is open.",
    "o.md": "A fork of the checker for ts lives in src, with its own app.",
    "p.md": "Set maxRetryCount and retry_delay_ms.",
    "q.md": "The statistics are done in R.",
    "hamlet.md": "To be or not to be.",
    "s.md": "Send the re\u0301sume\u0301 to Malmo\u0308.",
    "t.md": "We migrated the databases to Kubernetes.",
}


@pytest.mark.parametrize(
    ("query", "path"),
    [
        ("C++", "a.md"),
        ("--max-old-space-size", "heap.md"),
        ("1.0.21", "d.md"),
        ("1.21.0", "e.md"),
        ("parseUserConfig", "f.md"),
        ("parse user", "f.md"),
        ('Traceback:\n  File "/app/config_loader.py", line 3, in <module>\nKeyError: (*[', "f.md"),
        ("毛利率", "g.md"),
        ("宁德时代毛利率怎么样？", "g.md"),
        ("茶", "h.md"),
        ("redis", "h.md"),
        ("ZOE cafe", "i.md"),
        ("cafe\u0301", "i.md"),
        ("engines", "a.md"),
        ("walrus", "j.md"),
        ("tusks", "j.md"),
        ("arctic", "j.md"),
        ("東京", "k.md"),
        ("カンファレンス", "k.md"),
        ("서울", "l.md"),
        ("회의", "l.md"),
        ("กรุงเทพ", "m.md"),
        ("fork-ts-checker", "n.md"),
        ("src/app.ts", "n.md"),
        ("app.ts", "n.md"),
        ("maxOldSpaceSize", "heap.md"),
        ("maxretrycount", "p.md"),
        ("retry_delay_ms", "p.md"),
        ("delay", "p.md"),
        ("R", "q.md"),
        ("C", "b.md"),
        ("to be or not to be", "hamlet.md"),
        ("r\u00e9sum\u00e9", "s.md"),
        ("MALMO", "s.md"),
        ("migrating a database", "t.md"),
        ("kubernetes zeppelin", "t.md"),
    ],
)
def test_a_query_is_plain_words(reme, query, path):
    for name, text in NOTES.items():
        reme.write(name, text + "\n")
    assert reme.run("reme-search", "-ln1", "--", query).stdout == path + "\n"


@pytest.mark.parametrize("typo", ["kuberntes", "kubernetse", "kubbernetes", "kubernates", "Kuberentes"])
def test_a_word_that_matches_nothing_is_taken_for_a_typo(reme, typo):
    reme.write("a.md", "We run Kubernetes.\n")
    reme.write("b.md", "We run Nomad.\n")
    (hit,) = reme.json("reme-search", typo)
    assert hit["path"] == "a.md"
    assert hit["score"] < reme.json("reme-search", "kubernetes")[0]["score"]


def test_a_word_that_occurs_or_is_short_is_not_taken_for_a_typo(reme):
    reme.write("a.md", "The trial starts at the port.\n")
    reme.write("b.md", "The trail starts here.\n")
    assert found(reme, "trail") == ["b.md"]
    assert found(reme, "part") == []


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_note_is_read_however_it_was_saved(reme, encoding, newline):
    reme.write("a.md", "---\nname: Zoë\n---\nThe café\nopens at nine.\n".replace("\n", newline).encode(encoding))
    (hit,) = reme.json("reme-search", "café")
    assert (hit["name"], hit["start_line"], hit["text"]) == ("Zoë", 4, "The café\nopens at nine.")


@pytest.mark.parametrize("fields", ["name: [broken", "name: a: b", 'name: "open'])
def test_broken_frontmatter_costs_a_warning_and_the_body_still_counts(reme, fields):
    reme.write("bad.md", f"---\n{fields}\n---\nwalrus\n")
    result = reme.run("reme-search", "-l", "walrus")
    assert result.stdout == "bad.md\n"
    assert result.stderr.startswith("reme-search: bad.md:")


def test_binary_and_empty_files_do_not_stop_a_search(reme):
    reme.write("binary.md", bytes(range(256)) * 20)
    reme.write("empty.md", "")
    reme.write("a.md", "walrus")
    assert reme.run("reme-search", "-l", "walrus").stdout == "a.md\n"


def test_a_passage_is_found_by_the_heading_above_it(reme):
    filler = "Some filler words go here. " * 40
    reme.write("a.md", f"# Trips\n\n## Lisbon\n\n### Hotel\n\n{filler}Casa.\n\n## Oslo\n\n### Hotel\n\n{filler}Hus.\n")
    assert reme.json("reme-search", "oslo hotel")[0]["text"].endswith("Hus.")


def test_superseded_text_ranks_last(reme):
    reme.write("digest/wiki/a.md", "- It moved to port 8443.\n\n## Superseded\n\n- Staging listens on port 8080.\n")
    reme.write("b.md", "Any port in a storm.\n")
    hits = reme.json("reme-search", "staging listens on port 8080")
    assert ["Superseded" in hit["text"] for hit in hits] == [False, False, True]
