"""The jobs node_search, traverse, graph_snapshot, list_tags and reindex."""

import shutil

import pytest

from notes import daily
from test_job_files import any_saved_form, call, refusal

OOLONG, KETTLE, TALK = "digest/wiki/oolong.md", "digest/procedure/kettle.md", "daily/2026-03-02/talk.md"


@pytest.fixture(autouse=True)
def notes(reme):
    head = "---\nname: Oolong\ndescription: Brewing notes\nmemory_tags: [tea, Hot  Water]\n---\n"
    reme.write(OOLONG, f"{head}Steep it. [[{KETTLE}#Heat]] [[missing]] [[{TALK}]] `[[code.md]]`\n")
    reme.write(KETTLE, "---\nname: Kettle\nmemory_tags: [TEA]\n---\nBoil it.\n")
    daily(reme, f"I bought oolong and a [[{KETTLE}]].")


def depths(reme, **arguments):
    return {node["path"]: node["depth"] for node in call(reme, "traverse", **arguments)[0]["nodes"]}


def test_node_search_lists_digest_notes_however_many_daily_notes_match(reme):
    for number in range(120):
        daily(reme, "Oolong oolong oolong.", name=f"oolong-{number}")
    answer, metadata = call(reme, "node_search", query="oolong")
    assert answer.startswith("=== node_search query='oolong' hits=1/100 ===\n[")
    assert answer.endswith(f"] {OOLONG}\n  name: Oolong\n  description: Brewing notes")
    assert [hit["path"] for hit in metadata["hits"]] == [OOLONG]


def test_node_search_takes_a_limit_and_says_when_nothing_matches(reme):
    assert call(reme, "node_search", query="steep boil")[1]["counts"]["returned"] == 2
    assert call(reme, "node_search", query="steep boil", limit=1)[1]["counts"]["returned"] == 1
    assert call(reme, "node_search", query="walrus")[0].endswith("\n(no digest hits)")


def test_traverse_goes_in_the_direction_and_to_the_depth_asked(reme):
    assert depths(reme, path=OOLONG, direction="OUT") == {OOLONG: 0, KETTLE: 1, TALK: 1, "missing": 1}
    assert depths(reme, path=TALK, direction="in") == {TALK: 0, OOLONG: 1}
    assert depths(reme, path=KETTLE, depth=2) == {KETTLE: 0, OOLONG: 1, TALK: 1, "missing": 2}
    assert depths(reme, path=[KETTLE, KETTLE.replace("/", "\\"), TALK], depth=0) == {KETTLE: 0, TALK: 0}


def test_traverse_takes_an_unknown_start_as_a_node(reme):
    (node,) = call(reme, "traverse", path="typo.md")[0]["nodes"]
    assert (node["path"], node["indexed"]) == ("typo.md", False)


def test_traverse_says_when_it_is_cut_and_keeps_no_loose_edge(reme):
    answer, metadata = call(reme, "traverse", path=OOLONG, limit=2)
    assert metadata == {"truncated": True, "total_nodes": 4}
    assert [(edge["source"], edge["target"]) for edge in answer["edges"]] == [(OOLONG, TALK)]


@pytest.mark.parametrize(
    ("job", "arguments", "said"),
    [
        ("traverse", {"path": []}, "path"),
        ("traverse", {"path": ""}, "path"),
        ("traverse", {"path": OOLONG, "depth": -1}, "depth"),
        ("traverse", {"path": OOLONG, "direction": "up"}, "direction"),
        ("node_search", {"query": " "}, "query"),
        ("list_tags", {"page": 0}, "page"),
        ("list_tags", {"page_size": 1001}, "page_size"),
        ("list_tags", {"order_by": "size"}, "order_by"),
        ("reindex", {"scope": "some"}, "scope"),
    ],
)
def test_a_bad_argument_is_named(reme, job, arguments, said):
    assert said in refusal(reme, job, **arguments)[0]


def test_the_snapshot_has_the_buckets_their_notes_and_the_daily_notes_cited(reme):
    reme.write("digest/loose.md", f"[[{OOLONG}]]\n")
    daily(reme, "Nothing links here.", name="alone")
    answer, _ = call(reme, "graph_snapshot")
    roots = ["virtual:wiki", "virtual:personal", "virtual:procedure"]
    assert [node["id"] for node in answer["nodes"]] == [*roots, TALK, KETTLE, OOLONG]
    assert [(edge["source"], edge["target"], edge["target_anchor"]) for edge in answer["edges"]] == [
        (OOLONG, TALK, None),
        (OOLONG, KETTLE, "Heat"),
        ("virtual:procedure", KETTLE, None),
        ("virtual:wiki", OOLONG, None),
    ]


def test_tags_are_folded_ordered_and_paged(reme):
    water, tea = ["hot_water", 1], ["tea", 2]
    whole = {"total_tags": 2, "total_pages": 1, "page": 1, "range": [1, 2], "items": [water, tea]}
    assert call(reme, "list_tags")[0] == whole
    assert call(reme, "list_tags", order="desc")[0]["items"] == [tea, water]
    assert call(reme, "list_tags", order_by="file_count", page_size=1, page=2)[0]["items"] == [water]
    assert call(reme, "list_tags", page=2)[0] == whole | {"page": 2, "range": [0, 0], "items": []}


@any_saved_form
def test_no_tag_is_lost_to_an_encoding_an_odd_name_or_its_place_in_the_list(reme, saved):
    reme.write("a.md", saved("---\nname: 2026\ndescription:\nmemory_tags: [a, b, c, d]\n---\nCafé.\n"))
    assert [tag for tag, _ in call(reme, "list_tags")[0]["items"]] == ["a", "b", "c", "d", "hot_water", "tea"]


def test_every_job_sees_a_change_at_once(reme):
    call(reme, "reindex")
    call(reme, "write", path=OOLONG, content="Walrus.", metadata={"memory_tags": ["zoo"]})
    assert [hit["path"] for hit in call(reme, "node_search", query="walrus")[1]["hits"]] == [OOLONG]
    assert depths(reme, path=OOLONG) == {OOLONG: 0}
    assert call(reme, "list_tags")[0]["items"] == [["tea", 1], ["zoo", 1]]


def test_reindex_reads_the_files_again_and_changes_none(reme):
    before = reme.snapshot(without=["metadata", ".state"])
    assert call(reme, "reindex")[1]["tag"] == {"indexed": 2, "scope": "tag"}
    shutil.rmtree(reme.root / "metadata")
    assert call(reme, "reindex", scope="bm25")[1] == {"indexed": 3, "scope": "bm25"}
    assert reme.snapshot(without=["metadata", ".state"]) == before
