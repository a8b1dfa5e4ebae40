"""Upstream ReMe as a black box: its client calls our server, each opens the other's workspace, and answers agree."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import file_jobs
import pytest
from differences import DIFFERENCES
from file_jobs import DAY, KILN, TEA, edges
from peers import Json, Server, our_server, upstream_client, upstream_server, wait_until

from harness import EXAMPLES, Reme

CALLS = file_jobs.WRITING | file_jobs.SEARCHING | file_jobs.DELETING
TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?")
ABSENT = "(absent)"


@dataclass
class Played:
    world: Reme
    envelopes: dict[str, Json]


@pytest.fixture(scope="module")
def theirs(tmp_path_factory: pytest.TempPathFactory) -> Played:
    """The sequence as upstream played it. Its server has stopped."""
    world = Reme(tmp_path_factory.mktemp("theirs"))
    with upstream_server(world) as server:
        return Played(world, file_jobs.play(server))


@pytest.fixture(scope="module")
def ours(tmp_path_factory: pytest.TempPathFactory) -> Played:
    world = Reme(tmp_path_factory.mktemp("ours"))
    with our_server(world) as server:
        return Played(world, file_jobs.play(server))


def comparable(played: Played, call: str) -> Json:
    text = json.dumps(played.envelopes[call]).replace(f"{played.world.root}/", "")
    envelope: Json = json.loads(TIME.sub("TIME", text))
    if call == "list recursive":  # upstream keeps the order of the file system
        envelope["answer"] = sorted(envelope["answer"].split("\n"))
        envelope["metadata"]["items"].sort()
    return envelope


def take(envelope: Json, part: str) -> Any:
    """Removes a part, given by its dotted path, and returns it."""
    *parents, last = part.split(".")
    holder: Any = envelope
    for parent in parents:
        holder = holder[int(parent) if isinstance(holder, list) else parent]
    return holder.pop(last, ABSENT)


@pytest.mark.parametrize("call", CALLS)
def test_a_job_answers_as_upstream_does(ours: Played, theirs: Played, call: str) -> None:
    our_envelope, their_envelope = comparable(ours, call), comparable(theirs, call)
    for part in DIFFERENCES.get(call, []):
        assert take(our_envelope, part) != take(their_envelope, part), f"{part} no longer differs"
    assert our_envelope == their_envelope


def test_every_listed_difference_is_of_a_call() -> None:
    assert set(DIFFERENCES) <= set(CALLS)


def test_a_long_read_stops_at_the_same_line(ours: Played, theirs: Played) -> None:
    our_parts, their_parts = (
        played.envelopes["read long"]["answer"].split("<<TRUNCATION_NOTICE>>") for played in (ours, theirs)
    )
    assert our_parts[0] == their_parts[0]
    assert "start_line=513" in our_parts[1] and "start_line=513" in their_parts[1]


def test_the_jobs_leave_the_same_notes_but_for_the_style_of_frontmatter(ours: Played, theirs: Played) -> None:
    def bodies(world: Reme) -> dict[str, str]:
        paths = world.files("digest/**/*.md") + world.files("daily/**/*.md")
        return {path: world.read(path).split("\n---\n", 1)[-1].rstrip("\n") for path in paths}

    assert file_jobs.WULONG in bodies(ours.world)[TEA]
    assert bodies(ours.world) == bodies(theirs.world)


def found(server: Server, query: str) -> list[str]:
    return [hit["path"] for hit in server.call("search", query=query, limit=20)["metadata"].get("results", [])]


def test_we_open_a_workspace_that_upstream_wrote(theirs: Played) -> None:
    world = theirs.world
    before = world.snapshot()
    with our_server(world) as server:
        assert found(server, "fired") == [KILN]
        assert found(server, "龙井") == ["digest/wiki/茶.md"]
        assert server.call("read", path=TEA)["answer"].strip() == world.read(TEA).strip()
        assert edges(server, TEA) == {(TEA, KILN), (KILN, TEA), (TEA, file_jobs.WULONG)}
        assert server.call("daily_list", date=DAY) == theirs.envelopes["daily_list"]
        assert server.call("list_tags") == theirs.envelopes["list_tags"]
    assert before.items() <= world.snapshot().items()


def test_we_dream_in_a_workspace_that_upstream_wrote(theirs: Played, reme: Reme) -> None:
    for path, content in theirs.world.snapshot(without=[".git", ".state"]).items():
        reme.write(path, content)
    reme.run("reme", "remember", "text=The kiln is fired on Tuesdays.")
    reme.run("reme-dream", "--engine", "extractive")
    assert any("Tuesdays" in reme.read(path) for path in reme.files("digest/**/*.md"))
    assert KILN in reme.read(f"daily/{DAY}.md")


class TestUpstreamOnOurWorkspace:
    @pytest.fixture(scope="class")
    def dreamt(self, tmp_path_factory: pytest.TempPathFactory) -> Reme:
        world = Reme(tmp_path_factory.mktemp("dreamt"))
        world.run("reme-memory", "--engine", "extractive", EXAMPLES / f"analyst/{DAY}_skarvholm-results.jsonl")
        world.run("reme-dream", "--engine", "extractive")
        assert world.files("digest/**/*.md")
        return world

    @pytest.fixture(scope="class")
    def servers(self, dreamt: Reme) -> Iterator[tuple[Server, Server]]:
        """Ours and upstream's, both on that workspace."""
        notes = dreamt.files("digest/**/*.md") + dreamt.files("daily/**/*.md")
        with our_server(dreamt) as we, upstream_server(dreamt) as they:

            def indexed() -> bool:
                nodes = they.call("traverse", path=notes, depth=0)["answer"]["nodes"]
                return all(node["indexed"] for node in nodes)

            wait_until(indexed, "upstream to index the notes")
            yield we, they

    def test_search_finds_daily_and_digest_notes(self, servers: tuple[Server, Server]) -> None:
        assert {path.split("/")[0] for path in found(servers[1], "Skarvholm")} >= {"daily", "digest"}

    @pytest.mark.parametrize("job", ["read", "frontmatter_read"])
    def test_every_note_reads_the_same(self, dreamt: Reme, servers: tuple[Server, Server], job: str) -> None:
        for path in dreamt.files("digest/**/*.md") + dreamt.files("daily/**/*.md"):
            we, they = (comparable(Played(dreamt, {job: server.call(job, path=path)}), job) for server in servers)
            assert they["success"]
            assert we == they

    def test_traverse_leads_from_the_digest_to_its_sources(self, dreamt: Reme, servers: tuple[Server, Server]) -> None:
        for path in dreamt.files("digest/**/*.md"):
            we, they = (edges(server, path) for server in servers)
            assert any(target.startswith(f"daily/{DAY}/") for _, target in they)
            assert we == they

    def test_daily_list_is_the_same(self, dreamt: Reme, servers: tuple[Server, Server]) -> None:
        we, they = (server.call("daily_list", date=DAY) for server in servers)
        assert dreamt.files(f"daily/{DAY}/*.md")[0] in they["answer"]
        assert we == they

    def test_upstream_leaves_our_history_clean(self, dreamt: Reme, servers: tuple[Server, Server]) -> None:
        assert dreamt.git("status", "--porcelain", "--", "digest") == ""


def some_service_was_started_by_name() -> bool:
    """Upstream's client takes its address from any `reme start` in the process table, unless told otherwise."""
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            words = file.read_bytes().split(b"\0")
        except OSError:
            continue
        if b"start" in words and any(b"reme" in word for word in words):
            return True
    return False


class TestUpstreamsClient:
    @pytest.fixture
    def server(self, reme: Reme) -> Iterator[Server]:
        reme.write(TEA, f"---\nname: Tea\n---\n\nOolong steeps at 90 C. See [[{KILN}]].\n")
        with our_server(reme) as server:
            yield server

    def test_it_writes_with_typed_arguments(self, reme: Reme, server: Server) -> None:
        words = ["write", "path=digest/wiki/茶", "name=茶", "description=Tea", "content=龙井", 'metadata={"cups":2}']
        assert upstream_client(reme, server, *words, "backend=http").splitlines()[-1] == "✅"
        assert reme.read("digest/wiki/茶.md") == "---\nname: 茶\ndescription: Tea\ncups: 2\n---\n\n龙井\n"

    def test_it_searches_and_shows_metadata(self, reme: Reme, server: Server) -> None:
        words = ["search", "query=oolong", "limit=1", "show_metadata=true", "backend=http"]
        answer, _, metadata = upstream_client(reme, server, *words).rpartition("✅")
        assert "Oolong steeps" in answer
        assert json.loads(metadata)["results"][0]["path"] == TEA

    def test_it_prints_a_structured_answer(self, reme: Reme, server: Server) -> None:
        envelope = json.loads(upstream_client(reme, server, "traverse", f"path={TEA}", "backend=http"))
        assert envelope["answer"]["edges"][0]["target"] == KILN

    def test_it_marks_a_failure(self, reme: Reme, server: Server) -> None:
        assert upstream_client(reme, server, "read", "path=missing", "backend=http").splitlines()[-1] == "❌"

    def test_it_calls_over_mcp(self, reme: Reme, server: Server) -> None:
        words = ["read", f"path={TEA}", "backend=mcp", "transport=streamable-http"]
        assert "Oolong steeps" in upstream_client(reme, server, *words)

    def test_it_lists_our_jobs(self, reme: Reme, server: Server) -> None:
        if some_service_was_started_by_name():
            pytest.skip("a `reme start` is running, and upstream's `reme list` might call that instead")
        catalogue = upstream_client(reme, server, "list")
        assert json.loads(catalogue)
        assert "search" in catalogue and "review_log" in catalogue
