#!/usr/bin/env python3
"""Two steps: `collect` saves a feed's new items that fit the user's interests, and `brief` lists them in a note."""

import contextlib
import hashlib
import html
import http.client
import itertools
import json
import os
import re
import subprocess
import sys
import urllib.error
import urllib.parse
import urllib.request
from datetime import datetime, timedelta, timezone
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

Record = dict[str, Any]

MAX_FEED_BYTES = 16 << 20
FILLER = "a about an and are at be by for from how i in is it my next of on or that the this to up we what will with"
HAN = "\u3400-\u9fff"
# Only elements that feeds use, since in an abstract "k<n" is mathematics.
HTML = re.compile(r"</?(?:a|b|blockquote|br|div|em|figure|h\d|i|img|li|[ou]l|p|span|strong)(?:\s[^<>]*)?/?>", re.I)


def tool(*command: str, stdin: str = "") -> list[Record]:
    """The records that a tool of ReMe prints. Status 1 means that there are none."""
    result = subprocess.run([command[0], "--json", *command[1:]], input=stdin, capture_output=True, encoding="utf-8")
    if result.returncode not in (0, 1):
        sys.exit(result.stderr.strip())
    return [json.loads(line) for line in result.stdout.split("\n") if line]


def interests(topics: str) -> list[str]:
    if given := [topic.strip() for topic in re.split("[,，、]", topics) if topic.strip()]:
        return given
    tags = sorted(tool("reme-index", "tags"), key=lambda tag: -int(tag["notes"]))[:20]
    return [topic["title"] for topic in tool("reme-proactive", "read", "--all")] + [tag["tag"] for tag in tags]


def terms(text: str) -> set[str]:
    """Words without a plural's s. Chinese has no spaces, so there a term is two characters in a row."""
    words = set(re.findall(rf"[^\W_{HAN}]+", text.casefold())) - set(FILLER.split())
    return {word.removesuffix("s") for word in words} | set(re.findall(f"(?=([{HAN}]{{2}}))", text))


def topics_in(text: str, topics: list[str]) -> list[str]:
    """Those of which the text has two terms, or the only one."""
    found = terms(text) | set(re.findall(f"[{HAN}]", text))
    wanted = {topic: terms(topic) or {topic} for topic in topics}
    return [topic for topic, own in wanted.items() if len(own & found) >= min(2, len(own))]


def as_text(markup: str) -> str:
    text = html.unescape(HTML.sub(" ", markup))
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())


def escaped(line: str) -> str:
    """Markdown that shows as this line, and opens no link, image, element or block."""
    return re.sub(r"[\\`*_\[\]<>#~]|^[-+=]", r"\\\g<0>", line)


def parse_time(text: str) -> datetime | None:
    """Atom's form or RSS's. A time with no zone is local."""
    with contextlib.suppress(ValueError, OverflowError):
        return datetime.fromisoformat(text.replace("Z", "+00:00")).astimezone(timezone.utc)
    with contextlib.suppress(ValueError, OverflowError):
        return parsedate_to_datetime(text).astimezone(timezone.utc)
    return None


def download(address: str) -> ElementTree.Element:
    """No message repeats the address, which may hold a key."""
    if not address.startswith(("http://", "https://")):
        sys.exit("set the job's feed to the http or https address of an RSS or Atom feed")
    try:
        request = urllib.request.Request(address, headers={"User-Agent": "ReMe"})
        with urllib.request.urlopen(request, timeout=60) as reply:
            body = reply.read(MAX_FEED_BYTES + 1)
    except urllib.error.HTTPError as error:
        sys.exit(f"the feed answered HTTP {error.code}")
    except (OSError, ValueError, http.client.HTTPException):
        sys.exit("the feed cannot be reached")
    if len(body) > MAX_FEED_BYTES:
        sys.exit(f"the feed is over {MAX_FEED_BYTES >> 20} MiB")
    with contextlib.suppress(ElementTree.ParseError, LookupError, ValueError):
        # The XML parser cannot decode GBK and its like by itself.
        declared = re.match(rb"""<\?xml[^>]*encoding=["']([\w-]+)""", body)
        root = ElementTree.fromstring(body.decode(declared[1].decode(), "replace") if declared else body)
        if root.tag.rpartition("}")[2] in ("rss", "feed", "RDF"):
            return root
    sys.exit("the feed is neither RSS nor Atom")


def read_item(entry: ElementTree.Element) -> Record:
    def field(*names: str) -> str:
        texts = ("".join(child.itertext()).strip() for name in names for child in entry.iterfind("{*}" + name))
        return next(filter(None, texts), "")

    pages = [link.get("href", "") for link in entry.iterfind("{*}link") if link.get("rel") in (None, "alternate")]
    link = field("link") or next(filter(None, pages), "")
    text = as_text(field("description", "summary", "content")[:20000])
    text = re.sub(r"^arXiv:\S+ Announce Type: \S+ Abstract: ", "", text)
    title = (as_text(field("title")) or text)[:200]
    # A new version of a paper is the same item.
    identity = re.sub(r"(?i)(arxiv\.org\W.*)v\d+$", r"\1", field("guid", "id") or link or title)
    return {
        "id": hashlib.sha256(identity.encode()).hexdigest()[:16],
        "title": title,
        "text": text,
        "link": urllib.parse.quote(link, safe="%/:?#&=+,;@~") if re.match("https?://", link) else "",
        "time": field("pubDate", "published", "updated", "date"),
    }


def is_recent(item: Record, data: Record) -> bool:
    if "window_hours" not in data or not (time := parse_time(item["time"])):
        return True
    now = parse_time(data.get("now") or os.environ.get("REME_NOW") or datetime.now().isoformat())
    if not now:
        sys.exit("now must be a time such as 2026-03-02T09:00:00+08:00")
    return timedelta() <= now - time <= timedelta(hours=data["window_hours"])


def source_of(item: Record) -> str:
    return f"[Source]({item['link']})" if item["link"] else ""


def collect(data: Record, workspace: Path) -> Record:
    if not (topics := interests(data["topics"])):
        sys.exit("memory has no open topics or tags yet; give some, as in topics=cobalt,batteries")
    root = download(str(data["feed"]))
    record = workspace / data["folder"] / ".taken"
    taken = set(record.read_text().split()) if record.exists() and not data.get("force") else set()
    fresh = {}
    for item in map(read_item, [*root.iterfind(".//{*}item"), *root.iterfind("{*}entry")]):
        item["topics"] = topics_in(f"{item['title']} {item['text']}", topics)
        if item["topics"] and item["id"] not in taken and is_recent(item, data):
            fresh[item["id"]] = item
    items = sorted(fresh.values(), key=lambda item: -len(item["topics"] + topics_in(item["title"], topics)))
    items = items[: data["limit"]]
    for item in items:
        item["path"] = f"{data['folder']}/{item['id']}.md"
        record.parent.mkdir(parents=True, exist_ok=True)
        parts = [f"# {escaped(item['title'])}", escaped(item["text"]), source_of(item)]
        (workspace / item["path"]).write_text("\n\n".join(filter(None, parts)) + "\n", encoding="utf-8")
    return {"data": {"items": items, "changes": [{"path": item["path"], "change": "added"} for item in items]}}


def section(item: Record, note: str) -> str:
    summary = item["text"] if len(item["text"]) <= 300 else item["text"][:300] + "…"
    related = ", ".join(f"[[{path}]]" for path in item.get("related", []))
    parts = [f"## {escaped(item['title'])}", escaped(summary), f"[[{note}]] {source_of(item)}".strip()]
    return "\n\n".join(filter(None, [*parts, related and f"In memory: {related}"]))


def brief(data: Record, workspace: Path) -> Record:
    if not (items := data["items"]):
        return {"answer": "Nothing new", "metadata": {"taken": 0}}
    notes = {result["path"]: result.get("metadata", {}).get("path") for result in data.get("results", [])}
    text = "\n\n".join(section(item, notes.get(item["path"]) or item["path"]) for item in items)
    daily = ["reme-note", "daily", *([f"--date={data['date']}"] if data.get("date") else [])]
    used = {Path(note["path"]).stem for note in tool(*daily)}
    names = (data["brief"] + (f"-{number}" if number > 1 else "") for number in itertools.count(1))
    name = next(name for name in names if name not in used)
    [note] = tool(*daily, name, f"--description=New in the feed: {len(items)}", stdin=text)
    # Last, so that a run that fails on the way leaves its items to the next.
    with (workspace / data["folder"] / ".taken").open("a") as record:
        record.writelines(item["id"] + "\n" for item in items)
    return {
        "answer": f"Wrote {note['path']}",
        "data": {"markdown_path": note["path"]},
        "metadata": {"taken": len(items), "brief": note["path"]},
    }


if __name__ == "__main__":
    sent = json.load(sys.stdin.buffer)
    if "_allowed_paths" in sent["data"]:
        sys.exit("it cannot keep to _allowed_paths")
    step = {"collect": collect, "brief": brief}[sys.argv[1]]
    json.dump(step(sent["data"], Path(sent["workspace"])), sys.stdout)
