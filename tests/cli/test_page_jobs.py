"""The web page's routes and the jobs under it, without a browser."""

import json
from html.parser import HTMLParser

import pytest

import changes
from harness import PROJECT, TODAY
from service import Service

WEB = PROJECT / "libcommon/server/web"
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
TOKEN = "orchard-gate-test-token"
NOTE = "digest/wiki/quince.md"
MARKUP = "<img src=x onerror=alert(1)>"
HOSTILE = [
    f"<script>alert(1)</script>\n\nInline {MARKUP}\n\n<div onclick=alert(1)>\nblock\n</div>",
    "[a](javascript:alert(1)) [b](JaVaScRiPt:alert(1)) <javascript:alert(1)> [c](java&#9;script:alert(1))",
    "[a](data:text/html,x) ![b](data:image/png;base64,AA) ![c](//127.0.0.1/c.png) ![d](http://127.0.0.1/d.png)",
    '[a](<http://127.0.0.1/" onclick="alert(1)>) [b](<x" onclick="alert(1)>) [c](wikilink:99)',
    f'[[x" onclick="alert(1)]] [[x#" onclick="alert(1)]] [[x|{MARKUP}]] ![" onerror="alert(1)](dot.png)',
    f"| {MARKUP} | b |\n|---|---|\n| [a](javascript:alert(1)) | <script>alert(1)</script> |",
    f'```"><script>\n{MARKUP}\n```\n\n<!-- --><script>alert(1)</script><!-- -->',
]
TAGS = {"p", "a", "span", "img", "br", "pre", "code", "table", "thead", "tbody", "tr", "th", "td", "strong"}
ATTRIBUTES = {"href", "rel", "target", "class", "alt", "data-path", "data-anchor", "data-sourcepos"}


def elements_of(html):
    """Each element's tag and attributes."""
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@pytest.fixture
def service(reme):
    with Service(reme) as running:
        yield running


def test_every_file_is_served_under_a_strict_policy(service):
    for path, file in {"/": WEB / "index.html", **{f"/web/{file.name}": file for file in WEB.iterdir()}}.items():
        reply = service.get(path)
        assert (reply.status, reply.text) == (200, file.read_text()), path
        assert reply.headers["Content-Type"].startswith(TYPES[file.suffix])
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        policy = dict(rule.split(" ", 1) for rule in reply.headers["Content-Security-Policy"].split("; "))
        assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
        assert policy.pop("img-src") == "'self' data:"
        assert set(policy.values()) == {"'self'", "'none'"}


def test_the_page_needs_no_token_but_its_jobs_do(reme):
    with Service(reme, env={"REME_TOKEN": TOKEN}) as service:
        assert service.get("/").status == service.get("/web/main.js").status == 200
        assert service.get("/", {"Host": "other.example"}).status == 403
        assert service.get("/web/../openapi.json").status == 404
        assert service.get("/openapi.json").status == service.post("/overview", {}).status == 401
        assert service.post("/overview", {}, {"Authorization": f"Bearer {TOKEN}"}).json["success"]


@pytest.mark.parametrize(
    "settings",
    [
        ["service.web_enabled=false"],
        ["service.backend=mcp", "service.transport=sse"],
        ["service.backend=mcp", "service.transport=streamable-http"],
    ],
)
def test_there_is_no_page(reme, settings):
    with Service(reme, *settings) as service:
        assert service.get("/").status == service.get("/web/main.js").status == 404


def test_a_folder_takes_the_place_of_the_page(reme):
    folder = reme.home / "page"
    reme.write(folder / "notes.txt", "private")
    assert "index.html" in reme.run("reme-serve", "--port", 0, f"service.web_static_dir={folder}", expect=2).stderr
    for name in ("index.html", ".hidden.js", "../outside.js"):
        reme.write(folder / name, "mine")
    with Service(reme, f"service.web_static_dir={folder}") as service:
        assert service.get("/").text == "mine"
        for name in ("main.js", "notes.txt", ".hidden.js", "../outside.js", "%2e%2e%2foutside.js", ""):
            assert service.get(f"/web/{name}").status == 404, name


def test_render_gives_links_fields_and_backlinks(reme, service):
    reme.write("digest/wiki/pear.md", f"---\nname: Pear\n---\nLike [[{NOTE}]].\n")
    reme.write(NOTE, "---\nname: Quince\nmemory_tags: [fruit]\n---\n[[digest/wiki/pear.md#Taste]] [[none.md]]\n")
    note = service.answer("render", path=NOTE)
    assert (note["name"], note["tags"], note["bucket"]) == ("Quince", ["fruit"], "wiki")
    assert note["backlinks"] == [{"path": "digest/wiki/pear.md", "name": "Pear"}]
    paragraph, link, missing = (attributes for _, attributes in elements_of(note["html"]))
    assert paragraph["data-sourcepos"].startswith("5:")
    assert link == {"class": "wikilink", "data-path": "digest/wiki/pear.md", "data-anchor": "Taste"}
    assert missing["class"] == "wikilink missing"


@pytest.mark.parametrize("path", [NOTE, "resource/page.txt"])
def test_markup_stays_text(reme, service, path):
    reme.write("digest/wiki/dot.png", b"\x89PNG\r\n\x1a\n")
    for text in HOSTILE:
        reme.write(path, text + "\n")
        for tag, attributes in elements_of(service.answer("render", path=path)["html"]):
            assert tag in TAGS and set(attributes) <= ATTRIBUTES, text
            assert attributes.get("href", "http://").startswith("http://"), text


def test_render_stays_in_the_workspace(reme, service):
    outside = reme.write(reme.home / "outside.md", "Private.\n")
    reme.write(".env", "KEY=private\n")
    reme.write(NOTE, f"[a](../../../home/outside.md) [[../home/outside.md]] [b]({outside}) [[link.md]]\n")
    (reme.root / "link.md").symlink_to(outside)
    for path in ("../home/outside.md", str(outside), "link.md", ".env"):
        assert not service.call("render", path=path)["success"], path
    links = [one for tag, one in elements_of(service.answer("render", path=NOTE)["html"]) if tag == "a"]
    assert [link["class"] for link in links] == ["wikilink missing"] * 4


def test_allowed_paths_confine_render_and_timeline(reme):
    reme.write(NOTE, "A fruit.\n")
    reme.write(f"daily/{TODAY}/aside.md", f"---\nname: Medlar\n---\nMedlar is like [[{NOTE}]].\n")
    with Service(reme, 'service.injected_job_kwargs={"_allowed_paths": ["digest"]}') as service:
        assert not service.call("render", path=f"daily/{TODAY}/aside.md")["success"]
        assert "Medlar" not in json.dumps([service.call("render", path=NOTE), service.call("timeline")])


def test_the_timeline_is_paged(reme, service):
    for day in ("2026-02-01", "2026-02-03", "2026-02-07"):
        reme.write(f"daily/{day}/walk.md", "A walk.\n")
    first = service.answer("timeline", limit=2)
    assert ([day["date"] for day in first["days"]], first["more"]) == (["2026-02-07", "2026-02-03"], True)
    rest = service.answer("timeline", limit=2, before="2026-02-03")
    assert ([day["date"] for day in rest["days"]], rest["more"]) == (["2026-02-01"], False)
    assert rest["days"][0]["notes"][0]["source"] == "hand"
    assert not service.call("timeline", before="soon")["success"]


def test_the_overview_follows_consolidation(service):
    empty = service.answer("overview")
    assert (empty["is_empty"], empty["today"], empty["last_dream"], empty["model"]) == (True, TODAY, None, None)
    service.answer("remember", text=changes.NEW_PORT, project="")
    assert service.answer("overview")["pending"]["notes"] == 1
    service.answer("consolidate")
    after = service.answer("overview")
    assert (after["is_empty"], after["pending"]["notes"], after["last_dream"]["changes"]) == (False, 0, 1)


def test_highlighted_pieces_make_up_the_passage(reme, service):
    reme.write(NOTE, f"Café {MARKUP} serves quince jam.\n")
    [hit] = service.call("search", query="quince", highlight=True)["metadata"]["results"]
    assert [piece["text"] for piece in hit["pieces"] if piece["match"]] == ["quince"]
    assert f"Café {MARKUP} serves quince jam." in "".join(piece["text"] for piece in hit["pieces"])


def test_a_change_is_given_word_by_word(reme, staging, service):
    path = reme.files("digest/*/*.md")[0]
    before = reme.read(path)
    for colour in ("green", "yellow"):
        reme.write(path, f"{before}\nThe {MARKUP} is {colour} today\n")
        reme.git("commit", "-m", MARKUP, path)
    [file] = service.call("review_show", id=reme.git("rev-parse", "HEAD"))["metadata"]["change"]["words"]
    parts = [(part["kind"], part["text"].strip()) for line in file["lines"] for part in line["parts"]]
    assert file["path"] == path
    assert [part for part in parts if part[0] != "same"] == [("gone", "green"), ("new", "yellow")]
