#!/usr/bin/env python3
"""Measure the model tokens spent for each token of conversation. docs/benchmarks.md defines the data and the method."""

import argparse
import importlib
import json
import lzma
import os
import re
import subprocess
import tempfile
import threading
from collections import Counter
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

FACT_WORDS = 50
UNIT_LINES = 6  # a word that is in more lines than this is too common to be a subject
Record = dict[str, Any]
Count = Callable[[str], int]


def estimate(text: str) -> int:
    """The same as ReMe's, for a back end that reports no usage."""
    return (sum(3 if byte < 128 else 4 for byte in text.encode()) + 11) // 12


def counter_from(file: Path) -> Count:
    tokenizer = importlib.import_module("tokenizers").Tokenizer.from_file(str(file))
    return lambda text: len(tokenizer.encode(text, add_special_tokens=False))


def long_words(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[a-z]{6,}", text.lower())))


def write_up(material: Record) -> Record:
    """One fact for each message, the assistant's too: its longest sentence outside code."""
    facts = []
    for message in material["messages"]:
        prose = re.sub(r"(?s)```.*?(```|\Z)|[*#\[\]]", "", message["text"])
        words = max((sentence.split() for sentence in re.split(r"(?<=[.!?]) |\n", prose)), key=len)
        if words:
            facts.append({"text": " ".join(words[:FACT_WORDS]).lstrip("- "), "speaker": message["speaker"]})
    topics = long_words(" ".join(fact["text"] for fact in facts))
    name, description = " ".join(topics[:3]), f"A talk about {', '.join(topics[:10])}."
    return {"facts": facts, "name": name, "description": description, "tags": topics[:2]}


def extract(material: Record) -> Record:
    """A unit for each long word that recurs, the commonest first. No line is in two, and few are in none."""
    lines = {line["id"]: line["text"] for note in material["notes"] for line in note["lines"]}
    words = {number: long_words(text) for number, text in lines.items()}
    units = []
    for word, count in Counter(word for some in words.values() for word in some).most_common():
        numbers = [number for number in words if word in words[number]]
        if count <= UNIT_LINES and len(numbers) > 1:
            summary = " ".join(lines[numbers[0]].split()[:20])
            units.append({"name": word, "bucket": "wiki", "summary": summary, "lines": numbers, "everywhere": True})
            words = {number: some for number, some in words.items() if number not in numbers}
    return {"units": units}


def integrate(material: Record) -> Record:
    """Adds every line of the evidence, word for word, to the unit's note."""
    unit = material["unit"]
    is_new = all(note["path"] != unit["path"] for note in material["notes"])
    edits = [
        {"source": item["source"], "quote": item["text"], "old": None, "text": item["text"], "section": None}
        for item in material["evidence"]
    ]
    about = {"name": unit["name"], "description": f"What is known about {unit['name']}.", "tags": [unit["name"]]}
    return (about if is_new else dict.fromkeys(about)) | {
        "action": "CREATE" if is_new else "REFINE",
        "path": unit["path"],
        "edits": [edit | {"op": "add"} for edit in edits],
        "same_as": None,
        "summary": f"add what was said about {unit['name']}",
    }


TASKS: dict[str, Callable[[Record], Record]] = {
    "write_up": write_up,
    "extract": extract,
    "integrate": integrate,
    "split": lambda _: {"parts": []},
    "tag": lambda material: {"notes": [{"path": note["path"], "tags": []} for note in material["notes"]]},
}


class StandIn(HTTPServer):
    """An OpenAI-compatible endpoint on the loopback interface, which counts what passes through it."""

    def __init__(self, count: Count) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.count = count
        self.tokens: Counter[str] = Counter()
        self.totals: Counter[str] = Counter()

    def answer(self, request: Record) -> str:
        task = request["response_format"]["json_schema"]["name"]
        texts = [message["content"] for message in request["messages"]]
        reply = json.dumps(TASKS[task](json.loads(texts[1])), ensure_ascii=False)
        self.tokens[task] += sum(map(self.count, [*texts, reply]))
        self.totals.update(calls=1, repairs=int(len(texts) > 2), replies=self.count(reply))
        self.totals.update(instructions=self.count(texts[0]))
        return reply


class Handler(BaseHTTPRequestHandler):
    server: StandIn

    def do_POST(self) -> None:
        reply = self.server.answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        choice = {"message": {"role": "assistant", "content": reply}, "finish_reason": "stop"}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_: Any, **__: Any) -> None:
        pass


def sessions_in(case: Record) -> dict[str, list[Record]]:
    """The messages of each day."""
    sessions: dict[str, list[Record]] = {}
    for path, text in case["notes"].items():
        parts = re.split(r"\n\n(user|assistant): ", text)
        messages = [
            {"role": role, "content": said.strip()} for role, said in zip(parts[1::2], parts[2::2], strict=True)
        ]
        sessions.setdefault(Path(path).parent.name, []).extend(messages)
    return dict(sorted(sessions.items()))


def play(sessions: dict[str, list[Record]], batch: int | None, tools: Path, port: int) -> None:
    """Adds each session, whole if `batch` is None, and dreams after it."""
    with tempfile.TemporaryDirectory() as root:
        env = {"PATH": os.environ["PATH"], "HOME": root, "TZ": "UTC", "LLM_BASE_URL": f"http://127.0.0.1:{port}/v1"}
        env |= {"LLM_API_KEY": "stand-in-key", "LLM_MODEL_NAME": "stand-in"}

        def run(tool: str, *arguments: str, stdin: str = "") -> None:
            command = [str(tools / tool), "-w", root, "--set=budget.enabled=false", "--engine=model", *arguments]
            done = subprocess.run(command, input=stdin, env=env, capture_output=True, encoding="utf-8", check=False)
            if done.returncode != 0:
                raise SystemExit(done.stderr)

        for day, messages in sessions.items():
            env["REME_NOW"] = f"{day}T12:00:00Z"
            size = batch or len(messages)
            for start in range(0, len(messages), size):
                run("reme-memory", "--session", day, "--project=", stdin=json.dumps(messages[start : start + size]))
            run("reme-dream")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path, help="the folder of the built tools")
    parser.add_argument("set", type=Path, help="a file of JSON Lines, compressed with xz")
    parser.add_argument("--tokenizer", type=Path, help="a tokenizer.json, which needs the package tokenizers<1")
    parser.add_argument("--conversations", type=int, default=3, help="how many to play, from the first (3)")
    options = parser.parse_args()
    count = counter_from(options.tokenizer) if options.tokenizer else estimate
    lines = lzma.decompress(options.set.read_bytes()).splitlines()[: options.conversations]
    conversations = [sessions_in(json.loads(line)) for line in lines]
    said = [message["content"] for sessions in conversations for some in sessions.values() for message in some]
    if not said:
        parser.error("the set has no messages from a user or an assistant")
    size = sum(map(count, said))
    print(f"{sum(map(len, conversations))} sessions, {len(said)} messages, {size} tokens", flush=True)
    for label, batch in ("whole", None), ("five at a time", 5):
        with StandIn(count) as model:
            threading.Thread(target=model.serve_forever, daemon=True).start()
            for sessions in conversations:
                play(sessions, batch, options.tools, model.server_port)
            model.shutdown()
        spent, totals = model.tokens.total(), model.totals
        tasks = ", ".join(f"{task} {tokens / size:.2f}" for task, tokens in model.tokens.items())
        shares = ", ".join(f"{part} {totals[part] / spent:.0%}" for part in ("instructions", "replies"))
        print(f"{label}: {spent / size:.2f} ({tasks}); {shares}; {totals['calls']} calls, {totals['repairs']} repairs")


if __name__ == "__main__":
    main()
