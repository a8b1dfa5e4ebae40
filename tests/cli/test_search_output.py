"""How reme-search prints its hits."""

import re

import pytest

from harness import complaint

STAGING = "digest/wiki/staging.md"
DEPLOY = "daily/2026-03-02/deploy.md"
BODY = "Staging listens on port 8443, behind [[digest/wiki/proxy.md]]."


@pytest.fixture(autouse=True)
def notes(reme):
    reme.write(STAGING, f"---\nname: Staging\n---\n{BODY}\n")
    reme.write("digest/wiki/proxy.md", "---\nname: Proxy\n---\nIt ends TLS.\n")
    reme.write(DEPLOY, f"# Deploy\n\nRolled out to [[{STAGING}|the test box]].\n")


def write_long_note(reme):
    sections = [f"## Part {number}\n\n{'Some filler words go here. ' * 40}A walrus.\n" for number in range(8)]
    reme.write("long.md", "\n".join(["[[digest/wiki/proxy.md]]\n", *sections]))


def test_a_hit_is_a_header_the_passage_and_its_links(reme):
    text = re.sub(r"=\d+\.\d{4}\b", "=N", reme.run("reme-search", "-n1", "8443").stdout)
    assert text == (
        f"========== {STAGING}:4-4 [score=N keyword=N] ==========\n{BODY}\n\n"
        '  outlinks:\n    -> digest/wiki/proxy.md name="Proxy"\n'
        f'  inlinks:\n    <- {DEPLOY} name="Deploy"\n'
    )


def test_a_json_record_has_the_documented_fields(reme):
    (hit,) = reme.json("reme-search", "-n1", "8443")
    assert 0 < hit.pop("score") <= 1
    assert hit.pop("keyword") > 0
    assert hit == {
        "path": STAGING,
        "start_line": 4,
        "end_line": 4,
        "text": BODY,
        "name": "Staging",
        "date": None,
        "outdated": [],
        "outlinks": [{"path": "digest/wiki/proxy.md", "name": "Proxy"}],
        "inlinks": [{"path": DEPLOY, "name": "Deploy"}],
    }
    assert reme.json("reme-search", "rolled")[0]["date"] == "2026-03-02"


def test_passages_are_whole_lines_and_come_by_falling_score(reme):
    write_long_note(reme)
    lines = reme.read("long.md").split("\n")
    hits = reme.json("reme-search", "walrus")
    assert len(hits) == 5
    assert [hit["score"] for hit in hits] == sorted((hit["score"] for hit in hits), reverse=True)
    for hit in hits:
        assert hit["text"] == "\n".join(lines[hit["start_line"] - 1 : hit["end_line"]])


def test_a_note_with_several_hits_shows_its_links_and_its_path_once(reme):
    write_long_note(reme)
    assert reme.run("reme-search", "walrus").stdout.count("outlinks:") == 1
    assert reme.run("reme-search", "-l", "walrus").stdout.splitlines().count("long.md") == 1
    assert reme.run("reme-search", "-0", "-n1", "walrus").stdout == "long.md\0"


def test_links_limits_the_lists(reme):
    for number in range(12):
        reme.write(f"{number}.md", f"[[{STAGING}]]\n")
    for flags, count in [([], 10), (["--links", "2"], 2), (["--links", "0"], 0)]:
        assert len(reme.json("reme-search", "8443", *flags)[0]["inlinks"]) == count


@pytest.mark.parametrize("flags", [[], ["--json"], ["-l"]])
def test_no_hit_prints_nothing_and_exits_1(reme, flags):
    result = reme.run("reme-search", "zeppelin", *flags, expect=1)
    assert (result.stdout, result.stderr) == ("", "")


def test_the_query_may_come_on_stdin_but_may_not_be_empty(reme):
    assert reme.run("reme-search", "-ln1", stdin="port\n8443\n").stdout == STAGING + "\n"
    assert "empty" in complaint(reme.run("reme-search", stdin=" \n", expect=2))


def test_a_budget_bounds_the_text_and_lifts_the_default_limit(reme):
    for number in range(20):
        reme.write(f"{number}.md", "A walrus sleeps here.\n")
    assert len(reme.json("reme-search", "--budget", 21 * 8 + 5, "walrus")) == 8
    assert len(reme.json("reme-search", "--budget", 4000, "-n3", "walrus")) == 3


def test_a_hit_over_the_budget_is_cut_to_whole_lines_from_its_match(reme):
    reme.write("a.md", "Some filler first.\nA walrus sleeps.\nIt snores.\nSome more filler after that.\n")
    (hit,) = reme.json("reme-search", "--budget", 35, "walrus")
    assert (hit["start_line"], hit["end_line"], hit["text"]) == (2, 3, "A walrus sleeps.\nIt snores.")


def test_a_budget_smaller_than_the_best_line_still_gives_its_start(reme):
    reme.write("a.md", "海象" * 100 + "\n")
    (hit,) = reme.json("reme-search", "--budget", 20, "海象")
    assert hit["text"] == "海象" * 3


def test_nodes_lists_digest_notes_by_name_and_description(reme):
    reme.write(STAGING, f"---\nname: Staging\ndescription: The test box\n---\n{BODY}\n")
    text = re.sub(r"\d\.\d{4}", "N", reme.run("reme-search", "--nodes", "test box").stdout)
    assert text == f"[N] {STAGING}\n  name: Staging\n  description: The test box\n"
    assert [hit["description"] for hit in reme.json("reme-search", "--nodes", "test box")] == ["The test box"]
