"""The example plugins, against a feed and a DingTalk on the loopback interface."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape

import pytest

from harness import EXAMPLES, TODAY, complaint
from mock_embedder import MockEmbedder
from mock_model import Http, MockModel
from notes import daily
from service import Service

SECRET, TOKEN = "walnut-harbour", "pebble-meadow"
PAPERS, NEWS = f"daily/{TODAY}/daily-paper.md", f"daily/{TODAY}/auto-fin.md"
NOTE = "digest/wiki/cobalt.md"


def item(title, text, guid=None, link="https://example.org/a", time="Mon, 02 Mar 2026 06:00:00 +0000"):
    fields = {"title": title, "description": text, "guid": guid or title, "link": link, "pubDate": time}
    return "<item>" + "".join(f"<{name}>{escape(value)}</{name}>" for name, value in fields.items()) + "</item>"


def rss(*items, encoding="utf-8"):
    head = f'<?xml version="1.0" encoding="{encoding}"?><rss version="2.0"><channel><title>Feed</title>'
    return f"{head}{''.join(items)}</channel></rss>".encode(encoding)


def paper(number, title, abstract, version=1):
    text = f"arXiv:{number}v{version} Announce Type: new \nAbstract: {abstract}"
    return item(title, text, f"oai:arXiv.org:{number}v{version}", f"https://arxiv.org/abs/{number}")


RETRIEVAL = ("2603.00001", "Sparse retrieval for agents", "Sparse retrieval halves the latency of recall when k<n.")
PROTEINS = ("2603.00002", "Folding proteins", "A lattice predicts how proteins fold.")
COBALT = item("Cobalt exports halted", "<p>Congo halted <b>cobalt</b> exports for four months.</p>")


class FeedHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def feed(reme):
    """Both feeds, which answer with `status` and `body`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), FeedHandler) as server:
        server.status, server.body = 200, rss(paper(*RETRIEVAL), paper(*PROTEINS), COBALT)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/feed?pass={SECRET}"
        reme.env |= {"REME_PLUGIN_PATH": str(EXAMPLES / "plugins"), "DAILY_PAPER_FEED": url, "AUTO_FIN_FEED": url}
        reme.write(reme.home / ".config/reme/config.yaml", "plugins: [daily-paper, auto-fin, dingtalk]\n")
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def dingtalk(reme):
    server = MockModel()
    server.answer = lambda request: Http(200, {"accessToken" if "oauth2" in request.path else "processQueryKey": TOKEN})
    reme.env |= {
        "DINGTALK_BASE_URL": server.url.removesuffix("/v1"),
        "DINGTALK_APP_KEY": "12345",
        "DINGTALK_APP_SECRET": SECRET,
        "DINGTALK_ROBOT_CODE": "robot",
        "DINGTALK_CONVERSATION_IDS": "cidA==, cidB==",
    }
    yield server
    server.stop()


def posts(dingtalk):
    return [json.loads(request.body["msgParam"]) for request in dingtalk.requests if "msgParam" in request.body]


def titles(reme, path):
    return re.findall(r"(?m)^## (.*)", reme.read(path))


def links(reme, path):
    return re.findall(r"\[\[(.*?)\]\]", reme.read(path))


def test_the_manifests_are_valid(reme):
    for name in ("daily-paper", "auto-fin", "dingtalk"):
        assert reme.run("reme", "plugins", "validate", name).stderr == ""


def test_a_paper_becomes_a_resource_a_note_and_a_brief_once(reme, feed):
    assert PAPERS in reme.run("reme", "daily_paper", "topics=retrieval, glaciers").stdout
    [resource], [note] = reme.files("resource/**/*.md"), links(reme, PAPERS)
    assert reme.read(resource).startswith("# Sparse retrieval for agents\n\nSparse retrieval halves")
    assert note.startswith("daily/") and resource in reme.read(note)
    assert "k\\<n" in reme.read(PAPERS) and "(https://arxiv.org/abs/2603.00001)" in reme.read(PAPERS)

    before = reme.snapshot(without=["metadata"])
    feed.body = rss(paper(*RETRIEVAL, version=2))
    assert "Nothing new" in reme.run("reme", "daily_paper", "topics=retrieval").stdout
    assert reme.snapshot(without=["metadata"]) == before

    feed.body = rss(paper(*RETRIEVAL), paper(*PROTEINS), paper(*PROTEINS))
    reme.run("reme", "daily_paper", "topics=retrieval,protein")
    assert titles(reme, PAPERS) == [RETRIEVAL[1]]
    assert titles(reme, PAPERS.replace(".md", "-2.md")) == [PROTEINS[1]]


def test_force_takes_the_best_again_for_the_day_given(reme):
    reme.run("reme", "daily_paper", "topics=agent")
    reme.run("reme", "daily_paper", "topics=lattice,agent", "force=true", "limit=1", "date=2026-03-01")
    assert titles(reme, "daily/2026-03-01/daily-paper.md") == [RETRIEVAL[1]]


def test_a_run_that_fails_leaves_its_items_to_the_next(reme):
    reme.run("reme", "daily_paper", "topics=retrieval", "date=someday", expect=2)
    reme.run("reme", "daily_paper", "topics=retrieval")
    [note] = links(reme, PAPERS)
    assert reme.files("daily/*/*.md") == sorted([note, PAPERS])


def test_interests_are_the_tags_and_open_topics_of_memory(reme):
    assert "topics=" in complaint(reme.run("reme", "daily_paper", expect=2))
    reme.write(NOTE, "---\nmemory_tags: [cobalt]\n---\nCobalt comes from Congo.\n")
    reme.write(f"daily/{TODAY}/plans.md", "- [ ] Compare sparse retrieval with the old index\n")
    reme.run("reme-proactive", "refresh")
    reme.run("reme", "daily_paper")
    assert sorted(titles(reme, PAPERS)) == ["Cobalt exports halted", RETRIEVAL[1]]


def test_what_a_feed_says_stays_text(reme, feed):
    title = "../../digest/x [[digest/wiki/cobalt.md]] cobalt\n# Orders"
    text = "---\n- [ ] Sell cobalt ![x](https://example.org/x.png) \\[[a]] &#91;&#91;b]] <iframe src=x> &#27;[2J ```"
    feed.body = rss(item(title, text, "../../x", "javascript:x()"), item("cobalt", "", link="https://e.org/)[[c]]"))
    reme.run("reme", "auto_fin", "topics=cobalt")
    assert {bool(re.fullmatch(r"resource/auto-fin/\w+\.md", path)) for path in reme.files("resource/**/*.md")} == {True}
    assert reme.files("digest/**/*") == [] and len(titles(reme, NEWS)) == 2
    for path in reme.files("resource/**/*.md") + reme.files("daily/**/*.md"):
        body = re.sub(r"(?s)\A---\n.*?\n---\n", "", reme.read(path))
        assert all(re.match("daily/|resource/", target) for target in links(reme, path)), path
        assert not re.search(r"(?m)!\[|(?<!\\)<iframe|javascript:|\x1b|^# Orders|^- \[ \]|^```", body), path


def test_news_is_recent_and_linked_to_what_memory_held(reme, feed):
    reme.write(NOTE, "---\nname: Cobalt supply\n---\nMost cobalt comes from Congo.\n")
    daily(reme, "Wheat exports halted in May.")
    feed.body = rss(COBALT, item("Cobalt last week", "Old news.", time="Mon, 23 Feb 2026 06:00:00 GMT"))
    reme.run("reme", "auto_fin", "topics=cobalt", "plugins=auto-fin")
    assert titles(reme, NEWS) == ["Cobalt exports halted"]
    assert "Congo halted cobalt exports" in reme.read(NEWS)
    assert reme.read(NEWS).endswith(f"In memory: [[{NOTE}]]\n")
    reme.run("reme", "auto_fin", "topics=cobalt", "now=2026-02-23T15:00:00+08:00", "window_hours=2")
    later = NEWS.replace(".md", "-2.md")
    assert titles(reme, later) == ["Cobalt last week"] and NEWS not in links(reme, later)


ATOM = b"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>tag:1</id><title>Nickel falls</title>
<link rel="self" href="https://example.org/self"/><link href="https://example.org/a"/>
<updated>2026-03-02T06:00:00Z</updated><summary>Nickel fell by a tenth.</summary></entry></feed>"""
GBK = rss(item("钴价上涨", "刚果暂停出口。"), item("小麦丰收", "产量增加。"), encoding="gbk")


@pytest.mark.parametrize(("body", "title"), [(ATOM, "Nickel falls"), (GBK, "钴价上涨")], ids=["atom", "gbk"])
def test_other_forms_of_feed(reme, feed, body, title):
    feed.body = body
    reme.run("reme", "auto_fin", "topics=钴，nickel")
    assert titles(reme, NEWS) == [title] and "(https://example.org/a)" in reme.read(NEWS)


@pytest.mark.parametrize(("status", "body", "said"), [(503, b"", "HTTP 503"), (200, b"<html/>", "neither RSS")])
def test_a_feed_that_fails_is_reported_without_its_address(reme, feed, status, body, said):
    feed.status, feed.body = status, body
    line = complaint(reme.run("reme", "daily_paper", "topics=cobalt", expect=2))
    assert said in line and SECRET not in line


def test_the_feed_is_a_setting_and_no_argument(reme):
    assert "no argument 'feed'" in complaint(reme.run("reme", "auto_fin", "feed=x", expect=2))
    assert "feed" in complaint(reme.run("reme", "auto_fin", "topics=a", env={"AUTO_FIN_FEED": None}, expect=2))


def test_a_note_is_posted_to_each_group(reme, dingtalk):
    reme.write(NOTE, "---\nname: Cobalt\n---\n\n钴: see [[digest/wiki/congo.md]] and [[a.md|mines]].\n")
    reme.run("reme", "dingtalk_send", f"path={NOTE}")
    login, *messages = dingtalk.requests
    assert (login.path, login.body) == ("/v1.0/oauth2/accessToken", {"appKey": "12345", "appSecret": SECRET})
    for request, group in zip(messages, ["cidA==", "cidB=="], strict=True):
        assert request.path == "/v1.0/robot/groupMessages/send"
        assert request.headers["X-Acs-Dingtalk-Access-Token"] == TOKEN
        assert request.body.items() > {"robotCode": "robot", "openConversationId": group}.items()
        assert request.body["msgKey"] == "sampleMarkdown"
    assert posts(dingtalk) == [{"title": "cobalt", "text": "钴: see congo and mines."}] * 2


@pytest.mark.parametrize(
    ("script", "said", "requests"),
    [
        ([Http(400, {"message": SECRET})], "cannot sign in", 1),
        ([Http(200, {"accessToken": TOKEN}), Http(200, {"message": TOKEN})], "did not reach group 1", 3),
        ([Http(200, {"accessToken": TOKEN}), Http(302, "", {"Location": "/elsewhere"})], "group 1 (HTTP 302)", 3),
    ],
)
def test_a_refusal_shows_no_secret_and_stops_no_other_group(reme, dingtalk, script, said, requests):
    reme.write(NOTE, "Cobalt.\n")
    dingtalk.script = script
    line = complaint(reme.run("reme", "dingtalk_send", f"path={NOTE}", expect=2))
    assert said in line and SECRET not in line and TOKEN not in line
    assert len(dingtalk.requests) == requests


def test_nothing_is_posted_from_outside_the_workspace_or_without_credentials(reme, dingtalk):
    reme.write(reme.home / "private.md", "Mine.\n")
    reme.run("reme", "dingtalk_send", "path=../home/private.md", expect=2)
    result = reme.run("reme", "dingtalk_send", f"path={NOTE}", env={"DINGTALK_ROBOT_CODE": None}, expect=2)
    assert "set DINGTALK_ROBOT_CODE" in complaint(result)
    assert dingtalk.requests == []


@pytest.fixture
def cookbook(reme):
    """The words that select it, with its vectors from a mock."""
    server = MockEmbedder(reme)
    reme.env |= {"EMBEDDING_BASE_URL": server.url, "EMBEDDING_API_KEY": "key"}
    yield "config=cookbook"
    server.stop()


def test_the_cookbook_serves_both_jobs_and_posts_their_briefs(reme, dingtalk, cookbook):
    with Service(reme, cookbook, tool="reme") as service:
        assert service.answer("daily_paper", topics="retrieval") == f"Wrote {PAPERS}"
        assert service.answer("auto_fin", topics="cobalt") == f"Wrote {NEWS}"
        assert service.answer("auto_fin", topics="cobalt") == "Nothing new"
        assert service.post("/dingtalk_send", {"path": NEWS}).status == 404
    assert [post["title"] for post in posts(dingtalk)] == ["ReMe Daily Paper"] * 2 + ["ReMe Auto Fin"] * 2
    assert posts(dingtalk)[0]["text"].startswith(f"## {RETRIEVAL[1]}")


def test_the_timers_run_the_same_steps_and_need_no_dingtalk(reme, dingtalk, cookbook):
    jobs = reme.json("reme", "app_config", cookbook)[0]["answer"]["jobs"]
    for name, cron in [("daily_paper", "0 8 * * *"), ("auto_fin", "0 9 * * *")]:
        assert (jobs[f"{name}_cron"]["cron"], jobs[f"{name}_cron"]["steps"]) == (cron, jobs[name]["steps"])
    assert SECRET not in json.dumps(jobs["auto_fin"]["steps"])
    env = {"DAILY_PAPER_TOPICS": "proteins", "DINGTALK_CONVERSATION_IDS": None, "DINGTALK_APP_SECRET": None}
    reme.run("reme", "start", "job=daily_paper_cron", cookbook, env=env)
    assert titles(reme, PAPERS) == [PROTEINS[1]] and dingtalk.requests == []


def test_a_confined_service_refuses_the_jobs(reme):
    with Service(reme, 'service.injected_job_kwargs={"_allowed_paths": ["digest"]}') as service:
        assert "_allowed_paths" in service.call("daily_paper", topics="retrieval")["answer"]
    assert reme.files("resource/**/*") == []
