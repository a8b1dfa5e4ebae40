"""`reme`: init, and the jobs in their key=value form."""

import json

import pytest

from harness import complaint

MESSAGES = "messages=" + json.dumps([{"role": "user", "content": "Staging listens on port 8080."}])


@pytest.fixture
def notes(reme):
    reme.write("daily/2026-03-01/a.md", "---\nname: A\ntags: [ops]\n---\nA walrus in 2026.\nSee [[b.md#top]].\n")
    reme.write("b.md", "# B\n\nAnother walrus.\n")


def job(reme, *args, **options):
    (envelope,) = reme.json("reme", *args, **options)
    assert set(envelope) == {"answer", "success", "metadata"}
    return envelope


def found(reme, *args, **options):
    return sorted(result["path"] for result in job(reme, "search", *args, **options)["metadata"]["results"])


def test_an_area_named_twice_is_searched_once(reme, notes):
    assert found(reme, "query=walrus", "in=notes,notes") == ["b.md", "daily/2026-03-01/a.md"]


def test_init_lays_out_a_workspace_here_even_below_another(reme):
    del reme.env["REME_WORKSPACE"]
    (reme.home / ".reme").mkdir()
    reme.root = reme.cwd / ".reme"
    assert reme.json("reme", "init") == [{"workspace": str(reme.root)}]
    assert sorted(path.name for path in (reme.root / "digest").iterdir()) == ["personal", "procedure", "wiki"]
    assert reme.read(".state/format") == "1\n"
    before = reme.snapshot()
    reme.run("reme", "init")
    assert reme.snapshot() == before


def test_init_hides_the_workspace_from_the_repository_around_it(reme):
    reme.git("init", cwd=reme.cwd)
    for _ in range(2):
        reme.run("reme", "init", env={"REME_WORKSPACE": None})
    assert reme.git("status", "--porcelain", cwd=reme.cwd) == ""
    assert (reme.cwd / ".git/info/exclude").read_text().count(".reme/") == 1


def test_search_answers_in_the_layout_of_reme_search(reme, notes):
    text = reme.run("reme-search", "walrus").stdout
    assert reme.run("reme", "search", "query=walrus").stdout == text + "✅\n"
    assert reme.run("reme", "-q", "search", "--query=walrus").stdout == text


def test_search_takes_its_filters_and_its_limit(reme, notes):
    assert found(reme, "query=walrus", "start_date=2026-03-02") == ["b.md"]
    assert found(reme, "query=walrus", "end_date=2026-02-28") == ["b.md"]
    for tags in ("tags=ops", 'tags=["ops", "home"]'):
        assert found(reme, "query=walrus", tags) == ["daily/2026-03-01/a.md"]
    assert len(found(reme, "query=walrus", env={"REME_SEARCH_LIMIT": 1})) == 1
    assert len(found(reme, "query=walrus", "limit=2", env={"REME_SEARCH_LIMIT": 1})) == 2


def test_arguments_are_typed_by_the_schema_and_not_by_their_look(reme, notes):
    assert found(reme, "query=2026")[-1] == "daily/2026-03-01/a.md"
    assert found(reme, "query=null") == []


def test_read_answers_with_the_lines(reme, notes):
    assert job(reme, "read", "path=b.md", "start_line=3", "end_line=3")["answer"] == "Another walrus."


def test_traverse_answers_with_nodes_and_edges(reme, notes):
    answer = json.loads(reme.run("reme", "traverse", "path=b.md", "direction=backward").stdout)["answer"]
    assert (answer["seeds"], answer["depth"], answer["direction"]) == (["b.md"], 1, "backward")
    assert [(node["name"], node["depth"]) for node in answer["nodes"]] == [("B", 0), ("A", 1)]
    assert answer["edges"] == [
        {"source": "daily/2026-03-01/a.md", "target": "b.md", "target_anchor": "top", "depth": 1}
    ]


def test_auto_memory_and_auto_dream_take_a_conversation_to_the_digest_once(reme):
    memory = ("auto_memory", MESSAGES, "session_id=007", "date=2026-03-01")
    written = job(reme, *memory)["metadata"]
    assert (written["date"], written["created"], written["n_messages"]) == ("2026-03-01", True, 1)
    assert written["source_conversation"] == "[[session/dialog/007.jsonl]]"
    dream = job(reme, "auto_dream", "date=2026-03-01")["metadata"]["dream"]
    assert dream["changed_paths"] == [written["path"]]
    (created,) = dream["nodes_created"]
    assert "Staging listens on port 8080." in reme.read(created)

    before = reme.snapshot(without=["metadata"])
    assert not job(reme, *memory)["metadata"]["modified"]
    assert not job(reme, "auto_dream")["metadata"]["modified"]
    assert reme.snapshot(without=["metadata"]) == before


def test_settings_may_stand_among_the_arguments(reme):
    reme.write(reme.cwd / "c.yaml", "daily_dir: journal\n")
    job(reme, "auto_memory", MESSAGES, "workspace_dir=other", "config=c.yaml", "timezone=Pacific/Auckland")
    assert (reme.cwd / "other/journal/2026-03-03.md").exists()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "name a job"),
        (["serach"], "there is no job 'serach'"),
        (["search"], "query"),
        (["search", "walrus"], "not of the form key=value"),
        (["search", "query=x", "limt=3"], "takes no argument 'limt'"),
        (["search", "query=x", "limit=many"], "limit"),
        (["search", "query=x", "jobs.search.enabled=false"], "disabled"),
        (["read", "path=../x.md"], "outside the workspace"),
        (["auto_memory", "messages=[{"], "not valid JSON"),
        (["auto_memory", MESSAGES, "session_id=../x"], "session id"),
        (["auto_dream", "date=2026-02-30"], "2026-02-30"),
    ],
)
def test_a_bad_call_gets_one_line_and_exit_2(reme, words, said):
    assert said in complaint(reme.run("reme", *words, expect=2))
    assert reme.snapshot() == {}


def test_a_failed_step_ends_a_job_of_the_users_own(reme, notes):
    reme.write(reme.cwd / "c.yaml", "jobs:\n  both:\n    steps: [{backend: read_step}, {backend: search_step}]\n")
    assert job(reme, "-c", "c.yaml", "both", "path=b.md", "query=walrus")["metadata"]["counts"] == {
        "vector": 0,
        "keyword": 2,
        "returned": 2,
        "hybrid": False,
    }
    envelope = job(reme, "-c", "c.yaml", "both", "path=typo.md", "query=walrus", expect=2)
    assert envelope == {
        "answer": "Error: file typo.md does not exist",
        "success": False,
        "metadata": {"path": "typo.md"},
    }
