#!/usr/bin/env python3
"""A step that posts the note at the data's `markdown_path` to DingTalk groups."""

import json
import re
import subprocess
import sys
from pathlib import Path

from api import Failure, Record, base_url, ids_in, post, with_names_for_links

CREDENTIALS = ("app_key", "app_secret", "robot_code")


def read_body(path: str) -> str:
    """Without frontmatter, and with names for wikilinks. reme-note refuses a path that leaves the workspace."""
    result = subprocess.run(["reme-note", "read", "--json", "--", path], capture_output=True, encoding="utf-8")
    if result.returncode != 0:
        sys.exit(result.stderr.strip())
    body = re.sub(r"(?s)\A---\n.*?\n---(\n|\Z)", "", json.loads(result.stdout)["text"])
    return with_names_for_links(body).strip()


def send(settings: Record, path: str) -> int:
    """Returns the number of groups reached. One that fails does not keep the note from the rest."""
    groups = ids_in(settings.get("conversation_ids"))
    if not (groups and path) and not settings.get("required"):
        return 0
    if missing := [name for name in (*CREDENTIALS, "conversation_ids") if not settings.get(name)]:
        sys.exit("set " + ", ".join(f"DINGTALK_{name.upper()}" for name in missing))
    key, secret, robot = (str(settings[name]) for name in CREDENTIALS)
    if not (text := read_body(path)):
        sys.exit(f"{path} is empty")
    api = base_url(settings) + "/v1.0"
    try:
        [token] = post(f"{api}/oauth2/accessToken", {"appKey": key, "appSecret": secret}, "accessToken")
    except Failure as failure:
        sys.exit(f"cannot sign in to DingTalk ({failure}); {path} was not posted")
    content = json.dumps({"title": settings.get("title") or Path(path).stem, "text": text}, ensure_ascii=False)
    failures = []
    for number, group in enumerate(groups, 1):
        message = {"robotCode": robot, "openConversationId": group, "msgKey": "sampleMarkdown", "msgParam": content}
        try:
            post(f"{api}/robot/groupMessages/send", message, "processQueryKey", token=token)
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
