"""The sequence of jobs that is played on our server and on upstream's. Later calls build on earlier ones."""

from peers import Json, Server, wait_until

DAY = "2026-03-02"
TEA = "digest/wiki/tea.md"
OOLONG = "digest/wiki/oolong.md"
WULONG = "digest/wiki/wulong.md"
KILN = f"daily/{DAY}/kiln.md"
TEA_TEXT = f"# Tea\nSee [[{OOLONG}#Heat|hot]] and [[{KILN}]]."
KILN_NOTE = {"name": "kiln", "description": "Glaze test", "session_id": "s1", "date": DAY}

Calls = dict[str, tuple[str, Json]]


def write(path: str, content: str, name: str = "n", description: str = "d", **more: object) -> tuple[str, Json]:
    return "write", {"path": path, "name": name, "description": description, "content": content, **more}


def on(job: str, path: str, **more: object) -> tuple[str, Json]:
    return job, {"path": path, **more}


def move(source: str, target: str, **more: object) -> tuple[str, Json]:
    return "move", {"src_path": source, "dst_path": target, **more}


WRITING: Calls = {
    "write": write("digest/wiki/tea", "Leaves.", "Tea", "Leaf basics"),
    "write over": write(TEA, TEA_TEXT, "Tea", "Leaf basics", metadata={"z": 1, "memory_tags": ["Green Tea", "kiln"]}),
    "write no description": write(OOLONG, "# Oolong\nSteep at 90 C.\n\n\n", "Oolong", ""),
    "write Chinese": write("digest/wiki/茶.md", "龙井要用八十度的水。", "茶", "绿茶"),
    "write text file": write("a.txt", "plain"),
    "write bare": write("bare.md", "\n plain", "", ""),
    "write outside": write("../outside.md", "no"),
    "load note": on("load", TEA),
    "load text file": on("load", "a.txt"),
    "load bare": on("load", "bare.md"),
    "load missing": on("load", "nope"),
    "load folder": on("load", "digest"),
    "daily_write": ("daily_write", KILN_NOTE | {"content": "Fired once."}),
    "daily_write over": ("daily_write", KILN_NOTE | {"content": f"Fired [[{TEA}]]", "metadata": {"mood": "calm"}}),
    "daily_write bad name": ("daily_write", KILN_NOTE | {"name": "a/b", "content": "no"}),
    "load daily": on("load", KILN),
    "load day index": on("load", f"daily/{DAY}.md"),
    "daily_list": ("daily_list", {"date": DAY}),
    "daily_list empty": ("daily_list", {"date": "2026-03-03"}),
    "daily_reindex": ("daily_reindex", {"date": DAY}),
    "daily_reindex empty": ("daily_reindex", {"date": "2026-03-03"}),
    "save": on("save", "s.md", content="one two one\nthree\nfour\n"),
    "save stale": on("save", "s.md", content="lost", expected_mtime="2020-01-01T00:00:00"),
    "save long": on("save", "big.md", content=("x" * 99 + "\n") * 600),
    "save picture": on("save", "i.png", content="abc"),
    "read": on("read", "s"),
    "read lines": on("read", "s.md", start_line=2, end_line=2),
    "read past the end": on("read", "s.md", start_line=99),
    "read backwards": on("read", "s.md", start_line=3, end_line=1),
    "read long": on("read", "big.md"),
    "read missing": on("read", "nope"),
    "read outside": on("read", "../x"),
    "read no path": on("read", ""),
    "read_image": on("read_image", "i.png"),
    "read_image of text": on("read_image", "a.txt"),
    "read_image missing": on("read_image", "no.png"),
    "edit": on("edit", "s", old="one", new="1"),
    "edit no match": on("edit", "s", old="zz", new="1"),
    "edit empty": on("edit", "s", old="", new="1"),
    "edit text file": on("edit", "a.txt", old="plain", new="p"),
    "edit missing": on("edit", "no", old="a", new="b"),
    "load edited": on("load", "s.md"),
    "stat note": on("stat", "digest/wiki/oolong"),
    "stat folder": on("stat", "digest"),
    "stat text file": on("stat", "a.txt"),
    "stat missing": on("stat", "nope"),
    "frontmatter_read": on("frontmatter_read", "digest/wiki/tea"),
    "frontmatter_read none": on("frontmatter_read", "s.md"),
    "frontmatter_read text file": on("frontmatter_read", "a.txt"),
    "frontmatter_read missing": on("frontmatter_read", "no"),
    "frontmatter_update": on("frontmatter_update", TEA, metadata={"z": 2, "q": {"a": 1}}),
    "frontmatter_update nothing": on("frontmatter_update", "s.md", metadata={}),
    "frontmatter_delete": on("frontmatter_delete", TEA, keys=["z", "zz"]),
    "frontmatter_delete nothing": on("frontmatter_delete", "s.md", keys=[]),
    "frontmatter_read changed": on("frontmatter_read", TEA),
    "list one": on("list", f"daily/{DAY}"),
    "list recursive": on("list", "digest", recursive=True),
    "list cut": on("list", f"daily/{DAY}", limit=1),
    "list empty": on("list", "resource"),
    "list missing": on("list", "nope"),
    "list file": on("list", "a.txt"),
}

SEARCHING: Calls = {
    "search": ("search", {"query": "steep"}),
    "search by tag": ("search", {"query": "tea", "tags": ["kiln"]}),
    "search no match": ("search", {"query": "zzz"}),
    "search blank": ("search", {"query": " "}),
    "node_search": ("node_search", {"query": "steep"}),
    "node_search no match": ("node_search", {"query": "zzz"}),
    "traverse": on("traverse", TEA),
    "traverse backward": on("traverse", OOLONG, direction="backward", depth=2),
    "traverse a day index": on("traverse", f"daily/{DAY}.md"),
    "graph_snapshot": ("graph_snapshot", {}),
    "list_tags": ("list_tags", {}),
    "list_tags past the end": ("list_tags", {"order_by": "file_count", "page": 3}),
    "move onto a file": move(OOLONG, TEA),
    "move missing": move("no.md", "a/b.md"),
    "move to the top": move("bare.md", "bare2.md"),
    "move alone": move("s.md", "x/s.md", retarget=False),
    "move": move(OOLONG, WULONG),
}

DELETING: Calls = {
    "delete": on("delete", "x/s.md"),
    "delete linked": on("delete", WULONG),
    "delete missing": on("delete", "no"),
    "delete top folder": on("delete", "resource"),
    "unknown argument": on("read", "a.txt", colour="red"),
    "unknown job": ("no_such_job", {}),
}


def edges(server: Server, path: str) -> set[tuple[str, str]]:
    answer = server.call("traverse", path=path)["answer"]
    return {(edge["source"], edge["target"]) for edge in answer["edges"]}


def play(server: Server) -> dict[str, Json]:
    """The envelope for each call. Upstream indexes in the background, so a stage waits for the links it needs."""

    def run(calls: Calls) -> dict[str, Json]:
        return {name: server.call(job, **arguments) for name, (job, arguments) in calls.items()}

    def indexed() -> bool:
        links = {(TEA, OOLONG), (TEA, KILN), (KILN, TEA)}
        return edges(server, TEA) >= links

    envelopes = run(WRITING)
    wait_until(indexed, "the notes to be indexed")
    envelopes |= run(SEARCHING)
    wait_until(lambda: (TEA, WULONG) in edges(server, WULONG), "the move to be indexed")
    return envelopes | run(DELETING)
