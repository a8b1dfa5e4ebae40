"""A mechanical stand-in for a model, so that a test can tell exactly what will be written.

It keeps every message as a fact, and files each line, word for word, in the wiki note named by its first word.
Run as a program, it serves the command back end.
"""

import json
import sys


def subject_of(text):
    return text.split()[0]


def write_up(material):
    name = subject_of(material["messages"][0]["text"])
    return {"facts": material["messages"], "name": name, "description": f"A talk about {name}", "tags": []}


def extract(material):
    ids = {}
    for note in material["notes"]:
        for line in note["lines"]:
            ids.setdefault(subject_of(line["text"]), []).append(line["id"])
    unit = {"bucket": "wiki", "summary": "Something was said.", "everywhere": False}
    return {"units": [unit | {"name": name, "lines": lines} for name, lines in ids.items()]}


def integrate(material):
    unit = material["unit"]
    exists = any(note["path"] == unit["path"] for note in material["notes"])
    edits = [
        {"op": "add", "source": item["source"], "quote": item["text"], "text": item["text"]}
        for item in material["evidence"]
    ]
    return {
        "action": "REFINE" if exists else "CREATE",
        "path": unit["path"],
        "name": None if exists else unit["name"],
        "description": None if exists else f"About {unit['name']}",
        "tags": None,
        "edits": [edit | {"old": None, "section": None} for edit in edits],
        "summary": "as it was said",
    }


def tag(material):
    return {"notes": [{"path": note["path"], "tags": []} for note in material["notes"]]}


def split(material):
    """By each statement's second word. The first group stays."""
    ids = {}
    for statement in material["statements"]:
        ids.setdefault(statement["text"].split()[1], []).append(statement["id"])
    parts = [{"name": f"{material['name']} {word}", "description": word, "statements": ids[word]} for word in ids]
    return {"parts": parts[1:]}


TASKS = {
    "proactive": lambda material: {"topics": []},
    "write_up": write_up,
    "extract": extract,
    "integrate": integrate,
    "split": split,
    "tag": tag,
}


def answer(request):
    return TASKS[request.task](request.input)


if __name__ == "__main__":
    sent = json.load(sys.stdin)
    json.dump(TASKS[sent["task"]](json.loads(sent["messages"][1]["content"])), sys.stdout)
