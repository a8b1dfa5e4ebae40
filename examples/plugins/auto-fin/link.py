#!/usr/bin/env python3
"""A step that gives each of the data's `items` the notes that memory already has on its topics, as `related`."""

import json
import subprocess
import sys
from pathlib import Path


def search(query: str) -> list[str]:
    """The paths of the best notes. The query goes on stdin, where a headline cannot be taken for an option."""
    command = ["reme-search", "--in=notes", "--null", "--limit=50"]
    result = subprocess.run(command, input=query, capture_output=True, encoding="utf-8")
    if result.returncode not in (0, 1):
        sys.exit(result.stderr.strip())
    return result.stdout.split("\0")[:-1]


def related(title: str, topics: str, brief: str) -> list[str]:
    """The topics say which notes may be linked, and the headline which of them come first."""
    candidates = {path for path in search(topics) if not Path(path).name.startswith(brief)}
    return [path for path in search(f"{topics} {title}") if path in candidates][:3]


if __name__ == "__main__":
    data = json.load(sys.stdin.buffer)["data"]
    for item in data["items"]:
        item["related"] = related(item["title"], " ".join(item["topics"]), data["brief"])
    json.dump({"data": {"items": data["items"]}}, sys.stdout)
