#!/usr/bin/env python3
"""A step that posts the note at the data's `markdown_path` to DingTalk groups."""

import http.client
import json
import os
import re
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

Record = dict[str, Any]

CREDENTIALS = ("app_key", "app_secret", "robot_code")


class Failure(Exception):
    """Says nothing that the server or a library wrote, since either may repeat a secret."""


class NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def post(address: str, body: Record, wanted: str, token: str = "") -> str:
    """The field `wanted` of the reply."""
    headers = {"Content-Type": "application/json"} | ({"x-acs-dingtalk-access-token": token} if token else {})
    try:
        request = urllib.request.Request(address, json.dumps(body).encode(), headers)
        with urllib.request.build_opener(NoRedirects).open(request, timeout=15) as reply:
            return str(json.load(reply)[wanted])
    except urllib.error.HTTPError as error:
        raise Failure(f"HTTP {error.code}") from None
    except (OSError, http.client.HTTPException):
        raise Failure("no connection") from None
    except (ValueError, KeyError, TypeError):
        raise Failure(f"no {wanted} came back") from None


def read_body(path: str) -> str:
    """Without frontmatter, and with names for wikilinks. reme-note refuses a path that leaves the workspace."""
    result = subprocess.run(["reme-note", "read", "--json", "--", path], capture_output=True, encoding="utf-8")
    if result.returncode != 0:
        sys.exit(result.stderr.strip())
    body = re.sub(r"(?s)\A---\n.*?\n---(\n|\Z)", "", json.loads(result.stdout)["text"])
    link = r"(?<!\\)\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]+))?\]\]"
    return re.sub(link, lambda found: found[2] or Path(found[1]).name.removesuffix(".md"), body).strip()


def send(settings: Record, path: str) -> int:
    """Returns the number of groups reached. One that fails does not keep the note from the rest."""
    groups = re.findall(r"[^,\s]+", str(settings.get("conversation_ids") or ""))
    if not (groups and path) and not settings.get("required"):
        return 0
    if missing := [name for name in (*CREDENTIALS, "conversation_ids") if not settings.get(name)]:
        sys.exit("set " + ", ".join(f"DINGTALK_{name.upper()}" for name in missing))
    key, secret, robot = (str(settings[name]) for name in CREDENTIALS)
    if not (text := read_body(path)):
        sys.exit(f"{path} is empty")
    # From the environment and not by ${...}, so that a stranger's .env cannot say where the secret goes.
    base = settings.get("base_url") or os.environ.get("DINGTALK_BASE_URL") or "https://api.dingtalk.com"
    api = base.rstrip("/") + "/v1.0"
    try:
        token = post(f"{api}/oauth2/accessToken", {"appKey": key, "appSecret": secret}, "accessToken")
    except Failure as failure:
        sys.exit(f"cannot sign in to DingTalk ({failure}); {path} was not posted")
    content = json.dumps({"title": settings.get("title") or Path(path).stem, "text": text}, ensure_ascii=False)
    failures = []
    for number, group in enumerate(groups, 1):
        message = {"robotCode": robot, "openConversationId": group, "msgKey": "sampleMarkdown", "msgParam": content}
        try:
            post(f"{api}/robot/groupMessages/send", message, "processQueryKey", token)
        except Failure as failure:
            failures.append(f"group {number} ({failure})")
    if failures:
        sys.exit(f"{path} did not reach {', '.join(failures)}")
    return len(groups)


if __name__ == "__main__":
    sent = json.load(sys.stdin.buffer)
    if "_allowed_paths" in sent["data"]:
        sys.exit("it cannot keep to _allowed_paths")
    count = send(sent["settings"], sent["data"].get("markdown_path", ""))
    answer = sent["answer"] or f"Groups reached: {count}"
    json.dump({"answer": answer, "metadata": {"dingtalk_sent_count": count}}, sys.stdout)
